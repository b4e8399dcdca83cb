#include "lib/check/patterns.h"

#include <stdlib.h>
#include <string.h>

enum {
    FAILURES_MIN = 2, /* one failure has everything in common with itself */
    SAME_OUTPUT_MIN = 5,
    BLOCKED_ONE_IN = 3,
    NEAR_ONE_IN = 5, /* even a search that takes the first win is near the answer so often */
    NEAR_ONE_IN_AFTER_ERROR = 2, /* a program that dies may have printed only debugging lines */
    DEEP_STEPS = 4,              /* a shorter search does not reach a limit or fill a visited set */
};

/* The runs of one kind. */
struct tally {
    size_t runs;
    size_t failed;
    const struct result *simplest;  /* of those failures, or NULL */
    const struct result *exception; /* the simplest failure of another kind, or NULL */
};

static void count_if(struct tally *tally, bool belongs, const struct result *result)
{
    tally->runs += belongs;
    tally->failed += belongs && result_has_failed(result);
    const struct result **kept = belongs ? &tally->simplest : &tally->exception;
    if (result_has_failed(result) && (*kept == NULL || result->expected < (*kept)->expected)) {
        *kept = result;
    }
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
static struct pattern *add(struct patterns *patterns, const char *id, size_t covers,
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

/* Counts the outputs that have the same kind of invisible character as the first to have any. */
static void add_invisible_character(struct patterns *patterns, const struct suite *suite)
{
    const char *kind = NULL;
    size_t covers = 0;
    for (const struct result *run = suite->results; run < suite->results + suite->count; run++) {
        kind = kind != NULL ? kind : run->invisible;
        covers += run->invisible != NULL && strcmp(run->invisible, kind) == 0;
    }
    if (kind != NULL) {
        add(patterns, "invisible_character", covers, fact_word("kind", kind), NULL);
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
        bool counts = run->has_text && run->verdict == verdict;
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

void patterns_read_answers(struct patterns *patterns, struct suite *suite)
{
    /* A run that dies may stop short of its answer, so the two kinds are read separately. */
    int in_text = choose_reading(suite, VERDICT_NOT_A_NUMBER);
    int before_error = choose_reading(suite, VERDICT_EXIT_STATUS);
    size_t right_before_error = 0;
    struct tally read = {0};
    for (struct result *run = suite->results; run < suite->results + suite->count; run++) {
        bool has_error = run->verdict == VERDICT_EXIT_STATUS;
        int reading = has_error ? 0 : -1;
        if (run->has_text) {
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
        }
    }
    if (read.runs > 0) {
        struct fact wrong = fact_if(read.failed > 0, fact_number("wrong", (long long)read.failed));
        add(patterns, "extra_output", read.runs, wrong, read.simplest);
    }
    add_invisible_character(patterns, suite);
    if (right_before_error > 0) {
        add(patterns, "nonzero_exit", right_before_error, NO_FACT, NULL);
    }
}

/* `rest` is the diagnosis of the runs that the latest pattern does not cover. */
static void add_mistakes_elsewhere(struct patterns *patterns, const struct diagnosis *rest,
                                   size_t failed)
{
    struct pattern latest = patterns->items[patterns->count - 1];
    if (rest->conclusion == CONCLUSION_FOUND) {
        struct pattern *added = add(patterns, "mistakes_elsewhere", failed - latest.covers,
                                    fact_word("except", latest.id), NULL);
        memcpy(added->mistakes, rest->mistakes, sizeof rest->mistakes);
        added->mistake_count = rest->mistake_count;
    }
}

static void add_near_miss(struct patterns *patterns, struct near_miss near_miss)
{
    struct pattern *added = add(patterns, "nearly_explained", near_miss.score.failures_met,
                                fact_number("exceptions", (long long)near_miss.score.mismatches),
                                near_miss.score.mismatch);
    added->mistakes[added->mistake_count++] = near_miss.mistake;
}

/* Returns whether the program prints one thing, for boards with different answers. */
static bool add_same_output(struct patterns *patterns, const struct suite *suite)
{
    struct tally printed = {0};
    const struct result *first = NULL;
    bool answers_differ = false;
    for (const struct result *run = suite->results; run < suite->results + suite->count; run++) {
        bool has_printed = result_is_number(run) || run->verdict == VERDICT_NOT_A_NUMBER;
        count_if(&printed, has_printed, run);
        if (has_printed) {
            first = first != NULL ? first : run;
            answers_differ |= run->expected != first->expected;
            if (run->hash != first->hash) {
                return false;
            }
        }
    }
    if (!answers_differ || printed.runs < SAME_OUTPUT_MIN || 2 * printed.runs <= suite->count) {
        return false;
    }
    add(patterns, "same_output", printed.failed, NO_FACT, printed.exception);
    return true;
}

static void add_kinds_of_board(struct patterns *patterns, const struct suite *suite,
                               struct tally all)
{
    struct tally won = {0};
    struct tally needs_starter[TURN_COUNT] = {{0}};
    int easiest_run = INT_MAX;
    for (const struct result *run = suite->results; run < suite->results + suite->count; run++) {
        count_if(&won, run->expected == 0, run);
        count_if(&needs_starter[TURN_BLACK],
                 table_steps(suite->table, run->board, TURN_WHITE) != run->expected, run);
        count_if(&needs_starter[TURN_WHITE],
                 table_steps(suite->table, run->board, TURN_BLACK) != run->expected, run);
        easiest_run = least(easiest_run, run->expected);
    }
    if (stands_out(won, all)) {
        add(patterns, "won_board", won.failed, NO_FACT, won.exception);
    }
    for (enum turn turn = TURN_BLACK; turn <= TURN_WHITE; turn++) {
        struct tally kind = needs_starter[turn];
        /* Most boards need one starter or the other, so this counts only if it is the rule. */
        if (kind.failed == all.failed && 2 * kind.failed >= kind.runs && stands_out(kind, all)) {
            add(patterns, "needs_starter", all.failed, color_fact(turn), NULL);
        }
    }
    int steps = all.failed >= FAILURES_MIN ? all.simplest->expected : 0;
    if (steps >= DEEP_STEPS && easiest_run < steps) {
        add(patterns, "deep_boards", all.failed, fact_number("steps", steps), NULL);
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
    for (const struct result *run = suite->results; run < suite->results + suite->count; run++) {
        bool black = game_blocks(&game, run->board, COLOR_BLACK);
        bool white = game_blocks(&game, run->board, COLOR_WHITE);
        count_if(&tallies[TURN_BLACK], black, run);
        count_if(&tallies[TURN_WHITE], white, run);
        count_if(&tallies[TURN_ANY], black || white, run);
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
                                const struct rules *likely, struct tally all, struct work *work)
{
    const struct rules right = {0};
    struct blocked rightly = count_blocked(suite, right);
    bool is_plain = stands_out(rightly.tally, all);
    if (!is_plain && likely == NULL &&
        !stands_out(count_blocked(suite, (struct rules){.changes = RULE_BLANK_MOVES}).tally, all)) {
        return false;
    }
    struct rules rules = likely != NULL ? *likely : right;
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
        add(patterns, "blocked_starter", blocked.tally.failed, color_fact(blocked.color), NULL);
        add_mistakes_elsewhere(patterns, &rest, all.failed);
        return true;
    }
    /* If most failures are on other boards, the blocked starter is probably not the cause. */
    if (is_plain && rightly.tally.failed * BLOCKED_ONE_IN >= all.failed) {
        add(patterns, "blocked_starter", rightly.tally.failed, color_fact(rightly.color),
            rightly.tally.exception);
    }
    return false;
}

void patterns_find(struct patterns *patterns, const struct suite *suite,
                   const struct diagnosis *diagnosis, struct work *work)
{
    struct tally all = {0};
    size_t timed_out = 0;
    size_t too_high = 0;
    size_t too_low = 0;
    for (const struct result *run = suite->results; run < suite->results + suite->count; run++) {
        count_if(&all, true, run);
        timed_out += run->verdict == VERDICT_TIME_OUT;
        too_high += result_is_number(run) && run->number > run->expected;
        too_low += result_is_number(run) && run->number < run->expected;
    }
    if (add_same_output(patterns, suite) ||
        add_blocked_starter(patterns, suite, diagnosis->fits_unless_blocked, all, work)) {
        return;
    }
    if (timed_out > 0) {
        struct diagnosis rest = diagnose(suite, (struct exclusion){.time_outs = true}, work);
        add(patterns, "too_slow", timed_out, NO_FACT, NULL);
        add_mistakes_elsewhere(patterns, &rest, all.failed);
        if (diagnosis_explains_all(&rest)) {
            return;
        }
    }
    if (diagnosis->near_miss.mistake.id != NULL) {
        add_near_miss(patterns, diagnosis->near_miss);
        return;
    }
    add_kinds_of_board(patterns, suite, all);
    if (too_high >= FAILURES_MIN && too_low == 0) {
        add(patterns, "never_too_low", too_high, NO_FACT, NULL);
    } else if (too_low >= FAILURES_MIN && too_high == 0) {
        add(patterns, "never_too_high", too_low, NO_FACT, NULL);
    }
}
