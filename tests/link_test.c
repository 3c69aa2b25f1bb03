/* Linking C with the least of ports: where things go, and what is said when they cannot. */
#include "tool/link/link.h"
#include "tool/support/files.h"

#define NOINLINE "__attribute__((noinline)) "
#define PRELUDE "typedef unsigned char u8; __attribute__((used)) volatile u8 io;\n"

static const Board BOARDS[] = {
    [CPU_6502] = {.name = "the 6502",
                  .cpu = CPU_6502,
                  .home = 0xC000,
                  .window = 0x8000,
                  .max_banks = 16,
                  .home_last = TRUE,
                  .header = {0xFFFA, 0x10000},
                  .fast = {0, 0x100},
                  .ram = {0x200, 0x800},
                  .stack = 200},
    [CPU_SM83] = {.name = "the SM83",
                  .cpu = CPU_SM83,
                  .window = 0x4000,
                  .max_banks = 16,
                  .header = {0, 0x150},
                  .fast = {0xFF80, 0xFFFF},
                  .ram = {0xC000, 0xDE00},
                  .stack = 500},
    [CPU_Z80] = {.name = "the Z80",
                 .cpu = CPU_Z80,
                 .window = 0x4000,
                 .max_banks = 16,
                 .header = {0, 0x10},
                 .ram = {0xC000, 0xDE00},
                 .stack = 500},
};

typedef struct {
    char *folder;
    Board board;
    CartridgeParts parts;
    GString *source; /* line 1 is the prelude */
    Program *program;
    Link *link;
} Build;

static Build *build_new(Cpu cpu)
{
    Build *build = g_new0(Build, 1);
    build->folder = g_dir_make_tmp("mon café.XXXXXX", NULL);
    build->board = BOARDS[cpu];
    build->source = g_string_new(PRELUDE);
    build->parts = (CartridgeParts){
        &build->board,
        {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(), build->folder, "test"},
        g_ptr_array_new_with_free_func(g_free),
        g_ptr_array_new(),
        assets_new(),
        FALSE};
    g_ptr_array_add(build->parts.sources.files, g_build_filename(build->folder, "game.c", NULL));
    g_ptr_array_add(build->parts.assembly,
                    resource_path(cpu == CPU_6502 ? "tests/link/6502.s" : "tests/link/sdas.s"));
    return build;
}

