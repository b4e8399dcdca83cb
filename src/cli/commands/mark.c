#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/judge/settings.h"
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
    struct submission *submissions; /* of the students who have one, in their order */
    size_t submission_count;
    struct grade *grades; /* one for each student */
    bool is_fair;         /* no student has been failed for a lack in this machine */
};

static bool has_submission(const struct student *student)
{
    return student->source_count == 1 && student->error == 0;
}

static bool list_submissions(struct marking *marking)
{
    const struct settings *settings = &marking->settings;
    marking->submissions = calloc(marking->roster.count, sizeof *marking->submissions);
    marking->grades = calloc(marking->roster.count, sizeof *marking->grades);
    if (marking->submissions == NULL || marking->grades == NULL) {
        return console_fail_no_memory();
    }
    for (size_t i = 0; i < marking->roster.count; i++) {
        const struct student *student = &marking->roster.students[i];
        if (!has_submission(student)) {
            continue;
        }
        marking->submissions[marking->submission_count++] = (struct submission){
            student->source, settings->compile_command,
            .program = {.input_file = settings->input_file, .output_file = settings->output_file}};
        const struct programming_language *first = language_of(marking->submissions[0].path);
        const struct programming_language *own = language_of(student->source);
        if (settings->compile_command != NULL && own != first) {
            return say_error("mark.several_languages",
                             FACTS(fact_word("first", first->name), fact_word("other", own->name)));
        }
    }
    return true;
}

static bool choose_boards(struct marking *marking)
{
    const struct flag not_given = {0};
    return selection_build(&marking->chosen, &not_given, &not_given, false) == STATUS_DONE &&
           (subtasks_pick_tests(&marking->tests, &marking->chosen.suite) ||
            console_fail_no_memory());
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

/* `submission` is NULL if the student has none. */
static bool mark_student(struct marking *marking, size_t index, const struct submission *submission)
{
    struct selection selection = {.suite.table = marking->chosen.table,
                                  .chosen = marking->chosen.chosen};
    struct trial trial = {
        .runner = &marking->runner,
        .selection = &selection,
        .limits = {marking->settings.time_limit, MEMORY_LIMIT},
        .quiet = true,
        .scored = &marking->tests,
    };
    bool is_ready = submission != NULL && submission->state == SUBMISSION_READY;
    bool has_run = false;
    if (is_ready) {
        trial.program = &submission->program;
        has_run = copy_boards(&selection.suite, &marking->chosen.suite) && trial_run(&trial);
    }
    bool lacks_compiler = submission != NULL && submission->state == SUBMISSION_NO_COMPILER;
    marking->is_fair &= !lacks_compiler && !trial.was_refused;
    bool marked =
        (has_run || !is_ready || trial.was_refused) &&
        (grade_make(&marking->grades[index], say_language(stdout), &marking->roster.students[index],
                    submission, has_run ? &trial : NULL) ||
         console_fail_no_memory());
    suite_free(&selection.suite);
    return marked;
}

/* All are compiled first, and then one program runs at a time, so that none is slowed by a compiler
 * or by another student's. */
static bool mark_students(struct marking *marking)
{
    marking->runner.jobs = marking->settings.jobs;
    if (!runner_open(&marking->runner)) {
        return false;
    }
    struct submission *next = marking->submissions;
    bool going = submissions_prepare(&marking->runner, next, marking->submission_count);
    for (size_t i = 0; going && i < marking->roster.count; i++) {
        console_show_progress("mark.progress",
                              FACTS(fact_number("done", (long long)i),
                                    fact_number("count", (long long)marking->roster.count)));
        going =
            mark_student(marking, i, has_submission(&marking->roster.students[i]) ? next++ : NULL);
    }
    console_clear_progress();
    for (size_t i = 0; i < marking->submission_count; i++) {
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
    if ((marking->submission_count > 0 && !choose_boards(marking)) || !mark_students(marking) ||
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
