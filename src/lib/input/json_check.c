#include "lib/input/json_check.h"

enum {
    DEPTH_MAX = 16,         /* valid requests nest 5 deep; the rest lets a wrong type be named */
    NUMBER_LENGTH_MAX = 63, /* cJSON reads no further */
    ESCAPE_LENGTH = sizeof "\\u0000" - 1,
};

/* Each step below takes one token, and returns what follows it, or NULL at a fault. The NUL at
 * `end` matches nothing in the grammar, so no step needs a bounds check. */
struct scan {
    struct json_checker *checker;
    const char *start;
    const char *end;
    bool complete;

    const char *fault; /* where it is */
    enum reason reason;
    enum term wanted;
};

void json_check_start(struct json_checker *checker)
{
    memset(checker, 0, offsetof(struct json_checker, members[1]));
    checker->result = JSON_CUT_SHORT;
    checker->expected = TERM_JSON_VALUE;
}

void json_check_start_within_object(struct json_checker *checker)
{
    json_check_start(checker);
    checker->expected = TERM_MORE_MEMBERS;
    checker->depth = 1;
    checker->objects = 1;
}

static const char *fail(struct scan *scan, const char *place, enum reason reason)
{
    scan->fault = place;
    scan->reason = reason;
    return NULL;
}

static const char *fail_expecting(struct scan *scan, const char *place, enum term wanted)
{
    scan->wanted = wanted;
    return fail(scan, place,
                place == scan->end ? REASON_UNEXPECTED_END : REASON_UNEXPECTED_CHARACTER);
}

/* The UTF-16 unit that an escape such as \u00e9 stands for, or -1. */
static int escaped_unit(const char *escape)
{
    if (escape[0] != '\\' || escape[1] != 'u') {
        return -1;
    }
    int unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        int digit = text_hex_digit(escape[i]);
        if (digit < 0) {
            return -1;
        }
        unit = unit * 16 + digit;
    }
    return unit;
}

static const char *take_escape(struct scan *scan, const char *next)
{
    if (next[1] != '\0' && strchr("\"\\/bfnrt", next[1]) != NULL) {
        return next + 2;
    }
    int unit = escaped_unit(next);
    if (unit <= 0) {
        return fail(scan, next, unit < 0 ? REASON_BAD_ESCAPE : REASON_NUL_ESCAPE);
    }
    bool high = (unit & 0xFC00) == 0xD800;
    bool low = (unit & 0xFC00) == 0xDC00;
    if (low || (high && (escaped_unit(next + ESCAPE_LENGTH) & 0xFC00) != 0xDC00)) {
        return fail(scan, next, REASON_LONE_SURROGATE);
    }
    return next + (high ? 2 * ESCAPE_LENGTH : ESCAPE_LENGTH);
}

static const char *take_character(struct scan *scan, const char *next)
{
    struct text rest = text_of(next, (size_t)(scan->end - next), TEXT_UTF8);
    int32_t character = text_next(&rest);
    return character >= ' ' && character < TEXT_BAD_BYTE
               ? (const char *)rest.next
               : fail_expecting(scan, next, TERM_MORE_STRING);
}

static const char *take_digits(struct scan *scan, const char *next)
{
    size_t count = strspn(next, "0123456789");
    return count > 0 ? next + count : fail_expecting(scan, next, TERM_DIGIT);
}

static const char *take_number(struct scan *scan, const char *start)
{
    const char *next = start + (*start == '-');
    next = *next == '0' ? next + 1 : take_digits(scan, next);
    if (next != NULL && *next == '.') {
        next = take_digits(scan, next + 1);
    }
    if (next != NULL && (*next == 'e' || *next == 'E')) {
        next = take_digits(scan, next + 1 + (next[1] == '+' || next[1] == '-'));
    }
    if ((next != NULL ? next : scan->fault) - start > NUMBER_LENGTH_MAX) {
        return fail(scan, start, REASON_LONG_NUMBER);
    }
    /* Only what follows a number shows that it has ended. */
    return next == scan->end && !scan->complete ? fail_expecting(scan, next, TERM_DIGIT) : next;
}

