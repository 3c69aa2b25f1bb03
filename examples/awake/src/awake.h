/* What the game's files ask of one another. */
#pragma once

#include "game.h"

/* wren.c */
void lose_heart(void);
void hold_up(cw_animation prize, cw_text text);

/* things.c */
bool use_what_is_ahead(void);
void throw_load(void);
void shatter(cw_actor load);
void add_coins(uint8_t count);
/* Puts a puff of that sprite in the actor's place. */
cw_actor burst(cw_kind sprite, cw_actor actor);
void leave_loot(cw_actor puff);
void break_seal(void);

/* moth.c */
bool moth_is_dazed(void);
void daze_moth(cw_actor moth);
void wound_moth(cw_actor moth);
