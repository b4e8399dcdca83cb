#include "api/call_input.h"

#include "api/target.h"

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

static bool read_query(struct call *call, struct field *fields, int count)
{
    const char *encoded = target_query(call->request.target);
    if (encoded[0] == '\0') {
        return true;
    }
    call->query.length = 0;
    buffer_add(&call->query, encoded, strlen(encoded) + 1);
    if (call->query.state != BUFFER_OK) {
        return problem_set_buffer_failure(call->problem, &call->query);
    }
    for (char *rest = call->query.data; rest != NULL;) {
        if (!take_parameter(&rest, fields, count, call->problem)) {
            return false;
        }
    }
    return true;
}

static bool fail_empty(struct call *call, const struct field *first, bool takes_bare)
{
    if (takes_bare) {
        return problem_set(call->problem, REASON_NO_BOARD, NO_FACTS);
    }
    return problem_set(call->problem, REASON_NO_OBJECT, FACTS(fact_word("field", first->name)));
}

static bool read_body(struct call *call, struct field *fields, int count, enum body_form form)
{
    const struct request *request = &call->request;
    struct body *body = &call->body;
    struct field *first = &fields[0];
    bool takes_bare = form == FORM_JSON_OR_TEXT;
    if (body->kind == BODY_UNREAD &&
        !body_read(body, request->body, request->body_length, form, call->problem)) {
        return false;
    }
    if (body->kind == BODY_EMPTY) {
        return (takes_bare && field_is_given(first)) || fail_empty(call, first, takes_bare);
    }
    if (cJSON_IsObject(body->json)) {
        return fields_take_members(fields, count, NULL, body->json, call->problem);
    }
    if (!takes_bare) {
        return problem_set(call->problem, REASON_NOT_AN_OBJECT,
                           FACTS(fact_word("field", first->name)));
    }
    if (fields_claim(fields, count, NULL, first->name, call->problem) == NULL) {
        return false;
    }
    if (body->kind == BODY_JSON) {
        first->json = body->json;
    } else {
        first->text = (const char *)body->text.next;
        first->text_length = (size_t)(body->text.end - body->text.next);
    }
    return true;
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
