#include "lib/input/board_text.h"

void text_reader_start(struct text_reader *reader, int size)
{
    reader->part = IN_TITLES;
    reader->has_met_header = false;
    board_reader_start(&reader->rows, size);
    reader->rows.pauses_at_titles = true;
}

/* The text up to and with its first line end. It is complete only if nothing follows it. */
static struct text first_line(struct text text, bool *ended)
{
    const unsigned char *end = text.next;
    while (end != text.end && *end != '\n' && *end != '\r' && end - text.next < TITLE_LENGTH_MAX) {
        end++;
    }
    *ended = end != text.end ? *end == '\n' || *end == '\r' : text.complete;
    return (struct text){text.next, end + (end != text.end), TEXT_UTF8, end == text.end && *ended};
}

static bool is_empty_line(struct text text, int size)
{
    struct text_line line;
    text_line_read(&line, text);
    return text_line_kind(&line, size) == LINE_EMPTY;
}

/* Reads a line above the first board, or finds that the boards start with it. */
static enum read_result read_title(struct text_reader *reader, struct text *text,
                                   struct board *board, struct draft *error)
{
    struct board_reader *rows = &reader->rows;
    bool ended = false;
    struct text line = first_line(*text, &ended);
    if (!ended && line.end - line.next < TITLE_LENGTH_MAX) {
        return READ_MORE;
    }
    if (reader->part == UNDER_HEADER && !is_empty_line(line, rows->size)) {
        if (reader->header_is_no_title || csv_is_first_row(&reader->table, line, rows->size)) {
            reader->part = IN_TABLE;
            reader->table.line = reader->table.row_line = rows->scanner.lines_ended + 1;
            return READ_TITLE;
        }
        reader->part = IN_TITLES;
    }
    /* The reader of rows would count the line behind the second half of a CRLF as the same. */
    if (line.next != line.end && *line.next == '\n' && rows->scanner.after_carriage_return) {
        rows->scanner.after_carriage_return = false;
        text->next++;
        return READ_TITLE;
    }
    size_t line_number = rows->scanner.lines_ended + 1;
    if (ended && reader->part == IN_TITLES && csv_read_header(&reader->table, line, line_number)) {
        reader->part = UNDER_HEADER;
        reader->has_met_header = true;
        text->next = line.end;
        reader->header_is_no_title = board_reader_next(rows, &line, board, error) == READ_ERROR;
        if (reader->header_is_no_title) {
            size_t boards = rows->boards_read;
            board_reader_start(rows, rows->size);
            rows->pauses_at_titles = true;
            rows->boards_read = boards;
        }
        rows->scanner.lines_ended = line_number;
        rows->scanner.after_carriage_return = line.end[-1] == '\r';
        return READ_TITLE;
    }
    rows->pauses_at_titles = ended;
    enum read_result result = board_reader_next(rows, text, board, error);
    if (result != READ_TITLE) {
        reader->part = IN_ROWS;
        rows->pauses_at_titles = false;
    }
    return result;
}

static bool read_lone_board(struct text text, int size, enum text_part part, struct board *board,
                            struct draft *error);
static void try_other_sizes(struct text text, enum text_part part, struct draft *error);

static enum read_result read_table_row(struct text_reader *reader, struct text *text,
                                       struct board *board, struct draft *error)
{
    struct csv *table = &reader->table;
    enum read_result result = csv_next(table, text, error);
    struct text cell = text_of(table->cell, table->length, TEXT_UTF8);
    if (result == READ_BOARD && !read_lone_board(cell, reader->rows.size, IN_ROWS, board, error)) {
        try_other_sizes(cell, IN_ROWS, error);
        error->line = table->row_line;
        if (error->row_count == 0) {
            draft_fail_at_text(error, FAULT_NOT_A_BOARD, table->row_line, table->cell);
        }
        result = READ_ERROR;
    }
    if (result == READ_ERROR) {
        error->size = reader->rows.size;
        error->boards_before = reader->rows.boards_read;
    }
    reader->rows.boards_read += result == READ_BOARD;
    reader->rows.board_line = table->row_line;
    return result;
}

enum read_result text_reader_next(struct text_reader *reader, struct text *text,
                                  struct board *board, struct draft *error)
{
    if (reader->part == IN_ROWS) {
        return board_reader_next(&reader->rows, text, board, error);
    }
    return reader->part == IN_TABLE ? read_table_row(reader, text, board, error)
                                    : read_title(reader, text, board, error);
}

/* `part` is IN_ROWS for a table's cell, which cannot hold another table. */
static void start_in(struct text_reader *reader, int size, enum text_part part)
{
    text_reader_start(reader, size);
    reader->part = part;
    reader->rows.pauses_at_titles = part == IN_TITLES;
}

static enum read_result next_board(struct text_reader *reader, struct text *text,
                                   struct board *board, struct draft *error)
{
    enum read_result result = READ_TITLE;
    while (result == READ_TITLE) {
        result = text_reader_next(reader, text, board, error);
    }
    return result;
}

static size_t count_boards(struct text text, int size, enum text_part part, struct board *first)
{
    struct text_reader reader;
    struct draft error;
    struct board later;
    start_in(&reader, size, part);
    enum read_result result = next_board(&reader, &text, first, &error);
    while (result == READ_BOARD) {
        result = next_board(&reader, &text, &later, &error);
    }
    return result == READ_ERROR ? 0 : reader.rows.boards_read;
}

