#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/draw.h"
#include "cli/judge/selection.h"

enum { COUNT, SEED, FORCE, FLAG_COUNT };

/* The files are numbered from 0 in the order 1.in, 1.out, 2.in, ... */
static bool name_file(const char *folder, size_t file, char path[PATH_MAX])
{
    int length =
        snprintf(path, PATH_MAX, "%s/%zu.%s", folder, file / 2 + 1, file % 2 ? "out" : "in");
    return length < PATH_MAX || console_fail("cannot write in '%s': the name is too long", folder);
}

/* Looks at every name first, so that a refusal leaves the folder as it was. */
static bool names_are_free(const char *folder, const struct suite *suite)
{
    for (size_t file = 0; file < 2 * suite->count; file++) {
        char path[PATH_MAX];
        struct stat found;
        if (!name_file(folder, file, path)) {
            return false;
        }
        if (lstat(path, &found) == 0) {
            return console_fail("'%s' exists; use another folder, or --force to replace it", path);
        }
    }
    return true;
}

/* Removing first, then creating afresh, never writes through a link to some other file. */
static bool write_file(const char *path, const char *text, bool force)
{
    bool cleared = !force || unlink(path) == 0 || errno == ENOENT;
    FILE *file = cleared ? fopen(path, "wx") : NULL;
    bool written = file != NULL && fputs(text, file) != EOF;
    bool closed = file != NULL && fclose(file) == 0;
    return (written && closed) || console_fail("cannot write '%s': %s", path, strerror(errno));
}

static bool write_suite(const char *folder, const struct suite *suite, bool force)
{
    if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0 && errno != EEXIST) {
        return console_fail("cannot make the folder '%s': %s", folder, strerror(errno));
    }
    if (!force && !names_are_free(folder, suite)) {
        return false;
    }
    for (size_t file = 0; file < 2 * suite->count; file++) {
        const struct result *test = &suite->results[file / 2];
        char path[PATH_MAX];
        char text[BOARD_TEXT_SIZE];
        if (file % 2 == 0) {
            draw_board(test->board, text);
        } else {
            snprintf(text, sizeof text, "%d\n", test->expected);
        }
        if (!name_file(folder, file, path) || !write_file(path, text, force)) {
            return false;
        }
    }
    fprintf(stderr, "Wrote %zu tests, 1.in to %zu.out.\n", suite->count, suite->count);
    return true;
}

enum status command_testdata(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [COUNT] = {"--count", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [FORCE] = {.name = "--force"},
    };
    struct failure failure;
    if (!flags_read(words, flags, FLAG_COUNT, &failure)) {
        return console_bad_usage(&failure);
    }
    if (words[0] == NULL) {
        console_fail("found no folder; expected one, as in: fourline testdata data");
        return STATUS_BAD_USAGE;
    }
    if (!flags_expect_end(words + 1, "testdata.one_folder", &failure)) {
        return console_bad_usage(&failure);
    }
    struct selection selection = {0};
    enum status status = selection_build(&selection, &flags[COUNT], &flags[SEED], false);
    if (status == STATUS_DONE && !write_suite(words[0], &selection.suite, flags[FORCE].given)) {
        status = STATUS_FAILED;
    }
    selection_free(&selection);
    return status;
}
