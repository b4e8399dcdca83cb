#include "lib/check/report.h"

#include <string.h>

enum {
    FAILURES_MIN = 2, /* one failure has everything in common with itself */
    SAME_OUTPUT_MIN = 5,
    BLOCKED_ONE_IN = 3,
    DEEP_STEPS = 4, /* a search for fewer is too small to meet a limit or to crowd a visited set */
};

const char *const pattern_ids[PATTERN_COUNT] = {
    [PATTERN_SAME_OUTPUT] = "same_output",
    [PATTERN_EXTRA_OUTPUT] = "extra_output",
    [PATTERN_INVISIBLE_CHARACTER] = "invisible_character",
    [PATTERN_NONZERO_EXIT] = "nonzero_exit",
    [PATTERN_TOO_SLOW] = "too_slow",
    [PATTERN_BLOCKED_STARTER] = "blocked_starter",
    [PATTERN_MISTAKES_ELSEWHERE] = "mistakes_elsewhere",
    [PATTERN_NEARLY_EXPLAINED] = "nearly_explained",
    [PATTERN_WON_BOARD] = "won_board",
    [PATTERN_NEEDS_STARTER] = "needs_starter",
    [PATTERN_DEEP_BOARDS] = "deep_boards",
    [PATTERN_NEVER_TOO_LOW] = "never_too_low",
    [PATTERN_NEVER_TOO_HIGH] = "never_too_high",
};

/* The runs of one kind. */
struct tally {
    size_t runs;
    size_t failed;
};

struct counts {
    struct tally all;
    struct tally needs_starter[TURN_COUNT];
    struct tally won;
    size_t timed_out;
    size_t ending_with_answer;
    size_t with_invisible; /* the same one as the first such run has */
    int32_t invisible;
    size_t only_status_wrong;
    size_t too_high;
    size_t too_low;
    int easiest_run;
    int easiest_failure;
    const struct result *first;
    bool numbers_differ;
    bool boards_differ; /* in their answers */
};

static void count_if(struct tally *tally, bool belongs, const struct result *result)
{
    tally->runs += belongs;
    tally->failed += belongs && result_has_failed(result);
}

static void count_result(struct counts *counts, const struct table *table,
                         const struct result *result)
{
    count_if(&counts->all, true, result);
    count_if(&counts->won, result->expected == 0, result);
    for (enum color color = COLOR_BLACK; color <= COLOR_WHITE; color++) {
        int other_steps = table_steps(table, result->board, turn_of(color_other(color)));
        count_if(&counts->needs_starter[turn_of(color)], other_steps != result->expected, result);
    }
    counts->timed_out += result->verdict == VERDICT_TIME_OUT;
    counts->ending_with_answer += result->ends_with_answer;
    if (result->has_invisible &&
        (counts->with_invisible == 0 || counts->invisible == result->invisible)) {
        counts->with_invisible++;
        counts->invisible = result->invisible;
    }
    counts->only_status_wrong += result->only_status_is_wrong;
    counts->too_high += result_is_number(result) && result->number > result->expected;
    counts->too_low += result_is_number(result) && result->number < result->expected;
    if (result->expected < counts->easiest_run) {
        counts->easiest_run = result->expected;
    }
    if (result_has_failed(result) && result->expected < counts->easiest_failure) {
        counts->easiest_failure = result->expected;
    }
    counts->first = counts->first != NULL ? counts->first : result;
    counts->numbers_differ |= !result_is_number(result) || result->number != counts->first->number;
    counts->boards_differ |= result->expected != counts->first->expected;
}

static struct counts count_results(const struct suite *suite)
{
    struct counts counts = {.easiest_run = INT_MAX, .easiest_failure = INT_MAX};
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result_is_marked(result)) {
            count_result(&counts, suite->table, result);
        }
    }
    return counts;
}

/* Whether a kind of board is worth pointing at: it has every failure, though it is under half of
 * the boards; or at least half of its boards fail, and twice as often as the others do. */
static bool stands_out(struct tally kind, struct tally all)
{
    struct tally others = {all.runs - kind.runs, all.failed - kind.failed};
    if (kind.failed < FAILURES_MIN || others.runs == 0) {
        return false;
    }
    if (others.failed == 0 && kind.runs < others.runs) {
        return true;
    }
    return 2 * kind.failed >= kind.runs &&
           (uint64_t)kind.failed * others.runs >= 2 * (uint64_t)others.failed * kind.runs;
}

static struct pattern *add(struct patterns *patterns, enum pattern_id id, size_t covers,
                           struct fact detail)
{
    patterns->items[patterns->count] = (struct pattern){id, covers, .detail = detail};
    return &patterns->items[patterns->count++];
}

static struct fact color_fact(enum turn turn)
{
    return fact_if(turn != TURN_ANY, fact_word("color", turn_names[turn]));
}

