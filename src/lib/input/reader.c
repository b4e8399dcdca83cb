#include "lib/input/reader.h"

#include <string.h>

void board_reader_start(struct board_reader *reader, int size)
{
    memset(reader, 0, offsetof(struct board_reader, titles));
    reader->size = size;
    reader->titles.row_count = 0;
    reader->suspects = (struct draft){.size = size};
    row_queue_start(&reader->queue, size);
}

static struct draft draft_from_queue(const struct board_reader *reader, int first, int count)
{
    struct draft draft = {
        .size = reader->size,
        .line = count > 0 ? reader->queue.rows[first].line : reader->scanner.line_number,
        .boards_before = reader->boards_read + (size_t)(first / reader->size),
    };
    row_queue_copy(&reader->queue, first, count, &draft);
    return draft;
}

static bool has_suspect_lines(const struct board_reader *reader)
{
    return reader->suspects.row_count > 0 && reader->boards_read == 0;
}

/* Whether there are suspect lines, and no board below them has yet shown them to be titles. */
static bool has_uncleared_suspects(const struct board_reader *reader)
{
    return has_suspect_lines(reader) && !row_queue_has_board(&reader->queue);
}

/* The unfinished board. Suspect lines count as its first rows, and bring their fault with them. */
static struct draft draft_from_loose_rows(const struct board_reader *reader)
{
    int loose = row_queue_loose(&reader->queue);
    if (!has_uncleared_suspects(reader)) {
        return draft_from_queue(reader, reader->queue.count - loose, loose);
    }
    struct draft draft = reader->suspects;
    row_queue_copy(&reader->queue, 0, loose, &draft);
    return draft;
}

static bool fail_short_board(const struct board_reader *reader, struct draft *error)
{
    *error = draft_from_loose_rows(reader);
    if (has_uncleared_suspects(reader)) {
        return false;
    }
    draft_fail_row_count(error);

    /* If one row is missing, and the line above was as long as one, that was no title. */
    const struct draft *title = &reader->titles;
    if (error->row_count + 1 == reader->size && title->row_count == 1 &&
        title->line + 1 == error->line && title->fault == REASON_BAD_CELL) {
        struct draft below = *error;
        *error = *title;
        memcpy(error->rows + 1, below.rows, (size_t)below.row_count * sizeof below.rows[0]);
        error->row_count = reader->size;
    }
    return false;
}

/* Adds the rows below a fault, as far as they have arrived, so that the whole board can be shown.
 * A first row of another size is taken as a sign of that many rows. */
static void add_remaining_rows(struct board_reader *reader, struct text *text, struct draft *error)
{
    int width = (int)strlen(error->rows[0]);
    int height = width > reader->size && width <= BOARD_SIZE_MAX ? width : reader->size;
    struct text_line *line = &reader->scanner.line;
    while (error->row_count < height && line_scanner_next(&reader->scanner, text, 0) == SCAN_LINE) {
        text_line_drop_label(line, reader->size, false);
        enum line_kind kind = text_line_kind(line, reader->size);
        if (kind == LINE_TITLE && !text_line_is_shaped_as_row(line, reader->size)) {
            return;
        }
        if (kind != LINE_EMPTY) {
            draft_add_line(error, line, reader->scanner.line_number);
        }
    }
}

static bool fail_extra_text(const struct board_reader *reader, struct draft *error)
{
    *error = draft_from_loose_rows(reader);
    error->fault = REASON_EXTRA_TEXT;
    error->line = reader->scanner.line_number;
    return false;
}

static bool fail_line(struct board_reader *reader, struct text *text, struct draft *error)
{
    *error = draft_from_loose_rows(reader);
    draft_add_line(error, &reader->scanner.line, reader->scanner.line_number);
    struct board board;
    if (draft_finish(error, &board)) {
        error->fault = REASON_EXTRA_TEXT;
    }
    if (error->fault == REASON_BAD_CELL || error->fault == REASON_ROW_LENGTH) {
        add_remaining_rows(reader, text, error);
    }
    return false;
}

static bool queue_rows(struct board_reader *reader, struct draft *error)
{
    if (!row_queue_add(&reader->queue, &reader->scanner.line, reader->scanner.line_number)) {
        return fail_short_board(reader, error);
    }
    reader->titles_like_rows = 0;
    return true;
}

static bool has_met_rows(const struct board_reader *reader)
{
    return reader->boards_read > 0 || reader->queue.count > 0;
}

/* To skip a board that is written in other letters would give its answer to the next one. */
static bool check_title(struct board_reader *reader, struct draft *error)
{
    const struct text_line *line = &reader->scanner.line;
    if (!text_line_may_be_foreign_row(line, reader->size)) {
        reader->titles_like_rows = 0;
        return true;
    }
    if (reader->titles_like_rows++ == 0) {
        reader->titles = draft_from_queue(reader, reader->queue.count, 0);
        reader->title_symbols = 0;
    }
    reader->title_symbols |= line->symbols;
    draft_add_line(&reader->titles, line, reader->scanner.line_number);
    /* The top of a text may well have several short lines, so there it takes more of a sign. */
    bool heading = !has_met_rows(reader) && !symbols_are_few(reader->title_symbols);
    if (reader->titles_like_rows < reader->size || heading) {
        return true;
    }
    struct board board;
    *error = reader->titles;
    return draft_finish(error, &board);
}

