/* A person's play, apart from the screen and the clock: each call is one frame's worth. It pauses,
 * rewinds, takes in edits and changes machine. docs/playing.md describes it from outside. */
#pragma once

#include "player/player.h"
#include "player/screen.h"
#include "player/timeline.h"
#include "player/workshop.h"
#include "tool/trace/gif.h"

/* A machine that the game can be played on. */
typedef struct {
    const Target *target;
    const Machine *machine;
    Edition *edition;   /* NULL until it is built */
    Timeline *timeline; /* likewise */
    Workshop *workshop; /* building it, or for the first seat watching for edits */
    guint edits;        /* Session.edits when that was ordered */
} Seat;

typedef struct {
    Performance performance;
    History *history;
    GArray *seats; /* of Seat: first the one that was asked for, and then the others */
    Seat *seat;    /* that is showing */
    Seat *wanted;  /* that is being built, or is catching up; or NULL */
    Seat *refused; /* that could not be had, and that the key passes over next */
    guint edits;
    char *save_path; /* NULL if the save is not kept */

    gboolean is_paused, has_sound; /* the last frame played at its own pace */
    guint frame, rewound;          /* frames: in all, and for which rewind has been held */
    GError *fault;                 /* with which the next tick crashed */
    Gif *gif;                      /* being made, up to `gif_end` */
    guint gif_end;

    gboolean shows_overlay, lists_keys;
    int chosen; /* an actor's slot */
    char *status, *notice, *mistake;
    guint notice_end; /* a frame */
} Session;

/* session.c */

Session *session_new(const Performance *performance, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* A mistake or a crash in the game is shown, and is no error here. */
gboolean session_advance(Session *session, const Controls *controls, GError **error);
/* Writes the save and fills the record. It fails if the game stands at a crash. */
gboolean session_end(Session *session, GError **error);

guint session_tick(const Session *session);
void say(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* NULL takes the last one away. */
void show_mistake(Session *session, const GError *error);

static inline Seat *first_seat(const Session *session)
{
    return &g_array_index(session->seats, Seat, 0);
}

/* seats.c */

gboolean open_seats(Session *session, GError **error);
/* Plays on in a new build of the first seat, from the same place. */
gboolean take_edition(Session *session, Edition *edition, GError **error);
/* Does that if an edit has been built. */
gboolean follow_edits(Session *session, GError **error);
void want_next_seat(Session *session);
/* Works on the wanted seat for a frame's time. Gives whether the game must wait for that. */
gboolean approach_wanted_seat(Session *session);

/* keepsakes.c */

gboolean keep_save(Session *session, GError **error);
void save_replay(Session *session);
void save_screenshot(Session *session);
/* Starts a GIF, or drops the one that is being made. */
void ask_for_gif(Session *session);
void work_on_gif(Session *session);
