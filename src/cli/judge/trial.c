#include "cli/judge/trial.h"

#include "lib/check/boards.h"

enum {
    TIME_OUTS_MAX = 10, /* or a program that always hangs would cost minutes */
    FURTHER_ROUNDS_MAX = 4,
    NODES_PER_BOARD = 1000, /* enough to hold several models against a long list of random boards */
    PROGRESS_WIDTH = 50,
    PROGRESS_UPDATES = 4000,
    INPUT_SIZE = 64,
};

static void show_progress(const struct trial *trial)
{
    size_t count = trial->selection->suite.count;
    if (trial->started % (count / PROGRESS_UPDATES + 1) == 0 && console_is_terminal(stderr)) {
        fprintf(stderr, "\rChecked %zu of %zu boards, %zu failed",
                trial->started - (size_t)trial->runner->running, count, trial->failed);
    }
}

static void clear_progress(void)
{
    if (console_is_terminal(stderr)) {
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    }
}

static bool start_next(struct trial *trial)
{
    static const char *const row_ends[LAYOUT_COUNT] = {
        [LAYOUT_PLAIN] = "\n",
        [LAYOUT_CRLF] = "\r\n",
        [LAYOUT_TRAILING_SPACES] = " \n",
        [LAYOUT_NO_FINAL_NEWLINE] = "\n",
    };
    const struct result *run = &trial->selection->suite.results[trial->started];
    const char *end = row_ends[run->layout];
    char cells[CLASSIC_CELLS];
    board_letters(run->board, cells);
    char input[INPUT_SIZE];
    snprintf(input, sizeof input, "%.4s%s%.4s%s%.4s%s%.4s%s", cells, end, cells + 4, end, cells + 8,
             end, cells + 12, run->layout == LAYOUT_NO_FINAL_NEWLINE ? "" : end);
    return runner_start(trial->runner, trial->started++, input);
}

/* Ties go by the suite's order, so that the report does not depend on which run ended first. */
static bool is_simpler(const struct suite *suite, size_t test, size_t other)
{
    int difference = suite->results[test].expected - suite->results[other].expected;
    return difference < 0 || (difference == 0 && test < other);
}

static bool record(struct trial *trial, struct process *process)
{
    struct suite *suite = &trial->selection->suite;
    struct result *result = &suite->results[process->test];
    struct buffer *output = &process->streams[PROCESS_OUTPUT].kept;
    if (output->state != BUFFER_OK ||
        !result_judge(result, process->ending, buffer_string(output), output->length)) {
        return console_fail_no_memory();
    }
    trial->timed_out += result->verdict == VERDICT_TIME_OUT;
    if (result->layout != LAYOUT_PLAIN) {
        return true;
    }
    trial->finished++;
    trial->has_printed |= output->length > 0;
    if (process->elapsed > trial->slowest_time) {
        trial->slowest = process->test;
        trial->slowest_time = process->elapsed;
    }
    if (result_has_failed(result) &&
        (trial->failed++ == 0 || is_simpler(suite, process->test, trial->simplest))) {
        trial->simplest = process->test;
        for (int stream = 0; stream < PROCESS_STREAMS; stream++) {
            trial->simplest_streams[stream] = capture_tail(&process->streams[stream]);
        }
    }
    return true;
}

static bool may_start_more(const struct trial *trial)
{
    return trial->timed_out < TIME_OUTS_MAX;
}

/* Runs what the suite has gained. Runs that have ended are collected before another is started,
 * so that none is charged for time that it spent waiting to be noticed. */
static bool run_new_boards(struct trial *trial)
{
    struct runner *runner = trial->runner;
    for (;;) {
        bool wanted = trial->started < trial->selection->suite.count && may_start_more(trial);
        if (!wanted && runner->running == 0) {
            return true;
        }
        bool has_room = wanted && runner->running < runner->jobs;
        struct process *ended = NULL;
        if (!runner_collect(runner, !has_room, &ended) ||
            !(ended != NULL ? record(trial, ended) : start_next(trial))) {
            return false;
        }
        if (ended != NULL) {
            show_progress(trial);
        }
    }
}

/* A failure in a layout may be chance, so its board is run again until that is settled. */
static bool settle_layouts(struct trial *trial)
{
    struct suite *suite = &trial->selection->suite;
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        struct layout_trouble trouble = layout_trouble_of(suite, layout);
        while (trouble.needs_rerun && may_start_more(trial)) {
            if (suite_add(suite, trouble.failure->board, layout) == NULL) {
                return console_fail_no_memory();
            }
            if (!run_new_boards(trial)) {
                return false;
            }
            trouble = layout_trouble_of(suite, layout);
        }
    }
    return true;
}

static bool make_report(struct trial *trial)
{
    const struct suite *suite = &trial->selection->suite;
    /* On as many boards as a request may hold, the limit is the server's, and so is the report. */
    size_t excess = suite->count > REPORT_RESULTS_MAX ? suite->count - REPORT_RESULTS_MAX : 0;
    struct work work = {.limit = WORK_DEFAULT_LIMIT + (uint64_t)excess * NODES_PER_BOARD};
    return report_make(&trial->report, suite, &work) || console_fail_no_memory();
}

static bool run_and_diagnose(struct trial *trial)
{
    struct suite *suite = &trial->selection->suite;
    const struct diagnosis *diagnosis = &trial->report.diagnosis;
    if (!run_new_boards(trial) || !settle_layouts(trial) || !make_report(trial)) {
        return false;
    }
    for (int round = 0; round < FURTHER_ROUNDS_MAX; round++) {
        if (diagnosis->more_count == 0 || !may_start_more(trial)) {
            break;
        }
        for (int i = 0; i < diagnosis->more_count; i++) {
            if (suite_add(suite, diagnosis->more_boards[i], LAYOUT_PLAIN) == NULL) {
                return console_fail_no_memory();
            }
        }
        if (!run_new_boards(trial) || !make_report(trial)) {
            return false;
        }
    }
    return true;
}

bool trial_run(struct trial *trial)
{
    struct selection *selection = trial->selection;
    microseconds start = clock_date();
    if (!runner_open(trial->runner)) {
        return false;
    }
    bool done = run_new_boards(trial);
    if (done && may_start_more(trial)) {
        done = boards_add_layouts(&selection->suite, selection->chosen) || console_fail_no_memory();
    }
    done = done && run_and_diagnose(trial);
    clear_progress();
    runner_close(trial->runner);
    if (done && !trial->has_printed && !program_opens_files(&trial->runner->program) &&
        folder_find_new_file(start, trial->made_file)) {
        trial->report.made_file = trial->made_file;
    }
    return done;
}
