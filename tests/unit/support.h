/* What the suites share. The tables are built once, before check forks a process for each test. */
#ifndef FOURLINE_TESTS_SUPPORT_H
#define FOURLINE_TESTS_SUPPORT_H

#include <check.h>

#include "lib/generate/puzzle_index.h"
#include "oracle/naive.h"

#define SAMPLE "BWBOWBWBBWBWWBWO"
#define UNLIMITED (&(struct work){.limit = UINT64_MAX})
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* check reports every assertion that passes to its parent, which is too slow for millions. */
#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg(__VA_ARGS__);                                                             \
        }                                                                                          \
    } while (0)

#define EXPECT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part) != NULL, "expected \"%s\" in: %s", part, text)

extern struct naive naive;
extern struct table *table;
extern struct puzzle_index *puzzle_index;

/* The naive solver's letter for each enum turn. */
extern const char turn_letters[TURN_COUNT];

/* Conversions that owe nothing to the reader under test. */
struct board board_of(const char *cells);
struct grid grid_of(struct board board);

/* A seeded stream for the property tests. */
unsigned next_random(unsigned long long *state, unsigned limit);

/* Makes the allocation after the next `successes` fail, or none if that is negative. It covers
 * src/ and cJSON. */
void allocations_fail_after(long successes);
bool allocations_have_failed(void);
long allocations_outstanding(void);
long allocations_take_peak(void); /* the most that were outstanding since the last call */
void allocations_hook_cjson(void);

typedef void test_group(TCase *tests);
void groups_add(const char *suite, const char *name, const char *tags, test_group *add_tests);

#define TAGGED_GROUP(suite, name, tags, function)                                                  \
    static test_group function;                                                                    \
    __attribute__((constructor)) static void enrol_##function(void)                                \
    {                                                                                              \
        groups_add(suite, name, tags, function);                                                   \
    }                                                                                              \
    static void function(TCase *tests)

/* Heads the function that adds a file's tests to `tests`. It enrols the file before main() runs,
 * so a file that is linked cannot be left out of the run. */
#define TEST_GROUP(suite, name) TAGGED_GROUP(suite, name, "", add_tests)

/* The same for tests that take the same few branches over very many boards. They are most of the
 * run's time, and CK_EXCLUDE_TAGS=sweep leaves them out. */
#define SWEEP_GROUP(suite, name) TAGGED_GROUP(suite, name, "sweep", add_sweeps)

#endif
