/* The diagnosis names a program's mistakes only when the results leave no doubt. It looks for every
 * explanation: one or two known mistakes whose model gives all of the results. If there is just
 * one, and enough boards show each of its mistakes, it names them. If there are several, or too few
 * boards, it lists further boards that would decide. If there is none, it does not guess. */
#ifndef FOURLINE_CHECK_DIAGNOSIS_H
#define FOURLINE_CHECK_DIAGNOSIS_H

#include "lib/check/evidence.h"
#include "lib/check/mistakes.h"
#include "lib/check/suite.h"

enum conclusion {
    CONCLUSION_NOT_NEEDED, /* nothing failed */
    CONCLUSION_FOUND,
    CONCLUSION_UNKNOWN,   /* no explanation fits */
    CONCLUSION_UNDECIDED, /* several fit, or too few boards show the one that does */
    CONCLUSION_STOPPED,   /* the work says why */
};

enum { EXPLANATION_MISTAKES = 2, MORE_BOARDS_MAX = 12 };

/* The mistake in the rules that gives all but a few results, if there is one. */
struct near_miss {
    struct mistake mistake;
    struct score score;
};

struct diagnosis {
    enum conclusion conclusion;
    struct mistake mistakes[EXPLANATION_MISTAKES];
    int mistake_count;
    struct rules rules; /* that a program with those mistakes plays by */
    struct board more_boards[MORE_BOARDS_MAX];
    int more_count;
    struct near_miss near_miss;
    /* Rules that give every result except on boards where they block a starter; or NULL. */
    const struct rules *fits_unless_blocked;
};

/* Whether no run has failed, or known mistakes account for those that have. */
static inline bool diagnosis_explains_all(const struct diagnosis *diagnosis)
{
    return diagnosis->conclusion == CONCLUSION_FOUND ||
           diagnosis->conclusion == CONCLUSION_NOT_NEEDED;
}

/* Runs that are not to count. All zeros leave none out. */
struct exclusion {
    bool time_outs;
    const struct game *blocked_in; /* the boards where this game blocks a starter */
};

/* Takes a suite of plain runs that have all been made. Their order does not matter. */
struct diagnosis diagnose(const struct suite *suite, struct exclusion exclusion, struct work *work);

#endif
