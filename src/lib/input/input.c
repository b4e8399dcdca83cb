#include "lib/input/input.h"

#include "lib/base/json.h"
#include "lib/input/board_field.h"
#include "lib/input/form.h"

/* Another member, such as turn, would change the answers, so it is refused and never ignored. */
static enum part fail_member(struct input *input, struct json_span name, struct problem *problem)
{
    json_claim(name, &(struct field){.name = "boards", .text = ""}, 1, NULL, problem);
    input->reader.source.next = name.start;
    return PART_FAULT;
}

enum part input_enter_list(struct input *input, const char *array, enum list_kind kind)
{
    input->reader.source.next = array;
    input->list = kind;
    input->list_start = input->count;
    return PART_NONE;
}

/* Moves past the closing bracket, and the brace after it if the list was an object's member. */
static enum part leave_list(struct input *input, const char *last, struct problem *problem)
{
    struct source *source = &input->reader.source;
    enum list_kind kind = input->list;
    last = kind == LIST_IN_OBJECT ? json_skip_space(source, last + 1) : last;
    if (*last == ',' &&
        json_check(&input->reader.json, source, json_skip_space(source, last + 1)) &&
        *input->reader.json.span.start == '"') {
        return fail_member(input, input->reader.json.span, problem);
    }
    if (kind == LIST_IN_OBJECT && *last != '}') {
        json_fail_at(source, last, TERM_MORE_MEMBERS, problem);
        return PART_FAULT;
    }
    input->list = NO_LIST;
    source->next = last + 1;
    return kind == LIST_OF_REQUEST ? PART_END : PART_NONE;
}

/* Only a list that was too long to check beforehand can have a fault. It may end in a comma, as a
 * shorter one may when it is read as text. */
static enum part next_in_list(struct input *input, struct problem *problem)
{
    struct source *source = &input->reader.source;
    struct json_check *json = &input->reader.json;
    source_release(source);
    const char *next = json_skip_space(source, source->next);
    if (*next == ',' || input->count == input->list_start) {
        next = json_skip_space(source, next + 1);
    } else if (*next != ']') {
        json_fail_at(source, next, TERM_MORE_ITEMS, problem);
        return PART_FAULT;
    }
    if (*next == ']') {
        return leave_list(input, next, problem);
    }
    bool is_valid = json_check(json, source, next) || json_fail(json, source, problem);
    source->next = json->span.end;
    return is_valid ? PART_JSON : PART_FAULT;
}

/* An array is a list of boards if any item is an object or a board. Otherwise it is one board. */
static bool is_board_list(struct input *input, struct json_span array)
{
    struct source *source = &input->reader.source;
    struct json_check item;
    item.span.end = array.start;
    for (size_t i = 0; i < array.items && array.values <= JSON_VALUES_MAX; i++) {
        const char *comma = json_skip_space(source, item.span.end); /* or the opening bracket */
        json_check(&item, source, json_skip_space(source, comma + 1));
        if (*item.span.start == '{' ||
            is_board_sized(item.span.start, item.span.end, input->reader.reading.size)) {
            return true;
        }
    }
    return array.values > JSON_VALUES_MAX;
}

/* Enters the value if it is a list of boards, or has one. */
static enum part open_json(struct input *input, struct problem *problem)
{
    const struct json_check *json = &input->reader.json;
    const struct json_span *boards = json_find_member(json, "boards");
    if (boards != NULL && *boards->start == '[') {
        const struct json_member *other = &json->members[boards == &json->members[0].value ? 1 : 0];
        return json->member_count > 1 ? fail_member(input, other->name, problem)
                                      : input_enter_list(input, boards->start, LIST_IN_OBJECT);
    }
    if (*json->span.start == '[' && (!json->is_valid || is_board_list(input, json->span))) {
        return input_enter_list(input, json->span.start, BARE_LIST);
    }
    if (!json->is_valid) { /* it is too long for the window, and is no list */
        json_fail(json, &input->reader.source, problem);
        return PART_FAULT;
    }
    return PART_JSON;
}

/* Goes on in the form's field of boards. */
static enum part open_form(struct input *input, struct problem *problem)
{
    struct source *source = &input->reader.source;
    struct field boards = {.name = "boards"};
    if (!form_read(source->next, &input->form, &boards, 1, problem)) {
        return PART_FAULT;
    }
    source_open_text(source, boards.text != NULL ? boards.text : "");
    reader_start(&input->reader, input->reader.reading, true);
    return PART_NONE;
}

enum part input_next(struct input *input, struct item *item, struct problem *problem)
{
    enum part part = PART_NONE;
    while (part == PART_NONE) {
        if (input->list != NO_LIST) {
            part = next_in_list(input, problem);
            continue;
        }
        part = input->ahead != PART_NONE ? input->ahead : reader_next(&input->reader, problem);
        input->ahead = PART_NONE;
        if (part == PART_JSON || part == PART_FORM) {
            part = part == PART_JSON ? open_json(input, problem) : open_form(input, problem);
        }
    }
    item->board = input->reader.board;
    item->is_listed = input->list != NO_LIST;
    item->id = NULL;
    item->json = part == PART_JSON ? input->reader.json.span.start : NULL;
    input->count += part == PART_BOARD || part == PART_JSON;
    return part;
}

/* An item may be what /solve takes, with an id and without the options, which hold for all. */
bool input_read_json(struct input *input, size_t index, struct item *item, struct problem *problem)
{
    const struct json_check *json = &input->reader.json;
    struct field whole = {.index = (int)index, .parent = &input->boards, .span = json->span};
    if (json->member_count == 0) {
        return field_read_board(&whole, input->reader.reading, &item->board, problem);
    }
    struct field members[] = {{"board", .parent = &whole}, {"id", .parent = &whole}};
    bool is_known = json_claim_members(json, members, 2, &whole, problem);
    struct json_span id = members[1].span;
    if (id.start != NULL && strchr("[{tfn", *id.start) == NULL) {
        item->id = id.start;
        item->id_length = (size_t)(id.end - id.start);
    } else if (is_known && id.start != NULL && *id.start != 'n') { /* null is no id */
        return field_fail_type(&members[1], TERM_STRING, problem);
    }
    return is_known && field_read_board(members, input->reader.reading, &item->board, problem);
}

void item_add_id(const struct item *item, struct buffer *out)
{
    if (item->id != NULL && out->state == BUFFER_OK) {
        out->length -= strlen("}");
        json_begin_value(out, "id", item->id, item->id_length);
        json_end_object(out);
    }
}