static const char *kind_of_invisible(int32_t character)
{
    if (character == 0xFEFF) {
        return "byte_order_mark";
    }
    if (character == '\0' || character == '\033') {
        return character == '\0' ? "nul" : "escape";
    }
    if (character < 0xA0) {
        return "control";
    }
    bool is_space = character == 0xA0 || (character >= 0x2000 && character <= 0x200A) ||
                    character == 0x202F || character == 0x205F || character == 0x3000;
    return is_space ? "space" : "zero_width";
}

/* Whether no other run has failed, or known mistakes account for those that have. */
static bool is_explained(const struct diagnosis *rest)
{
    return rest->conclusion == CONCLUSION_FOUND || rest->conclusion == CONCLUSION_NOT_NEEDED;
}

/* `rest` is the diagnosis of the runs that the latest pattern does not cover. */
static void add_mistakes_elsewhere(struct patterns *patterns, const struct diagnosis *rest,
                                   size_t failed)
{
    struct pattern latest = patterns->items[patterns->count - 1];
    if (rest->conclusion == CONCLUSION_FOUND) {
        struct pattern *added = add(patterns, PATTERN_MISTAKES_ELSEWHERE, failed - latest.covers,
                                    fact_word("except", pattern_ids[latest.id]));
        memcpy(added->mistakes, rest->mistakes, sizeof rest->mistakes);
        added->mistake_count = rest->mistake_count;
    }
}

static void add_near_miss(struct patterns *patterns, struct near_miss near_miss)
{
    struct pattern *added = add(patterns, PATTERN_NEARLY_EXPLAINED, near_miss.score.failures_met,
                                fact_number("exceptions", (long long)near_miss.score.mismatches));
    added->mistakes[added->mistake_count++] = near_miss.mistake;
}

static void add_kinds_of_board(struct patterns *patterns, const struct counts *counts)
{
    size_t failed = counts->all.failed;
    if (stands_out(counts->won, counts->all)) {
        add(patterns, PATTERN_WON_BOARD, counts->won.failed, NO_FACT);
    }
    for (enum turn turn = TURN_BLACK; turn <= TURN_WHITE; turn++) {
        struct tally kind = counts->needs_starter[turn];
        /* Most boards need one starter or the other, so this counts only if it is the rule. */
        if (kind.failed == failed && 2 * kind.failed >= kind.runs &&
            stands_out(kind, counts->all)) {
            add(patterns, PATTERN_NEEDS_STARTER, failed, color_fact(turn));
        }
    }
    if (failed >= FAILURES_MIN && counts->easiest_failure >= DEEP_STEPS &&
        counts->easiest_run < counts->easiest_failure) {
        add(patterns, PATTERN_DEEP_BOARDS, failed, fact_number("steps", counts->easiest_failure));
    }
}

/* The runs in which a starter has no move, under some rules. */
struct blocked {
    struct tally tally;
    enum turn color; /* the one that is blocked in the failures, or TURN_ANY if both are in some */
};

static struct blocked count_blocked(const struct suite *suite, struct rules rules)
{
    const struct game game = game_of(rules);
    struct tally tallies[TURN_COUNT] = {{0}};
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result_is_marked(result)) {
            bool black = game_blocks(&game, result->board, COLOR_BLACK);
            bool white = game_blocks(&game, result->board, COLOR_WHITE);
            count_if(&tallies[TURN_BLACK], black, result);
            count_if(&tallies[TURN_WHITE], white, result);
            count_if(&tallies[TURN_ANY], black || white, result);
        }
    }
    for (enum turn turn = TURN_BLACK; turn <= TURN_WHITE; turn++) {
        if (tallies[turn].failed == tallies[TURN_ANY].failed) {
            return (struct blocked){tallies[turn], turn};
        }
    }
    return (struct blocked){tallies[TURN_ANY], TURN_ANY};
}

static struct diagnosis diagnose_unblocked(const struct suite *suite, struct rules rules,
                                           struct work *work)
{
    const struct game game = game_of(rules);
    return diagnose(suite, (struct exclusion){.blocked_in = &game}, work);
}

/* Which boards block a starter depends on the rules that the program plays by: a blank swap, for
 * one, gives it a move where it has none. So this diagnoses the other boards, and judges the
 * blocked ones under the rules that it finds there. Returns whether every failure has a cause. */
