#include "lib/api/call_input.h"

#include "lib/api/target.h"
#include "lib/input/board_json.h"
#include "lib/input/json_walk.h"

static bool take_parameter(char **query, struct field *fields, int count, struct problem *problem)
{
    struct parameter parameter;
    if (!target_take_parameter(query, &parameter)) {
        return problem_set(problem, REASON_BAD_PARAMETER,
                           FACTS(fact_quote("found", parameter.name)));
    }
    /* Browser libraries add `_` to defeat caches. */
    bool empty = parameter.name[0] == '\0' && parameter.value == NULL;
    if (empty || strcmp(parameter.name, "_") == 0) {
        return true;
    }
    struct field *field = fields_claim(fields, count, NULL, parameter.name, problem);
    if (field == NULL) {
        return false;
    }
    field->text = parameter.value != NULL ? parameter.value : "";
    field->text_length = strlen(field->text);
    return true;
}

/* A form in a file may have a field on each line. Left as part of a board, such a line would be
 * skipped as a title, and its option lost. */
static void separate_lines(char *form)
{
    for (char *end = strpbrk(form, "\r\n"); end != NULL; end = strpbrk(end + 1, "\r\n")) {
        size_t gap = strspn(end, "\r\n");
        if (body_starts_with_field(end + gap)) {
            memset(end, '&', gap);
        }
        end += gap - 1;
    }
}

/* The fields point into `decoded`, which must be empty. */
static bool read_parameters(struct call *call, const char *encoded, size_t length,
                            struct buffer *decoded, struct field *fields, int count)
{
    if (memchr(encoded, '\0', length) != NULL) {
        return problem_set(call->problem, REASON_BAD_PARAMETER,
                           FACTS(fact_quote("found", encoded)));
    }
    decoded->budget = call->reply.buffer.budget;
    buffer_add(decoded, encoded, length);
    buffer_add_char(decoded, '\0');
    if (decoded->state != BUFFER_OK) {
        return problem_set_buffer_failure(call->problem, decoded);
    }
    separate_lines(decoded->data);
    for (char *rest = decoded->data; rest != NULL;) {
        if (!take_parameter(&rest, fields, count, call->problem)) {
            return false;
        }
    }
    return true;
}

static bool read_query(struct call *call, struct field *fields, int count)
{
    const char *query = target_query(call->request.target);
    return query[0] == '\0' ||
           read_parameters(call, query, strlen(query), &call->query, fields, count);
}

static bool read_form(struct call *call, struct field *fields, int count)
{
    /* A form that comes from a file ends in a line end, which is no part of its last value. */
    const char *end = (const char *)call->body.text.end;
    while (end[-1] == '\n' || end[-1] == '\r') {
        end--;
    }
    const char *form = call->body.value;
    return read_parameters(call, form, (size_t)(end - form), &call->body.form, fields, count);
}

static const cJSON *take_list(struct body *body, const char *array)
{
    body->list = (struct json_list){json_first(array), json_count_items(array)};
    return json_nodes_outline(&body->nodes, array);
}

static const cJSON *node_for(struct body *body, enum body_form form, bool first_field,
                             const char *value)
{
    if (form == FORM_JSON_WITH_LIST || form == FORM_BOARDS) {
        return first_field && *value == '[' ? take_list(body, value)
                                            : json_nodes_outline(&body->nodes, value);
    }
    return first_field ? json_nodes_board(&body->nodes, value)
                       : json_nodes_parse(&body->nodes, value);
}

static bool read_members(struct call *call, struct field *fields, int count, enum body_form form)
{
    for (const char *member = json_first(call->body.value); member != NULL;) {
        char name[JSON_NAME_SIZE];
        const char *value = json_read_name(member, name);
        struct field *field = fields_claim(fields, count, NULL, name, call->problem);
        if (field == NULL) {
            return false;
        }
        field->json = node_for(&call->body, form, field == fields, value);
        if (field->json == NULL) {
            return problem_set_no_memory(call->problem);
        }
        member = json_next(value);
    }
    return true;
}

/* JSON lines of only one line, which must be told from a batch's own object. */
static bool is_lone_board(const char *value)
{
    if (*value != '{') {
        return *value == '[' ? !json_is_board_list(value) : *value == '"' && !json_is_row(value);
    }
    char name[JSON_NAME_SIZE] = "";
    const char *member = json_first(value);
    const char *board = member != NULL ? json_read_name(member, name) : NULL;
    return strcmp(name, "board") == 0 && json_next(board) == NULL && !json_is_board_list(board);
}

/* Makes the whole body the value of the first field. */
static bool read_bare(struct call *call, struct field *fields, int count, enum body_form form)
{
    struct body *body = &call->body;
    struct field *first = fields_claim(fields, count, NULL, fields[0].name, call->problem);
    if (first == NULL) {
        return false;
    }
    if (body->kind == BODY_TEXT) {
        first->text = (const char *)body->text.next;
        first->text_length = (size_t)(body->text.end - body->text.next);
    } else if (body->kind == BODY_JSON_LINES) {
        first->json = json_nodes_outline(&body->nodes, "[]");
    } else {
        first->json = node_for(body, form, true, body->value);
    }
    return true;
}

static bool read_json(struct call *call, struct field *fields, int count, enum body_form form)
{
    struct body *body = &call->body;
    if (form == FORM_BOARDS && is_lone_board(body->value)) {
        body->kind = BODY_JSON_LINES;
        body->list = (struct json_list){body->value, 1};
        return read_bare(call, fields, count, form);
    }
    if (*body->value == '{') {
        return read_members(call, fields, count, form);
    }
    if (form == FORM_JSON_OR_TEXT || (form == FORM_BOARDS && *body->value == '[')) {
        return read_bare(call, fields, count, form);
    }
    return problem_set(call->problem, REASON_NOT_AN_OBJECT,
                       FACTS(fact_word("field", fields[0].name)));
}

static bool read_body(struct call *call, struct field *fields, int count, enum body_form form)
{
    const struct request *request = &call->request;
    if (!body_read(&call->body, request->body, request->body_length, form, call->problem)) {
        return false;
    }
    switch (call->body.kind) {
    case BODY_JSON:
        return read_json(call, fields, count, form);
    case BODY_FORM:
        return read_form(call, fields, count);
    case BODY_JSON_LINES:
    case BODY_TEXT:
        return read_bare(call, fields, count, form);
    case BODY_EMPTY:
        break;
    }
    if (form == FORM_JSON_OR_TEXT) {
        return field_is_given(&fields[0]) || problem_set(call->problem, REASON_NO_BOARD, NO_FACTS);
    }
    return problem_set(call->problem, REASON_NO_OBJECT, FACTS(fact_word("field", fields[0].name)));
}

bool call_read_fields(struct call *call, struct field *fields, int count, enum body_form form)
{
    if (strcmp(call->request.method, "POST") == 0) {
        return read_query(call, fields, count) && read_body(call, fields, count, form);
    }
    /* To ignore it would be to answer another question than the one that was asked. */
    if (call->request.body_length > 0) {
        call->cache_control = "no-store";
        return problem_set(call->problem, REASON_BODY_ON_GET, NO_FACTS);
    }
    return read_query(call, fields, count);
}

void call_free_input(struct call *call)
{
    body_free(&call->body);
    buffer_free(&call->query);
}
