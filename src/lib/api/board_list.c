#include "lib/api/board_list.h"

#include "lib/api/decode_board.h"
#include "lib/input/board_problem.h"
#include "lib/input/board_text.h"
#include "lib/input/json_walk.h"

static bool count_boards_in_text(struct board_list *list, struct problem *problem)
{
    struct text rest = list->text;
    struct board board;
    struct draft error = {.size = list->size, .fault = FAULT_ROW_COUNT};
    enum read_result result = READ_BOARD;
    board_reader_start(&list->reader, list->size);
    while (result == READ_BOARD) {
        result = board_reader_next(&list->reader, &rest, &board, &error);
    }
    list->count = (int)list->reader.boards_read;
    if (result == READ_END && list->count > 0) {
        return true;
    }
    board_text_try_other_sizes(list->text, &error);
    problem_set_bad_text(problem, &error, list->text);
    list->item.index = (int)error.boards_before;
    return field_blame(&list->item, problem);
}

bool board_list_open(struct board_list *list, struct call *call, const struct field *field,
                     int size, int most)
{
    list->item = (struct field){.index = -1, .parent = field};
    list->size = size;
    list->body = NULL;
    if (field->text == NULL) {
        list->body = &call->body;
        list->count = list->body->list.count;
        return decode_array(field, list->count, most, call->problem);
    }
    list->text = text_of(field->text, field->text_length, TEXT_UTF8);
    if (!count_boards_in_text(list, call->problem)) {
        return false;
    }
    board_reader_start(&list->reader, size);
    struct field as_array = *field;
    as_array.json = json_nodes_outline(&call->body.nodes, "[]");
    return decode_array(&as_array, list->count, most, call->problem);
}

static bool decode_value(const struct field *place, const char *value, int size,
                         struct board *board, struct problem *problem)
{
    struct json_nodes nodes = {0};
    struct field field = *place;
    field.json = json_nodes_board(&nodes, value);
    bool valid = field.json != NULL ? decode_board(&field, size, board, problem)
                                    : problem_set_no_memory(problem);
    json_nodes_free(&nodes);
    return valid;
}

/* An item may be what /solve takes, without the options, which hold for the whole batch. */
static bool decode_wrapped(const struct field *item, const char *object, int size,
                           struct board *board, struct problem *problem)
{
    struct field field = {.name = "board", .parent = item};
    for (const char *member = json_first(object); member != NULL;) {
        char name[JSON_NAME_SIZE];
        const char *value = json_read_name(member, name);
        if (fields_claim(&field, 1, item, name, problem) == NULL) {
            return false;
        }
        field.text = value;
        member = json_next(value);
    }
    struct field place = {.name = field.name, .parent = item};
    return decode_value(&place, field.text, size, board, problem);
}

bool board_list_next(struct board_list *list, struct board *board, struct problem *problem)
{
    list->item.index++;
    if (list->body == NULL) {
        /* The text was read to its end when the list was opened, so this finds a board. */
        struct draft error;
        board_reader_next(&list->reader, &list->text, board, &error);
        return true;
    }
    const char *value = body_take_item(list->body);
    if (*value == '{' && json_find_member(value, "board") != NULL) {
        return decode_wrapped(&list->item, value, list->size, board, problem);
    }
    return decode_value(&list->item, value, list->size, board, problem);
}
