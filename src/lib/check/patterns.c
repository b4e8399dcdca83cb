#include "lib/check/patterns.h"

#include <stdlib.h>
#include <string.h>

#include "lib/search/solution.h"

enum {
    FAILURES_MIN = 2, /* one failure has everything in common with itself */
    SAME_OUTPUT_MIN = 5,
    BLOCKED_ONE_IN = 3,
    NEAR_ONE_IN = 5, /* even a search that takes the first win is near the answer so often */
    NEAR_ONE_IN_AFTER_ERROR = 2, /* a program that dies may have printed only debugging lines */
    DEEP_STEPS = 4,              /* a shorter search does not reach a limit or fill a visited set */
};

#define PATTERN_ID(name, id) id,
const char *const pattern_ids[PATTERN_COUNT] = {PATTERN_ROWS(PATTERN_ID)};

/* The runs of one kind. */
struct tally {
    size_t runs;
    size_t failed;
    const struct result *exception; /* the simplest failure of another kind, or NULL */
};

struct counts {
    struct tally all;
    struct tally needs_starter[TURN_COUNT];
    struct tally won;
    struct tally printed; /* it ended normally, and with some output */
    size_t timed_out;
    size_t too_high;
    size_t too_low;
    int easiest_run;
    int easiest_failure;
    const struct result *first; /* this and the next two are about the runs that printed */
    bool outputs_differ;
    bool boards_differ; /* in their answers */
};

static void keep_simplest_failure(const struct result **kept, const struct result *result)
{
    if (result_has_failed(result) && (*kept == NULL || result->expected < (*kept)->expected)) {
        *kept = result;
    }
}

static void count_if(struct tally *tally, bool belongs, const struct result *result)
{
    tally->runs += belongs;
    tally->failed += belongs && result_has_failed(result);
    if (!belongs) {
        keep_simplest_failure(&tally->exception, result);
    }
}

static bool printed_the_same(const struct result *first, const struct result *second)
{
    if (first->verdict == VERDICT_NOT_A_NUMBER && second->verdict == VERDICT_NOT_A_NUMBER) {
        return strcmp(first->output, second->output) == 0;
    }
    return result_is_number(first) && result_is_number(second) && first->number == second->number;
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
    counts->too_high += result_is_number(result) && result->number > result->expected;
    counts->too_low += result_is_number(result) && result->number < result->expected;
    counts->easiest_run = least(counts->easiest_run, result->expected);
    if (result_has_failed(result)) {
        counts->easiest_failure = least(counts->easiest_failure, result->expected);
    }
    bool has_printed = result_is_number(result) || result->verdict == VERDICT_NOT_A_NUMBER;
    count_if(&counts->printed, has_printed, result);
    if (has_printed) {
        counts->first = counts->first != NULL ? counts->first : result;
        counts->outputs_differ |= !printed_the_same(result, counts->first);
        counts->boards_differ |= result->expected != counts->first->expected;
    }
}

static struct counts count_results(const struct suite *suite)
{
    struct counts counts = {.easiest_run = INT_MAX, .easiest_failure = INT_MAX};
    for (size_t i = 0; i < suite->count; i++) {
        if (result_is_marked(&suite->results[i])) {
            count_result(&counts, suite->table, &suite->results[i]);
        }
    }
    return counts;
}

/* Whether a kind of board is worth pointing at: it has every failure, though it is under half of
 * the boards; or at least half of its boards fail, and twice as often as the others do. */
static bool stands_out(struct tally kind, struct tally all)
{
    struct tally others = {.runs = all.runs - kind.runs, .failed = all.failed - kind.failed};
    if (kind.failed < FAILURES_MIN || others.runs == 0) {
        return false;
    }
    if (others.failed == 0 && kind.runs < others.runs) {
        return true;
    }
    return 2 * kind.failed >= kind.runs &&
           (uint64_t)kind.failed * others.runs >= 2 * (uint64_t)others.failed * kind.runs;
}

