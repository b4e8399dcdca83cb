/* libfourline: the sliding four-in-a-row solver. This header is its reference, and the manual page
 * fourline(3) is made from it, so its lines are short. */
#ifndef FOURLINE_H
#define FOURLINE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An engine holds the tables that all calls read. Several threads may
 * use one at once. A call takes up to about 110 KiB of stack, so give
 * a thread 256 KiB: musl gives it only 128. The library opens no file
 * or socket, starts no thread and prints nothing. */
struct fourline;

/* Takes some milliseconds, so keep the engine. Returns NULL if memory
 * runs out. fourline_free() takes NULL too. */
struct fourline *fourline_new(void);
void fourline_free(struct fourline *engine);

/* Answers as the server does with its default settings. Returns the
 * HTTP status, and sets *reply to the body, with a NUL after it.
 * `target` is a path with its query, such as "/solve?size=8". The
 * routes are /solve, /solve/batch, /analyze, /verify, /puzzles, /stats
 * and /check. `body` needs no NUL, and may be NULL if `length` is 0.
 * There is always a reply, even when memory runs out. Do not change
 * it, and give it to fourline_free_reply(). */
int fourline_request(const struct fourline *engine, const char *method, const char *target,
                     const char *body, size_t length, char **reply);
void fourline_free_reply(char *reply);

/* Later releases may add members at the end. 0 means the default. */
struct fourline_options {
    /* sizeof(struct fourline_options), as the caller was compiled. */
    size_t struct_size;
    /* The most positions to visit; by default 20 million. */
    unsigned long long max_nodes;
    /* 'B' or 'W' must move first; by default either may. */
    char turn;
};

/* Rows and columns count from 0, at the top left. */
struct fourline_move {
    char color; /* 'B' or 'W' */
    int from_row, from_col;
    int to_row, to_col;
};

enum { FOURLINE_STEPS_MAX = 64, FOURLINE_MESSAGE_SIZE = 512 };

struct fourline_solution {
    int steps; /* -1 unless the board was solved */
    struct fourline_move moves[FOURLINE_STEPS_MAX];
    /* Why the call failed, in UTF-8; otherwise empty. */
    char message[FOURLINE_MESSAGE_SIZE];
};

enum fourline_result {
    FOURLINE_SOLVED = 0,
    FOURLINE_UNSOLVABLE = 1, /* it is proved that no moves win */
    FOURLINE_INVALID = 2,    /* the board or an option is wrong */
    FOURLINE_LIMIT = 3,      /* the search stopped, proving nothing */
    FOURLINE_NO_MEMORY = 4
};

/* Finds a shortest solution, with no JSON. `rows` has `size` strings,
 * from 4 to 8, such as "BWBO". A NULL row is invalid. `options` may be NULL. */
enum fourline_result fourline_solve(const struct fourline *engine, const char *const rows[],
                                    int size, const struct fourline_options *options,
                                    struct fourline_solution *solution);

#ifdef __cplusplus
}
#endif

#endif
