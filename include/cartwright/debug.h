/* Finding faults, on the desktop.
 *
 * cw_log takes what printf takes, and prints a line to standard error with its place and tick:
 *
 *     cw_log("%d coins at x %d", vars.coins, cw_x(cw_player));
 *     src/main.c:12: tick 204: 3 coins at x 118
 *
 * Elsewhere it prints nothing, and its text, variables and arithmetic cost nothing. What an
 * argument changes, as `count++` and `cw_random()` do, it changes everywhere, so that all targets
 * play alike. For that reason a call in an argument may stay in a cartridge.
 */
#pragma once

#if __STDC_HOSTED__
void cw_print_log(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define cw_log(...) cw_print_log(__FILE__, __LINE__, __VA_ARGS__)

/* The game's own functions are left as written, so that gdb sees every line and variable. */
#ifndef CW_ENGINE
#pragma clang optimize off
#endif

#else
// clang-format off
#define cw_log(...)                                              \
    _Pragma("clang diagnostic push")                             \
    _Pragma("clang diagnostic ignored \"-Wunused-value\"")       \
    ((void)(__VA_ARGS__))                                        \
    _Pragma("clang diagnostic pop")
// clang-format on
#endif
