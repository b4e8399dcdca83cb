/* The results of a program, and how well a model accounts for them. */
#ifndef FOURLINE_JUDGE_EVIDENCE_H
#define FOURLINE_JUDGE_EVIDENCE_H

#include "judge/model.h"
#include "judge/result.h"

struct evidence {
    struct modeller *modeller;
    const struct result **results; /* plain runs, none twice, in an order that keeps changing */
    size_t count;
    int largest[2]; /* the two largest numbers printed that could be steps, the larger first */
};

/* What a sound search under some rules says about the chance that a faulty one fits. */
struct survey {
    bool impossible;      /* an answer is below the fewest steps, or wrong on a won board */
    int failures_met;     /* failures that the rules account for by themselves */
    int easiest_mismatch; /* the fewest steps of a board that they do not account for */
};

/* Takes over the array, and drops repeats from it. */
struct evidence evidence_of(struct modeller *modeller, const struct result **results, size_t count);

/* Whether the model gives every result, right or wrong. Where it finds no win, the program must
 * give up, and always in the same way. */
bool evidence_fits(struct evidence *evidence, const struct model *model);

/* How many results the model does not give, counting no further than `enough`. */
int evidence_against(const struct evidence *evidence, const struct model *model, int enough);

/* Whether a model that fits predicts enough real answers for the fit to be more than luck. */
bool evidence_is_ample(const struct evidence *evidence, const struct model *model);

/* Looks at a sample of the results, which is enough to rule most searches out. */
struct survey evidence_survey(const struct evidence *evidence, const struct game *game);

#endif
