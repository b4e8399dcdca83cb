#include "lib/check/diagnosis.h"

#include <stdlib.h>

enum {
    EXPLANATIONS_MAX = 8,
    EARLY_MISMATCH = 4, /* a depth-first search with a fault goes wrong on boards this easy */
    FAILURES_MET_MIN = 2,
    CLOSEST_RULES = 6, /* enough for every variant of a blank swap */
    CONCLUSIVE_FAILURES = 10,
    /* A mistake is named only if this many results need it. Faulty searches have
     * thousands of strategies, one of which could match a few by luck, so they need more. */
    RESULTS_NEEDED = 2,
    RESULTS_NEEDED_FOR_A_SEARCH = 4,
    BOARDS_TRIED_MAX = 800,
    FAILURES_PER_EXCEPTION = 8, /* a near miss must explain this many for each that it does not */
};

/* One or two mistakes, each in one of its variants. */
struct explanation {
    /* A search with two mistakes may be added to one in the rules, but three are never tried. */
    struct mistake mistakes[EXPLANATION_MISTAKES + 1];
    int mistake_count;
    struct rules parts[EXPLANATION_MISTAKES]; /* the mistakes in the rules, which come first */
    int part_count;
    struct strategy strategy; /* holds the others */
};

struct explainer {
    struct evidence *evidence;
    /* Those that fit. They have as many mistakes each, and no two have the same ones. */
    struct explanation found[EXPLANATIONS_MAX];
    int found_count;
};

static const struct explanation no_mistake = {0};

enum { FIX_NOTHING = -1 };

/* The program that makes the explanation's mistakes, except the one whose index is `fixed`. */
static struct model explanation_model(const struct explanation *explanation, int fixed)
{
    struct rules rules = {0};
    for (int i = 0; i < explanation->part_count; i++) {
        rules = i == fixed ? rules : rules_join(rules, explanation->parts[i]);
    }
    struct model model = model_of(rules);
    if (fixed < explanation->part_count) {
        model.strategy = explanation->strategy;
    }
    return model;
}

static bool have_same_mistakes(const struct explanation *one, const struct explanation *other)
{
    bool same = true;
    for (int i = 0; i < one->mistake_count && same; i++) {
        const struct mistake *first = &one->mistakes[i];
        const struct mistake *second = &other->mistakes[i];
        /* Several depth limits may fit, since a program that gives up may print the next answer. */
        bool has_detail = first->detail.text != NULL && strcmp(first->id, "depth_limit") != 0;
        same = strcmp(first->id, second->id) == 0 &&
               (!has_detail || strcmp(first->detail.text, second->detail.text) == 0);
    }
    return same;
}

/* There is no need if another variant of the same mistakes already fits. */
static bool needs_trying(const struct explainer *explainer, const struct explanation *explanation)
{
    for (int i = 0; i < explainer->found_count; i++) {
        if (have_same_mistakes(&explainer->found[i], explanation)) {
            return false;
        }
    }
    return explainer->found_count < EXPLANATIONS_MAX &&
           explainer->evidence->work->stop == STOP_NONE;
}

static struct explanation with_rules(struct explanation explanation, int variant)
{
    explanation.mistakes[explanation.mistake_count++] = rule_variants[variant].mistake;
    explanation.parts[explanation.part_count++] = rule_variants[variant].rules;
    return explanation;
}

/* Names what is wrong with the search, which may be two things. */
static struct explanation with_search(struct explanation explanation, const struct strategy *search)
{
    if (search->ignores_turn) {
        explanation.mistakes[explanation.mistake_count++].id = "visited_ignores_turn";
    }
    if (strategy_dives(search)) {
        explanation.mistakes[explanation.mistake_count++].id = "first_win";
    } else if (search->method != METHOD_QUEUE && search->skipping == SKIP_ALWAYS) {
        explanation.mistakes[explanation.mistake_count++].id = "visited_ignores_depth";
    }
    explanation.strategy = *search;
    return explanation;
}

/* Tries each strategy of the variant of search that the explanation has. */
static void try_strategies(struct explainer *explainer, struct explanation explanation)
{
    struct model model = explanation_model(&explanation, FIX_NOTHING);
    const struct rules *rules = &model.game.rules;
    /* The numbers that hint at the depth limit are steps only once an offset is undone. */
    const int largest[] = {explainer->evidence->largest[0] - rules->offset,
                           explainer->evidence->largest[1] - rules->offset};
    struct strategies strategies =
        strategies_of(explanation.strategy, rules->depth_limit != 0 ? NULL : largest);
    evidence_start_family(explainer->evidence);
    while (needs_trying(explainer, &explanation) && strategies_next(&strategies, &model.strategy)) {
        if (evidence_fits(explainer->evidence, &model)) {
            explanation.strategy = model.strategy;
            explainer->found[explainer->found_count++] = explanation;
        }
    }
}

