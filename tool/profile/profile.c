#include "tool/profile/profile.h"

/* The first routines stand for what has no label. */
enum { MAIN_LOOP, HANDLER, FAR_CALL };
static const Label NAMELESS[] = {
    [MAIN_LOOP] = {.name = "(the main loop)", .ours = TRUE},
    [HANDLER] = {.name = "(interrupt handlers)", .ours = TRUE},
    [FAR_CALL] = {.name = "(calls across banks)", .ours = TRUE},
};

typedef struct {
    guint routine, depth;
    Stage stage;
    guint base; /* the place in the stack of the handler that it runs under, or 0 */
} Call;

typedef struct {
    Profile *profile;
    GHashTable *entries; /* entry_key to a routine's index */
    GArray *stages;      /* of Stage, by routine */
    GArray *calls;       /* of Call: the stack */
    Share *shares;       /* by routine, for the work in hand */
    guint *visits;       /* by routine: the last span that it was given */
    guint spans, cycles; /* `cycles` of this frame have been given out */
    Work work;
} Profiler;

static gpointer entry_key(const Build *build, guint bank, guint address)
{
    gboolean is_banked = address - build->target->board->window < BANK_SIZE;
    return GUINT_TO_POINTER((is_banked ? bank + 1 : 0) << 16 | address);
}

static Call *call_at(const Profiler *profiler, guint index)
{
    return &g_array_index(profiler->calls, Call, index);
}

static Call *top_call(const Profiler *profiler)
{
    return call_at(profiler, profiler->calls->len - 1);
}

static void give_cycles(Profiler *profiler, guint until)
{
    if (until <= profiler->cycles)
        return;
    guint span = until - profiler->cycles;
    const Call *top = top_call(profiler);
    profiler->cycles = until;
    profiler->spans++;
    profiler->work.stages[top->stage] += span;
    profiler->shares[top->routine].own += span;
    if (top->stage == STAGE_SPARE)
        profiler->shares[top->routine].spare += span;
    for (guint i = top->base; i < profiler->calls->len; i++) {
        guint routine = call_at(profiler, i)->routine;
        if (profiler->visits[routine] != profiler->spans)
            profiler->shares[routine].total += span;
        profiler->visits[routine] = profiler->spans;
    }
}

/* A routine that is entered at its caller's depth was jumped to, and counts as called. A jump back
 * to one that has not yet returned is a loop. */
static void enter(Profiler *profiler, guint routine, guint depth)
{
    for (guint i = profiler->calls->len - 1; i && call_at(profiler, i)->depth == depth; i--) {
        if (call_at(profiler, i)->routine == routine) {
            g_array_set_size(profiler->calls, i + 1);
            return;
        }
    }
    const Call *caller = top_call(profiler);
    Call call = {routine, depth,
                 stage_within(caller->stage, g_array_index(profiler->stages, Stage, routine)),
                 caller->base};
    if (routine == HANDLER)
        call = (Call){routine, depth, STAGE_INTERRUPTS, profiler->calls->len};
    g_array_append_val(profiler->calls, call);
    profiler->shares[routine].calls++;
}

static void take_probe(const Probe *probe, gpointer user)
{
    Profiler *profiler = user;
    give_cycles(profiler, probe->cycles);
    while (profiler->calls->len > 1 && top_call(profiler)->depth > probe->depth)
        g_array_set_size(profiler->calls, profiler->calls->len - 1);
    gpointer key = entry_key(profiler->profile->build, probe->bank, probe->address);
    guint routine =
        probe->interrupt ? HANDLER : GPOINTER_TO_UINT(g_hash_table_lookup(profiler->entries, key));
    if (routine != MAIN_LOOP)
        enter(profiler, routine, probe->depth);
}

static void take_cost(const FrameCost *cost, gpointer user)
{
    Profiler *profiler = user;
    Profile *profile = profiler->profile;
    Work *work = &profiler->work;
    give_cycles(profiler, cost->cycles);
    profiler->cycles = 0;
    profile->stack = MAX(profile->stack, cost->stack);
    if (!work->late)
        work->late_after = cost->tick;
    work->cycles += cost->cycles;
    work->late += cost->late;
    if (cost->late)
        return;

    work->tick = cost->tick;
    work->sprites = cost->sprites;
    work->sprites_a_line = cost->sprites_a_line;
    work->first_share = profile->shares->len;
    for (guint i = 0; i < profile->routines->len; i++) {
        Share *share = &profiler->shares[i];
        share->routine = i;
        if (share->total)
            g_array_append_val(profile->shares, *share);
        *share = (Share){0};
    }
    work->share_count = profile->shares->len - work->first_share;
    g_array_append_val(profile->works, *work);
    *work = (Work){0};
}

