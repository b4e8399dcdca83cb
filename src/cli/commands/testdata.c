#include "cli/commands/commands.h"
#include "cli/judge/selection.h"
#include "cli/output.h"
#include "cli/package/package.h"
#include "lib/base/text.h"
#include "lib/search/drawing.h"

enum { COUNT, SEED, FORCE, FORMAT, FLAG_COUNT };

static bool write_test(const char *folder, const char *input, const char *output,
                       const struct result *test, bool force)
{
    char rows[BOARD_TEXT_SIZE];
    char steps[sizeof "-2147483648\n"];
    draw_board(test->board, rows);
    snprintf(steps, sizeof steps, "%d\n", test->expected);
    return output_save(folder, input, &(struct buffer){rows, .length = strlen(rows)}, force) &&
           output_save(folder, output, &(struct buffer){steps, .length = strlen(steps)}, force);
}

/* Every name is looked at first, so that a refusal leaves the folder as it was. */
static bool write_folder(const char *folder, const struct suite *suite, bool force)
{
    enum { LOOKING, WRITING };
    bool going = output_make_folder(folder);
    for (int pass = force ? WRITING : LOOKING; pass <= WRITING; pass++) {
        for (unsigned i = 0; going && i < suite->count; i++) {
            char input[sizeof "4294967295.in"];
            char output[sizeof "4294967295.out"];
            snprintf(input, sizeof input, "%u.in", i + 1);
            snprintf(output, sizeof output, "%u.out", i + 1);
            going = pass == LOOKING
                        ? output_is_free(folder, input) && output_is_free(folder, output)
                        : write_test(folder, input, output, &suite->results[i], force);
        }
    }
    if (going) {
        say_line(stderr, "testdata.wrote_folder",
                 FACTS(fact_number("count", (long long)suite->count)));
    }
    return going;
}

static bool write_package(const char *path, enum package_format format, const struct suite *chosen,
                          bool force)
{
    struct scored_tests tests = subtasks_list_tests(chosen);
    struct zip zip = {0};
    package_write(&zip, format, &tests);
    zip_finish(&zip);
    bool written = output_save("", path, &zip.archive, force);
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

static bool check_usage(const char *path, const struct flag *flags)
{
    if (!flags[FORMAT].given) {
        return path != NULL || say_error("testdata.no_folder", NO_FACTS);
    }
    if (flags[COUNT].given || flags[SEED].given) {
        return say_error("testdata.fixed_tests", NO_FACTS);
    }
    return (path != NULL && text_same_word(path_ending(path), ".zip")) ||
           say_error("testdata.no_zip", FACTS(fact_if(path != NULL, fact_word("path", path))));
}

enum status command_testdata(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [COUNT] = {"--count", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [FORCE] = {.name = "--force"},
        [FORMAT] = {"--format", .takes_value = true},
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
