#include "judge/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "solver/catalog.h"

enum {
    SOUND_LIMIT = CATALOG_STEPS_MAX, /* a depth limit that is enough for the right rules */
    HOPELESS_STEPS = 10,             /* with no win so near, a search may well never end */
    ANSWERS_NEEDED = 12,
    SURVEY_SIZE = 256,
};

enum agreement { AGREEMENT_NONE, AGREEMENT_SAME_NUMBER, AGREEMENT_BOTH_GIVE_UP };

/* Most models are refuted by a failure, and most cheaply on an easy board, so those come first. */
static int compare_results(const void *first, const void *second)
{
    const struct result *left = *(const struct result *const *)first;
    const struct result *right = *(const struct result *const *)second;
    int order = result_has_failed(right) - result_has_failed(left);
    order = order != 0 ? order : results_compare_boards(left, right);
    order = order != 0 ? order : (int)left->verdict - (int)right->verdict;
    return order != 0 ? order : (left->number > right->number) - (left->number < right->number);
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

struct evidence evidence_of(struct modeller *modeller, const struct result **results, size_t count)
{
    qsort(results, count, sizeof(const struct result *), compare_results);
    struct evidence evidence = {.modeller = modeller, .results = results};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_results(&results[evidence.count - 1], &results[i]) != 0) {
            results[evidence.count++] = results[i];
            note_number(&evidence, results[i]);
        }
    }
    return evidence;
}

static int depth_limit_of(const struct model *model)
{
    int limit = model->game->rules.depth_limit;
    return limit != 0 ? limit : SOUND_LIMIT;
}

/* Programs that search in vain print -1, 0, their limit or more, a word, or nothing. Those with no
 * limit may also deepen for ever, or take from an empty queue. */
static bool may_be_giving_up(const struct result *result, const struct model *model)
{
    if (result_is_number(result)) {
        return result->number <= 0 || result->number >= depth_limit_of(model);
    }
    return result->verdict <= VERDICT_NOT_A_NUMBER || model->game->rules.depth_limit == 0;
}

/* How deep the model must look to judge the result. */
static int depth_to_judge(const struct result *result, const struct model *model)
{
    if (result->verdict > VERDICT_NOT_A_NUMBER) {
        return HOPELESS_STEPS;
    }
    if (result_is_number(result) && result->number > 0 && result->number < 2L * HOPELESS_STEPS) {
        return (int)result->number + game_has(model->game, SLIP_TAKES_ONE);
    }
    return depth_limit_of(model);
}

static enum agreement compare_answer(const struct result *result, const struct model *model,
                                     int answer)
{
    if (answer != MODEL_NO_WIN && result_is_number(result) && result->number == answer) {
        return AGREEMENT_SAME_NUMBER;
    }
    /* A limit that is enough for the right rules is no mistake, even if the wrong ones pass it. */
    bool past_limit = answer > SOUND_LIMIT && result->verdict <= VERDICT_NOT_A_NUMBER &&
                      !style_dives(&model->style) && model->style.method != METHOD_KEEP_BEST;
    bool gives_up = (answer == MODEL_NO_WIN || past_limit) && may_be_giving_up(result, model);
    return gives_up ? AGREEMENT_BOTH_GIVE_UP : AGREEMENT_NONE;
}

static int predict(const struct evidence *evidence, const struct model *model,
                   const struct result *result)
{
    return model_answer(evidence->modeller, model, result->board, depth_to_judge(result, model));
}

static enum agreement agreement_with(const struct evidence *evidence, const struct model *model,
                                     const struct result *result)
{
    return compare_answer(result, model, predict(evidence, model, result));
}

/* Models are tried in families, so a result that refutes one is likely to refute the next. */
static void move_to_front(struct evidence *evidence, size_t index)
{
    const struct result *result = evidence->results[index];
    memmove(evidence->results + 1, evidence->results, index * sizeof(const struct result *));
    evidence->results[0] = result;
}

bool evidence_fits(struct evidence *evidence, const struct model *model)
{
    const struct result *giving_up = NULL;
    for (size_t i = 0; i < evidence->count; i++) {
        const struct result *result = evidence->results[i];
        enum agreement agreement = agreement_with(evidence, model, result);
        bool fits = agreement == AGREEMENT_SAME_NUMBER;
        if (agreement == AGREEMENT_BOTH_GIVE_UP) {
            giving_up = giving_up != NULL ? giving_up : result;
            fits = result->verdict == giving_up->verdict && result->number == giving_up->number;
        }
        if (!fits || modeller_has_stopped(evidence->modeller)) {
            move_to_front(evidence, i);
            return false;
        }
    }
    return true;
}

int evidence_against(const struct evidence *evidence, const struct model *model, int enough)
{
    int against = 0;
    for (size_t i = 0; i < evidence->count && against < enough; i++) {
        against += agreement_with(evidence, model, evidence->results[i]) == AGREEMENT_NONE;
    }
    return against;
}

bool evidence_is_ample(const struct evidence *evidence, const struct model *model)
{
    int answers = 0;
    bool has_searched = false;
    for (size_t i = 0; i < evidence->count && !(answers >= ANSWERS_NEEDED && has_searched); i++) {
        const struct result *result = evidence->results[i];
        if (agreement_with(evidence, model, result) == AGREEMENT_SAME_NUMBER) {
            answers++;
            has_searched |= result->expected >= 2;
        }
    }
    return answers >= ANSWERS_NEEDED && has_searched;
}

struct survey evidence_survey(const struct evidence *evidence, const struct game *game)
{
    const struct model sound = {.game = game};
    struct survey survey = {.easiest_mismatch = MODEL_DEPTH_MAX};
    size_t stride = evidence->count / SURVEY_SIZE + 1;
    for (size_t i = 0; i < evidence->count && !survey.impossible; i += stride) {
        const struct result *result = evidence->results[i];
        int answer = predict(evidence, &sound, result);
        if (compare_answer(result, &sound, answer) != AGREEMENT_NONE) {
            survey.failures_met += result_has_failed(result);
            continue;
        }
        struct state start = state_at_start(result->board, 'O');
        bool too_low = !may_be_giving_up(result, &sound) &&
                       (answer == MODEL_NO_WIN || result->number < answer);
        survey.impossible = too_low || game_sees_win(game, &start, 0);
        if (answer != MODEL_NO_WIN && answer < survey.easiest_mismatch) {
            survey.easiest_mismatch = answer;
        }
    }
    return survey;
}
