/* Any bytes as a file of boards. The first byte picks their size, and that of the pieces that
 * they arrive in. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "lib/input/board_problem.h"
#include "lib/input/board_text.h"
#include "lib/input/reader.h"

static enum read_result next_in_pieces(struct board_reader *reader, struct text *text,
                                       const uint8_t *end, size_t piece, struct board *board,
                                       struct draft *error)
{
    for (;;) {
        enum read_result result = board_reader_next(reader, text, board, error);
        if (result != READ_MORE) {
            return result;
        }
        require(!text->complete, "a complete text needs no more");
        text->complete = text->end == end;
        text->end = (size_t)(end - text->end) < piece ? end : text->end + piece;
    }
}

static void check_board(struct board board, int size)
{
    int black = __builtin_popcountll(board.black);
    int white = __builtin_popcountll(board.white & ~board.black);
    require(board.size == size && black + white == size * size - 2 && abs(black - white) <= 1,
            "a board has two blanks, and its stones are split evenly");
}

static void check_error(const struct draft *error)
{
    require(error->fault != FAULT_NONE, "an error has a fault");
    if (error->fault == FAULT_BAD_CELL && error->column < DRAFT_COLUMNS_MAX) {
        require(error->row < error->size && error->rows[error->row][error->column] == '?',
                "a bad cell is marked in the rows");
    }
    if (error->fault == FAULT_ROW_LENGTH || error->fault == FAULT_ROW_COUNT ||
        error->fault == FAULT_OTHER_SIZE) {
        require(error->found != (size_t)error->size, "what was found is not what was expected");
    }
    struct problem problem;
    problem_set_bad_board(&problem, error);
    struct sentence detail = message_text(&problem.message, LANGUAGE_ENGLISH);
    require(is_utf8(detail.text, strlen(detail.text)), "an error is UTF-8");
}

static bool is_same_fault(const struct draft *one, const struct draft *other)
{
    return one->fault == other->fault && one->line == other->line && one->row == other->row &&
           one->column == other->column && one->found == other->found;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t data_size)
{
    if (data_size == 0) {
        return 0;
    }
    enum { SIZES = BOARD_SIZE_MAX - BOARD_SIZE_MIN + 1 };
    int size = BOARD_SIZE_MIN + data[0] % SIZES;
    size_t piece = 1U + data[0] / SIZES;
    const struct text start = text_of((const char *)data + 1, data_size - 1, TEXT_UNDECIDED);
    struct text whole = start;
    struct text pieces = {.next = whole.next, .end = whole.next};
    struct board_reader readers[2];
    struct board boards[2];
    struct draft errors[2];
    board_reader_start(&readers[0], size);
    board_reader_start(&readers[1], size);

    enum read_result result = READ_BOARD;
    while (result == READ_BOARD) {
        result = board_reader_next(&readers[0], &whole, &boards[0], &errors[0]);
        require(result ==
                    next_in_pieces(&readers[1], &pieces, whole.end, piece, &boards[1], &errors[1]),
                "pieces give the same result");
        if (result == READ_BOARD) {
            require(boards[0].black == boards[1].black && boards[0].white == boards[1].white,
                    "pieces give the same board");
            check_board(boards[0], size);
        }
    }
    if (result == READ_ERROR) {
        require(errors[0].line > 0 && is_same_fault(&errors[0], &errors[1]),
                "pieces give the same error, at a line");
        check_error(&errors[0]);
    }
    bool alone = board_from_text(start, size, &boards[0], &errors[0]);
    require(alone == (result == READ_END && readers[0].boards_read == 1),
            "a text is one board if it reads as one");
    if (!alone) {
        check_error(&errors[0]);
    }
    return 0;
}
