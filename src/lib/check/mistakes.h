/* The mistakes that have models. Programs make one mistake in different ways, which give different
 * answers, so a mistake has several forms. To add a form, add a row to one of the two lists: the
 * chosen boards and the diagnosis are worked out from them. */
#ifndef FOURLINE_CHECK_MISTAKES_H
#define FOURLINE_CHECK_MISTAKES_H

#include "lib/check/model.h"

enum mistake_id {
    MISTAKE_NONE,
    MISTAKE_WON_AT_START,
    MISTAKE_BLANK_SWAP,
    MISTAKE_PASS,
    MISTAKE_ONE_STARTER,      /* with an enum color */
    MISTAKE_STARTER_FALLBACK, /* with the enum color that is tried first */
    MISTAKE_NO_ALTERNATION,
    MISTAKE_ONE_COLOR_MOVES,
    MISTAKE_MISSED_LINE,      /* with an enum missed */
    MISTAKE_ONE_COLOR_WINS,   /* with an enum color */
    MISTAKE_EDGE_WRAP,        /* with an enum edges */
    MISTAKE_TIGHT_BOUNDS,     /* with an enum edges */
    MISTAKE_MISSED_DIRECTION, /* with the enum heading that the blank never takes */
    MISTAKE_ONE_BLANK,
    MISTAKE_OFF_BY_ONE,  /* with 1 or -1 */
    MISTAKE_DEPTH_LIMIT, /* with the limit */
    MISTAKE_VISITED_IGNORES_TURN,
    MISTAKE_VISITED_IGNORES_DEPTH,
    MISTAKE_FIRST_WIN,
    MISTAKE_COUNT,
};

enum missed {
    MISSED_FALLING_DIAGONAL,
    MISSED_RISING_DIAGONAL,
    MISSED_DIAGONALS,
    MISSED_ROWS,
    MISSED_COLUMNS,
    MISSED_LAST_ROW,
    MISSED_LAST_COLUMN,
    MISSED_LAST_ROW_AND_COLUMN,
    MISSED_FIRST_ROW,
    MISSED_FIRST_COLUMN,
    MISSED_FIRST_ROW_AND_COLUMN,
    MISSED_SECOND_ROW,
    MISSED_THIRD_ROW,
    MISSED_SECOND_COLUMN,
    MISSED_THIRD_COLUMN,
};

enum edges { EDGES_ROW_ENDS, EDGES_OPPOSITE, EDGES_TOP_LEFT, EDGES_BOTTOM_RIGHT };

/* All that a student is told. Forms that are mended in the same way share one. */
struct mistake {
    enum mistake_id id;
    int fact;
};

/* A mistake in the rules. Any sound search under them gives the same answers. */
struct rule_form {
    struct mistake mistake;
    struct rules rules;
};

/* A mistake in the search, or two that are made in one place. What it gets wrong depends on
 * details such as the order of moves, so it stands for each of its variants in judge/variants.h. */
struct search_form {
    enum mistake_id ids[2];
    struct search_style style;
};

enum { RULE_FORMS_MAX = 64 };

extern const struct rule_form rule_forms[];
extern const int rule_form_count;
extern const struct search_form search_forms[];
extern const int search_form_count;

#endif
