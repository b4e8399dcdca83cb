/* The words for what a check finds. The text report and the JSON one both take them from here. */
#ifndef FOURLINE_CHECK_REPORT_WORDS_H
#define FOURLINE_CHECK_REPORT_WORDS_H

#include "lib/check/report.h"

enum { REMARK_TEXT_SIZE = 400, REMARK_MEMBERS_SIZE = 400 };

/* A mistake, a pattern or a warning. */
struct remark {
    const char *id;
    char text[REMARK_TEXT_SIZE];       /* a mistake's name, or the others' detail */
    const char *advice;                /* of a mistake */
    char members[REMARK_MEMBERS_SIZE]; /* its facts as JSON, each with a comma before it */
};

struct verdict_wording {
    const char *id;
    const char *name;
};

extern const struct verdict_wording verdict_wordings[VERDICT_COUNT];
extern const char *const layout_ids[LAYOUT_COUNT];
extern const char *const finding_ids[FINDING_STOPPED + 1];

struct remark remark_on_mistake(struct mistake mistake);
struct remark remark_on_pattern(const struct report *report, const struct pattern *pattern);

/* Words the report's warnings, and returns how many there are. */
int remarks_on_warnings(const struct report *report, struct remark remarks[LAYOUT_COUNT]);

#endif
