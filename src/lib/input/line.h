/* A line that is not the start of a well-formed board, and what kind of line it is. */
#ifndef FOURLINE_INPUT_LINE_H
#define FOURLINE_INPUT_LINE_H

#include "lib/input/rows.h"

/* What the options say about how to read boards. */
struct reading {
    int size;
    bool has_turn; /* so a caption such as "Black to move" is only a title */
};

/* Holds the largest board, and enough more to show what is wrong with a longer line. */
enum { LINE_MARKS_KEPT = BOARD_CELLS_MAX + 2 * BOARD_SIZE_MAX };

/* A word is a run of marks. The number before a row is not among them. */
struct line {
    const char *start;
    const char *end;
    size_t length; /* in marks */
    size_t cells;
    size_t words;
    uint32_t classes; /* of all its characters together */
    uint32_t last_class;
    int lists_opened;
    bool holds_row;    /* in one word, or with each cell apart */
    bool has_odd_word; /* that is neither a single mark nor as long as whole rows */
    int32_t marks[LINE_MARKS_KEPT];
    uint32_t gaps[LINE_MARKS_KEPT]; /* the classes of the separators before each */
};

enum line_kind {
    LINE_ROWS,       /* valid or broken */
    LINE_TURN,       /* it says who starts */
    LINE_NO_TITLE,   /* a missing value, or a piece of JSON */
    LINE_EMPTY,      /* or ruled */
    LINE_COMMENT,    /* or a fence */
    LINE_DECORATION, /* such as "Case 2" */
    LINE_HEADER,     /* of a single column of boards */
    LINE_TEXT,
};

void line_read(struct line *line, const char *start, int size);
enum line_kind line_kind(const struct line *line, struct reading reading);

/* The bracket of a line such as "board = [", or NULL. */
const char *find_assigned_list(const char *line);

/* The last marks of the lines that were skipped. */
struct skipped {
    int count;
    int32_t marks[BOARD_CELLS_MAX];
};

/* Adds the line to them, and returns whether they are now a valid board in other letters. */
bool ends_in_other_letters(struct skipped *skipped, const struct line *line, int size);

#endif
