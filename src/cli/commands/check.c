#include <sched.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/draw.h"
#include "cli/judge/report.h"
#include "cli/judge/runner.h"

enum { COUNT, SEED, ALL, TIMEOUT, JOBS, FLAG_COUNT };

enum {
    DEFAULT_TIME_LIMIT = 2000,
    DEFAULT_JOBS_MAX = 8, /* a container may see far more CPUs than it gets time on */
    TIME_OUTS_MAX = 10,   /* or a program that always hangs would cost minutes */
    PROGRESS_WIDTH = 50,
    PROGRESS_UPDATES = 4000,
};

static long default_jobs(void)
{
    cpu_set_t cpus;
    int count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    return count < DEFAULT_JOBS_MAX ? count : DEFAULT_JOBS_MAX;
}

static void show_progress(const struct report *report)
{
    size_t count = report->suite->count;
    if (report->finished % (count / PROGRESS_UPDATES + 1) == 0 && console_is_terminal(stderr)) {
        fprintf(stderr, "\rChecked %zu of %zu boards, %zu failed", report->finished, count,
                report->failed);
    }
}

static void clear_progress(void)
{
    if (console_is_terminal(stderr)) {
        fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    }
}

static bool run_suite(struct runner *runner, struct report *report)
{
    const struct suite *suite = report->suite;
    for (size_t next = 0;;) {
        bool wanted = next < suite->count && report->counts[VERDICT_TIME_OUT] < TIME_OUTS_MAX;
        if (wanted && runner->running < runner->jobs) {
            char input[BOARD_TEXT_SIZE];
            if (!runner_start(runner, next, draw_board(suite->tests[next].board, input))) {
                return false;
            }
            next++;
        } else if (runner->running > 0) {
            show_progress(report);
            const struct process *process = runner_wait(runner);
            if (process == NULL) {
                return false;
            }
            report_add(report, process);
        } else {
            return true;
        }
    }
}

static bool check(struct runner *runner, const struct suite *suite)
{
    struct report report = {
        .suite = suite,
        .results = calloc(suite->count, sizeof *report.results),
        .time_limit = runner->time_limit,
    };
    if (report.results == NULL) {
        return console_fail_no_memory();
    }
    bool ran = runner_open(runner);
    if (ran) {
        ran = run_suite(runner, &report);
        clear_progress();
        runner_close(runner);
    }
    if (ran) {
        report_print(&report);
    }
    free(report.results);
    return ran && report.failed == 0;
}

enum status command_check(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [COUNT] = {"--count", .takes_value = true},
        [SEED] = {"--seed", .takes_value = true},
        [ALL] = {.name = "--all"},
        [TIMEOUT] = {"--timeout", .takes_value = true},
        [JOBS] = {"--jobs", .takes_value = true},
    };
    struct runner runner = {words, default_jobs(), .time_limit = DEFAULT_TIME_LIMIT};
    microseconds time_limit = DEFAULT_TIME_LIMIT * MILLISECOND;
    struct failure failure;
    if (!flags_read(words, flags, FLAG_COUNT, &failure) ||
        !flag_seconds(&flags[TIMEOUT], 10 * MILLISECOND, 3600 * SECOND, &time_limit, &failure) ||
        !flag_number(&flags[JOBS], 1, JOBS_MAX, &runner.jobs, &failure)) {
        return console_bad_usage(&failure);
    }
    runner.time_limit = time_limit / MILLISECOND;
    if (words[0] == NULL) {
        console_fail("found no program to check; expected one, as in: fourline check -- ./a.out");
        return STATUS_BAD_USAGE;
    }
    struct suite suite;
    enum status status = suite_build(&suite, &flags[COUNT], &flags[SEED], flags[ALL].given);
    if (status == STATUS_DONE && !check(&runner, &suite)) {
        status = STATUS_FAILED;
    }
    free(suite.tests);
    return status;
}
