/* The evidence is a program's results, ready to be compared with models. A model fits if it prints
 * the same number as the program on every board, right or wrong. Where the model finds no win, the
 * program must give up too: it prints -1, a word or nothing, and always does the same. */
#ifndef FOURLINE_CHECK_EVIDENCE_H
#define FOURLINE_CHECK_EVIDENCE_H

#include "lib/check/model.h"
#include "lib/check/result.h"

enum { SHORTLIST_SIZE = 256 };

/* A result, with its record of refuting models. */
struct observation {
    const struct result *result;
    uint32_t nodes; /* spent on it */
    uint32_t refuted;
};

/* Nearly all the work of a diagnosis goes into refuting models, and one result is enough for that.
 * So the first observations form a shortlist, in which those that have refuted models most cheaply
 * come first. */
struct evidence {
    struct simulator *simulator;
    const struct work *work;          /* the simulator's */
    struct observation *observations; /* plain runs, none twice */
    size_t count;
    size_t failed;
    int largest[2]; /* the two largest numbers printed that could be steps, the larger first */
};

struct score {
    size_t mismatches;
    size_t failures_met;           /* that the model gives too */
    const struct result *mismatch; /* the simplest, and a failure if any is; or NULL */
};

/* The results for boards in a range of steps. */
struct sample {
    size_t runs;
    size_t failed;
    size_t far_too_high; /* by 2 or more */
};

/* What a model with a correct search leaves for a faulty search to explain. */
struct unexplained {
    bool impossible; /* no search can: for example, an answer is below the fewest steps */
    struct score score;
    int easiest_mismatch; /* the fewest steps of a board that the model does not give */
};

/* Reorders the array and keeps it. Only the results in it need to be set. */
struct evidence evidence_of(struct simulator *simulator, const struct work *work,
                            struct observation *observations, size_t count);

/* Forgets the shortlist's records, which say little about another family of models. */
void evidence_start_family(struct evidence *evidence);

/* Whether the model gives every result, right or wrong. Where it finds no win, the program must
 * give up, and always in the same way. */
bool evidence_fits(struct evidence *evidence, const struct model *model);

/* Goes through the results until the model has failed to give `enough` of them. */
struct score evidence_score(const struct evidence *evidence, const struct model *model,
                            size_t enough);

/* Whether the model gives every result except on boards where its rules block a starter, and
 * misses many of those. */
bool evidence_fits_unless_blocked(const struct evidence *evidence, const struct model *model);

/* Whether the model gives some of the shortlist's failures, and most of its results, so that
 * another visited set might account for the rest. */
bool evidence_is_close(const struct evidence *evidence, const struct model *model);

struct sample evidence_sample(const struct evidence *evidence, int min_steps, int max_steps);

/* Whether a model that fits predicts enough real answers for the fit to be more than luck. */
bool evidence_is_enough(const struct evidence *evidence, const struct model *model);

/* Looks only at the shortlist, which is enough to rule most searches out. */
struct unexplained evidence_unexplained(const struct evidence *evidence,
                                        const struct model *correct);

#endif
