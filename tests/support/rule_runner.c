#include "tests/support/rule_runner.h"

#include <gmodule.h>
#include <setjmp.h>

#include "tool/build/build.h"
#include "tool/support/files.h"

typedef struct {
    const char *folder, *symbol;
} Rule;

typedef void (*Failure)(const char *file, int line, const char *check, gint32 got, gint32 wanted);

static jmp_buf escape;

static void failed(const char *file, int line, const char *check, gint32 got, gint32 wanted)
{
    g_test_message("%s:%d: %s does not hold for %d and %d", file, line, check, got, wanted);
    g_test_fail();
    longjmp(escape, 1);
}

/* Rules come game by game, so the last build is the only one worth keeping. */
static const char *core_of(const char *folder)
{
    static const char *built_folder;
    static Build *build;
    if (folder != built_folder) {
        g_autoptr(GError) error = NULL;
        build_free(build);
        build = build_game(folder, TARGETS[0], &(BuildOptions){.checked = TRUE}, &error);
        built_folder = folder;
        if (error)
            g_test_message("%s", error->message);
    }
    return build ? build->output : NULL;
}

static gpointer symbol_in(GModule *core, const char *name)
{
    gpointer address = NULL;
    g_assert_true(g_module_symbol(core, name, &address));
    return address;
}

static void run_rule(gconstpointer data)
{
    const Rule *rule = data;
    const char *path = core_of(rule->folder);
    if (!path) {
        g_test_fail();
        return;
    }
    GModule *core = g_module_open(path, G_MODULE_BIND_LOCAL);
    g_assert_cmpstr(core ? "" : g_module_error(), ==, "");
    *(Failure *)symbol_in(core, "rule_failed") = failed;
    ((void (*)(guint8, guint8))symbol_in(core, "cw_desktop_frame"))(0, 0);
    if (!setjmp(escape))
        ((void (*)(void))symbol_in(core, rule->symbol))();
    g_module_close(core);
}

void add_rules(const char *folder, const char *source)
{
    g_autoptr(GRegex) form = g_regex_new("^RULE\\((\\w+)\\)", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text = read_text(source, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(form, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *path = g_strconcat(strrchr(folder, '/'), "/", name, NULL);
        g_autofree char *symbol = g_strconcat("rule_", name, NULL);
        Rule *rule = g_new(Rule, 1);
        *rule = (Rule){intern(folder), intern(symbol)};
        g_test_add_data_func_full(path, rule, run_rule, g_free);
    }
}
