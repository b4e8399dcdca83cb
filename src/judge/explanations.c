#include "judge/explanations.h"

#include "judge/variants.h"

enum {
    EARLY_MISMATCH = 3, /* a depth-first search with a fault goes wrong on boards this easy */
    FAILURES_MET_MIN = 2,
};

struct inquiry {
    struct evidence *evidence;
    struct explanations found;
};

static struct model model_of(const struct explanation *explanation, int mended, struct game *game)
{
    struct rules rules = {0};
    for (int i = 0; i < explanation->part_count; i++) {
        rules = i == mended ? rules : rules_join(rules, explanation->parts[i]);
    }
    game_init(game, rules);
    struct model model = {.game = game};
    if (mended < explanation->part_count) {
        model.style = explanation->style;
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

static bool needs_trying(const struct inquiry *inquiry, const struct explanation *explanation)
{
    for (int i = 0; i < inquiry->found.count; i++) {
        const struct mistake *known = inquiry->found.items[i].mistakes;
        if (are_same(known[0], explanation->mistakes[0]) &&
            are_same(known[1], explanation->mistakes[1])) {
            return false;
        }
    }
    return inquiry->found.count < EXPLANATIONS_MAX &&
           !modeller_has_stopped(inquiry->evidence->modeller);
}

static struct explanation with_rule_form(struct explanation explanation,
                                         const struct rule_form *form)
{
    explanation.mistakes[explanation.mistake_count++] = form->mistake;
    explanation.parts[explanation.part_count++] = form->rules;
    return explanation;
}

static void try_rules(struct inquiry *inquiry, struct explanation explanation)
{
    if (!needs_trying(inquiry, &explanation)) {
        return;
    }
    struct game game;
    struct model model = explanation_model(&explanation, &game);
    if (evidence_fits(inquiry->evidence, &model)) {
        inquiry->found.items[inquiry->found.count++] = explanation;
    }
}

static void try_variants(struct inquiry *inquiry, struct explanation explanation,
                         const struct search_form *form, const struct game *game)
{
    for (int i = 0; i < EXPLANATION_MISTAKES && form->ids[i] != MISTAKE_NONE; i++) {
        explanation.mistakes[explanation.mistake_count++].id = form->ids[i];
    }
    int shift = game_has(game, SLIP_TAKES_ONE) - game_has(game, SLIP_ADDS_ONE);
    const int largest[] = {inquiry->evidence->largest[0] + shift,
                           inquiry->evidence->largest[1] + shift};
    struct variants variants =
        variants_of(form->style, game->rules.depth_limit != 0 ? NULL : largest);
    struct model model = {.game = game};
    while (needs_trying(inquiry, &explanation) && variants_next(&variants, &model.style)) {
        if (evidence_fits(inquiry->evidence, &model)) {
            explanation.style = model.style;
            inquiry->found.items[inquiry->found.count++] = explanation;
        }
    }
}

/* There are some 50,000 variants of searches. To try them all under every mistake in the rules
 * would take too long, so this leaves out those that have next to no chance. */
static bool is_promising(const struct search_form *form, struct survey survey, bool wrong_rules)
{
    bool dives = style_dives(&form->style);
    if ((dives || form->style.method == METHOD_KEEP_BEST) &&
        survey.easiest_mismatch > EARLY_MISMATCH) {
        return false;
    }
    /* Only a dive is so seldom shortest that it can hide what the rules would do by themselves. */
    return !wrong_rules || dives || survey.failures_met >= FAILURES_MET_MIN;
}

/* Tries the searches that bring the explanation, which has only rules so far, up to `size`. */
static void try_searches(struct inquiry *inquiry, struct explanation explanation, int size)
{
    struct game game;
    explanation_model(&explanation, &game);
    /* That mistake is a search of its own. */
    if (game_has(&game, SLIP_UNDO_WRITES_BLANK)) {
        return;
    }
    struct survey survey = evidence_survey(inquiry->evidence, &game);
    for (int i = 0; i < search_form_count && !survey.impossible; i++) {
        const struct search_form *form = &search_forms[i];
        int added = form->ids[1] == MISTAKE_NONE ? 1 : 2;
        if (explanation.mistake_count + added == size &&
            is_promising(form, survey, explanation.mistake_count > 0)) {
            try_variants(inquiry, explanation, form, &game);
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

struct explanations explanations_find(struct evidence *evidence)
{
    const struct explanation none = {0};
    struct inquiry inquiry = {.evidence = evidence};
    for (int i = 0; i < rule_form_count; i++) {
        try_rules(&inquiry, with_rule_form(none, &rule_forms[i]));
    }
    try_searches(&inquiry, none, 1);
    if (inquiry.found.count > 0) {
        return inquiry.found;
    }
    for (int first = 0; first < rule_form_count; first++) {
        struct explanation one = with_rule_form(none, &rule_forms[first]);
        for (int second = first + 1; second < rule_form_count; second++) {
            if (can_combine(&rule_forms[first], &rule_forms[second])) {
                try_rules(&inquiry, with_rule_form(one, &rule_forms[second]));
            }
        }
        try_searches(&inquiry, one, 2);
    }
    try_searches(&inquiry, none, 2);
    return inquiry.found;
}
