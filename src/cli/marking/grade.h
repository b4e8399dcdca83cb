/* What a student's work comes to: a row of the marks, and a page of feedback. There are three
 * outcomes: a score, a 0 that is the student's own doing, and "needs a look". */
#ifndef FOURLINE_CLI_MARKING_GRADE_H
#define FOURLINE_CLI_MARKING_GRADE_H

#include "cli/document.h"
#include "cli/judge/submission.h"
#include "cli/judge/trial.h"
#include "cli/marking/student.h"

/* It starts as all zeros but for the language of the feedback, in which all its words are. */
struct grade {
    bool needs_look;           /* the score and the points then mean nothing */
    const struct trial *trial; /* borrowed until the grade is finished; NULL if nothing ran */
    bool has_read;             /* its input */
    int score;
    int points[SUBTASK_COUNT];
    struct sentence verdict;
    struct string_list mistakes;
    struct buffer notes;      /* the reasons for the outcome */
    struct buffer remarks;    /* the report's first finding, patterns and warnings, for the sheet */
    struct document feedback; /* the report, or the compiler's messages, until it is finished */
    const char *name;         /* the student's */
    struct buffer files;
};

void grade_note(struct grade *grade, const char *key, struct facts facts);

/* These make it need a look. The second returns where the reason is to be added. */
void grade_doubt(struct grade *grade, const char *key, struct facts facts);
struct buffer *grade_start_doubt(struct grade *grade);

/* Each gives a grade its outcome. */
void grade_take_trial(struct grade *grade, const struct trial *trial);
void grade_take_unbuilt(struct grade *grade, const struct submission *submission);

/* Names the student, and makes the whole page of feedback. The trial must have its findings. */
void grade_finish(struct grade *grade, struct student *student);

/* Frees it, and leaves it as it started. */
void grade_clear(struct grade *grade);

#endif
