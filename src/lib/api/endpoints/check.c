/* GET /check lists the chosen boards. POST /check takes what a program printed for each board, and
 * replies with the same report as the command makes. The server never runs a program. */
#include <stdlib.h>

#include "lib/api/endpoints/endpoints.h"
#include "lib/check/boards.h"
#include "lib/check/report.h"
#include "lib/search/render.h"

enum { BOARD, OUTPUT, EXIT_STATUS, SIGNAL, STOPPED, INPUT, MEMBER_COUNT };
enum { SIGNAL_MAX = 127 };

/* The words of `stopped`. The first two follow enum cutoff. */
static const char *const stops[] = {"time_out", "flood", "not_run"};
enum { STOPPED_NEVER = -1, STOPPED_NOT_RUN = 2, STOP_COUNT = 3 };

static bool list_boards(struct call *call)
{
    struct buffer *out = &call->reply.buffer;
    json_begin_object(out, NULL);
    json_begin_array(out, "boards");
    for (size_t i = 0; i < CHOSEN_BOARD_COUNT; i++) {
        render_board(out, NULL, chosen_board(i));
    }
    json_end_array(out);
    json_end_object(out);
    return call_finish_json(call);
}

static bool read_output(const struct field *field, const char **output, cJSON **owner)
{
    *output = field_is_given(field) ? field_read_text(field, TERM_STRING, owner) : "";
    return *output != NULL;
}

/* A board counts once, however often it is sent, and fails if any of its runs did. */
static void merge_latest_if_repeated(struct suite *suite)
{
    struct result *latest = &suite->results[suite->count - 1];
    const struct result *found = suite_find(suite, suite->count - 1, latest->board);
    if (latest->layout != LAYOUT_PLAIN || found == NULL) {
        return;
    }
    struct result *earlier = &suite->results[found - suite->results];
    if (result_has_failed(earlier) || latest->verdict == VERDICT_NOT_RUN) {
        free(latest->output);
    } else {
        *earlier = *latest;
    }
    suite->count--;
}

/* The caller deletes `owner`, which holds the output meanwhile. */
static bool add_result(struct suite *suite, const struct field *item, cJSON **owner)
{
    struct field members[MEMBER_COUNT] = {
        [BOARD].name = "board",   [OUTPUT].name = "output",   [EXIT_STATUS].name = "exit_status",
        [SIGNAL].name = "signal", [STOPPED].name = "stopped", [INPUT].name = "input",
    };
    struct board board;
    const char *output = "";
    long long exit_status = 0;
    long long signal = 0;
    int stopped = STOPPED_NEVER;
    int layout = LAYOUT_PLAIN;
    if (!field_read_members(item, members, MEMBER_COUNT) ||
        !field_read_board(&members[BOARD], (struct reading){.size = CLASSIC_SIZE}, &board) ||
        !read_output(&members[OUTPUT], &output, owner) ||
        !field_read_number(&members[EXIT_STATUS], INT_MIN, INT_MAX, &exit_status) ||
        !field_read_number(&members[SIGNAL], 1, SIGNAL_MAX, &signal) ||
        !field_read_choice(&members[STOPPED], stops, STOP_COUNT, &stopped) ||
        !field_read_choice(&members[INPUT], layout_ids, LAYOUT_COUNT, &layout)) {
        return false;
    }
    struct result *result = suite_add(suite, board, (enum layout)layout);
    if (result != NULL && stopped == STOPPED_NOT_RUN) {
        return true;
    }
    struct ending ending = {.cutoff = (enum cutoff)(CUTOFF_TIME + stopped),
                            .signal = (long)signal,
                            .exit_status = (long)exit_status};
    return (result != NULL && result_judge(result, ending, output, strlen(output))) ||
           problem_set_no_memory(item->problem);
}

static bool read_results(struct call *call, struct suite *suite)
{
    const struct field *results = call->input->fields;
    bool any_plain = false;
    for (struct field item = {.parent = results, .problem = call->problem};
         (size_t)item.index < call->input->body.count; item.index++) {
        cJSON *owner = NULL;
        item.value = json_next_item(results->value, item.value);
        bool is_added = add_result(suite, &item, &owner);
        cJSON_Delete(owner);
        if (!is_added) {
            return false;
        }
        any_plain |= suite->results[suite->count - 1].layout == LAYOUT_PLAIN;
        merge_latest_if_repeated(suite);
    }
    /* With nothing to mark, the report would say that the program has passed. */
    return any_plain || field_fail(results, REASON_MISSING_FIELD,
                                   FACTS(fact_word("field", results->name),
                                         fact_word("input", layout_ids[LAYOUT_PLAIN]),
                                         fact_term("expected", TERM_OBJECT)));
}

static bool explain_results(struct call *call, struct suite *suite)
{
    if (!read_results(call, suite)) {
        return false;
    }
    call->work.limit = (uint64_t)call->service->max_nodes;
    call_limit_nodes(call, COST_OF_DIAGNOSIS_NODE);
    struct report report;
    if (!report_make(&report, suite, &call->work)) {
        return problem_set_no_memory(call->problem);
    }
    call->stopped_searches += call->work.stop == STOP_NODE_LIMIT;
    report_render(&call->reply.buffer, &report, call->language);
    return call_finish_json(call);
}

bool endpoint_check(struct call *call)
{
    if (strcmp(call->request.method, "POST") != 0) {
        return list_boards(call);
    }
    call->is_diagnosis = true;
    if (call->lane == LANE_WORKER) {
        return call_defer(call);
    }
    struct suite suite = {.table = call->service->table};
    bool answered = explain_results(call, &suite);
    suite_free(&suite);
    return answered;
}
