/* The known mistakes. A mistake is what a student is told. Programs make one mistake in different
 * ways, which give different answers: those are its forms. A model (model.h) acts a form out.
 *
 * To add a form, add a row to one of the two lists. The chosen boards, the judges' packages and the
 * diagnosis are all worked out from them. */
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
 * details such as the order of moves, so it stands for many strategies, which are listed below. */
struct search_form {
    enum mistake_id ids[2];
    struct strategy strategy;
};

enum { RULE_FORMS_MAX = 64, STRATEGY_LIMITS_MAX = 16 };

extern const struct rule_form rule_forms[];
extern const int rule_form_count;
extern const struct search_form search_forms[];
extern const int search_form_count;

/* What a faulty search gets wrong depends on details that differ from program to program: the
 * order of its moves, which colour it tries first, where it tests for a win, and how deep it goes.
 * A model that allowed for all of them at once would also fit programs with other faults. So each
 * usual combination is a strategy of its own, and one strategy must give every answer exactly. */
struct strategies {
    struct strategy form;
    int limits[STRATEGY_LIMITS_MAX];
    int limit_count;
    int next;
};

bool strategy_depends_on_order(const struct strategy *strategy);

/* `largest` holds the two largest numbers of steps that the program printed, which hint at its
 * depth limit. It is NULL when the rules set that limit. */
struct strategies strategies_of(struct strategy form, const int largest[2]);

/* Returns false when there are no more. */
bool strategies_next(struct strategies *strategies, struct strategy *strategy);

#endif
