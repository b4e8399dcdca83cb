/* Names a program's mistakes when the results leave no doubt, and otherwise says which further
 * boards would remove the doubt. */
#ifndef FOURLINE_CHECK_DIAGNOSIS_H
#define FOURLINE_CHECK_DIAGNOSIS_H

#include "lib/check/explanations.h"
#include "lib/check/suite.h"

enum conclusion {
    CONCLUSION_NOT_NEEDED, /* nothing failed */
    CONCLUSION_FOUND,
    CONCLUSION_UNKNOWN,   /* no explanation fits */
    CONCLUSION_UNDECIDED, /* several fit, or too few boards show the one that does */
    CONCLUSION_STOPPED,   /* the work says why */
};

enum { MORE_BOARDS_MAX = 12 };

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
    const struct rule_variant
        *fits_unless_blocked; /* on boards where it blocks a starter; or NULL */
};

/* Runs that are not to count. All zeros leave none out. */
struct exclusion {
    bool time_outs;
    const struct game *blocked_in; /* the boards where this game blocks a starter */
};

/* Goes by the suite's plain runs, in whatever order they stand. */
struct diagnosis diagnose(const struct suite *suite, struct exclusion exclusion, struct work *work);

#endif
