/* What a profile finds wrong. */
#include "tool/profile/summary.h"

static void check_accesses(const json_t *summary, const Build *build, GPtrArray *errors)
{
    const json_t *accesses = json_object_get(summary, "illegal_accesses");
    for (gsize i = 0; i < json_array_size(accesses); i++) {
        const json_t *access = json_array_get(accesses, i);
        const json_t *function = json_object_get(access, "function");
        const char *file = text_of(function, "file");
        GError *error = NULL;
        set_error(&error,
                  place_at(file ? file : build->game->folder, (int)number_of(function, "line")),
                  "%s (at $%04X) %s, %u time%s from tick %u, on %s; a real console would garble "
                  "the picture, so do it in the vertical blank",
                  function ? text_of(function, "name") : "the game", number_of(access, "address"),
                  text_of(access, "what"), number_of(access, "count"),
                  number_of(access, "count") == 1 ? "" : "s", number_of(access, "first_tick"),
                  text_of(summary, "machine"));
        g_ptr_array_add(errors, error);
    }
}

/* What was measured, in the budget's own unit. */
static guint measured(const json_t *summary, BudgetKind kind)
{
    const json_t *frames = json_object_get(summary, "frames");
    guint limit = number_of(frames, "limit");
    if (kind == BUDGET_LATE_FRAMES)
        return number_of(frames, "late");
    if (kind == BUDGET_WORST_FRAME || kind == BUDGET_MEAN_FRAME)
        return (number_of(frames, kind == BUDGET_MEAN_FRAME ? "mean" : "worst") * 100 + limit - 1) /
               limit;
    return number_of(json_object_get(summary, BUDGET_NAMES[kind]), "used");
}

void summary_check(const json_t *summary, const Build *build, GPtrArray *errors)
{
    static const char *const UNITS[BUDGET_COUNT] = {
        [BUDGET_LATE_FRAMES] = "",      [BUDGET_WORST_FRAME] = "%", [BUDGET_MEAN_FRAME] = "%",
        [BUDGET_ROM] = " bytes",        [BUDGET_RAM] = " bytes",    [BUDGET_STACK] = " bytes",
        [BUDGET_SPRITES_PER_LINE] = "",
    };
    check_accesses(summary, build, errors);
    for (BudgetKind kind = 0; kind < BUDGET_COUNT; kind++) {
        const Budget *budget = &build->game->budgets[kind];
        guint found = measured(summary, kind);
        if (!budget->is_set || found <= budget->limit)
            continue;
        const char *replay = text_of(summary, "replay");
        GError *error = NULL;
        set_error(&error, budget->place,
                  "%s is %u%s on %s%s%s, over its budget of %u%s; see where it goes with "
                  "'cartwright profile --target %s', or raise the budget",
                  BUDGET_NAMES[kind], found, UNITS[kind], build->target->name, replay ? " in " : "",
                  replay ? replay : "", budget->limit, UNITS[kind], build->target->name);
        g_ptr_array_add(errors, error);
    }
}
