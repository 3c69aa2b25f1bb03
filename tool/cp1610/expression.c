/* Expressions, with C's operators and their order. An address can only be added or taken away. */
#include "tool/cp1610/assembler.h"

static void skip_spaces(Assembler *assembler)
{
    assembler->at += strspn(assembler->at, " \t\r");
}

gboolean take(Assembler *assembler, const char *text)
{
    skip_spaces(assembler);
    if (!g_str_has_prefix(assembler->at, text))
        return FALSE;
    assembler->at += strlen(text);
    return TRUE;
}

void need(Assembler *assembler, const char *text)
{
    if (!take(assembler, text))
        complain(assembler, "'%s' is missing before '%s'", text, assembler->at);
}

const char *take_word(Assembler *assembler)
{
    skip_spaces(assembler);
    gsize length = strspn(assembler->at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.@");
    if (!length || g_ascii_isdigit(*assembler->at))
        return NULL;
    g_autofree char *word = g_strndup(assembler->at, length);
    assembler->at += length;
    return intern(word);
}

const char *scoped(const Assembler *assembler, const char *name)
{
    if (*name != '@' || !assembler->scope)
        return name;
    g_autofree char *whole = g_strconcat(assembler->scope, name, NULL);
    return intern(whole);
}

static int plain(Assembler *assembler, Sum sum)
{
    if (sum.plus || sum.minus)
        complain(assembler, "'%s' has no value yet; define it with '=' before this line",
                 sum.plus ? sum.plus : sum.minus);
    return sum.number;
}

static Sum negated(Sum sum)
{
    return (Sum){sum.minus, sum.plus, (int)-(guint)sum.number};
}

static Sum take_term(Assembler *assembler)
{
    if (take(assembler, "-"))
        return negated(take_term(assembler));
    if (take(assembler, "~"))
        return (Sum){.number = ~plain(assembler, take_term(assembler))};
    if (take(assembler, "!"))
        return (Sum){.number = !plain(assembler, take_term(assembler))};
    if (take(assembler, "(")) {
        Sum inside = take_sum(assembler);
        need(assembler, ")");
        return inside;
    }
    const char *name = take_word(assembler);
    if (name) {
        const Sum *known = g_hash_table_lookup(assembler->values, name);
        return known ? *known : (Sum){.plus = scoped(assembler, name)};
    }
    int base = take(assembler, "$") || take(assembler, "0x") ? 16 : take(assembler, "%") ? 2 : 10;
    char *end;
    int number = (int)g_ascii_strtoull(assembler->at, &end, base);
    if (end == assembler->at)
        complain(assembler, "a number or a name is missing before '%s'", assembler->at);
    assembler->at = end;
    return (Sum){.number = number};
}

/* Each comes before any that it starts with. */
static const struct {
    const char *text;
    int level;
} OPERATORS[] = {{"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6},
                 {"!=", 6}, {"<<", 8}, {">>", 8}, {"<=", 7}, {">=", 7}, {"<", 7},
                 {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}};

static Sum apply(Assembler *assembler, guint operator, Sum left, Sum right)
{
    char sign = *OPERATORS[operator].text;
    if (sign == '+' || sign == '-') {
        right = sign == '-' ? negated(right) : right;
        if ((left.plus && right.plus) || (left.minus && right.minus))
            complain(assembler, "two addresses cannot be added; add a number to one");
        return (Sum){left.plus ? left.plus : right.plus, left.minus ? left.minus : right.minus,
                     (int)((guint)left.number + right.number)};
    }
    gint64 a = plain(assembler, left), b = plain(assembler, right);
    if (sign == '/' && !b)
        complain(assembler, "this divides by zero");
    gint64 answers[] = {a || b,
                        a && b,
                        a | b,
                        a ^ b,
                        a & b,
                        a == b,
                        a != b,
                        a * ((gint64)1 << (b & 31)),
                        a >> (b & 31),
                        a <= b,
                        a >= b,
                        a<b, a> b,
                        0,
                        0,
                        a * b,
                        b ? a / b : 0};
    return (Sum){.number = (int)answers[operator]};
}

static Sum take_above(Assembler *assembler, int level)
{
    Sum left = take_term(assembler);
    for (;;) {
        const char *before = assembler->at;
        guint found = 0;
        while (found < G_N_ELEMENTS(OPERATORS) && !take(assembler, OPERATORS[found].text))
            found++;
        if (found == G_N_ELEMENTS(OPERATORS) || OPERATORS[found].level <= level) {
            assembler->at = before;
            return left;
        }
        left = apply(assembler, found, left, take_above(assembler, OPERATORS[found].level));
    }
}

Sum take_sum(Assembler *assembler)
{
    return take_above(assembler, 0);
}

int take_number(Assembler *assembler)
{
    return plain(assembler, take_sum(assembler));
}
