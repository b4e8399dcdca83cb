/* Picks the command by the first word. Without a command's name, a source file is checked and
 * anything else is solved. */
#include <assert.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/judge/language.h"
#include "config.h"
#include "os/terminal.h"

static const struct command {
    const char *name;
    enum status (*run)(char **words);
    const char *help;
} commands[] = {
    {"solve", command_solve, "help.solve"}, {"generate", command_generate, "help.generate"},
    {"table", command_table, "help.table"}, {"check", command_check, "help.check"},
    {"mark", command_mark, "help.mark"},    {"testdata", command_testdata, "help.testdata"},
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

static enum status command_help(char **words)
{
    struct failure failure;
    say_read_flags(words, NULL, 0, &failure);
    return STATUS_HELP;
}

/* Only --lang may stand before a command's name. */
static char **find_name(char **words)
{
    if (words[0] == NULL || strncmp(words[0], LANGUAGE_FLAG, strlen(LANGUAGE_FLAG)) != 0) {
        return words;
    }
    return words + (strchr(words[0], '=') != NULL || words[1] == NULL ? 1 : 2);
}

/* Returns the words without that one. */
static char **leave_out(char **words, char **word)
{
    memmove(words + 1, words, (size_t)(word - words) * sizeof *words);
    return words + 1;
}

static enum status dispatch(char **words)
{
    char **name = find_name(words);
    if (*name != NULL && strcmp(*name, "help") == 0) {
        return command_help(words);
    }
    for (size_t i = 0; *name != NULL && i < COMMAND_COUNT; i++) {
        if (strcmp(*name, commands[i].name) == 0) {
            return commands[i].run(leave_out(words, name));
        }
    }
    if (*name != NULL && (*name)[0] != '-' && language_of(*name) != NULL) {
        return command_check(words);
    }
    return command_solve(words);
}

int main(int argc, char **argv)
{
    char **words = terminal_open(argc, argv);
    need_memory(words != NULL);
    assert(words != NULL); /* The analyser cannot see that the call above would have exited. */
#ifdef _WIN32
    if (welcome_is_due(words)) {
        return welcome(words);
    }
#endif
    enum status status = dispatch(words);
    if (status == STATUS_HELP) {
        print_help();
    } else if (status == STATUS_VERSION) {
        puts("fourline " PACKAGE_VERSION);
    }
    /* A failed write sticks to the stream, so writers need not check each one. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        say_errno("command.cannot_print", NULL);
        return STATUS_FAILED;
    }
    return status > STATUS_BAD_USAGE ? STATUS_DONE : (int)status;
}
