#include "lib/input/csv.h"

#include "lib/input/options.h"

/* A field may hold the later ones without quotes, but seldom the earlier. */
#define SEPARATORS "\t|;,"

enum field_end { FIELD_ENDS, FIELD_ENDS_ROW, FIELD_BADLY_QUOTED };

/* Whether a byte is next. Nothing here points into the source, so a row may be of any length. */
static bool has_byte(struct source *source)
{
    if (source->next == source->end) {
        source_release(source);
        while (source->next == source->end && source_read_more(source)) {
        }
    }
    return source->next != source->end;
}

static void add_byte(struct csv_row *row, char byte, bool keeps)
{
    bool space = byte == ' ' || byte == '\t';
    row->has_text |= !space;
    row->has_words |= !space && (byte == '\0' || strchr("-=+:~`", byte) == NULL);
    if (keeps && row->length < CSV_FIELD_MAX) {
        row->cell[row->length++] = byte;
    }
    row->cell[row->length] = '\0';
}

/* Reads from behind a quote to behind the one that closes it. False if none does. */
static bool read_quoted(struct source *source, char separator, struct csv_row *row, bool keeps)
{
    bool spans_lines = false;
    while (has_byte(source)) {
        char byte = *source->next++;
        if (byte == '"' && (!has_byte(source) || *source->next != '"')) {
            while (has_byte(source) && *source->next == ' ') {
                source->next++;
            }
            /* If this was the opening quote of a later row, the rows between would be lost. */
            return !spans_lines || !has_byte(source) || *source->next == separator ||
                   is_line_end(*source->next);
        }
        source->next += byte == '"';
        spans_lines |= is_line_end(byte);
        add_byte(row, byte, keeps);
    }
    return false;
}

/* Reads a field, and adds it to the row's cell if it `keeps` it. */
static enum field_end read_field(struct source *source, char separator, struct csv_row *row,
                                 bool keeps)
{
    row->fields++;
    for (bool is_blank = true; has_byte(source);) {
        /* Markdown has a backslash before a bar that is only text. */
        bool escaped = separator == '|' && source_follows(source, source->next, '\\');
        char byte = *source->next++;
        if (is_line_end(byte) || (byte == separator && !escaped)) {
            return byte == separator ? FIELD_ENDS : FIELD_ENDS_ROW;
        }
        if (byte != '"' || !is_blank) {
            add_byte(row, byte, keeps);
        } else if (!read_quoted(source, separator, row, keeps)) {
            return FIELD_BADLY_QUOTED;
        }
        is_blank &= byte == ' ' || byte == '\t';
    }
    return FIELD_ENDS_ROW;
}

static void clear_cell(struct csv_row *row)
{
    row->length = 0;
    row->cell[0] = '\0';
}

static void start_row(struct source *source, struct csv_row *row)
{
    if (source_follows(source, source->next, '\r') && has_byte(source)) {
        source->next += *source->next == '\n';
    }
    row->line = source_line(source, source->next);
    row->fields = 0;
    row->has_text = row->has_words = false;
    clear_cell(row);
}

/* Returns false if a field is badly quoted. */
static bool read_row(const struct csv *csv, struct source *source, struct csv_row *row)
{
    start_row(source, row);
    enum field_end end = read_field(source, csv->separator, row, true);
    while (end == FIELD_ENDS) {
        if (row->fields <= csv->column) {
            clear_cell(row);
        }
        end = read_field(source, csv->separator, row, row->fields == csv->column);
    }
    return end == FIELD_ENDS_ROW;
}

static void read_cell(const struct csv_row *row, struct text_line *line)
{
    text_line_read(line, text_of(row->cell, row->length, TEXT_UTF8));
}

/* The cell without what may surround a name: spaces, and Markdown's emphasis. */
static const char *trimmed_cell(struct csv_row *row)
{
    static const char padding[] = " \t*`";
    while (row->length > 0 && strchr(padding, row->cell[row->length - 1]) != NULL) {
        row->cell[--row->length] = '\0';
    }
    return row->cell + strspn(row->cell, padding);
}

