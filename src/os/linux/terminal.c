#include "os/terminal.h"

#include <stdlib.h>
#include <unistd.h>

char **terminal_open(int argc, char **argv)
{
    return argc > 0 ? argv + 1 : argv;
}

void terminal_write(FILE *stream, const char *text)
{
    fputs(text, stream);
}

bool terminal_is_attached(int stream)
{
    return isatty(stream) == 1;
}

const char *terminal_locale(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < sizeof variables / sizeof variables[0]; i++) {
        const char *locale = getenv(variables[i]);
        if (locale != NULL && locale[0] != '\0') {
            return locale;
        }
    }
    return "";
}