static void try_rules(struct explainer *explainer, struct explanation explanation)
{
    if (!needs_trying(explainer, &explanation)) {
        return;
    }
    const struct model model = explanation_model(&explanation, FIX_NOTHING);
    if (evidence_fits(explainer->evidence, &model)) {
        explainer->found[explainer->found_count++] = explanation;
        return;
    }
    /* Once the blanks' places are out of date, a visited set without them confuses positions. That
     * is no further mistake, and it changes only a few answers. */
    if (game_has(&model.game, RULE_CARRIES_PLACES | RULE_BLANK_MOVES) &&
        !game_has(&model.game, RULE_UNDO_WRITES_BLANK) &&
        evidence_is_close(explainer->evidence, &model)) {
        for (enum starting starting = START_TOGETHER; starting <= START_APART; starting++) {
            explanation.strategy = (struct strategy){.starting = starting, .ignores_places = true};
            try_strategies(explainer, explanation);
        }
    }
}

/* Rules to play by, and the results that a faulty search under them would still have to explain. */
struct basis {
    struct explanation explanation; /* with no mistake, or one in the rules */
    struct unexplained rest;
};

static struct basis basis_of(const struct explainer *explainer, struct explanation explanation)
{
    const struct model model = explanation_model(&explanation, FIX_NOTHING);
    /* That variant comes with a search of its own, so no other can be added to it. */
    if (game_has(&model.game, RULE_UNDO_WRITES_BLANK)) {
        return (struct basis){explanation, {.impossible = true}};
    }
    return (struct basis){explanation, evidence_unexplained(explainer->evidence, &model)};
}

/* Of the chosen boards, a dive fails nearly half of those of 1 to 5 steps, or more, and some by
 * far. A search that keeps the best win but ignores the depth fails at least a sixth of those of 5
 * or 6. A program that does much better than that is neither. */
static bool is_too_good_for(const struct evidence *evidence, const struct strategy *strategy,
                            const struct rules *rules)
{
    enum { SAMPLE_MIN = 40, DIVE_ONE_IN = 3, KEEP_BEST_ONE_IN = 12 };
    /* These two mistakes cut searches short, and so hide what else is wrong with them. */
    bool is_shallow = rules->depth_limit != 0 && rules->depth_limit < CLASSIC_STEPS_MAX;
    if (is_shallow || (rules->changes & RULE_TURN_STAYS) != 0) {
        return false;
    }
    if (strategy_dives(strategy)) {
        struct sample easy = evidence_sample(evidence, 1, 5);
        return easy.runs >= SAMPLE_MIN &&
               (easy.failed * DIVE_ONE_IN < easy.runs || easy.far_too_high == 0);
    }
    struct sample deep = evidence_sample(evidence, 5, 6);
    return strategy->method == METHOD_KEEP_BEST && deep.runs >= SAMPLE_MIN &&
           deep.failed * KEEP_BEST_ONE_IN < deep.runs;
}

/* The searches that depend on the order of moves have tens of thousands of strategies. To try them
 * all under every mistake in the rules would take too long, so this leaves out those with next to
 * no chance. `rank` counts the other rules that come closer to the results. */
static bool is_promising(const struct explainer *explainer, const struct strategy *variant,
                         const struct basis *basis, int rank)
{
    /* Once one cause explains so many wrong answers, a very different one will not match them. */
    if (explainer->found_count > 0 && explainer->evidence->failed >= CONCLUSIVE_FAILURES) {
        return false;
    }
    if (is_too_good_for(explainer->evidence, variant, &basis->explanation.parts[0])) {
        return false;
    }
    bool dives = strategy_dives(variant);
    if ((dives || variant->method == METHOD_KEEP_BEST) &&
        basis->rest.easiest_mismatch > EARLY_MISMATCH) {
        return false;
    }
    /* A dive is so often wrong that it hides the effect of the rules. Under any other search, the
     * rules alone must already explain some failures. */
    return basis->explanation.mistake_count == 0 || dives ||
           (basis->rest.score.failures_met >= FAILURES_MET_MIN && rank < CLOSEST_RULES);
}

/* The searches whose answers are the same in any order of moves are cheap, and are tried first. */
enum order_use { ANY_ORDER, EACH_ORDER };

