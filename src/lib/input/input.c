#include "lib/input/input.h"

#include "lib/base/json.h"
#include "lib/input/form.h"

static inline bool may_hold_many(const struct reader *reader)
{
    const struct json_check *json = &reader->json;
    return reader->part == PART_JSON ? json->is_list || json->members > 0
                                     : reader->part == PART_FORM;
}

/* Enters the reader's part if it is a form or a list of boards, or has such a list. */
static bool open_part(struct input *input, struct reader *reader)
{
    struct source *source = &reader->source;
    struct field boards = {"boards", .problem = source->problem, .value.start = ""};
    if (reader->part == PART_FORM) {
        /* A form within a form would be decoded into the buffer that it is read from. */
        bool is_read = input->form.length == 0
                           ? form_read(source->next, &input->form, &boards, 1)
                           : source_fail_line(source, source->next, REASON_NOT_A_BOARD);
        if (is_read) {
            reader_open(reader, boards.value.start, source->reading, source->problem);
        }
        return is_read;
    }
    struct field list = boards;
    fields_fill(&list, 1, &reader->json, true);
    bool has_list = list.value.type == '[';
    if (has_list || reader->json.is_list) {
        input->list = has_list ? LIST_IN_OBJECT : BARE_LIST;
        reader->part = PART_NONE;
        source->next = (has_list ? list.value.start : reader->start) + 1;
        source->is_full = false; /* a list is read an item at a time */
    }
    return !has_list || fields_fill(&boards, 1, &reader->json, false);
}

/* Only a list that was too long to check beforehand can have a fault, or a member after it. Like a
 * shorter one that is read as text, it may have spare commas. */
static bool next_in_list(struct input *input, struct source *source, struct json_check *json)
{
    source->next = skip_classes(source, source->next, IS_SPACE | IS_BREAK);
    source_release(source);
    const char *next = source->next;
    if (*next != ']') {
        bool is_valid = json_check(json, source, next);
        input->reader.part = PART_JSON;
        source->next = json->value.end;
        return is_valid || json_fail(json);
    }
    bool in_object = input->list == LIST_IN_OBJECT;
    next = in_object ? skip_classes(source, next + 1, IS_SPACE | IS_BREAK) : next;
    if (*next == '"' && json_check(json, source, next)) {
        char name[TEXT_QUOTE_SIZE];
        value_text(&json->value, name, sizeof name);
        return source_fail(source, next, REASON_UNKNOWN_FIELD, FACTS(fact_quote("found", name)));
    }
    input->list = NO_LIST;
    source->next = next + 1;
    return !in_object || *next == '}' || json_fail_at(source, next, TERM_MORE_MEMBERS);
}

bool input_next(struct input *input, struct item *item)
{
    struct reader *reader = &input->reader;
    struct source *source = &reader->source;
    bool is_read = true;
    do {
        if (input->list != NO_LIST) {
            is_read = next_in_list(input, source, &reader->json);
        } else {
            is_read = reader->part != PART_NONE || reader_next(reader);
            is_read = is_read && (!may_hold_many(reader) || open_part(input, reader));
        }
    } while (is_read && reader->part == PART_NONE);
    if (source->is_full) {
        return source_fail_line(source, source->held, REASON_LONG_BODY);
    }
    if (!is_read || reader->part == PART_END) {
        return source->is_binary ? problem_set(source->problem, REASON_NOT_UTF8, NO_FACTS)
                                 : is_read;
    }
    item->board = reader->board;
    item->json = reader->part == PART_JSON ? reader->json.value : (struct value){0};
    item->is_listed = input->list != NO_LIST;
    reader->part = PART_NONE;
    input->count++;
    return true;
}

/* An item may be what /solve takes, with an id and without the options, which hold for all. */
bool item_read(struct item *item, size_t index, struct reading reading, struct problem *problem)
{
    static const struct field boards = {.name = "boards"};
    struct field whole = {NULL, (int)index, &boards, problem, item->json};
    item->id.type = 0;
    if (whole.value.type != '{' || item->json.items == 0) {
        return item->json.type == 0 || field_read_board(&whole, reading, &item->board);
    }
    struct field members[] = {{.name = "board"}, {.name = "id"}};
    bool is_known = field_read_members(&whole, members, 2);
    bool has_id = strchr("[{tfn", members[1].value.type) == NULL;
    item->id = has_id ? members[1].value : item->id;
    return is_known &&
           (has_id || !field_is_given(&members[1]) || field_fail_type(&members[1], TERM_STRING)) &&
           field_read_board(members, reading, &item->board);
}

void item_add_id(const struct item *item, struct buffer *out)
{
    if (item->id.type != 0 && out->state == BUFFER_OK) {
        out->length -= strlen("}");
        json_begin_value(out, "id", item->id.start, (size_t)(item->id.end - item->id.start));
        json_end_object(out);
    }
}

/* The brackets, quotes and commas of JSON are all separators, so an array is read as one line of
 * text. cJSON decodes only a long string, since it takes longer than solving the board does. */
bool field_read_board(const struct field *field, struct reading reading, struct board *board)
{
    char line[BOARD_TEXT_MAX];
    bool is_array = field->value.type == '[';
    bool is_short =
        field->value.type == '"' && field->value.end - field->value.start < BOARD_TEXT_MAX / 2;
    cJSON *owner = NULL;
    const char *text = is_array || is_short ? value_text(&field->value, line, sizeof line)
                                            : field_read_text(field, TERM_BOARD, &owner);
    bool is_board = text != NULL && board_read_text(text, reading, board, field->problem);
    cJSON_Delete(owner);
    if (is_board || text == NULL) {
        return is_board;
    }
    struct fact row = problem_fact(field->problem, "row");
    struct field item = {NULL, (int)row.number, field, .problem = field->problem};
    bool is_item = row.name != NULL && is_array && field->value.items == (size_t)reading.size;
    return field_blame(is_item ? &item : field);
}
