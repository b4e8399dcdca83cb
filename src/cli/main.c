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

static bool has_flag(char **words, const char *long_name, const char *short_name)
{
    for (; *words != NULL && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, long_name) == 0 || strcmp(*words, short_name) == 0) {
            return true;
        }
    }
    return false;
}

static enum status dispatch(char **words)
{
    struct failure failure;
    if (!say_read_language(words, &failure)) {
        return console_bad_usage(&failure);
    }
    const char *first = words[0] != NULL ? words[0] : "";
    if (has_flag(words, "--help", "-h") || strcmp(first, "help") == 0) {
        print_help();
        return STATUS_DONE;
    }
    if (has_flag(words, "--version", "-V")) {
        puts("fourline " PACKAGE_VERSION);
        return STATUS_DONE;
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
    return (int)(console_finish() ? status : STATUS_FAILED);
}

int main(int argc, char **argv)
{
    return terminal_run(argc, argv, run);
}