/* Tries the searches of one kind that bring the basis up to `size` mistakes. */
static void try_searches(struct explainer *explainer, const struct basis *basis, int size,
                         enum order_use orders, int rank)
{
    for (int i = 0; i < search_variant_count && !basis->rest.impossible; i++) {
        const struct strategy *variant = &search_variants[i];
        bool ordered = strategy_depends_on_order(variant);
        struct explanation explanation = with_search(basis->explanation, variant);
        if (explanation.mistake_count == size && ordered == (orders == EACH_ORDER) &&
            (!ordered || is_promising(explainer, variant, basis, rank))) {
            try_strategies(explainer, explanation);
        }
    }
}

/* Two variants of one mistake exclude each other, unless they miss different lines. */
static bool can_combine(const struct rule_variant *first, const struct rule_variant *second)
{
    if (strcmp(first->mistake.id, second->mistake.id) != 0) {
        return true;
    }
    unsigned missed = first->rules.missed_lines;
    return missed != 0 && (missed & second->rules.missed_lines) == 0;
}

static void try_pairs_of_rules(struct explainer *explainer)
{
    evidence_start_family(explainer->evidence);
    for (int first = 0; first < rule_variant_count; first++) {
        for (int second = first + 1; second < rule_variant_count; second++) {
            if (can_combine(&rule_variants[first], &rule_variants[second])) {
                try_rules(explainer, with_rules(with_rules(no_mistake, first), second));
            }
        }
    }
}

/* Lists the rules that a faulty search could be working under, the closest to the results first. */
static int list_bases(const struct explainer *explainer, struct basis bases[RULE_VARIANTS_MAX])
{
    int count = 0;
    for (int variant = 0; variant < rule_variant_count; variant++) {
        struct basis basis = basis_of(explainer, with_rules(no_mistake, variant));
        if (basis.rest.impossible) {
            continue;
        }
        size_t mismatches = basis.rest.score.mismatches;
        int index = count++;
        for (; index > 0 && bases[index - 1].rest.score.mismatches > mismatches; index--) {
            bases[index] = bases[index - 1];
        }
        bases[index] = basis;
    }
    return count;
}

/* Tries single mistakes first, and pairs only if none fits, so the smallest explanation wins. */
static void find_explanations(struct explainer *explainer)
{
    for (int variant = 0; variant < rule_variant_count; variant++) {
        try_rules(explainer, with_rules(no_mistake, variant));
    }
    struct basis right = basis_of(explainer, no_mistake);
    try_searches(explainer, &right, 1, ANY_ORDER, 0);
    try_searches(explainer, &right, 1, EACH_ORDER, 0);
    if (explainer->found_count > 0) {
        return;
    }
    try_pairs_of_rules(explainer);
    struct basis bases[RULE_VARIANTS_MAX];
    int count = list_bases(explainer, bases);
    for (int rank = 0; rank < count; rank++) {
        try_searches(explainer, &bases[rank], 2, ANY_ORDER, rank);
    }
    try_searches(explainer, &right, 2, EACH_ORDER, 0);
    for (int rank = 0; rank < count; rank++) {
        try_searches(explainer, &bases[rank], 2, EACH_ORDER, rank);
    }
}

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
    struct explainer explainer = {.evidence = evidence};
    find_explanations(&explainer);
    int count = explainer.found_count;
    if (count == 0) {
        return (struct diagnosis){.conclusion = CONCLUSION_UNKNOWN};
    }
    struct diagnosis diagnosis = {.conclusion = CONCLUSION_UNDECIDED};
    const struct explanation *first = &explainer.found[0];
    struct model rivals[2] = {explanation_model(first, FIX_NOTHING)};
    for (int rival = 1; rival < count; rival++) {
        rivals[1] = explanation_model(&explainer.found[rival], FIX_NOTHING);
        add_deciding_boards(&diagnosis, suite, evidence->simulator, rivals,
                            MORE_BOARDS_MAX / (count - 1));
    }
    if (count > 1) {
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

static const struct rules *find_fit_unless_blocked(const struct evidence *evidence)
{
    for (int i = 0; i < rule_variant_count; i++) {
        const struct model model = model_of(rule_variants[i].rules);
        if (evidence_fits_unless_blocked(evidence, &model)) {
            return &rule_variants[i].rules;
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
        if (!is_excluded(result, exclusion)) {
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
    free(simulator);
    free(observations);
    if (work->stop != STOP_NONE) {
        diagnosis = (struct diagnosis){.conclusion = CONCLUSION_STOPPED};
    }
    diagnosis.near_miss = near_miss;
    return diagnosis;
}
