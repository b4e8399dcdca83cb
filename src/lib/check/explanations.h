/* Finds the smallest sets of known mistakes that account for every result. */
#ifndef FOURLINE_CHECK_EXPLANATIONS_H
#define FOURLINE_CHECK_EXPLANATIONS_H

#include "lib/check/evidence.h"
#include "lib/check/mistakes.h"

enum { EXPLANATION_MISTAKES = 2, EXPLANATIONS_MAX = 8 };

/* One or two mistakes, in a form that fits. */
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

/* Makes the model of an explanation, in `game`. */
struct model explanation_model(const struct explanation *explanation, struct game *game);

/* The same with one of its mistakes mended. */
struct model explanation_model_without(const struct explanation *explanation, int mistake,
                                       struct game *game);

#endif
