#include "fourline.h"

#include <stdlib.h>

#include "unit/support.h"

static const char *const sample[] = {"BWBO", "WBWB", "BWBW", "WBWO"};
static struct fourline *engine;
static struct fourline_solution solution;

static void open_engine(void)
{
    engine = fourline_new();
    ck_assert_ptr_nonnull(engine);
}

static void close_engine(void)
{
    fourline_free(engine);
}

static void expect_reply(const char *method, const char *target, const char *body, size_t length,
                         int status, const char *part)
{
    char *reply = NULL;
    ck_assert_int_eq(fourline_request(engine, method, target, body, length, &reply), status);
    if (*part == '\0') {
        ck_assert_str_eq(reply, "");
    }
    EXPECT_CONTAINS(reply, part);
    fourline_free_reply(reply);
}

START_TEST(reads_no_more_of_a_body_than_its_length)
{
    expect_reply("POST", "/solve", SAMPLE "junk", 16, 200, "{\"solvable\":true,\"steps\":5}\n");
    expect_reply("GET", "/solve?board=" SAMPLE, NULL, 0, 200, "\"steps\":5");
    expect_reply("POST", "/solve", "", 65537, 413, "\"max\":65536");
}

START_TEST(has_nothing_that_only_a_server_has)
{
    expect_reply("HEAD", "/stats", NULL, 0, 200, "");
    expect_reply("GET", "/metrics", NULL, 0, 404, "unknown_file");
    expect_reply("GET", "/healthz", NULL, 0, 200, "\"ok\"");
    expect_reply("GET", "/", NULL, 0, 404, "unknown_file");
}

START_TEST(gives_moves_that_make_a_line)
{
    const char *const rows[] = {"BBBWO", "BWWOW", "BBWWW", "WBWWB", "BWBBB"};
    char cells[] = "BBBWOBWWOWBBWWWWBWWBBWBBB";
    ck_assert_int_eq(fourline_solve(engine, rows, 5, NULL, &solution), FOURLINE_SOLVED);
    ck_assert_int_eq(solution.steps, 11);
    ck_assert_str_eq(solution.message, "");
    for (int step = 0; step < solution.steps; step++) {
        struct fourline_move move = solution.moves[step];
        char *from = &cells[move.from_row * 5 + move.from_col];
        char *to = &cells[move.to_row * 5 + move.to_col];
        ck_assert_int_eq(abs(move.from_row - move.to_row) + abs(move.from_col - move.to_col), 1);
        ck_assert_int_eq(move.color, step % 2 == 0 ? 'W' : 'B');
        ck_assert(*from == move.color && *to == 'O');
        *to = *from;
        *from = 'O';
    }
    struct board end = {.size = 5};
    for (int cell = 0; cell < 25; cell++) {
        end.white |= (cell_set)(cells[cell] == 'W') << cell;
    }
    ck_assert(board_is_won(end));
}

START_TEST(takes_a_turn_and_a_limit)
{
    const char *const blocked[] = {"OOWW", "WWWB", "WBBB", "WBBB"};
    struct fourline_options options = {sizeof options, .turn = 'B'};
    ck_assert_int_eq(fourline_solve(engine, blocked, 4, &options, &solution), FOURLINE_UNSOLVABLE);
    ck_assert_int_eq(solution.steps, -1);
    options.turn = 'W';
    ck_assert_int_eq(fourline_solve(engine, blocked, 4, &options, &solution), FOURLINE_SOLVED);
    ck_assert_int_eq(solution.steps, 3);
    options.max_nodes = 1;
    ck_assert_int_eq(fourline_solve(engine, blocked, 4, &options, &solution), FOURLINE_LIMIT);
    ck_assert_int_eq(solution.steps, -1);
    ck_assert_str_ne(solution.message, "");
}

static void expect_invalid(const char *const rows[], int size, struct fourline_options options,
                           const char *part)
{
    ck_assert_int_eq(fourline_solve(engine, rows, size, &options, &solution), FOURLINE_INVALID);
    ck_assert_int_eq(solution.steps, -1);
    EXPECT_CONTAINS(solution.message, part);
}

START_TEST(names_what_is_invalid)
{
    const char *const mistyped[] = {"BWBO", "WBQB", "BWBW", "WBWO"};
    struct fourline_options plain = {.struct_size = sizeof plain};
    expect_invalid(mistyped, 4, plain, "Q");
    expect_invalid((const char *const[]){"BWBO", "WBWB", NULL, "WBWO"}, 4, plain, "has 2 rows");
    expect_invalid(NULL, 4, plain, "has 0 rows");
    expect_invalid(sample, 3, plain, "size");
    expect_invalid(sample, 9, plain, "size");
    expect_invalid(sample, 4, (struct fourline_options){sizeof plain, .turn = 'x'}, "turn");
    expect_invalid(sample, 4, (struct fourline_options){.turn = 'B'}, "struct_size");
    expect_invalid(sample, 4, (struct fourline_options){.struct_size = 1000}, "struct_size");
}

START_TEST(survives_each_failed_allocation)
{
    bool failed = true;
    for (long successes = 0; failed; successes++) {
        long held = allocations_outstanding();
        allocations_fail_after(successes);
        char *reply = NULL;
        int status = fourline_request(engine, "POST", "/solve", SAMPLE, 16, &reply);
        enum fourline_result result = fourline_solve(engine, sample, 4, NULL, &solution);
        struct fourline *another = fourline_new();
        failed = allocations_have_failed();
        allocations_fail_after(-1);
        bool says_so = strstr(reply, status == 500 ? "out_of_memory" : "\"steps\":5") != NULL;
        int refusals = (status == 500) + (result == FOURLINE_NO_MEMORY) + (another == NULL);
        fourline_free_reply(reply);
        fourline_free(another);
        long leaked = allocations_outstanding() - held;

        ck_assert_int_eq(leaked, 0);
        ck_assert_int_eq(refusals, failed);
        ck_assert(says_so);
    }
}

TEST_GROUP("api", "library")
{
    tcase_add_checked_fixture(tests, open_engine, close_engine);
    tcase_add_test(tests, reads_no_more_of_a_body_than_its_length);
    tcase_add_test(tests, has_nothing_that_only_a_server_has);
    tcase_add_test(tests, gives_moves_that_make_a_line);
    tcase_add_test(tests, takes_a_turn_and_a_limit);
    tcase_add_test(tests, names_what_is_invalid);
    tcase_add_test(tests, survives_each_failed_allocation);
}
