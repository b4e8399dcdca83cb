/* What one student's work comes to: a row of the marks, and a page of feedback. */
#ifndef FOURLINE_CLI_MARKING_GRADE_H
#define FOURLINE_CLI_MARKING_GRADE_H

#include "cli/document.h"
#include "cli/judge/submission.h"
#include "cli/judge/trial.h"
#include "cli/marking/roster.h"

enum { GRADE_MISTAKES_MAX = EXPLANATION_MISTAKES + 1 };

/* The words are in the language of the feedback. */
struct grade {
    struct buffer name; /* these two are the student's, as harmless UTF-8 */
    struct buffer files;
    int score;
    int points[SUBTASK_COUNT];
    struct sentence verdict;
    struct sentence mistakes[GRADE_MISTAKES_MAX];
    int mistake_count;
    struct buffer notes;
    struct document feedback;
};

/* Grades a student whose program has been run, or else, if `trial` is NULL, one whose program could
 * not be. False when memory runs out. Free the grade either way. */
bool grade_make(struct grade *grade, enum language language, const struct student *student,
                const struct submission *submission, const struct trial *trial);

void grade_free(struct grade *grade);

#endif
