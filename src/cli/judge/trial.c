#include "cli/judge/trial.h"

#include <errno.h>

#include "cli/console.h"

enum {
    COSTLY_RUNS_MAX = 10, /* else a program that always hangs or fills memory would cost minutes */
    FURTHER_ROUNDS_MAX = 4,
    NODES_PER_BOARD = 1000, /* enough to try several models on a long list of random boards */
    PROGRESS_UPDATES = 4000,
    INPUT_SIZE = 64,
};

static void show_progress(const struct trial *trial, size_t done)
{
    size_t count = trial->suite->count;
    if (trial->scored == NULL && done % (count / PROGRESS_UPDATES + 1) == 0) {
        console_show_progress("check.progress",
                              FACTS(fact_number("done", (long long)done),
                                    fact_number("count", (long long)count),
                                    fact_number("failed", (long long)trial->failed)));
    }
}

/* The key of a sentence about why the system refused to start a program; or NULL. */
static const char *likely_cure(const char *program, int error)
{
    if (error == EACCES || error == ENOEXEC) {
        return "run.cure.not_executable";
    }
    if (error != ENOENT) {
        return NULL;
    }
    if (path_status(program).kind == PATH_MISSING) {
        return strchr(program, ' ') != NULL ? "run.cure.quotes" : NULL;
    }
    return path_name(program) == program ? "run.cure.this_folder" : "run.cure.interpreter";
}

static bool tell_refusal(const char *program, int error)
{
    const char *cure = likely_cure(program, error);
    return say_error("run.cannot_start",
                     FACTS(fact_word("program", program), fact_errno("error", error),
                           fact_if(cure != NULL, fact_phrase("cure", cure))));
}

static bool start_run(struct trial *trial, size_t index)
{
    static const char *const row_ends[LAYOUT_COUNT] = {
        [LAYOUT_PLAIN] = "\n",
        [LAYOUT_CRLF] = "\r\n",
        [LAYOUT_TRAILING_SPACES] = " \n",
        [LAYOUT_NO_FINAL_NEWLINE] = "\n",
    };
    const struct result *run = &trial->suite->results[index];
    bool needs_second_cr = run->layout == LAYOUT_CRLF && trial->program->drops_cr;
    const char *end = needs_second_cr ? "\r\r\n" : row_ends[run->layout];
    char cells[CLASSIC_CELLS];
    board_letters(run->board, cells);
    char input[INPUT_SIZE];
    snprintf(input, sizeof input, "%.4s%s%.4s%s%.4s%s%.4s%s", cells, end, cells + 4, end, cells + 8,
             end, cells + 12, run->layout == LAYOUT_NO_FINAL_NEWLINE ? "" : end);
    enum start_outcome outcome =
        runner_start(trial->runner, trial->program, trial->limits, index, input);
    return outcome == START_REFUSED ? tell_refusal(trial->program->command.items[0], errno)
                                    : outcome == START_DONE;
}

static struct tail tail_of(struct capture *capture)
{
    struct buffer *kept = &capture->kept;
    bool whole = capture->total <= TAIL_SIZE;
    if (whole) {
        recode_if_gbk(kept); /* UTF-8 that has been cut could pass for GBK. */
    }
    struct tail tail = {whole && kept->length <= TAIL_SIZE,
                        .length = kept->length < TAIL_SIZE ? kept->length : TAIL_SIZE};
    memcpy(tail.bytes, buffer_string(kept) + kept->length - tail.length, tail.length);
    return tail;
}

/* Ties go by the suite's order, so that the report does not depend on which run ended first. */
static void keep_if_simpler(struct example_run *example, const struct suite *suite, struct run *run)
{
    int saved = suite->results[example->index].expected - suite->results[run->task].expected;
    if (!example->exists || saved > 0 || (saved == 0 && run->task < example->index)) {
        *example = (struct example_run){
            true,
            run->task,
            run->is_over_memory,
            {tail_of(&run->streams[PROCESS_OUTPUT]), tail_of(&run->streams[PROCESS_ERRORS])}};
    }
}

static void record(struct trial *trial, struct run *run)
{
    struct suite *suite = trial->suite;
    struct result *result = &suite->results[run->task];
    struct buffer *output = &run->streams[PROCESS_OUTPUT].kept;
    need_memory(output->state == BUFFER_OK &&
                result_judge(result, run->ending, buffer_string(output), output->length));
    trial->timed_out += result->verdict == VERDICT_TIME_OUT;
    trial->over_memory += run->is_over_memory;
    if (result->layout != LAYOUT_PLAIN) {
        return;
    }
    trial->finished++;
    trial->has_printed |= output->length > 0;
    trial->has_read_input |= run->has_read_input;
    if (run->made_file[0] != '\0') {
        memcpy(trial->made_file, run->made_file, sizeof trial->made_file);
    }
    if (run->elapsed > trial->slowest_time) {
        trial->slowest = run->task;
        trial->slowest_time = run->elapsed;
    }
    if (result_has_failed(result)) {
        trial->failed++;
        keep_if_simpler(&trial->examples[result->verdict], suite, run);
    }
}

/* The first boards are already won. If a program that was expected to hang finishes none of them,
 * more time-outs would show nothing new. */
