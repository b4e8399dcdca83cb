/* The known mistakes. A mistake is what a student is told. Programs make one mistake in different
 * ways, which give different answers: those are its variants. A model (model.h) acts out a variant.
 *
 * To add a variant, add a row to one of the two lists. A test then says whether the boards of
 * boards.c catch it. */
#ifndef FOURLINE_CHECK_MISTAKES_H
#define FOURLINE_CHECK_MISTAKES_H

#include "lib/check/model.h"

/* A row has the mistake's id, and the JSON name and the kind of its detail. */
#define MISTAKE_ROWS(ROW)                                                                          \
    ROW(WON_AT_START, "won_at_start", NULL, FACT_WORD)                                             \
    ROW(BLANK_SWAP, "blank_swap", NULL, FACT_WORD)                                                 \
    ROW(PASS, "pass", NULL, FACT_WORD)                                                             \
    ROW(ONE_STARTER, "one_starter", "color", FACT_WORD)                                            \
    ROW(STARTER_FALLBACK, "starter_fallback", "color", FACT_WORD)                                  \
    ROW(NO_ALTERNATION, "no_alternation", NULL, FACT_WORD)                                         \
    ROW(ONE_COLOR_MOVES, "one_color_moves", NULL, FACT_WORD)                                       \
    ROW(MISSED_LINE, "missed_line", "lines", FACT_WORD)                                            \
    ROW(ONE_COLOR_WINS, "one_color_wins", "color", FACT_WORD)                                      \
    ROW(EDGE_WRAP, "edge_wrap", "edges", FACT_WORD)                                                \
    ROW(TIGHT_BOUNDS, "tight_bounds", "edges", FACT_WORD)                                          \
    ROW(MISSED_DIRECTION, "missed_direction", "direction", FACT_WORD)                              \
    ROW(DIAGONAL_MOVE, "diagonal_move", NULL, FACT_WORD)                                           \
    ROW(ONE_BLANK, "one_blank", NULL, FACT_WORD)                                                   \
    ROW(OFF_BY_ONE, "off_by_one", "offset", FACT_LITERAL)                                          \
    ROW(DEPTH_LIMIT, "depth_limit", "limit", FACT_LITERAL)                                         \
    ROW(VISITED_IGNORES_TURN, "visited_ignores_turn", NULL, FACT_WORD)                             \
    ROW(VISITED_IGNORES_DEPTH, "visited_ignores_depth", NULL, FACT_WORD)                           \
    ROW(FIRST_WIN, "first_win", NULL, FACT_WORD)

#define MISTAKE_CONSTANT(name, ...) MISTAKE_##name,
enum mistake_id { MISTAKE_NONE, MISTAKE_ROWS(MISTAKE_CONSTANT) MISTAKE_COUNT };

/* All that a student is told. Variants that are fixed in the same way share one. */
struct mistake {
    enum mistake_id id;
    const char *detail; /* which colour, lines, edges or limit, as the JSON has it; or NULL */
};

/* A mistake in the rules. Any correct search under them gives the same answers. */
struct rule_variant {
    struct mistake mistake;
    struct rules rules;
};

/* A mistake in the search, or two that are made in one place. What it gets wrong depends on
 * details such as the order of moves, so it stands for many strategies, which are listed below. */
struct search_variant {
    enum mistake_id ids[2];
    struct strategy strategy;
};

enum { RULE_VARIANTS_MAX = 72, STRATEGY_LIMITS_MAX = 16 };

extern const struct rule_variant rule_variants[];
extern const int rule_variant_count;
extern const struct search_variant search_variants[];
extern const int search_variant_count;

/* What a faulty search gets wrong depends on details that differ from program to program: the
 * order of its moves, which colour it tries first, where it tests for a win, and how deep it goes.
 * A model that allowed for all of them at once would also fit programs with other faults. So each
 * usual combination is a strategy of its own, and one strategy must give every answer exactly. */
struct strategies {
    struct strategy variant;
    int limits[STRATEGY_LIMITS_MAX];
    int limit_count;
    int next;
};

bool strategy_depends_on_order(const struct strategy *strategy);

/* `largest` holds the two largest numbers of steps that the program printed, which hint at its
 * depth limit. It is NULL when the rules set that limit. */
struct strategies strategies_of(struct strategy variant, const int largest[2]);

/* Returns false when there are no more. */
bool strategies_next(struct strategies *strategies, struct strategy *strategy);

#endif
