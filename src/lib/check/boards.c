#include "lib/check/boards.h"

#include <stdlib.h>

#include "lib/check/mistakes.h"
#include "lib/generate/puzzles.h"

enum {
    HARDEST = CLASSIC_STEPS_MAX,
    FOR_EACH_BLOCKED_COLOR = 4,
    FOR_EACH_RULE_VARIANT = 4,
    FOR_EACH_SEARCH_VARIANT = 4,
    LAYOUT_STEPS_MAX = 5,
};

/* Mistakes that depend on the order of moves cannot be aimed at. They show on the deeper boards,
 * where a search comes to the same position by several ways. */
static const int for_each_depth[HARDEST + 1] = {4, 6, 8, 12, 16, 36, 40, 24};

/* Its bits run from the last cell to the first. */
const struct board sample_board = {0x25A5, 0x5A52, CLASSIC_SIZE};

/* What a board must be like. */
struct criteria {
    int min_steps;
    int max_steps;
    bool black_is_blocked;
    const struct model *exposes; /* a model that gets it wrong, or NULL */
    bool with_twin;              /* the same board with the colours exchanged is taken too */
};

struct chooser {
    struct suite *suite;
    struct walk walk;
    struct simulator *simulator;
    bool out_of_memory;
};

static void take(struct chooser *chooser, struct board board)
{
    struct suite *suite = chooser->suite;
    if (suite_find(suite, suite->count, board) == NULL) {
        chooser->out_of_memory |= suite_add(suite, board, LAYOUT_PLAIN) == NULL;
    }
}

static bool meets(const struct chooser *chooser, struct board board,
                  const struct criteria *criteria)
{
    int steps = table_steps(chooser->suite->table, board, TURN_ANY);
    if (steps < criteria->min_steps || steps > criteria->max_steps) {
        return false;
    }
    cell_set beside_blanks = cells_adjacent(board_blanks(board), board.size);
    if (criteria->black_is_blocked && (beside_blanks & board.black) != 0) {
        return false;
    }
    return criteria->exposes == NULL ||
           model_answer(chooser->simulator, criteria->exposes, board,
                        depths_for(criteria->exposes, steps, steps)) != steps;
}

/* Sees that the suite has so many boards of a kind. Those that it already has count. */
static void choose(struct chooser *chooser, int wanted, struct criteria criteria)
{
    const struct suite *suite = chooser->suite;
    for (size_t i = 0; i < suite->count && wanted > 0; i++) {
        wanted -= meets(chooser, suite->results[i].board, &criteria);
    }
    for (int tries = 0; wanted > 0 && tries < CLASSIC_BOARDS; tries++) {
        struct board board = walk_next(&chooser->walk, criteria.min_steps, criteria.max_steps);
        if (meets(chooser, board, &criteria) && suite_find(suite, suite->count, board) == NULL) {
            take(chooser, board);
            if (criteria.with_twin) {
                take(chooser, (struct board){board.white, board.black, board.size});
            }
            wanted--;
        }
    }
}

static void choose_for_lines(struct chooser *chooser)
{
    for (int line = 0; line < CLASSIC_LINES; line++) {
        const struct model model = model_of((struct rules){.missed_lines = 1U << line});
        choose(chooser, 1, (struct criteria){0, 0, .exposes = &model});
        choose(chooser, 1, (struct criteria){1, 3, .exposes = &model, .with_twin = true});
    }
}

static void choose_for_mistakes(struct chooser *chooser)
{
    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        choose(chooser, FOR_EACH_RULE_VARIANT, (struct criteria){0, HARDEST, .exposes = &model});
    }
    struct model model = model_of((struct rules){0});
    for (int i = 0; i < search_variant_count; i++) {
        model.strategy = search_variants[i].strategy;
        /* The twins serve for the strategy that tries White first. */
        if (!strategy_depends_on_order(&model.strategy)) {
            choose(chooser, FOR_EACH_SEARCH_VARIANT,
                   (struct criteria){5, HARDEST, .exposes = &model, .with_twin = true});
        }
    }
}

static int compare_results(const void *first, const void *second)
{
    return results_compare_boards(first, second);
}

bool boards_add_chosen(struct suite *suite)
{
    struct work work = {.limit = UINT64_MAX};
    struct chooser chooser = {suite, {.table = suite->table}, .simulator = simulator_new(&work)};
    if (chooser.simulator == NULL) {
        return false;
    }
    choose_for_lines(&chooser);
    take(&chooser, sample_board);
    choose(&chooser, FOR_EACH_BLOCKED_COLOR,
           (struct criteria){1, HARDEST, .black_is_blocked = true, .with_twin = true});
    for (int steps = 0; steps <= HARDEST; steps++) {
        choose(&chooser, for_each_depth[steps],
               (struct criteria){.min_steps = steps, .max_steps = steps});
    }
    choose_for_mistakes(&chooser);
    simulator_free(chooser.simulator);
    if (chooser.out_of_memory) {
        return false;
    }
    qsort(suite->results, suite->count, sizeof *suite->results, compare_results);
    return true;
}

bool boards_add_random(struct suite *suite, size_t count, const char *seed)
{
    /* A draw as long as the whole suite has enough even if it repeats every earlier board. */
    size_t earlier = suite->count;
    size_t total = earlier + count < CLASSIC_BOARDS ? earlier + count : CLASSIC_BOARDS;
    struct puzzle_filter any = {.max_steps = HARDEST, .size = CLASSIC_SIZE};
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

/* A careless reader loses the last cell first, so a board that needs it shows the most. */
static bool rests_on_last_cell(const struct result *result)
{
    struct board without = result->board;
    without.black &= ~cell_mask(CLASSIC_CELLS - 1);
    without.white &= ~cell_mask(CLASSIC_CELLS - 1);
    return result->expected == 0 && !board_is_won(without);
}

bool boards_add_layouts(struct suite *suite, size_t count)
{
    /* It takes one board of each depth but the deepest, which would only cost time. */
    int next_steps = 0;
    bool has_last_cell = false;
    for (size_t i = 0; i < count && next_steps <= LAYOUT_STEPS_MAX; i++) {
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
