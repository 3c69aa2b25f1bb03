#include "player/terminal/tty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <termcap.h>
#include <termios.h>
#include <unistd.h>

/* The other screen, with no cursor and no wrapping; reports of focus; every part of the kitty
 * keyboard protocol that concerns keys; and the question whether the terminal has that. */
static const char TAKE[] = "\033[?1049h\033[?25l\033[?7l\033[?1004h\033[>15u\033[?u";
/* It opens by cancelling any sequence that was cut short. */
static const char GIVE_BACK[] =
    "\030\033[?2026l\033[<u\033[?1004l\033[0m\033[?7h\033[?25h\033[?1049l";

static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
static const int FATAL[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGQUIT, SIGPIPE};

static struct {
    int output, aside;
    gboolean diverts_errors;
    off_t repeated; /* how much of what was set aside has been printed */
    off_t noticed;  /* and how much tty_new_line has seen */
    struct termios as_found;
    struct sigaction former[NSIG];
    volatile sig_atomic_t is_wanted, is_taken, is_ending, was_disturbed;
} tty;

static void write_all(const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(tty.output, bytes, size);
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){tty.output, POLLOUT, 0}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return;
        bytes += MAX(written, 0);
        size -= MAX(written, 0);
    }
}

/* This and leave() are called from signal handlers too. */
static void enter(void)
{
    struct termios raw = tty.as_found;
    raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);
    raw.c_iflag &= ~(IXON | ICRNL);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    tty.was_disturbed = TRUE;
    if (tty.is_taken)
        return;
    tty.is_taken = TRUE;
    dup2(tty.aside, STDOUT_FILENO);
    if (tty.diverts_errors)
        dup2(tty.aside, STDERR_FILENO);
    write_all(TAKE, sizeof TAKE - 1);
}

static void leave(void)
{
    if (!tty.is_taken)
        return;
    tty.is_taken = FALSE;
    write_all(GIVE_BACK, sizeof GIVE_BACK - 1);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &tty.as_found);
    dup2(tty.output, STDOUT_FILENO);
    if (tty.diverts_errors)
        dup2(tty.output, STDERR_FILENO);
    char text[1024];
    for (ssize_t size; (size = pread(tty.aside, text, sizeof text, tty.repeated)) > 0;) {
        write_all(text, size);
        tty.repeated += size;
    }
}

static void on_fatal(int number)
{
    leave();
    sigaction(number, &tty.former[number], NULL);
    raise(number);
}

/* The first lets the save and the recording be written. The second is for when that is stuck. */
static void on_ending(int number)
{
    if (tty.is_ending && number != SIGHUP)
        on_fatal(number);
    tty.is_ending = TRUE;
}

static void on_change(int number)
{
    int saved = errno;
    if (number == SIGTSTP) {
        leave();
        struct sigaction own;
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &own);
        raise(SIGTSTP);
        sigaction(SIGTSTP, &own, NULL);
    }
    if (tty.is_wanted)
        enter();
    errno = saved;
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_NODEFER};
    if (number == SIGTSTP)
        sigaddset(&action.sa_mask, SIGCONT);
    sigaction(number, &action, &tty.former[number]);
}

gboolean tty_check(GError **error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return fail(error, NOWHERE,
                    "there is no terminal to play in; run this in one, with its input and output "
                    "not redirected");
    if (g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return fail(error, NOWHERE,
                    "this terminal cannot move its cursor (TERM is 'dumb'); use another");
    return TRUE;
}

static gboolean is_set(const char *variable)
{
    return g_getenv(variable) && *g_getenv(variable);
}

static gboolean shows_utf8(void)
{
    const char *variable = is_set("LC_ALL") ? "LC_ALL" : is_set("LC_CTYPE") ? "LC_CTYPE" : "LANG";
    return !is_set(variable) ||
           g_regex_match_simple("utf-?8", g_getenv(variable), G_REGEX_CASELESS, 0);
}

Depth tty_depth(void)
{
    if (is_set("NO_COLOR") || !shows_utf8())
        return DEPTH_PLAIN;
    const char *const TRUE_COLOUR[] = {"truecolor", "24bit", NULL};
    if (is_set("COLORTERM") && g_strv_contains(TRUE_COLOUR, g_getenv("COLORTERM")))
        return DEPTH_TRUE;
    int colours = is_set("TERM") && tgetent(NULL, g_getenv("TERM")) == 1 ? tgetnum("Co") : 16;
    return colours > 256    ? DEPTH_TRUE
           : colours == 256 ? DEPTH_256
           : colours >= 8   ? DEPTH_16
                            : DEPTH_PLAIN;
}

gboolean tty_take(GError **error)
{
    if (!tty_check(error))
        return FALSE;
    fflush(stdout);
    tty.output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    tty.aside = memfd_create("printed", MFD_CLOEXEC);
    if (tty.output < 0 || tty.aside < 0 || tcgetattr(STDIN_FILENO, &tty.as_found) != 0)
        return fail(error, NOWHERE, "cannot take over the terminal: %s", g_strerror(errno));
    tty.diverts_errors = isatty(STDERR_FILENO);
    for (guint i = 0; i < G_N_ELEMENTS(ENDING); i++)
        handle(ENDING[i], on_ending);
    for (guint i = 0; i < G_N_ELEMENTS(FATAL); i++)
        handle(FATAL[i], on_fatal);
    handle(SIGTSTP, on_change);
    handle(SIGCONT, on_change);
    handle(SIGWINCH, on_change);
    atexit(leave);
    tty.is_wanted = TRUE;
    enter();
    return TRUE;
}

/* The handlers stay, as others may since have been chained to them. */
void tty_give_back(void)
{
    tty.is_wanted = FALSE;
    fflush(stdout);
    leave();
}

void tty_size(int *columns, int *rows)
{
    struct winsize size = {0};
    ioctl(tty.output, TIOCGWINSZ, &size);
    *columns = size.ws_col ? MIN(size.ws_col, 1000) : 80;
    *rows = size.ws_row ? MIN(size.ws_row, 500) : 24;
}

void tty_write(const GString *text)
{
    write_all(text->str, text->len);
}

void tty_read(GString *typed)
{
    char bytes[4096];
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0)
        return;
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    if (size > 0)
        g_string_append_len(typed, bytes, size);
    else if (!size || errno == EIO)
        tty.is_ending = TRUE;
}

char *tty_new_line(void)
{
    char text[256] = {0};
    struct stat status;
    if (fstat(tty.aside, &status) != 0 || status.st_size == tty.noticed)
        return NULL;
    off_t start = MAX(tty.noticed, status.st_size - (off_t)sizeof text + 1);
    tty.noticed = status.st_size;
    if (pread(tty.aside, text, status.st_size - start, start) <= 0)
        return NULL;
    const char *newline = strrchr(g_strchomp(text), '\n');
    return g_strdup(newline ? newline + 1 : text);
}

gboolean tty_is_ending(void)
{
    return tty.is_ending;
}

gboolean tty_was_disturbed(void)
{
    return __atomic_exchange_n(&tty.was_disturbed, FALSE, __ATOMIC_SEQ_CST);
}
