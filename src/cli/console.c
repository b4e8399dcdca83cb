#include "cli/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "os/terminal.h"

bool console_is_terminal(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool declined = no_color != NULL && no_color[0] != '\0';
    bool dumb = terminal != NULL && strcmp(terminal, "dumb") == 0;
    return !declined && !dumb &&
           terminal_is_attached(stream == stderr ? STANDARD_ERROR : STANDARD_OUTPUT);
}

void console_show_progress(const char *key, struct facts facts)
{
    if (console_is_terminal(stderr)) {
        fputc('\r', stderr);
        say(stderr, key, facts);
    }
}

void console_clear_progress(void)
{
    enum { PROGRESS_WIDTH = 60 };
    if (console_is_terminal(stderr)) {
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    }
}

bool console_fail_no_memory(void)
{
    return say_error("command.no_memory", NO_FACTS);
}

enum status console_bad_usage(const struct failure *failure)
{
    if (failure->asked_for != ASKED_FOR_NOTHING) {
        return failure->asked_for == ASKED_FOR_HELP ? STATUS_HELP : STATUS_VERSION;
    }
    say_message(&failure->wording);
    return STATUS_BAD_USAGE;
}

bool console_finish(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return say_error("command.cannot_print", FACTS(fact_errno("error", errno)));
    }
    return true;
}
