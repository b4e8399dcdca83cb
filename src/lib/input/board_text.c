#include "lib/input/board_text.h"

void text_reader_start(struct text_reader *reader, int size)
{
    reader->part = IN_TITLES;
    board_reader_start(&reader->rows, size);
}

/* The line that starts here, with its end. It is empty only at the end of the source. */
static struct text line_at(struct source *source, const char *start)
{
    source_wait(source, start, LINE_LENGTH_MAX);
    const char *end = start;
    while (end != source->end && end - start < LINE_LENGTH_MAX && !is_line_end(*end++)) {
    }
    return text_of(start, (size_t)(end - start), TEXT_UTF8);
}

static bool is_empty_line(struct text text, int size)
{
    struct text_line line;
    text_line_read(&line, text);
    return text_line_kind(&line, size) == LINE_EMPTY;
}

/* Moves past the next line if that is a table's header. */
static bool take_header(struct text_reader *reader, struct source *source)
{
    struct text header = line_at(source, source->next);
    if (!csv_read_header(&reader->table, header)) {
        return false;
    }
    struct text row = header;
    do {
        row = line_at(source, (const char *)row.end);
    } while (row.next != row.end && is_empty_line(row, reader->rows.size));
    /* A last line with stones in it is more likely a text that has lost its line ends. */
    if (row.next == row.end ? board_text_has_stones(header)
                            : !csv_is_first_row(&reader->table, row, reader->rows.size)) {
        return false;
    }
    source->next = (const char *)header.end;
    return true;
}

static inline enum read_result read_rows(struct board_reader *rows, struct source *source,
                                         struct board *board, struct draft *error)
{
    for (;;) {
        struct text text = source_text(source, source->next);
        enum read_result result = board_reader_next(rows, &text, board, error);
        source->next = (const char *)text.next;
        source_set_line(source, rows->scanner.lines_ended + 1);
        if (result != READ_MORE) {
            return result;
        }
        source_release(source);
        if (!source_read_more(source)) {
            return READ_MORE;
        }
    }
}

/* Reads a line above the first board, or finds that the boards start with it. */
static enum read_result read_title(struct text_reader *reader, struct source *source,
                                   struct board *board, struct draft *error)
{
    size_t line = source_line(source, source->next);
    if (take_header(reader, source)) {
        const char *option = reader->table.option;
        reader->part = IN_TABLE;
        return option != NULL ? read_fail(error, REASON_OPTION_COLUMN, line, option)
               : reader->table.has_second_column_of_boards
                   ? read_fail(error, REASON_SECOND_COLUMN, line, "")
                   : READ_TITLE;
    }
    struct board_reader *rows = &reader->rows;
    rows->scanner.lines_ended = line - 1;
    rows->scanner.after_carriage_return = source_follows(source, source->next, '\r');
    rows->pauses_at_titles = true;
    enum read_result result = read_rows(rows, source, board, error);
    rows->pauses_at_titles = false;
    reader->part = result == READ_TITLE ? IN_TITLES : IN_ROWS;
    return result;
}

static bool read_lone_board(struct text text, int size, enum text_part part, struct board *board,
                            struct draft *error);
static bool try_other_sizes(struct text text, enum text_part part, struct draft *error);

static enum read_result read_table_row(struct text_reader *reader, struct source *source,
                                       struct board *board, struct draft *error)
{
    struct csv_row row;
    enum read_result result = csv_next(&reader->table, source, &row, error);
    if (result != READ_BOARD) {
        return result;
    }
    /* A cell is read as rows, since it cannot hold another table. */
    struct text cell = text_of(row.cell, row.length, TEXT_UTF8);
    if (read_lone_board(cell, reader->rows.size, IN_ROWS, board, error)) {
        reader->rows.boards_read++;
        reader->rows.board_line = row.line;
        return READ_BOARD;
    }
    try_other_sizes(cell, IN_ROWS, error);
    error->line = row.line;
    return error->row_count > 0 ? READ_ERROR
                                : read_fail(error, REASON_NOT_A_BOARD, row.line, row.cell);
}

enum read_result text_reader_next(struct text_reader *reader, struct source *source,
                                  struct board *board, struct draft *error)
{
    if (reader->part == IN_ROWS) {
        return read_rows(&reader->rows, source, board, error);
    }
    enum read_result result = reader->part == IN_TABLE
                                  ? read_table_row(reader, source, board, error)
                                  : read_title(reader, source, board, error);
    if (result == READ_ERROR && reader->part == IN_TABLE) {
        error->size = reader->rows.size;
        error->boards_before = reader->rows.boards_read;
    }
    return result;
}