static const char *take_word(struct scan *scan, const char *next)
{
    const char *word = *next == 't' ? "true" : *next == 'f' ? "false" : "null";
    return strncmp(next, word, strlen(word)) == 0 ? next + strlen(word)
                                                  : fail_expecting(scan, next, TERM_JSON_VALUE);
}

static enum term term_after_value(const struct json_checker *checker)
{
    if (checker->depth == 0) {
        return TERM_END;
    }
    return (checker->objects & 1) != 0 ? TERM_MORE_MEMBERS : TERM_MORE_ITEMS;
}

static inline const char *skip_plain_bytes(const char *next)
{
    /* Every byte that needs a look lies below '#', but for the backslash. */
    while (((signed char)*next > '"' && *next != '\\') || *next == ' ' || *next == '!') {
        next++;
    }
    return next;
}

/* A string is taken in runs, so that a long one that arrives slowly is read only once. */
static inline const char *take_in_string(struct scan *scan, const char *start)
{
    const char *next = skip_plain_bytes(start);
    if (*next == '"') {
        struct json_checker *checker = scan->checker;
        checker->expected = checker->in_name ? TERM_COLON : term_after_value(checker);
        return next + 1;
    }
    if (next != start) {
        return next;
    }
    return *next == '\\' ? take_escape(scan, next) : take_character(scan, next);
}

static struct json_member *member_at(struct json_checker *checker, size_t index)
{
    return &checker->members[index < JSON_MEMBERS_KEPT ? index : JSON_MEMBERS_KEPT];
}

/* Counts a value that starts here, and so many strings that have been taken within it. */
static inline void count_value(struct scan *scan, const char *value, size_t strings)
{
    struct json_checker *checker = scan->checker;
    checker->values += 1 + strings;
    if (checker->depth == 0) {
        checker->items = strings;
    } else if (checker->depth == 1) {
        struct json_member *member = member_at(checker, checker->items++);
        member->value = (size_t)(value - scan->start);
        member->values = 1 + strings;
        member->items = strings;
    } else {
        struct json_member *member = member_at(checker, checker->items - 1);
        member->values += 1 + strings;
        member->items += checker->depth == 2;
    }
}

/* A short cut for nearly every board: takes a whole array if it has only strings of plain ASCII. */
static const char *take_plain_array(struct scan *scan, const char *array)
{
    const char *next = array;
    size_t strings = 0;
    do {
        next = json_skip_space(next + 1);
        if (*next != '"') {
            return NULL;
        }
        next = skip_plain_bytes(next + 1);
        if (*next != '"') {
            return NULL;
        }
        next = json_skip_space(next + 1);
        strings++;
    } while (*next == ',');
    if (*next != ']') {
        return NULL;
    }
    count_value(scan, array, strings);
    scan->checker->expected = term_after_value(scan->checker);
    return next + 1;
}

static const char *take_value(struct scan *scan, const char *next)
{
    struct json_checker *checker = scan->checker;
    if (*next == '"') {
        count_value(scan, next, 0);
        checker->in_name = false;
        checker->expected = TERM_MORE_STRING;
        return next + 1;
    }
    if (*next == '[' || *next == '{') {
        if (checker->depth == DEPTH_MAX) {
            return fail(scan, next, REASON_DEEP_NESTING);
        }
        const char *behind = *next == '[' ? take_plain_array(scan, next) : NULL;
        if (behind != NULL) {
            return behind;
        }
        count_value(scan, next, 0);
        checker->opened_at = (size_t)(next + 1 - scan->start);
        checker->depth++;
        checker->objects = checker->objects << 1 | (*next == '{');
        checker->expected = *next == '{' ? TERM_FIELD_NAME : TERM_JSON_VALUE;
        return next + 1;
    }
    bool is_number = *next == '-' || (*next >= '0' && *next <= '9');
    const char *behind = is_number ? take_number(scan, next) : take_word(scan, next);
    if (behind != NULL) {
        count_value(scan, next, 0);
        checker->expected = term_after_value(checker);
    }
    return behind;
}

