/* Runs every suite. CK_RUN_SUITE=search or CK_RUN_CASE=reader picks some. */
#include <stdlib.h>

#include "unit/support.h"

enum { HANG_SECONDS = 300, GROUPS_MAX = 100 };

static struct group {
    const char *suite;
    const char *name;
    const char *tags;
    test_group *add_tests;
} groups[GROUPS_MAX];
static int group_count;

void groups_add(const char *suite, const char *name, const char *tags, test_group *add_tests)
{
    if (group_count == GROUPS_MAX) {
        abort();
    }
    groups[group_count++] = (struct group){suite, name, tags, add_tests};
}

static void add_suites(SRunner *runner)
{
    for (int i = 0; i < group_count; i++) {
        TCase *tests = tcase_create(groups[i].name);
        tcase_set_tags(tests, groups[i].tags);
        tcase_set_timeout(tests, HANG_SECONDS);
        groups[i].add_tests(tests);
        Suite *suite = suite_create(groups[i].suite);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
    }
}

int main(void)
{
    allocations_hook_cjson();
    naive = naive_build();
    table = table_build();
    puzzle_index = table != NULL ? puzzle_index_build(table) : NULL;
    if (puzzle_index == NULL) {
        return EXIT_FAILURE;
    }
    SRunner *runner = srunner_create(NULL);
    add_suites(runner);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;

    srunner_free(runner);
    puzzle_index_free(puzzle_index);
    table_free(table);
    naive_free(&naive);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
