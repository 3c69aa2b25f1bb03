#include "tests/support/random_c.h"

typedef struct {
    GRand *random;
    GString *text;
    gboolean has_memory; /* the declarations of a whole program are there */
    int function;        /* those before it may be called */
    int loops;           /* around this point; their counters are i0, i1... */
} Author;

static const char *const TYPES[] = {"u8", "s8", "u16", "s16", "u32", "s32", "u8", "s16"};
enum { SCALARS = 6, ROUNDS = 6 };

#define say(author, ...) g_string_append_printf((author)->text, __VA_ARGS__)
#define PICK(author, choices) (choices)[below(author, G_N_ELEMENTS(choices))]

static int below(Author *author, int limit)
{
    return g_rand_int_range(author->random, 0, limit);
}

/* Mostly small numbers and those at the edges of a type. */
static guint32 number(Author *author)
{
    switch (below(author, 5)) {
    case 0:
        return below(author, 20) - 6;
    case 1:
        return (1U << below(author, 32)) - below(author, 2);
    case 2:
        return ((below(author, 2) ? 128U : -128U) << 8 * below(author, 4)) + below(author, 3) - 1;
    case 3:
        return below(author, 256);
    default:
        return g_rand_int(author->random) >> 16 * below(author, 2);
    }
}

static void expression(Author *author, int depth);

/* Writes `form`, with an expression for each @, a number for each #, a type for each $, and a digit
 * from 1 to 7 for each backquote. */
static void fill_in(Author *author, const char *form, int depth)
{
    for (; *form; form++) {
        if (*form == '@')
            expression(author, depth);
        else if (*form == '#')
            say(author, "(%s)%uU", below(author, 5) ? "s32" : "u32", number(author));
        else if (*form == '$')
            say(author, "%s", PICK(author, TYPES));
        else if (*form == '`')
            say(author, "%d", 1 + below(author, 7));
        else
            g_string_append_c(author->text, *form);
    }
}

static void variable(Author *author)
{
    static const char *const PLACES[] = {"bytes[(u8)@]",
                                         "words[@ & 15]",
                                         "things[@ & 3].a",
                                         "things[` & 3].b",
                                         "things[@ & 3].c[` & 1]",
                                         "own.a",
                                         "own.b",
                                         "own.c[@ & 1]",
                                         "pointer->a",
                                         "pointer->c[` & 1]",
                                         "pointer->b",
                                         "bits.a",
                                         "bits.b",
                                         "bits.c",
                                         "bits.d",
                                         "bits.e",
                                         "both.whole",
                                         "both.halves[@ & 1]",
                                         "both.bytes[` & 3]",
                                         "grid[@ & 3][` + (@ & 7)]",
                                         "large[(u8)@ + `]"};
    if (author->has_memory && below(author, 3) == 0)
        fill_in(author, PICK(author, PLACES), 0);
    else
        say(author, "%c%d", author->has_memory && below(author, 3) ? 'v' : 'g',
            below(author, SCALARS));
}

static void expression(Author *author, int depth)
{
    static const char *const FORMS[] = {"(@ + @)",
                                        "(@ - @)",
                                        "(@ + #)",
                                        "(@ * @)",
                                        "(@ * `)",
                                        "(@ * #)",
                                        "(@ & @)",
                                        "(@ | @)",
                                        "(@ ^ @)",
                                        "(@ & #)",
                                        "(@ << `)",
                                        "(@ >> `)",
                                        "(@ << (# & 31))",
                                        "(@ >> (# & 31))",
                                        "(@ << (@ & 31))",
                                        "(@ >> (@ & 31))",
                                        "(@ >> (@ & 7))",
                                        "(@ << (@ & 7))",
                                        "(@ / ($)(@ & ~2 | 4))",
                                        "(@ % ($)(@ & ~2 | 4))",
                                        "(@ / `)",
                                        "(@ % `)",
                                        "(@ / (1 << `))",
                                        "(@ % (1 << `))",
                                        "(@ < @)",
                                        "(@ <= @)",
                                        "(@ > #)",
                                        "(@ >= @)",
                                        "(@ == @)",
                                        "(@ != #)",
                                        "(@ && @)",
                                        "(@ || @)",
                                        "(!@)",
                                        "(~@)",
                                        "(- @)",
                                        "(@ ? @ : @)",
                                        "(@ < @ ? @ : #)",
                                        "($)@",
                                        "($)@",
                                        "($)(@ + @)",
                                        "($)(@ - @)",
                                        "((u8)@ | (u8)@ << 8)",
                                        "least(@, @)",
                                        "most(@, #)",
                                        "size(@)"};
    if (depth > 0)
        fill_in(author, PICK(author, FORMS), depth - 1 - (below(author, 4) == 0));
    else if (author->loops && below(author, 3) == 0)
        say(author, "i%d", below(author, author->loops));
    else if (author->has_memory && below(author, 10) == 0)
        fill_in(author, "table[@ & 7]", 0);
    else
        variable(author);
}

static void begin(Author *author, guint seed)
{
    *author = (Author){.random = g_rand_new_with_seed(seed), .text = g_string_new(NULL)};
    say(author, "#include \"random.h\"\n");
    for (int i = 0; i < SCALARS; i++)
        say(author, "__attribute__((used)) %s g%d;\n", TYPES[i], i);
    say(author, "static const u32 inputs[][%d] = {", SCALARS);
    for (int i = 0; i < ROUNDS * SCALARS; i++)
        say(author, "%uU, ", number(author));
    say(author, "};\nNOINLINE static void choose_inputs(u8 round)\n{\n");
    for (int i = 0; i < SCALARS; i++)
        say(author, "g%d = inputs[round][%d];\n", i, i);
    say(author, "}\n");
}

