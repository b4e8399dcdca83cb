#include "lib/api/body.h"

#include <strings.h>

#include "lib/input/board_json.h"
#include "lib/input/board_text.h"
#include "lib/input/json_find.h"
#include "lib/input/json_walk.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* No valid item has a tenth as many, and a tree of one with more could take megabytes. */
enum { ITEM_VALUES_MAX = 1024 };

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool is_multipart(const char *content)
{
    if (content[0] != '-' || content[1] != '-') {
        return false;
    }
    const char *header = json_skip_space(content + strcspn(content, "\n"));
    return starts_with(header, "Content-Disposition:") || starts_with(header, "Content-Type:");
}

bool body_starts_with_field(const char *text)
{
    size_t name_length = strspn(text, NAME_LETTERS);
    return name_length > 0 && text[name_length] == '=';
}

/* A title above a board may read as a form does, as "id=7" and "boards=2" do. So a body of several
 * lines is a form only if its first line names a board that does not start with a count. */
static bool is_form(const char *content)
{
    if (!body_starts_with_field(content)) {
        return false;
    }
    const char *line_end = content + strcspn(content, "\r\n");
    for (const char *name = content; name < line_end; name += strcspn(name, "&\r\n") + 1) {
        if (starts_with(name, "board=") || starts_with(name, "boards=")) {
            char first = strchr(name, '=')[1];
            return first < '1' || first > '9' || *json_skip_space(line_end) == '\0';
        }
    }
    return *json_skip_space(line_end) == '\0';
}

static bool starts_value(const char *content)
{
    return content[0] == '{' || content[0] == '[' || content[0] == '"';
}

/* JSON in single quotes counts, so that the refusal can blame the shell that left them on. */
static bool starts_as_json(const char *content)
{
    return starts_value(content[0] == '\'' ? content + 1 : content);
}

/* Moves from the end of a value to whatever follows it, and returns whether anything does. */
static bool move_on(const struct body *body, struct json_source *source)
{
    source->next = json_skip_space(source->next);
    if (body->among_titles) {
        json_find(source, true);
    }
    return source->next != source->end;
}

static bool check_json_lines(struct body *body, struct json_source *source, struct problem *problem)
{
    body->kind = BODY_JSON_LINES;
    body->list = (struct json_list){body->value, 1};
    do {
        const char *value = source->next;
        if (!json_check(source, problem)) {
            return false;
        }
        /* Nothing shows where a number or a word ends but the space behind it. */
        if (json_skip_value(value) != source->next) {
            return json_fail_at_extra_text(source, problem);
        }
        body->list.count++;
    } while (move_on(body, source));
    return true;
}

static bool check_json(struct body *body, struct json_source *source, enum body_form form,
                       struct problem *problem)
{
    body->kind = BODY_JSON;
    body->value = source->next;
    if (!json_check(source, problem)) {
        return false;
    }
    if (!move_on(body, source)) {
        return true;
    }
    bool holds_boards = starts_value(body->value) && !json_is_row(body->value);
    if (holds_boards && form == FORM_BOARDS) {
        return check_json_lines(body, source, problem);
    }
    if (holds_boards && form == FORM_JSON_OR_TEXT && starts_value(source->next)) {
        return problem_set(problem, REASON_SECOND_VALUE,
                           FACTS(fact_number("offset", source->next - source->start)));
    }
    return json_fail_at_extra_text(source, problem);
}

/* Whether the text has half the stones of a board, as even a badly mistyped one has. */
static bool has_stones_of_board(struct text text)
{
    struct text_line line = {0};
    while (text.next != text.end && line.stones < CLASSIC_STONES) {
        text_line_add(&line, text_next(&text));
    }
    return line.stones == CLASSIC_STONES;
}

static bool is_sound_at_some_size(struct text text)
{
    for (int size = BOARD_SIZE_MIN; size <= BOARD_SIZE_MAX; size++) {
        struct board board;
        if (board_text_is_sound(text, size, &board)) {
            return true;
        }
    }
    return false;
}

