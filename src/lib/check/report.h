/* The report on a program. The command and the server both make theirs here, in the same steps:
 *
 * 1. Each run is judged (result.h), and the runs make a suite (suite.h).
 * 2. Text around the answers and an exit status are noted, and then set aside (patterns.h).
 * 3. The diagnosis (diagnosis.h) acts out the known mistakes (mistakes.h) with models (model.h),
 *    and names those that give exactly the program's results.
 * 4. If none does, the report says what the failures have in common (patterns.h).
 *
 * A report holds facts. A remark is one of them with its sentence from the catalogue. The command's
 * text and the JSON are both made of remarks, so they cannot disagree. */
#ifndef FOURLINE_CHECK_REPORT_H
#define FOURLINE_CHECK_REPORT_H

#include "lib/base/sentence.h"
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

enum { REMARK_TEXT_SIZE = 1000, WARNINGS_MAX = LAYOUT_COUNT + 1 };
enum { BOARD_LINE_SIZE = CLASSIC_CELLS + CLASSIC_SIZE };

/* A mistake, a pattern, a finding or a warning. It lasts as long as its report does. */
struct remark {
    const char *id;
    char text[REMARK_TEXT_SIZE];   /* a mistake's name, or what the others say */
    char advice[REMARK_TEXT_SIZE]; /* empty but for a mistake */
    struct fact detail;            /* what programs are told beside the id, if anything */
    const struct board *board; /* the one that a warning is about, a pattern's exception, or NULL */
};

/* The catalogue words the first as verdict.ID. */
extern const char *const verdict_ids[VERDICT_COUNT];
extern const char *const layout_ids[LAYOUT_COUNT];

/* Its text is empty after a pass. It is also empty where the report names a cause other than a
 * known mistake, since "no known mistake explains this" would seem to deny that cause. */
struct remark remark_on_conclusion(enum language language, const struct report *report);

struct remark remark_on_mistake(enum language language, struct mistake mistake);
struct remark remark_on_pattern(enum language language, const struct report *report,
                                const struct pattern *pattern);

struct remark remark_on_finding(enum language language, const struct finding *finding);

/* Writes a 4x4 board as BWBO/WBWB/BWBW/WBWO, and returns `line`. */
const char *board_in_one_line(struct board board, char line[BOARD_LINE_SIZE]);

/* Words the report's warnings, and returns how many there are. */
int remarks_on_warnings(enum language language, const struct report *report,
                        struct remark remarks[WARNINGS_MAX]);

/* For `fourline check --json` and POST /check alike. */
void report_render(struct buffer *out, const struct report *report, enum language language);

#endif
