#include "lib/check/patterns.h"

#include <string.h>

enum {
    FAILURES_MIN = 2, /* one failure has everything in common with itself */
    SAME_OUTPUT_MIN = 5,
    BLOCKED_ONE_IN = 3,
    DEEP_STEPS = 4, /* a search for fewer is too small to meet a limit or to crowd a visited set */
};

/* The runs of one kind. */
struct tally {
    size_t runs;
    size_t failed;
};

struct census {
    struct tally all;
    struct tally blocked[TURN_COUNT];
    struct tally needs_starter[TURN_COUNT];
    struct tally won;
    size_t timed_out;
    size_t ending_with_answer;
    size_t only_status_wrong;
    size_t too_high;
    size_t too_low;
    int easiest_run;
    int easiest_failure;
    const struct result *first;
    bool numbers_differ;
    bool boards_differ; /* in their answers */
};

static bool is_blocked(const struct result *result)
{
    return board_blocks(result->board, COLOR_BLACK) || board_blocks(result->board, COLOR_WHITE);
}

static bool has_timed_out(const struct result *result)
{
    return result->verdict == VERDICT_TIME_OUT;
}

static void count_if(struct tally *tally, bool belongs, const struct result *result)
{
    tally->runs += belongs;
    tally->failed += belongs && result_has_failed(result);
}

static void count_result(struct census *census, const struct table *table,
                         const struct result *result)
{
    count_if(&census->all, true, result);
    count_if(&census->won, result->expected == 0, result);
    count_if(&census->blocked[TURN_ANY], is_blocked(result), result);
    for (enum color color = COLOR_BLACK; color <= COLOR_WHITE; color++) {
        int other_steps = table_steps(table, result->board, turn_of(color_other(color)));
        count_if(&census->blocked[turn_of(color)], board_blocks(result->board, color), result);
        count_if(&census->needs_starter[turn_of(color)], other_steps != result->expected, result);
    }
    census->timed_out += has_timed_out(result);
    census->ending_with_answer += result->ends_with_answer;
    census->only_status_wrong += result->only_status_is_wrong;
    census->too_high += result_is_number(result) && result->number > result->expected;
    census->too_low += result_is_number(result) && result->number < result->expected;
    if (result->expected < census->easiest_run) {
        census->easiest_run = result->expected;
    }
    if (result_has_failed(result) && result->expected < census->easiest_failure) {
        census->easiest_failure = result->expected;
    }
    census->first = census->first != NULL ? census->first : result;
    census->numbers_differ |= !result_is_number(result) || result->number != census->first->number;
    census->boards_differ |= result->expected != census->first->expected;
}

static struct census take_census(const struct suite *suite)
{
    struct census census = {.easiest_run = INT_MAX, .easiest_failure = INT_MAX};
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result->layout == LAYOUT_PLAIN && result->verdict != VERDICT_NOT_RUN) {
            count_result(&census, suite->table, result);
        }
    }
    return census;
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
           kind.failed * others.runs >= 2 * others.failed * kind.runs;
}

static struct pattern *add(struct patterns *patterns, enum pattern_id id, size_t covers)
{
    patterns->items[patterns->count] = (struct pattern){id, .covers = covers};
    return &patterns->items[patterns->count++];
}

/* The latest pattern's failures have a cause of their own. Returns whether there are no others, or
 * known mistakes account for the others. */
static bool explain_the_rest(struct patterns *patterns, const struct suite *suite, size_t failed,
                             result_test *is_covered, struct work *work)
{
    struct pattern latest = patterns->items[patterns->count - 1];
    struct diagnosis rest = diagnose(suite, is_covered, work);
    if (rest.finding == FINDING_FOUND) {
        struct pattern *added = add(patterns, PATTERN_MISTAKES_ELSEWHERE, failed - latest.covers);
        memcpy(added->mistakes, rest.mistakes, sizeof rest.mistakes);
        added->mistake_count = rest.mistake_count;
        added->except = latest.id;
    }
    return rest.finding == FINDING_FOUND || rest.finding == FINDING_NOT_NEEDED;
}

