#include "lib/problem/problem.h"

#include "lib/base/json.h"

#define TYPE_PREFIX "urn:fourline:problem:"

bool problem_set(struct problem *problem, enum reason reason, struct facts facts)
{
    problem->reason = reason;
    problem->pointer[0] = '\0';
    message_set(&problem->message, reason_wordings[reason].key, facts);
    return false;
}

void problem_add_facts(struct problem *problem, struct facts facts)
{
    message_add_facts(&problem->message, facts);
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

const struct code_wording *problem_code_of(enum reason reason)
{
    return &code_wordings[reason_wordings[reason].code];
}

void problem_render(struct buffer *out, const char *name, const struct problem *problem)
{
    const struct code_wording *code = problem_code_of(problem->reason);
    char room[sizeof TYPE_PREFIX "unsupported_media_type"];
    struct buffer type = buffer_over(room, sizeof room);
    buffer_add_text(&type, TYPE_PREFIX);
    buffer_add_text(&type, code->word);

    json_begin_object(out, name);
    json_add_string(out, "title", code->title);
    json_add_number(out, "status", code->status);
    json_add_string(out, "code", code->word);
    if (problem->pointer[0] != '\0') {
        json_add_string(out, "pointer", problem->pointer);
    }
    json_add_string(out, "detail", message_text(&problem->message, LANGUAGE_ENGLISH).text);
    json_add_string(out, "type", buffer_string(&type));
    json_add_string(out, "reason", reason_wordings[problem->reason].word);
    struct fact facts[MESSAGE_FACTS_MAX];
    facts_add_members(out, message_facts(&problem->message, facts));
    json_end_object(out);
}

/* A reply keeps no room of its own, so these two are constants. A test holds them to the catalogue.
 */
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
