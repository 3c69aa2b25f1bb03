/* Typical game code (bench/code), lowered, against what cc65 or SDCC makes of the same source. Both
 * run in a simulator of the CPU, and must give the same result. */
#include "bench/bench.h"
#include "tests/support/simulate.h"
#include "tool/support/files.h"
#include "tool/support/process.h"

enum { TICKS = 100 };

/* In the order of bench/code/main.c. What the first costs is taken from the rest. */
static const char *const PIECES[] = {"idle",      "bounce",     "state_machine", "struct_loop",
                                     "box_tests", "tile_probe", "score_digits"};
enum { PIECE_COUNT = G_N_ELEMENTS(PIECES) };

typedef struct {
    guint64 cycles[PIECE_COUNT];
    guint8 sums[PIECE_COUNT];
} Outcome;

/* Each compiler is given its options for speed. */
static gboolean compile_directly(Cpu cpu, const char *source, const char *assembly, GError **error)
{
    const char *cc65[] = {"cc65", "-t",     "none", "-Oirs", "--static-locals",
                          "-o",   assembly, source, NULL};
    const char *sdcc[] = {"sdcc",
                          cpu == CPU_SM83 ? "-msm83" : "-mz80",
                          "--opt-code-speed",
                          "-S",
                          "-o",
                          assembly,
                          source,
                          NULL};
    const char *const *command = cpu == CPU_6502 ? cc65 : sdcc;
    return run_program(command, command[0], NULL, NULL, error);
}

static gboolean run_pieces(Cpu cpu, gboolean is_direct, const char *folder, Outcome *outcome,
                           GError **error)
{
    g_autofree char *main_file = resource_path("bench/code/main.c");
    g_autofree char *pieces = resource_path("bench/code/pieces.c");
    g_autofree char *assembly = g_build_filename(folder, "direct.s", NULL);
    if (is_direct && !compile_directly(cpu, pieces, assembly, error))
        return FALSE;
    const char *sources[] = {main_file, is_direct ? assembly : pieces, NULL};
    g_autoptr(Cartridge) cartridge = link_for_simulator(sources, cpu, FALSE, folder, error);
    for (guint i = 0; cartridge && i < PIECE_COUNT; i++) {
        *simulated_byte(cartridge, cpu, "choice") = i;
        g_autoptr(GBytes) output = simulate(cartridge, cpu, folder, &outcome->cycles[i], error);
        if (!output)
            return FALSE;
        if (g_bytes_get_size(output) != 1)
            return fail(error, place_at(pieces, 0), "%s never finished", PIECES[i]);
        outcome->sums[i] = *(const guint8 *)g_bytes_get_data(output, NULL);
    }
    return cartridge != NULL;
}

static int cycles_a_tick(const Outcome *outcome, guint piece)
{
    return (int)((outcome->cycles[piece] - outcome->cycles[0] + TICKS / 2) / TICKS);
}

gboolean compare_compilers(const Console *console, json_t *rows, GError **error)
{
    Cpu cpu = target_named(console->target, NULL)->board->cpu;
    if (cpu == CPU_CP1610) /* it has no other compiler */
        return TRUE;
    g_autofree char *folder = g_dir_make_tmp("compilers-XXXXXX", error);
    Outcome lowered, direct;
    gboolean ran = folder && run_pieces(cpu, FALSE, folder, &lowered, error) &&
                   run_pieces(cpu, TRUE, folder, &direct, error);
    if (folder)
        remove_tree(folder);
    for (guint i = 1; ran && i < PIECE_COUNT; i++) {
        if (lowered.sums[i] != direct.sums[i])
            return fail(error, NOWHERE, "the two builds of %s for %s disagree", PIECES[i],
                        console->name);
        json_array_append_new(rows, json_pack("{sssssssisi}", "workload", "compilers", "target",
                                              console->target, "code", PIECES[i], "lowered_cycles",
                                              cycles_a_tick(&lowered, i), "direct_cycles",
                                              cycles_a_tick(&direct, i)));
    }
    return ran;
}
