#include "unit/support.h"

START_TEST(wins_and_letters_match_on_every_board)
{
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        struct board board = board_of(grid->cells);
        char letters[CLASSIC_CELLS];
        board_letters(board, letters);
        EXPECT(memcmp(letters, grid->cells, CLASSIC_CELLS) == 0, "letters of %s", grid->cells);
        EXPECT(board_is_won(board) == naive_won(grid), "win of %s", grid->cells);
    }
}
END_TEST

START_TEST(legal_moves_match_on_every_board)
{
    enum turn turn = (enum turn)_i;
    for (int i = 0; i < NAIVE_BOARDS; i++) {
        const struct grid *grid = &naive.grids[i];
        struct slide slides[8];
        struct move moves[MOVES_MAX];
        int count = naive_won(grid) ? 0 : naive_slides(grid, turn_letters[turn], slides);
        EXPECT(board_moves(board_of(grid->cells), turn, moves) == count, "%s", grid->cells);
        for (int m = 0; m < count; m++) {
            struct grid after = *grid;
            naive_play(&after, slides[m]);
            struct grid played = grid_of(board_after(board_of(grid->cells), moves[m]));
            EXPECT(strcmp(played.cells, after.cells) == 0, "move %d of %s", m, grid->cells);
        }
    }
}
END_TEST

static const struct {
    const char *board;
    enum turn turn;
    int from;
    int to;
    enum move_fault fault;
} judgements[] = {
    {SAMPLE, TURN_ANY, 7, 3, MOVE_LEGAL},
    {SAMPLE, TURN_WHITE, 11, 15, MOVE_LEGAL},
    {"OOWWWWWWWBBBBBBB", TURN_BLACK, 0, 15, MOVE_ALREADY_WON},
    {"OOWWWWWBWBBBWBBB", TURN_ANY, 0, 1, MOVE_NO_STONE},
    {SAMPLE, TURN_WHITE, 0, 10, MOVE_WRONG_TURN},
    {SAMPLE, TURN_ANY, 4, 3, MOVE_NOT_ADJACENT}, /* round the edge */
    {SAMPLE, TURN_ANY, 6, 3, MOVE_NOT_ADJACENT}, /* diagonally */
    {SAMPLE, TURN_ANY, 0, 0, MOVE_NOT_ADJACENT},
    {SAMPLE, TURN_ANY, 0, 1, MOVE_OCCUPIED},
};

START_TEST(the_first_fault_is_named)
{
    struct move move;
    ck_assert_int_eq(board_check_move(board_of(judgements[_i].board), judgements[_i].turn,
                                      judgements[_i].from, judgements[_i].to, &move),
                     judgements[_i].fault);
}
END_TEST

TEST_GROUP("rules", "rules")
{
    tcase_add_test(tests, wins_and_letters_match_on_every_board);
    tcase_add_loop_test(tests, legal_moves_match_on_every_board, 0, TURN_COUNT);
    tcase_add_loop_test(tests, the_first_fault_is_named, 0, COUNT_OF(judgements));
}
