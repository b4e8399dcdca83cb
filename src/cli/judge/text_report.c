#include "cli/judge/text_report.h"

#include "lib/base/text.h"
#include "lib/search/drawing.h"
#include "lib/search/solver.h"

enum {
    LINES_SHOWN = 6,
    EASY_STEPS = 2, /* no search is slow on so easy a board */
};

static struct sentence in_seconds(microseconds time, bool to_milliseconds)
{
    struct sentence seconds;
    snprintf(seconds.text, sizeof seconds.text, to_milliseconds ? "%.3f" : "%g",
             (double)time / (double)SECOND);
    return seconds;
}

static struct fact fact_count(const char *name, size_t count)
{
    return fact_number(name, (long long)count);
}

static struct sentence add_label(struct document *out, enum style style, const char *key)
{
    struct sentence label = sentence_of(out->language, key, NO_FACTS);
    document_add_styled(out, style, label.text);
    return label;
}

static void add_paragraph(struct document *out, const char *label, const char *text)
{
    document_add(out, "\n");
    document_fold(out, add_label(out, STYLE_MARKED, label).text, text);
}

/* A student who reads this as feedback cannot set a flag. */
static void add_flag_hint(struct document *out, const struct trial *trial, const char *key)
{
    if (trial->scored == NULL) {
        document_fold(out, "", sentence_of(out->language, key, NO_FACTS).text);
    }
}

static void add_counts(struct document *out, const struct trial *trial)
{
    const size_t *verdicts = trial->report.verdicts;
    add_label(out, STYLE_BAD, "report.failed");
    document_say(out, "report.failed_on",
                 FACTS(fact_count("failed", trial->failed), fact_count("run", trial->finished)));
    for (enum verdict verdict = VERDICT_WRONG; verdict < VERDICT_COUNT; verdict++) {
        if (verdicts[verdict] > 0) {
            document_add(out, "  ");
            document_say(out, "report.verdict_count",
                         FACTS(fact_word("verdict", verdict_ids[verdict]),
                               fact_count("count", verdicts[verdict])));
        }
    }
    if (verdicts[VERDICT_NOT_RUN] > 0) {
        document_add(out, "  ");
        document_say(out, "report.not_run", FACTS(fact_count("count", verdicts[VERDICT_NOT_RUN])));
    }
}

static void add_actual(struct document *out, const struct trial *trial,
                       const struct example_run *example)
{
    const struct result *result = &trial->suite->results[example->index];
    struct sentence seconds = in_seconds(trial->limits.time, false);
    const char *file = trial->program->output_file;
    sentence_add(&out->text, out->language, "report.actual", NO_FACTS);
    sentence_add_from(&out->text, out->language, "actual",
                      example->is_over_memory ? "over_memory" : verdict_ids[result->verdict],
                      FACTS(fact_number("mebibytes", (long long)(trial->limits.memory / MEBIBYTE)),
                            fact_number("number", result->number),
                            fact_word("seconds", seconds.text),
                            fact_if(file != NULL, fact_word("file", file))));
    document_add(out, "\n");
    if (result->verdict != VERDICT_TIME_OUT || trial->report.finding_count > 0) {
        return;
    }
    if (result->expected <= EASY_STEPS) {
        document_fold(out, "", sentence_of(out->language, "hint.endless", NO_FACTS).text);
    } else {
        add_flag_hint(out, trial, "hint.timeout");
    }
}

static void add_last_lines(struct document *out, const char *stream, const struct tail *tail)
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
    document_add(out, "\n");
    document_say(out, tail->whole && line == tail->bytes ? "report.stream" : "report.stream_end",
                 FACTS(fact_phrase("stream", stream)));
    document_show(out, "  | ", line, (size_t)(end - line));
}

static void add_heading(struct document *out, const char *key, struct facts facts)
{
    document_add(out, "\n");
    document_say(out, key, facts);
    document_add(out, "\n");
}

static void add_example(struct document *out, const struct trial *trial,
                        const struct example_run *example)
{
    const struct result *result = &trial->suite->results[example->index];
    char rows[BOARD_TEXT_SIZE];
    document_add(out, draw_board(result->board, rows));
    document_add(out, "\n");
    document_say(out, "report.expected", FACTS(fact_number("steps", result->expected)));
    add_actual(out, trial, example);
    if (result->verdict != VERDICT_WRONG) {
        bool to_file = trial->program->output_file != NULL;
        add_last_lines(out, to_file ? "report.output_file" : "report.standard_output",
                       &example->streams[PROCESS_OUTPUT]);
    }
    add_last_lines(out, "report.standard_error", &example->streams[PROCESS_ERRORS]);
}

