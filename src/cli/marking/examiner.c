#include "cli/marking/examiner.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/judge/build.h"
#include "cli/judge/findings.h"
#include "cli/marking/screening.h"

/* Twice what the packages allow, since an interpreter's own memory counts too. */
#define MEMORY_LIMIT (512 * MEBIBYTE)

#define REFERENCE_ROW "BWBO"

struct examiner {
    struct screening screening; /* with the runner, the limits and the scored tests */
    const struct table *table;
    enum language language;
    struct submission *sources;
    struct trial *trials; /* these two have one for each source, all zeros if it has not run */
    struct suite *suites;
    struct submission references[PROGRAMMING_LANGUAGES];
    struct buffer faults[PROGRAMMING_LANGUAGES]; /* each is empty while its reference works */
};

static size_t language_index(const struct submission *source)
{
    return (size_t)(source->language - programming_languages);
}

/* Whether a right program works now. If not, the language's fault says why from then on, and the
 * teacher is shown what the compiler or the program said. */
static bool reference_works(struct examiner *examiner, size_t language)
{
    struct submission *reference = &examiner->references[language];
    struct buffer *fault = &examiner->faults[language];
    if (fault->length > 0) {
        return false;
    }
    bool is_built = reference->state == SUBMISSION_READY;
    bool has_room = runner_has_room(examiner->screening.runner);
    struct run *run = NULL;
    if (is_built && has_room) {
        run = screening_run(&examiner->screening, &reference->program, REFERENCE_ROW "\n");
    }
    if (run_has_succeeded(run) && strstr(run_output(run), REFERENCE_ROW) != NULL) {
        return true;
    }
    bool is_missing = reference->state == SUBMISSION_NO_COMPILER;
    const char *key = is_built ? "doubt.reference_fails" : "doubt.reference_unbuilt";
    if (!has_room || is_missing) {
        key = has_room ? "doubt.no_compiler" : "doubt.no_room";
    }
    sentence_add(
        fault, examiner->language, key,
        FACTS(fact_word("language", programming_languages[language].name),
              fact_if(run == NULL, fact_errno("error", errno)),
              fact_if(is_missing, fact_word("compiler", reference->compilation.toolchain))));
    need_text(fault);
    struct buffer *said = run != NULL ? &run->streams[PROCESS_ERRORS].kept : &reference->messages;
    struct document news = document_for(stderr);
    document_show(&news, "", need_text(said), said->length);
    document_print(&news, stderr);
    return false;
}

/* Builds and runs the reference of each language in which a source is in that state, or later. The
 * sources of a language that fails are not compiled. */
static void try_references(struct examiner *examiner, struct submission *sources, size_t count,
                           enum submission_state from)
{
    bool is_tried[PROGRAMMING_LANGUAGES] = {false};
    for (struct submission *source = sources; source < sources + count; source++) {
        size_t language = language_index(source);
        struct submission *reference = &examiner->references[language];
        if (source->state >= from && !is_tried[language] &&
            examiner->faults[language].length == 0) {
            is_tried[language] = true;
            submission_free(reference);
            *reference =
                submission_of(source->language->endings[0],
                              &(struct settings){.compile_command = source->compile_command});
            reference->text = source->language->reference;
            submissions_prepare(examiner->screening.runner, reference, 1);
            reference_works(examiner, language);
        }
        if (source->state == SUBMISSION_WAITING && examiner->faults[language].length > 0) {
            source->state = SUBMISSION_NO_PROGRAM;
        }
    }
}

/* A 0 is in doubt if the program may work on another computer, or with its own files. */
static void question_zero(struct grade *grade, const struct trial *trial,
                          const struct submission *source)
{
    const char *errors = trial_simplest(trial)->streams[PROCESS_ERRORS].bytes;
    bool is_silent = trial->report.verdicts[VERDICT_NO_OUTPUT] == trial->finished;
    if (strstr(errors, "ModuleNotFoundError") != NULL) {
        grade_doubt(grade, "doubt.missing", NO_FACTS);
    } else if (source->named_files.count > 0 && (!grade->has_read || is_silent)) {
        grade_doubt(grade, "doubt.named_files", NO_FACTS);
    }
}

