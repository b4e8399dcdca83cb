#include "cli/judge/text_report.h"

#include "cli/draw.h"
#include "lib/check/report_words.h"
#include "lib/search/solver.h"

enum { LINES_SHOWN = 6, LINE_WIDTH = 79 };

static double in_seconds(microseconds time)
{
    return (double)time / (double)SECOND;
}

static void print_heading(enum style style, const char *heading)
{
    console_style(style);
    fputs(heading, stdout);
    console_style(STYLE_PLAIN);
}

/* Ends a line that already has `column` characters with the text, folded between words. */
static void print_folded(size_t column, const char *text)
{
    while (*text != '\0') {
        size_t length = strcspn(text, " ");
        if (column > 0) {
            bool fits = column + 1 + length <= LINE_WIDTH;
            putchar(fits ? ' ' : '\n');
            column = fits ? column + 1 : 0;
        }
        fwrite(text, 1, length, stdout);
        column += length;
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_labelled(const char *label, const char *text)
{
    print_heading(STYLE_MARKED, label);
    print_folded(strlen(label), text);
}

static void print_counts(const struct trial *trial)
{
    const size_t *verdicts = trial->report.verdicts;
    print_heading(STYLE_BAD, "FAILED");
    printf(" on %zu of %zu boards\n", trial->failed, trial->finished);
    for (enum verdict verdict = VERDICT_WRONG; verdict < VERDICT_COUNT; verdict++) {
        if (verdicts[verdict] > 0) {
            printf("  %s: %zu\n",
                   sentence_of(say_language(stdout), "${id@verdict}",
                               FACTS(fact_word("id", verdict_ids[verdict])))
                       .text,
                   verdicts[verdict]);
        }
    }
    if (verdicts[VERDICT_NOT_RUN] > 0) {
        printf("  not run, after so many time-outs: %zu\n", verdicts[VERDICT_NOT_RUN]);
    }
}

static void print_actual(const struct result *result, const struct trial *trial)
{
    fputs("Actual:   ", stdout);
    switch (result->verdict) {
    case VERDICT_WRONG:
        printf("%lld\n", result->number);
        break;
    case VERDICT_NO_OUTPUT:
        printf("nothing; the answer belongs %s\n",
               trial->program->output_file != NULL ? "in the output file" : "on standard output");
        break;
    case VERDICT_NOT_A_NUMBER:
        puts("not a number; print one plain integer, with no prompt or other text");
        break;
    case VERDICT_EXIT_STATUS:
        printf("exited with status %lld; a judge expects 0\n", result->number);
        break;
    case VERDICT_CRASH:
        printf("crashed with signal %lld (%s)\n", result->number,
               process_signal_name((int)result->number));
        break;
    case VERDICT_TIME_OUT:
        printf("still running after %g s; --timeout allows longer\n",
               in_seconds(trial->limits.time));
        break;
    default:
        puts("a flood of output, cut off after 1 MiB");
    }
}

static void print_last_lines(const char *stream_name, const struct tail *tail)
{
    if (tail->length == 0) {
        return;
    }
    const char *end = tail->bytes + tail->length;
    const char *line = end - 1;
    for (int lines = 0; line > tail->bytes; line--) {
        if (line[-1] == '\n' && ++lines == LINES_SHOWN) {
            break;
        }
    }
    bool whole = tail->whole && line == tail->bytes;
    printf("\n%s %s:\n", whole ? "Its" : "The end of its", stream_name);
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

/* Draws the board with the stones of its lines in brackets. */
static void print_won_board(struct board board)
{
    cell_set marked = 0;
    for (int index = 0; index < CLASSIC_LINES; index++) {
        cell_set line = board_line(CLASSIC_SIZE, index);
        if ((board.black & line) == line || (board.white & line) == line) {
            marked |= line;
        }
    }
    puts("\nThe board is already won, so it needs no move.\n");
    for (int cell = 0; cell < CLASSIC_CELLS; cell++) {
        bool ends_row = cell % CLASSIC_SIZE == CLASSIC_SIZE - 1;
        if ((marked & cell_mask(cell)) != 0) {
            const char stone[] = {'[', board_letter(board, cell), ']', '\0'};
            print_heading(STYLE_MARKED, stone);
        } else {
            printf(" %c%s", board_letter(board, cell), ends_row ? "" : " ");
        }
        fputs(ends_row ? "\n" : "", stdout);
    }
    putchar('\n');
}

static void print_simplest(const struct trial *trial)
{
    const struct suite *suite = &trial->selection->suite;
    const struct result *result = &suite->results[trial->simplest];
    char text[BOARD_TEXT_SIZE];
    printf("\nThe simplest board that fails:\n\n%s\n", draw_board(result->board, text));
    printf("Expected: %d\n", result->expected);
    print_actual(result, trial);
    if (result->verdict != VERDICT_WRONG) {
        bool to_file = trial->program->output_file != NULL;
        print_last_lines(to_file ? "output file" : "standard output",
                         &trial->simplest_streams[PROCESS_OUTPUT]);
    }
    print_last_lines("standard error", &trial->simplest_streams[PROCESS_ERRORS]);

    if (result->expected == 0) {
        print_won_board(result->board);
        return;
    }
    struct work work = {.limit = WORK_DEFAULT_LIMIT};
    struct solution solution;
    if (solver_solve(suite->table, ALGORITHM_IDDFS, result->board, TURN_ANY, &work, &solution) ==
        OUTCOME_SOLVED) {
        puts("\nA shortest solution:\n");
        draw_solution(result->board, &solution);
    }
}

static const char *why_none_is_named(const struct trial *trial)
{
    if (trial->finished < trial->selection->chosen) {
        return "Too few boards were run to look for a known mistake.";
    }
    switch (trial->report.diagnosis.finding) {
    case FINDING_UNDECIDED:
        return "No single known mistake explains these results beyond doubt.";
    case FINDING_STOPPED:
        return "No single known mistake was found before the search for one reached its limit.";
    default:
        return "No single known mistake explains these results.";
    }
}

static void print_diagnosis(const struct trial *trial)
{
    const struct report *report = &trial->report;
    for (int i = 0; i < report->diagnosis.mistake_count; i++) {
        struct remark remark =
            remark_on_mistake(say_language(stdout), report->diagnosis.mistakes[i]);
        fputs(i > 0 ? "\n" : "", stdout);
        print_heading(STYLE_MARKED, "Likely mistake:");
        printf(" %s.\n", remark.text);
        print_folded(0, remark.advice);
    }
    if (report->diagnosis.mistake_count == 0) {
        puts(why_none_is_named(trial));
    }
    for (int i = 0; i < report->patterns.count; i++) {
        const struct pattern *pattern = &report->patterns.items[i];
        struct remark remark = remark_on_pattern(say_language(stdout), report, pattern);
        putchar('\n');
        print_labelled("Pattern:", remark.text);
        for (int j = 0; j < pattern->mistake_count; j++) {
            print_folded(0, remark_on_mistake(say_language(stdout), pattern->mistakes[j]).advice);
        }
    }
}

static void print_pass(const struct trial *trial)
{
    print_heading(STYLE_GOOD, "PASSED");
    printf(" on all %zu boards\n", trial->finished);
    if (trial->finished < CLASSIC_BOARDS) {
        print_folded(0, "That is no proof: a rare fault, such as two positions with one hash, may "
                        "show on other boards only. --all runs every board.");
    }
}

void text_report_print_slowest(FILE *stream, const struct trial *trial)
{
    char cells[CLASSIC_CELLS];
    board_letters(trial->selection->suite.results[trial->slowest].board, cells);
    fprintf(stream, "Slowest run: %.3f s, on %.4s/%.4s/%.4s/%.4s\n",
            in_seconds(trial->slowest_time), cells, cells + 4, cells + 8, cells + 12);
}

void text_report_print(const struct trial *trial)
{
    if (trial->failed == 0) {
        print_pass(trial);
    } else {
        print_counts(trial);
        print_simplest(trial);
        print_diagnosis(trial);
    }
    struct remark warnings[LAYOUT_COUNT];
    int warning_count = remarks_on_warnings(say_language(stdout), &trial->report, warnings);
    for (int i = 0; i < warning_count; i++) {
        putchar('\n');
        print_labelled("Warning:", warnings[i].text);
    }
    putchar('\n');
    text_report_print_slowest(stdout, trial);
}
