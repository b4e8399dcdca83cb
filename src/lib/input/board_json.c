#include "lib/input/board_json.h"

#include "lib/input/board_problem.h"
#include "lib/input/json_walk.h"

/* More than the longest row with a slip in it, and fewer than the smallest board with one. */
enum { ROW_CELLS_MAX = BOARD_SIZE_MAX + 2 };

/* Returns how many marks the string added. */
static size_t add_string(struct text_line *line, const char *string)
{
    size_t before = line->length;
    struct text text = json_string_text(string);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        text_line_add(line, found);
    }
    return line->length - before;
}

/* A row is a string, alone or in an array, or else an array of single cells. */
static bool read_row(const char *row, struct text_line *line)
{
    text_line_clear(line);
    if (*row == '"') {
        add_string(line, row);
        return true;
    }
    const char *first = *row == '[' ? json_first(row) : NULL;
    for (const char *cell = first, *next = NULL; cell != NULL; cell = next) {
        next = json_next(cell);
        bool alone = cell == first && next == NULL;
        if (*cell != '"' || (add_string(line, cell) != 1 && !alone)) {
            return false;
        }
    }
    return first != NULL;
}

bool json_is_row(const char *value)
{
    struct text_line line;
    return read_row(value, &line) && line.length - line.strays <= ROW_CELLS_MAX;
}

bool json_is_board_list(const char *value)
{
    if (*value != '[') {
        return false;
    }
    const char *item = json_first(value);
    while (item != NULL && json_is_row(item)) {
        item = json_next(item);
    }
    return item != NULL || json_first(value) == NULL;
}

/* A short cut for nearly every request: takes the array if it is bare rows and is sound. */
static bool read_plain_rows(const char *array, int size, struct board *board)
{
    *board = (struct board){.size = size};
    const char *next = array;
    for (int row = 0; row < size; row++) {
        next = json_skip_space(next + 1);
        if (*next != '"' || !board_add_plain_row(board, row, (const unsigned char *)next + 1) ||
            next[size + 1] != '"') {
            return false;
        }
        next = json_skip_space(next + size + strlen("\"\""));
        if (*next != (row + 1 < size ? ',' : ']')) {
            return false;
        }
    }
    return board_has_right_counts(*board);
}

/* The same for a string of bare rows, with or without slashes between them. */
static bool read_plain_string(const char *string, int size, struct board *board)
{
    *board = (struct board){.size = size};
    const char *next = string + 1;
    for (int row = 0; row < size; row++) {
        if (!board_add_plain_row(board, row, (const unsigned char *)next)) {
            return false;
        }
        next += size;
        next += *next == '/';
    }
    return *next == '"' && board_has_right_counts(*board);
}

static bool fail_row_type(const char *row, int index, struct problem *problem)
{
    bool truth = *row == 't' || *row == 'f';
    enum term type = TERM_NUMBER;
    if (*row == '[' || *row == '{') {
        type = *row == '[' ? TERM_ARRAY : TERM_OBJECT;
    } else if (*row == 'n') {
        type = TERM_NULL;
    }
    return problem_set(problem, REASON_ROW_TYPE,
                       FACTS(fact_number("index", index),
                             truth ? fact_literal("found", *row == 't' ? "true" : "false")
                                   : fact_term("found_type", type)));
}

/* Adds the rows of an array that holds every cell of a board, of whichever size. */
static bool add_flat_cells(struct draft *draft, const char *array)
{
    struct text_line line;
    if (!read_row(array, &line) || json_next(json_first(array)) == NULL) {
        return false;
    }
    for (size_t size = BOARD_SIZE_MIN; size <= BOARD_SIZE_MAX; size++) {
        for (size_t start = 0; line.length == size * size && start < line.length; start += size) {
            draft_add_row(draft, &line, start, start + size, 0);
        }
    }
    return draft->row_count > 0;
}

static bool add_rows(struct draft *draft, const char *array, int *item, struct problem *problem)
{
    for (const char *row = json_first(array); row != NULL; row = json_next(row)) {
        struct text_line line;
        if (!read_row(row, &line)) {
            *item = draft->row_count;
            return fail_row_type(row, *item, problem);
        }
        draft_add_row(draft, &line, 0, line.length, 0);
    }
    return true;
}

static bool read_array(const char *array, int size, struct board *board, int *item,
                       struct problem *problem)
{
    struct draft draft = {.size = size};
    bool flat = add_flat_cells(&draft, array);
    if (!flat && !add_rows(&draft, array, item, problem)) {
        return false;
    }
    if (draft.row_count != size) {
        draft_fail_row_count(&draft);
        draft_try_other_size(&draft);
    } else if (draft.fault != FAULT_NONE) {
        *item = flat ? draft.row * size + draft.column : draft.row;
    }
    return draft_finish(&draft, board) || problem_set_bad_board(problem, &draft);
}

static bool read_value(const char *value, int size, struct board *board, int *item,
                       struct problem *problem)
{
    *item = NO_ITEM;
    if (*value == '[') {
        return read_plain_rows(value, size, board) || read_array(value, size, board, item, problem);
    }
    return read_plain_string(value, size, board) ||
           board_read_text(json_string_text(value), size, board, problem);
}

/* Someone who sends several boards in the place of one is better told so than about a bad row. */
static void notice_second_board(const char *array, int size, struct problem *problem)
{
    const char *first = json_first(array);
    if (first == NULL || (*first != '"' && *first != '[') || json_next(first) == NULL) {
        return;
    }
    struct board board;
    struct problem ignored;
    int item = NO_ITEM;
    if (read_value(first, size, &board, &item, &ignored)) {
        struct draft draft = draft_of(board);
        draft.fault = FAULT_SECOND_BOARD;
        problem_set_bad_board(problem, &draft);
    }
}

bool board_read_json(const char *value, int size, struct board *board, int *item,
                     struct problem *problem)
{
    if (read_value(value, size, board, item, problem)) {
        return true;
    }
    if (*value == '[') {
        notice_second_board(value, size, problem);
    }
    return false;
}