static const char *take_token(struct scan *scan, const char *next)
{
    struct json_checker *checker = scan->checker;
    enum term expected = checker->expected;
    bool in_object = (checker->objects & 1) != 0;
    bool between = expected == TERM_MORE_ITEMS || expected == TERM_MORE_MEMBERS;
    if (between && *next == ',') {
        checker->expected = in_object ? TERM_FIELD_NAME : TERM_JSON_VALUE;
        return next + 1;
    }
    if (*next == (in_object ? '}' : ']') &&
        (between ||
         (checker->depth > 0 && json_skip_space(scan->start + checker->opened_at) == next))) {
        checker->depth--;
        checker->objects >>= 1;
        checker->expected = term_after_value(checker);
        return next + 1;
    }
    if (expected == TERM_JSON_VALUE) {
        return take_value(scan, next);
    }
    if (expected == TERM_FIELD_NAME && *next == '"') {
        if (checker->depth == 1) {
            member_at(checker, checker->items)->name = (size_t)(next - scan->start);
        }
        checker->in_name = true;
        checker->expected = TERM_MORE_STRING;
        return next + 1;
    }
    if (expected == TERM_COLON && *next == ':') {
        checker->expected = TERM_JSON_VALUE;
        return next + 1;
    }
    return fail_expecting(scan, next, expected);
}

/* A fault this near the end may be only a word or an escape whose rest has yet to arrive. */
static bool may_be_cut_short(const struct scan *scan)
{
    size_t rest = (size_t)(scan->end - scan->fault);
    return !scan->complete && rest < (size_t)2 * ESCAPE_LENGTH &&
           memchr(scan->fault, '\n', rest) == NULL;
}

enum json_result json_check(struct json_checker *checker, const char *value, const char *end,
                            bool complete)
{
    struct scan scan = {checker, value, end, complete, .fault = value};
    const char *next = value + checker->length;
    while (checker->result == JSON_CUT_SHORT) {
        const char *behind = NULL;
        if (checker->expected == TERM_MORE_STRING) {
            behind = take_in_string(&scan, next);
        } else {
            next = json_skip_space(next);
            behind = take_token(&scan, next);
        }
        if (behind == NULL && may_be_cut_short(&scan)) {
            break;
        }
        next = behind != NULL ? behind : scan.fault;
        if (behind == NULL) {
            json_check_refuse(checker, 0, scan.wanted);
            checker->fault = scan.reason;
        } else if (checker->expected == TERM_END) {
            checker->result = JSON_VALID;
        }
    }
    checker->length = (size_t)(next - value);
    return checker->result;
}

void json_check_refuse(struct json_checker *checker, size_t length, enum term expected)
{
    checker->result = JSON_INVALID;
    checker->length = length;
    checker->expected = expected;
    checker->fault = REASON_UNEXPECTED_CHARACTER;
}

static bool shell_took_quotes(struct text text, const char *fault)
{
    const char *start = (const char *)text.next;
    bool lost =
        memchr(start, '"', (size_t)(text.end - text.next)) == NULL && strpbrk(start, ":,") != NULL;
    return lost || *fault == '\'' || (*fault == '\\' && fault[1] == '"');
}

bool json_check_describe(const struct json_checker *checker, struct text text, const char *value,
                         size_t offset, struct problem *problem)
{
    enum reason reason = checker->fault;
    struct fact place = fact_number("offset", (long long)offset + (long long)checker->length);
    if (reason != REASON_UNEXPECTED_CHARACTER && reason != REASON_UNEXPECTED_END) {
        bool deep = reason == REASON_DEEP_NESTING;
        struct fact limit = fact_number("max", deep ? DEPTH_MAX : NUMBER_LENGTH_MAX);
        return problem_set(problem, reason,
                           FACTS(place, fact_if(deep || reason == REASON_LONG_NUMBER, limit)));
    }
    const char *fault = value + checker->length;
    struct text rest = text_of(fault, (size_t)((const char *)text.end - fault), TEXT_UTF8);
    int32_t character = text_next(&rest);
    bool ended = character == TEXT_EXHAUSTED;
    return problem_set(
        problem, ended ? REASON_UNEXPECTED_END : REASON_UNEXPECTED_CHARACTER,
        FACTS(fact_if(!ended, fact_character("found", character)), place,
              fact_term("expected", checker->expected),
              fact_if(shell_took_quotes(text, fault), fact_term("hint", TERM_SHELL_QUOTING))));
}
