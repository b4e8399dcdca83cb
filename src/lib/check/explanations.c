#include "lib/check/explanations.h"

enum {
    EARLY_MISMATCH = 4, /* a depth-first search with a fault goes wrong on boards this easy */
    FAILURES_MET_MIN = 2,
    CLOSEST_RULES = 6, /* enough for every form of a blank swap */
    CONCLUSIVE_FAILURES = 10,
};

struct finder {
    struct evidence *evidence;
    struct explanations found;
};

/* `mended` is the index of a mistake to leave out, or -1. */
static struct model model_of(const struct explanation *explanation, int mended, struct game *game)
{
    struct rules rules = {0};
    for (int i = 0; i < explanation->part_count; i++) {
        rules = i == mended ? rules : rules_join(rules, explanation->parts[i]);
    }
    game_init(game, rules);
    struct model model = {.game = game};
    if (mended < explanation->part_count) {
        model.strategy = explanation->strategy;
    }
    return model;
}

struct model explanation_model(const struct explanation *explanation, struct game *game)
{
    return model_of(explanation, -1, game);
}

struct model explanation_model_without(const struct explanation *explanation, int mistake,
                                       struct game *game)
{
    return model_of(explanation, mistake, game);
}

/* Several depth limits may fit, since a program that gives up may print the next answer. */
static bool are_same(struct mistake first, struct mistake second)
{
    return first.id == second.id && (first.fact == second.fact || first.id == MISTAKE_DEPTH_LIMIT);
}

/* Not if another form of the same mistakes already fits. */
static bool needs_trying(const struct finder *finder, const struct explanation *explanation)
{
    for (int i = 0; i < finder->found.count; i++) {
        const struct mistake *known = finder->found.items[i].mistakes;
        if (are_same(known[0], explanation->mistakes[0]) &&
            are_same(known[1], explanation->mistakes[1])) {
            return false;
        }
    }
    return finder->found.count < EXPLANATIONS_MAX &&
           simulator_work(finder->evidence->simulator)->stop == STOP_NONE;
}

static struct explanation with_rule_form(struct explanation explanation,
                                         const struct rule_form *form)
{
    explanation.mistakes[explanation.mistake_count++] = form->mistake;
    explanation.parts[explanation.part_count++] = form->rules;
    return explanation;
}

static void try_strategies(struct finder *finder, struct explanation explanation,
                           const struct search_form *form, const struct game *game)
{
    for (int i = 0; i < EXPLANATION_MISTAKES && form->ids[i] != MISTAKE_NONE; i++) {
        explanation.mistakes[explanation.mistake_count++].id = form->ids[i];
    }
    /* The numbers that hint at the depth limit are steps only once an offset is undone. */
    int shift = game_has(game, RULE_TAKES_ONE) - game_has(game, RULE_ADDS_ONE);
    const int largest[] = {finder->evidence->largest[0] + shift,
                           finder->evidence->largest[1] + shift};
    struct strategies strategies =
        strategies_of(form->strategy, game->rules.depth_limit != 0 ? NULL : largest);
    struct model model = {.game = game};
    evidence_start_family(finder->evidence);
    while (needs_trying(finder, &explanation) && strategies_next(&strategies, &model.strategy)) {
        if (evidence_fits(finder->evidence, &model)) {
            explanation.strategy = model.strategy;
            finder->found.items[finder->found.count++] = explanation;
        }
    }
}

static void try_rules(struct finder *finder, struct explanation explanation)
{
    if (!needs_trying(finder, &explanation)) {
        return;
    }
    struct game game;
    struct model model = explanation_model(&explanation, &game);
    if (evidence_fits(finder->evidence, &model)) {
        finder->found.items[finder->found.count++] = explanation;
        return;
    }
    /* Once places have gone stale, a visited set that does not hold them confuses positions. That
     * is no further mistake, and it changes only a few answers. */
    if (game_has(&game, RULE_CARRIES_PLACES | RULE_BLANK_MOVES) &&
        !game_has(&game, RULE_UNDO_WRITES_BLANK) && evidence_is_close(finder->evidence, &model)) {
        for (enum starting starting = START_TOGETHER; starting <= START_APART; starting++) {
            struct search_form sound = {.strategy = {.starting = starting, .ignores_places = true}};
            try_strategies(finder, explanation, &sound, &game);
        }
    }
}

/* A way to play, and what a faulty search under it would have left to explain. */
struct basis {
    struct explanation explanation; /* with no mistake, or one in the rules */
    struct survey survey;
};

