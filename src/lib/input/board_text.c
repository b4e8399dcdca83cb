#include "lib/input/board_text.h"

#include "lib/input/reader.h"

bool board_text_is_sound(struct text text, int size, struct board *first)
{
    struct board_reader reader;
    struct draft error;
    struct board later;
    board_reader_start(&reader, size);
    enum read_result result = board_reader_next(&reader, &text, first, &error);
    while (result == READ_BOARD) {
        result = board_reader_next(&reader, &text, &later, &error);
    }
    return result != READ_ERROR && reader.boards_read > 0;
}

void board_text_try_other_sizes(struct text text, struct draft *error)
{
    int expected = error->size;
    for (int size = BOARD_SIZE_MIN; size <= BOARD_SIZE_MAX; size++) {
        struct board board;
        if (size != expected && board_text_is_sound(text, size, &board)) {
            *error = draft_of(board);
            error->size = expected;
            error->fault = FAULT_OTHER_SIZE;
            error->found = (size_t)size;
            return;
        }
    }
}

static bool read_lone_board(struct text text, int size, struct board *board, struct draft *error)
{
    struct board_reader reader;
    board_reader_start(&reader, size);
    enum read_result result = board_reader_next(&reader, &text, board, error);
    if (result == READ_END) {
        *error = (struct draft){.size = size, .fault = FAULT_ROW_COUNT};
        return false;
    }
    if (result == READ_BOARD) {
        struct board second;
        result = board_reader_next(&reader, &text, &second, error);
    } else if (error->boards_before > 0) {
        *board = board_reader_waiting_board(&reader);
    } else {
        return false;
    }
    if (result == READ_END) {
        return true;
    }
    size_t line = result == READ_BOARD ? reader.board_line : error->line;
    *error = draft_of(*board);
    if (draft_finish(error, board)) {
        error->fault = result == READ_BOARD ? FAULT_SECOND_BOARD : FAULT_EXTRA_TEXT;
        error->line = line;
    }
    return false;
}

bool board_from_text(struct text text, int size, struct board *board, struct draft *error)
{
    if (read_lone_board(text, size, board, error)) {
        return true;
    }
    board_text_try_other_sizes(text, error);
    return false;
}
