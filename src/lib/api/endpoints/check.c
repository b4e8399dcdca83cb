#include "lib/api/endpoints/endpoints.h"
#include "lib/check/boards.h"
#include "lib/check/report_json.h"
#include "lib/check/report_words.h"
#include "lib/search/render.h"

enum { BOARD, OUTPUT, EXIT_STATUS, SIGNAL, STOPPED, INPUT, MEMBER_COUNT };
enum { SIGNAL_MAX = 127 };

/* The words of `stopped`. The first two follow enum cutoff. */
static const char *const stops[] = {"time_out", "flood", "not_run"};
enum { STOPPED_NEVER = -1, STOPPED_NOT_RUN = 2, STOP_COUNT = 3 };

static bool list_boards(struct call *call, struct suite *suite)
{
    if (!call_read_fields(call, NULL, 0, FORM_JSON)) {
        return false;
    }
    if (!boards_add_chosen(suite)) {
        return problem_set_no_memory(call->problem);
    }
    struct buffer *out = &call->reply.buffer;
    buffer_add_text(out, "{\"boards\":[");
    for (size_t i = 0; i < suite->count; i++) {
        buffer_add_text(out, i > 0 ? "," : "");
        render_board(out, suite->results[i].board);
    }
    buffer_add_text(out, "]}");
    return call_finish_json(call);
}

static bool decode_output(const struct field *field, const char **output, struct problem *problem)
{
    *output = field_is_given(field) ? decode_string_of(field) : "";
    return *output != NULL || decode_fail_type(field, TERM_STRING, problem);
}

static bool add_result(struct suite *suite, const struct field *item, struct problem *problem)
{
    struct field members[MEMBER_COUNT] = {
        [BOARD].name = "board",   [OUTPUT].name = "output",   [EXIT_STATUS].name = "exit_status",
        [SIGNAL].name = "signal", [STOPPED].name = "stopped", [INPUT].name = "input",
    };
    struct board board;
    const char *output = "";
    struct ending ending = {0};
    int stopped = STOPPED_NEVER;
    int layout = LAYOUT_PLAIN;
    if (!decode_object(item, members, MEMBER_COUNT, problem) ||
        !decode_board(&members[BOARD], CLASSIC_SIZE, &board, problem) ||
        !decode_output(&members[OUTPUT], &output, problem) ||
        !decode_number(&members[EXIT_STATUS], INT_MIN, INT_MAX, &ending.exit_status, problem) ||
        !decode_number(&members[SIGNAL], 1, SIGNAL_MAX, &ending.signal, problem) ||
        !decode_choice(&members[STOPPED], stops, STOP_COUNT, &stopped, problem) ||
        !decode_choice(&members[INPUT], layout_ids, LAYOUT_COUNT, &layout, problem)) {
        return false;
    }
    struct result *result = suite_add(suite, board, (enum layout)layout);
    if (result != NULL && stopped == STOPPED_NOT_RUN) {
        return true;
    }
    ending.cutoff = (enum cutoff)(CUTOFF_TIME + stopped);
    return (result != NULL && result_judge(result, ending, output, strlen(output))) ||
           problem_set_no_memory(problem);
}

static bool read_results(struct call *call, struct suite *suite)
{
    struct field results = {.name = "results"};
    if (!call_read_fields(call, &results, 1, FORM_JSON_WITH_LIST) ||
        !decode_array(&results, call->body.list.count, REPORT_RESULTS_MAX, call->problem)) {
        return false;
    }
    bool any_plain = false;
    for (int index = 0; index < call->body.list.count; index++) {
        cJSON *json = body_next_item(&call->body, call->problem);
        if (json == NULL) {
            return false;
        }
        struct field item = {.index = index, .parent = &results, .json = json};
        bool added = add_result(suite, &item, call->problem);
        cJSON_Delete(json);
        if (!added) {
            return false;
        }
        any_plain |= suite->results[index].layout == LAYOUT_PLAIN;
    }
    /* With nothing to mark, the report would say that the program has passed. */
    return any_plain || field_fail(&results, call->problem, REASON_MISSING_FIELD,
                                   FACTS(fact_word("field", "a result with plain input"),
                                         fact_term("expected", TERM_OBJECT)));
}

static bool explain_results(struct call *call, struct suite *suite)
{
    const struct field no_max_nodes = {0};
    if (!read_results(call, suite) || !call_limit_work(call, &no_max_nodes, CLASSIC_SIZE)) {
        return false;
    }
    struct report report;
    if (!report_make(&report, suite, &call->work)) {
        bool cancelled = call->work.stop == STOP_CANCELLED;
        return cancelled ? problem_set(call->problem, REASON_SEARCH_CANCELLED, NO_FACTS)
                         : problem_set_no_memory(call->problem);
    }
    call->stopped_searches += call->work.stop == STOP_NODE_LIMIT;
    report_render(&call->reply.buffer, &report);
    return call_finish_json(call);
}

bool endpoint_check(struct call *call)
{
    if (!call->on_search_thread) {
        return call_defer(call);
    }
    struct suite suite = {.table = call->service->table};
    bool is_post = strcmp(call->request.method, "POST") == 0;
    bool answered = is_post ? explain_results(call, &suite) : list_boards(call, &suite);
    suite_free(&suite);
    return answered;
}