/* The last routine that starts at or before an address in home. In the window it could be any. */
static const Label *routine_around(const Build *build, guint address)
{
    const GArray *labels = build->cartridge->labels;
    const Label *found = NULL;
    if (address - build->target->board->home >= BANK_SIZE)
        return NULL;
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        if (label->kind == LABEL_ROUTINE && label->bank == build->cartridge->home_bank &&
            label->address <= address)
            found = label;
    }
    return found;
}

static void take_illegal(const IllegalAccess *access, gpointer user)
{
    Profile *profile = ((Profiler *)user)->profile;
    const char *what = intern(access->what);
    for (guint i = 0; i < profile->offences->len; i++) {
        Offence *known = &g_array_index(profile->offences, Offence, i);
        if (known->address == access->address && known->what == what) {
            known->count++;
            return;
        }
    }
    Offence offence = {what, access->address, access->tick, 1,
                       routine_around(profile->build, access->address)};
    g_array_append_val(profile->offences, offence);
}

static void add_routine(Profiler *profiler, const Label *label)
{
    g_ptr_array_add(profiler->profile->routines, (gpointer)label);
    g_array_append_val(profiler->stages, (Stage){stage_of(label)});
}

/* Gives the addresses for the machine to watch. */
static GArray *list_routines(Profiler *profiler)
{
    const Build *build = profiler->profile->build;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    GArray *addresses = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < G_N_ELEMENTS(NAMELESS); i++)
        add_routine(profiler, &NAMELESS[i]);
    for (guint i = 0; i < build->cartridge->labels->len; i++) {
        const Label *label = &g_array_index(build->cartridge->labels, Label, i);
        if (label->kind != LABEL_ROUTINE && label->kind != LABEL_TRAMPOLINE)
            continue;
        guint routine = label->kind == LABEL_ROUTINE ? profiler->profile->routines->len : FAR_CALL;
        if (routine != FAR_CALL)
            add_routine(profiler, label);
        g_hash_table_insert(profiler->entries, entry_key(build, label->bank, label->address),
                            GUINT_TO_POINTER(routine));
        if (g_hash_table_add(listed, GUINT_TO_POINTER(label->address)))
            g_array_append_val(addresses, label->address);
    }
    return addresses;
}

Profile *profile_take(const Build *build, const Machine *machine, const Replay *replay,
                      GError **error)
{
    g_autoptr(Profile) profile = g_new(Profile, 1);
    *profile = (Profile){
        .build = build,
        .machine = machine,
        .replay = replay,
        .routines = g_ptr_array_new(),
        .works = g_array_new(FALSE, FALSE, sizeof(Work)),
        .shares = g_array_new(FALSE, FALSE, sizeof(Share)),
        .offences = g_array_new(FALSE, FALSE, sizeof(Offence)),
    };
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) stages = g_array_new(FALSE, FALSE, sizeof(Stage));
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(Call));
    Profiler profiler = {profile, entries, stages, calls, .cycles = 0};
    g_autoptr(GArray) addresses = list_routines(&profiler);
    g_autofree Share *shares = profiler.shares = g_new0(Share, profile->routines->len);
    g_autofree guint *visits = profiler.visits = g_new0(guint, profile->routines->len);
    g_array_append_val(calls, ((Call){MAIN_LOOP, 0, STAGE_OTHER, 0}));

    Run run = {.replay = replay,
               .on_cost = take_cost,
               .on_probe = take_probe,
               .entries = addresses,
               .on_illegal = take_illegal,
               .user = &profiler};
    return machine->play(machine, build, &run, error) ? g_steal_pointer(&profile) : NULL;
}

void profile_free(Profile *profile)
{
    g_ptr_array_unref(profile->routines);
    g_array_unref(profile->works);
    g_array_unref(profile->shares);
    g_array_unref(profile->offences);
    g_free(profile);
}
