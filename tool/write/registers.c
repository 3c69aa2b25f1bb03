/* SDCC's allocator does well while everything fits in registers, and very badly after that. So it
 * is given only as many variables as will fit: those that are used most for the time that they
 * live. */
#include "tool/lower/live.h"
#include "tool/write/homes.h"

typedef struct {
    const Code *code;
    GPtrArray *points; /* for each instruction, what is live after it */
    GByteArray *room;  /* the bytes of registers that are still free there */
    guint *lengths;    /* for each variable, the points at which it is live */
    guint *weights;
    guint8 *barred;
} Survey;

/* BC and DE. The compiler needs A and HL for itself. */
enum { ROOM = 4 };

static guint8 *add_point(Survey *survey, const guint8 *live, guint8 room)
{
    guint8 *copy = g_memdup2(live, survey->code->widths->len + 1);
    g_ptr_array_add(survey->points, copy);
    g_byte_array_append(survey->room, &room, 1);
    return copy;
}

/* Whether it takes a second register pair, for an address or an operand. */
static gboolean needs_a_pair(const Instruction *instruction)
{
    Operation operation = instruction->operation;
    if (operation == OP_LOAD || operation == OP_STORE)
        return instruction->b.kind || instruction->offset;
    return (operation == OP_ADD || operation == OP_SUBTRACT) && instruction->b.width == 2 &&
           !operand_is(instruction->b, 1) && !operand_is(instruction->b, 0xFFFF);
}

static void note_point(const Instruction *instruction, const guint8 *live, gpointer context)
{
    Survey *survey = context;
    guint count = survey->code->widths->len;

    for (guint i = 0; i < count; i++) {
        survey->lengths[i] += live[i];
        if (instruction->operation == OP_CALL && live[i] &&
            !(instruction->result.kind && instruction->result.number == (int)i))
            survey->barred[i] = TRUE;
    }
    /* C has no cheap way to set half of a register pair. */
    if (instruction->operation == OP_JOIN && !operand_is(instruction->b, 0) &&
        !operand_is(instruction->a, 0))
        survey->barred[instruction->result.number] = TRUE;
    add_point(survey, live, ROOM);
    if (!needs_a_pair(instruction))
        return;
    guint8 *across = add_point(survey, live, ROOM - 2);
    const Operand own[] = {instruction->result, instruction->a, instruction->b};
    for (guint i = 0; i < G_N_ELEMENTS(own); i++)
        if (own[i].kind == OPERAND_VARIABLE && own[i].width == 2)
            across[own[i].number] = FALSE;
    if (instruction->c.kind == OPERAND_VARIABLE)
        across[instruction->c.number] = TRUE;
}

static int compare_worth(gconstpointer a, gconstpointer b, gpointer context)
{
    const Survey *survey = context;
    guint first = *(const guint *)a, second = *(const guint *)b;
    guint64 x = (guint64)survey->weights[first] * survey->lengths[second];
    guint64 y = (guint64)survey->weights[second] * survey->lengths[first];
    return x > y ? -1 : x < y;
}

static gboolean take_room(Survey *survey, guint variable)
{
    /* What the next instruction uses up passes through A or HL. */
    if (survey->lengths[variable] <= 1)
        return TRUE;
    guint width = survey->code->widths->data[variable];
    for (guint i = 0; i < survey->points->len; i++)
        if (((guint8 *)survey->points->pdata[i])[variable] && survey->room->data[i] < width)
            return FALSE;
    for (guint i = 0; i < survey->points->len; i++)
        survey->room->data[i] -= width * ((guint8 *)survey->points->pdata[i])[variable];
    return TRUE;
}

guint8 *choose_registers(const Code *code)
{
    guint count = code->widths->len;
    g_autoptr(GPtrArray) points = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GByteArray) room = g_byte_array_new();
    g_autofree guint *lengths = g_new0(guint, count + 1), *weights = variable_weights(code);
    g_autofree guint8 *barred = g_malloc0(count + 1);
    Survey survey = {code, points, room, lengths, weights, barred};
    live_walk(code, note_point, &survey);

    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < count; i++)
        if (!barred[i])
            g_array_append_val(order, i);
    g_array_sort_with_data(order, compare_worth, &survey);
    guint8 *chosen = g_malloc0(count + 1);
    for (guint i = 0; i < order->len; i++)
        chosen[g_array_index(order, guint, i)] = take_room(&survey, g_array_index(order, guint, i));
    return chosen;
}