/* The exception is NULL if there is none. */
static struct pattern *add(struct patterns *patterns, enum pattern_id id, size_t covers,
                           struct fact detail, const struct result *exception)
{
    struct pattern *added = &patterns->items[patterns->count++];
    *added = (struct pattern){id, covers, .detail = detail};
    if (exception != NULL) {
        added->exception = *exception;
    }
    return added;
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

static bool is_text(const struct result *result)
{
    return result->layout == LAYOUT_PLAIN && result->has_text;
}

/* Counts the outputs that have the same invisible character as the first to have any. */
static void add_invisible_character(struct patterns *patterns, const struct suite *suite)
{
    const struct result *first = NULL;
    size_t covers = 0;
    for (const struct result *run = suite->results; run < suite->results + suite->count; run++) {
        if (is_text(run) && run->has_invisible) {
            first = first != NULL ? first : run;
            covers += run->invisible == first->invisible;
        }
    }
    if (first != NULL) {
        add(patterns, PATTERN_INVISIBLE_CHARACTER, covers,
            fact_word("kind", kind_of_invisible(first->invisible)), NULL);
    }
}

/* How often the number at one place in the outputs is within 1 of the answer. It is 0 if that is
 * seldom, or if the number never changes and is sometimes wrong, like the 4 of "Enter 4 rows". */
static size_t count_near_answers(const struct suite *suite, enum verdict verdict, int reading)
{
    size_t texts = 0;
    size_t near = 0;
    int32_t first = NO_READING;
    bool changes = false;
    bool errs = false;
    for (const struct result *run = suite->results; run < suite->results + suite->count; run++) {
        bool counts = is_text(run) && run->verdict == verdict;
        int32_t number = counts ? run->readings[reading] : NO_READING;
        texts += counts;
        if (number != NO_READING) {
            near += llabs((long long)number - run->expected) <= 1;
            first = first != NO_READING ? first : number;
            changes |= number != first;
            errs |= number != run->expected;
        }
    }
    size_t one_in = verdict == VERDICT_EXIT_STATUS ? NEAR_ONE_IN_AFTER_ERROR : NEAR_ONE_IN;
    return (changes || !errs) && near * one_in >= texts ? near : 0;
}

/* The place of the answer in the texts that have the verdict, or -1 if none seems to hold it. */
static int choose_reading(const struct suite *suite, enum verdict verdict)
{
    int best = -1;
    size_t most = 0;
    for (int reading = 0; reading < READING_COUNT; reading++) {
        size_t near = count_near_answers(suite, verdict, reading);
        if (near > most) {
            best = reading;
            most = near;
        }
    }
    return best;
}

struct suite patterns_read_answers(struct patterns *patterns, const struct suite *suite)
{
    struct suite numbers = *suite;
    numbers.results = calloc(suite->count, sizeof *numbers.results);
    /* A run that dies may stop short of its answer, so the two kinds are read separately. */
    int in_text = choose_reading(suite, VERDICT_NOT_A_NUMBER);
    int before_error = choose_reading(suite, VERDICT_EXIT_STATUS);
    size_t right_before_error = 0;
    struct tally read = {0};
    const struct result *simplest = NULL;
    for (size_t i = 0; i < suite->count && numbers.results != NULL; i++) {
        struct result *run = &numbers.results[i];
        *run = suite->results[i];
        bool has_error = result_is_marked(run) && run->verdict == VERDICT_EXIT_STATUS;
        int reading = has_error ? 0 : -1;
        if (is_text(run)) {
            reading = has_error ? before_error : in_text;
        }
        if (reading < 0 || run->readings[reading] == NO_READING) {
            continue;
        }
        run->number = run->readings[reading];
        run->verdict = run->number == run->expected ? VERDICT_RIGHT : VERDICT_WRONG;
        right_before_error += has_error && !result_has_failed(run);
        if (run->has_text) {
            count_if(&read, true, run);
            keep_simplest_failure(&simplest, run);
        }
    }
    if (read.runs > 0) {
        struct fact wrong = fact_if(read.failed > 0, fact_number("wrong", (long long)read.failed));
        add(patterns, PATTERN_EXTRA_OUTPUT, read.runs, wrong, simplest);
    }
    add_invisible_character(patterns, suite);
    if (right_before_error > 0) {
        add(patterns, PATTERN_NONZERO_EXIT, right_before_error, NO_FACT, NULL);
    }
    return numbers;
}

/* `rest` is the diagnosis of the runs that the latest pattern does not cover. */
static void add_mistakes_elsewhere(struct patterns *patterns, const struct diagnosis *rest,
                                   size_t failed)
{
    struct pattern latest = patterns->items[patterns->count - 1];
    if (rest->conclusion == CONCLUSION_FOUND) {
        struct pattern *added = add(patterns, PATTERN_MISTAKES_ELSEWHERE, failed - latest.covers,
                                    fact_word("except", pattern_ids[latest.id]), NULL);
        memcpy(added->mistakes, rest->mistakes, sizeof rest->mistakes);
        added->mistake_count = rest->mistake_count;
    }
}

static void add_near_miss(struct patterns *patterns, struct near_miss near_miss)
{
    struct pattern *added = add(patterns, PATTERN_NEARLY_EXPLAINED, near_miss.score.failures_met,
                                fact_number("exceptions", (long long)near_miss.score.mismatches),
                                near_miss.score.mismatch);
    added->mistakes[added->mistake_count++] = near_miss.mistake;
}

static void add_kinds_of_board(struct patterns *patterns, const struct counts *counts)
{
    size_t failed = counts->all.failed;
    if (stands_out(counts->won, counts->all)) {
        add(patterns, PATTERN_WON_BOARD, counts->won.failed, NO_FACT, counts->won.exception);
    }
    for (enum turn turn = TURN_BLACK; turn <= TURN_WHITE; turn++) {
        struct tally kind = counts->needs_starter[turn];
        /* Most boards need one starter or the other, so this counts only if it is the rule. */
        if (kind.failed == failed && 2 * kind.failed >= kind.runs &&
            stands_out(kind, counts->all)) {
            add(patterns, PATTERN_NEEDS_STARTER, failed, color_fact(turn), NULL);
        }
    }
    int steps = counts->easiest_failure;
    if (failed >= FAILURES_MIN && steps >= DEEP_STEPS && counts->easiest_run < steps) {
        add(patterns, PATTERN_DEEP_BOARDS, failed, fact_number("steps", steps), NULL);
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
    if (diagnosis_explains_all(&rest) && is_true && blocked.tally.failed >= FAILURES_MIN) {
        add(patterns, PATTERN_BLOCKED_STARTER, blocked.tally.failed, color_fact(blocked.color),
            NULL);
        add_mistakes_elsewhere(patterns, &rest, all.failed);
        return true;
    }
    /* If most failures are on other boards, the blocked starter is probably not the cause. */
    if (is_plain && rightly.tally.failed * BLOCKED_ONE_IN >= all.failed) {
        add(patterns, PATTERN_BLOCKED_STARTER, rightly.tally.failed, color_fact(rightly.color),
            rightly.tally.exception);
    }
    return false;
}

void patterns_find(struct patterns *patterns, const struct suite *suite,
                   const struct diagnosis *diagnosis, struct work *work)
{
    struct counts counts = count_results(suite);
    size_t failed = counts.all.failed;
    if (!counts.outputs_differ && counts.boards_differ && counts.printed.runs >= SAME_OUTPUT_MIN &&
        2 * counts.printed.runs > counts.all.runs) {
        add(patterns, PATTERN_SAME_OUTPUT, counts.printed.failed, NO_FACT,
            counts.printed.exception);
        return;
    }
    if (add_blocked_starter(patterns, suite, diagnosis->fits_unless_blocked, counts.all, work)) {
        return;
    }
    if (counts.timed_out > 0) {
        struct diagnosis rest = diagnose(suite, (struct exclusion){.time_outs = true}, work);
        add(patterns, PATTERN_TOO_SLOW, counts.timed_out, NO_FACT, NULL);
        add_mistakes_elsewhere(patterns, &rest, failed);
        if (diagnosis_explains_all(&rest)) {
            return;
        }
    }
    if (diagnosis->near_miss.mistake.id != MISTAKE_NONE) {
        add_near_miss(patterns, diagnosis->near_miss);
        return;
    }
    add_kinds_of_board(patterns, &counts);
    if (counts.too_high >= FAILURES_MIN && counts.too_low == 0) {
        add(patterns, PATTERN_NEVER_TOO_LOW, counts.too_high, NO_FACT, NULL);
    } else if (counts.too_low >= FAILURES_MIN && counts.too_high == 0) {
        add(patterns, PATTERN_NEVER_TOO_HIGH, counts.too_low, NO_FACT, NULL);
    }
}
