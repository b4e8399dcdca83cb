/* One line of a written board: which characters are cells, and which mean nothing. */
#ifndef FOURLINE_PUZZLE_LINE_H
#define FOURLINE_PUZZLE_LINE_H

#include <stddef.h>

#include "puzzle/board.h"

enum { CELLS_FIRST_ROW = 0xF };

/* Flags, four bits apart, so that shifting and adding a row's four symbols gives its masks. */
enum symbol {
    SYMBOL_STRAY = 0,
    SYMBOL_BLANK = 0x100,
    SYMBOL_BLACK = SYMBOL_BLANK | 0x001,
    SYMBOL_WHITE = SYMBOL_BLANK | 0x010,
    SYMBOL_FILLER = 0x1000,
};

/* Starts as all zeros. Takes the same room however long the line is. */
struct line {
    struct board stones; /* of the first 16 cells */
    size_t cells;
    size_t stone_count; /* of them all */
    int letter_run;     /* B, W and O side by side, up to now; it stays once it is a row's worth */
    size_t strays;      /* characters that are neither cells nor filler */
    size_t cells_before_stray;
    int32_t first_stray;
};

enum { BOARD_ERROR_SIZE = 240 };

/* Why some text is not a board. */
struct board_error {
    size_t line; /* from 1; 0 when the fault has no line */
    int row;     /* from 0; -1 when no single row is at fault */
    char message[BOARD_ERROR_SIZE];
};

extern const uint16_t line_ascii_symbols[256];

/* Reads four bytes that are all plain cells, as nearly every row is, without the cost of
 * decoding them. Returns false for anything else, which line_add() must then judge. */
static inline bool line_read_plain_row(const unsigned char *bytes, struct board *row)
{
    const uint16_t *symbols = line_ascii_symbols;
    int flags = symbols[bytes[0]] | symbols[bytes[1]] << 1 | symbols[bytes[2]] << 2 |
                symbols[bytes[3]] << 3;
    *row = (struct board){flags & CELLS_FIRST_ROW, flags >> CLASSIC_SIZE & CELLS_FIRST_ROW,
                          CLASSIC_SIZE};
    return flags >> 2 * CLASSIC_SIZE == CELLS_FIRST_ROW;
}

/* Takes a code point or bad byte, as text_next() gives them. */
void line_add(struct line *line, int32_t character);

/* Whether the line is a heading or a count, and not a row with a slip in it. */
bool line_is_title(const struct line *line);

/* Checks that the line holds from one to `most_rows` whole rows, the first being `first_row`. */
bool line_check(const struct line *line, int first_row, int most_rows, struct board_error *error);

#endif
