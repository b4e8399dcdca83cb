#include "lib/input/line_kind.h"

static size_t kept_length(const struct text_line *line)
{
    return line->length < TEXT_LINE_KEPT ? line->length : TEXT_LINE_KEPT;
}

/* Where the next mark with one of these separators before it lies, or else `end`. */
static size_t find_separator(const struct text_line *line, unsigned kinds, size_t after, size_t end)
{
    size_t next = after + 1;
    while (next < end && (line->separators[next] & kinds) == 0) {
        next++;
    }
    return next < end ? next : end;
}

bool text_line_drop_label(struct text_line *line, int size, bool may_be_zero)
{
    if (line->length <= (size_t)size) {
        return false;
    }
    size_t label = line->length - (size_t)size;
    bool number = line->marks[0] >= '1' && line->marks[0] <= '9';
    bool zero = line->marks[0] == 'O' && may_be_zero;
    bool shaped = label == 1 || (label == 2 && line->marks[1] == 'O'); /* as "3" or "3." */
    bool like_row = line->strays - number <= 1;                        /* as "1. rows" is not */
    if (!(number || zero) || !shaped || !like_row ||
        find_separator(line, ~0U, 0, label + 1) != label) {
        return false;
    }
    line->length -= label;
    line->strays -= number;
    memmove(line->marks, line->marks + label, line->length * sizeof line->marks[0]);
    memmove(line->separators, line->separators + label, line->length);
    return true;
}

static size_t count_words(const struct text_line *line)
{
    size_t words = 1;
    for (size_t i = 1; i < kept_length(line); i++) {
        words += line->separators[i] != 0;
    }
    return words;
}

static bool has_marks_apart(const struct text_line *line)
{
    return count_words(line) == kept_length(line);
}

/* Rows are written all in one word or with every cell apart, and a title such as "Row 1" is not. */
static bool is_evenly_spaced(const struct text_line *line)
{
    return count_words(line) == 1 || has_marks_apart(line);
}

bool text_line_is_shaped_as_row(const struct text_line *line, int size)
{
    return line->length == (size_t)size && is_evenly_spaced(line);
}

bool text_line_may_be_foreign_row(const struct text_line *line, int size)
{
    bool blank_is_space = line->length + 1 == (size_t)size && is_evenly_spaced(line);
    return text_line_is_shaped_as_row(line, size) || blank_is_space ||
           count_words(line) == (size_t)size;
}

bool symbols_are_few(uint64_t symbols)
{
    return cells_count(symbols) <= 4;
}

static size_t first_stray(const struct text_line *line)
{
    size_t next = 0;
    while (next < kept_length(line) && mark_is_cell(line->marks[next])) {
        next++;
    }
    return next;
}

/* X and O are the commonest other letters, and no title is made of them alone. */
static bool is_noughts_and_crosses(const struct text_line *line, int size)
{
    size_t crosses = 0;
    for (size_t i = 0; i < kept_length(line); i++) {
        crosses += line->marks[i] == 'X' || line->marks[i] == 'x';
    }
    return line->length + 1 >= (size_t)size && line->stones == 0 && crosses == line->strays &&
           crosses < line->length;
}

/* A board in other letters has about as many of one stray as a colour has stones. */
static bool is_board_in_other_letters(const struct text_line *line, int size)
{
    int cells = size * size;
    int length = (int)kept_length(line);
    if (length < cells - size || length > cells + size || !symbols_are_few(line->symbols)) {
        return false;
    }
    int32_t stray = line->marks[first_stray(line) % TEXT_LINE_KEPT];
    int repeats = 0;
    bool has_signs = false;
    for (int i = 0; i < length; i++) {
        repeats += line->marks[i] == stray;
        has_signs |= line->marks[i] < '0' || line->marks[i] == ':';
    }
    /* A date or an ornament has few symbols too, so with signs the counts must be right. */
    if (!has_signs && cells_count(line->symbols) > 2) {
        return repeats >= cells / 4 && repeats <= cells * 3 / 4;
    }
    int lost = cells - length;
    return lost >= 0 && lost <= BOARD_BLANKS && repeats >= (cells - BOARD_BLANKS) / 2 - lost &&
           repeats <= (cells - BOARD_BLANKS + 1) / 2;
}

const char *text_line_error_value(const struct text_line *line)
{
    static const char *const values[] = {
        "#N/A",   "#REF!",   "#VALUE!", "#DIV/0!", "#NAME?",  "#NUM!",
        "#NULL!", "#SPILL!", "#CALC!",  "#ERROR!", "#FIELD!", "#GETTING_DATA",
    };
    bool may_be_one = line->length > 1 && line->marks[0] == '#' && line->separators[1] == 0;
    for (size_t i = 0; may_be_one && i < sizeof values / sizeof values[0]; i++) {
        struct text_line value;
        text_line_read(&value, text_of_string(values[i]));
        if (value.length == line->length &&
            memcmp(value.marks, line->marks, value.length * sizeof value.marks[0]) == 0) {
            return values[i];
        }
    }
    return NULL;
}

