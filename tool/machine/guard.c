#include "tool/machine/guard.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <setjmp.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 10, DEEPEST_TRACE = 32 };

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGVTALRM};
static struct sigaction former_actions[NSIG];

static _Thread_local struct {
    volatile sig_atomic_t is_up;
    sigjmp_buf way_out;
    void *callers[DEEPEST_TRACE];
    int caller_count;
} guard;

static void on_signal(int number)
{
    if (guard.is_up) {
        guard.is_up = FALSE;
        /* NOLINTBEGIN(bugprone-signal-handler): backtrace has already loaded what it needs. */
        guard.caller_count = backtrace(guard.callers, DEEPEST_TRACE);
        siglongjmp(guard.way_out, number);
        /* NOLINTEND(bugprone-signal-handler) */
    }
    /* The tool's own faults are not for hiding. */
    if (number != SIGVTALRM) {
        sigaction(number, &former_actions[number], NULL);
        raise(number);
    }
}

static gpointer catch_signals(G_GNUC_UNUSED gpointer unused)
{
    backtrace(guard.callers, 1);
    struct sigaction action = {.sa_handler = on_signal};
    for (guint i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i], &action, &former_actions[SIGNALS[i]]);
    return NULL;
}

static char *describe(int number, const char *library)
{
    GString *text = g_string_new(NULL);
    if (number == SIGVTALRM)
        g_string_printf(text, "was stuck for %d seconds", PATIENCE_SECONDS);
    else if (number == SIGABRT)
        g_string_assign(text, "failed a check");
    else if (number == SIGILL || number == SIGTRAP) /* as the compiler's own checks do */
        g_string_assign(text, "crashed (undefined behaviour, such as an index out of range)");
    else
        g_string_printf(text, "crashed (%s)",
                        number == SIGFPE ? "division by zero" : g_strsignal(number));
    for (int i = 0; i < guard.caller_count; i++) {
        Dl_info caller;
        if (dladdr(guard.callers[i], &caller) && caller.dli_sname &&
            g_str_equal(caller.dli_fname, library)) {
            g_string_append_printf(text, " in %s", caller.dli_sname);
            break;
        }
    }
    return g_string_free(text, FALSE);
}

char *guarded_call(void (*function)(void), const char *library)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, catch_signals, NULL);

    timer_t watchdog;
    struct sigevent alarm = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    alarm._sigev_un._tid = gettid(); /* glibc 2.36 has no public name for this field */
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &alarm, &watchdog) != 0)
        return g_strdup_printf("could not be timed (%s)", g_strerror(errno));
    timer_settime(watchdog, 0, &(struct itimerspec){.it_value.tv_sec = PATIENCE_SECONDS}, NULL);

    int number = sigsetjmp(guard.way_out, TRUE);
    if (!number) {
        guard.is_up = TRUE;
        function();
        guard.is_up = FALSE;
    }
    timer_delete(watchdog);
    return number ? describe(number, library) : NULL;
}