static char *finish(Author *author, int count, const char *call, const char *last)
{
    say(author, "void cw_main(void)\n{\nfor (u8 round = 0; round < %d; round++) {\n", ROUNDS);
    say(author, "choose_inputs(round);\n");
    for (int i = 0; i < count; i++)
        say(author, "show(f%d(%s));\n", i, call);
    say(author, "%s}\n}\n", last);
    g_rand_free(author->random);
    return g_string_free(author->text, FALSE);
}

char *random_expressions(guint seed, int count)
{
    Author author;
    begin(&author, seed);
    for (int i = 0; i < count; i++) {
        say(&author, "NOINLINE static %s f%d(void) { return ", PICK(&author, TYPES), i);
        expression(&author, 2 + below(&author, 2));
        say(&author, "; }\n");
    }
    return finish(&author, count, "", "");
}

static void statements(Author *author, int count, int depth);

static void loop(Author *author, int depth)
{
    static const char *const FORMS[] = {
        "for (int I = 0; I < `; I++) {\n",          "for (int I = `; I >= -`; I -= `) {\n",
        "for ($ I = 0, n = @ & 7; I < n; I++) {\n", "for ($ I = @ & 7; I--;) {\n",
        "for (u8 I = 250; I != `; I++) {\n",        "for (int I = -`00; I <= `00; I += 127) {\n",
        "for (u16 I = @; I; I >>= 3) {\n",          "for (int I = 252; I != 257; I++) {\n"};
    g_autoptr(GString) form = g_string_new(PICK(author, FORMS));
    g_autofree char *counter = g_strdup_printf("i%d", author->loops);
    g_string_replace(form, "I", counter, 0);
    fill_in(author, form->str, 0);
    author->loops++;
    statements(author, 2, depth - 1);
    if (below(author, 3) == 0)
        fill_in(author, "if (@ < @) break;\n", 0);
    author->loops--;
    say(author, "}\n");
}

static void choice(Author *author, int depth)
{
    fill_in(author, "switch (@ % 9) {\n", 1);
    for (int label = -below(author, 3); label < 9; label += 1 + below(author, 3)) {
        say(author, "case %d:\n", label);
        fill_in(author, below(author, 2) ? "v2 = #;\n" : "v3 += @;\n", 0);
        if (below(author, 4))
            say(author, "break;\n");
    }
    say(author, "default:;\n");
    statements(author, 1, depth - 1);
    say(author, "}\n");
}

static void statement(Author *author, int depth)
{
    static const char *const ASSIGNMENTS[] = {" = @;\n", " = @;\n", " += @;\n", " -= @;\n",
                                              " ^= @;\n"};
    static const char *const OTHERS[] = {"own = things[@ & 3];\n",
                                         "things[@ & 3] = turned(own, @);\n",
                                         "pointer = &things[@ & 3];\n",
                                         "pointer = @ & 1 ? &own : pointer;\n",
                                         "memcpy(bytes + (@ & 63), words, ` * 2);\n",
                                         "memmove(bytes + `, bytes + `, @ & 15);\n",
                                         "memset(large + (u8)@, @, `);\n",
                                         "{ $ old = v0; v0 = v1; v1 = v2; v2 = old; }\n",
                                         "v4 += pointer == things + 1;\n",
                                         "{ s16 old = g3; g3 = g2 + @; g2 = old - g3; }\n",
                                         "both.halves[1] = both.halves[0] + @;\n",
                                         "words[`] = words[`] - (u16)(both.whole >> 8);\n",
                                         "v3 = steps[@ & 3](@, @);\n",
                                         "show(@);\n"};
    int kind = below(author, depth > 0 ? 12 : 7);
    if (kind < 4) {
        variable(author);
        fill_in(author, PICK(author, ASSIGNMENTS), 1 + below(author, 2));
    } else if (kind == 4 && author->function && !author->loops) {
        say(author, "v%d = f%d", below(author, SCALARS), below(author, author->function));
        fill_in(author, "(@, @, @);\n", 0);
    } else if (kind < 7) {
        fill_in(author, PICK(author, OTHERS), 0);
    } else if (kind < 9) {
        fill_in(author, below(author, 2) ? "if (@ < @) {\n" : "if (v3 > # && v3 < #) {\n", 1);
        statements(author, 1, depth - 1);
        say(author, "} else {\n");
        statements(author, below(author, 2), depth - 1);
        say(author, "}\n");
    } else if (kind < 11) {
        loop(author, depth);
    } else {
        choice(author, depth);
    }
}

static void statements(Author *author, int count, int depth)
{
    while (count--)
        statement(author, depth);
}

char *random_program(guint seed, int count)
{
    Author author;
    begin(&author, seed);
    author.has_memory = TRUE;
    fill_in(&author, "static const $ table[] = {#, #, #, #, #, #, #, #};\n", 0);
    for (; author.function < count; author.function++) {
        say(&author, "static %s f%d", PICK(&author, TYPES), author.function);
        fill_in(&author,
                "($ v0, $ v1, $ v2)\n{\ns16 v3 = #;\n$ v4 = g1, v5 = #;\n"
                "Thing own = {#, #}, *pointer = things;\n",
                0);
        statements(&author, 3, 2);
        say(&author, "return v0 + v1 + v2 ^ v3 + v4 + v5 + own.b;\n}\n");
    }
    return finish(&author, count, "g3, g4, g0", "show_memory();\n");
}
