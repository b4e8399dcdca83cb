#include "lib/problem/problem.h"

#include "lib/base/json_string.h"
#include "lib/problem/sentence.h"

#define TYPE_PREFIX "urn:fourline:problem:"

bool problem_set(struct problem *problem, enum reason reason, struct facts facts)
{
    problem->reason = reason;
    problem->pointer[0] = '\0';
    sentence_write(reason_wordings[reason].pattern, facts, problem->detail, sizeof problem->detail);
    facts_write_members(facts, problem->members, sizeof problem->members);
    return false;
}

void problem_add_facts(struct problem *problem, struct facts facts)
{
    size_t used = strlen(problem->members);
    facts_write_members(facts, problem->members + used, sizeof problem->members - used);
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

const struct code_wording *problem_code_of(enum reason reason)
{
    return &code_wordings[reason_wordings[reason].code];
}

void problem_render(struct buffer *out, const struct problem *problem)
{
    const struct code_wording *code = problem_code_of(problem->reason);
    buffer_add_text(out, "{\"title\":\"");
    buffer_add_text(out, code->title);
    buffer_add_text(out, "\",\"status\":");
    buffer_add_number(out, code->status);
    buffer_add_text(out, ",\"code\":\"");
    buffer_add_text(out, code->word);
    buffer_add_char(out, '"');
    if (problem->pointer[0] != '\0') {
        buffer_add_text(out, ",\"pointer\":");
        json_string_render(out, problem->pointer);
    }
    buffer_add_text(out, ",\"detail\":");
    json_string_render(out, problem->detail);
    buffer_add_text(out, ",\"type\":\"" TYPE_PREFIX);
    buffer_add_text(out, code->word);
    buffer_add_text(out, "\",\"reason\":\"");
    buffer_add_text(out, reason_wordings[problem->reason].word);
    buffer_add_char(out, '"');
    buffer_add_text(out, problem->members);
    buffer_add_char(out, '}');
}

#define FIXED_BODY(title, status, code, detail, reason)                                            \
    "{\"title\":\"" title "\",\"status\":" #status ",\"code\":\"" code "\",\"detail\":\"" detail   \
    "\",\"type\":\"" TYPE_PREFIX code "\",\"reason\":\"" reason "\"}\n"

const char *problem_fixed_body(enum reason reason)
{
    if (reason == REASON_BUFFERS_FULL) {
        return FIXED_BODY("Overloaded", 503, "overloaded", BUFFERS_FULL_DETAIL, "buffers_full");
    }
    return FIXED_BODY("Internal error", 500, "internal", NO_MEMORY_DETAIL, "out_of_memory");
}
