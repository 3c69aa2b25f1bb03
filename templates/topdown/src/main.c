#include "game.h"

void tick(void)
{
}
