#include "puzzle/reader.h"

#include <stdio.h>
#include <string.h>

static void place_row(struct board *board, int row, struct board stones)
{
    board->black |= (uint16_t)(stones.black << row * CLASSIC_SIZE);
    board->white |= (uint16_t)(stones.white << row * CLASSIC_SIZE);
}

static bool has_right_counts(struct board board)
{
    return cells_count(board.black) == CLASSIC_STONES && cells_count(board.white) == CLASSIC_STONES;
}

static bool has_open_line(const struct board_reader *reader)
{
    return reader->line.cells > 0 || reader->line.strays > 0;
}

static bool check_counts(struct board board, struct board_error *error)
{
    if (has_right_counts(board)) {
        return true;
    }
    int black = cells_count(board.black);
    int white = cells_count(board.white);
    error->row = -1;
    snprintf(error->message, sizeof error->message,
             "the board has %d black, %d white and %d blank; expected 7, 7 and 2", black, white,
             CLASSIC_CELLS - black - white);
    return false;
}

static enum read_result fail_short_board(struct board_reader *reader, int rows,
                                         struct board_error *error)
{
    error->line = rows > 0 ? reader->rows[0].line : reader->title_line;
    error->row = -1;
    int length = snprintf(error->message, sizeof error->message,
                          "the board has %d row%s; expected 4", rows, rows == 1 ? "" : "s");
    if (reader->title_line > 0) {
        char stray[TEXT_DESCRIPTION_SIZE];
        snprintf(error->message + length, sizeof error->message - (size_t)length,
                 " (line %zu was skipped as a title, because %s is not B, W or O)",
                 reader->title_line, text_describe(reader->title.first_stray, stray));
    }
    return READ_ERROR;
}

static void queue_row(struct board_reader *reader, struct board stones)
{
    reader->rows[reader->row_count++] = (struct read_row){
        .stones = {stones.black & CELLS_FIRST_ROW, stones.white & CELLS_FIRST_ROW, CLASSIC_SIZE},
        .after_gap = reader->after_gap,
        .line = reader->lines_ended,
    };
    reader->after_gap = false;
    reader->past_titles = true;
}

static bool end_line(struct board_reader *reader, struct board_error *error)
{
    struct line line = reader->line;
    reader->line = (struct line){0};
    reader->lines_ended++;

    if (line.cells == 0 && line.strays == 0) {
        reader->after_gap = true;
        return true;
    }
    if (!reader->past_titles && line_is_title(&line)) {
        reader->title = line;
        reader->title_line = reader->lines_ended;
        return true;
    }
    int row = reader->row_count % CLASSIC_SIZE;
    if (!line_check(&line, row, CLASSIC_SIZE - row, error)) {
        error->line = reader->lines_ended;
        return false;
    }
    for (size_t cell = 0; cell < line.cells; cell += CLASSIC_SIZE) {
        queue_row(reader, line.stones);
        line.stones.black >>= CLASSIC_SIZE;
        line.stones.white >>= CLASSIC_SIZE;
    }
    return true;
}

/* A short cut for large files: takes the next board if it is four bare lines and is sound. */
static bool take_plain_board(struct board_reader *reader, struct text *text, struct board *board)
{
    enum { LINE_SIZE = CLASSIC_SIZE + 1, TEXT_SIZE = CLASSIC_SIZE * LINE_SIZE };
    if (reader->row_count > 0 || has_open_line(reader) || text->encoding != TEXT_UTF8 ||
        text->end - text->next < TEXT_SIZE) {
        return false;
    }
    struct board joined = {.size = CLASSIC_SIZE};
    const unsigned char *line = text->next;
    for (int row = 0; row < CLASSIC_SIZE; row++, line += LINE_SIZE) {
        struct board stones;
        if (!line_read_plain_row(line, &stones) || line[CLASSIC_SIZE] != '\n') {
            return false;
        }
        place_row(&joined, row, stones);
    }
    if (!has_right_counts(joined)) {
        return false;
    }
    text->next = line;
    reader->lines_ended += CLASSIC_SIZE;
    reader->after_carriage_return = false;
    reader->past_titles = true;
    reader->title_line = 0;
    *board = joined;
    return true;
}

/* Returns whether the text reached the end of a line. */
static bool scan_line(struct board_reader *reader, struct text *text)
{
    for (int32_t found = text_next(text); found != TEXT_EXHAUSTED; found = text_next(text)) {
        bool rest_of_crlf = found == '\n' && reader->after_carriage_return;
        reader->after_carriage_return = found == '\r';
        if (found != '\n' && found != '\r') {
            line_add(&reader->line, found);
        } else if (!rest_of_crlf) {
            return true;
        }
    }
    return false;
}

