#include "lib/check/evidence.h"

#include <stdlib.h>

enum {
    ENOUGH_DEPTH = CLASSIC_STEPS_MAX, /* a depth limit that is enough for the right rules */
    HOPELESS_STEPS = 10,              /* with no win so near, a search may well never end */
    ANSWERS_NEEDED = 12,
    QUICK_TRIES = 16,
    QUICK_NODES = 128,
    CLOSE_ONE_IN = 8, /* results may differ from a model that is close */
};

enum agreement { AGREEMENT_NONE, AGREEMENT_SAME_NUMBER, AGREEMENT_BOTH_GIVE_UP };

/* Puts the failures first, and then the easiest boards. No two results are equal, so neither the
 * order of the runs nor the C library's way of sorting matters. */
static int compare_results(const struct result *first, const struct result *second)
{
    if (result_has_failed(first) != result_has_failed(second)) {
        return result_has_failed(first) ? -1 : 1;
    }
    if (first->expected != second->expected) {
        return first->expected - second->expected;
    }
    int by_black = (int)first->board.black - (int)second->board.black;
    return by_black != 0 ? by_black : (int)first->board.white - (int)second->board.white;
}

static int compare_observations(const void *first, const void *second)
{
    return compare_results(((const struct observation *)first)->result,
                           ((const struct observation *)second)->result);
}

static void note_number(struct evidence *evidence, const struct result *result)
{
    int *largest = evidence->largest;
    if (!result_is_number(result) || result->number >= MODEL_DEPTH_MAX) {
        return;
    }
    if (result->number > largest[0]) {
        largest[1] = largest[0];
        largest[0] = (int)result->number;
    } else if (result->number < largest[0] && result->number > largest[1]) {
        largest[1] = (int)result->number;
    }
}

static size_t shortlist_size(const struct evidence *evidence)
{
    return evidence->count < SHORTLIST_SIZE ? evidence->count : SHORTLIST_SIZE;
}

static void exchange(struct observation *first, struct observation *second)
{
    struct observation kept = *first;
    *first = *second;
    *second = kept;
}

/* Takes the shortlist evenly from the sorted observations: up to half of it from the failures, and
 * the rest from all that follow them. */
static void pick_shortlist(struct evidence *evidence)
{
    size_t size = shortlist_size(evidence);
    size_t passed = evidence->count - evidence->failed;
    size_t passes = size - (evidence->failed < size / 2 ? evidence->failed : size / 2);
    passes = passed < passes ? passed : passes;
    size_t failures = size - passes;
    for (size_t place = 0; place < size; place++) {
        size_t index = place < failures ? place * evidence->failed / failures
                                        : evidence->failed + (place - failures) * passed / passes;
        exchange(&evidence->observations[place], &evidence->observations[index]);
    }
}

struct evidence evidence_of(struct simulator *simulator, const struct work *work,
                            struct observation *observations, size_t count)
{
    qsort(observations, count, sizeof *observations, compare_observations);
    struct evidence evidence = {simulator, work, observations, .count = count};
    for (size_t i = 0; i < count; i++) {
        evidence.failed += result_has_failed(observations[i].result);
        note_number(&evidence, observations[i].result);
    }
    pick_shortlist(&evidence);
    evidence_start_family(&evidence);
    return evidence;
}

static bool costs_more(const struct observation *first, const struct observation *second)
{
    return (uint64_t)first->nodes * (second->refuted + 1) >
           (uint64_t)second->nodes * (first->refuted + 1);
}

/* Restores the shortlist's order after a change to the records of its first few observations. */
static void sort_shortlist(struct evidence *evidence, size_t changed)
{
    struct observation *shortlist = evidence->observations;
    size_t size = shortlist_size(evidence);
    for (size_t start = changed < size ? changed : size; start-- > 0;) {
        for (size_t i = start; i + 1 < size && costs_more(&shortlist[i], &shortlist[i + 1]); i++) {
            exchange(&shortlist[i], &shortlist[i + 1]);
        }
    }
}

void evidence_start_family(struct evidence *evidence)
{
    /* As a first guess, each step doubles the cost, and a failure refutes more models. */
    enum { FAILURE_COST = 4, PASS_COST = 32 };
    for (size_t i = 0; i < shortlist_size(evidence); i++) {
        const struct result *result = evidence->observations[i].result;
        uint32_t cost = result_has_failed(result) ? FAILURE_COST : PASS_COST;
        evidence->observations[i] = (struct observation){result, .nodes = cost << result->expected};
    }
    sort_shortlist(evidence, SHORTLIST_SIZE);
}

static int depth_limit_of(const struct model *model)
{
    int limit = model->game.rules.depth_limit;
    return limit != 0 ? limit : ENOUGH_DEPTH;
}

/* Programs that search in vain print -1, 0, their limit or more, a word, or nothing. Those with no
 * limit may also deepen for ever, or take from an empty queue. */
static bool may_be_giving_up(const struct result *result, const struct model *model)
{
    if (result_is_number(result)) {
        return result->number <= 0 || result->number >= depth_limit_of(model);
    }
    return result->verdict <= VERDICT_NOT_A_NUMBER || model->game.rules.depth_limit == 0;
}

