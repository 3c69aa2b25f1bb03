/* cc65 compiles each statement alone: it stores every result, loads it again, and copies every
 * pointer before following it. This takes those steps out of its assembly, which it can because no
 * other code sees the scratch area. */
#include "tool/write/polish.h"

#include "tool/write/listing.h"

enum { ROUNDS = 5, FIRST_UNKNOWN = 256 };

/* What each place holds in straight-line code: a number below 256, or a name for an unknown value.
 * The flags hold the value that they were set from. */
typedef struct {
    int held[PLACES];
    int since[PLACES]; /* when each got its value */
    GHashTable *frame; /* operands in the function's frame, to what they hold */
    int next;
} Knowledge;

static void hold(Knowledge *known, int place, int value)
{
    known->held[place] = value;
    known->since[place] = known->next++;
}

static void forget(Knowledge *known, Places places)
{
    for (int place = 0; place < PLACES; place++)
        if (places & ONLY(place))
            hold(known, place, known->next);
}

/* Whether reading it has no effect, and can be done in any order with a read of hardware. */
static gboolean is_quiet(const char *operand)
{
    return operand[0] == '#' || place_named(operand) != NO_PLACE || is_in_frame(operand);
}

static int value_at(Knowledge *known, const char *operand)
{
    int place = place_named(operand);
    if (place != NO_PLACE)
        return known->held[place];
    if (g_str_has_prefix(operand, "#$"))
        return (int)g_ascii_strtoll(operand + 2, NULL, 16);
    gpointer value;
    if (g_hash_table_lookup_extended(known->frame, operand, NULL, &value))
        return GPOINTER_TO_INT(value);
    if (is_quiet(operand))
        g_hash_table_insert(known->frame, (gpointer)operand, GINT_TO_POINTER(known->next));
    return known->next++;
}

/* Reading a value where it has been longest leaves its copies unread. */
static const char *best_source(Knowledge *known, const char *operand)
{
    int value = value_at(known, operand), best = place_named(operand);
    if (value < FIRST_UNKNOWN) {
        g_autofree char *constant = g_strdup_printf("#$%02X", value);
        return intern(constant);
    }
    for (int place = PLACE_PTR1; place < PLACES; place++)
        if (known->held[place] == value && best != NO_PLACE &&
            known->since[place] < known->since[best])
            best = place;
    return best == NO_PLACE ? operand : place_name(best);
}

static const char *best_pointer(const Knowledge *known, const char *operand)
{
    int pointer = pointer_named(operand), best = pointer;
    for (int place = PLACE_SCRATCH; pointer != NO_PLACE && place < PLACES - 1; place++)
        if (known->held[place] == known->held[pointer] &&
            known->held[place + 1] == known->held[pointer + 1] &&
            known->since[place] + known->since[place + 1] <
                known->since[best] + known->since[best + 1])
            best = place;
    if (best == pointer)
        return operand;
    g_autofree char *text = g_strdup_printf("(%s),y", place_name(best));
    return intern(text);
}

static void follow_load(Knowledge *known, Line *line, int value)
{
    int target = register_named(line->mnemonic[2]);
    gboolean flags_will_do = known->held[PLACE_NZ] == value || !(line->live & ONLY(PLACE_NZ));
    if (known->held[target] == value && flags_will_do) {
        line_set(line, "", "");
        return;
    }
    if (target != PLACE_A && known->held[PLACE_A] == value)
        line_set(line, target == PLACE_X ? "tax" : "tay", "");
    else if (target == PLACE_A && line->operand[0] != '#' && known->held[PLACE_Y] == value)
        line_set(line, "tya", "");
    hold(known, target, value);
    hold(known, PLACE_NZ, value);
}

static void follow_store(Knowledge *known, Line *line)
{
    int value = known->held[register_named(line->mnemonic[2])], place = place_named(line->operand);
    if (place != NO_PLACE && known->held[place] == value) {
        line_set(line, "", "");
    } else if (place != NO_PLACE) {
        hold(known, place, value);
    } else if (is_in_frame(line->operand)) {
        g_hash_table_insert(known->frame, (gpointer)line->operand, GINT_TO_POINTER(value));
    } else if (line->operand[0] != '_' || strstr(line->operand, "__frame")) {
        g_hash_table_remove_all(known->frame);
    }
}

