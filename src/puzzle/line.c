#include "puzzle/line.h"

#include <stdio.h>

#include "base/text.h"

enum {
    FULL_WIDTH_FIRST = 0xFF01,
    FULL_WIDTH_LAST = 0xFF5E,
    FULL_WIDTH_OFFSET = FULL_WIDTH_FIRST - '!',
};

const uint16_t line_ascii_symbols[256] = {
    ['B'] = SYMBOL_BLACK,   ['b'] = SYMBOL_BLACK,  ['W'] = SYMBOL_WHITE,   ['w'] = SYMBOL_WHITE,
    ['O'] = SYMBOL_BLANK,   ['o'] = SYMBOL_BLANK,  ['0'] = SYMBOL_BLANK,   ['.'] = SYMBOL_BLANK,
    ['_'] = SYMBOL_BLANK,   [' '] = SYMBOL_FILLER, ['\t'] = SYMBOL_FILLER, ['\r'] = SYMBOL_FILLER,
    ['\n'] = SYMBOL_FILLER, [','] = SYMBOL_FILLER, [';'] = SYMBOL_FILLER,  ['/'] = SYMBOL_FILLER,
    ['|'] = SYMBOL_FILLER,
};

static const char *const ordinals[CLASSIC_SIZE] = {"first", "second", "third", "fourth"};

static enum symbol symbol_of(int32_t character)
{
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST) {
        character -= FULL_WIDTH_OFFSET;
    }
    if (character < 0x80) {
        return line_ascii_symbols[character];
    }
    if (character >= 0x2000 && character <= 0x200B) { /* spaces of every width, down to none */
        return SYMBOL_FILLER;
    }
    switch (character) {
    case 0x3002: /* what the full stop key types on a Chinese keyboard */
        return SYMBOL_BLANK;
    case 0x00A0: /* no-break space */
    case 0x202F: /* narrow no-break space */
    case 0x3000: /* ideographic space */
    case 0x3001: /* ideographic comma */
    case TEXT_BYTE_ORDER_MARK:
        return SYMBOL_FILLER;
    default:
        return SYMBOL_STRAY;
    }
}

void line_add(struct line *line, int32_t character)
{
    enum symbol symbol = symbol_of(character);
    bool stone = symbol == SYMBOL_BLACK || symbol == SYMBOL_WHITE;
    line->stone_count += stone;
    if (line->letter_run < CLASSIC_SIZE) {
        line->letter_run = stone || character == 'O' || character == 'o' ? line->letter_run + 1 : 0;
    }
    if (symbol == SYMBOL_FILLER) {
        return;
    }
    if (symbol == SYMBOL_STRAY) {
        if (line->strays++ == 0) {
            line->first_stray = character;
            line->cells_before_stray = line->cells;
        }
        return;
    }
    if (line->cells < CLASSIC_CELLS) {
        line->stones.black |= (uint16_t)((symbol == SYMBOL_BLACK) << line->cells);
        line->stones.white |= (uint16_t)((symbol == SYMBOL_WHITE) << line->cells);
    }
    line->cells++;
}

bool line_is_title(const struct line *line)
{
    if (line->strays == 0) {
        return false;
    }
    bool few_slips = (line->strays <= 2 && line->cells >= 2) || line->cells >= 3 * line->strays;
    bool holds_row = line->cells_before_stray >= CLASSIC_SIZE || line->letter_run == CLASSIC_SIZE;
    bool holds_board = line->stone_count >= CLASSIC_STONES;
    return line->stone_count == 0 || !(few_slips || holds_row || holds_board);
}

static void explain_stray(const struct line *line, int first_row, int most_rows,
                          struct board_error *error)
{
    bool several_rows = line->cells + 1 >= (size_t)2 * CLASSIC_SIZE;
    size_t cell = line->cells_before_stray;
    int row = first_row;
    while (several_rows && cell >= CLASSIC_SIZE && row + 1 < first_row + most_rows) {
        cell -= CLASSIC_SIZE;
        row++;
    }
    char found[TEXT_DESCRIPTION_SIZE];
    error->row = row;
    snprintf(error->message, sizeof error->message,
             "found %s in cell %zu of the %s row; expected B, W or O",
             text_describe(line->first_stray, found), cell + 1, ordinals[row]);
}

static void explain_length(const struct line *line, int first_row, int most_rows,
                           struct board_error *error)
{
    error->row = first_row;
    if (most_rows == CLASSIC_SIZE && line->cells > (size_t)2 * CLASSIC_SIZE) {
        snprintf(error->message, sizeof error->message,
                 "found %zu cells; expected 4 for a row, or 16 for a whole board", line->cells);
    } else {
        snprintf(error->message, sizeof error->message, "the %s row has %zu cell%s; expected 4",
                 ordinals[first_row], line->cells, line->cells == 1 ? "" : "s");
    }
}

bool line_check(const struct line *line, int first_row, int most_rows, struct board_error *error)
{
    if (line->strays > 0) {
        explain_stray(line, first_row, most_rows, error);
        return false;
    }
    size_t rows = line->cells / CLASSIC_SIZE;
    if (line->cells % CLASSIC_SIZE != 0 || rows == 0 || rows > (size_t)most_rows) {
        explain_length(line, first_row, most_rows, error);
        return false;
    }
    return true;
}
