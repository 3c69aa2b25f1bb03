/* cw_log, where there is somewhere to print. */
#include "engine/engine.h"

#if __STDC_HOSTED__
#include <stdarg.h>
#include <stdio.h>

bool cw_log_is_muted; /* by a host that is playing ticks a second time */

void cw_print_log(const char *file, int line, const char *format, ...)
{
    if (cw_log_is_muted)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: tick %u: ", file, line,
            cw_clock.ticks + (cw_clock.phase == CW_PHASE_TICKING));
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}
#endif