static bool read_names(struct csv *csv, struct text line)
{
    struct source source;
    struct csv_row row;
    source_set_text(&source, line);
    start_row(&source, &row);
    for (enum field_end end = FIELD_ENDS; end == FIELD_ENDS; clear_cell(&row)) {
        end = read_field(&source, csv->separator, &row, true);
        const char *name = trimmed_cell(&row);
        csv->names += *name != '\0';
        if (text_same_word(name, "board") || text_same_word(name, "棋盘")) {
            csv->has_second_column_of_boards = csv->column >= 0;
            csv->column = row.fields - 1;
        }
        for (int i = 0; i < OPTION_COUNT; i++) {
            if (option_rows[i].changes_answer && text_same_word(name, option_rows[i].name)) {
                csv->option = option_rows[i].name;
            }
        }
    }
    return csv->column >= 0 && row.fields > 1;
}

bool csv_read_header(struct csv *csv, struct text line)
{
    struct text behind_mark = line;
    line = text_next(&behind_mark) == TEXT_BYTE_ORDER_MARK ? behind_mark : line;
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        *csv = (struct csv){.separator = *separator, .column = -1};
        if (memchr(line.next, *separator, (size_t)(line.end - line.next)) != NULL &&
            read_names(csv, line)) {
            return true;
        }
    }
    return false;
}

bool csv_is_first_row(const struct csv *csv, struct text line, int size)
{
    struct source source;
    struct csv_row row;
    source_set_text(&source, line);
    if (!read_row(csv, &source, &row)) {
        return true; /* a quoted field goes on below */
    }
    struct text_line whole;
    struct text_line cell;
    text_line_read(&whole, line);
    read_cell(&row, &cell);
    text_line_drop_label(&whole, size, true);
    /* Outside quotes, the commas of a list or of JSON are its own. */
    bool is_list = csv->separator == ',' && (*line.next == '{' || cell.lists_opened != 0);
    bool is_rows = text_line_is_rows(&whole, size) && cell.length != (size_t)size * (size_t)size;
    /* With no other name in the header, only a board shows that there are columns. */
    return row.fields > 1 && !is_list && !is_rows &&
           (csv->names > 1 || cell.length - cell.strays > ROW_CELLS_MAX);
}

/* Whether the row is one field that could be a title. */
static bool is_note(const struct csv_row *row)
{
    struct text_line line;
    if (row->fields > 1) {
        return false;
    }
    read_cell(row, &line);
    return text_line_kind(&line, CLASSIC_SIZE) == LINE_TITLE &&
           text_line_error_value(&line) == NULL;
}

enum read_result csv_next(struct csv *csv, struct source *source, struct csv_row *row,
                          struct draft *error)
{
    bool after_gap = false;
    size_t line_without_board = 0;
    for (;;) {
        if (!has_byte(source)) {
            return READ_END;
        }
        if (!read_row(csv, source, row)) {
            return read_fail(error, REASON_OPEN_QUOTE, row->line, "");
        }
        if (!row->has_words && (row->fields == 1 || (row->has_text && !csv->has_boards))) {
            after_gap = true;
        } else if (!row->has_words || ((after_gap || csv->separator == '|') && is_note(row))) {
            /* Empty cells, or a note that is set apart, do no harm at the end. But above a board
             * they would give their answer to that board. */
            line_without_board = line_without_board != 0 ? line_without_board : row->line;
        } else {
            break;
        }
    }
    if (line_without_board != 0 || row->fields <= csv->column) {
        return read_fail(error, REASON_NOT_A_BOARD,
                         line_without_board != 0 ? line_without_board : row->line, "");
    }
    struct text_line line;
    read_cell(row, &line);
    if (line.stones == 0 || row->length == CSV_FIELD_MAX) {
        return read_fail(error, REASON_NOT_A_BOARD, row->line, trimmed_cell(row));
    }
    csv->has_boards = true;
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
