#include "lib/input/csv.h"

#include "lib/input/options.h"

/* A field may hold the later ones without quotes, but seldom the earlier. */
#define SEPARATORS "\t|;,"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum field_end { FIELD_CUT_SHORT, FIELD_ENDS, FIELD_ENDS_ROW, FIELD_BADLY_QUOTED };

static void start_row(struct csv *csv)
{
    memset(&csv->row_line, 0, offsetof(struct csv, cell) - offsetof(struct csv, row_line));
    csv->row_line = csv->line;
}

static void add_byte(struct csv *csv, char byte, bool keeps)
{
    bool space = byte == ' ' || byte == '\t';
    csv->field_has_text |= !space;
    csv->row_has_text |= !space;
    csv->row_has_words |= !space && (byte == '\0' || strchr("-=+:~`", byte) == NULL);
    if (keeps && csv->length < CSV_FIELD_MAX) {
        csv->cell[csv->length++] = byte;
    }
}

/* Takes one byte, which ends the field unless FIELD_CUT_SHORT is returned. */
static enum field_end take_byte(struct csv *csv, char byte, bool keeps)
{
    bool line_end = byte == '\n' || byte == '\r';
    /* Markdown has a backslash before a bar that is only text. */
    bool separates = byte == csv->separator && !(byte == '|' && csv->last_byte == '\\');
    csv->line += line_end;
    csv->last_byte = byte;
    if (csv->quoting != CSV_IN_QUOTES && (line_end || separates)) {
        return line_end ? FIELD_ENDS_ROW : FIELD_ENDS;
    }
    if (byte == '"' && csv->quoting == CSV_IN_QUOTES) {
        csv->quoting = CSV_AFTER_QUOTE;
        return FIELD_CUT_SHORT;
    }
    if (byte == '"' && csv->quoting == CSV_BARE && !csv->field_has_text) {
        csv->quoting = CSV_IN_QUOTES;
        return FIELD_CUT_SHORT;
    }
    if (csv->quoting == CSV_AFTER_QUOTE && byte != ' ') {
        /* If this was the opening quote of a later row, the rows between would be lost. */
        if (byte != '"' && csv->line != csv->row_line) {
            return FIELD_BADLY_QUOTED;
        }
        csv->quoting = byte == '"' ? CSV_IN_QUOTES : CSV_BARE;
    }
    add_byte(csv, byte, keeps);
    return FIELD_CUT_SHORT;
}

/* Reads on to the end of a field, and adds it to `cell` if it `keeps` it. */
static enum field_end read_field(struct csv *csv, struct text *text, bool keeps)
{
    enum field_end end = FIELD_CUT_SHORT;
    while (end == FIELD_CUT_SHORT && text->next != text->end) {
        char byte = (char)*text->next++;
        if (byte != '\n' || !csv->after_carriage_return) {
            end = take_byte(csv, byte, keeps);
        }
        csv->after_carriage_return = byte == '\r';
    }
    if (end == FIELD_CUT_SHORT && text->complete) {
        end = csv->quoting == CSV_IN_QUOTES ? FIELD_BADLY_QUOTED : FIELD_ENDS_ROW;
    }
    csv->cell[csv->length] = '\0';
    if (end != FIELD_CUT_SHORT) {
        csv->index++;
        csv->quoting = CSV_BARE;
        csv->field_has_text = false;
    }
    return end;
}

static enum field_end read_row(struct csv *csv, struct text *text)
{
    enum field_end end = FIELD_ENDS;
    while (end == FIELD_ENDS) {
        end = read_field(csv, text, csv->index == 0 || csv->index == csv->column);
        csv->length = end == FIELD_ENDS && csv->index <= csv->column ? 0 : csv->length;
    }
    return end;
}

/* The cell without what may surround a name: spaces, and Markdown's emphasis. */
static const char *trimmed_cell(struct csv *csv)
{
    static const char padding[] = " \t*`";
    while (csv->length > 0 && strchr(padding, csv->cell[csv->length - 1]) != NULL) {
        csv->cell[--csv->length] = '\0';
    }
    return csv->cell + strspn(csv->cell, padding);
}

static bool names_boards(const char *name)
{
    static const char *const names[] = {"board", "棋盘"};
    return text_to_choice(name, names, 2) >= 0;
}

static void read_names(struct csv *csv, struct text line)
{
    for (enum field_end end = FIELD_ENDS; end == FIELD_ENDS; csv->length = 0) {
        end = read_field(csv, &line, true);
        const char *name = trimmed_cell(csv);
        csv->names += *name != '\0';
        if (names_boards(name)) {
            csv->has_second_column_of_boards = csv->column >= 0;
            csv->column = csv->index - 1;
        }
        for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
            if (row->changes_answer && text_to_choice(name, &row->name, 1) == 0) {
                csv->option = row->name;
            }
        }
    }
}

