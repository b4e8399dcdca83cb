#include "lib/check/diagnosis.h"

#include <stdlib.h>

enum {
    /* A mistake is named only if this many results need it. Faulty searches have
     * thousands of strategies, one of which could match a few by luck, so they need more. */
    RESULTS_NEEDED = 2,
    RESULTS_NEEDED_FOR_A_SEARCH = 4,
    BOARDS_TRIED_MAX = 800,
    FAILURES_PER_EXCEPTION = 8, /* a near miss must explain this many for each that it does not */
};

/* Returns a mistake of the explanation that too few results support, or -1. */
static int find_weak_mistake(const struct evidence *evidence, const struct explanation *explanation)
{
    for (int i = 0; i < explanation->mistake_count; i++) {
        size_t needed = i < explanation->part_count ? RESULTS_NEEDED : RESULTS_NEEDED_FOR_A_SEARCH;
        struct model fixed = explanation_model(explanation, i);
        if (evidence_score(evidence, &fixed, needed).mismatches < needed) {
            return i;
        }
    }
    struct model model = explanation_model(explanation, FIX_NOTHING);
    return evidence_is_enough(evidence, &model) ? -1 : 0;
}

/* The model's answer, as far as it can be compared. Beyond the hardest board's steps, programs give
 * up at limits that cannot be known. */
static int telling_answer(struct simulator *simulator, const struct model *model,
                          struct board board)
{
    int answer = model_answer(simulator, model, board, (struct depths){.most = CLASSIC_STEPS_MAX});
    return answer > CLASSIC_STEPS_MAX && !strategy_dives(&model->strategy) ? MODEL_NO_WIN : answer;
}

static bool is_listed(const struct diagnosis *diagnosis, struct board board)
{
    for (int i = 0; i < diagnosis->more_count; i++) {
        if (boards_equal(diagnosis->more_boards[i], board)) {
            return true;
        }
    }
    return false;
}

/* Moves `number` on to the next board that takes so many steps. The order is the same on every
 * machine, and its stride shares no factor with the number of boards, so it meets them all. */
static struct board next_board(const struct table *table, uint32_t *number, int steps)
{
    enum { STRIDE = 254537 };
    do {
        *number = (*number + STRIDE) % CLASSIC_BOARDS;
    } while (table_rating(table, *number).steps != steps);
    return table_board(table, *number);
}

/* Adds new boards on which the two models differ. It takes each depth in turn, because the deep
 * boards are rare and tell the most. */
static void add_deciding_boards(struct diagnosis *diagnosis, const struct suite *suite,
                                struct simulator *simulator, const struct model rivals[2],
                                int wanted)
{
    uint32_t number = (uint32_t)(suite->count % CLASSIC_BOARDS);
    for (int tried = 0; tried < BOARDS_TRIED_MAX && wanted > 0; tried++) {
        struct board board = next_board(suite->table, &number, tried % (CLASSIC_STEPS_MAX + 1));
        if (telling_answer(simulator, &rivals[0], board) !=
                telling_answer(simulator, &rivals[1], board) &&
            !is_listed(diagnosis, board) && suite_find(suite, suite->count, board) == NULL) {
            diagnosis->more_boards[diagnosis->more_count++] = board;
            wanted--;
        }
    }
}

static struct diagnosis decide(struct evidence *evidence, const struct suite *suite)
{
    struct explanations found = explanations_find(evidence);
    if (found.count == 0) {
        return (struct diagnosis){.conclusion = CONCLUSION_UNKNOWN};
    }
    struct diagnosis diagnosis = {.conclusion = CONCLUSION_UNDECIDED};
    const struct explanation *first = &found.items[0];
    struct model rivals[2] = {explanation_model(first, FIX_NOTHING)};
    for (int rival = 1; rival < found.count; rival++) {
        rivals[1] = explanation_model(&found.items[rival], FIX_NOTHING);
        add_deciding_boards(&diagnosis, suite, evidence->simulator, rivals,
                            MORE_BOARDS_MAX / (found.count - 1));
    }
    if (found.count > 1) {
        return diagnosis;
    }
    int weak = find_weak_mistake(evidence, first);
    if (weak >= 0) {
        rivals[1] = explanation_model(first, weak);
        add_deciding_boards(&diagnosis, suite, evidence->simulator, rivals, MORE_BOARDS_MAX);
        return diagnosis;
    }
    return (struct diagnosis){CONCLUSION_FOUND,
                              {first->mistakes[0], first->mistakes[1]},
                              first->mistake_count,
                              .rules = rivals[0].game.rules};
}

static struct near_miss find_near_miss(const struct evidence *evidence)
{
    struct near_miss best = {.score.mismatches = evidence->failed / FAILURES_PER_EXCEPTION + 1};
    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        struct score score = evidence_score(evidence, &model, best.score.mismatches);
        if (score.mismatches < best.score.mismatches &&
            score.failures_met >= score.mismatches * FAILURES_PER_EXCEPTION &&
            evidence_is_enough(evidence, &model)) {
            best = (struct near_miss){rule_variants[i].mistake, score};
        }
    }
    /* With no exception it is one of several that fit, and naming it would be a guess. */
    bool stopped = evidence->work->stop != STOP_NONE;
    return best.score.mismatches > 0 && !stopped ? best : (struct near_miss){0};
}

static const struct rule_variant *find_fit_unless_blocked(const struct evidence *evidence)
{
    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        if (evidence_fits_unless_blocked(evidence, &model)) {
            return &rule_variants[i];
        }
    }
    return NULL;
}

static bool is_excluded(const struct result *result, struct exclusion exclusion)
{
    return (exclusion.time_outs && result->verdict == VERDICT_TIME_OUT) ||
           (exclusion.blocked_in != NULL &&
            game_blocks_either(exclusion.blocked_in, result->board));
}

struct diagnosis diagnose(const struct suite *suite, struct exclusion exclusion, struct work *work)
{
    struct observation *observations = calloc(suite->count, sizeof *observations);
    if (observations == NULL) {
        work->stop = STOP_NO_MEMORY;
        return (struct diagnosis){.conclusion = CONCLUSION_STOPPED};
    }
    size_t count = 0;
    bool any_failed = false;
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result_is_marked(result) && !is_excluded(result, exclusion)) {
            observations[count++].result = result;
            any_failed |= result_has_failed(result);
        }
    }
    struct diagnosis diagnosis = {.conclusion = CONCLUSION_NOT_NEEDED};
    struct near_miss near_miss = {0};
    struct simulator *simulator = any_failed ? simulator_new(work) : NULL;
    if (simulator != NULL) {
        struct evidence evidence = evidence_of(simulator, work, observations, count);
        /* This comes first, because it is cheap and the rest may use up the work. */
        near_miss = find_near_miss(&evidence);
        diagnosis = decide(&evidence, suite);
        if (diagnosis.conclusion == CONCLUSION_UNKNOWN) {
            diagnosis.fits_unless_blocked = find_fit_unless_blocked(&evidence);
        }
    }
    simulator_free(simulator);
    free(observations);
    if (work->stop != STOP_NONE) {
        diagnosis = (struct diagnosis){.conclusion = CONCLUSION_STOPPED};
    }
    diagnosis.near_miss = near_miss;
    return diagnosis;
}
