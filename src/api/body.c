#include "api/body.h"

#include "puzzle/reader.h"

#define JSON_SPACE " \t\r\n"
#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void convert_to_utf8(struct text text, struct buffer *out)
{
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        char utf8[TEXT_UTF8_MAX];
        buffer_add(out, utf8, text_encode(found, utf8));
    }
}

/* JSON in single quotes counts, so that the refusal can blame the shell that left them on. */
static bool starts_as_json(const char *content)
{
    if (content[0] == '\'') {
        content++;
    }
    return content[0] == '{' || content[0] == '[' || content[0] == '"';
}

/* A title such as [Sample] or "Puzzle 1" starts as JSON does. What follows tells them apart. */
static bool is_board_under_title(struct text text)
{
    struct board board;
    struct board_error error;
    return board_from_text(text, &board, &error);
}

static cJSON *parse(const char *start, const char *end)
{
    return cJSON_ParseWithLengthOpts(start, (size_t)(end - start) + 1, NULL, true);
}

static bool parse_around_list(struct body *body, const char *start, const char *end,
                              struct problem *problem)
{
    struct buffer outline = {.budget = body->converted.budget};
    buffer_add(&outline, start, (size_t)(body->list.start - start));
    buffer_add(&outline, body->list.end, (size_t)(end - body->list.end));
    if (outline.state != BUFFER_OK) {
        return problem_set_buffer_failure(problem, &outline);
    }
    const char *text = buffer_string(&outline);
    body->json = parse(text, text + outline.length);
    buffer_free(&outline);
    return body->json != NULL || problem_set_no_memory(problem);
}

bool body_read(struct body *body, const char *bytes, size_t length, enum body_form form,
               struct problem *problem)
{
    bool text_allowed = form == FORM_JSON_OR_TEXT;
    struct text sent = text_of(bytes, length, TEXT_UNDECIDED);
    text_decide_encoding(&sent);
    if (sent.encoding != TEXT_UTF8) {
        convert_to_utf8(sent, &body->converted);
        if (body->converted.state != BUFFER_OK) {
            return problem_set_buffer_failure(problem, &body->converted);
        }
        bytes = buffer_string(&body->converted);
        length = body->converted.length;
    }
    body->text = text_of(bytes, length, TEXT_UTF8);

    size_t mark_length = strlen(UTF8_BYTE_ORDER_MARK);
    size_t start = strncmp(bytes, UTF8_BYTE_ORDER_MARK, mark_length) == 0 ? mark_length : 0;
    start += strspn(bytes + start, JSON_SPACE);
    if (start == length) {
        body->kind = BODY_EMPTY;
        return true;
    }
    body->kind = BODY_TEXT;
    if (text_allowed && !starts_as_json(bytes + start)) {
        return true;
    }
    if (!json_check(bytes, start, length, &body->list, problem)) {
        return text_allowed && bytes[start] != '{' && is_board_under_title(body->text);
    }
    body->kind = BODY_JSON;
    if (form == FORM_JSON_WITH_LIST && body->list.start != NULL) {
        return parse_around_list(body, bytes + start, bytes + length, problem);
    }
    body->json = parse(bytes + start, bytes + length);
    return body->json != NULL || problem_set_no_memory(problem);
}

cJSON *body_next_item(struct body *body)
{
    struct json_array *list = &body->list;
    const char *item = list->start + strspn(list->start, "," JSON_SPACE);
    return cJSON_ParseWithLengthOpts(item, (size_t)(list->end - item) + 1, &list->start, false);
}

void body_free(struct body *body)
{
    cJSON_Delete(body->json);
    body->json = NULL;
    buffer_free(&body->converted);
}
