/* Why a request failed, as RFC 9457 describes it. The command shows only the message. */
#ifndef FOURLINE_PROBLEM_PROBLEM_H
#define FOURLINE_PROBLEM_PROBLEM_H

#include "lib/base/sentence.h"
#include "lib/generate/puzzles.h"
#include "lib/problem/reasons.h"

enum { PROBLEM_POINTER_SIZE = 128 };

struct problem {
    enum reason reason;
    char pointer[PROBLEM_POINTER_SIZE]; /* valid UTF-8; empty when no field is at fault */
    struct message message;             /* its facts are the JSON's further members too */
    const struct trace *trace;          /* of a stopped search, too long for a fact; or NULL */
};

static inline struct fact fact_term(const char *name, enum term term)
{
    return fact_phrase(name, term_keys[term]);
}

/* These return false, so that a caller can fail in one statement. */
bool problem_set(struct problem *problem, enum reason reason, struct facts facts);
bool problem_set_no_memory(struct problem *problem);
bool problem_set_buffer_failure(struct problem *problem, const struct buffer *failed);

bool problem_set_stopped_search(struct problem *problem, const struct work *work,
                                struct board board, int steps_at_least);
bool problem_set_stopped_drawing(struct problem *problem, const struct work *work);

/* The checks return false if they have set a problem. */
bool problem_check_range(struct problem *problem, enum range_fault fault);

/* Checks that `count` puzzles can be drawn from those that the filter matches. */
bool problem_check_matches(struct problem *problem, const struct puzzle_index *index,
                           struct puzzle_filter filter, size_t count);

/* Adds members, which the sentence speaks of too if it has a place for them. */
void problem_add_facts(struct problem *problem, struct facts facts);

#define NO_BOARD ((struct board){0})

/* Adds the first rows of a board as the fact `rows`, and returns false. */
bool problem_add_rows(struct problem *problem, struct board board, int count);

/* The problem's fact of that name. It has no name if there is none. */
struct fact problem_fact(const struct problem *problem, const char *name);

/* The status and the code that a reason comes under. */
const struct code_wording *problem_code_of(enum reason reason);

/* Writes it as a JSON value. Only its title and its detail depend on the language. */
void problem_render(struct buffer *out, const char *name, const struct problem *problem,
                    enum language language);

/* A whole body for REASON_OUT_OF_MEMORY or REASON_BUFFERS_FULL that takes no memory to send. */
const char *problem_fixed_body(enum reason reason);

#endif
