#include "player/history.h"

enum { BOOKMARK_TICKS = 60 };

History *history_new(GBytes *save, const Replay *opening)
{
    History *history = g_new(History, 1);
    *history = (History){g_bytes_ref(save), replay_new(), .bookmarks = json_array()};
    if (opening)
        g_array_append_vals(history->buttons->ticks, opening->ticks->data, opening->ticks->len);
    return history;
}

void history_free(History *history)
{
    g_bytes_unref(history->save);
    replay_free(history->buttons);
    json_decref(history->origin);
    json_decref(history->bookmarks);
    g_free(history);
}

json_t *history_mark(const Playback *playback, guint tick)
{
    json_t *bookmark = bookmark_take(playback);
    json_object_set_new(bookmark, "tick", json_integer(tick));
    return bookmark;
}

static guint tick_of(const json_t *bookmark)
{
    return whole_member(bookmark, "tick");
}

void history_start_from(History *history, json_t *bookmark)
{
    json_incref(bookmark);
    json_decref(history->origin);
    history->origin = bookmark;
    history->first = tick_of(bookmark);
    history->serial++;
}

void history_reach_back(History *history, guint tick)
{
    if (tick >= history->first)
        return;
    json_t *last = NULL;
    for (size_t i = 0; i < json_array_size(history->bookmarks); i++)
        if (tick_of(json_array_get(history->bookmarks, i)) <= tick)
            last = json_array_get(history->bookmarks, i);
    history_start_from(history, last);
}

static void drop_bookmarks_after(History *history, guint tick)
{
    for (size_t i = json_array_size(history->bookmarks);
         i-- > 0 && tick_of(json_array_get(history->bookmarks, i)) > tick;)
        json_array_remove(history->bookmarks, i);
}

void history_cut(History *history, guint tick)
{
    g_array_set_size(history->buttons->ticks, MIN(tick, history->buttons->ticks->len));
    drop_bookmarks_after(history, tick);
    history->earliest = MIN(history->earliest, tick);
}

void history_note(History *history, const Playback *playback, guint tick)
{
    if (!tick || tick % BOOKMARK_TICKS)
        return;
    drop_bookmarks_after(history, tick - 1);
    json_array_append_new(history->bookmarks, history_mark(playback, tick));
    while (tick_of(json_array_get(history->bookmarks, 0)) + REWIND_TICKS < tick) {
        json_array_remove(history->bookmarks, 0);
        history->earliest = tick_of(json_array_get(history->bookmarks, 0));
    }
}
