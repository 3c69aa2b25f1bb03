/* Runs a C program on the host, or lowered and linked in a simulator. The program includes
 * tests/lower/put.h, and starts at cw_main. Both give the bytes that it put. */
#pragma once

#include "tool/write/cpu.h"

#include <glib.h>

GBytes *run_on_host(const char *source, const char *folder, GError **error);

typedef struct {
    guint64 cycles; /* as the simulator counts them, start-up included */
    guint rom_used;
} Cost;

GBytes *simulate(const char *source, Cpu cpu, gboolean portable, const char *folder, Cost *cost,
                 GError **error);

/* Fails the test unless every CPU puts what the host does, naming the first value that differs. */
void assert_same_everywhere(const char *source, gboolean portable);
