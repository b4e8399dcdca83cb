#include "lib/check/boards.h"

#include <stdlib.h>

#include "lib/generate/puzzles.h"

enum { LAYOUT_STEPS_MAX = 5 };

/* Its bits run from the last cell to the first. */
const struct board sample_board = {0x25A5, 0x5A52, CLASSIC_SIZE};

/* Most boards are deep. A mistake that depends on the order of moves cannot be aimed at, but it
 * shows where a search comes to the same position in several ways. A star marks a scored test.
 * The tests check that both sets catch every model, so a new model may need a new board. */
/* clang-format off */
static const char chosen_boards[CHOSEN_BOARD_COUNT][CLASSIC_CELLS + sizeof "*"] = {
    /* 0 steps */
    "BOWBBWBBBBOWWWWW*", "WWBBBWOBBWBOBWWW ", "BBBBWWBOOWBWWBWW ", "WBWWBWBBBOWOBBWW ",
    "BWWWBBOBBWWWBOBW ", "OWWBBWBWWBBWBWBO ", "WWBBWBBWOWBOWBBW ", "BOBBWWWBWWBBOWWB*",
    "WWBOBBOBWWWWBBWB ", "WBBBWWWWWBOWBBOB ",
    /* 1 step */
    "WBBBOBBWBWWBWOWW*", "WOBBBBWWWBBBOWWW ", "BWWBOBWWBOBBWBWW ", "BBWWWWOBBOBBWBWW ",
    "WWBBWOBWBWBWBBOW ", "WOWWBWWBBWBBBBOW ", "BOBBWBBWWBWWWWOB ", "BBWWBOWBWBWBWWOB ",
    "WWBBBBOWWOWWBWBB ", "WBBWOWBBWOWWBWBB ", "BWWWOWWBWBBWBOBB*",
    /* 2 steps */
    "WBBWWBWBBOWBBOWW*", "BBWWWBBBOBOWWWBW ", "BBWWWBWBWBOBOWBW ", "BWWBWWBWBBOOWBBW ",
    "BWOWBWBOWWBBWBBW ", "WBOBWBWOBBWWBWWB ", "WWBBBWBWBWOWOBWB ", "WWBBBWWWOWOBBBWB*",
    "BWWBBWBWWOBWWOBB ",
    /* 3 steps */
    "OBWWWBBWBBBOBWWW*", "OWBBWBBBOWBWWBWW*", "BOBOWBWBWWWBBBWW*", "BWBBWBWWBBOWWWBO ",
    "BBWOBWWOBBBWWWBW ", "BBWOWBWOBBWWBWBW ", "BWWWOBBWBWWBOBBW ", "WBBWWBOOBBWWBWWB ",
    "BBBWBWWWWOWBBOWB ", "WWWBBWBOBBOWWBWB ", "WWBOWBBOWWWBBBWB ", "OBWWBWWWOBWBBWBB ",
    /* 4 steps */
    "WWBWOWBBBBBWOBWW*", "WBWWWOBBBWBWBBWO*", "WWBWWBWOBBBOBBWW*", "BBWWOWBWOWBBBBWW*",
    "WOWBWBWBOWBBBBWW ", "BWWBBWWOBBBWWOBW ", "BWWBWBWBOOBBWWBW ", "BWBWOWWBWBBWBOBW ",
    "WWWBWWBWBBBOWBBO ", "BWWBBOWWOBWBWBBW ", "WBOWBWWBOBBWBWWB ", "BOBWWWBWWBWBBWOB ",
    "WWBWBWOBOBBWWBWB ", "OWBWWWBOBBWBWBWB ", "BWWBOWBWBBWOWWBB ", "WOBWWWWBBOBWBWBB ",
    /* 5 steps */
    "WBWBWBBWBWBBWWOO*", "BOBWBWWBWBBWBWWO*", "WBBOWBWWBWBBBWWO ", "OBBWWWWBWBBBBWWO ",
    "BBWBWWBBBWWOWBWO ", "BBOBBWWWBBWOWBWW ", "BWBWBWOBBOBWWBWW ", "BWBOWBWBBWBWWBWO ",
    "BBWWWWBBOBBWOBWW ", "OBWBWWBBWBBWWBWO ", "BBWWOWBBBWWBOBWW ", "BBWWWWBBBWWOBBWO ",
    "BWBWBWWBWBWWBBOO ", "BBWWWWBBWOBWBBOW ", "WBBOBBWBBWWWWWBO ", "BBOBBWWWBBWOWWBW ",
    "BBWBBOOWWBBWWWBW ", "WWBBBBWWWBBOWWBO ", "BBWBBWWBWWOBOWBW ", "WBBBBWWOBWWBWWBO ",
    "WBBBWBWWBWOBWWBO ", "BBWWOWBBBWWBOWBW ", "WWBWBBWWWBBOBWBO*", "BBWBBWOWWOWBBWBW ",
    "BBWWOWBWOWBBBWBW ", "BWBBWBWBWOOWWBBW ", "BWBBBWWWBOWOWBBW ", "BWWWBWBBWBOWOBBW ",
    "BBWBWOWBOWBWWBBW ", "BWOBBOWBWWWBWBBW ", "WBBBWBWWBWOBWWOB ", "BWBBBWWWBOWOWBWB ",
    "OWBBBBWWBWWWWBOB ", "BBBWOWWWBBWWOBWB ", "WWBWWBOBBOBWWBWB ", "OWBOWWBBBWBWWBWB ",
    "WBOWWBBWBWWBOBWB ", "WBBWBWOWWOWBBBWB ", "WWBBBBWWOWWBOWBB*", "OWWWBBBWBWWBOWBB ",
    "WWBWBOBWOBWWBWBB ", "WOWOWWWBBBWBBWBB ", "WOWBWBBWBWWOWBBB ", "OBWBOWWBWWBWWBBB*",
    /* 6 steps */
    "BBWWWWBBBBWWBOOW*", "BWBWWWBBBBWWBOOW*", "WBBBWBWWBWWBBWOO ", "WBBOBWBOWWBBBWWW ",
    "OBBWBOBWWWBBBWWW ", "BWBOBWBBWBOWWBWW ", "BWWBWWBBWBBOWBOW ", "BBWWWWBBWOWBBBOW ",
    "BBWWWWBBWOOBBBWW ", "OBWOBBWWWWBBBBWW ", "BBWOWOBWWWBBBBWW ", "OBBWOWBWWWBBBBWW*",
    "OOBBWWBWWWBBBBWW ", "OBWBBOWWBBBWWWBW ", "WBWBBWBWBWWBWOBO ", "WBWBBWBWBWWBOWBO ",
    "WWBWBBWWBBWBOOBW ", "BWOOBBWWWBWBBWBW ", "OOWWBBWBWBWBBWBW ", "WWBWBBWWBBWOWBBO ",
    "BWWBOBWWBOBWWBBW ", "BWWOBWWOWBBBWBBW ", "WWBOBWWWWBBBWBBO ", "BBWWOWBWOWWBBBBW ",
    "BWWOBWWOWBWBBBBW ", "WOBBOBBWBBWWWWWB*", "OWBBOBWBBBWWWWWB ", "WBBBBWBWOOWBWWWB ",
    "WBBWWWBBBWWBOOWB*", "WWBBOBBWOBWBWWWB*", "WBBWBBWOBWOWBWWB ", "OWBWWBWBOBBWBWWB ",
    "OWBWWOBWBBBWBWWB ", "WWWBBBWWBOBWWBOB ", "WBBWWWWBBOWBOBWB ", "BWWOBWWOWBBBWBWB ",
    "BWWOBWWOWBBWBBWB ", "WWBWOWBWOBWBBBWB ", "OWBWOBBWBBWWWWBB ", "WOWBBWWBOWBWWBBB ",
    /* 7 steps */
    "WBBBWBWBBWWBWWOO*", "WBBBBBWWBWWWBWOO*", "WBBBBBWWBWWOBWWO*", "WBBBBBWWBWWOBWOW ",
    "BBWWWWBBBBWWBOWO*", "BBWWWWBBBBWWOBOW*", "BBWWWWBBBWBOOBWW ", "OOBBBWWBWWBBWBWW ",
    "BWWOWBBOBWBWBBWW ", "OBBWOWWBBWBWBBWW ", "WBBBWBWBBWWOWWBO ", "BBOOBWWBBBWWWWBW ",
    "BBWBOBWBWWBWOWBW ", "WBWWWBWOBWBBBWBO ", "BOBWOBBWBBWWWWWB*", "BBBWWWBBWWWBOOWB*",
    "WBBWWBWBBWWOBWOB ", "WBBWBWBWOWWBBOWB ", "WOBWOBBWWBWBBWWB ", "WWBBBBWWBWWOWBOB ",
    "WOBWWBBWBWWBOBWB ", "WOBOWWBBBBWWWWBB ", "WBWWBWBWBWWBOOBB ", "WBWWWWBBBWWBOOBB ",
};
/* clang-format on */

