/* Plays any core for a person: in time, from a replay and then their buttons, keeping the save. */
#include "player/player.h"

#include "engine/directions.h"
#include "player/battery.h"
#include "player/screen.h"
#include "player/speaker.h"
#include "tool/project/project.h"
#include "tool/support/files.h"

enum { MOST_FRAMES_BEHIND = 6 };

typedef struct {
    Playback *playback;
    Screen *screen;
    const Replay *replay;
    Replay *record;
    const char *save_path; /* NULL if the save is not kept */
    gint64 due;            /* when the next frame is, in microseconds */
    Speaker *speaker;      /* opened by the first sound */
    const Art *terminal_art;
} Player;

static gboolean keep_save(const Player *player, GError **error)
{
    if (!player->save_path)
        return TRUE;
    g_autoptr(GByteArray) save = g_byte_array_new();
    core_read_save(player->playback->core, save);
    return !save->len || write_bytes(player->save_path, save->data, save->len, error);
}

static gboolean advance(Player *player, const Controls *controls, GError **error)
{
    Playback *playback = player->playback;
    Buttons next = {{0, 0}};
    for (guint pad = 0; pad < playback->build->target->pads; pad++)
        next.pads[pad] = cw_resolve_buttons(controls->pads[pad]);
    if (player->replay && playback->tick < player->replay->ticks->len)
        next = replay_buttons(player->replay, playback->tick + 1);

    gboolean started = playback->started, stepped = playback_step(playback, next, TRUE, error);
    /* A tick that crashes is recorded too, so that the replay crashes again. */
    if (player->record && started && (playback->ticked || !stepped) &&
        player->record->ticks->len < LONGEST_REPLAY)
        replay_hold(player->record, 1, playback->held);
    return stepped;
}

/* The clock sets the pace, not the display. One that is slower makes the game fall behind, and
 * then pictures are left out. After a longer hitch the game goes on from where it was. */
static void show_in_time(Player *player)
{
    gint64 period = G_USEC_PER_SEC / player->playback->machine->frames_a_second;
    gint64 behind = g_get_monotonic_time() - player->due;
    gboolean given_up = behind > MOST_FRAMES_BEHIND * period;
    if (behind < 2 * period || given_up)
        player->screen->show(player->screen, &(Showing){player->playback, player->terminal_art});
    gint64 now = g_get_monotonic_time();
    player->due = given_up ? now : player->due + period;
    if (player->due > now)
        g_usleep(player->due - now);
}

static void sound_off(Player *player)
{
    Sound sound = core_sound(player->playback->core);
    for (gsize i = 1; !player->speaker && i < sound.count; i++)
        if (sound.samples[i] != sound.samples[0])
            player->speaker = speaker_open();
    if (player->speaker)
        speaker_play(player->speaker, &sound);
}

static gboolean play(Player *player, GError **error)
{
    player->due = g_get_monotonic_time();
    for (guint frame = 1;; frame++) {
        Controls controls = player->screen->read(player->screen);
        if (controls.quit)
            return keep_save(player, error);
        if (!advance(player, &controls, error))
            return FALSE;
        sound_off(player);
        show_in_time(player);

        g_autoptr(GError) trouble = NULL;
        if (frame % player->playback->machine->frames_a_second == 0 && !keep_save(player, &trouble))
            warn(place_at(player->save_path, 0),
                 "the save cannot be written; make room for it before you quit");
    }
}

gboolean perform(const Performance *performance, GError **error)
{
    const Build *build = performance->build;
    g_autoptr(Game) for_terminal = performance->in_terminal
                                       ? project_load(build->game->folder, TERMINAL_VARIANT, error)
                                       : NULL;
    if (performance->in_terminal && !for_terminal)
        return FALSE;
    /* A replay starts with no save, so one that is played or recorded must too. */
    gboolean keeps_save =
        !performance->replay && !performance->record && build_constant(build, "CW_USES_SAVES");
    g_autofree char *save_path = keeps_save ? battery_path(build) : NULL;
    g_autoptr(GByteArray) save = keeps_save ? battery_read(save_path, error) : g_byte_array_new();
    g_autoptr(Playback) playback =
        save ? playback_new(performance->machine, build, 0, save, error) : NULL;
    if (!playback)
        return FALSE;

    const Image *picture = core_picture(playback->core);
    Screen *screen = performance->in_terminal
                         ? terminal_open(performance->plain, error)
                         : window_open(build->game->title, picture->width, picture->height, error);
    if (!screen)
        return FALSE;
    Player player = {playback,
                     screen,
                     performance->replay,
                     performance->record,
                     save_path,
                     .terminal_art = for_terminal ? for_terminal->art : NULL};
    gboolean played = play(&player, error);
    g_clear_pointer(&player.speaker, speaker_close);
    screen->close(screen);
    return played;
}

gboolean libretro_show(const Machine *machine, const Build *build, const Replay *replay,
                       Replay *record, GError **error)
{
    return perform(&(Performance){machine, build, replay, .record = record}, error);
}
