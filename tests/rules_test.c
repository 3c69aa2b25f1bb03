/* Runs the rules of every game in tests/rules: see tests/support/rules.h. */
#include "tests/support/rule_runner.h"
#include "tool/support/files.h"

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *root = resource_path("tests/rules");
    g_autoptr(GPtrArray) folders = list_files(root, "");
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *folder = g_build_filename(folders->pdata[i], "src", NULL);
        g_autoptr(GPtrArray) sources = list_files(folder, ".c");
        for (guint j = 0; j < sources->len; j++)
            add_rules(folders->pdata[i], sources->pdata[j]);
    }
    return g_test_run();
}
