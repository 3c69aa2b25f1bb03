/* Jumps go straight to where they lead, and what cannot be reached is dropped. */
#include "tool/write/z80/sheet.h"

static guint past_labels(const Sheet *sheet, guint index)
{
    while (index + 1 < sheet->lines->len && sheet_line(sheet, index)->opcode <= LABEL)
        index++;
    return index;
}

static gboolean comes_next(const Sheet *sheet, const guint *labels, int label, guint after)
{
    return labels[label] > after && labels[label] <= past_labels(sheet, after + 1);
}

static gboolean shorten(const Sheet *sheet, const guint *labels, guint index)
{
    enum { LONGEST_CHAIN = 8 }; /* an empty loop has no end */
    Line *jump = sheet_line(sheet, index);
    const Line *target = NULL;
    for (int i = 0; i < LONGEST_CHAIN; i++) {
        target = sheet_line(sheet, past_labels(sheet, labels[jump->number]));
        if (target->opcode == JUMP && (!target->condition || target->condition == jump->condition))
            jump->number = target->number;
    }
    if (comes_next(sheet, labels, jump->number, index)) {
        *jump = (Line){0};
    } else if (jump->condition && index + 1 < sheet->lines->len && !falls_through(jump + 1) &&
               comes_next(sheet, labels, jump->number, index + 1)) {
        jump[1].condition = jump->condition ^ 1;
        *jump = (Line){0};
    } else if (target->opcode == RETURN && !target->condition) {
        *jump = (Line){RETURN, .condition = jump->condition, .reads = target->reads};
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean drop_unreached(Sheet *sheet)
{
    g_autofree guint8 *is_wanted = g_malloc0(sheet->labels + 1);
    guint count = sheet->lines->len, kept = 0;
    for (guint i = 0; i < count; i++)
        if (sheet_line(sheet, i)->opcode == JUMP)
            is_wanted[sheet_line(sheet, i)->number] = TRUE;
    gboolean is_reached = TRUE;
    for (guint i = 0; i < count; i++) {
        const Line *line = sheet_line(sheet, i);
        if (line->opcode == LABEL ? !is_wanted[line->number] : !is_reached || !line->opcode)
            continue;
        is_reached = falls_through(line);
        *sheet_line(sheet, kept++) = *line;
    }
    g_array_set_size(sheet->lines, kept);
    return kept != count;
}

void sheet_straighten(Sheet *sheet)
{
    for (gboolean changed = TRUE; changed;) {
        g_autofree guint *labels = label_lines(sheet);
        changed = FALSE;
        for (guint i = 0; i < sheet->lines->len; i++)
            changed |= sheet_line(sheet, i)->opcode == JUMP && shorten(sheet, labels, i);
        changed |= drop_unreached(sheet);
    }
}
