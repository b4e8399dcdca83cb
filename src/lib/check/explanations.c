#include "lib/check/explanations.h"

enum {
    EARLY_MISMATCH = 4, /* a depth-first search with a fault goes wrong on boards this easy */
    FAILURES_MET_MIN = 2,
    CLOSEST_RULES = 6, /* enough for every variant of a blank swap */
    CONCLUSIVE_FAILURES = 10,
};

struct explainer {
    struct evidence *evidence;
    struct explanations found;
};

struct model explanation_model(const struct explanation *explanation, int fixed)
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

/* Several depth limits may fit, since a program that gives up may print the next answer. */
static bool are_same(struct mistake first, struct mistake second)
{
    return first.id == second.id && (first.detail == NULL || first.id == MISTAKE_DEPTH_LIMIT ||
                                     strcmp(first.detail, second.detail) == 0);
}

/* There is no need if another variant of the same mistakes already fits. */
static bool needs_trying(const struct explainer *explainer, const struct explanation *explanation)
{
    for (int i = 0; i < explainer->found.count; i++) {
        const struct mistake *known = explainer->found.items[i].mistakes;
        if (are_same(known[0], explanation->mistakes[0]) &&
            are_same(known[1], explanation->mistakes[1])) {
            return false;
        }
    }
    return explainer->found.count < EXPLANATIONS_MAX &&
           explainer->evidence->work->stop == STOP_NONE;
}

static struct explanation with_rule_variant(struct explanation explanation,
                                            const struct rule_variant *variant)
{
    explanation.mistakes[explanation.mistake_count++] = variant->mistake;
    explanation.parts[explanation.part_count++] = variant->rules;
    return explanation;
}

static void try_strategies(struct explainer *explainer, struct explanation explanation,
                           const struct search_variant *variant)
{
    struct model model = explanation_model(&explanation, FIX_NOTHING);
    const struct game *game = &model.game;
    for (int i = 0; i < EXPLANATION_MISTAKES && variant->ids[i] != MISTAKE_NONE; i++) {
        explanation.mistakes[explanation.mistake_count++].id = variant->ids[i];
    }
    /* The numbers that hint at the depth limit are steps only once an offset is undone. */
    const int largest[] = {explainer->evidence->largest[0] - game->rules.offset,
                           explainer->evidence->largest[1] - game->rules.offset};
    struct strategies strategies =
        strategies_of(variant->strategy, game->rules.depth_limit != 0 ? NULL : largest);
    evidence_start_family(explainer->evidence);
    while (needs_trying(explainer, &explanation) && strategies_next(&strategies, &model.strategy)) {
        if (evidence_fits(explainer->evidence, &model)) {
            explanation.strategy = model.strategy;
            explainer->found.items[explainer->found.count++] = explanation;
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
        explainer->found.items[explainer->found.count++] = explanation;
        return;
    }
    /* Once the blanks' places are out of date, a visited set without them confuses positions. That
     * is no further mistake, and it changes only a few answers. */
    if (game_has(&model.game, RULE_CARRIES_PLACES | RULE_BLANK_MOVES) &&
        !game_has(&model.game, RULE_UNDO_WRITES_BLANK) &&
        evidence_is_close(explainer->evidence, &model)) {
        for (enum starting starting = START_TOGETHER; starting <= START_APART; starting++) {
            struct search_variant correct = {
                .strategy = {.starting = starting, .ignores_places = true}};
            try_strategies(explainer, explanation, &correct);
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
                            const struct explanation *basis)
{
    enum { SAMPLE_MIN = 40, DIVE_ONE_IN = 3, KEEP_BEST_ONE_IN = 12 };
    /* These two mistakes cut searches short, and so hide what else is wrong with them. */
    enum mistake_id id = basis->mistakes[0].id;
    if (id == MISTAKE_DEPTH_LIMIT || id == MISTAKE_ONE_COLOR_MOVES) {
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
static bool is_promising(const struct explainer *explainer, const struct search_variant *variant,
                         const struct basis *basis, int rank)
{
    /* Once one cause explains so many wrong answers, a very different one will not match them. */
    if (explainer->found.count > 0 && explainer->evidence->failed >= CONCLUSIVE_FAILURES) {
        return false;
    }
    if (is_too_good_for(explainer->evidence, &variant->strategy, &basis->explanation)) {
        return false;
    }
    bool dives = strategy_dives(&variant->strategy);
    if ((dives || variant->strategy.method == METHOD_KEEP_BEST) &&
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
        const struct search_variant *variant = &search_variants[i];
        int added = variant->ids[1] == MISTAKE_NONE ? 1 : 2;
        bool ordered = strategy_depends_on_order(&variant->strategy);
        if (basis->explanation.mistake_count + added == size && ordered == (orders == EACH_ORDER) &&
            (!ordered || is_promising(explainer, variant, basis, rank))) {
            try_strategies(explainer, basis->explanation, variant);
        }
    }
}

static bool can_combine(const struct rule_variant *first, const struct rule_variant *second)
{
    if (first->mistake.id != second->mistake.id) {
        return true;
    }
    return first->mistake.id == MISTAKE_MISSED_LINE &&
           (first->rules.missed_lines & second->rules.missed_lines) == 0;
}

static void try_pairs_of_rules(struct explainer *explainer)
{
    evidence_start_family(explainer->evidence);
    for (int first = 0; first < rule_variant_count; first++) {
        struct explanation one = with_rule_variant((struct explanation){0}, &rule_variants[first]);
        for (int second = first + 1; second < rule_variant_count; second++) {
            if (can_combine(&rule_variants[first], &rule_variants[second])) {
                try_rules(explainer, with_rule_variant(one, &rule_variants[second]));
            }
        }
    }
}

/* Lists the rules that a faulty search could be working under, the closest to the results first. */
static int list_bases(const struct explainer *explainer, struct basis bases[RULE_VARIANTS_MAX])
{
    int count = 0;
    for (int variant = 0; variant < rule_variant_count; variant++) {
        struct basis basis = basis_of(
            explainer, with_rule_variant((struct explanation){0}, &rule_variants[variant]));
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

struct explanations explanations_find(struct evidence *evidence)
{
    struct explainer explainer = {.evidence = evidence};
    for (int i = 0; i < rule_variant_count; i++) {
        try_rules(&explainer, with_rule_variant((struct explanation){0}, &rule_variants[i]));
    }
    struct basis right = basis_of(&explainer, (struct explanation){0});
    try_searches(&explainer, &right, 1, ANY_ORDER, 0);
    try_searches(&explainer, &right, 1, EACH_ORDER, 0);
    if (explainer.found.count > 0) {
        return explainer.found;
    }
    try_pairs_of_rules(&explainer);
    struct basis bases[RULE_VARIANTS_MAX];
    int count = list_bases(&explainer, bases);
    for (int rank = 0; rank < count; rank++) {
        try_searches(&explainer, &bases[rank], 2, ANY_ORDER, rank);
    }
    try_searches(&explainer, &right, 2, EACH_ORDER, 0);
    for (int rank = 0; rank < count; rank++) {
        try_searches(&explainer, &bases[rank], 2, EACH_ORDER, rank);
    }
    return explainer.found;
}
