/* Prints Markdown tables of the default search on larger boards: its memory, its time beside
 * breadth-first search on six hard boards, and its work on random ones. Fails on a wrong answer. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "bench/baseline.h"
#include "bench/clock.h"
#include "lib/generate/puzzles.h"
#include "lib/search/solver.h"

enum { HARD_BOARDS = 6, ROUNDS = 3, RANDOM_BOARDS = 10000 };

static const struct {
    const char *rows;
    int steps;
    int baseline_bits; /* the fewest that leave the baseline room */
} hard[HARD_BOARDS] = {
    {"BWWBBBWW/BWBWWBOO/BWBWWBBB/WWBWWBBB/WWBWWBBW/WWWBBBBW/BWBBBWWW/BBBWWWWB", 19, 23},
    {"BBWWWWBO/WBBWWBBO/BWWWWWBB/WBWBBWBB/BWWWWBBB/BWBWWBBB/BBBWBWWW/WWBBBWWW", 20, 22},
    {"BWBWWWOO/BWWBBWWW/WWWBBBBW/WWBBBBBW/WBWWWBBB/BWBBWBWB/BWWWBWWB/BBBBWWBW", 20, 22},
    {"BBWWWWBO/WBBWWBBO/BWWWWWBB/WWWBBBBB/WWWWBBBB/WWBWWBBB/BBBWBWWB/WWBBBWWW", 21, 22},
    {"BBWWWWBO/WBBWWBBO/WWWWWBBB/WBWBBBBB/WWWWWBBB/WBBWWBWB/BBBWBWWB/WWBBBWWW", 22, 24},
    {"BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO", 24, 24},
};

/* The board that has taken the default search the most nodes. */
static const char worst[] =
    "WBBBBWWW/WWBBBWWW/WWBBBWOO/WWBBBBBB/WWBWBBBB/BWWWBBBW/BWWWWWBB/BBBWWWWW";

/* The best of several runs. */
struct measure {
    double microseconds;
    uint64_t nodes;
    size_t bytes;
};

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        fprintf(stderr, "larger: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static struct board board_of(const char *rows)
{
    struct board board = {.size = BOARD_SIZE_MAX};
    for (int cell = 0; cell < BOARD_CELLS_MAX; cell++) {
        char letter = rows[cell + cell / BOARD_SIZE_MAX];
        board.black |= letter == 'B' ? cell_mask(cell) : 0;
        board.white |= letter == 'W' ? cell_mask(cell) : 0;
    }
    return board;
}

static void keep_best_time(struct measure *measure, double start)
{
    double elapsed = microseconds_now() - start;
    if (measure->microseconds == 0 || elapsed < measure->microseconds) {
        measure->microseconds = elapsed;
    }
}

static int run_default(struct board board, enum turn turn, struct measure *measure)
{
    struct work work = {.limit = WORK_DEFAULT_LIMIT};
    struct solution solution;
    double start = microseconds_now();
    enum outcome outcome = solver_solve(NULL, ALGORITHM_IDDFS, board, turn, &work, &solution);
    keep_best_time(measure, start);
    require(outcome != OUTCOME_STOPPED, "a search was stopped");
    measure->nodes = work.nodes;
    return solution.steps;
}

static int run_baseline(struct board board, int bits, struct measure *measure)
{
    struct baseline search;
    require(baseline_open(&search, bits), "out of memory");
    double start = microseconds_now();
    int steps = baseline_steps(&search, board.black, board.white);
    keep_best_time(measure, start);
    measure->nodes = search.count;
    measure->bytes = baseline_bytes(&search);
    baseline_close(&search);
    return steps;
}

static double peak_megabytes(void)
{
    struct rusage usage;
    require(getrusage(RUSAGE_SELF, &usage) == 0, "no memory figure");
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

/* This reads the peak of the whole process, so it must come before the baseline runs. */
static void print_memory(void)
{
    struct measure measure = {0};
    for (int i = 0; i < HARD_BOARDS; i++) {
        run_default(board_of(hard[i].rows), TURN_ANY, &measure);
    }
    printf("Peak resident memory of the process, over the six hard boards: %.1f MB.\n",
           peak_megabytes());
    measure = (struct measure){0};
    int steps = run_default(board_of(worst), TURN_ANY, &measure);
    printf("On the worst board known (%d steps, %llu nodes, %.0f ms): %.1f MB; target: 16.\n\n",
           steps, (unsigned long long)measure.nodes, measure.microseconds / 1e3, peak_megabytes());
}

static void print_row(const char *name, struct measure ours, struct measure theirs)
{
    printf("| %s | %.2f ms | %llu | %.0f ms | %llu | %.0f MB | %.0f |\n", name,
           ours.microseconds / 1e3, (unsigned long long)ours.nodes, theirs.microseconds / 1e3,
           (unsigned long long)theirs.nodes, (double)theirs.bytes / 1e6,
           theirs.microseconds / ours.microseconds);
}

static void add_measure(struct measure *sum, struct measure part)
{
    sum->microseconds += part.microseconds;
    sum->nodes += part.nodes;
    sum->bytes = part.bytes > sum->bytes ? part.bytes : sum->bytes;
}

static void print_hard_boards(void)
{
    printf("| steps | default search | nodes | breadth-first | positions | memory | ratio |\n"
           "|---|---|---|---|---|---|---|\n");
    struct measure all_ours = {0};
    struct measure all_theirs = {0};
    for (int i = 0; i < HARD_BOARDS; i++) {
        struct board board = board_of(hard[i].rows);
        struct measure ours = {0};
        struct measure theirs = {0};
        for (int round = 0; round < ROUNDS; round++) {
            require(run_baseline(board, hard[i].baseline_bits, &theirs) == hard[i].steps,
                    "the baseline is wrong");
            require(run_default(board, TURN_ANY, &ours) == hard[i].steps, "a wrong answer");
        }
        char name[8];
        snprintf(name, sizeof name, "%d", hard[i].steps);
        print_row(name, ours, theirs);
        add_measure(&all_ours, ours);
        add_measure(&all_theirs, theirs);
    }
    print_row("all six", all_ours, all_theirs);
    printf("\nTarget for the last ratio: 100. The goal is 1,000.\n\n");
}

static void print_random_boards(void)
{
    printf("| size | nodes for %d random boards | the most for one | mean time |\n"
           "|---|---|---|---|\n",
           RANDOM_BOARDS);
    for (int size = CLASSIC_SIZE + 1; size <= BOARD_SIZE_MAX; size++) {
        struct random random = random_from_seed("bench");
        struct measure all = {0};
        uint64_t most = 0;
        for (int i = 0; i < RANDOM_BOARDS; i++) {
            struct measure one = {0};
            run_default(puzzles_random_board(size, &random), TURN_ANY, &one);
            add_measure(&all, one);
            most = one.nodes > most ? one.nodes : most;
        }
        printf("| %d | %llu | %llu | %.1f µs |\n", size, (unsigned long long)all.nodes,
               (unsigned long long)most, all.microseconds / RANDOM_BOARDS);
    }
    printf("\nTarget for the nodes at size 8: %d.\n", WORK_DEFAULT_LIMIT);
}

int main(void)
{
    print_memory();
    print_hard_boards();
    print_random_boards();
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
