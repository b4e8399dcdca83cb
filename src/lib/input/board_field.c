#include "lib/input/board_field.h"

#include "lib/input/board_text.h"

enum { NO_ITEM = -1 };

/* A row is a string, alone or in an array, or else an array of single cells. */
static bool read_row(const cJSON *row, struct text_line *line)
{
    if (cJSON_IsString(row)) {
        text_line_read(line, text_of_string(row->valuestring));
        return true;
    }
    text_line_clear(line);
    const cJSON *first = cJSON_IsArray(row) ? row->child : NULL;
    for (const cJSON *cell = first; cell != NULL; cell = cell->next) {
        if (!cJSON_IsString(cell)) {
            return false;
        }
        size_t before = line->length;
        text_line_add_text(line, text_of_string(cell->valuestring));
        if (line->length != before + 1 && first->next != NULL) {
            return false;
        }
    }
    return first != NULL;
}

bool json_is_row(const cJSON *value)
{
    struct text_line line;
    return read_row(value, &line) && line.length - line.strays <= ROW_CELLS_MAX;
}

bool json_is_board_list(const cJSON *value)
{
    if (!cJSON_IsArray(value)) {
        return false;
    }
    const cJSON *item = value->child;
    while (item != NULL && json_is_row(item)) {
        item = item->next;
    }
    return item != NULL || value->child == NULL;
}

bool json_starts_with_board(const cJSON *array)
{
    const cJSON *item = array->child;
    while (item != NULL && !cJSON_IsString(item) && item->child == NULL) {
        item = item->next;
    }
    if (item == NULL || json_is_row(item)) {
        return false;
    }
    /* A row of single cells may have a number or a null among them. */
    const cJSON *cell = cJSON_IsArray(item) ? item->child : NULL;
    int cells = 0;
    for (; cell != NULL && cell->child == NULL; cell = cell->next, cells++) {
        if (cJSON_IsString(cell) && strlen(cell->valuestring) >= BOARD_SIZE_MIN) {
            return true;
        }
    }
    return cell != NULL || cells == 0 || cells > ROW_CELLS_MAX;
}

/* A short cut for nearly every request: takes the array if it is bare rows and is sound. */
static inline bool read_plain_rows(const cJSON *array, int size, struct board *result)
{
    struct board plain = {.size = size};
    const cJSON *row = array->child;
    for (int index = 0; index < size; index++, row = row->next) {
        const char *cells = row != NULL ? row->valuestring : NULL;
        if (cells == NULL || !board_add_plain_row(&plain, index, (const unsigned char *)cells) ||
            cells[size] != '\0') {
            return false;
        }
    }
    *result = plain;
    return row == NULL && board_has_right_counts(plain);
}

static bool fail_row_type(const cJSON *row, int index, struct problem *problem)
{
    enum term type = cJSON_IsNull(row) ? TERM_NULL : TERM_NUMBER;
    if (cJSON_IsArray(row) || cJSON_IsObject(row)) {
        type = cJSON_IsArray(row) ? TERM_ARRAY : TERM_OBJECT;
    }
    struct fact truth = fact_literal("found", cJSON_IsTrue(row) ? "true" : "false");
    return problem_set(problem, REASON_ROW_TYPE,
                       FACTS(fact_number("index", index),
                             cJSON_IsBool(row) ? truth : fact_term("found_type", type)));
}

/* Adds the rows of an array that holds every cell of a board, of whichever size. */
static bool add_flat_cells(struct draft *draft, const cJSON *array)
{
    struct text_line line;
    if (!read_row(array, &line) || array->child->next == NULL) {
        return false;
    }
    for (size_t size = BOARD_SIZE_MIN; size <= BOARD_SIZE_MAX; size++) {
        for (size_t start = 0; line.length == size * size && start < line.length; start += size) {
            draft_add_row(draft, &line, start, start + size, 0);
        }
    }
    return draft->row_count > 0;
}

/* On failure, `item` is set to the index of the item at fault, if one is. */
static bool read_array(const cJSON *array, int size, struct board *board, int *item,
                       struct problem *problem)
{
    struct draft draft = {.size = size};
    bool flat = add_flat_cells(&draft, array);
    for (const cJSON *row = flat ? NULL : array->child; row != NULL; row = row->next) {
        struct text_line line;
        if (!read_row(row, &line)) {
            *item = draft.row_count;
            return fail_row_type(row, *item, problem);
        }
        draft_add_row(&draft, &line, 0, line.length, 0);
    }
    if (draft.row_count != size) {
        draft_fail_row_count(&draft);
        draft_try_other_size(&draft);
    } else if (draft.fault != REASON_NONE) {
        *item = flat ? draft.row * size + draft.column : draft.row;
    }
    return draft_finish(&draft, board) || draft_describe(&draft, problem);
}

/* Someone who sends several boards in the place of one is better told so than about a bad row. */
static void notice_second_board(const cJSON *array, int size, struct problem *problem)
{
    const cJSON *first = array->child;
    if (first == NULL || first->next == NULL) {
        return;
    }
    struct board board = {0};
    struct problem ignored;
    int item = NO_ITEM;
    if (cJSON_IsString(first)
            ? board_read_text(text_of_string(first->valuestring), size, &board, &ignored)
            : cJSON_IsArray(first) && read_array(first, size, &board, &item, &ignored)) {
        struct draft draft = draft_of(board);
        draft.fault = REASON_SECOND_BOARD;
        draft_describe(&draft, problem);
    }
}

bool field_read_board(const struct field *field, int size, struct board *board,
                      struct problem *problem)
{
    const cJSON *json = field->json;
    if (cJSON_IsArray(json)) {
        int index = NO_ITEM;
        /* A constant size halves the cost, which shows only where solving is a look-up. */
        bool is_plain = size == CLASSIC_SIZE ? read_plain_rows(json, CLASSIC_SIZE, board)
                                             : read_plain_rows(json, size, board);
        if (is_plain || read_array(json, size, board, &index, problem)) {
            return true;
        }
        notice_second_board(json, size, problem);
        struct field item = {.index = index, .parent = field};
        return field_blame(index != NO_ITEM ? &item : field, problem);
    }
    const char *string = field_string(field);
    if (string == NULL) {
        return field_fail_type(field, TERM_BOARD, problem);
    }
    size_t length = field->text != NULL ? field->text_length : strlen(string);
    return board_read_text(text_of(string, length, TEXT_UTF8), size, board, problem) ||
           field_blame(field, problem);
}
