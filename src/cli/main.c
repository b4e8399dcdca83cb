#include <string.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "config.h"
#include "os/terminal.h"

static const struct command {
    const char *name;
    enum status (*run)(char **words);
    const char *help;
} commands[] = {
    {"solve", command_solve, "help.solve"},
    {"generate", command_generate, "help.generate"},
    {"table", command_table, "help.table"},
    {"check", command_check, "help.check"},
    {"mark", command_mark, "help.mark"},
    {"testdata", command_testdata, "help.testdata"},
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static void print_help(void)
{
    say_line(stdout, "help.usage", NO_FACTS);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        putchar('\n');
        say_line(stdout, commands[i].help, NO_FACTS);
    }
    putchar('\n');
    say_line(stdout, "help.ending", NO_FACTS);
}

static enum status dispatch(char **words)
{
    struct failure failure;
    if (!say_read_language(words, &failure)) {
        return console_bad_usage(&failure);
    }
    const char *first = words[0] != NULL ? words[0] : "";
    if (strcmp(first, "help") == 0) {
        return STATUS_HELP;
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(first, commands[i].name) == 0) {
            return commands[i].run(words + 1);
        }
    }
    return command_solve(words);
}

static int run(char **words)
{
    enum status status = dispatch(words);
    if (status == STATUS_HELP) {
        print_help();
    } else if (status == STATUS_VERSION) {
        puts("fourline " PACKAGE_VERSION);
    }
    status = status > STATUS_BAD_USAGE ? STATUS_DONE : status;
    return (int)(console_finish() ? status : STATUS_FAILED);
}

int main(int argc, char **argv)
{
    return terminal_run(argc, argv, run);
}
