/* A plays the songs in turn, or the effects if there is no song. B plays the effects in turn. */
#include "config.h"
#include "game.h"

static void play_next_effect(void)
{
    static cw_effect effect;
    if (!CW_EFFECTS)
        return;
    cw_sfx(effect);
    effect = effect + 1 == CW_EFFECTS ? 0 : effect + 1;
}

void play_next(void)
{
    static cw_song song;
    if (!CW_SONGS) {
        play_next_effect();
        return;
    }
    cw_play_song(song);
    song = song + 1 == CW_SONGS ? 0 : song + 1;
}

void obey(void)
{
    if (cw_pads[0].pressed & CW_A)
        play_next();
    if (cw_pads[0].pressed & CW_B)
        play_next_effect();
}