static struct board join_rows(const struct read_row *rows)
{
    struct board board = {.size = CLASSIC_SIZE};
    for (int row = 0; row < CLASSIC_SIZE; row++) {
        place_row(&board, row, rows[row].stones);
    }
    return board;
}

static bool all_rows_make_boards(const struct board_reader *reader)
{
    for (int row = 0; row < reader->row_count; row += CLASSIC_SIZE) {
        if (!has_right_counts(join_rows(reader->rows + row))) {
            return false;
        }
    }
    return true;
}

/* Empty lines may stand anywhere, so a board that has lost a row could borrow one from the next
 * and get an answer that belongs to neither. When four rows straddle an empty line, the block below
 * that line must therefore end with a board, or go on making sound ones for as far as we look. */
static enum read_result confirm_rows(struct board_reader *reader, struct board_error *error)
{
    const struct read_row *rows = reader->rows;
    int gaps = rows[1].after_gap + rows[2].after_gap + rows[3].after_gap;
    if (gaps == 0 || gaps == CLASSIC_SIZE - 1) {
        return READ_BOARD;
    }
    int start = CLASSIC_SIZE - 1;
    while (!rows[start].after_gap) {
        start--;
    }
    int end = start + 1;
    while (end < reader->row_count && !rows[end].after_gap) {
        end++;
    }
    bool block_ended = end < reader->row_count || reader->after_gap;
    if (!block_ended && end < READER_ROWS_MAX) {
        return READ_MORE;
    }
    bool aligned = block_ended ? end % CLASSIC_SIZE == 0 : all_rows_make_boards(reader);
    return aligned ? READ_BOARD : fail_short_board(reader, start, error);
}

static enum read_result take_board(struct board_reader *reader, struct board *board,
                                   struct board_error *error)
{
    enum read_result result = confirm_rows(reader, error);
    if (result != READ_BOARD) {
        return result;
    }
    struct board joined = join_rows(reader->rows);
    if (!check_counts(joined, error)) {
        error->line = reader->rows[0].line;
        return READ_ERROR;
    }
    reader->row_count -= CLASSIC_SIZE;
    for (int row = 0; row < reader->row_count; row++) {
        reader->rows[row] = reader->rows[CLASSIC_SIZE + row];
    }
    reader->title_line = 0;
    *board = joined;
    return READ_BOARD;
}

enum read_result board_reader_next(struct board_reader *reader, struct text *text,
                                   struct board *board, struct board_error *error)
{
    for (;;) {
        if (reader->row_count >= CLASSIC_SIZE) {
            enum read_result result = take_board(reader, board, error);
            if (result != READ_MORE) {
                return result;
            }
        }
        if (take_plain_board(reader, text, board)) {
            return READ_BOARD;
        }
        if (!scan_line(reader, text)) {
            if (!text->complete) {
                return READ_MORE;
            }
            /* The last line needs no line end, and the text's end closes a block as a gap does. */
            if (!has_open_line(reader) && reader->after_gap) {
                bool clean = reader->row_count == 0 && reader->title_line == 0;
                return clean ? READ_END : fail_short_board(reader, reader->row_count, error);
            }
        }
        if (!end_line(reader, error)) {
            return READ_ERROR;
        }
    }
}

bool board_from_text(struct text text, struct board *board, struct board_error *error)
{
    struct board_reader reader = {0};
    enum read_result result = board_reader_next(&reader, &text, board, error);
    if (result == READ_END) {
        fail_short_board(&reader, 0, error);
    }
    if (result != READ_BOARD) {
        return false;
    }
    struct board second;
    result = board_reader_next(&reader, &text, &second, error);
    if (result == READ_END) {
        return true;
    }
    error->line = 0;
    error->row = -1;
    snprintf(error->message, sizeof error->message, "found %s; expected one board of 4 rows",
             result == READ_BOARD ? "a second board" : "more text after the fourth row");
    return false;
}

static bool read_row(const char *string, int row, struct board *stones, struct board_error *error)
{
    size_t length = strlen(string);
    struct text text = text_of(string, length, TEXT_UTF8);
    if (length == CLASSIC_SIZE && line_read_plain_row(text.next, stones)) {
        return true;
    }
    struct line line = {0};
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        line_add(&line, found);
    }
    *stones = line.stones;
    return line_check(&line, row, 1, error);
}

bool board_from_rows(const char *const rows[CLASSIC_SIZE], struct board *board,
                     struct board_error *error)
{
    *board = (struct board){.size = CLASSIC_SIZE};
    error->line = 0;
    for (int row = 0; row < CLASSIC_SIZE; row++) {
        struct board stones;
        if (!read_row(rows[row], row, &stones, error)) {
            return false;
        }
        place_row(board, row, stones);
    }
    return check_counts(*board, error);
}
