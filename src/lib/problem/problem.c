#include "lib/problem/problem.h"

#include "lib/base/json.h"
#include "lib/search/render.h"

#define TYPE_PREFIX "urn:fourline:problem:"

#define CODE_WORDING(name, word, status) {status, word, TYPE_PREFIX word, "title." word},
#define REASON_WORDING(name, word, code) {PROBLEM_##code, word, "reason." word},
#define TERM_KEY(name, word) "term." word,
const struct code_wording code_wordings[] = {CODE_ROWS(CODE_WORDING)};
const struct reason_wording reason_wordings[] = {REASON_ROWS(REASON_WORDING)};
const char *const term_keys[] = {TERM_ROWS(TERM_KEY)};

bool problem_set(struct problem *problem, enum reason reason, struct facts facts)
{
    problem->reason = reason;
    problem->pointer[0] = '\0';
    problem->trace = NULL;
    message_set(&problem->message, reason_wordings[reason].key, facts);
    return false;
}

void problem_add_facts(struct problem *problem, struct facts facts)
{
    message_add_facts(&problem->message, facts);
}

bool problem_add_rows(struct problem *problem, struct board board, int count)
{
    char letters[BOARD_SIZE_MAX][BOARD_SIZE_MAX + 1] = {{0}};
    const char *rows[BOARD_SIZE_MAX];
    for (int row = 0; row < count; row++) {
        board_row_letters(board, row, letters[row]);
        rows[row] = letters[row];
    }
    problem_add_facts(problem, FACTS(fact_list("rows", rows, count)));
    return false;
}

struct fact problem_fact(const struct problem *problem, const char *name)
{
    struct fact room[MESSAGE_FACTS_MAX];
    struct facts facts = message_facts(&problem->message, room);
    for (size_t i = 0; i < facts.count; i++) {
        if (strcmp(facts.items[i].name, name) == 0) {
            return facts.items[i];
        }
    }
    return NO_FACT;
}

bool problem_set_no_memory(struct problem *problem)
{
    return problem_set(problem, REASON_OUT_OF_MEMORY, NO_FACTS);
}

bool problem_set_buffer_failure(struct problem *problem, const struct buffer *failed)
{
    bool over_budget = failed->state == BUFFER_OVER_BUDGET;
    return problem_set(problem, over_budget ? REASON_BUFFERS_FULL : REASON_OUT_OF_MEMORY, NO_FACTS);
}

static bool set_interruption(struct problem *problem, enum stop stop)
{
    bool cancelled = stop == STOP_CANCELLED;
    return problem_set(problem, cancelled ? REASON_SEARCH_CANCELLED : REASON_OUT_OF_MEMORY,
                       NO_FACTS);
}

bool problem_set_stopped_search(struct problem *problem, const struct work *work,
                                struct board board, int steps_at_least)
{
    if (work->stop != STOP_NODE_LIMIT && work->stop != STOP_MEMORY_LIMIT) {
        return set_interruption(problem, work->stop);
    }
    bool by_nodes = work->stop == STOP_NODE_LIMIT;
    problem_set(problem, by_nodes ? REASON_NODE_LIMIT : REASON_MEMORY_LIMIT,
                FACTS(fact_number("nodes", (long long)work->nodes),
                      fact_number("steps_at_least", steps_at_least),
                      fact_if(by_nodes, fact_number("max", (long long)work->limit))));
    return problem_add_rows(problem, board, board.size);
}

bool problem_set_stopped_drawing(struct problem *problem, const struct work *work)
{
    if (work->stop != STOP_NODE_LIMIT) {
        return set_interruption(problem, work->stop);
    }
    /* No one board is at issue, so the bound is the one that holds for every board. */
    return problem_set(problem, REASON_DRAWING_LIMIT,
                       FACTS(fact_number("nodes", (long long)work->nodes),
                             fact_number("steps_at_least", 0),
                             fact_number("max", (long long)work->limit)));
}

bool problem_check_range(struct problem *problem, enum range_fault fault)
{
    enum reason reason = fault == RANGE_REVERSED ? REASON_REVERSED_RANGE : REASON_STEPS_WITH_RANGE;
    return fault == RANGE_VALID || problem_set(problem, reason, NO_FACTS);
}

bool problem_check_matches(struct problem *problem, const struct puzzle_index *index,
                           struct puzzle_filter filter, size_t count)
{
    size_t matches = puzzles_count(index, filter);
    if (matches == 0) {
        int most = puzzles_steps_max(filter.size);
        bool hardest_lack_unique = filter.size == CLASSIC_SIZE;
        return problem_set(
            problem, REASON_NO_MATCH,
            FACTS(fact_number("size", filter.size), fact_number("max", most),
                  fact_if(hardest_lack_unique, fact_number("no_unique_steps", most))));
    }
    return count <= matches || problem_set(problem, REASON_FEW_MATCHES,
                                           FACTS(fact_number("found", (long long)count),
                                                 fact_number("max", (long long)matches)));
}

const struct code_wording *problem_code_of(enum reason reason)
{
    return &code_wordings[reason_wordings[reason].code];
}

void problem_render(struct buffer *out, const char *name, const struct problem *problem,
                    enum language language)
{
    const struct code_wording *code = problem_code_of(problem->reason);
    json_begin_object(out, name);
    json_add_string(out, "title", sentence_of(language, code->title_key, NO_FACTS).text);
    json_add_number(out, "status", code->status);
    json_add_string(out, "code", code->word);
    if (problem->pointer[0] != '\0') {
        json_add_string(out, "pointer", problem->pointer);
    }
    json_add_string(out, "detail", message_text(&problem->message, language).text);
    json_add_string(out, "type", code->type);
    json_add_string(out, "reason", reason_wordings[problem->reason].word);
    struct fact facts[MESSAGE_FACTS_MAX];
    facts_add_members(out, message_facts(&problem->message, facts));
    if (problem->trace != NULL) {
        render_trace(out, problem->trace);
    }
    json_end_object(out);
}

/* A test checks that these two bodies are what problem_render() would write. */
#define FIXED_BODY(title, status, code, detail, reason)                                            \
    "{\"title\":\"" title "\",\"status\":" #status ",\"code\":\"" code "\",\"detail\":\"" detail   \
    "\",\"type\":\"" TYPE_PREFIX code "\",\"reason\":\"" reason "\"}\n"

const char *problem_fixed_body(enum reason reason)
{
    if (reason == REASON_BUFFERS_FULL) {
        return FIXED_BODY("Overloaded", 503, "overloaded",
                          "the server's buffers are full; try again in a moment", "buffers_full");
    }
    return FIXED_BODY("Internal error", 500, "internal",
                      "the server ran out of memory for this request", "out_of_memory");
}