struct board chosen_board(size_t index)
{
    struct board board = {.size = CLASSIC_SIZE};
    for (int cell = 0; cell < CLASSIC_CELLS; cell++) {
        board.black |= chosen_boards[index][cell] == 'B' ? cell_mask(cell) : 0;
        board.white |= chosen_boards[index][cell] == 'W' ? cell_mask(cell) : 0;
    }
    return board;
}

bool boards_add_chosen(struct suite *suite)
{
    for (size_t i = 0; i < CHOSEN_BOARD_COUNT; i++) {
        if (suite_add(suite, chosen_board(i), LAYOUT_PLAIN) == NULL) {
            return false;
        }
    }
    return true;
}

bool boards_add_random(struct suite *suite, size_t count, const char *seed)
{
    /* It draws extra boards, since some of them may be in the suite already. */
    size_t earlier = suite->count;
    size_t total = earlier + count < CLASSIC_BOARDS ? earlier + count : CLASSIC_BOARDS;
    struct puzzle_filter any = {.max_steps = CLASSIC_STEPS_MAX, .size = CLASSIC_SIZE};
    struct puzzle_index *index = puzzle_index_build(suite->table);
    struct puzzle *drawn = calloc(total, sizeof *drawn);
    bool added = index != NULL && drawn != NULL &&
                 puzzles_draw(index, any, seed, &(struct work){0}, drawn, total);
    for (size_t i = 0; added && suite->count < total; i++) {
        added = suite_find(suite, earlier, drawn[i].board) != NULL ||
                suite_add(suite, drawn[i].board, LAYOUT_PLAIN) != NULL;
    }
    free(drawn);
    puzzle_index_free(index);
    return added;
}

