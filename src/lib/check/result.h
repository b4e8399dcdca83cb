/* One run of a program on one board, and the verdict that a judge would give it. A result also
 * keeps what a judge ignores but a diagnosis needs, such as the numbers inside other text. */
#ifndef FOURLINE_CHECK_RESULT_H
#define FOURLINE_CHECK_RESULT_H

#include <stddef.h>

#include "lib/rules/board.h"

enum verdict {
    VERDICT_NOT_RUN,
    VERDICT_RIGHT,
    VERDICT_WRONG,
    VERDICT_NO_OUTPUT,
    VERDICT_NOT_A_NUMBER,
    VERDICT_EXIT_STATUS,
    VERDICT_CRASH,
    VERDICT_TIME_OUT,
    VERDICT_FLOOD,
    VERDICT_COUNT,
};

/* How the board was written. Only plain runs are marked. The others can cause a warning. */
enum layout {
    LAYOUT_PLAIN,
    LAYOUT_CRLF,
    LAYOUT_TRAILING_SPACES,
    LAYOUT_NO_FINAL_NEWLINE,
    LAYOUT_COUNT,
};

enum cutoff { CUTOFF_NONE, CUTOFF_TIME, CUTOFF_FLOOD };

/* All zeros are a normal end. */
struct ending {
    enum cutoff cutoff;
    long signal;
    long exit_status; /* 32 bits, with a sign */
};

enum { RESULT_OUTPUT_KEPT = 200 };

/* The places where an answer may stand in an output that has other text: the last three numbers,
 * counted from the end, and then the first number. */
enum { READING_FIRST = 3, READING_COUNT, NO_READING = INT32_MIN };

struct result {
    struct board board;
    int expected;
    enum layout layout;
    enum verdict verdict;
    bool truncated;
    bool has_text;         /* it exited, with any status, and its output is not a number */
    const char *invisible; /* the kind of that text's first invisible character; or NULL */
    uint32_t hash;         /* of its whole output, if it exited */
    int32_t readings[READING_COUNT]; /* if it exited; each may be NO_READING */
    long long number;                /* the answer, the exit status or the signal; otherwise 0 */
    char *output; /* the end of a failed run's output, as valid UTF-8; otherwise NULL */
};

/* Fills in all that follows the layout. The output is any bytes. False when memory runs out. */
bool result_judge(struct result *result, struct ending ending, const char *output, size_t length);

/* Whether it is a plain run that has been made. */
static inline bool result_is_marked(const struct result *result)
{
    return result->layout == LAYOUT_PLAIN && result->verdict != VERDICT_NOT_RUN;
}

static inline bool result_is_number(const struct result *result)
{
    return result->verdict == VERDICT_RIGHT || result->verdict == VERDICT_WRONG;
}

static inline bool result_has_failed(const struct result *result)
{
    return result->verdict > VERDICT_RIGHT;
}

#endif