/* A short cut for nearly every request: takes sound bare rows, with or without slashes. */
static bool read_plain_board(struct text text, int size, struct board *board)
{
    *board = (struct board){.size = size};
    for (int row = 0; row < size; row++) {
        if (text.end - text.next < size || !board_add_plain_row(board, row, text.next)) {
            return false;
        }
        text.next += size;
        text.next += text.next != text.end && *text.next == '/';
    }
    return text.next == text.end && board_has_right_counts(*board);
}

size_t board_text_count(struct text text, int size, struct board *first)
{
    return read_plain_board(text, size, first) ? 1 : count_boards(text, size, IN_TITLES, first);
}

static void try_other_sizes(struct text text, enum text_part part, struct draft *error)
{
    int expected = error->size;
    for (int size = BOARD_SIZE_MIN; size <= BOARD_SIZE_MAX; size++) {
        struct board board;
        if (size != expected && count_boards(text, size, part, &board) > 0) {
            *error = draft_of(board);
            error->size = expected;
            error->fault = FAULT_OTHER_SIZE;
            error->found = (size_t)size;
            return;
        }
    }
}

static bool read_lone_board(struct text text, int size, enum text_part part, struct board *board,
                            struct draft *error)
{
    if (read_plain_board(text, size, board)) {
        return true;
    }
    struct text_reader reader;
    start_in(&reader, size, part);
    enum read_result result = next_board(&reader, &text, board, error);
    if (result != READ_BOARD && result != READ_ERROR) {
        *error = (struct draft){.size = size, .fault = FAULT_ROW_COUNT};
        return false;
    }
    if (result == READ_BOARD) {
        struct board second;
        result = next_board(&reader, &text, &second, error);
    } else if (error->boards_before > 0) {
        *board = board_reader_waiting_board(&reader.rows);
    } else {
        return false;
    }
    if (result == READ_END) {
        return true;
    }
    size_t line = result == READ_BOARD ? reader.rows.board_line : error->line;
    *error = draft_of(*board);
    if (draft_finish(error, board)) {
        error->fault = result == READ_BOARD ? FAULT_SECOND_BOARD : FAULT_EXTRA_TEXT;
        error->line = line;
    }
    return false;
}

bool board_text_has_stones(struct text text)
{
    struct text_line line;
    text_line_clear(&line);
    text.complete = true;
    while (text.next != text.end && line.stones < CLASSIC_STONES) {
        text_line_add(&line, text_next(&text));
    }
    return line.stones == CLASSIC_STONES;
}

bool board_text_has_several_lines(struct text text)
{
    bool line_ended = false;
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        if (found == '\n' || found == '\r') {
            line_ended = true;
        } else if (line_ended) {
            return true;
        }
    }
    return false;
}

/* A title in another encoding is skipped like any other, so a fault is put down to the encoding
 * only if that may have hidden the cells or the header, or the file is no text at all. */
static bool is_in_other_encoding(struct text text, const struct draft *draft)
{
    size_t nuls = 0;
    size_t bad_bytes = 0;
    struct text rest = text;
    for (int32_t found = text_next(&rest); found != TEXT_EXHAUSTED; found = text_next(&rest)) {
        nuls += found == 0;
        bad_bytes += found >= TEXT_BAD_BYTE;
    }
    bool hidden_cell = draft->fault == FAULT_BAD_CELL && draft->stray >= 0x80 && bad_bytes > 1;
    return nuls > 1 ||
           (bad_bytes > 0 && (hidden_cell || draft->lacks_header || !board_text_has_stones(text)));
}

bool board_text_is_not_utf8(struct text text)
{
    return is_in_other_encoding(text, &(struct draft){.fault = FAULT_ROW_COUNT});
}

static struct text line_of(struct text text, size_t lines_above)
{
    bool ended = false;
    struct text line = first_line(text, &ended);
    for (; lines_above > 0 && line.end != text.end; lines_above -= ended) {
        text.next = line.end + (line.end[-1] == '\r' && *line.end == '\n');
        line = first_line(text, &ended);
    }
    return line;
}

void board_text_find_cause(struct text text, size_t first_line_number, struct draft *draft)
{
    if (draft->fault != FAULT_OTHER_SIZE) {
        try_other_sizes(text, IN_TITLES, draft);
    }
    if (draft->fault == FAULT_OTHER_SIZE) {
        return;
    }
    bool in_row = draft->fault == FAULT_BAD_CELL || draft->fault == FAULT_EXTRA_TEXT;
    draft->lacks_header =
        in_row && csv_is_like_row(line_of(text, draft->line - first_line_number), draft->size);
    if (is_in_other_encoding(text, draft)) {
        draft->fault = FAULT_NOT_UTF8;
    }
}

bool board_read_text(struct text text, int size, struct board *board, struct problem *problem)
{
    struct draft error;
    if (read_lone_board(text, size, IN_TITLES, board, &error)) {
        return true;
    }
    board_text_find_cause(text, 1, &error);
    error.line = board_text_has_several_lines(text) ? error.line : 0;
    return draft_describe(&error, problem);
}
