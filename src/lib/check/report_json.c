#include "lib/check/report_json.h"

#include "lib/base/json_string.h"
#include "lib/check/report_words.h"
#include "lib/search/render.h"

/* Starts a member, behind a comma unless it is the first of its object. */
static void add_name(struct buffer *out, const char *name)
{
    bool first = out->length > 0 && out->data[out->length - 1] == '{';
    buffer_add_text(out, first ? "\"" : ",\"");
    buffer_add_text(out, name);
    buffer_add_text(out, "\":");
}

static void add_string(struct buffer *out, const char *name, const char *text)
{
    add_name(out, name);
    json_string_render(out, text);
}

static void add_number(struct buffer *out, const char *name, long long number)
{
    add_name(out, name);
    buffer_add_text(out, number < 0 ? "-" : "");
    buffer_add_number(out,
                      number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number);
}

static void add_boolean(struct buffer *out, const char *name, bool value)
{
    add_name(out, name);
    render_boolean(out, value);
}

static void open_array(struct buffer *out, const char *name)
{
    add_name(out, name);
    buffer_add_char(out, '[');
}

/* Leaves the object open. */
static void add_remark(struct buffer *out, int index, const struct remark *remark)
{
    buffer_add_text(out, index > 0 ? ",{" : "{");
    add_string(out, "id", remark->id);
    add_string(out, remark->advice != NULL ? "name" : "detail", remark->text);
    if (remark->advice != NULL) {
        add_string(out, "advice", remark->advice);
    }
    buffer_add_text(out, remark->members);
}

static void add_mistakes(struct buffer *out, const struct mistake *mistakes, int count)
{
    open_array(out, "mistakes");
    for (int i = 0; i < count; i++) {
        struct remark remark = remark_on_mistake(mistakes[i]);
        add_remark(out, i, &remark);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void add_patterns(struct buffer *out, const struct report *report)
{
    open_array(out, "patterns");
    for (int i = 0; i < report->patterns.count; i++) {
        const struct pattern *pattern = &report->patterns.items[i];
        struct remark remark = remark_on_pattern(report, pattern);
        add_remark(out, i, &remark);
        if (pattern->mistake_count > 0) {
            add_mistakes(out, pattern->mistakes, pattern->mistake_count);
        }
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void add_warnings(struct buffer *out, const struct report *report)
{
    struct remark remarks[LAYOUT_COUNT];
    int count = remarks_on_warnings(report, remarks);
    open_array(out, "warnings");
    for (int i = 0; i < count; i++) {
        add_remark(out, i, &remarks[i]);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void add_counts(struct buffer *out, const struct report *report)
{
    size_t not_run = report->verdicts[VERDICT_NOT_RUN];
    add_boolean(out, "passed", report_has_passed(report));
    add_boolean(out, "exhaustive", report->total - not_run == CLASSIC_BOARDS);
    add_number(out, "total", (long)report->total);
    add_number(out, "failed", (long)report->failed);
    add_number(out, "not_run", (long)not_run);
    add_name(out, "verdicts");
    buffer_add_char(out, '{');
    for (enum verdict verdict = VERDICT_WRONG; verdict < VERDICT_COUNT; verdict++) {
        if (report->verdicts[verdict] > 0) {
            add_number(out, verdict_wordings[verdict].id, (long)report->verdicts[verdict]);
        }
    }
    buffer_add_char(out, '}');
}

static void add_failure(struct buffer *out, const struct result *result)
{
    add_name(out, "board");
    render_board(out, result->board);
    add_number(out, "expected", result->expected);
    add_string(out, "output", result->output);
    if (result->truncated) {
        add_boolean(out, "truncated", true);
    }
    add_string(out, "verdict", verdict_wordings[result->verdict].id);
    if (result->verdict == VERDICT_EXIT_STATUS || result->verdict == VERDICT_CRASH) {
        add_number(out, result->verdict == VERDICT_CRASH ? "signal" : "exit_status",
                   result->number);
    }
    if (result->expected == 0) {
        add_name(out, "lines");
        render_lines(out, result->board);
    }
}

void report_render(struct buffer *out, const struct report *report)
{
    const struct diagnosis *diagnosis = &report->diagnosis;
    buffer_add_char(out, '{');
    add_counts(out, report);
    add_string(out, "diagnosis", finding_ids[diagnosis->finding]);
    add_mistakes(out, diagnosis->mistakes, diagnosis->mistake_count);
    add_patterns(out, report);
    add_warnings(out, report);
    open_array(out, "more_boards");
    for (int i = 0; i < diagnosis->more_count; i++) {
        buffer_add_text(out, i > 0 ? "," : "");
        render_board(out, diagnosis->more_boards[i]);
    }
    buffer_add_char(out, ']');
    open_array(out, "failures");
    for (size_t i = 0; i < report->failures_listed; i++) {
        buffer_add_text(out, i > 0 ? ",{" : "{");
        add_failure(out, report->failures[i]);
        buffer_add_char(out, '}');
    }
    buffer_add_text(out, "]}");
}
