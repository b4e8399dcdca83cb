#include "cli/judge/report.h"

#include <string.h>

#include "cli/console.h"
#include "cli/draw.h"
#include "cli/judge/diagnosis.h"
#include "solver/solver.h"

enum { LINES_SHOWN = 6 };

static const char *const verdict_names[VERDICT_COUNT] = {
    [VERDICT_WRONG] = "wrong answer",
    [VERDICT_NO_OUTPUT] = "no output",
    [VERDICT_NOT_A_NUMBER] = "not a number",
    [VERDICT_EXIT_STATUS] = "error exit",
    [VERDICT_CRASH] = "crash",
    [VERDICT_TIME_OUT] = "time-out",
    [VERDICT_FLOOD] = "flood of output",
};

/* Ties go by the suite's order, so that the report does not depend on which run ended first. */
static bool is_simpler(const struct suite *suite, size_t test, size_t other)
{
    int difference = suite->tests[test].steps - suite->tests[other].steps;
    return difference < 0 || (difference == 0 && test < other);
}

void report_add(struct report *report, const struct process *process)
{
    struct result result = verdict_reach(process, report->suite->tests[process->test].steps);
    report->results[process->test] = result;
    report->counts[result.verdict]++;
    report->finished++;
    if (result.verdict == VERDICT_RIGHT) {
        return;
    }
    if (report->failed == 0 || is_simpler(report->suite, process->test, report->simplest.test)) {
        report->simplest = *process;
    }
    report->failed++;
}

static void print_heading(enum style style, const char *heading)
{
    console_style(style);
    fputs(heading, stdout);
    console_style(STYLE_PLAIN);
}

static void print_counts(const struct report *report)
{
    print_heading(STYLE_BAD, "FAILED");
    printf(" on %zu of %zu boards\n", report->failed, report->finished);
    for (int verdict = VERDICT_WRONG; verdict < VERDICT_COUNT; verdict++) {
        if (report->counts[verdict] > 0) {
            printf("  %s: %zu\n", verdict_names[verdict], report->counts[verdict]);
        }
    }
    if (report->finished < report->suite->count) {
        printf("  not run, after so many time-outs: %zu\n",
               report->suite->count - report->finished);
    }
}

static void print_actual(struct result result, long time_limit)
{
    fputs("Actual:   ", stdout);
    switch (result.verdict) {
    case VERDICT_WRONG:
        printf("%ld\n", result.number);
        break;
    case VERDICT_NO_OUTPUT:
        puts("nothing; the answer belongs on standard output");
        break;
    case VERDICT_NOT_A_NUMBER:
        puts("not a number; print one plain integer, with no prompt or other text");
        break;
    case VERDICT_EXIT_STATUS:
        printf("exited with status %ld; a judge expects 0\n", result.number);
        break;
    case VERDICT_CRASH:
        printf("crashed with signal %ld (%s)\n", result.number, strsignal((int)result.number));
        break;
    case VERDICT_TIME_OUT:
        printf("still running after %g s; --timeout allows longer\n", (double)time_limit / 1000);
        break;
    default:
        puts("a flood of output, cut off after 1 MiB");
    }
}

static void print_last_lines(const char *stream_name, const struct capture *capture)
{
    if (capture->length == 0) {
        return;
    }
    const char *end = capture->bytes + capture->length;
    const char *line = end - 1;
    for (int lines = 0; line > capture->bytes; line--) {
        if (line[-1] == '\n' && ++lines == LINES_SHOWN) {
            break;
        }
    }
    bool whole = (size_t)(end - line) == capture->total;
    printf("\n%s standard %s:\n", whole ? "Its" : "The end of its", stream_name);
    while (line < end) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((line_end != NULL ? line_end : end) - line);
        bool has_carriage_return = length > 0 && line[length - 1] == '\r';
        fputs("  | ", stdout);
        console_show(stdout, line, length - has_carriage_return);
        putchar('\n');
        line = line_end != NULL ? line_end + 1 : end;
    }
}

static void print_simplest(const struct report *report)
{
    const struct process *process = &report->simplest;
    struct test test = report->suite->tests[process->test];
    struct result result = report->results[process->test];
    char text[BOARD_TEXT_SIZE];
    printf("\nThe simplest board that fails:\n\n%s\n", draw_board(test.board, text));
    printf("Expected: %d\n", test.steps);
    print_actual(result, report->time_limit);
    if (result.verdict != VERDICT_WRONG) {
        print_last_lines("output", &process->streams[PROCESS_OUTPUT]);
    }
    print_last_lines("error", &process->streams[PROCESS_ERRORS]);

    if (test.steps == 0) {
        puts("\nThe board is already won, so it needs no move.\n");
        return;
    }
    struct solution solution;
    solver_solve(NULL, ALGORITHM_IDDFS, test.board, TURN_ANY,
                 &(struct work){.limit = WORK_DEFAULT_LIMIT}, &solution);
    puts("\nA shortest solution:\n");
    draw_solution(test.board, &solution);
}

static void print_diagnosis(const struct report *report)
{
    /* It takes all the chosen boards to tell one mistake from another. */
    if (report->finished < report->suite->chosen) {
        puts("Too few boards were run to look for a known mistake.");
        return;
    }
    struct diagnosis diagnosis = diagnose(report->suite, report->results);
    if (diagnosis.name == NULL) {
        puts("No single known mistake explains these results.");
        return;
    }
    print_heading(STYLE_MARKED, "Likely mistake:");
    printf(" %s.\n%s\n", diagnosis.name, diagnosis.advice);
}

void report_print(const struct report *report)
{
    if (report->failed == 0) {
        print_heading(STYLE_GOOD, "PASSED");
        printf(" on all %zu boards\n", report->finished);
        return;
    }
    print_counts(report);
    print_simplest(report);
    print_diagnosis(report);
}