static void run_trial(struct examiner *examiner, struct submission *source, struct grade *grade)
{
    const struct screening *screening = &examiner->screening;
    const struct program *program = &source->program;
    if (source->named_files.count > 0 && program_opens_files(program)) {
        grade_note(
            grade, "note.named_files",
            FACTS(
                fact_if(program->input_file != NULL, fact_word("input", program->input_file)),
                fact_if(program->output_file != NULL, fact_word("output", program->output_file))));
    }
    struct suite *suite = &examiner->suites[source - examiner->sources];
    struct trial *trial = &examiner->trials[source - examiner->sources];
    suite->table = examiner->table;
    need_memory(boards_add_chosen(suite));
    *trial = (struct trial){screening->runner, program, suite, screening->limits,
                            .scored = &screening->tests};
    if (trial_run(trial)) {
        grade_take_trial(grade, trial);
        if (grade->score == 0) {
            question_zero(grade, trial, source);
        }
    } else {
        *trial = (struct trial){0};
        grade_doubt(grade, "doubt.not_run", NO_FACTS);
    }
}

/* The grade that a source would earn if it were the only one. */
static struct grade examine_source(struct examiner *examiner, struct submission *source)
{
    struct grade grade = {.feedback.language = examiner->language};
    if (source->state == SUBMISSION_READY) {
        submission_describe(&grade.notes, examiner->language, source);
        run_trial(examiner, source, &grade);
    } else {
        grade_take_unbuilt(&grade, source);
    }
    size_t language = language_index(source);
    if (grade.score < FULL_MARKS && !reference_works(examiner, language)) {
        grade_clear(&grade);
        buffer_add_text(grade_start_doubt(&grade), need_text(&examiner->faults[language]));
    }
    return grade;
}

/* A student's only source needs no screening, unless it may want files. */
static bool is_solution_among(struct examiner *examiner, struct submission *source, size_t count)
{
    if (source->state != SUBMISSION_READY) {
        return false;
    }
    if (!program_opens_files(&source->program)) {
        screening_list_files(source);
    }
    return (count == 1 && source->named_files.count == 0) ||
           screening_is_solution(&examiner->screening, source);
}

static void list_outcome(struct buffer *list, const char *label, struct grade *grade)
{
    buffer_add_text(list, list->length > 0 ? ", " : "");
    buffer_add_text(list, label);
    buffer_add_text(list, " (");
    if (grade->trial != NULL && !grade->needs_look) {
        buffer_add_number(list, (unsigned)grade->score);
    } else {
        buffer_add_text(list, grade->needs_look ? need_text(&grade->notes) : grade->verdict.text);
    }
    buffer_add_text(list, ")");
}

/* Where no source is a solution, those that do not build may be the parts of one. And a source that
 * could not be judged may be better than the rest, unless they have full marks. Of sources that
 * score the same, the feedback is on the first that reads its input. */
static void examine_sources(struct examiner *examiner, struct student *student,
                            struct submission *sources, struct grade *grade)
{
    size_t count = student->paths.count;
    bool *is_solution = need_zeros(count, sizeof *is_solution);
    size_t solutions = 0;
    for (size_t i = 0; i < count; i++) {
        is_solution[i] = is_solution_among(examiner, &sources[i], count);
        solutions += is_solution[i];
    }
    struct buffer outcomes = {0};
    const char *marked = NULL;
    bool differ = false;
    bool has_unjudged = false;
    for (size_t i = 0; i < count; i++) {
        if (solutions > 0 && !is_solution[i] && sources[i].state == SUBMISSION_READY) {
            continue;
        }
        struct grade next = examine_source(examiner, &sources[i]);
        list_outcome(&outcomes, student->labels.items[i], &next);
        has_unjudged |= next.needs_look || (solutions == 0 && next.trial == NULL);
        bool counts = solutions == 0 || is_solution[i];
        differ |= counts && marked != NULL && next.score != grade->score;
        if (counts && (marked == NULL || next.has_read > grade->has_read)) {
            grade_clear(grade);
            *grade = next;
            marked = student->labels.items[i];
        } else {
            grade_clear(&next);
        }
    }
    if (count > 1 && (differ || (has_unjudged && grade->score < FULL_MARKS))) {
        grade_clear(grade);
        grade_doubt(grade, "doubt.several", FACTS(fact_word("files", need_text(&outcomes))));
    } else if (count > 1) {
        grade_note(grade, "note.marked_on", FACTS(fact_word("file", marked)));
    }
    buffer_free(&outcomes);
    free(is_solution);
}