/* A program that reads carelessly tends to lose the last cell, so one board must depend on it. */
static bool rests_on_last_cell(const struct result *result)
{
    struct board without = result->board;
    without.black &= ~cell_mask(CLASSIC_CELLS - 1);
    without.white &= ~cell_mask(CLASSIC_CELLS - 1);
    return result->expected == 0 && !board_is_won(without);
}

bool boards_add_layouts(struct suite *suite)
{
    /* It takes one board of each depth but the deepest, which would only cost time. */
    int next_steps = 0;
    bool has_last_cell = false;
    for (size_t i = 0; i < CHOSEN_BOARD_COUNT && next_steps <= LAYOUT_STEPS_MAX; i++) {
        struct result result = suite->results[i];
        bool for_last_cell = !has_last_cell && rests_on_last_cell(&result);
        if (result.verdict != VERDICT_RIGHT || (result.expected < next_steps && !for_last_cell)) {
            continue;
        }
        has_last_cell |= for_last_cell;
        next_steps = result.expected + 1;
        for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
            if (suite_add(suite, result.board, layout) == NULL) {
                return false;
            }
        }
    }
    return true;
}

/* Each has two answers, so a program that prints a constant earns nothing. */
const struct subtask subtasks[SUBTASK_COUNT] = {{0, 1, 20}, {2, 3, 20}, {4, 5, 30}, {6, 7, 30}};

struct scored_tests subtasks_list_tests(const struct suite *chosen)
{
    struct scored_tests tests = {0};
    int subtask = 0;
    for (size_t index = 0; index < CHOSEN_BOARD_COUNT; index++) {
        const struct result *result = &chosen->results[index];
        subtask += result->expected > subtasks[subtask].max_steps;
        if (chosen_boards[index][CLASSIC_CELLS] == '*') {
            tests.items[tests.count++] =
                (struct scored_test){result->board, result->expected, subtask, index};
        }
    }
    return tests;
}

bool subtask_has_failed(const struct scored_tests *tests, const struct suite *suite, int subtask)
{
    for (int i = 0; i < tests->count; i++) {
        const struct scored_test *test = &tests->items[i];
        if (test->subtask == subtask && result_has_failed(&suite->results[test->index])) {
            return true;
        }
    }
    return false;
}