static struct basis basis_of(const struct finder *finder, struct explanation explanation)
{
    struct game game;
    explanation_model(&explanation, &game);
    /* That form comes with a search of its own, so no other can be added to it. */
    if (game_has(&game, RULE_UNDO_WRITES_BLANK)) {
        return (struct basis){explanation, {.impossible = true}};
    }
    return (struct basis){explanation, evidence_survey(finder->evidence, &game)};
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
static bool is_promising(const struct finder *finder, const struct search_form *form,
                         const struct basis *basis, int rank)
{
    /* So many wrong answers are not matched a second time by an altogether different cause. */
    if (finder->found.count > 0 && finder->evidence->failed >= CONCLUSIVE_FAILURES) {
        return false;
    }
    if (is_too_good_for(finder->evidence, &form->strategy, &basis->explanation)) {
        return false;
    }
    bool dives = strategy_dives(&form->strategy);
    if ((dives || form->strategy.method == METHOD_KEEP_BEST) &&
        basis->survey.easiest_mismatch > EARLY_MISMATCH) {
        return false;
    }
    /* Only a dive is so seldom shortest that it can hide what the rules do by themselves. */
    return basis->explanation.mistake_count == 0 || dives ||
           (basis->survey.score.failures_met >= FAILURES_MET_MIN && rank < CLOSEST_RULES);
}

/* The searches whose answers are the same in any order of moves are cheap, and are tried first. */
enum order_use { ANY_ORDER, EACH_ORDER };

/* Tries the searches of one kind that bring the basis up to `size` mistakes. */
static void try_searches(struct finder *finder, const struct basis *basis, int size,
                         enum order_use orders, int rank)
{
    struct game game;
    explanation_model(&basis->explanation, &game);
    for (int i = 0; i < search_form_count && !basis->survey.impossible; i++) {
        const struct search_form *form = &search_forms[i];
        int added = form->ids[1] == MISTAKE_NONE ? 1 : 2;
        bool ordered = strategy_depends_on_order(&form->strategy);
        if (basis->explanation.mistake_count + added == size && ordered == (orders == EACH_ORDER) &&
            (!ordered || is_promising(finder, form, basis, rank))) {
            try_strategies(finder, basis->explanation, form, &game);
        }
    }
}

static bool can_combine(const struct rule_form *first, const struct rule_form *second)
{
    if (first->mistake.id != second->mistake.id) {
        return true;
    }
    return first->mistake.id == MISTAKE_MISSED_LINE &&
           (first->rules.missed_lines & second->rules.missed_lines) == 0;
}

static void try_pairs_of_rules(struct finder *finder)
{
    evidence_start_family(finder->evidence);
    for (int first = 0; first < rule_form_count; first++) {
        struct explanation one = with_rule_form((struct explanation){0}, &rule_forms[first]);
        for (int second = first + 1; second < rule_form_count; second++) {
            if (can_combine(&rule_forms[first], &rule_forms[second])) {
                try_rules(finder, with_rule_form(one, &rule_forms[second]));
            }
        }
    }
}

/* Lists the rules that a faulty search could be working under, the closest to the results first. */
static int list_bases(const struct finder *finder, struct basis bases[RULE_FORMS_MAX])
{
    int count = 0;
    for (int form = 0; form < rule_form_count; form++) {
        struct basis basis =
            basis_of(finder, with_rule_form((struct explanation){0}, &rule_forms[form]));
        if (basis.survey.impossible) {
            continue;
        }
        size_t mismatches = basis.survey.score.mismatches;
        int index = count++;
        for (; index > 0 && bases[index - 1].survey.score.mismatches > mismatches; index--) {
            bases[index] = bases[index - 1];
        }
        bases[index] = basis;
    }
    return count;
}

struct explanations explanations_find(struct evidence *evidence)
{
    struct finder finder = {.evidence = evidence};
    for (int i = 0; i < rule_form_count; i++) {
        try_rules(&finder, with_rule_form((struct explanation){0}, &rule_forms[i]));
    }
    struct basis right = basis_of(&finder, (struct explanation){0});
    try_searches(&finder, &right, 1, ANY_ORDER, 0);
    try_searches(&finder, &right, 1, EACH_ORDER, 0);
    if (finder.found.count > 0) {
        return finder.found;
    }
    try_pairs_of_rules(&finder);
    struct basis bases[RULE_FORMS_MAX];
    int count = list_bases(&finder, bases);
    for (int rank = 0; rank < count; rank++) {
        try_searches(&finder, &bases[rank], 2, ANY_ORDER, rank);
    }
    try_searches(&finder, &right, 2, EACH_ORDER, 0);
    for (int rank = 0; rank < count; rank++) {
        try_searches(&finder, &bases[rank], 2, EACH_ORDER, rank);
    }
    return finder.found;
}
