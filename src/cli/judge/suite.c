#include "cli/judge/suite.h"

#include <stdlib.h>

#include "cli/console.h"
#include "cli/judge/mistakes.h"
#include "cli/seed.h"
#include "solver/catalog.h"

enum {
    FOR_EACH_DEPTH = 3,
    FOR_EACH_MISTAKE = 3,
    FOR_EACH_BLOCKED_COLOR = 2,
    STRIDE =
        254537, /* shares no factor with CLASSIC_BOARDS, so a walk meets every board, scattered */
};

/* What a board must be like. */
struct wish {
    int min_steps;
    int max_steps;
    bool black_is_blocked;
    const struct rules *exposes; /* rules that get it wrong, or NULL */
    bool with_twin;              /* also take it with the colours exchanged */
};

struct chooser {
    const struct table *table;
    struct suite *suite;
    uint32_t number; /* where the walk stands */
};

static void add_board(struct suite *suite, const struct table *table, struct board board)
{
    for (size_t i = 0; i < suite->chosen; i++) {
        struct board chosen = suite->tests[i].board;
        if (chosen.black == board.black && chosen.white == board.white) {
            return;
        }
    }
    suite->tests[suite->count++] = (struct test){board, table_steps(table, board, TURN_ANY)};
}

static bool grants(const struct table *table, struct board board, struct wish wish)
{
    int steps = table_steps(table, board, TURN_ANY);
    if (steps < wish.min_steps || steps > wish.max_steps) {
        return false;
    }
    if (wish.black_is_blocked && table_steps(table, board, TURN_BLACK) != STEPS_NONE) {
        return false;
    }
    return wish.exposes == NULL || model_steps(wish.exposes, board, steps) != steps;
}

static void choose(struct chooser *chooser, int wanted, struct wish wish)
{
    struct suite *suite = chooser->suite;
    for (int tries = 0; wanted > 0 && tries < CLASSIC_BOARDS; tries++) {
        chooser->number = (chooser->number + STRIDE) % CLASSIC_BOARDS;
        struct board board = table_board(chooser->table, chooser->number);
        if (grants(chooser->table, board, wish)) {
            add_board(suite, chooser->table, board);
            if (wish.with_twin) {
                add_board(suite, chooser->table,
                          (struct board){board.white, board.black, board.size});
            }
            suite->chosen = suite->count;
            wanted--;
        }
    }
}

/* A total order, so that the numbering of the tests does not depend on the C library's sort. */
static int compare_tests(const void *first, const void *second)
{
    const struct test *left = first;
    const struct test *right = second;
    if (left->steps != right->steps) {
        return left->steps - right->steps;
    }
    if (left->board.black != right->board.black) {
        return (int)left->board.black - (int)right->board.black;
    }
    return (int)left->board.white - (int)right->board.white;
}

static void add_chosen(struct suite *suite, const struct table *table)
{
    const int hardest = CATALOG_STEPS_MAX;
    struct chooser chooser = {.table = table, .suite = suite};
    for (int steps = 0; steps <= hardest; steps++) {
        choose(&chooser, FOR_EACH_DEPTH, (struct wish){.min_steps = steps, .max_steps = steps});
    }
    for (int line = 0; line < CLASSIC_LINES; line++) {
        struct rules without_line = {.missed_lines = {board_line(CLASSIC_SIZE, line)}};
        choose(&chooser, 1, (struct wish){1, hardest, .exposes = &without_line, .with_twin = true});
    }
    choose(&chooser, FOR_EACH_BLOCKED_COLOR,
           (struct wish){1, hardest, .black_is_blocked = true, .with_twin = true});
    /* These include the boards on which only one colour is right to start. */
    for (int i = 0; i < mistake_count; i++) {
        choose(&chooser, FOR_EACH_MISTAKE,
               (struct wish){.max_steps = hardest, .exposes = &mistakes[i].rules});
    }
    qsort(suite->tests, suite->count, sizeof *suite->tests, compare_tests);
}

static bool add_random(struct suite *suite, const struct table *table, size_t extra,
                       const char *seed)
{
    /* A draw as long as the whole suite has enough even if it repeats every chosen board. */
    size_t total = suite->chosen + extra < CLASSIC_BOARDS ? suite->chosen + extra : CLASSIC_BOARDS;
    struct puzzle_filter any = {.max_steps = CATALOG_STEPS_MAX};
    struct catalog *catalog = catalog_build(table);
    struct board *boards = calloc(total, sizeof *boards);
    bool drawn =
        catalog != NULL && boards != NULL && catalog_draw(catalog, any, seed, boards, total);
    for (size_t i = 0; drawn && suite->count < total; i++) {
        add_board(suite, table, boards[i]);
    }
    free(boards);
    catalog_free(catalog);
    return drawn;
}

static bool fill(struct suite *suite, size_t extra, const char *seed)
{
    struct table *table = table_build();
    suite->tests = calloc(CLASSIC_BOARDS, sizeof *suite->tests);
    bool filled = table != NULL && suite->tests != NULL;
    if (filled) {
        add_chosen(suite, table);
        filled = extra == 0 || add_random(suite, table, extra, seed);
    }
    table_free(table);
    return filled || console_fail_no_memory();
}

enum status suite_build(struct suite *suite, const struct flag *count, const struct flag *seed,
                        bool all)
{
    *suite = (struct suite){0};
    long extra = all ? CLASSIC_BOARDS : 0;
    if (all && count->given) {
        console_fail("found both --all and --count; expected one or the other");
        return STATUS_BAD_USAGE;
    }
    if (seed->given && !count->given) {
        console_fail("found --seed alone; expected --count with it, for the boards that it draws");
        return STATUS_BAD_USAGE;
    }
    struct failure failure;
    if (!flag_number(count, 0, CLASSIC_BOARDS, &extra, &failure)) {
        return console_bad_usage(&failure);
    }
    char spare[RANDOM_SEED_SIZE];
    const char *seed_text = extra > 0 && !all ? seed_from_flag(seed, spare) : "";
    bool built = seed_text != NULL && fill(suite, (size_t)extra, seed_text);
    return built ? STATUS_DONE : STATUS_FAILED;
}