bool csv_read_header(struct csv *csv, struct text line, size_t line_number)
{
    size_t length = (size_t)(line.end - line.next);
    size_t mark = strlen(BYTE_ORDER_MARK);
    bool marked = length >= mark && memcmp(line.next, BYTE_ORDER_MARK, mark) == 0;
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        if (memchr(line.next, *separator, length) == NULL) {
            continue;
        }
        memset(csv, 0, offsetof(struct csv, cell));
        csv->separator = *separator;
        csv->column = -1;
        csv->header_line = line_number;
        read_names(csv, (struct text){line.next + (marked ? mark : 0), line.end, TEXT_UTF8, true});
        if (csv->column >= 0 && csv->index > 1) {
            csv->after_carriage_return = false;
            start_row(csv);
            return true;
        }
    }
    return false;
}

static struct text cell_text(const struct csv *csv)
{
    return text_of(csv->cell, csv->length, TEXT_UTF8);
}

bool csv_is_first_row(const struct csv *csv, struct text line, int size)
{
    struct csv trial = *csv;
    line.complete = true;
    struct text rest = line;
    if (read_row(&trial, &rest) == FIELD_BADLY_QUOTED) {
        return true; /* a quoted field goes on below */
    }
    struct text_line whole;
    struct text_line cell;
    text_line_read(&whole, line);
    text_line_read(&cell, cell_text(&trial));
    text_line_drop_label(&whole, size, true);
    size_t cells = (size_t)size * (size_t)size;
    if (trial.index == 1 || (text_line_is_rows(&whole, size) && cell.length != cells)) {
        return false;
    }
    /* With no other name in the header, only a board shows that there are columns. */
    return csv->names > 1 || cell.length - cell.strays > ROW_CELLS_MAX;
}

/* A line below the table may be a note, if it has no separator and is set apart. */
static bool is_note(const struct csv *csv)
{
    struct text_line line;
    text_line_read(&line, cell_text(csv));
    return csv->index == 1 && (csv->after_gap || csv->separator == '|') &&
           text_line_kind(&line, CLASSIC_SIZE) == LINE_TITLE &&
           text_line_error_value(&line) == NULL;
}

/* Whether the row that has ended must be a board. One that is empty or a note does no harm at the
 * end, but above a board it would give its answer to that board. */
static bool must_be_board(struct csv *csv)
{
    bool ruled = csv->row_has_text && !csv->row_has_words;
    if ((!csv->row_has_words && csv->index == 1) || (ruled && !csv->has_boards)) {
        csv->after_gap = true;
        return false;
    }
    if (!csv->row_has_words || is_note(csv)) {
        csv->empty_line = csv->empty_line != 0 ? csv->empty_line : csv->row_line;
        return false;
    }
    csv->length = csv->index > csv->column ? csv->length : 0;
    csv->cell[csv->length] = '\0';
    return true;
}

static enum read_result fail(struct draft *error, enum board_fault fault, size_t line,
                             const char *found)
{
    draft_fail_at_text(error, fault, line, found);
    return READ_ERROR;
}

enum read_result csv_next(struct csv *csv, struct text *text, struct draft *error)
{
    if (csv->option != NULL || csv->has_second_column_of_boards) {
        return csv->option != NULL ? fail(error, FAULT_OPTION_COLUMN, csv->header_line, csv->option)
                                   : fail(error, FAULT_SECOND_COLUMN, csv->header_line, "");
    }
    for (;;) {
        if (csv->row_has_ended) {
            start_row(csv);
        }
        enum field_end end = read_row(csv, text);
        if (end != FIELD_ENDS_ROW) {
            return end == FIELD_CUT_SHORT ? READ_MORE
                                          : fail(error, FAULT_OPEN_QUOTE, csv->row_line, "");
        }
        csv->row_has_ended = true;
        if (must_be_board(csv)) {
            break;
        }
        if (text->next == text->end && text->complete) {
            return READ_END;
        }
    }
    if (csv->empty_line != 0) {
        return fail(error, FAULT_NOT_A_BOARD, csv->empty_line, "");
    }
    struct text_line line;
    text_line_read(&line, cell_text(csv));
    if (line.stones == 0 || csv->length == CSV_FIELD_MAX) {
        return fail(error, FAULT_NOT_A_BOARD, csv->row_line, trimmed_cell(csv));
    }
    csv->has_boards = true;
    csv->after_gap = false;
    return READ_BOARD;
}

bool csv_is_like_row(struct text line, int size)
{
    static const int32_t header[] = {'B', 'O', 'a', 'r', 'd'}; /* as its letters are kept */
    int boards = 0;
    int others = 0;
    struct text_line field;
    text_line_clear(&field);
    for (int32_t found = 0; found != TEXT_EXHAUSTED;) {
        found = text_next(&line);
        if (found != TEXT_EXHAUSTED &&
            (found == 0 || found >= 0x80 || !strchr(SEPARATORS, found))) {
            text_line_add(&field, found);
            continue;
        }
        bool board = field.strays == 0 && field.length == (size_t)size * (size_t)size;
        boards += board && field.lists_opened == 0;
        others += !board && field.length > 0;
        /* A header or a second board here means that the table has lost its line ends. */
        bool is_header = field.length >= sizeof header / sizeof header[0] &&
                         memcmp(field.marks, header, sizeof header) == 0;
        if (!board && (is_header || field.stones > CLASSIC_STONES)) {
            return false;
        }
        text_line_clear(&field);
    }
    return boards == 1 && others > 0;
}
