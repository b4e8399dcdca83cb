#include "lib/check/report_json.h"

#include "lib/base/json.h"
#include "lib/check/report_words.h"
#include "lib/search/render.h"

/* Leaves the object open. */
static void begin_remark(struct buffer *out, const struct remark *remark)
{
    bool is_mistake = remark->advice[0] != '\0';
    json_begin_object(out, NULL);
    json_add_string(out, "id", remark->id);
    json_add_string(out, is_mistake ? "name" : "detail", remark->text);
    if (is_mistake) {
        json_add_string(out, "advice", remark->advice);
    }
    facts_add_members(out, (struct facts){remark->members, REMARK_MEMBERS_MAX});
    if (remark->board != NULL) {
        render_board(out, "board", *remark->board);
    }
}

static void add_mistakes(struct buffer *out, const struct mistake *mistakes, int count)
{
    json_begin_array(out, "mistakes");
    for (int i = 0; i < count; i++) {
        struct remark remark = remark_on_mistake(LANGUAGE_ENGLISH, mistakes[i]);
        begin_remark(out, &remark);
        json_end_object(out);
    }
    json_end_array(out);
}

static void add_patterns(struct buffer *out, const struct report *report)
{
    json_begin_array(out, "patterns");
    for (int i = 0; i < report->patterns.count; i++) {
        const struct pattern *pattern = &report->patterns.items[i];
        struct remark remark = remark_on_pattern(LANGUAGE_ENGLISH, report, pattern);
        begin_remark(out, &remark);
        if (pattern->mistake_count > 0) {
            add_mistakes(out, pattern->mistakes, pattern->mistake_count);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

static void add_warnings(struct buffer *out, const struct report *report)
{
    struct remark remarks[WARNINGS_MAX];
    int count = remarks_on_warnings(LANGUAGE_ENGLISH, report, remarks);
    json_begin_array(out, "warnings");
    for (int i = 0; i < count; i++) {
        begin_remark(out, &remarks[i]);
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
}

void report_render(struct buffer *out, const struct report *report)
{
    const struct diagnosis *diagnosis = &report->diagnosis;
    json_begin_object(out, NULL);
    add_counts(out, report);
    json_add_string(out, "diagnosis", finding_ids[diagnosis->finding]);
    add_mistakes(out, diagnosis->mistakes, diagnosis->mistake_count);
    add_patterns(out, report);
    add_warnings(out, report);
    json_begin_array(out, "more_boards");
    for (int i = 0; i < diagnosis->more_count; i++) {
        render_board(out, NULL, diagnosis->more_boards[i]);
    }
    json_end_array(out);
    json_begin_array(out, "failures");
    for (size_t i = 0; i < report->failures_listed; i++) {
        json_begin_object(out, NULL);
        add_failure(out, report->failures[i]);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}
