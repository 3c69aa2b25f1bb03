#include "tests/support/machines.h"

typedef struct {
    MachineTest test;
    const Target *target;
    const Machine *machine;
} Case;

static void run_case(gconstpointer data)
{
    const Case *this = data;
    g_autoptr(GError) error = NULL;
    this->machine->available(this->machine, &error);
    if (check_no_error(error))
        this->test(this->target, this->machine);
}

static void add_cases(const char *name, MachineTest test, gboolean needs_sound)
{
    static GSList *cases;
    for (const Target *const *target = TARGETS; *target; target++) {
        for (const Machine *const *machine = (*target)->machines; *machine; machine++) {
            if (needs_sound && (*machine)->soundless)
                continue;
            g_autofree char *path =
                g_strdup_printf("/%s/%s/%s", (*target)->name, (*machine)->name, name);
            cases =
                g_slist_prepend(cases, g_memdup2(&(Case){test, *target, *machine}, sizeof(Case)));
            g_test_add_data_func(path, cases->data, run_case);
        }
    }
    g_test_set_nonfatal_assertions();
}

void add_machine_test(const char *name, MachineTest test)
{
    add_cases(name, test, FALSE);
}

void add_sound_test(const char *name, MachineTest test)
{
    add_cases(name, test, TRUE);
}

Replay *replay_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(GError) error = NULL;
    Replay *replay = replay_parse(text, "test.replay", &error);
    g_assert_no_error(error);
    return replay;
}

gboolean check_no_error(const GError *error)
{
    if (error)
        g_test_fail_printf("%s", error->message);
    return !error;
}