static bool take_title(struct board_reader *reader, struct text *text, struct draft *error)
{
    const struct text_line *line = &reader->scanner.line;
    const char *error_value = text_line_error_value(line);
    if (error_value != NULL) {
        read_fail(error, REASON_NOT_A_BOARD, reader->scanner.line_number, error_value);
        error->size = reader->size;
        error->boards_before = reader->boards_read + (size_t)(reader->queue.count / reader->size);
        return false;
    }
    if (row_queue_loose(&reader->queue) > 0) {
        bool like_row =
            line->length == (size_t)reader->size || (line->stones > 0 && line->strays <= 2);
        return like_row ? fail_line(reader, text, error) : fail_short_board(reader, error);
    }
    /* To skip part of a JSON object would ignore its other fields, and to skip an item of a list
     * would give its answer to the next. */
    bool item = reader->lists_open > 0 && line->marks[0] != '#';
    if ((line->has_braces || item) && has_met_rows(reader)) {
        return fail_extra_text(reader, error);
    }
    reader->queue.after_gap = true;
    return check_title(reader, error);
}

/* Either every row of a board has a number before it, or none has. Returns false if this one lacks
 * its number. A number can be 0, which is also a blank, only under a line of column names. */
static bool drop_label(struct board_reader *reader)
{
    struct text_line *line = &reader->scanner.line;
    if (row_queue_loose(&reader->queue) == 0) {
        reader->labelled = text_line_drop_label(line, reader->size, reader->titles_like_rows > 0);
        return true;
    }
    return !reader->labelled || text_line_drop_label(line, reader->size, false);
}

/* What seemed to be the first row's number was a cell too many. */
static bool fail_false_label(const struct board_reader *reader, struct draft *error)
{
    *error = draft_from_loose_rows(reader);
    error->fault = REASON_ROW_LENGTH;
    error->found = (size_t)reader->size + 1;
    return false;
}

/* "(Wood)" could be a title or a mistyped row. A board's rows are written alike, so it is a title
 * if the rows below it are bare. Returns whether the line can wait for them. */
static bool hold_as_suspect(struct board_reader *reader)
{
    const struct text_line *line = &reader->scanner.line;
    bool holds_row = line->letter_run == BOARD_SIZE_MIN || line->stones >= CLASSIC_STONES;
    if (has_met_rows(reader) || line->ornaments == 0 || holds_row) {
        return false;
    }
    struct draft suspects = reader->suspects;
    draft_add_line(&suspects, line, reader->scanner.line_number);
    if (suspects.fault == REASON_NONE || suspects.row_count >= reader->size) {
        return false;
    }
    reader->suspects = suspects;
    return true;
}

/* An empty item of a list is a board or a row that is missing, and the next must not fill in. */
static bool follow_lists(struct board_reader *reader, struct draft *error)
{
    const struct text_line *line = &reader->scanner.line;
    bool listed = reader->lists_open > 0 || line->lists_opened != 0;
    int open = reader->lists_open + line->lists_opened;
    reader->lists_open = open > 0 ? open : 0;
    return !(listed && line->has_empty_item) || fail_extra_text(reader, error);
}

static bool take_line(struct board_reader *reader, struct text *text, struct draft *error)
{
    struct text_line *line = &reader->scanner.line;
    bool follows_board = reader->within_line;
    reader->within_line = false;

    bool labels_agree = drop_label(reader);
    enum line_kind kind = text_line_kind(line, reader->size);
    if (follows_board && kind != LINE_CELLS) {
        return fail_extra_text(reader, error);
    }
    if (kind == LINE_TITLE) {
        return take_title(reader, text, error);
    }
    if (!follow_lists(reader, error)) {
        return false;
    }
    if (kind == LINE_EMPTY) {
        row_queue_add_empty_line(&reader->queue, line);
        return true;
    }
    size_t room = (size_t)(reader->size - row_queue_loose(&reader->queue)) * (size_t)reader->size;
    if (line->length > room || !text_line_is_rows(line, reader->size)) {
        return hold_as_suspect(reader) || fail_line(reader, text, error);
    }
    if (has_uncleared_suspects(reader) && line->ornaments > 0) {
        return fail_line(reader, text, error);
    }
    return labels_agree ? queue_rows(reader, error) : fail_false_label(reader, error);
}

/* Whether a line that has a board's worth of marks, and goes on, holds several boards. A list does,
 * and so does a file that curl -d has stripped of its line ends. */
static bool starts_with_board(const struct text_line *line, int size)
{
    struct board board = text_line_stones(line, 0, size * size);
    board.size = size;
    bool listed = line->trailing >= SEPARATOR_QUOTE;
    bool cuts_row = line->trailing == 0 && line->separators[line->length - (size_t)size] != 0;
    return text_line_is_rows(line, size) &&
           (listed || (!cuts_row && board_has_right_counts(board)));
}

