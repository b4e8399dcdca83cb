/* The options of the routes and the commands. One row here makes an option a query parameter, a
 * member of a JSON body and a flag, with its checks and their messages. */
#ifndef FOURLINE_INPUT_OPTIONS_H
#define FOURLINE_INPUT_OPTIONS_H

#include <limits.h>

#include "lib/generate/puzzles.h"
#include "lib/input/field.h"
#include "lib/search/drawing.h"

/* Who takes an option. `fourline solve` and `generate` take those of /solve and /puzzles. */
enum option_user {
    FOR_SOLVE = 1 << 0,
    FOR_BATCH = 1 << 1,
    FOR_ANALYZE = 1 << 2,
    FOR_VERIFY = 1 << 3,
    FOR_PUZZLES = 1 << 4,
    FOR_OTHERS = 1 << 5, /* /check and /stats */
    FOR_BOARDS = FOR_SOLVE | FOR_BATCH | FOR_ANALYZE | FOR_VERIFY,
};

#define TYPE_OF_BOOLEAN bool
#define TYPE_OF_CHOICE int         /* an index of `choices`; the default is the first */
#define TYPE_OF_NUMBER long long   /* from `min` to `max` */
#define TYPE_OF_FIELD struct field /* left for the endpoint to read */

/* A row has the option's kind, name and flag, who takes it, and any more of struct option_row. */
#define OPTION_ROWS(ROW)                                                                           \
    ROW(CHOICE, turn, "--turn", FOR_BOARDS, CHOICES(turn_names), .changes_answer = true)           \
    ROW(NUMBER, size, "--size", FOR_BOARDS | FOR_PUZZLES, .min = BOARD_SIZE_MIN,                   \
        .max = BOARD_SIZE_MAX, .changes_answer = true)                                             \
    ROW(FIELD, moves, NULL, FOR_VERIFY, )                                                          \
    ROW(CHOICE, algorithm, "--algorithm", FOR_SOLVE, CHOICES(algorithm_names))                     \
    ROW(NUMBER, max_nodes, "--max-nodes", FOR_BOARDS | FOR_PUZZLES, .min = 1,                      \
        .flag_max = WORK_LIMIT_MAX)                                                                \
    ROW(BOOLEAN, include_moves, "--moves", FOR_SOLVE | FOR_BATCH | FOR_VERIFY, )                   \
    ROW(BOOLEAN, include_stats, "--stats", FOR_SOLVE, )                                            \
    ROW(BOOLEAN, include_trace, "--trace", FOR_SOLVE, )                                            \
    ROW(BOOLEAN, include_board, NULL, FOR_SOLVE, )                                                 \
    ROW(NUMBER, steps, "--steps", FOR_PUZZLES, STEPS_RANGE)                                        \
    ROW(NUMBER, min_steps, "--min-steps", FOR_PUZZLES, STEPS_RANGE)                                \
    ROW(NUMBER, max_steps, "--max-steps", FOR_PUZZLES, STEPS_RANGE)                                \
    ROW(NUMBER, count, "--count", FOR_PUZZLES, .min = 1, .max = LLONG_MAX,                         \
        .flag_max = CLASSIC_BOARDS)                                                                \
    ROW(FIELD, seed, "--seed", FOR_PUZZLES, )                                                      \
    ROW(BOOLEAN, unique, "--unique", FOR_PUZZLES, )                                                \
    ROW(CHOICE, format, NULL, FOR_SOLVE, CHOICES(format_names))                                    \
    ROW(CHOICE, lang, NULL, FOR_BOARDS | FOR_PUZZLES | FOR_OTHERS, CHOICES(language_names))

#define CHOICES(names) .choices = (names), .max = sizeof(names) / sizeof *(names)
/* A limit above the hardest board does no harm. */
#define STEPS_RANGE .max = LLONG_MAX, .flag_max = 1000

#define OPTION_MEMBER(kind, member, ...) TYPE_OF_##kind member;
struct option_values {
    OPTION_ROWS(OPTION_MEMBER)
    struct reading reading;
};

#define OPTION_INDEX(kind, member, ...) OPTION_##member,
enum { OPTION_ROWS(OPTION_INDEX) OPTION_COUNT };

struct option_row {
    const char *name;
    const char *flag; /* or NULL */
    size_t offset;    /* of its member */
    const char *const *choices;
    long long min;
    long long max;      /* of a number, or 0 if the caller sets it; or the count of choices */
    long long flag_max; /* takes the place of `max` on a command line, unless it is 0 */
    enum { KIND_BOOLEAN, KIND_CHOICE, KIND_NUMBER, KIND_FIELD } kind;
    unsigned users;
    bool changes_answer; /* so a table may not ignore its column */
};

extern const struct option_row option_rows[OPTION_COUNT];

/* Makes a field for each option of this user, in the order of the rows, and returns how many. */
int options_name_fields(enum option_user user, struct field *fields, struct problem *problem);

/* Reads those fields. One that has been renamed for its flag is judged as a flag. After a fault it
 * still reads the rest, since `lang` is needed to word it. */
bool options_read(const struct field *fields, int count, long long max_nodes,
                  struct option_values *values);

/* What they ask a solution to show, of a route and of the command alike. */
struct render_options options_for_render(const struct option_values *values);

/* The puzzles that they ask for. The problem does not yet point at a field. */
bool options_read_filter(const struct option_values *values, struct puzzle_filter *filter,
                         struct problem *problem);

#endif