static bool add_blocked_starter(struct patterns *patterns, const struct suite *suite,
                                const struct rule_variant *likely, struct tally all,
                                struct work *work)
{
    const struct rules right = {0};
    struct blocked rightly = count_blocked(suite, right);
    bool is_plain = stands_out(rightly.tally, all);
    if (!is_plain && likely == NULL &&
        !stands_out(count_blocked(suite, (struct rules){.changes = RULE_BLANK_MOVES}).tally, all)) {
        return false;
    }
    struct rules rules = likely != NULL ? likely->rules : right;
    struct diagnosis rest = diagnose_unblocked(suite, rules, work);
    if (likely == NULL && rest.conclusion == CONCLUSION_FOUND) {
        struct diagnosis wider = diagnose_unblocked(suite, rest.rules, work);
        if (wider.conclusion == CONCLUSION_FOUND) {
            rules = rest.rules;
            rest = wider;
        }
    }
    struct blocked blocked = count_blocked(suite, rules);
    /* Where only a mistake blocks the starter, the claim is false unless that mistake is named. */
    bool is_true = rest.conclusion == CONCLUSION_FOUND || rightly.tally.failed == all.failed;
    if (is_explained(&rest) && is_true && blocked.tally.failed >= FAILURES_MIN) {
        add(patterns, PATTERN_BLOCKED_STARTER, blocked.tally.failed, color_fact(blocked.color));
        add_mistakes_elsewhere(patterns, &rest, all.failed);
        return true;
    }
    /* Among many other failures, these are likelier to be a mere part of them. */
    if (is_plain && rightly.tally.failed * BLOCKED_ONE_IN >= all.failed) {
        add(patterns, PATTERN_BLOCKED_STARTER, rightly.tally.failed, color_fact(rightly.color));
    }
    return false;
}

/* At least one plain run of the suite must have failed. */
static struct patterns find_patterns(const struct suite *suite, const struct diagnosis *diagnosis,
                                     struct work *work)
{
    struct counts counts = count_results(suite);
    struct patterns patterns = {0};
    size_t failed = counts.all.failed;
    if (!counts.numbers_differ && counts.boards_differ && counts.all.runs >= SAME_OUTPUT_MIN) {
        add(&patterns, PATTERN_SAME_OUTPUT, failed, NO_FACT);
        return patterns;
    }
    if (2 * counts.ending_with_answer >= failed) {
        add(&patterns, PATTERN_EXTRA_OUTPUT, counts.ending_with_answer, NO_FACT);
    }
    if (counts.with_invisible > 0) {
        add(&patterns, PATTERN_INVISIBLE_CHARACTER, counts.with_invisible,
            fact_word("kind", kind_of_invisible(counts.invisible)));
    }
    if (counts.only_status_wrong > 0) {
        add(&patterns, PATTERN_NONZERO_EXIT, counts.only_status_wrong, NO_FACT);
    }
    if (add_blocked_starter(&patterns, suite, diagnosis->fits_unless_blocked, counts.all, work)) {
        return patterns;
    }
    if (counts.timed_out > 0) {
        struct diagnosis rest = diagnose(suite, (struct exclusion){.time_outs = true}, work);
        add(&patterns, PATTERN_TOO_SLOW, counts.timed_out, NO_FACT);
        add_mistakes_elsewhere(&patterns, &rest, failed);
        if (is_explained(&rest)) {
            return patterns;
        }
    }
    if (diagnosis->near_miss.mistake.id != MISTAKE_NONE) {
        add_near_miss(&patterns, diagnosis->near_miss);
        return patterns;
    }
    add_kinds_of_board(&patterns, &counts);
    if (counts.too_high >= FAILURES_MIN && counts.too_low == 0) {
        add(&patterns, PATTERN_NEVER_TOO_LOW, counts.too_high, NO_FACT);
    } else if (counts.too_low >= FAILURES_MIN && counts.too_high == 0) {
        add(&patterns, PATTERN_NEVER_TOO_HIGH, counts.too_low, NO_FACT);
    }
    return patterns;
}

static void list_failures(struct report *report, const struct suite *suite)
{
    for (int steps = 0; steps <= CLASSIC_STEPS_MAX; steps++) {
        for (size_t i = 0; i < suite->count && report->failures_listed < REPORT_RESULTS_MAX; i++) {
            const struct result *result = &suite->results[i];
            if (result->expected == steps && result->layout == LAYOUT_PLAIN &&
                result_has_failed(result)) {
                report->failures[report->failures_listed++] = result;
            }
        }
    }
}

bool report_make(struct report *report, const struct suite *suite, struct work *work)
{
    *report = (struct report){0};
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result->layout != LAYOUT_PLAIN) {
            continue;
        }
        report->total++;
        report->failed += result_has_failed(result);
        report->verdicts[result->verdict]++;
    }
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        struct layout_trouble trouble = layout_trouble_of(suite, layout);
        report->warnings[layout] = trouble.is_proven ? trouble.failure : NULL;
    }
    if (report->failed == 0) {
        return true;
    }
    list_failures(report, suite);
    report->diagnosis = diagnose(suite, (struct exclusion){0}, work);
    if (report->diagnosis.conclusion != CONCLUSION_FOUND) {
        report->patterns = find_patterns(suite, &report->diagnosis, work);
    }
    return work->stop != STOP_CANCELLED && work->stop != STOP_NO_MEMORY;
}

bool report_has_warnings(const struct report *report)
{
    bool any = report->made_file != NULL || report->ignores_input;
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        any |= report->warnings[layout] != NULL;
    }
    return any;
}