/* Reads a line, or the next board of a long one. READ_BOARD means only that there was progress. */
static enum read_result read_line(struct board_reader *reader, struct text *text,
                                  struct draft *error)
{
    struct text_line *line = &reader->scanner.line;
    size_t cells = (size_t)reader->size * (size_t)reader->size;
    bool may_split = row_queue_loose(&reader->queue) == 0 && !reader->taking_whole_line;
    enum scan_result scanned = line_scanner_next(&reader->scanner, text, may_split ? cells : 0);
    if (scanned == SCAN_FULL && starts_with_board(line, reader->size)) {
        bool queued = follow_lists(reader, error) && queue_rows(reader, error);
        text_line_clear(line);
        reader->within_line = true;
        return queued ? READ_BOARD : READ_ERROR;
    }
    if (scanned == SCAN_FULL) {
        reader->taking_whole_line = true;
        scanned = line_scanner_next(&reader->scanner, text, 0);
    }
    if (scanned == SCAN_LINE) {
        reader->taking_whole_line = false;
        return take_line(reader, text, error) ? READ_BOARD : READ_ERROR;
    }
    return scanned == SCAN_MORE ? READ_MORE : READ_END;
}

__attribute__((always_inline)) static inline bool read_plain_lines(const unsigned char *line,
                                                                   int size, struct board *board)
{
    struct board joined = {.size = size};
#pragma GCC unroll 4
    for (int row = 0; row < size; row++, line += size + 1) {
        if (!board_add_plain_row(&joined, row, line) || line[size] != '\n') {
            return false;
        }
    }
    *board = joined;
    return board_has_right_counts(joined);
}

bool board_reader_take_plain(struct board_reader *reader, const char **next, const char *end,
                             struct board *board)
{
    int size = reader->size;
    ptrdiff_t length = (ptrdiff_t)size * (size + 1);
    if (reader->queue.count > 0 || reader->scanner.line_is_open || end - *next < length) {
        return false;
    }
    bool gap = **next == '\n' && end - *next > length && !reader->scanner.after_carriage_return;
    const unsigned char *lines = (const unsigned char *)*next + gap;
    /* Only at the classic size is reading slower than solving, and a constant halves its cost. */
    if (!(size == CLASSIC_SIZE ? read_plain_lines(lines, CLASSIC_SIZE, board)
                               : read_plain_lines(lines, size, board))) {
        return false;
    }
    *next += gap + length;
    reader->board_line = reader->scanner.lines_ended + gap + 1;
    reader->scanner.lines_ended += gap + (size_t)size;
    reader->scanner.after_carriage_return = false;
    reader->titles_like_rows = 0;
    reader->boards_read++;
    return true;
}

/* The board at the front of the queue has only so many rows of its own. */
static void fail_front_board(const struct board_reader *reader, int own_rows, struct draft *error)
{
    if (has_suspect_lines(reader)) {
        *error = reader->suspects;
        row_queue_copy(&reader->queue, 0, own_rows, error);
    } else {
        *error = draft_from_queue(reader, 0, own_rows);
        draft_fail_row_count(error);
    }
}

static enum read_result take_board(struct board_reader *reader, struct board *board,
                                   struct draft *error)
{
    int own_rows = 0;
    enum front_board front = row_queue_judge_front(&reader->queue, reader->within_line, &own_rows);
    if (front == FRONT_UNDECIDED) {
        return READ_MORE;
    }
    if (front == FRONT_SHORT) {
        fail_front_board(reader, own_rows, error);
        return READ_ERROR;
    }
    *board = row_queue_front(&reader->queue);
    if (!board_has_right_counts(*board)) {
        *error = draft_from_queue(reader, 0, reader->size);
        error->fault = REASON_STONE_COUNT;
        return READ_ERROR;
    }
    reader->boards_read++;
    reader->board_line = reader->queue.rows[0].line;
    row_queue_drop_front(&reader->queue);
    return READ_BOARD;
}

enum read_result board_reader_next(struct board_reader *reader, struct text *text,
                                   struct board *board, struct draft *error)
{
    for (;;) {
        if (row_queue_has_board(&reader->queue)) {
            enum read_result result = take_board(reader, board, error);
            if (result != READ_MORE) {
                return result;
            }
        }
        const char *next = (const char *)text->next;
        if (board_reader_take_plain(reader, &next, (const char *)text->end, board)) {
            text->next = (const unsigned char *)next;
            return READ_BOARD;
        }
        size_t lines_ended = reader->scanner.lines_ended;
        enum read_result result = read_line(reader, text, error);
        if (reader->pauses_at_titles && result == READ_BOARD && reader->queue.count == 0 &&
            reader->scanner.lines_ended > lines_ended) {
            return READ_TITLE;
        }
        if (result == READ_END && row_queue_has_board(&reader->queue)) {
            reader->queue.after_gap = true; /* the text's end closes a block as a gap does */
        } else if (result == READ_END &&
                   (reader->queue.count > 0 || has_uncleared_suspects(reader))) {
            fail_short_board(reader, error);
            return READ_ERROR;
        } else if (result != READ_BOARD) {
            return result;
        }
    }
}
