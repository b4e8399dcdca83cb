/* Puts a report into words. A remark is one thing that the report says, with its sentence from the
 * catalogue. The command's text and the JSON are both made of remarks, so they cannot disagree. */
#ifndef FOURLINE_CHECK_REPORT_WORDS_H
#define FOURLINE_CHECK_REPORT_WORDS_H

#include "lib/base/sentence.h"
#include "lib/check/report.h"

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

/* Its text is empty after a pass. It is also empty where the report names a cause other than a known
 * mistake, since "no known mistake explains this" would seem to deny that cause. */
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