static void follow_other(const Listing *listing, Knowledge *known, Line *line)
{
    if (line_is(line, "cmp") && g_str_equal(line->operand, "#$00") &&
        known->held[PLACE_NZ] == known->held[PLACE_A] && !(line->live & ONLY(PLACE_CARRY))) {
        line_set(line, "", "");
        return;
    }
    /* A comparison is never a function's last line. */
    if (line_is(line, "cmp") && g_str_equal(line->operand, "#$80") &&
        line_is(line + 1, "bcc bcs") && known->held[PLACE_NZ] == known->held[PLACE_A] &&
        !(line[1].live & (ONLY(PLACE_CARRY) | ONLY(PLACE_NZ)))) {
        line_set(line + 1, line_is(line + 1, "bcc") ? "bpl" : "bmi", line[1].operand);
        line_set(line, "", "");
        return;
    }
    Effect effect = line_effect(listing, line);
    gboolean is_opaque = line->label || line_is(line, "jsr") || effect.changes == G_MAXUINT64;
    if (is_opaque || (effect.does_more && line_is(line, "inc dec asl lsr rol ror")))
        g_hash_table_remove_all(known->frame);
    forget(known, is_opaque ? G_MAXUINT64 : effect.changes);
    Places results = effect.changes & ~(ONLY(PLACE_NZ) | ONLY(PLACE_CARRY));
    if (!is_opaque && results)
        known->held[PLACE_NZ] = known->held[g_bit_nth_lsf(results, -1)];
}

static void reuse_values(const Listing *listing)
{
    g_autoptr(GHashTable) frame = g_hash_table_new(NULL, NULL);
    Knowledge known = {.frame = frame, .next = FIRST_UNKNOWN};
    forget(&known, G_MAXUINT64);
    for (guint i = 0; i < listing->lines->len; i++) {
        Line *line = line_at(listing, i);
        line->operand = best_pointer(&known, line->operand);
        if (line_is(line, "lda ldx ldy and ora eor adc sbc cmp cpx cpy"))
            line->operand = best_source(&known, line->operand);
        if (line_is(line, "lda ldx ldy"))
            follow_load(&known, line, value_at(&known, line->operand));
        else if (line_is(line, "tax tay txa tya"))
            follow_load(&known, line, known.held[register_named(line->mnemonic[1])]);
        else if (line_is(line, "sta stx sty"))
            follow_store(&known, line);
        else
            follow_other(listing, &known, line);
    }
}

static void remove_dead_lines(const Listing *listing)
{
    for (guint i = 0; i < listing->lines->len; i++) {
        Line *line = line_at(listing, i);
        Effect effect = line_effect(listing, line);
        gboolean only_reads = line_is(line, "lda ldx ldy") && is_in_frame(line->operand);
        if ((!effect.does_more || only_reads) && !(effect.changes & line->live))
            line_set(line, "", "");
    }
}

static gboolean is_live(const Line *line, int place)
{
    return place == NO_PLACE || (line->live & ONLY(place));
}

/* The line is `mnemonic`, with the same operand as `other`. */
static gboolean repeats(const Line *line, const char *mnemonic, const Line *other)
{
    return line_is(line, mnemonic) && line->operand == other->operand;
}

/* sta t, lda x, (clc,) adc t: the sum can be made the other way round. */
static gboolean swap_operands(Line *at)
{
    Line *operation = at + (line_is(at + 2, "clc") ? 3 : 2);
    if (!line_is(at, "sta") || !line_is(at + 1, "lda") ||
        !repeats(operation, "adc and ora eor", at) ||
        is_live(operation, place_named(at->operand)) || at[1].operand == at->operand ||
        pointer_named(at[1].operand) != NO_PLACE)
        return FALSE;
    operation->operand = at[1].operand;
    line_set(at + 1, "", "");
    return TRUE;
}

/* lda m, sta t, lda x, (sec,) sbc t: m can be the operand itself. */
static gboolean use_source(Line *at)
{
    Line *operation = at + (line_is(at + 3, "sec") ? 4 : 3);
    if (!line_is(at, "lda") || !line_is(at + 1, "sta") || !line_is(at + 2, "lda") ||
        !repeats(operation, "sbc cmp", at + 1) || is_live(operation, place_named(at[1].operand)) ||
        !is_quiet(at[2].operand) || at[2].operand == at[1].operand)
        return FALSE;
    operation->operand = at->operand;
    line_set(at, "", "");
    line_set(at + 1, "", "");
    return TRUE;
}

