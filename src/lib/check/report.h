/* The report on a program. The command and the server both make theirs here, in the same steps:
 *
 * 1. Each run is judged (result.h), and the runs make a suite (suite.h).
 * 2. Text around the answers and an exit status are noted, and then set aside (patterns.h).
 * 3. The diagnosis (diagnosis.h) acts out the known mistakes (mistakes.h) with models (model.h),
 *    and names those that give exactly the program's results.
 * 4. If none does, the report says what the failures have in common (patterns.h).
 *
 * A report holds facts. report_words.h turns them into sentences and JSON. */
#ifndef FOURLINE_CHECK_REPORT_H
#define FOURLINE_CHECK_REPORT_H

#include "lib/check/patterns.h"

enum { FINDINGS_MAX = 5, FINDING_TEXT_SIZE = 160 };

/* A fault at a line of the source. Only the command, which has the source, can find one. */
struct finding {
    const char *kind; /* the catalogue words it as fault.KIND */
    long line;
    bool is_likely;                  /* it rests on a warning that may be a false alarm */
    char text[FINDING_TEXT_SIZE];    /* of the line; this and the next are harmless UTF-8 */
    char message[FINDING_TEXT_SIZE]; /* the words of the compiler, check or exception */
};

enum { REPORT_RESULTS_MAX = 2000 }; /* that a request may send, and failures that a report lists */

/* It points into the suite, which must not change while the report is in use. */
struct report {
    size_t total; /* of plain runs, as are all the counts */
    size_t failed;
    size_t verdicts[VERDICT_COUNT];
    struct diagnosis diagnosis;
    struct patterns patterns;
    bool is_explained; /* known mistakes, extra text or the exit status cause every failure */
    /* For each layout that is proven to make the program fail, the first such run; or NULL. */
    const struct result *warnings[LAYOUT_COUNT];
    const struct result *failures[REPORT_RESULTS_MAX]; /* from the easiest, then as in the suite */
    size_t failures_listed;

    /* The command adds these. */
    const char *made_file; /* a file that a silent program may have written; or NULL */
    bool ignores_input;    /* the program came to its end without reading standard input */
    char source_name[FINDING_TEXT_SIZE];
    struct finding findings[FINDINGS_MAX];
    int finding_count;
};

/* A diagnosis that passes the work's limit still gives a report. Returns false if the work was
 * cancelled or memory ran out, and `work` then says which. */
bool report_make(struct report *report, const struct suite *suite, struct work *work);

static inline bool report_has_passed(const struct report *report)
{
    return report->verdicts[VERDICT_RIGHT] == report->total;
}

/* Whether the program seems to use files in place of standard input and output. */
static inline bool report_suspects_files(const struct report *report)
{
    return report->made_file != NULL || report->ignores_input;
}

bool report_has_warnings(const struct report *report);

#endif
