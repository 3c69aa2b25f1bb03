#include "tool/machine/playback.h"

enum { LONGEST_WAIT = 600 }; /* frames without a tick */

/* Where the members of cw_clock, cw_shown and cw_view lie. */
enum { CLOCK_TICKS = 0, CLOCK_PHASE = 2 };
enum { SHOWN_X = 0, SHOWN_Y = 2, SHOWN_TICK = 4, SHOWN_VISIBLE = 5 };
enum { VIEW_WIDTH = 4, VIEW_HEIGHT = 6, VIEW_LEFT = 8, VIEW_TOP = 9 };

static guint16 word_at(const guint8 *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static const guint8 *variable(const Playback *playback, const char *name)
{
    const Memory *memory = core_memory(playback->core);
    return memory->find(memory, name);
}

Playback *playback_new(const Machine *machine, const Build *build, guint dirt,
                       const GByteArray *save, GError **error)
{
    Core *core = core_open(machine->data, build, dirt, save, error);
    if (!core)
        return NULL;
    g_autoptr(Playback) playback = g_new(Playback, 1);
    *playback = (Playback){.machine = machine, .build = build, .core = core};
    static const char *const WATCHED[] = {"cw_clock", "cw_shown", "cw_view"};
    for (guint i = 0; i < G_N_ELEMENTS(WATCHED); i++)
        if (!variable(playback, WATCHED[i]))
            return fail_null(error, place_at(build->output, 0),
                             "%s is not in the memory that %s shows", WATCHED[i], machine->what);
    return g_steal_pointer(&playback);
}

void playback_free(Playback *playback)
{
    core_close(playback->core);
    g_free(playback);
}

void playback_reset(Playback *playback)
{
    *playback =
        (Playback){.machine = playback->machine, .build = playback->build, .core = playback->core};
    core_reset(playback->core);
}

static gboolean game_fault(const Playback *playback, const char *what, GError **error)
{
    g_autofree char *when = playback->started
                                ? g_strdup_printf("during tick %u", playback->tick + 1)
                                : g_strdup("while starting");
    const char *advice = playback->build->cartridge
                             ? "see whether 'cartwright trace' stops there too"
                             : "run the same command under gdb to find the line";
    return fail(error, place_at(playback->build->game->folder, 0), "the game %s %s, on %s; %s",
                what, when, playback->machine->what, advice);
}

static gboolean follow_clock(Playback *playback, GError **error)
{
    const guint8 *clock = variable(playback, "cw_clock");
    guint16 ticks = word_at(clock + CLOCK_TICKS), gained = ticks - playback->tick;
    playback->resting = clock[CLOCK_PHASE] == build_constant(playback->build, "CW_PHASE_RESTING");
    playback->ticked = playback->resting && gained == (playback->started ? 1 : 0);
    if (playback->ticked) {
        playback->tick += gained;
        playback->started = TRUE;
        playback->frames_waited = 0;
    } else if (playback->started && playback->resting && gained) {
        g_autofree char *what = g_strdup_printf("lost count (its clock reads %u)", ticks);
        return game_fault(playback, what, error);
    } else if (++playback->frames_waited > LONGEST_WAIT) {
        return game_fault(playback, "stopped ticking", error);
    }
    return TRUE;
}

static void follow_picture(Playback *playback)
{
    const CoreDescription *description = playback->machine->data;
    const guint8 *shown = variable(playback, "cw_shown"), *view = variable(playback, "cw_view");
    Frame before = playback->announced, *now = &playback->announced;
    guint behind = (guint8)(playback->tick - shown[SHOWN_TICK]);
    now->visible = playback->started && shown[SHOWN_VISIBLE] && behind <= playback->tick;
    now->tick = playback->tick - MIN(behind, playback->tick);
    now->view_x = (gint16)word_at(shown + SHOWN_X);
    now->view_y = (gint16)word_at(shown + SHOWN_Y);
    now->left = build_constant(playback->build, "CW_SCREEN_LEFT") + view[VIEW_LEFT];
    now->top = build_constant(playback->build, "CW_SCREEN_TOP") + view[VIEW_TOP];
    now->width = word_at(view + VIEW_WIDTH);
    now->height = word_at(view + VIEW_HEIGHT);

    Frame *frame = &playback->frame, last = *frame;
    *frame = description->picture_lag ? before : *now;
    if (last.visible && last.tick == frame->tick)
        before = last; /* a picture may stay for several frames while the next map loads */
    frame->picture = core_picture(playback->core);
    if (behind || !playback->resting) {
        /* cw_view may already be that of the next map. */
        frame->left = before.left;
        frame->top = before.top;
        frame->width = before.width;
        frame->height = before.height;
    }
}

gboolean playback_step(Playback *playback, Buttons next, gboolean watched, GError **error)
{
    if (playback->started && playback->resting)
        playback->held = next;
    playback->ticked = FALSE;
    g_autofree char *fault = core_run_frame(playback->core, playback->held, watched);
    if (fault)
        return game_fault(playback, fault, error);
    if (!follow_clock(playback, error))
        return FALSE;
    follow_picture(playback);
    return TRUE;
}
