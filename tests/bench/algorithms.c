/* Prints a Markdown table of each algorithm's mean time and nodes, by depth. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/clock.h"
#include "lib/generate/puzzles.h"
#include "lib/search/solver.h"

enum { BOARDS = 128, REPEATS = 50 }; /* the deepest kind has only 128 boards */

static bool print_cell(const struct table *table, enum algorithm algorithm,
                       const struct puzzle *puzzles, int steps)
{
    unsigned long nodes = 0;
    double start = microseconds_now();
    for (int i = 0; i < BOARDS * REPEATS; i++) {
        struct solution solution;
        if (solver_solve(table, algorithm, puzzles[i % BOARDS].board, TURN_ANY,
                         &(struct work){.limit = UINT64_MAX}, &solution) != OUTCOME_SOLVED ||
            solution.steps != steps) {
            return false;
        }
        nodes += solution.nodes;
    }
    double elapsed = microseconds_now() - start;
    printf(" %.2f µs, %.0f |", elapsed / (BOARDS * REPEATS), (double)nodes / (BOARDS * REPEATS));
    return true;
}

static bool print_table(const struct table *table, const struct puzzle_index *index)
{
    printf("| steps |");
    for (enum algorithm algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
        printf(" `%s` |", algorithm_names[algorithm]);
    }
    printf("\n|---|---|---|---|---|\n");
    bool right = true;
    for (int steps = 0; right && steps <= CLASSIC_STEPS_MAX; steps++) {
        struct puzzle puzzles[BOARDS];
        right = puzzles_draw(index, (struct puzzle_filter){steps, steps, false, CLASSIC_SIZE},
                             "bench", &(struct work){0}, puzzles, BOARDS);
        printf("| %d |", steps);
        for (enum algorithm algorithm = 0; right && algorithm < ALGORITHM_COUNT; algorithm++) {
            right = print_cell(table, algorithm, puzzles, steps);
        }
        printf("\n");
    }
    return right;
}

int main(void)
{
    struct table *table = table_build();
    struct puzzle_index *index = table != NULL ? puzzle_index_build(table) : NULL;
    bool right = index != NULL && print_table(table, index);
    puzzle_index_free(index);
    table_free(table);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