static void build_free(Build *build)
{
    g_clear_pointer(&build->link, link_free);
    g_clear_pointer(&build->program, program_free);
    g_ptr_array_unref(build->parts.sources.files);
    g_ptr_array_unref(build->parts.sources.flags);
    g_ptr_array_unref(build->parts.assembly);
    g_ptr_array_unref(build->parts.assembly_folders);
    g_ptr_array_unref(build->parts.assets);
    g_string_free(build->source, TRUE);
    remove_tree(build->folder);
    g_free(build->folder);
    g_free(build);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

#define say(build, ...) g_string_append_printf((build)->source, __VA_ARGS__)

static void add_assembly(Build *build, const char *name, const char *text)
{
    char *path = g_build_filename(build->folder, name, NULL);
    g_assert_true(write_text(path, text, NULL));
    g_ptr_array_add(build->parts.assembly, path);
}

static Asset *add_asset(Build *build, const char *what, guint size)
{
    Asset *asset = asset_add(build->parts.assets, place_at("park.tmx", 0), "%s", what);
    while (size--)
        asset_byte(asset, build->parts.assets->len);
    return asset;
}

static void try_link(Build *build, GError **error)
{
    g_assert_true(write_text(build->parts.sources.files->pdata[0], build->source->str, NULL));
    g_clear_pointer(&build->link, link_free);
    g_clear_pointer(&build->program, program_free);
    build->program = lower(&build->parts.sources, error);
    if (build->program) {
        build->link = link_new(&build->parts, build->program);
        link_run(build->link, error);
    }
}

static const Cartridge *must_link(Build *build)
{
    g_autoptr(GError) error = NULL;
    try_link(build, &error);
    g_assert_no_error(error);
    g_assert(build->link);
    return build->link->cartridge;
}

static void must_fail(Build *build, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    try_link(build, &error);
    g_assert_nonnull(error);
    if (!g_pattern_match_simple(pattern, error->message))
        g_assert_cmpstr(error->message, ==, pattern);
}

static guint address_of(const Cartridge *cartridge, const char *name)
{
    g_assert_true(g_hash_table_contains(cartridge->symbols, name));
    return GPOINTER_TO_UINT(g_hash_table_lookup(cartridge->symbols, name));
}

static const guint8 *in_home(const Build *build, guint address)
{
    g_assert_cmpuint(address - build->board.home, <, BANK_SIZE);
    return build->link->cartridge->rom->data + image_offset(build->link->home_bank, address);
}

/* Functions with large tables, which call later ones by name and through pointers. */
static void say_random_program(Build *build, guint seed, int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    say(build, "void (*volatile hook)(u8);\n");
    for (int i = 0; i < count; i++)
        say(build, "const u8 t%d[%d] = {%d, 7, 9};\n", i, g_rand_int_range(random, 300, 7000),
            i + 1);
    for (int i = count - 1; i >= 0; i--) {
        say(build, NOINLINE "void f%d(u8 x) { volatile u8 own[%d]; own[io] = x;", i, 2 + i % 5);
        say(build, "io = t%d[io * 4] + t%d[io];", i, g_rand_int_range(random, 0, count));
        for (int calls = 0; calls < 2 && i < count - 1; calls++)
            say(build, "f%d(io);", g_rand_int_range(random, i + 1, count));
        if (i % 4 == 1)
            say(build, "hook(io);");
        say(build, "io = own[io]; }\n");
    }
    say(build, "void cw_main(void) { hook = f%d; hook = f%d;", count - 1, count / 2);
    for (int i = 0; i < count; i++)
        say(build, "f%d(io);", i);
    say(build, "}\n");
}

static void claim(guint8 *owned, guint start, guint size)
{
    for (guint i = start; i < start + size; i++)
        g_assert_cmpuint(owned[i]++, ==, 0);
}

static void claim_rom(const Link *link, guint8 *owned, Spot spot, guint size)
{
    guint base = spot.bank == link->home_bank ? link->board->home : link->board->window;
    g_assert_cmpuint(spot.bank, <, link->banks);
    g_assert_cmpuint(spot.address, >=, base);
    g_assert_cmpuint(spot.address + size, <=, base + BANK_SIZE);
    claim(owned, image_offset(spot.bank, spot.address), size);
}

static void check_nothing_overlaps(const Link *link)
{
    g_autofree guint8 *rom = g_malloc0(link->cartridge->rom->len), *ram = g_malloc0(0x10000);
    claim_rom(link, rom, (Spot){link->home_bank, link->port_home.start},
              span_size(link->port_home));
    g_assert_cmphex(rom[image_offset(link->home_bank, address_of(link->cartridge, "cw_set_bank"))],
                    ==, 1);
    claim(ram, link->port_ram.start, span_size(link->port_ram));
    claim(ram, link->port_fast.start, span_size(link->port_fast));
    g_assert_cmphex(ram[address_of(link->cartridge, "cw_bank")], ==, 1);
    for (guint i = 0; i < link->data->len; i++) {
        const Datum *datum = link->data->pdata[i];
        for (guint j = 0; j < datum->copies->len; j++) {
            Spot copy = g_array_index(datum->copies, Spot, j);
            if (datum->in_rom)
                claim_rom(link, rom, copy, datum->global->size);
            else
                claim(ram, copy.address, datum->global->size);
        }
    }
    for (guint i = 0; i < link->routines->len; i++) {
        const Routine *routine = link->routines->pdata[i];
        claim_rom(link, rom, routine->spot, routine->size);
        if (routine->far)
            claim_rom(link, rom, (Spot){link->home_bank, routine->trampoline}, TRAMPOLINE_SIZE);
        for (guint j = 0; j < routine->frame_size; j++)
            g_assert_cmpuint(ram[routine->frame + j], ==, 0);
    }
    for (guint i = 0; i < link->assets->len; i++) {
        const Asset *asset = link->assets->pdata[i];
        claim_rom(link, rom, (Spot){asset->bank, asset->address}, asset->bytes->len);
    }
}

/* Walks the program's own call graph, not the linker's. */
static void check_frames_below(const Link *link, const Routine *top, const Function *function,
                               GHashTable *seen)
{
    const Routine *routine = g_hash_table_lookup(link->things, function);
    if (!routine || !g_hash_table_add(seen, (gpointer)function))
        return;
    if (routine != top && routine->frame_size && top->frame_size)
        g_assert_true(routine->frame + routine->frame_size <= top->frame ||
                      top->frame + top->frame_size <= routine->frame);
    for (guint i = 0; i < link->program->functions->len; i++) {
        const Function *callee = link->program->functions->pdata[i];
        if (g_ptr_array_find(function->callees, callee, NULL) ||
            (function->indirect_calls->len && callee->address_taken))
            check_frames_below(link, top, callee, seen);
    }
}

static void check_routine(const Build *build, const Routine *routine)
{
    const Link *link = build->link;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    check_frames_below(link, routine, routine->function, seen);
    for (guint i = 0; i < routine->data->len; i++) {
        const Global *global = ((Datum *)routine->data->pdata[i])->global;
        guint address = name_address(link, &(Name){NAME_DATUM, routine->data->pdata[i]}, routine);
        gboolean home = address - link->board->home < BANK_SIZE;
        guint at = image_offset(home ? link->home_bank : routine->spot.bank, address);
        g_assert_cmpmem(link->cartridge->rom->data + at, global->size, global->bytes, global->size);
    }
    for (guint i = 0; i < routine->function->callees->len; i++) {
        Routine *callee = g_hash_table_lookup(link->things, routine->function->callees->pdata[i]);
        guint address = name_address(link, &(Name){NAME_CALL, callee}, routine);
        if (callee->spot.bank == link->home_bank || callee->spot.bank == routine->spot.bank) {
            g_assert_cmpuint(address, ==, callee->spot.address);
        } else {
            guint8 target[] = {callee->spot.bank, callee->spot.address, callee->spot.address >> 8};
            g_assert_cmpmem(in_home(build, address) + 3, 3, target, 3);
        }
    }
}

static void random_programs_are_placed_soundly(gconstpointer data)
{
    Cpu cpu = GPOINTER_TO_UINT(data);
    for (guint seed = 1; seed <= (cpu == CPU_6502 ? 6 : 1); seed++) {
        g_autoptr(Build) build = build_new(cpu);
        say_random_program(build, seed, cpu == CPU_6502 ? 20 : 12);
        for (guint i = 0; i < 3; i++)
            add_asset(build, "a map", 9 * 1024);
        g_assert_cmpuint(must_link(build)->rom->len, >=, 4 * BANK_SIZE);
        check_nothing_overlaps(build->link);
        for (guint i = 0; i < build->link->routines->len; i++)
            check_routine(build, build->link->routines->pdata[i]);
    }
}

static void the_rom_is_the_same_from_any_folder(gconstpointer cpu)
{
    g_autoptr(Build) one = build_new(GPOINTER_TO_UINT(cpu));
    g_autoptr(Build) other = build_new(GPOINTER_TO_UINT(cpu));
    say_random_program(one, 1, 12);
    say_random_program(other, 1, 12);
    const GByteArray *first = must_link(one)->rom, *second = must_link(other)->rom;
    g_assert_cmpmem(first->data, first->len, second->data, second->len);
}

static void assembly_shares_names_and_gets_its_pages(gconstpointer data)
{
    Cpu cpu = GPOINTER_TO_UINT(data);
    g_autoptr(Build) build = build_new(cpu);
    add_assembly(build, "first.s",
                 cpu == CPU_6502 ? ".segment \"TABLES\"\n.byte 1\n.segment \"PAGES\"\n.res 3\n"
                                 : ".area _TABLES\n.db 1\n.area _PAGES\n.ds 3\n");
    add_assembly(
        build, "second é.s",
        cpu == CPU_6502
            ? ".import _ramp, _park\n.export _table, _page\n.segment \"TABLES\"\n.align "
              "256\n_table: .word _ramp, _park\n.segment \"PAGES\"\n.align 256\n_page: .res 9\n"
            : ".area _TABLES\n.bndry 256\n_table:: .dw _ramp, _park\n.area _PAGES\n.bndry "
              "256\n_page:: .ds 9\n");
    say(build, "__attribute__((used)) const u8 ramp[] = {4, 5, 6}; extern u8 page[];\n"
               "void cw_main(void) { page[io] = 1; }\n");
    Asset *park = add_asset(build, "a map", 100);
    park->symbol = g_strdup("park");
    const Cartridge *cartridge = must_link(build);

    g_assert_cmpuint(cartridge->rom->len, ==, 2 * BANK_SIZE);
    g_assert_cmphex(address_of(cartridge, "table") % 256, ==, 0);
    g_assert_cmphex(address_of(cartridge, "page"), ==, build->board.ram.start + 256);
    const guint8 *table = in_home(build, address_of(cartridge, "table"));
    guint8 far[] = {park->address, park->address >> 8, park->bank};
    g_assert_cmpmem(in_home(build, table[0] | table[1] << 8), 3, "\4\5\6", 3);
    g_assert_cmpmem(in_home(build, table[2] | table[3] << 8), 3, far, 3);
    check_nothing_overlaps(build->link);
}

static void variables_spill_into_the_second_span(void)
{
    g_autoptr(Build) build = build_new(CPU_6502);
    say(build, "__attribute__((used)) u8 grid[4000];\nvoid cw_main(void) {}\n");
    must_fail(build, "*game.c:2: error: the RAM of the 6502 is full: 2489 bytes over the limit of "
                     "1536; most goes to 'grid' (4000), *; shrink them*");
    build->board.more_ram = (Span){0x6000, 0x8000};
    g_assert_cmphex(address_of(must_link(build), "grid"), ==, 0x6000);
}

static void a_function_called_in_a_loop_gets_home_first(void)
{
    g_autoptr(Build) build = build_new(CPU_6502);
    for (int i = 0; i < 4; i++)
        say(build, "const u8 t%d[9000] = {1, %d}; " NOINLINE "void f%d(void) { io = t%d[io]; }\n",
            i, i + 2, i, i);
    say(build, "void cw_main(void) { f0(); f1(); while (io) f2(); f3(); }\n");
    g_assert_cmphex(address_of(must_link(build), "f2"), >=, build->board.home);
}

typedef struct {
    const char *name, *source, *message;
    guint stack, maps;
} Failure;

static const Failure FAILURES[] = {
    {"an undefined function", "void jump(void);\nvoid cw_main(void) {\njump(); }",
     "*game.c:4: error: 'jump' is used but never defined; *", 0, 0},
    {"a constant over a bank",
     "const u8 big[17000] = {1, 2};\nvoid cw_main(void) { io = big[io]; }",
     "*game.c:2: error: 'big' cannot fit in one ROM bank: 616 bytes over the limit of 16384; *", 0,
     0},
    {"a function whose constants are over a bank",
     "const u8 a[12000] = {1, 2}, b[12001] = {3, 4}, c[12002] = {5, 6};\n"
     "void cw_main(void) { io = a[io] + b[io] + c[io]; }",
     "*game.c:3: error: 'cw_main', with the constants that it reads, cannot fit*: 76?? bytes over "
     "the limit of 16384; most goes to 'c' (12002), *noinline*",
     0, 0},
    {"a full home",
     "const u8 a[9000] = {1, 2};\nconst u8 b[9001] = {3, 4}; const u8 *volatile p;\n"
     "void cw_main(void) { p = a; p = b; }",
     "*game.c:3: error: the part of the ROM that the 6502 always sees is full: 1??? bytes over the "
     "limit of 16384; most goes to 'b' (9001), 'a' (9000), *",
     0, 0},
    {"a full ROM", "void cw_main(void) {}",
     "park.tmx: error: the largest cartridge for the 6502 has no room for a map: 16384 bytes over "
     "the limit of 262144; most goes to a map (16384), *",
     0, 16},
    {"a full zero page",
     "__attribute__((used, section(\"fast\"))) u8 quick[300];\nvoid cw_main(void) {}",
     "*game.c:2: error: the fast RAM of the 6502 is full: ?? bytes over the limit of 256; most "
     "goes to 'quick' (300), *",
     0, 0},
    {"a full stack",
     NOINLINE "void a(void) { io = 1; }\n" NOINLINE "void b(void) { a(); io = 2; }\n"
              "void cw_main(void) { b(); io = 3; }",
     "*game.c:4: error: calls nest too deeply for the stack of the 6502 (3 functions): 1 byte over "
     "the limit of 15; most goes to 'cw_main' (2), 'b' (2), 'a' (2); *",
     15, 0},
    {"a name that assembly also defines",
     "__attribute__((used)) u8 cw_bank;\nvoid cw_main(void) {}",
     "*game.c:2: error: 'cw_bank' is also defined in *6502.s; rename it", 0, 0},
};

static void is_explained(gconstpointer data)
{
    const Failure *failure = data;
    g_autoptr(Build) build = build_new(CPU_6502);
    say(build, "%s\n", failure->source);
    if (failure->stack)
        build->board.stack = failure->stack;
    for (guint i = 0; i < failure->maps; i++)
        add_asset(build, "a map", BANK_SIZE);
    must_fail(build, failure->message);
}

static void assembly_that_cannot_fit_is_explained(void)
{
    g_autoptr(Build) header = build_new(CPU_Z80);
    say(header, "void cw_main(void) {}\n");
    add_assembly(header, "long.s", ".area _HEADER (ABS)\n.org 15\n.dw 1\n");
    must_fail(header, "*long.s: error: this puts bytes from $000F to $0010, and the header *");
    g_autoptr(Build) code = build_new(CPU_6502);
    say(code, "void cw_main(void) {}\n");
    add_assembly(code, "long.s", ".res 17000\n");
    must_fail(code, "*long.s: error: the part of the ROM * is full: *most goes to long.s (17000)*");
}

static void add_for_cpus(const char *name, GTestDataFunc test)
{
    for (Cpu cpu = CPU_6502; cpu <= CPU_Z80; cpu++) {
        g_autofree char *path = g_strdup_printf("/link/%s, on %s", name, BOARDS[cpu].name);
        g_test_add_data_func(path, GUINT_TO_POINTER(cpu), test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_cpus("random programs are placed soundly", random_programs_are_placed_soundly);
    add_for_cpus("the ROM is the same from any folder", the_rom_is_the_same_from_any_folder);
    add_for_cpus("assembly shares names and gets its pages",
                 assembly_shares_names_and_gets_its_pages);
    g_test_add_func("/link/variables spill into the second span",
                    variables_spill_into_the_second_span);
    g_test_add_func("/link/a function called in a loop gets home first",
                    a_function_called_in_a_loop_gets_home_first);
    g_test_add_func("/link/assembly that cannot fit is explained",
                    assembly_that_cannot_fit_is_explained);
    for (guint i = 0; i < G_N_ELEMENTS(FAILURES); i++) {
        g_autofree char *path = g_strdup_printf("/link/%s is explained", FAILURES[i].name);
        g_test_add_data_func(path, &FAILURES[i], is_explained);
    }
    return g_test_run();
}