/* Quoted cells, a Python list and a title such as [Sample] all start as JSON does. This tells them
 * from JSON that is broken at `fault`, so that a refusal speaks of what its author meant. */
static bool is_text_after_all(const struct body *body, char fault, enum reason reason)
{
    const char *value = body->value;
    if (*value == '{' || reason == REASON_UNEXPECTED_END) {
        return false;
    }
    if (is_sound_at_some_size(body->text)) {
        return true;
    }
    if (json_opens_object(*value == '\'' ? value + 1 : value)) {
        return false;
    }
    if (body->among_titles || reason != REASON_UNEXPECTED_CHARACTER) {
        return body->among_titles;
    }
    if (json_opens(value)) {
        /* Python allows a last comma, and rows in brackets need none around them all. */
        return fault == ']' || fault == ',' || fault == '[';
    }
    return has_stones_of_board(body->text);
}

static bool convert_to_utf8(struct body *body, const char *bytes, size_t length,
                            struct problem *problem)
{
    body->text = text_of(bytes, length, TEXT_UNDECIDED);
    text_decide_encoding(&body->text);
    if (body->text.encoding == TEXT_UTF8) {
        return true;
    }
    text_convert(&body->text, &body->converted);
    body->text = text_of(buffer_string(&body->converted), body->converted.length, TEXT_UTF8);
    return body->converted.state == BUFFER_OK ||
           problem_set_buffer_failure(problem, &body->converted);
}

bool body_read(struct body *body, const char *bytes, size_t length, enum body_form form,
               struct problem *problem)
{
    if (!convert_to_utf8(body, bytes, length, problem)) {
        return false;
    }
    const char *start = (const char *)body->text.next;
    struct json_source source = {start, start, (const char *)body->text.end};
    json_skip_lead(&source);
    if (source.next == source.end) {
        body->kind = BODY_EMPTY;
        return true;
    }
    bool takes_text = form == FORM_JSON_OR_TEXT || form == FORM_BOARDS;
    if (!starts_as_json(source.next)) {
        if (is_multipart(source.next)) {
            return problem_set(problem, REASON_MULTIPART, NO_FACTS);
        }
        if (takes_text && is_form(source.next)) {
            body->kind = BODY_FORM;
            body->value = source.next;
            return true;
        }
        struct json_source beyond = source;
        if (json_find(&beyond, true) == FOUND_JSON) {
            body->among_titles = true;
            source = beyond;
        } else if (form == FORM_JSON_OR_TEXT || (takes_text && has_stones_of_board(body->text))) {
            body->kind = BODY_TEXT;
            return true;
        }
    }
    if (check_json(body, &source, form, problem)) {
        return true;
    }
    body->kind = BODY_TEXT;
    return takes_text && is_text_after_all(body, *source.next, problem->reason);
}

const char *body_take_item(struct body *body)
{
    const char *item = body->list.next;
    if (body->kind == BODY_JSON_LINES) {
        struct json_source rest = {item, json_skip_value(item), (const char *)body->text.end};
        move_on(body, &rest);
        body->list.next = rest.next;
    } else {
        body->list.next = json_next(item);
    }
    return item;
}

cJSON *body_next_item(struct body *body, struct problem *problem)
{
    const char *item = body_take_item(body);
    if (json_count_values(item) > ITEM_VALUES_MAX) {
        problem_set(problem, REASON_TOO_MANY_VALUES, FACTS(fact_number("max", ITEM_VALUES_MAX)));
        return NULL;
    }
    cJSON *json = cJSON_ParseWithLength(item, (size_t)(json_skip_value(item) - item));
    if (json == NULL) {
        problem_set_no_memory(problem);
    }
    return json;
}

void body_free(struct body *body)
{
    json_nodes_free(&body->nodes);
    buffer_free(&body->converted);
    buffer_free(&body->form);
}
