/* A line that is not the start of a well-formed board, and what kind of line it is. */
#ifndef FOURLINE_INPUT_LINE_H
#define FOURLINE_INPUT_LINE_H

#include "lib/input/character.h"

/* Holds the largest board, and enough more to show what is wrong with a longer line. */
enum { LINE_MARKS_KEPT = BOARD_CELLS_MAX + 2 * BOARD_SIZE_MAX };

/* A word is a run of marks. The number before a row is not among them. */
struct line {
    const char *start;
    const char *end;
    long length; /* in marks */
    long cells;
    long words;
    uint32_t classes; /* of all its characters together */
    uint32_t last_class;
    int lists_opened;                /* brackets, less those that close */
    bool holds_row;                  /* in one word, or with each cell apart */
    int32_t codes[LINE_MARKS_KEPT];  /* from here on, nothing is zeroed for a new line */
    uint32_t marks[LINE_MARKS_KEPT]; /* the class of each, with those of the separators before it */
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

enum line_kind line_read(struct line *line, struct source *source, const char *start);

/* The end of a number, such as "3" or "3.", that has a separator after it; or NULL. */
const char *skip_row_number(struct source *source, const char *place);

/* The end of a line such as "---" or "|:-:|", or NULL if it is another. A single dash is no rule,
 * and neither is "----/----", since each may stand for a missing board. */
enum { RULE_LENGTH_MIN = 3 };
const char *skip_ruled_line(struct source *source, const char *next);

/* The end of the first of these lower-case words that the text starts with, in any case; or NULL.
 */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
const char *skip_any(const char *text, const char *const *words);

/* The last marks of the lines that were skipped, in a ring. */
struct skipped {
    long count;
    int32_t marks[BOARD_CELLS_MAX];
};

/* Adds the line to them, and returns whether they now end in a valid board in other letters. */
bool ends_in_other_letters(struct skipped *skipped, const struct line *line, int size);

#endif
