/* The known mistakes. A mistake is what a student is told. Programs make one mistake in different
 * ways, which give different answers: those are its variants. A model (model.h) acts out a variant.
 *
 * To add a variant, add a row to one of the two lists. A test then says whether the boards of
 * boards.c catch it. */
#ifndef FOURLINE_CHECK_MISTAKES_H
#define FOURLINE_CHECK_MISTAKES_H

#include "lib/base/fact.h"
#include "lib/check/model.h"

/* All that a student is told. Variants that are fixed in the same way share one. */
struct mistake {
    const char *id;     /* the catalogue words it as mistake.ID and advice.ID */
    struct fact detail; /* which colour, lines, edges or limit, as text; or NO_FACT */
};

/* A mistake in the rules. Any correct search under them gives the same answers. */
struct rule_variant {
    struct mistake mistake;
    struct rules rules;
};

enum { RULE_VARIANTS_MAX = 72, STRATEGY_LIMITS_MAX = 16 };

extern const struct rule_variant rule_variants[];
extern const int rule_variant_count;

/* Mistakes in the search, which the diagnosis names by the method and the visited set. Each variant
 * stands for many strategies, which are listed below. */
extern const struct strategy search_variants[];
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