/* How deep the model must look to judge the result. */
static struct depths depths_to_judge(const struct result *result, const struct model *model)
{
    int most = result->verdict > VERDICT_NOT_A_NUMBER ? HOPELESS_STEPS : depth_limit_of(model);
    struct depths depths = depths_for(model, result->expected, most);
    if (result_is_number(result) && result->number > 0 && result->number < MODEL_DEPTH_MAX) {
        depths.most = (int)result->number + (model->game.rules.offset < 0);
        /* A search that goes on to better a win is refuted once it is below the number printed. */
        depths.enough = (int)result->number - (model->game.rules.offset > 0);
    }
    return depths;
}

static enum agreement compare_answer(const struct result *result, const struct model *model,
                                     int answer)
{
    if (answer != MODEL_NO_WIN && result_is_number(result) && result->number == answer) {
        return AGREEMENT_SAME_NUMBER;
    }
    /* A limit that is enough for the right rules is no mistake, even if the wrong ones pass it. */
    bool past_limit = answer > ENOUGH_DEPTH && result->verdict <= VERDICT_NOT_A_NUMBER &&
                      !strategy_dives(&model->strategy) &&
                      model->strategy.method != METHOD_KEEP_BEST;
    bool gives_up = (answer == MODEL_NO_WIN || past_limit) && may_be_giving_up(result, model);
    return gives_up ? AGREEMENT_BOTH_GIVE_UP : AGREEMENT_NONE;
}

static int predict(const struct evidence *evidence, const struct model *model,
                   const struct result *result)
{
    return model_answer(evidence->simulator, model, result->board, depths_to_judge(result, model));
}

static enum agreement agreement_with(const struct evidence *evidence, const struct model *model,
                                     const struct result *result)
{
    return compare_answer(result, model, predict(evidence, model, result));
}

/* Whether the model gives the result. `giving_up` is the first result at which both gave up, or
 * NULL until there is one; every later one must be like it. */
static bool gives(const struct evidence *evidence, const struct model *model,
                  const struct result *result, const struct result **giving_up)
{
    enum agreement agreement = agreement_with(evidence, model, result);
    if (agreement != AGREEMENT_BOTH_GIVE_UP) {
        return agreement == AGREEMENT_SAME_NUMBER;
    }
    *giving_up = *giving_up != NULL ? *giving_up : result;
    bool both_numbers = result_is_number(result) && result_is_number(*giving_up);
    return (both_numbers || result->verdict == (*giving_up)->verdict) &&
           result->number == (*giving_up)->number;
}

/* An observation from outside the shortlist has done what none in it could, so it takes the last
 * place. */
static void credit_refutation(struct evidence *evidence, size_t index)
{
    size_t place = index < SHORTLIST_SIZE ? index : SHORTLIST_SIZE - 1;
    exchange(&evidence->observations[place], &evidence->observations[index]);
    evidence->observations[place].refuted++;
    sort_shortlist(evidence, place + 1);
}

/* A dive that takes a wrong turn on one board can wander for thousands of positions, while another
 * board would refute it in ten. So several boards get a short try before any gets a long one. */
static bool is_quickly_refuted(struct evidence *evidence, const struct model *model)
{
    for (size_t i = 0; i < evidence->count && i < QUICK_TRIES; i++) {
        const struct result *result = evidence->observations[i].result;
        uint64_t nodes_before = evidence->work->nodes;
        int answer = model_answer_within(evidence->simulator, model, result->board,
                                         depths_to_judge(result, model), QUICK_NODES);
        evidence->observations[i].nodes += (uint32_t)(evidence->work->nodes - nodes_before);
        if (answer != MODEL_UNFINISHED && compare_answer(result, model, answer) == AGREEMENT_NONE) {
            credit_refutation(evidence, i);
            return true;
        }
    }
    return false;
}

bool evidence_fits(struct evidence *evidence, const struct model *model)
{
    if (strategy_dives(&model->strategy) && is_quickly_refuted(evidence, model)) {
        return false;
    }
    const struct result *giving_up = NULL;
    for (size_t i = 0; i < evidence->count; i++) {
        const struct result *result = evidence->observations[i].result;
        uint64_t nodes_before = evidence->work->nodes;
        bool fits = gives(evidence, model, result, &giving_up);
        evidence->observations[i].nodes += (uint32_t)(evidence->work->nodes - nodes_before);
        if (!fits || evidence->work->stop != STOP_NONE) {
            credit_refutation(evidence, i);
            return false;
        }
    }
    return true;
}

struct score evidence_score(const struct evidence *evidence, const struct model *model,
                            size_t enough)
{
    struct score score = {0};
    const struct result *giving_up = NULL;
    for (size_t i = 0; i < evidence->count && score.mismatches < enough; i++) {
        const struct result *result = evidence->observations[i].result;
        bool given = gives(evidence, model, result, &giving_up);
        score.mismatches += !given;
        if (!given && (score.mismatch == NULL || compare_results(result, score.mismatch) < 0)) {
            score.mismatch = result;
        }
        score.failures_met += given && result_has_failed(result);
    }
    return score;
}

