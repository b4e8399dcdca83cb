#include "wire/problem.h"

#include <stdio.h>

#include "wire/json_string.h"

#define NO_MEMORY_DETAIL "the server ran out of memory for this request"
#define OVER_BUDGET_DETAIL "the server's buffers are full; try again in a moment"

static const struct {
    unsigned status;
    const char *code;
    const char *title;
} kinds[] = {
    [PROBLEM_INVALID_JSON] = {400, "invalid_json", "Invalid JSON"},
    [PROBLEM_EMPTY_BODY] = {400, "empty_body", "Empty body"},
    [PROBLEM_BAD_REQUEST] = {400, "bad_request", "Bad request"},
    [PROBLEM_NOT_FOUND] = {404, "not_found", "Not found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Method not allowed"},
    [PROBLEM_BODY_TOO_LARGE] = {413, "body_too_large", "Body too large"},
    [PROBLEM_INVALID_BOARD] = {422, "invalid_board", "Invalid board"},
    [PROBLEM_INVALID_FIELD] = {422, "invalid_field", "Invalid field"},
    [PROBLEM_TOO_MANY] = {422, "too_many", "Too many"},
    [PROBLEM_NO_SUCH_PUZZLE] = {422, "no_such_puzzle", "No such puzzle"},
    [PROBLEM_INTERNAL] = {500, "internal", "Internal error"},
    [PROBLEM_OVERLOADED] = {503, "overloaded", "Overloaded"},
};

void problem_set_from_list(struct problem *problem, enum problem_code code, const char *format,
                           va_list arguments)
{
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    problem->code = code;
    problem->pointer[0] = '\0';
}

bool problem_set(struct problem *problem, enum problem_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    problem_set_from_list(problem, code, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_set_no_memory(struct problem *problem)
{
    return problem_set(problem, PROBLEM_INTERNAL, NO_MEMORY_DETAIL);
}

bool problem_set_buffer_failure(struct problem *problem, const struct buffer *failed)
{
    if (failed->state == BUFFER_OVER_BUDGET) {
        return problem_set(problem, PROBLEM_OVERLOADED, OVER_BUDGET_DETAIL);
    }
    return problem_set_no_memory(problem);
}

unsigned problem_status(enum problem_code code)
{
    return kinds[code].status;
}

void problem_render(struct buffer *out, const struct problem *problem)
{
    buffer_add_text(out, "{\"title\":\"");
    buffer_add_text(out, kinds[problem->code].title);
    buffer_add_text(out, "\",\"status\":");
    buffer_add_number(out, kinds[problem->code].status);
    buffer_add_text(out, ",\"code\":\"");
    buffer_add_text(out, kinds[problem->code].code);
    buffer_add_char(out, '"');
    if (problem->pointer[0] != '\0') {
        buffer_add_text(out, ",\"pointer\":");
        json_string_render(out, problem->pointer);
    }
    buffer_add_text(out, ",\"detail\":");
    json_string_render(out, problem->detail);
    buffer_add_char(out, '}');
}

const char *problem_fixed_body(enum problem_code code)
{
    if (code == PROBLEM_OVERLOADED) {
        return "{\"title\":\"Overloaded\",\"status\":503,\"code\":\"overloaded\","
               "\"detail\":\"" OVER_BUDGET_DETAIL "\"}\n";
    }
    return "{\"title\":\"Internal error\",\"status\":500,\"code\":\"internal\","
           "\"detail\":\"" NO_MEMORY_DETAIL "\"}\n";
}
