#include "lib/check/suite.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256 };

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
    const struct result wanted = {.board = board};
    for (size_t i = 0; i < count; i++) {
        const struct result *result = &suite->results[i];
        if (result->layout == LAYOUT_PLAIN && results_share_board(result, &wanted)) {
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
