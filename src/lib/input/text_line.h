/* Cuts a text into lines, and notes which characters of a line are cells. The text may arrive in
 * pieces, and a line may be of any length. */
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

/* Joins two runs of separators into one. */
unsigned separators_join(unsigned earlier, unsigned later);

enum scan_result {
    SCAN_LINE,
    SCAN_FULL, /* the line has as many marks as were asked for, and goes on */
    SCAN_MORE, /* the text ran out and is not complete */
    SCAN_END,
};

/* Starts as all zeros. */
struct line_scanner {
    size_t lines_ended; /* as an editor counts them, so a typed \n ends none */
    size_t line_number; /* of `line`, from 1 */
    bool after_carriage_return;
    bool line_is_open;
    struct text_line line;
};

/* Reads on in the open line, or starts the next. It pauses when the line has `full_length` marks
 * and another is next, unless that is 0. */
enum scan_result line_scanner_next(struct line_scanner *scanner, struct text *text,
                                   size_t full_length);

#endif
