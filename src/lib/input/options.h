/* The options of the routes and the commands. One row here makes an option a query parameter, a
 * member of a JSON body and a flag, with its checks and their messages. */
#ifndef FOURLINE_INPUT_OPTIONS_H
#define FOURLINE_INPUT_OPTIONS_H

#include <limits.h>

#include "lib/generate/puzzles.h"
#include "lib/input/field.h"
#include "lib/input/line.h"
#include "lib/search/drawing.h"

/* Who takes an option. `fourline solve` takes those of /solve that have a flag, and
 * `fourline generate` those of /puzzles. */
enum option_user {
    FOR_SOLVE = 1 << 0,
    FOR_BATCH = 1 << 1,
    FOR_ANALYZE = 1 << 2,
    FOR_VERIFY = 1 << 3,
    FOR_PUZZLES = 1 << 4,
    FOR_OTHERS = 1 << 5, /* /check and /stats */
    FOR_BOARDS = FOR_SOLVE | FOR_BATCH | FOR_ANALYZE | FOR_VERIFY,
    FOR_ALL = FOR_BOARDS | FOR_PUZZLES | FOR_OTHERS,
};

/* A row has the option's kind, its name, which is also its member of struct option_values, its
 * flag, who takes it, and whatever else of struct option_row applies. */
#define OPTION_ROWS(ROW)                                                                           \
    ROW(CHOICE, turn, "--turn", FOR_BOARDS, CHOICES(turn_names, TURN_COUNT),                       \
        .changes_answer = true)                                                                    \
    ROW(NUMBER, size, "--size", FOR_BOARDS | FOR_PUZZLES, .initial = CLASSIC_SIZE,                 \
        .min = BOARD_SIZE_MIN, .max = BOARD_SIZE_MAX, .changes_answer = true)                      \
    ROW(FIELD, moves, NULL, FOR_VERIFY, )                                                          \
    ROW(CHOICE, algorithm, "--algorithm", FOR_SOLVE, CHOICES(algorithm_names, ALGORITHM_COUNT))    \
    ROW(WORK, max_nodes, "--max-nodes", FOR_BOARDS | FOR_PUZZLES, .min = 1,                        \
        .flag_max = WORK_LIMIT_MAX)                                                                \
    ROW(BOOLEAN, include_moves, "--moves", FOR_SOLVE | FOR_BATCH | FOR_VERIFY, )                   \
    ROW(BOOLEAN, include_stats, "--stats", FOR_SOLVE, )                                            \
    ROW(BOOLEAN, include_trace, "--trace", FOR_SOLVE, )                                            \
    ROW(BOOLEAN, include_board, NULL, FOR_SOLVE, )                                                 \
    ROW(NUMBER, steps, "--steps", FOR_PUZZLES, STEPS_RANGE)                                        \
    ROW(NUMBER, min_steps, "--min-steps", FOR_PUZZLES, STEPS_RANGE)                                \
    ROW(NUMBER, max_steps, "--max-steps", FOR_PUZZLES, STEPS_RANGE)                                \
    ROW(NUMBER, count, "--count", FOR_PUZZLES, .initial = 1, .min = 1, .max = LLONG_MAX,           \
        .flag_max = CLASSIC_BOARDS)                                                                \
    ROW(TEXT, seed, "--seed", FOR_PUZZLES, )                                                       \
    ROW(BOOLEAN, unique, "--unique", FOR_PUZZLES, )                                                \
    ROW(CHOICE, format, NULL, FOR_SOLVE, CHOICES(format_names, FORMAT_COUNT))                      \
    ROW(CHOICE, lang, NULL, FOR_ALL, CHOICES(language_names, LANGUAGE_COUNT))

#define CHOICES(names, count) .choices = (names), .max = (count)-1
/* A limit above the hardest board does no harm. */
#define STEPS_RANGE .initial = STEPS_NOT_GIVEN, .max = LLONG_MAX, .flag_max = 1000

/* The kinds, with the type of each one's member. */
enum option_kind { KIND_BOOLEAN, KIND_CHOICE, KIND_NUMBER, KIND_WORK, KIND_TEXT, KIND_FIELD };
#define TYPE_OF_BOOLEAN bool
#define TYPE_OF_CHOICE int                 /* an index of `choices`; the default is the first */
#define TYPE_OF_NUMBER long long           /* from `min` to `max` */
#define TYPE_OF_WORK long long             /* a number whose default and `max` the caller sets */
#define TYPE_OF_TEXT const char *          /* NULL by default */
#define TYPE_OF_FIELD const struct field * /* left for the endpoint to read */

struct option_values {
#define MEMBER(kind, member, ...) TYPE_OF_##kind member;
    OPTION_ROWS(MEMBER)
#undef MEMBER
    bool has_turn; /* it was given, even if as the default */
};

struct option_row {
    const char *name;
    const char *flag; /* or NULL */
    size_t offset;    /* of its member */
    const char *const *choices;
    long long initial;
    long long min;
    long long max;
    long long flag_max; /* takes the place of `max` on a command line, unless it is 0 */
    enum option_kind kind;
    unsigned users;
    bool changes_answer; /* so a table's column of this name may not be ignored */
};

#define INDEX(kind, member, ...) OPTION_##member,
enum { OPTION_ROWS(INDEX) OPTION_COUNT };
#undef INDEX

extern const struct option_row option_rows[OPTION_COUNT];

/* The first row of this name, in either letter case, or NULL. */
const struct option_row *options_find(const char *name);

/* Makes a field for each option of this user, in the order of the rows, and returns how many. */
int options_name_fields(enum option_user user, struct field *fields);

/* Reads those fields. A field that has been renamed for its flag is judged as one.
 * After a fault it still reads the rest, since `lang` is needed to word it. */
bool options_read(const struct field *fields, int count, long long max_nodes,
                  struct option_values *values, struct problem *problem);

static inline struct reading options_for_reading(const struct option_values *values)
{
    return (struct reading){(int)values->size, values->has_turn};
}

/* What they ask a solution to show, of a route and of the command alike. */
static inline struct render_options options_for_render(const struct option_values *values)
{
    return (struct render_options){
        .moves = values->include_moves,
        .stats = values->include_stats,
        .trace = values->include_trace,
        .algorithm = (enum algorithm)values->algorithm,
        .board = values->include_board,
        .turn = (enum turn)values->turn,
    };
}

/* The puzzles that the options ask for. The problem does not yet point at a field. */
bool options_read_filter(const struct option_values *values, struct puzzle_filter *filter,
                         struct problem *problem);

#endif
