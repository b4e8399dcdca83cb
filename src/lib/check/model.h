/* A model predicts what a mistaken program prints, by searching as that program does. It has two
 * parts: the rules that the program plays by (rules.h), and its strategy of search. A model copies
 * the program's faults on purpose, so it shares no code with the real searches. */
#ifndef FOURLINE_CHECK_MODEL_H
#define FOURLINE_CHECK_MODEL_H

#include "lib/check/rules.h"
#include "lib/search/work.h"

enum method {
    METHOD_QUEUE,     /* breadth-first search */
    METHOD_DEEPEN,    /* iterative deepening, with a new visited set for each round */
    METHOD_KEEP_BEST, /* depth-first search that goes on after a win, to look for a shorter one */
    METHOD_DIVE,      /* depth-first search that returns the first win it meets */
    METHOD_STACK,     /* the same, as a breadth-first search that takes from the wrong end */
};

/* When a program skips a state that it has met before. */
enum skipping {
    SKIP_ALWAYS,
    SKIP_UNLESS_SOONER, /* it keeps the depth, and goes on if it has now come in fewer steps */
    SKIP_IF_LATER,      /* it goes on if it has come in as many steps, too */
    SKIP_ON_PATH,       /* it forgets a state when it backs out of it */
    SKIP_NEVER,
};

/* How a program lets either colour start. */
enum starting {
    START_TOGETHER, /* one search, from the board with one colour to move and then with the other */
    START_MIXED,    /* one search, in whose first step either colour may move */
    START_SHARING,  /* a search for each colour, with one visited set; the smaller answer counts */
    START_APART,    /* the same, each with a visited set and a best answer of its own */
};

/* What a round of iterative deepening makes of a win that is short of its limit. Only a faulty
 * search meets one, since a correct one has stopped in an earlier round. */
enum early_win { EARLY_WIN_COUNTS_AS_LIMIT, EARLY_WIN_COUNTS, EARLY_WIN_UNSEEN, EARLY_WIN_COUNT };

/* All zeros are a correct breadth-first search, to which the order of moves makes no difference. */
struct strategy {
    enum method method;
    enum skipping skipping;
    enum starting starting;
    enum early_win early_win;
    bool ignores_turn;   /* its visited set holds the board alone */
    bool ignores_places; /* it holds the board and the turn, but not the places that are carried */
    bool forgets_start;  /* it marks each state that it moves to, but not the start */
    bool white_first;
    bool tests_late; /* it looks for a win only in a state that has got past the visited set */
    int limit;       /* the depth at which a depth-first search turns back, or 0 for none */
    struct move_order order;
};

struct model {
    struct game game;
    struct strategy strategy;
};

/* A program that searches correctly, under these rules. */
static inline struct model model_of(struct rules rules)
{
    return (struct model){.game = game_of(rules)};
}

enum {
    MODEL_NO_WIN = -2, /* no program prints this as a number of steps, even with one taken off */
    MODEL_UNFINISHED = -3,
    MODEL_DEPTH_MAX = 400,
    MODEL_NODES_MAX = 1 << 15, /* for one board; the right rules need under a tenth of it */
};

/* Whether the strategy takes the first win that it meets, however long. */
static inline bool strategy_dives(const struct strategy *strategy)
{
    return strategy->method == METHOD_DIVE || strategy->method == METHOD_STACK;
}

/* The memory that models search in, and the work that they are charged to. Once that has stopped,
 * every answer is MODEL_NO_WIN. */
struct simulator;

/* The caller frees it. NULL when memory runs out, which the work is told. */
struct simulator *simulator_new(struct work *work);

/* Bounds on the answer, which only save work. */
struct depths {
    int least;  /* the caller knows that no win takes fewer steps */
    int most;   /* a win that takes more may be given as MODEL_NO_WIN */
    int enough; /* a win that takes fewer may be given, though there is a shorter one */
};

static inline struct depths depths_for(const struct model *model, int true_steps, int most)
{
    bool may_be_shorter = game_has(&model->game, RULES_THAT_SHORTEN);
    return (struct depths){may_be_shorter ? 0 : true_steps, most, .enough = 0};
}

/* What the program prints for the board, or MODEL_NO_WIN if it gives up or searches at very great
 * length. */
int model_answer(struct simulator *simulator, const struct model *model, struct board board,
                 struct depths depths);

/* The same, but MODEL_UNFINISHED if the search needs more than `nodes`, which is at most
 * MODEL_NODES_MAX. */
int model_answer_within(struct simulator *simulator, const struct model *model, struct board board,
                        struct depths depths, int nodes);

#endif
