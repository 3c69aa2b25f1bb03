/* A summary as text, 100 columns wide. */
#include "tool/profile/summary.h"

enum { BAR_WIDTH = 24, CAUSES_SHOWN = 6 };

#define EACH(item, list) for (gsize at = 0; ((item) = json_array_get(list, at)); at++)

static double percent(guint part, guint whole)
{
    return 100.0 * part / MAX(whole, 1);
}

static void print_bar(guint part, guint whole, FILE *stream)
{
    guint length = MIN((part * BAR_WIDTH + whole / 2) / MAX(whole, 1), BAR_WIDTH);
    fputs(length ? "  " : "", stream);
    while (length--)
        fputc('#', stream);
    fputc('\n', stream);
}

static void print_head(const json_t *summary, FILE *stream)
{
    const json_t *frames = json_object_get(summary, "frames");
    guint limit = number_of(frames, "limit"), mean = number_of(frames, "mean"),
          worst = number_of(frames, "worst");
    fprintf(stream, "%s on %s: %s, %u ticks\n\n", text_of(summary, "game"),
            text_of(summary, "machine"),
            text_of(summary, "replay") ? text_of(summary, "replay") : "no buttons",
            number_of(summary, "ticks"));
    fprintf(stream, "  Mean frame   %6u cycles, %3.0f%% of %u\n", mean, percent(mean, limit),
            limit);
    fprintf(stream, "  Worst frame  %6u cycles, %3.0f%%, at tick %u\n", worst,
            percent(worst, limit), number_of(frames, "worst_tick"));
    fprintf(stream, "  Late frames  %6u, in %u frames of play\n", number_of(frames, "late"),
            number_of(frames, "count"));
    fprintf(stream, "  Illegal video accesses: %s\n",
            json_array_size(json_object_get(summary, "illegal_accesses")) ? "see below" : "none");
}

static void print_stages(const json_t *summary, FILE *stream)
{
    guint limit = number_of(json_object_get(summary, "frames"), "limit");
    const json_t *stage;
    fprintf(stream, "\n%-30s %7s %7s %7s %7s\n", "Stage", "mean", "frame", "worst", "at tick");
    EACH (stage, json_object_get(summary, "stages")) {
        guint mean = number_of(stage, "mean");
        if (!number_of(stage, "worst"))
            continue;
        fprintf(stream, "  %-28s %7u %6.1f%% %7u %7u", text_of(stage, "name"), mean,
                percent(mean, limit), number_of(stage, "worst"), number_of(stage, "worst_tick"));
        print_bar(mean * 3, limit, stream);
    }
}

static void print_functions(const json_t *summary, gboolean engine, guint rows, FILE *stream)
{
    const json_t *function;
    guint shown = 0;
    EACH (function, json_object_get(summary, "functions")) {
        if (json_is_true(json_object_get(function, "engine")) != engine || shown++ >= rows)
            continue;
        if (shown == 1)
            fprintf(stream, "\n%-30s %7s %7s %7s %7s %7s\n",
                    engine ? "The engine's functions" : "The game's functions", "own", "mean",
                    "worst", "calls", "a call");
        fprintf(stream, "  %-28s %7u %7u %7u %7u %7u", text_of(function, "name"),
                number_of(function, "own"), number_of(function, "mean"),
                number_of(function, "worst"), number_of(function, "calls"),
                number_of(function, "per_call"));
        if (text_of(function, "file"))
            fprintf(stream, "  %s", text_of(function, "file"));
        if (number_of(function, "line"))
            fprintf(stream, ":%u", number_of(function, "line"));
        fputc('\n', stream);
    }
    if (shown > rows)
        fprintf(stream, "  and %u more\n", shown - rows);
}

static void print_causes(const json_t *causes, guint most, FILE *stream)
{
    const json_t *cause;
    EACH (cause, causes) {
        json_int_t extra = json_integer_value(json_object_get(cause, "extra"));
        if (at == most || extra <= 0)
            break;
        fprintf(stream, "%s%s +%u", at ? ", " : "", text_of(cause, "name"), (guint)extra);
        if (number_of(cause, "calls") > 1)
            fprintf(stream, " (%u calls)", number_of(cause, "calls"));
    }
    fputc('\n', stream);
}

static void print_frames(const json_t *summary, const char *key, const char *title, guint rows,
                         FILE *stream)
{
    guint limit = number_of(json_object_get(summary, "frames"), "limit");
    const json_t *frames = json_object_get(summary, key), *frame;
    if (json_array_size(frames))
        fprintf(stream, "\n%s, and what took more cycles than usual\n", title);
    EACH (frame, frames) {
        if (at == rows)
            break;
        fprintf(stream, "  tick %u, %u cycles, %.0f%%: ", number_of(frame, "tick"),
                number_of(frame, "cycles"), percent(number_of(frame, "cycles"), limit));
        print_causes(json_object_get(frame, "stages"), CAUSES_SHOWN / 2, stream);
        fputs("    ", stream);
        print_causes(json_object_get(frame, "functions"), CAUSES_SHOWN, stream);
    }
}

static void print_use(const char *name, const json_t *use, FILE *stream)
{
    guint used = number_of(use, "used"), limit = number_of(use, "limit");
    fprintf(stream, "  %-28s %7u %7u %6.0f%%", name, used, limit, percent(used, limit));
    print_bar(used, limit, stream);
}

static void print_room(const json_t *summary, FILE *stream)
{
    const json_t *rom = json_object_get(summary, "rom"), *use;
    const json_t *stack = json_object_get(summary, "stack");
    const json_t *lines = json_object_get(summary, "sprites_per_line");
    fprintf(stream, "\n%-30s %7s %7s\n", "Room", "used", "of");
    print_use("ROM bytes", rom, stream);
    EACH (use, json_object_get(rom, "banks")) {
        g_autofree char *name =
            g_strdup_printf("  bank %u%s", number_of(use, "bank"),
                            json_is_true(json_object_get(use, "home")) ? ", always visible" : "");
        if (number_of(use, "used"))
            print_use(name, use, stream);
    }
    print_use("RAM bytes", json_object_get(summary, "ram"), stream);
    print_use("stack bytes, measured", stack, stream);
    fprintf(stream, "  %-28s %7u\n", "  the build's bound for C", number_of(stack, "bound"));
    EACH (use, json_object_get(summary, "tiles"))
        print_use(text_of(use, "name"), use, stream);
    print_use("hardware sprites", json_object_get(summary, "sprites"), stream);
    print_use("sprites on one line", lines, stream);
    if (number_of(lines, "frames_over"))
        fprintf(stream, "  %-28s %7u\n", "  frames that flicker", number_of(lines, "frames_over"));
}

void summary_print(const json_t *summary, guint rows, FILE *stream)
{
    gsize late = json_array_size(json_object_get(summary, "late_frames"));
    print_head(summary, stream);
    print_stages(summary, stream);
    print_functions(summary, FALSE, rows, stream);
    print_functions(summary, TRUE, rows, stream);
    print_frames(summary, "late_frames", "Late frames", rows, stream);
    if (late > rows)
        fprintf(stream, "  and %zu more\n", late - rows);
    if (!late)
        print_frames(summary, "heavy_frames", "The heaviest frames", MAX(rows / 4, 1), stream);
    print_room(summary, stream);
}