/* The line has both stones and strays. docs/boards.md gives these tests with examples. */
static bool could_be_mistyped_rows(const struct text_line *line, int size)
{
    size_t cells = line->length - line->strays;
    bool mostly_cells = cells >= 3 * line->strays;
    bool few_slips = cells >= 2 && line->strays + line->ornaments <= 2 && is_evenly_spaced(line);
    bool word_in_quotes = line->separators[0] >= SEPARATOR_QUOTE && count_words(line) == 1;
    bool half_a_row =
        cells >= line->strays && text_line_is_shaped_as_row(line, size) && !word_in_quotes;
    bool holds_row = first_stray(line) >= BOARD_SIZE_MIN || line->letter_run == BOARD_SIZE_MIN ||
                     line->spaced_run == BOARD_SIZE_MIN;
    bool holds_board = line->stones >= CLASSIC_STONES && 3 * cells >= line->length;
    return mostly_cells || few_slips || half_a_row || holds_row || holds_board;
}

/* With no stray to give it away, a title is an answer of 0, a line of dots, or "(b)". */
static bool is_title_made_of_cells(const struct text_line *line, int size)
{
    if (line->stones == 0) {
        return line->ornaments > 0 || line->length % (size_t)size != 0;
    }
    return line->length == 1 && line->ornaments > 0 && (line->trailing & SEPARATOR_QUOTE) == 0;
}

enum line_kind text_line_kind(const struct text_line *line, int size)
{
    if (line->length == line->strays && !line->has_words) {
        return LINE_EMPTY;
    }
    if (line->strays == 0) {
        return is_title_made_of_cells(line, size) ? LINE_TITLE : LINE_CELLS;
    }
    bool mistyped = line->stones > 0 && could_be_mistyped_rows(line, size);
    bool foreign = is_noughts_and_crosses(line, size) || is_board_in_other_letters(line, size);
    return mistyped || foreign ? LINE_CELLS : LINE_TITLE;
}

/* Brackets enclose a row or a board. So do quotes, unless each cell stands apart. */
static unsigned enclosing_separators(const struct text_line *line)
{
    return SEPARATOR_BRACKETS | (has_marks_apart(line) ? 0 : SEPARATOR_QUOTE);
}

static int split_at(const struct text_line *line, unsigned kinds, size_t length, size_t *ends)
{
    int count = 0;
    for (size_t end = 0; end < length; count++) {
        end = find_separator(line, kinds, end, length);
        ends[count] = end;
    }
    return count;
}

static bool has_pieces_between(const size_t *ends, int count, size_t shortest, size_t longest)
{
    for (int i = 0; i < count; i++) {
        size_t length = ends[i] - (i > 0 ? ends[i - 1] : 0);
        if (length < shortest || length > longest) {
            return false;
        }
    }
    return true;
}

bool text_line_is_rows(const struct text_line *line, int size)
{
    size_t row = (size_t)size;
    if (line->strays > 0 || line->length % row != 0 || line->length > row * row) {
        return false;
    }
    if (line->ornaments == 0) {
        return true;
    }
    size_t ends[TEXT_LINE_KEPT];
    int count = split_at(line, enclosing_separators(line), line->length, ends);
    return count == 1 || has_pieces_between(ends, count, row, row);
}

/* Cells too few for a row of their own join the last one. */
static int split_evenly(size_t length, size_t row, size_t *ends)
{
    int count = (int)((length + row / 2) / row);
    for (int i = 0; i < count; i++) {
        ends[i] = i + 1 < count ? (size_t)(i + 1) * row : length;
    }
    return count;
}

int text_line_split(const struct text_line *line, int size, size_t ends[TEXT_LINE_KEPT])
{
    size_t row = (size_t)size;
    int count = split_at(line, enclosing_separators(line), kept_length(line), ends);
    if (count > 1 && ends[0] < 2 * row) {
        return count;
    }
    if (line->length - line->strays + 1 < 2 * row) {
        ends[0] = line->length;
        return 1;
    }
    /* What is enclosed is a board, and any others on the line can be left out. */
    size_t length = ends[0];
    if (length % row == 0 && length <= row * row) {
        return split_evenly(length, row, ends);
    }
    static const unsigned row_ends[] = {SEPARATOR_BAR, SEPARATOR_BAR | SEPARATOR_SPACE};
    for (size_t i = 0; i < sizeof row_ends / sizeof row_ends[0]; i++) {
        count = split_at(line, row_ends[i], length, ends);
        if (length >= (size_t)count * (row - 1) && has_pieces_between(ends, count, 1, 2 * row)) {
            return count;
        }
    }
    return split_evenly(length, row, ends);
}

struct board text_line_stones(const struct text_line *line, size_t start, int count)
{
    struct board stones = {0};
    for (int cell = 0; cell < count; cell++) {
        int32_t mark = line->marks[start + (size_t)cell];
        stones.black |= (cell_set)(mark == 'B') << cell;
        stones.white |= (cell_set)(mark == 'W') << cell;
    }
    return stones;
}
