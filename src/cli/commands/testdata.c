#include <errno.h>

#include "cli/commands/commands.h"
#include "cli/draw.h"
#include "cli/judge/selection.h"
#include "cli/package/package.h"
#include "lib/base/text.h"
#include "os/files.h"

enum { COUNT, SEED, FORCE, FORMAT, FLAG_COUNT };

static bool fail_to_write(const char *path)
{
    return say_error(errno == EEXIST ? "class.exists" : "class.cannot_write",
                     FACTS(fact_word("path", path), fact_errno("error", errno)));
}

/* The files are numbered from 0 in the order 1.in, 1.out, 2.in, ... */
static bool name_file(const char *folder, size_t file, char path[PATH_SIZE])
{
    char name[sizeof "4294967295.out"];
    snprintf(name, sizeof name, "%u.%s", (unsigned)(file / 2 + 1), file % 2 ? "out" : "in");
    return path_join(path, folder, name) ||
           say_error("testdata.too_long", FACTS(fact_word("path", folder)));
}

/* Looks at every name first, so that a refusal leaves the folder as it was. */
static bool names_are_free(const char *folder, const struct suite *suite)
{
    for (size_t file = 0; file < 2 * suite->count; file++) {
        char path[PATH_SIZE];
        if (!name_file(folder, file, path)) {
            return false;
        }
        struct path_status status = path_status(path);
        if (status.kind != PATH_MISSING || status.is_link) {
            return say_error("class.exists", FACTS(fact_word("path", path)));
        }
    }
    return true;
}

static bool write_folder(const char *folder, const struct suite *suite, bool force)
{
    if (!folder_make(folder)) {
        return say_error("class.cannot_make",
                         FACTS(fact_word("path", folder), fact_errno("error", errno)));
    }
    if (!force && !names_are_free(folder, suite)) {
        return false;
    }
    for (size_t file = 0; file < 2 * suite->count; file++) {
        const struct result *test = &suite->results[file / 2];
        char path[PATH_SIZE];
        char text[BOARD_TEXT_SIZE];
        if (file % 2 == 0) {
            draw_board(test->board, text);
        } else {
            snprintf(text, sizeof text, "%d\n", test->expected);
        }
        if (!name_file(folder, file, path) ||
            !(file_save(path, text, strlen(text), force) || fail_to_write(path))) {
            return false;
        }
    }
    say_line(stderr, "testdata.wrote_folder", FACTS(fact_number("count", (long long)suite->count)));
    return true;
}

static bool write_package(const char *path, enum package_format format, const struct suite *chosen,
                          bool force)
{
    struct scored_tests tests;
    if (!subtasks_pick_tests(&tests, chosen)) {
        return console_fail_no_memory();
    }
    struct zip zip = {0};
    package_write(&zip, format, &tests);
    bool written =
        (zip_finish(&zip) || console_fail_no_memory()) &&
        (file_save(path, zip.archive.data, zip.archive.length, force) || fail_to_write(path));
    buffer_free(&zip.archive);
    if (written) {
        say_line(stderr, "testdata.wrote_package",
                 FACTS(fact_number("count", tests.count), fact_number("subtasks", SUBTASK_COUNT),
                       fact_word("path", path)));
        say_line(stderr, "testdata.next_step",
                 FACTS(fact_word("format", package_format_names[format])));
    }
    return written;
}

static bool is_zip_name(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix != NULL && text_same_word(suffix, ".zip");
}

static bool check_usage(const char *path, const struct flag *flags)
{
    if (!flags[FORMAT].given) {
        return path != NULL || say_error("testdata.no_folder", NO_FACTS);
    }
    if (flags[COUNT].given || flags[SEED].given) {
        return say_error("testdata.fixed_tests", NO_FACTS);
    }
    return (path != NULL && is_zip_name(path)) ||
           say_error("testdata.no_zip", FACTS(fact_if(path != NULL, fact_word("path", path))));
}

enum status command_testdata(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [COUNT] = {"--count", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [FORCE] = {.name = "--force"},
        [FORMAT] = {"--format", .takes_value = true, .newer = true},
    };
    struct failure failure;
    int format = 0;
    if (!say_read_flags(words, flags, FLAG_COUNT, &failure) ||
        !flag_choice(&flags[FORMAT], package_format_names, PACKAGE_FORMAT_COUNT, &format,
                     &failure) ||
        (words[0] != NULL && !flags_expect_end(words + 1, "testdata.one_folder", &failure))) {
        return console_bad_usage(&failure);
    }
    if (!check_usage(words[0], flags)) {
        return STATUS_BAD_USAGE;
    }
    struct selection selection = {0};
    enum status status = selection_build(&selection, &flags[COUNT], &flags[SEED], false);
    if (status == STATUS_DONE) {
        bool force = flags[FORCE].given;
        bool written = flags[FORMAT].given ? write_package(words[0], (enum package_format)format,
                                                           &selection.suite, force)
                                           : write_folder(words[0], &selection.suite, force);
        status = written ? STATUS_DONE : STATUS_FAILED;
    }
    selection_free(&selection);
    return status;
}
