#include "cli/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"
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

static void console_show(FILE *stream, const char *bytes, size_t length)
{
    struct text text = text_of(bytes, length, TEXT_UTF8);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        char utf8[TEXT_UTF8_MAX];
        fwrite(utf8, 1, text_encode_safely(found == '\t' ? ' ' : found, utf8), stream);
    }
}

bool console_fail(const char *format, ...)
{
    char message[2 * PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    fflush(stdout);
    fputs("fourline: ", stderr);
    console_show(stderr, message, strlen(message));
    fputc('\n', stderr);
    return false;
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
