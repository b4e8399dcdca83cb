/* Explorer starts a program in a window of its own, with the whole path of each dropped file for an
 * argument. Its user has typed no command, so the kind of file chooses one. A script that opens a
 * window does name a command, and so is never kept waiting for a key. */
#include "cli/commands/commands.h"
#include "cli/judge/language.h"
#include "cli/marking/archive.h"
#include "lib/base/text.h"
#include "os/files.h"
#include "os/terminal.h"

bool welcome_is_due(char **words)
{
    for (; *words != NULL; words++) {
        if (path_name(*words) == *words || path_status(*words).kind == PATH_MISSING) {
            return false;
        }
    }
    return terminal_is_own_window();
}

/* Waits for a line, and returns whether it says yes. */
static bool ask(const char *key, struct facts facts)
{
    say(stdout, key, facts);
    fputc(' ', stdout);
    fflush(stdout);
    char line[PATH_SIZE];
    return file_read(STANDARD_INPUT, line, sizeof line) > 0 && (line[0] == 'y' || line[0] == 'Y');
}

/* The marks go beside the work, in a new folder, since there is no way to type --force. */
static enum status offer_marking(char *path)
{
    bool is_folder = path_status(path).kind == PATH_FOLDER;
    const char *name = path_name(path);
    int stem = (int)(name - path) + (int)(is_folder ? strlen(name) : archive_stem_length(name));
    char out[PATH_SIZE];
    snprintf(out, sizeof out, "%.*s-marks", stem, path);
    for (int number = 2; path_status(out).kind != PATH_MISSING; number++) {
        snprintf(out, sizeof out, "%.*s-marks-%d", stem, path, number);
    }
    bool agreed = ask("welcome.offer", FACTS(fact_word("path", path), fact_word("out", out)));
    return agreed ? command_mark((char *[]){path, "--out", out, NULL}) : STATUS_DONE;
}

static enum status take_dropped(char *path)
{
    if (path_status(path).kind == PATH_FOLDER || archive_is(path)) {
        return offer_marking(path);
    }
    say_line(stdout, "welcome.file", FACTS(fact_word("file", path_name(path))));
    fflush(stdout);
    bool is_program = language_of(path) != NULL || text_same_word(path_ending(path), ".exe");
    return (is_program ? command_check : command_solve)((char *[]){path, NULL});
}

enum status welcome(char **paths)
{
    enum status worst = STATUS_DONE;
    if (paths[0] == NULL) {
        say_line(stdout, "welcome.uses", NO_FACTS);
        putchar('\n');
        fflush(stdout);
        worst = command_solve(paths);
    }
    for (; *paths != NULL; paths++) {
        enum status status = take_dropped(*paths);
        worst = status > worst ? status : worst;
        putchar('\n');
    }
    (void)ask("welcome.close", NO_FACTS);
    return worst;
}
