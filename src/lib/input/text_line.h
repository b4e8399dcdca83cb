/* One line of written text: which of its characters are cells, and whether it is a title. */
#ifndef FOURLINE_INPUT_TEXT_LINE_H
#define FOURLINE_INPUT_TEXT_LINE_H

#include <stddef.h>

#include "lib/base/text.h"
#include "lib/rules/board.h"

/* The kinds of character that may stand between cells. Several in a row make a set of these. */
enum separator {
    SEPARATOR_SPACE = 1 << 0, /* and the comma */
    SEPARATOR_BAR = 1 << 1,   /* and the slash and semicolon, which more often end a row */
    SEPARATOR_QUOTE = 1 << 2,
    SEPARATOR_OPEN = 1 << 3,
    SEPARATOR_CLOSE = 1 << 4,
    SEPARATOR_CLOSE_TWICE = 1 << 5,
    SEPARATOR_BRACKETS = SEPARATOR_OPEN | SEPARATOR_CLOSE,
};

/* Holds the largest board, and enough more to show what is wrong with a longer line. */
enum { TEXT_LINE_KEPT = BOARD_CELLS_MAX + 2 * BOARD_SIZE_MAX };

/* More than the longest row with a slip in it, and fewer than the smallest board with one. */
enum { ROW_CELLS_MAX = BOARD_SIZE_MAX + 2 };

/* A character that is no separator is a mark. A mark that is no cell is a stray. */
struct text_line {
    size_t length; /* in marks */
    size_t stones;
    size_t strays;
    size_t ornaments; /* quotes, brackets, frames and stone symbols, which titles have too */
    int letter_run;   /* B, W and O side by side; it stays once it is as long as a row */
    int spaced_run;   /* the same for cells that each follow a separator */
    bool has_words;   /* some stray is more than a part of a ruled line */
    bool has_braces;  /* or a quoted name and a colon, as the lines of a JSON object have */
    bool has_empty_item;
    int lists_opened;              /* square brackets, less those that close */
    uint64_t symbols;              /* a bit for each different mark; marks 64 apart share one */
    int32_t recent[2];             /* the last character that is no space, and the one before it */
    unsigned trailing;             /* the separators since the last mark */
    int32_t marks[TEXT_LINE_KEPT]; /* 'B', 'W', 'O', or the stray itself */
    uint8_t separators[TEXT_LINE_KEPT]; /* those before each mark */
};

enum line_kind {
    LINE_EMPTY, /* or a ruled line */
    LINE_TITLE,
    LINE_CELLS, /* rows, perhaps mistyped */
};

static inline bool mark_is_cell(int32_t mark)
{
    return mark == 'B' || mark == 'W' || mark == 'O';
}

/* Adds a row of bare capitals to a board, as nearly every row is, at a fraction of the cost of
 * text_line_add(). Returns false at the first other byte, and reads none behind it. */
static inline bool board_add_plain_row(struct board *board, int row, const unsigned char *bytes)
{
    enum { IS_BLACK = 1, IS_WHITE = 1 << BOARD_SIZE_MAX, IS_CELL = 1 << 2 * BOARD_SIZE_MAX };
    static const uint32_t flags_of[256] = {
        ['B'] = IS_CELL | IS_BLACK, ['W'] = IS_CELL | IS_WHITE, ['O'] = IS_CELL};

    /* Each cell's flags are shifted by its column, which leaves the two masks a byte apart. */
    uint32_t flags = 0;
#pragma GCC unroll 4
    for (int column = 0; column < board->size; column++) {
        if (flags_of[bytes[column]] == 0) {
            return false;
        }
        flags |= flags_of[bytes[column]] << column;
    }
    board->black |= (cell_set)(uint8_t)flags << row * board->size;
    board->white |= (cell_set)(uint8_t)(flags / IS_WHITE) << row * board->size;
    return true;
}

void text_line_clear(struct text_line *line);

/* Takes a code point or bad byte, as text_next() gives them. */
void text_line_add(struct text_line *line, int32_t character);

void text_line_add_text(struct text_line *line, struct text text);

/* Makes the line of all of a text, whose own line ends count as spaces. */
static inline void text_line_read(struct text_line *line, struct text text)
{
    text_line_clear(line);
    text_line_add_text(line, text);
}

bool text_line_is_mark(int32_t character);

/* Joins two runs of separators into one. */
unsigned separators_join(unsigned earlier, unsigned later);

/* Removes the number that a table puts before a row, and returns whether there was one. */
bool text_line_drop_label(struct text_line *line, int size, bool may_be_zero);

enum line_kind text_line_kind(const struct text_line *line, int size);

/* The error value of a spreadsheet, such as #N/A, if that is all of the line; otherwise NULL. */
const char *text_line_error_value(const struct text_line *line);

/* Whether the line is as long as a row, and is one word or has a separator around every mark. */
bool text_line_is_shaped_as_row(const struct text_line *line, int size);

/* Whether a title could be a row in other letters or words, such as "XOX " or "1 -1 1 0". */
bool text_line_may_be_foreign_row(const struct text_line *line, int size);

/* Whether there are no more different marks than the two colours, a blank and a sign need. */
bool symbols_are_few(uint64_t symbols);

/* Whether the line is whole rows of cells, with no quote or bracket out of place. */
bool text_line_is_rows(const struct text_line *line, int size);

/* Guesses where the rows of a faulty line end, so that the fault can be shown where its author
 * sees it. Returns how many there are, which is at least one. */
int text_line_split(const struct text_line *line, int size, size_t ends[TEXT_LINE_KEPT]);

/* The stones among `count` marks, with the first as cell 0. */
struct board text_line_stones(const struct text_line *line, size_t start, int count);

#endif