static void add_simplest(struct document *out, const struct trial *trial)
{
    const struct result *result = trial->report.failures[0];
    add_heading(out, "report.simplest", NO_FACTS);
    add_example(out, trial, trial_simplest(trial));

    struct work work = {.limit = WORK_DEFAULT_LIMIT};
    struct solution solution;
    struct canvas canvas = {&out->text, out->language, out->has_color};
    if (result->expected == 0) {
        add_heading(out, "report.already_won", NO_FACTS);
        draw_won_board(canvas, result->board);
    } else if (solver_solve(trial->suite->table, ALGORITHM_IDDFS, result->board, TURN_ANY, &work,
                            &solution) == OUTCOME_SOLVED) {
        add_heading(out, "report.solution", NO_FACTS);
        draw_steps(canvas, result->board, &solution);
    }
    /* A drawing ends with an empty line, but here each part starts with one. */
    out->text.length -= out->text.length > 0;
}

static void add_other_verdicts(struct document *out, const struct trial *trial)
{
    for (enum verdict verdict = VERDICT_WRONG; verdict < VERDICT_COUNT; verdict++) {
        const struct example_run *example = &trial->examples[verdict];
        if (example->exists && example != trial_simplest(trial)) {
            add_heading(out, "report.simplest_with",
                        FACTS(fact_word("verdict", verdict_ids[verdict])));
            add_example(out, trial, example);
        }
    }
}

static void add_findings(struct document *out, const struct report *report)
{
    for (int i = 0; i < report->finding_count; i++) {
        const struct finding *finding = &report->findings[i];
        struct sentence place = sentence_of(
            out->language, "report.place",
            FACTS(fact_word("file", report->source_name), fact_number("line", finding->line)));
        document_add(out, "\n");
        document_add_styled(out, STYLE_BAD, place.text);
        document_add(out, "\n");
        document_show(out, "  | ", finding->text, strlen(finding->text));
        document_fold(out, "", remark_on_finding(out->language, finding).text);
        document_say(out, "report.evidence", FACTS(fact_word("message", finding->message)));
    }
}

static void add_diagnosis(struct document *out, const struct trial *trial)
{
    const struct report *report = &trial->report;
    for (int i = 0; i < report->diagnosis.mistake_count; i++) {
        struct remark remark = remark_on_mistake(out->language, report->diagnosis.mistakes[i]);
        document_add(out, "\n");
        add_label(out, STYLE_MARKED, "report.mistake");
        document_say(out, "report.mistake_name", FACTS(fact_word("name", remark.text)));
        document_fold(out, "", remark.advice);
    }
    struct remark conclusion = remark_on_conclusion(out->language, report);
    if (report->diagnosis.mistake_count == 0 && conclusion.text[0] != '\0') {
        struct sentence too_few = sentence_of(out->language, "report.too_few", NO_FACTS);
        document_add(out, "\n");
        document_add(out, trial->finished < CHOSEN_BOARD_COUNT ? too_few.text : conclusion.text);
        document_add(out, "\n");
    }
    for (int i = 0; i < report->patterns.count; i++) {
        const struct pattern *pattern = &report->patterns.items[i];
        struct remark remark = remark_on_pattern(out->language, report, pattern);
        add_paragraph(out, "report.pattern", remark.text);
        for (int j = 0; j < pattern->mistake_count; j++) {
            document_fold(out, "", remark_on_mistake(out->language, pattern->mistakes[j]).advice);
        }
        if (remark.board != NULL) {
            char rows[BOARD_TEXT_SIZE];
            document_add(out, "\n");
            document_add(out, draw_board(*remark.board, rows));
        }
    }
}

static void add_pass(struct document *out, const struct trial *trial)
{
    add_label(out, STYLE_GOOD, "report.passed");
    document_say(out, "report.passed_on", FACTS(fact_count("run", trial->finished)));
    if (trial->finished < CLASSIC_BOARDS) {
        document_fold(out, "", sentence_of(out->language, "report.no_proof", NO_FACTS).text);
        add_flag_hint(out, trial, "hint.all");
    }
}

void text_report_add_slowest(struct document *out, const struct trial *trial)
{
    char rows[BOARD_LINE_SIZE];
    board_in_one_line(trial->suite->results[trial->slowest].board, rows);
    struct sentence seconds = in_seconds(trial->slowest_time, true);
    document_say(out, "report.slowest",
                 FACTS(fact_word("seconds", seconds.text), fact_word("board", rows)));
}

static void add_warnings(struct document *out, const struct trial *trial)
{
    struct remark warnings[WARNINGS_MAX];
    int count = remarks_on_warnings(out->language, &trial->report, warnings);
    for (int i = 0; i < count; i++) {
        add_paragraph(out, "report.warning", warnings[i].text);
    }
    if (report_suspects_files(&trial->report)) {
        add_flag_hint(out, trial, "hint.files");
    }
}

void text_report_add(struct document *out, const struct trial *trial)
{
    if (trial->failed == 0) {
        add_pass(out, trial);
        add_warnings(out, trial);
    } else {
        add_counts(out, trial);
        /* These come early, because a program that uses files fails for that reason alone. */
        add_warnings(out, trial);
        add_simplest(out, trial);
        add_other_verdicts(out, trial);
        add_findings(out, &trial->report);
        add_diagnosis(out, trial);
    }
    document_add(out, "\n");
    text_report_add_slowest(out, trial);
}
