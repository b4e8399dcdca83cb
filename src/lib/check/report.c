#include "lib/check/report.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/search/render.h"

const char *const verdict_ids[VERDICT_COUNT] = {
    [VERDICT_WRONG] = "wrong_answer",
    [VERDICT_NO_OUTPUT] = "no_output",
    [VERDICT_NOT_A_NUMBER] = "not_a_number",
    [VERDICT_EXIT_STATUS] = "error_exit",
    [VERDICT_CRASH] = "crash",
    [VERDICT_TIME_OUT] = "time_out",
    [VERDICT_FLOOD] = "flood",
};

const char *const layout_ids[LAYOUT_COUNT] = {"plain", "crlf", "trailing_spaces",
                                              "no_final_newline"};

static const char *const conclusion_ids[] = {
    [CONCLUSION_NOT_NEEDED] = "not_needed", [CONCLUSION_FOUND] = "found",
    [CONCLUSION_UNKNOWN] = "unknown",       [CONCLUSION_UNDECIDED] = "undecided",
    [CONCLUSION_STOPPED] = "stopped",
};

static void list_failures(struct report *report, const struct suite *suite)
{
    for (int steps = 0; steps <= CLASSIC_STEPS_MAX; steps++) {
        for (size_t i = 0; i < suite->count && report->failures_listed < REPORT_RESULTS_MAX; i++) {
            const struct result *result = &suite->results[i];
            if (result->expected == steps && result->layout == LAYOUT_PLAIN &&
                result_has_failed(result)) {
                report->failures[report->failures_listed++] = result;
            }
        }
    }
}

/* Works on a copy of the marked runs, which it may change. The copy shares their outputs. */
static void explain(struct report *report, const struct suite *suite, struct work *work)
{
    struct suite marked = {suite->table, .results = calloc(report->total, sizeof(struct result))};
    if (marked.results == NULL) {
        work->stop = STOP_NO_MEMORY;
        return;
    }
    for (size_t i = 0; i < suite->count; i++) {
        if (result_is_marked(&suite->results[i])) {
            marked.results[marked.count++] = suite->results[i];
        }
    }
    patterns_read_answers(&report->patterns, &marked);
    report->diagnosis = diagnose(&marked, (struct exclusion){0}, work);
    report->is_explained = diagnosis_explains_all(&report->diagnosis);
    if (report->diagnosis.conclusion == CONCLUSION_NOT_NEEDED) {
        report->diagnosis.conclusion = CONCLUSION_UNKNOWN; /* The numbers are all right. */
    } else if (!report->is_explained) {
        patterns_find(&report->patterns, &marked, &report->diagnosis, work);
    }
    free(marked.results);
}

bool report_make(struct report *report, const struct suite *suite, struct work *work)
{
    *report = (struct report){0};
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result->layout == LAYOUT_PLAIN) {
            report->total++;
            report->failed += result_has_failed(result);
            report->verdicts[result->verdict]++;
        }
    }
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        struct layout_trouble trouble = layout_trouble_of(suite, layout);
        report->warnings[layout] = trouble.is_proven ? trouble.failure : NULL;
    }
    if (report->failed > 0) {
        list_failures(report, suite);
        explain(report, suite, work);
    }
    return work->stop != STOP_CANCELLED && work->stop != STOP_NO_MEMORY;
}

/* Adds the sentence TABLE.ID to the text. Only English puts a space between sentences. */
static void fill_in(char text[REMARK_TEXT_SIZE], enum language language, const char *table,
                    const char *id, struct facts facts)
{
    struct buffer out = buffer_over(text, REMARK_TEXT_SIZE);
    out.length = strlen(text);
    buffer_add_text(&out, out.length > 0 && language == LANGUAGE_ENGLISH ? " " : "");
    sentence_add_from(&out, language, table, id, facts);
    buffer_string(&out);
}

const char *board_in_one_line(struct board board, char line[BOARD_LINE_SIZE])
{
    char cells[CLASSIC_CELLS];
    board_letters(board, cells);
    snprintf(line, BOARD_LINE_SIZE, "%.4s/%.4s/%.4s/%.4s", cells, cells + 4, cells + 8, cells + 12);
    return line;
}

