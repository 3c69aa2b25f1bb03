/* What the machines that count cycles have in common. */
#include "tool/machine/machine.h"

const Machine *counting_machine(const Target *target)
{
    for (const Machine *const *machine = target->machines; *machine; machine++)
        if ((*machine)->counts_cycles && (*machine)->frames_a_second == 60)
            return *machine;
    return NULL;
}

guint busiest_line(const int *tops, guint count, int height, int lines)
{
    guint most = 0;
    for (guint i = 0; i < count; i++) {
        int line = CLAMP(tops[i], 0, lines - 1);
        guint here = 0;
        for (guint j = 0; j < count; j++)
            here += line >= tops[j] && line < tops[j] + height;
        most = MAX(most, here);
    }
    return most;
}
