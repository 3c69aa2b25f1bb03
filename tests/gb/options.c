/* Calls for the features that only code can turn on. */
#include "game.h"

void use_options(void);

void use_options(void)
{
    cw_set_cell(0, 0, CELL_BUSH);
}