/* pha, lda, adc, tax, pla, sta: the low byte of a word's result can be stored at once. */
static gboolean store_low_first(Line *at)
{
    guint length = line_is(at + 3, "tax") ? 2 : 1;
    Line *store = at + length + 3;
    const char *low = store->operand;
    if (!line_is(at, "pha") || !line_is(at + 1, "lda txa") ||
        (length == 2 && !line_is(at + 2, "adc sbc")) || !line_is(store - 2, "tax") ||
        !line_is(store - 1, "pla") || !line_is(store, "sta") || low[0] == '#' || !is_quiet(low))
        return FALSE;
    for (guint i = 1; i <= length; i++)
        if (at[i].operand == low || (*at[i].operand && !is_quiet(at[i].operand)))
            return FALSE;
    line_set(at, "sta", low);
    line_set(store - 1, "", "");
    line_set(store, "lda", low);
    return TRUE;
}

/* tax, stx m */
static gboolean store_directly(Line *at)
{
    if (!line_is(at, "tax") || !line_is(at + 1, "stx"))
        return FALSE;
    line_set(at + 1, "sta", at[1].operand);
    return TRUE;
}

/* lda m, sta t, inc t, lda t, sta m */
static gboolean step_in_place(Line *at)
{
    if (!line_is(at, "lda") || !line_is(at + 1, "sta") || !repeats(at + 2, "inc dec", at + 1) ||
        !repeats(at + 3, "lda", at + 1) || !repeats(at + 4, "sta", at) || at->operand[0] != '_' ||
        strchr(at->operand, ',') || place_named(at[1].operand) == NO_PLACE ||
        is_live(at + 4, PLACE_A) || is_live(at + 4, place_named(at[1].operand)))
        return FALSE;
    line_set(at, at[2].mnemonic, at->operand);
    for (int i = 1; i <= 4; i++)
        line_set(at + i, "", "");
    return TRUE;
}

/* sta t, inc t, lda t */
static gboolean step_in_register(Line *at)
{
    if (!line_is(at, "sta") || !repeats(at + 1, "inc dec", at) || !repeats(at + 2, "lda", at) ||
        place_named(at->operand) == NO_PLACE || is_live(at + 2, PLACE_CARRY))
        return FALSE;
    gboolean rises = line_is(at + 1, "inc");
    line_set(at + 2, "sta", at->operand);
    line_set(at + 1, rises ? "adc" : "sbc", "#$01");
    line_set(at, rises ? "clc" : "sec", "");
    return TRUE;
}

/* bcc a, jmp b, a: */
static gboolean branch_directly(Line *at)
{
    static const char PAIRS[] = "beq bne beq bcc bcs bcc bmi bpl bmi";
    if (!line_is(at, PAIRS) || !line_is(at + 1, "jmp") || at[1].operand[0] != 'L' ||
        at[2].label != at->operand)
        return FALSE;
    g_autofree char *opposite = g_strndup(strstr(PAIRS, at->mnemonic) + 4, 3);
    line_set(at, opposite, at[1].operand);
    line_set(at + 1, "", "");
    return TRUE;
}

/* lda t, asl a, sta t */
static gboolean shift_in_place(Line *at)
{
    if (!line_is(at, "lda") || !line_is(at + 1, "asl lsr rol ror") ||
        !g_str_equal(at[1].operand, "a") || !repeats(at + 2, "sta", at) || !is_quiet(at->operand) ||
        is_live(at + 2, PLACE_A))
        return FALSE;
    line_set(at, at[1].mnemonic, at->operand);
    line_set(at + 1, "", "");
    line_set(at + 2, "", "");
    return TRUE;
}

static void rewrite_runs(const Listing *listing)
{
    enum { LONGEST_RUN = 6 };
    guint count = listing->lines->len;
    for (int i = 0; i < LONGEST_RUN; i++)
        g_array_append_val(listing->lines, ((Line){NULL, "", "", 0}));
    for (guint i = 0; i < count; i++) {
        Line *at = line_at(listing, i);
        /* What is live in a run that has changed is not known until the next round. */
        if (step_in_place(at) || use_source(at) || swap_operands(at) || store_low_first(at) ||
            store_directly(at) || shift_in_place(at) || step_in_register(at) || branch_directly(at))
            i += LONGEST_RUN - 1;
    }
}

char *polish_6502(const char *assembly, int bytes_passed, int result_width)
{
    static void (*const STEPS[])(const Listing *) = {reuse_values, remove_dead_lines, rewrite_runs,
                                                     remove_dead_lines};
    Listing *listing = listing_read(assembly, bytes_passed, result_width);
    for (int round = 0; round < ROUNDS; round++) {
        for (guint i = 0; i < G_N_ELEMENTS(STEPS); i++) {
            listing_find_live(listing);
            STEPS[i](listing);
        }
    }
    return listing_write(listing);
}