static void add_near_miss(struct patterns *patterns, struct near_miss near_miss)
{
    struct pattern *added = add(patterns, PATTERN_NEARLY_EXPLAINED, near_miss.score.failures_met);
    added->mistakes[added->mistake_count++] = near_miss.mistake;
    added->exceptions = near_miss.score.mismatches;
}

static void add_kinds_of_board(struct patterns *patterns, const struct census *census)
{
    size_t failed = census->all.failed;
    if (stands_out(census->won, census->all)) {
        add(patterns, PATTERN_WON_BOARD, census->won.failed);
    }
    for (enum turn turn = TURN_BLACK; turn <= TURN_WHITE; turn++) {
        struct tally kind = census->needs_starter[turn];
        /* Most boards need one starter or the other, so this counts only if it is the rule. */
        if (kind.failed == failed && 2 * kind.failed >= kind.runs &&
            stands_out(kind, census->all)) {
            add(patterns, PATTERN_NEEDS_STARTER, failed)->color = turn;
        }
    }
    if (failed >= FAILURES_MIN && census->easiest_failure >= DEEP_STEPS &&
        census->easiest_run < census->easiest_failure) {
        add(patterns, PATTERN_DEEP_BOARDS, failed)->steps = census->easiest_failure;
    }
}

/* The colour that is blocked on the failing boards, or TURN_ANY if both are on some. */
static enum turn blocked_color(const struct census *census)
{
    for (enum turn turn = TURN_BLACK; turn <= TURN_WHITE; turn++) {
        if (census->blocked[turn].failed == census->blocked[TURN_ANY].failed) {
            return turn;
        }
    }
    return TURN_ANY;
}

struct patterns patterns_find(const struct suite *suite, struct near_miss near_miss,
                              struct work *work)
{
    struct census census = take_census(suite);
    struct patterns patterns = {0};
    size_t failed = census.all.failed;
    if (!census.numbers_differ && census.boards_differ && census.all.runs >= SAME_OUTPUT_MIN) {
        add(&patterns, PATTERN_SAME_OUTPUT, failed);
        return patterns;
    }
    if (2 * census.ending_with_answer >= failed) {
        add(&patterns, PATTERN_EXTRA_OUTPUT, census.ending_with_answer);
    }
    if (census.only_status_wrong > 0) {
        add(&patterns, PATTERN_NONZERO_EXIT, census.only_status_wrong);
    }
    enum turn color = blocked_color(&census);
    if (stands_out(census.blocked[color], census.all)) {
        add(&patterns, PATTERN_BLOCKED_STARTER, census.blocked[color].failed)->color = color;
        if (explain_the_rest(&patterns, suite, failed, is_blocked, work)) {
            return patterns;
        }
        /* Among many other failures, these are likelier to be a mere part of them. */
        if (census.blocked[color].failed * BLOCKED_ONE_IN < failed) {
            patterns.count--;
        }
    }
    if (census.timed_out > 0) {
        add(&patterns, PATTERN_TOO_SLOW, census.timed_out);
        if (explain_the_rest(&patterns, suite, failed, has_timed_out, work)) {
            return patterns;
        }
    }
    if (near_miss.mistake.id != MISTAKE_NONE) {
        add_near_miss(&patterns, near_miss);
        return patterns;
    }
    add_kinds_of_board(&patterns, &census);
    if (census.too_high >= FAILURES_MIN && census.too_low == 0) {
        add(&patterns, PATTERN_NEVER_TOO_LOW, census.too_high);
    } else if (census.too_low >= FAILURES_MIN && census.too_high == 0) {
        add(&patterns, PATTERN_NEVER_TOO_HIGH, census.too_low);
    }
    return patterns;
}
