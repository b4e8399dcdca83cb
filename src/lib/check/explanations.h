/* An explanation is one or two known mistakes whose model gives every result. The search for them
 * tries single mistakes first, and pairs only if none fits, so the smallest explanation wins. The
 * mistakes in the rules are few, and all are tried. The faulty searches have tens of thousands of
 * strategies, so they are tried only where the results make them plausible. */
#ifndef FOURLINE_CHECK_EXPLANATIONS_H
#define FOURLINE_CHECK_EXPLANATIONS_H

#include "lib/check/evidence.h"
#include "lib/check/mistakes.h"

enum { EXPLANATION_MISTAKES = 2, EXPLANATIONS_MAX = 8 };

/* One or two mistakes, in a variant that fits. */
struct explanation {
    struct mistake mistakes[EXPLANATION_MISTAKES];
    int mistake_count;
    struct rules parts[EXPLANATION_MISTAKES]; /* the mistakes in the rules, which come first */
    int part_count;
    struct strategy strategy; /* holds the others */
};

/* They have as many mistakes each, and no two have the same ones. */
struct explanations {
    struct explanation items[EXPLANATIONS_MAX];
    int count;
};

/* The list is incomplete if the simulator has stopped. */
struct explanations explanations_find(struct evidence *evidence);

enum { FIX_NOTHING = -1 };

/* The program that makes the explanation's mistakes, except the one whose index is `fixed`. */
struct model explanation_model(const struct explanation *explanation, int fixed);

#endif