static void examine_student(struct examiner *examiner, struct student *student,
                            struct submission *sources, struct grade *grade)
{
    grade->feedback.language = examiner->language;
    grade->verdict = sentence_of(examiner->language, "grade.no_source", NO_FACTS);
    if (student->paths.count > 0) {
        examine_sources(examiner, student, sources, grade);
    }
    if (student->trouble.key != NULL && grade->score < FULL_MARKS) {
        buffer_add_text(grade_start_doubt(grade),
                        message_text(&student->trouble, examiner->language).text);
    } else if (student->paths.count == 0 && student->has_files) {
        grade_doubt(grade, "doubt.no_source", NO_FACTS);
    }
}

/* Returns the sources of all the students, in their order. */
static struct submission *list_sources(const struct roster *roster, const struct settings *settings,
                                       const struct programming_language *typed, size_t *count)
{
    for (size_t i = 0; i < roster->count; i++) {
        *count += roster->students[i].paths.count;
    }
    struct submission *sources = need_zeros(*count, sizeof *sources);
    struct submission *next = sources;
    struct settings usual = *settings;
    usual.compile_command = NULL;
    for (size_t i = 0; i < roster->count; i++) {
        const struct student *student = &roster->students[i];
        for (size_t j = 0; j < student->paths.count; j++, next++) {
            const char *path = student->paths.items[j];
            *next = submission_of(path, language_of(path) == typed ? settings : &usual);
            next->root = student->roots.items[j];
        }
    }
    return sources;
}

/* All are compiled first, and then one program runs at a time, so that none is slowed by a compiler
 * or by another student's. The findings come last, so that their builds can run side by side. */
void examine_class(struct runner *runner, const struct settings *settings,
                   const struct programming_language *typed, struct roster *roster,
                   struct grade *grades)
{
    struct table *table = table_build();
    struct suite chosen = {.table = table};
    need_memory(table != NULL && boards_add_chosen(&chosen));
    size_t count = 0;
    struct submission *sources = list_sources(roster, settings, typed, &count);
    struct examiner examiner = {
        .screening = {runner, {settings->time_limit, MEMORY_LIMIT}, subtasks_list_tests(&chosen)},
        .table = table,
        .language = say_language(stdout),
        .sources = sources,
        .trials = need_zeros(count, sizeof *examiner.trials),
        .suites = need_zeros(count, sizeof *examiner.suites),
    };
    try_references(&examiner, sources, count, SUBMISSION_WAITING);
    submissions_prepare(runner, sources, count);
    try_references(&examiner, sources, count, SUBMISSION_COMPILE_ERROR);
    struct submission *own = sources;
    for (size_t i = 0; i < roster->count; i++) {
        console_show_progress("mark.progress",
                              FACTS(fact_number("done", (long long)i),
                                    fact_number("count", (long long)roster->count)));
        examine_student(&examiner, &roster->students[i], own, &grades[i]);
        own += roster->students[i].paths.count;
    }
    findings_look(runner, examiner.trials, sources, count);
    console_clear_progress();
    for (size_t i = 0; i < roster->count; i++) {
        grade_finish(&grades[i], &roster->students[i]);
    }
    for (size_t i = 0; i < count; i++) {
        suite_free(&examiner.suites[i]);
        submission_free(&sources[i]);
    }
    for (size_t i = 0; i < PROGRAMMING_LANGUAGES; i++) {
        submission_free(&examiner.references[i]);
        buffer_free(&examiner.faults[i]);
    }
    free(examiner.suites);
    free(examiner.trials);
    free(sources);
    suite_free(&chosen);
    table_free(table);
}
