#include "lib/check/suite.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256, RUNS_OF_A_BOARD_MAX = 40 };

/* A warning needs so many failures that chance would give them only this often. */
static const double NEGLIGIBLE_CHANCE = 1e-5;

struct result *suite_add(struct suite *suite, struct board board, enum layout layout)
{
    if (suite->count == suite->capacity) {
        size_t capacity = suite->capacity == 0 ? FIRST_CAPACITY : 2 * suite->capacity;
        struct result *results = realloc(suite->results, capacity * sizeof *results);
        if (results == NULL) {
            return NULL;
        }
        suite->results = results;
        suite->capacity = capacity;
    }
    struct result *added = &suite->results[suite->count++];
    *added = (struct result){board, table_steps(suite->table, board, TURN_ANY), .layout = layout};
    return added;
}

const struct result *suite_find(const struct suite *suite, size_t count, struct board board)
{
    for (size_t i = 0; i < count; i++) {
        const struct result *result = &suite->results[i];
        if (result->layout == LAYOUT_PLAIN && boards_equal(result->board, board)) {
            return result;
        }
    }
    return NULL;
}

void suite_free(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        free(suite->results[i].output);
    }
    free(suite->results);
    *suite = (struct suite){.table = suite->table};
}

/* One failure and one pass are added, since a program that has never failed yet still may. */
static double plain_failure_rate(const struct suite *suite)
{
    size_t runs = 2;
    size_t failed = 1;
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result_is_marked(result)) {
            runs++;
            failed += result_has_failed(result);
        }
    }
    return (double)failed / (double)runs;
}

/* An upper bound on the chance that so many of the runs fail, if each does so at that rate: the
 * number of ways to choose them, times the chance that all of one choice fail. */
static double chance_of_failures(size_t failed, size_t runs, double rate)
{
    double chance = 1;
    for (size_t i = 1; i <= failed; i++) {
        chance *= rate * (double)(runs - failed + i) / (double)i;
    }
    return chance;
}

static bool is_counted(const struct suite *suite, const struct result *run, enum layout layout)
{
    if (run->layout != layout || run->verdict == VERDICT_NOT_RUN) {
        return false;
    }
    const struct result *plain = suite_find(suite, suite->count, run->board);
    return plain != NULL && plain->verdict == VERDICT_RIGHT;
}

struct layout_trouble layout_trouble_of(const struct suite *suite, enum layout layout)
{
    struct layout_trouble trouble = {0};
    size_t runs = 0;
    size_t failed = 0;
    size_t runs_of_board = 0;
    bool board_has_passed = false;
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *run = &suite->results[i];
        if (!is_counted(suite, run, layout)) {
            continue;
        }
        runs++;
        failed += result_has_failed(run);
        if (trouble.failure == NULL && result_has_failed(run)) {
            trouble.failure = run;
        }
        if (trouble.failure != NULL && boards_equal(run->board, trouble.failure->board)) {
            runs_of_board++;
            board_has_passed |= !result_has_failed(run);
        }
    }
    if (trouble.failure != NULL) {
        double chance = chance_of_failures(failed, runs, plain_failure_rate(suite));
        trouble.is_proven = chance < NEGLIGIBLE_CHANCE;
        trouble.needs_rerun =
            !trouble.is_proven && !board_has_passed && runs_of_board < RUNS_OF_A_BOARD_MAX;
    }
    return trouble;
}