/* Reading a text that is at hand */

struct whole_text {
    struct source source;
    struct text_reader reader;
};

static void start_text(struct whole_text *whole, struct text text, int size, enum text_part part)
{
    source_set_text(&whole->source, text);
    text_reader_start(&whole->reader, size);
    whole->reader.part = part;
}

static enum read_result next_board(struct whole_text *whole, struct board *board,
                                   struct draft *error)
{
    enum read_result result = READ_TITLE;
    while (result == READ_TITLE) {
        result = text_reader_next(&whole->reader, &whole->source, board, error);
    }
    return result;
}

/* 0 if the text has a fault at this size. */
static size_t count_boards(struct text text, int size, enum text_part part, struct board *first)
{
    struct whole_text whole;
    struct draft error;
    struct board later;
    start_text(&whole, text, size, part);
    enum read_result result = next_board(&whole, first, &error);
    while (result == READ_BOARD) {
        result = next_board(&whole, &later, &error);
    }
    return result == READ_ERROR ? 0 : whole.reader.rows.boards_read;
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

bool board_text_is_one_board(struct text text, int size)
{
    struct board board;
    return read_plain_board(text, size, &board) || count_boards(text, size, IN_TITLES, &board) == 1;
}

static bool try_other_sizes(struct text text, enum text_part part, struct draft *error)
{
    /* The start of a long text is evidence enough. */
    if (text.end - text.next > SOURCE_START_KEPT) {
        text = (struct text){text.next, text.next + SOURCE_START_KEPT, TEXT_UTF8, false};
    }
    int expected = error->size;
    for (int size = BOARD_SIZE_MIN; size <= BOARD_SIZE_MAX; size++) {
        struct board board;
        if (size != expected && count_boards(text, size, part, &board) > 0) {
            *error = draft_of(board);
            error->size = expected;
            error->fault = REASON_OTHER_SIZE;
            error->found = (size_t)size;
            return true;
        }
    }
    return false;
}

bool board_text_is_sound(struct text text)
{
    return try_other_sizes(text, IN_TITLES, &(struct draft){.size = 0});
}

static bool read_lone_board(struct text text, int size, enum text_part part, struct board *board,
                            struct draft *error)
{
    if (read_plain_board(text, size, board)) {
        return true;
    }
    struct whole_text whole;
    start_text(&whole, text, size, part);
    enum read_result result = next_board(&whole, board, error);
    if (result != READ_BOARD && result != READ_ERROR) {
        *error = (struct draft){.size = size, .fault = REASON_ROW_COUNT};
        return false;
    }
    if (result == READ_BOARD) {
        struct board second;
        result = next_board(&whole, &second, error);
    } else if (error->boards_before > 0) {
        *board = row_queue_front(&whole.reader.rows.queue);
    } else {
        return false;
    }
    if (result == READ_END) {
        return true;
    }
    size_t line = result == READ_BOARD ? whole.reader.rows.board_line : error->line;
    *error = draft_of(*board);
    if (draft_finish(error, board)) {
        error->fault = result == READ_BOARD ? REASON_SECOND_BOARD : REASON_EXTRA_TEXT;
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
    bool hidden_cell = draft->fault == REASON_BAD_CELL && draft->stray >= 0x80 && bad_bytes > 1;
    return nuls > 1 ||
           (bad_bytes > 0 && (hidden_cell || draft->lacks_header || !board_text_has_stones(text)));
}

bool board_text_is_not_utf8(struct text text)
{
    return is_in_other_encoding(text, &(struct draft){.fault = REASON_ROW_COUNT});
}

static struct text line_of(struct text text, size_t lines_above)
{
    struct source source;
    source_set_text(&source, text);
    while (source.next != source.end && source_line(&source, source.next) <= lines_above) {
        source.next++;
    }
    return line_at(&source, source.next + (source.next != source.end && *source.next == '\n'));
}

void board_text_find_cause(struct text text, size_t first_line_number, struct draft *draft)
{
    if (draft->fault == REASON_OTHER_SIZE || try_other_sizes(text, IN_TITLES, draft)) {
        return;
    }
    bool in_row = draft->fault == REASON_BAD_CELL || draft->fault == REASON_EXTRA_TEXT;
    draft->lacks_header =
        in_row && csv_is_like_row(line_of(text, draft->line - first_line_number), draft->size);
    if (is_in_other_encoding(text, draft)) {
        draft->fault = REASON_NOT_UTF8;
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
