/* What the game's files ask of one another. */
#pragma once

#include "game.h"

/* wren.c */
void lose_heart(void);
void hold_up(cw_animation prize, cw_text text);

/* things.c */
bool use_what_is_ahead(void);
void throw_load(void);
void add_coins(uint8_t count);
/* Puts a puff of that sprite in the actor's place. */
void burst(cw_actor actor, cw_kind sprite);
void break_seal(void);

/* moth.c */
bool moth_is_dazed(void);
void daze_moth(cw_actor moth);
void wound_moth(cw_actor moth);
