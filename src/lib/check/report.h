/* All that a check comes to. The command and the server both make their reports with this. */
#ifndef FOURLINE_CHECK_REPORT_H
#define FOURLINE_CHECK_REPORT_H

#include "lib/base/fact.h"
#include "lib/check/diagnosis.h"

/* Patterns are plain facts about the failures, for when no known mistake accounts for them all. */
enum pattern_id {
    PATTERN_SAME_OUTPUT,
    PATTERN_EXTRA_OUTPUT,
    PATTERN_INVISIBLE_CHARACTER,
    PATTERN_NONZERO_EXIT,
    PATTERN_TOO_SLOW,
    PATTERN_BLOCKED_STARTER,
    PATTERN_MISTAKES_ELSEWHERE,
    PATTERN_NEARLY_EXPLAINED,
    PATTERN_WON_BOARD,
    PATTERN_NEEDS_STARTER,
    PATTERN_DEEP_BOARDS,
    PATTERN_NEVER_TOO_LOW,
    PATTERN_NEVER_TOO_HIGH,
    PATTERN_COUNT,
};

extern const char *const pattern_ids[PATTERN_COUNT];

struct pattern {
    enum pattern_id id;
    size_t covers;      /* how many of the failures it is true of */
    struct fact detail; /* such as the colour that is blocked; or NO_FACT */
    struct mistake mistakes[EXPLANATION_MISTAKES]; /* that give all results but the detail's */
    int mistake_count;
};

struct patterns {
    struct pattern items[PATTERN_COUNT];
    int count;
};

enum { REPORT_RESULTS_MAX = 2000 }; /* that a request may send, and failures that a report lists */

/* It points into the suite, which must not change while the report is in use. */
struct report {
    size_t total; /* of plain runs, as are all the counts */
    size_t failed;
    size_t verdicts[VERDICT_COUNT];
    struct diagnosis diagnosis;
    struct patterns patterns;
    /* For each layout that is proven to make the program fail, the first such run; or NULL. */
    const struct result *warnings[LAYOUT_COUNT];
    const char *made_file; /* the caller may name a file that a silent program may have written */
    bool ignores_input; /* the caller may know that a failing program never read standard input */
    const struct result *failures[REPORT_RESULTS_MAX]; /* from the easiest, then as in the suite */
    size_t failures_listed;
};

/* A diagnosis that passes the work's limit still gives a report. Returns false if the work was
 * cancelled or memory ran out, and `work` then says which. */
bool report_make(struct report *report, const struct suite *suite, struct work *work);

static inline bool report_has_passed(const struct report *report)
{
    return report->verdicts[VERDICT_RIGHT] == report->total;
}

bool report_has_warnings(const struct report *report);

#endif