struct remark remark_on_conclusion(enum language language, const struct report *report)
{
    enum conclusion conclusion = report->diagnosis.conclusion;
    struct remark remark = {.id = conclusion_ids[conclusion]};
    bool has_cause =
        report->is_explained || report->finding_count > 0 || report_suspects_files(report);
    if (conclusion == CONCLUSION_FOUND || (report->failed > 0 && !has_cause)) {
        fill_in(remark.text, language, "finding", remark.id, NO_FACTS);
    }
    return remark;
}

struct remark remark_on_mistake(enum language language, struct mistake mistake)
{
    struct remark remark = {mistake.id, .detail = mistake.detail};
    fill_in(remark.text, language, "mistake", remark.id, FACTS(remark.detail));
    fill_in(remark.advice, language, "advice", remark.id, FACTS(remark.detail));
    return remark;
}

struct remark remark_on_pattern(enum language language, const struct report *report,
                                const struct pattern *pattern)
{
    struct remark mistakes[EXPLANATION_MISTAKES] = {0};
    for (int i = 0; i < pattern->mistake_count; i++) {
        mistakes[i] = remark_on_mistake(language, pattern->mistakes[i]);
    }
    struct remark remark = {pattern->id, .detail = pattern->detail};
    fill_in(remark.text, language, "pattern", remark.id,
            FACTS(pattern->detail, fact_number("covers", (long long)pattern->covers),
                  fact_number("failed", (long long)report->failed),
                  fact_word("what", mistakes[0].text),
                  fact_if(pattern->mistake_count > 1, fact_word("more", mistakes[1].text))));
    const struct result *exception = &pattern->exception;
    if (exception->verdict != VERDICT_NOT_RUN) {
        char line[BOARD_LINE_SIZE];
        remark.board = &exception->board;
        bool is_number = result_is_number(exception);
        fill_in(remark.text, language, "exception", remark.id,
                FACTS(fact_word("board", board_in_one_line(exception->board, line)),
                      fact_number("steps", exception->expected),
                      is_number ? fact_number("number", exception->number)
                                : fact_word("verdict", verdict_ids[exception->verdict])));
    }
    return remark;
}

struct remark remark_on_finding(enum language language, const struct finding *finding)
{
    struct remark remark = {.id = finding->kind};
    fill_in(remark.text, language, finding->is_likely ? "likely_fault" : "fault", finding->kind,
            NO_FACTS);
    return remark;
}

static struct remark remark_on_warning(enum language language, const char *id,
                                       const struct board *board, struct fact detail)
{
    struct remark remark = {id, .detail = detail, .board = board};
    fill_in(remark.text, language, "warning", id, FACTS(detail));
    return remark;
}

int remarks_on_warnings(enum language language, const struct report *report,
                        struct remark remarks[WARNINGS_MAX])
{
    int count = 0;
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        if (report->warnings[layout] != NULL) {
            remarks[count++] = remark_on_warning(language, layout_ids[layout],
                                                 &report->warnings[layout]->board, NO_FACT);
        }
    }
    if (report->made_file != NULL) {
        remarks[count++] =
            remark_on_warning(language, "made_file", NULL, fact_quote("file", report->made_file));
    }
    if (report->ignores_input) {
        remarks[count++] = remark_on_warning(language, "unread_input", NULL, NO_FACT);
    }
    return count;
}

static void add_mistakes(struct buffer *out, const struct mistake *mistakes, int count,
                         enum language language)
{
    json_begin_array(out, "mistakes");
    for (int i = 0; i < count; i++) {
        struct remark remark = remark_on_mistake(language, mistakes[i]);
        json_begin_object(out, NULL);
        facts_add_members(out, FACTS(fact_word("id", remark.id), fact_word("name", remark.text),
                                     fact_word("advice", remark.advice), remark.detail));
        json_end_object(out);
    }
    json_end_array(out);
}

/* Begins the object of a pattern or a warning. */
static void begin_remark(struct buffer *out, const struct remark *remark, struct fact covers)
{
    json_begin_object(out, NULL);
    facts_add_members(out, FACTS(fact_word("id", remark->id), fact_word("detail", remark->text),
                                 covers, remark->detail));
    if (remark->board != NULL) {
        render_board(out, "board", *remark->board);
    }
}

