#include "tool/support/report.h"
#include "tool/write/z80/sheet.h"

enum { MOST_ROUNDS = 6 };

const char *const SCALAR_KINDS[] = {"byte", "word", "port", "wide"};

gboolean scalar_named(const char *name, Scalar *scalar)
{
    const char *mark = g_strrstr(name, "__");
    for (guint i = 0; mark && i < G_N_ELEMENTS(SCALAR_KINDS); i++) {
        gsize length = strlen("__") + strlen(SCALAR_KINDS[i]);
        if (!g_str_has_prefix(mark + 2, SCALAR_KINDS[i]) || !g_ascii_isdigit(mark[length]))
            continue;
        g_autofree char *area = g_strndup(name, mark - name);
        *scalar = (Scalar){g_str_equal(area, "_" C_ADDRESSES) ? NULL : intern(area),
                           (int)g_ascii_strtoll(mark + length, NULL, 10), i >= 2};
        return TRUE;
    }
    return FALSE;
}

static void improve(Sheet *sheet)
{
    guint before = G_MAXUINT;
    for (int round = 0; round < MOST_ROUNDS && sheet->lines->len < before; round++) {
        before = sheet->lines->len;
        sheet_straighten(sheet);
        sheet_sweep(sheet);
        sheet_reuse_values(sheet);
        sheet_rewrite_runs(sheet);
    }
}

static double cost_of(const Sheet *sheet)
{
    g_autofree double *weights = line_weights(sheet);
    double cost = 0;
    for (guint i = 0; i < sheet->lines->len; i++)
        cost += weights[i] * line_cost(sheet, sheet_line(sheet, i));
    return cost;
}

static Sheet *best_allotment(const Sheet *loose)
{
    Sheet *best = NULL;
    for (int way = 0; way < ALLOTMENTS; way++) {
        g_autoptr(Sheet) sheet = sheet_copy(loose);
        sheet_allot(sheet, way);
        improve(sheet);
        if (!sheet_expand(sheet))
            continue;
        improve(sheet);
        if (!best || cost_of(sheet) < cost_of(best)) {
            Sheet *worse = best;
            best = sheet;
            sheet = worse;
        }
    }
    return best;
}

static void measure_areas(const Sheet *sheet, CUnit *unit)
{
    for (guint i = 0; i < sheet->lines->len; i++) {
        for (int j = 0; j < ARGS; j++) {
            const Cell *cell = sheet_cell(sheet, sheet_line(sheet, i)->args[j].cell);
            guint *size = cell->kind == CELL_FRAME ? &unit->frame_size : &unit->scratch_size;
            if (cell->kind == CELL_FRAME || cell->kind == CELL_SCRATCH)
                *size = MAX(*size, (guint)cell->offset + 1);
        }
    }
}

char *polish_z80(Cpu cpu, const char *assembly, CUnit *unit)
{
    g_autoptr(Sheet) sheet = sheet_new(cpu, unit);
    if (!sheet_read(sheet, assembly))
        return NULL;
    sheet_reuse_values(sheet);
    if (!sheet_join_words(sheet))
        return NULL;
    sheet->stage = STAGE_LOOSE;
    sheet_split_webs(sheet);
    improve(sheet);
    sheet_split_webs(sheet);
    g_autoptr(Sheet) best = best_allotment(sheet);
    if (!best)
        return NULL;
    measure_areas(best, unit);
    return sheet_print(best);
}
