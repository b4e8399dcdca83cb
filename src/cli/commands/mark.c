#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/judge/selection.h"
#include "cli/marking/marks.h"
#include "lib/base/text.h"

enum { OUT = SETTING_COUNT, FORCE, FLAG_COUNT };

/* Twice what the packages allow, since an interpreter's own memory counts too. */
#define MEMORY_LIMIT (512 * MEBIBYTE)

struct marking {
    struct settings settings;
    struct roster roster;
    struct selection chosen; /* never run: each student gets a copy */
    struct scored_tests tests;
    struct runner runner;
    struct submission *submissions; /* these two have one for each student */
    struct grade *grades;
    bool has_sources;
    bool is_fair; /* no student has been failed for a lack in this machine */
};

static struct submission submission_by(const struct student *student,
                                       const struct settings *settings)
{
    if (student->error != 0) {
        return (struct submission){student->name, .state = SUBMISSION_UNREADABLE,
                                   .error = student->error};
    }
    if (student->sources.count != 1) {
        bool has_none = student->sources.count == 0;
        return (struct submission){student->name, .state = has_none ? SUBMISSION_NO_SOURCE
                                                                    : SUBMISSION_SEVERAL_SOURCES};
    }
    return submission_of(student->sources.items[0], settings);
}

static bool list_submissions(struct marking *marking)
{
    marking->submissions = calloc(marking->roster.count, sizeof *marking->submissions);
    marking->grades = calloc(marking->roster.count, sizeof *marking->grades);
    if (marking->submissions == NULL || marking->grades == NULL) {
        return console_fail_no_memory();
    }
    const struct programming_language *first = NULL;
    for (size_t i = 0; i < marking->roster.count; i++) {
        marking->submissions[i] = submission_by(&marking->roster.students[i], &marking->settings);
        const struct programming_language *own = marking->submissions[i].language;
        first = first != NULL ? first : own;
        if (marking->settings.compile_command != NULL && own != NULL && own != first) {
            return say_error("mark.several_languages",
                             FACTS(fact_word("first", first->name), fact_word("other", own->name)));
        }
    }
    marking->has_sources = first != NULL;
    return true;
}

static bool choose_boards(struct marking *marking)
{
    const struct flag not_given = {0};
    if (selection_build(&marking->chosen, &not_given, &not_given, false) != STATUS_DONE) {
        return false;
    }
    marking->tests = subtasks_list_tests(&marking->chosen.suite);
    return true;
}

static bool copy_boards(struct suite *copy, const struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        if (suite_add(copy, suite->results[i].board, LAYOUT_PLAIN) == NULL) {
            return console_fail_no_memory();
        }
    }
    return true;
}

static bool mark_student(struct marking *marking, size_t index)
{
    const struct submission *submission = &marking->submissions[index];
    struct suite suite = {.table = marking->chosen.table};
    struct trial trial = {
        .runner = &marking->runner,
        .program = &submission->program,
        .suite = &suite,
        .chosen = marking->chosen.chosen,
        .limits = {marking->settings.time_limit, MEMORY_LIMIT},
        .scored = &marking->tests,
    };
    bool is_ready = submission->state == SUBMISSION_READY;
    bool has_run = is_ready && copy_boards(&suite, &marking->chosen.suite) && trial_run(&trial);
    marking->is_fair &= submission->state != SUBMISSION_NO_COMPILER && !trial.was_refused;
    bool marked =
        (has_run || !is_ready || trial.was_refused) &&
        (grade_make(&marking->grades[index], say_language(stdout), &marking->roster.students[index],
                    submission, has_run ? &trial : NULL) ||
         console_fail_no_memory());
    suite_free(&suite);
    return marked;
}

/* All are compiled first, and then one program runs at a time, so that none is slowed by a compiler
 * or by another student's. */
static bool mark_students(struct marking *marking)
{
    size_t count = marking->roster.count;
    if (!runner_open(&marking->runner, marking->settings.jobs)) {
        return false;
    }
    bool going = submissions_prepare(&marking->runner, marking->submissions, count);
    for (size_t i = 0; going && i < count; i++) {
        console_show_progress("mark.progress", FACTS(fact_number("done", (long long)i),
                                                     fact_number("count", (long long)count)));
        going = mark_student(marking, i);
    }
    console_clear_progress();
    for (size_t i = 0; i < count; i++) {
        submission_free(&marking->submissions[i]);
    }
    runner_close(&marking->runner);
    return going;
}

static bool has_garbled_name(const struct roster *roster)
{
    bool any = false;
    for (size_t i = 0; i < roster->count; i++) {
        any |= !text_is_valid(roster->students[i].name, strlen(roster->students[i].name));
    }
    return any;
}

static bool mark(struct marking *marking, const char *folder, const char *out, bool force)
{
    if (!roster_read(&marking->roster, folder, out) || !list_submissions(marking) ||
        !marks_prepare(out, force)) {
        return false;
    }
    say_line(stderr, "mark.no_sandbox", NO_FACTS);
    if ((marking->has_sources && !choose_boards(marking)) || !mark_students(marking) ||
        !marks_write(out, force, marking->grades, marking->roster.count)) {
        return false;
    }
    fflush(stdout);
    fputc('\n', stderr);
    say_line(stderr, "mark.wrote", FACTS(fact_word("path", out)));
    if (has_garbled_name(&marking->roster)) {
        say_line(stderr, "mark.garbled_names", NO_FACTS);
    }
    return marking->is_fair || say_error("mark.unfair", NO_FACTS);
}

static void marking_free(struct marking *marking)
{
    for (size_t i = 0; marking->grades != NULL && i < marking->roster.count; i++) {
        grade_free(&marking->grades[i]);
    }
    free(marking->grades);
    free(marking->submissions);
    selection_free(&marking->chosen);
    roster_free(&marking->roster);
}

enum status command_mark(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [OUT] = {"--out", .takes_value = true},
        [FORCE] = {.name = "--force"},
    };
    settings_declare(flags);
    struct marking marking = {.is_fair = true};
    struct failure failure;
    if (!say_read_flags(words, flags, FLAG_COUNT, &failure) ||
        !settings_read(flags, &marking.settings, &failure) ||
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
    bool marked = mark(&marking, words[0], flags[OUT].value, flags[FORCE].given);
    marking_free(&marking);
    return marked ? STATUS_DONE : STATUS_FAILED;
}
