/* What a session writes to disk: the save, replays, screenshots and GIFs. */
#include "player/session.h"
#include "tool/import/png.h"
#include "tool/support/files.h"

enum { GIF_FRAME_TIME = 30000 }; /* microseconds of work between pictures on the screen */

/* The first seat follows along for this, as the file is that machine's. */
gboolean keep_save(Session *session, GError **error)
{
    Timeline *timeline = first_seat(session)->timeline;
    if (!session->save_path || !uses_feature(timeline->playback->build->game->settings, "SAVES"))
        return TRUE;
    if (!timeline_seek(timeline, session_tick(session), error))
        return FALSE;
    g_autoptr(GByteArray) save = g_byte_array_new();
    core_read_save(timeline->playback->core, save);
    return !save->len || write_bytes(session->save_path, save->data, save->len, error);
}

/* A file in the game's folder that does not exist yet. */
typedef struct {
    char *name, *path;
} Keepsake;

static void keepsake_clear(Keepsake *keepsake)
{
    g_free(keepsake->name);
    g_free(keepsake->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keepsake, keepsake_clear)

static Keepsake new_keepsake(const Session *session, const char *folder, const char *extension)
{
    for (guint number = 1;; number++) {
        Keepsake keepsake = {g_strdup_printf("%s/play-%u.%s", folder, number, extension), NULL};
        keepsake.path =
            g_build_filename(session->performance.build->game->folder, keepsake.name, NULL);
        if (!g_file_test(keepsake.path, G_FILE_TEST_EXISTS))
            return keepsake;
        keepsake_clear(&keepsake);
    }
}

static void report(Session *session, const Keepsake *file, const char *remark, const GError *error)
{
    if (error)
        say(session, "%s", error->message);
    else
        say(session, "Saved %s%s", file->name, remark);
}

static gboolean is_blank(GBytes *save)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(save, &size);
    return size < 2 || memcmp(bytes, bytes + 1, size - 1) == 0;
}

void save_replay(Session *session)
{
    const History *history = session->history;
    const GArray *ticks = history->buttons->ticks;
    guint count = MIN(session_tick(session) + (session->fault != NULL), ticks->len);
    g_autoptr(Replay) replay = replay_new();
    g_array_append_vals(replay->ticks, ticks->data, MIN(count, LONGEST_REPLAY));
    g_auto(Keepsake) file = new_keepsake(session, "replays", "replay");
    g_autoptr(GError) error = NULL;
    replay_write(replay, file.path, &error);
    report(session, &file,
           history->origin            ? ", which may play differently after the edit"
           : !is_blank(history->save) ? ", which may play differently without your save"
                                      : "",
           error);
}

void save_screenshot(Session *session)
{
    g_auto(Keepsake) file = new_keepsake(session, "captures", "png");
    g_autoptr(GError) error = NULL;
    write_png(core_picture(session->seat->timeline->playback->core), file.path, &error);
    report(session, &file, "", error);
}

static void end_gif(Session *session, const GError *error)
{
    g_autoptr(GError) fault = NULL;
    g_clear_pointer(&session->gif, gif_free);
    timeline_seek(session->seat->timeline, session->gif_end, &fault);
    if (error || fault)
        show_mistake(session, error ? error : fault);
}

void ask_for_gif(Session *session)
{
    if (session->gif) {
        end_gif(session, NULL);
        return;
    }
    Timeline *timeline = session->seat->timeline;
    g_autoptr(GError) error = NULL;
    session->gif = gif_new(timeline->playback->machine->frames_a_second);
    session->gif_end = session_tick(session);
    guint first = MAX(session->history->first, session->history->earliest);
    if (timeline_seek(timeline, MIN(first, session->gif_end), &error))
        gif_add(session->gif, core_picture(timeline->playback->core));
    else
        end_gif(session, error);
}

/* The history is played again for it, in view. */
void work_on_gif(Session *session)
{
    Timeline *timeline = session->seat->timeline;
    g_autoptr(GError) error = NULL;
    core_hurry(timeline->playback->core, TRUE);
    for (gint64 end = g_get_monotonic_time() + GIF_FRAME_TIME;
         timeline_tick(timeline) < session->gif_end && g_get_monotonic_time() < end &&
         timeline_step(timeline, TRUE, &error);)
        gif_add(session->gif, timeline->playback->frame.picture);
    core_hurry(timeline->playback->core, FALSE);
    if (error) {
        end_gif(session, error);
    } else if (timeline_tick(timeline) < session->gif_end) {
        session->status = g_strdup_printf("GIF: tick %u of %u...  3 drops it",
                                          timeline_tick(timeline), session->gif_end);
    } else {
        g_auto(Keepsake) file = new_keepsake(session, "captures", "gif");
        gif_write(session->gif, file.path, &error);
        report(session, &file, "", error);
        end_gif(session, NULL);
    }
}