static bool may_start_more(const struct trial *trial)
{
    bool always_hangs =
        trial->program->may_hang && trial->timed_out > 0 && trial->timed_out == trial->finished;
    return !always_hangs && trial->timed_out + trial->over_memory < COSTLY_RUNS_MAX;
}

/* Whether the board is a scored test whose subtask has not failed yet. */
static bool has_points_at_stake(const struct trial *trial, size_t index)
{
    for (int i = 0; trial->scored != NULL && i < trial->scored->count; i++) {
        const struct scored_test *test = &trial->scored->items[i];
        if (test->index == index) {
            return !subtask_has_failed(trial->scored, trial->suite, test->subtask);
        }
    }
    return false;
}

/* A trial stops early after too many costly runs, but it always settles the score. */
static bool is_wanted(const struct trial *trial, size_t index)
{
    return trial->suite->results[index].verdict == VERDICT_NOT_RUN &&
           (may_start_more(trial) || has_points_at_stake(trial, index));
}

/* A time-out may be the machine's doing. So it is run again if points depend on it, or if it is the
 * first, unless that is an endless loop which the compiler has foretold. */
static bool deserves_repeat(const struct trial *trial, const struct run *run)
{
    if (run->ending.cutoff != CUTOFF_TIME || trial->program->role == ROLE_COMMAND) {
        return false;
    }
    bool is_foretold = trial->program->may_hang && run->elapsed >= trial->limits.time;
    return has_points_at_stake(trial, run->task) || (trial->timed_out == 0 && !is_foretold);
}

/* Runs what the suite has gained. Runs that have ended are collected before another is started,
 * so that none is charged for time that it spent waiting to be noticed. */
static bool run_new_boards(struct trial *trial)
{
    struct runner *runner = trial->runner;
    for (size_t next = 0;;) {
        while (next < trial->suite->count && !is_wanted(trial, next)) {
            next++;
        }
        bool has_more = next < trial->suite->count;
        if (!has_more && runner->running == 0) {
            return true;
        }
        struct run *ended = runner_collect(runner, !has_more || runner->running == runner->jobs);
        if (ended == NULL && !start_run(trial, next++)) {
            return false;
        }
        if (ended != NULL && deserves_repeat(trial, ended)) {
            /* The repeat must be alone, so the other runs are dropped, and made again later. */
            runner_clear(runner);
            if (!start_run(trial, ended->task)) {
                return false;
            }
            record(trial, runner_collect(runner, true));
            next = 0;
        } else if (ended != NULL) {
            record(trial, ended);
            show_progress(trial, next - (size_t)runner->running);
        }
    }
}

/* A failure in a layout may be chance, so its board is run again until that is settled. */
static bool settle_layouts(struct trial *trial)
{
    struct suite *suite = trial->suite;
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        struct layout_trouble trouble = layout_trouble_of(suite, layout);
        while (trouble.needs_rerun && may_start_more(trial)) {
            need_memory(suite_add(suite, trouble.failure->board, layout) != NULL);
            if (!run_new_boards(trial)) {
                return false;
            }
            trouble = layout_trouble_of(suite, layout);
        }
    }
    return true;
}

static void make_report(struct trial *trial)
{
    const struct suite *suite = trial->suite;
    /* On as many boards as a request may hold, the limit is the server's, and so is the report. */
    size_t excess = suite->count > REPORT_RESULTS_MAX ? suite->count - REPORT_RESULTS_MAX : 0;
    struct work work = {.limit = WORK_DEFAULT_LIMIT + (uint64_t)excess * NODES_PER_BOARD};
    need_memory(report_make(&trial->report, suite, &work));
}

/* While the diagnosis is undecided, it names more boards to run. */
static bool run_and_diagnose(struct trial *trial)
{
    const struct diagnosis *diagnosis = &trial->report.diagnosis;
    for (int round = 0; run_new_boards(trial) && (round > 0 || settle_layouts(trial)); round++) {
        make_report(trial);
        if (diagnosis->more_count == 0 || !may_start_more(trial) || round == FURTHER_ROUNDS_MAX) {
            return true;
        }
        for (int i = 0; i < diagnosis->more_count; i++) {
            need_memory(suite_add(trial->suite, diagnosis->more_boards[i], LAYOUT_PLAIN) != NULL);
        }
    }
    return false;
}

bool trial_run(struct trial *trial)
{
    microseconds start = clock_date();
    bool done = run_new_boards(trial);
    if (done && may_start_more(trial)) {
        need_memory(boards_add_layouts(trial->suite));
    }
    done = done && run_and_diagnose(trial);
    if (trial->scored == NULL) {
        console_clear_progress();
    }
    runner_clear(trial->runner);
    if (done && !trial->has_printed && !program_opens_files(trial->program)) {
        if (!trial->program->is_isolated) {
            find_new_file(".", start, trial->made_file);
        }
        trial->report.made_file = trial->made_file[0] != '\0' ? trial->made_file : NULL;
    }
    /* A program that dies or hangs may never have come to the place where it reads. */
    const size_t *verdicts = trial->report.verdicts;
    bool has_ended =
        verdicts[VERDICT_WRONG] + verdicts[VERDICT_NO_OUTPUT] + verdicts[VERDICT_NOT_A_NUMBER] > 0;
    trial->report.ignores_input = has_ended && !trial->has_read_input &&
                                  trial->program->input_file == NULL &&
                                  trial->report.made_file == NULL;
    return done;
}