bool evidence_fits_unless_blocked(const struct evidence *evidence, const struct model *model)
{
    enum { MISMATCHES_MIN = 2, MISMATCH_ONE_IN = 4 };
    const struct result *giving_up = NULL;
    size_t blocked = 0;
    size_t mismatches = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        const struct result *result = evidence->observations[i].result;
        if (game_blocks_either(&model->game, result->board)) {
            blocked++;
            mismatches += agreement_with(evidence, model, result) == AGREEMENT_NONE;
        } else if (!gives(evidence, model, result, &giving_up)) {
            return false;
        }
    }
    return mismatches >= MISMATCHES_MIN && mismatches * MISMATCH_ONE_IN >= blocked;
}

static bool meets_a_failure(const struct evidence *evidence, const struct model *model)
{
    for (size_t i = 0; i < evidence->count; i++) {
        const struct result *result = evidence->observations[i].result;
        if (result_has_failed(result) &&
            agreement_with(evidence, model, result) != AGREEMENT_NONE) {
            return true;
        }
    }
    return false;
}

/* No visited set changes an answer that the model finds within one step. */
static bool misses_an_easy_board(const struct evidence *evidence, const struct model *model)
{
    for (size_t i = 0; i < evidence->count; i++) {
        const struct result *result = evidence->observations[i].result;
        int answer = result->expected <= 1 ? predict(evidence, model, result) : MODEL_NO_WIN;
        if (answer != MODEL_NO_WIN && answer - model->game.rules.offset <= 1 &&
            compare_answer(result, model, answer) == AGREEMENT_NONE) {
            return true;
        }
    }
    return false;
}

bool evidence_is_close(const struct evidence *evidence, const struct model *model)
{
    struct evidence shortlist = *evidence;
    shortlist.count = shortlist_size(evidence);
    size_t too_many = shortlist.count / CLOSE_ONE_IN + 1;
    if (misses_an_easy_board(&shortlist, model)) {
        return false;
    }
    /* For a program that seldom fails, this saves going through all that it gets right. */
    if (shortlist.failed < too_many && !meets_a_failure(&shortlist, model)) {
        return false;
    }
    struct score score = evidence_score(&shortlist, model, too_many);
    return score.mismatches < too_many && score.failures_met > 0;
}

struct sample evidence_sample(const struct evidence *evidence, int min_steps, int max_steps)
{
    struct sample sample = {0};
    for (size_t i = 0; i < evidence->count; i++) {
        const struct result *result = evidence->observations[i].result;
        if (result->expected >= min_steps && result->expected <= max_steps) {
            sample.runs++;
            sample.failed += result_has_failed(result);
            sample.far_too_high +=
                result_is_number(result) && result->number > result->expected + 1;
        }
    }
    return sample;
}

bool evidence_is_enough(const struct evidence *evidence, const struct model *model)
{
    int answers = 0;
    bool has_searched = false;
    for (size_t i = 0; i < evidence->count && !(answers >= ANSWERS_NEEDED && has_searched); i++) {
        const struct result *result = evidence->observations[i].result;
        if (agreement_with(evidence, model, result) == AGREEMENT_SAME_NUMBER) {
            answers++;
            has_searched |= result->expected >= 2;
        }
    }
    return answers >= ANSWERS_NEEDED && has_searched;
}

/* Takes a result that a correct search, whose answer is given, does not account for. */
static bool is_beyond_any_search(const struct result *result, const struct model *correct,
                                 int answer)
{
    enum { NEVER_MISSED = 2 }; /* a faulty search may overlook so near a win, but finds another */
    struct state start = state_at_start(result->board, 'O');
    if (answer == MODEL_NO_WIN || result->verdict > VERDICT_NOT_A_NUMBER ||
        game_sees_win(&correct->game, &start, 0)) {
        return true;
    }
    bool is_longer_win =
        result_is_number(result) && result->number > answer && result->number < MODEL_DEPTH_MAX;
    return !is_longer_win && (answer <= NEVER_MISSED || !may_be_giving_up(result, correct));
}

struct unexplained evidence_unexplained(const struct evidence *evidence,
                                        const struct model *correct)
{
    struct unexplained rest = {.easiest_mismatch = MODEL_DEPTH_MAX};
    for (size_t i = 0; i < shortlist_size(evidence) && !rest.impossible; i++) {
        const struct result *result = evidence->observations[i].result;
        int answer = predict(evidence, correct, result);
        if (compare_answer(result, correct, answer) != AGREEMENT_NONE) {
            rest.score.failures_met += result_has_failed(result);
            continue;
        }
        rest.score.mismatches++;
        rest.impossible = is_beyond_any_search(result, correct, answer);
        if (answer != MODEL_NO_WIN && answer < rest.easiest_mismatch) {
            rest.easiest_mismatch = answer;
        }
    }
    return rest;
}