static void add_patterns(struct buffer *out, const struct report *report, enum language language)
{
    json_begin_array(out, "patterns");
    for (int i = 0; i < report->patterns.count; i++) {
        const struct pattern *pattern = &report->patterns.items[i];
        struct remark remark = remark_on_pattern(language, report, pattern);
        begin_remark(out, &remark, fact_number("covers", (long long)pattern->covers));
        if (pattern->mistake_count > 0) {
            add_mistakes(out, pattern->mistakes, pattern->mistake_count, language);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

static void add_warnings(struct buffer *out, const struct report *report, enum language language)
{
    struct remark remarks[WARNINGS_MAX];
    int count = remarks_on_warnings(language, report, remarks);
    json_begin_array(out, "warnings");
    for (const struct remark *remark = remarks; remark < remarks + count; remark++) {
        begin_remark(out, remark, NO_FACT);
        json_end_object(out);
    }
    json_end_array(out);
}

static void add_findings(struct buffer *out, const struct report *report, enum language language)
{
    json_begin_array(out, "findings");
    for (int i = 0; i < report->finding_count; i++) {
        const struct finding *finding = &report->findings[i];
        struct remark remark = remark_on_finding(language, finding);
        json_begin_object(out, NULL);
        facts_add_members(
            out, FACTS(fact_word("file", report->source_name), fact_number("line", finding->line),
                       fact_word("kind", finding->kind), fact_word("detail", remark.text),
                       fact_word("text", finding->text), fact_word("message", finding->message)));
        json_end_object(out);
    }
    json_end_array(out);
}

static void add_counts(struct buffer *out, const struct report *report)
{
    size_t not_run = report->verdicts[VERDICT_NOT_RUN];
    json_add_boolean(out, "passed", report_has_passed(report));
    json_add_boolean(out, "exhaustive", report->total - not_run == CLASSIC_BOARDS);
    json_add_number(out, "total", (long long)report->total);
    json_add_number(out, "failed", (long long)report->failed);
    json_add_number(out, "not_run", (long long)not_run);
    json_begin_object(out, "verdicts");
    for (enum verdict verdict = VERDICT_WRONG; verdict < VERDICT_COUNT; verdict++) {
        if (report->verdicts[verdict] > 0) {
            json_add_number(out, verdict_ids[verdict], (long long)report->verdicts[verdict]);
        }
    }
    json_end_object(out);
}

static void add_failure(struct buffer *out, const struct result *result)
{
    json_begin_object(out, NULL);
    render_board(out, "board", result->board);
    json_add_number(out, "expected", result->expected);
    json_add_string(out, "output", result->output);
    if (result->truncated) {
        json_add_boolean(out, "truncated", true);
    }
    json_add_string(out, "verdict", verdict_ids[result->verdict]);
    if (result->verdict == VERDICT_EXIT_STATUS || result->verdict == VERDICT_CRASH) {
        json_add_number(out, result->verdict == VERDICT_CRASH ? "signal" : "exit_status",
                        result->number);
    }
    if (result->expected == 0) {
        render_lines(out, result->board);
    }
    json_end_object(out);
}

void report_render(struct buffer *out, const struct report *report, enum language language)
{
    const struct diagnosis *diagnosis = &report->diagnosis;
    json_begin_object(out, NULL);
    add_counts(out, report);
    struct remark conclusion = remark_on_conclusion(language, report);
    json_add_string(out, "diagnosis", conclusion.id);
    if (conclusion.text[0] != '\0') {
        json_add_string(out, "detail", conclusion.text);
    }
    add_mistakes(out, diagnosis->mistakes, diagnosis->mistake_count, language);
    add_patterns(out, report, language);
    add_findings(out, report, language);
    add_warnings(out, report, language);
    json_begin_array(out, "more_boards");
    for (int i = 0; i < diagnosis->more_count; i++) {
        render_board(out, NULL, diagnosis->more_boards[i]);
    }
    json_end_array(out);
    json_begin_array(out, "failures");
    for (size_t i = 0; i < report->failures_listed; i++) {
        add_failure(out, report->failures[i]);
    }
    json_end_array(out);
    json_end_object(out);
}
