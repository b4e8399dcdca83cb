/* `fourline mark`: from a class's folder or archive to a sheet of marks and each student's
 * feedback. roster.h finds the students, examiner.h grades them, and marks.h writes the files. */
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/marking/examiner.h"
#include "cli/marking/marks.h"

enum { OUT = SETTING_COUNT, FORCE, PROBLEM, FLAG_COUNT };

static bool enter_sandbox(struct runner *runner, const struct settings *settings)
{
    if (!settings->wants_sandbox) {
        say_line(stderr, "mark.no_sandbox", NO_FACTS);
        return true;
    }
    return runner_try_sandbox(runner) &&
           (runner->is_sandboxed || say_error("mark.needs_sandbox", NO_FACTS));
}

/* A name that no source has is a typo, and must not give the class 0. */
static bool has_problem(const struct roster *roster, const char *problem)
{
    bool is_found = problem == NULL;
    for (size_t i = 0; i < roster->count; i++) {
        is_found |= roster->students[i].paths.count > 0;
    }
    return is_found || say_error("mark.no_such_problem", FACTS(fact_word("name", problem)));
}

/* --compile is for one language, which every student must have used. Their other sources, such as
 * a script that makes tests, get the usual compilers. */
static bool find_typed_language(const struct settings *settings, const struct roster *roster,
                                const struct programming_language **typed)
{
    unsigned common = ~0U; /* a bit for each language that all have used so far */
    for (size_t i = 0; settings->compile_command != NULL && i < roster->count; i++) {
        const struct string_list *paths = &roster->students[i].paths;
        unsigned used = paths->count > 0 ? 0 : ~0U;
        for (size_t j = 0; j < paths->count; j++) {
            used |= 1U << (language_of(paths->items[j]) - programming_languages);
        }
        if ((common & used) == 0) {
            return say_error("mark.several_languages",
                             FACTS(fact_word("first", (*typed)->name),
                                   fact_word("other", language_of(paths->items[0])->name)));
        }
        common &= used;
        *typed = &programming_languages[__builtin_ctz(common)];
    }
    return true;
}

static bool mark(const char *class, const struct settings *settings, const struct flag *flags)
{
    const char *out = flags[OUT].value;
    struct runner runner;
    if (!runner_open(&runner, settings->jobs)) {
        return false;
    }
    struct roster roster = {0};
    const struct programming_language *typed = programming_languages;
    bool going = enter_sandbox(&runner, settings) &&
                 roster_read(&roster, &runner, class, out, flags[PROBLEM].value) &&
                 has_problem(&roster, flags[PROBLEM].value) &&
                 find_typed_language(settings, &roster, &typed) &&
                 marks_prepare(out, flags[FORCE].given);
    struct grade *grades = need_zeros(roster.count, sizeof *grades);
    if (going) {
        examine_class(&runner, settings, typed, &roster, grades);
    }
    runner_close(&runner);
    going = going && marks_write(out, grades, roster.count);
    long long looks = 0;
    for (size_t i = 0; i < roster.count; i++) {
        looks += grades[i].needs_look;
        grade_clear(&grades[i]);
    }
    free(grades);
    roster_free(&roster);
    if (going) {
        fflush(stdout);
        fputc('\n', stderr);
        say_line(stderr, "mark.wrote", FACTS(fact_word("path", out)));
    }
    return going &&
           (looks == 0 || say_error("mark.needs_look", FACTS(fact_number("count", looks))));
}

enum status command_mark(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [OUT] = {"--out", .takes_value = true},
        [FORCE] = {.name = "--force"},
        [PROBLEM] = {"--problem", .takes_value = true},
    };
    settings_declare(flags);
    struct settings settings;
    struct failure failure;
    if (!say_read_flags(words, flags, FLAG_COUNT, &failure) ||
        !settings_read(flags, &settings, &failure) ||
        (words[0] != NULL && !flags_expect_end(words + 1, "mark.one_folder", &failure))) {
        return console_bad_usage(&failure);
    }
    if (words[0] == NULL || !flags[OUT].given || flags[OUT].value[0] == '\0') {
        say_error(words[0] == NULL ? "mark.no_folder" : "mark.no_out", NO_FACTS);
        return STATUS_BAD_USAGE;
    }
    if (path_is_same(words[0], flags[OUT].value)) {
        say_error("mark.same_folder", NO_FACTS);
        return STATUS_BAD_USAGE;
    }
    return mark(words[0], &settings, flags) ? STATUS_DONE : STATUS_FAILED;
}
