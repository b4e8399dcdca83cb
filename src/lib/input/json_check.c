#include "lib/input/json_check.h"

#include <stdio.h>

enum {
    NAME_SIZE = PROBLEM_POINTER_SIZE,
    DEPTH_MAX = 16,         /* valid requests nest 5 deep; the rest lets a wrong type be named */
    NUMBER_LENGTH_MAX = 63, /* cJSON reads no further */
    ESCAPE_LENGTH = sizeof "\\u0000" - 1,
    TOKEN_LENGTH_MAX = NUMBER_LENGTH_MAX + 3, /* decides any number, word, escape or character */
};

/* Each step below takes a part of the grammar, and returns what follows it, or NULL at a fault. The
 * NUL at the source's end matches nothing in the grammar, so no step needs a bounds check. */
struct scan {
    struct json_check *check;
    struct source *source;
    size_t values; /* so far */
    size_t items;  /* in the array or object that ended last */
};

static inline const char *take_value(struct scan *scan, const char *next, int depth);

static const char *fail_expecting(struct scan *scan, const char *place, enum term expected)
{
    scan->check->verdict = JSON_INVALID;
    scan->check->span.end = place;
    scan->check->fault = REASON_UNEXPECTED_CHARACTER;
    scan->check->expected = expected;
    return NULL;
}

static const char *fail(struct scan *scan, const char *place, enum reason reason)
{
    fail_expecting(scan, place, TERM_JSON_VALUE);
    scan->check->fault = reason;
    return NULL;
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
    struct text rest = source_text(scan->source, next);
    int32_t character = text_next(&rest);
    return character >= ' ' && character < TEXT_BAD_BYTE
               ? (const char *)rest.next
               : fail_expecting(scan, next, TERM_MORE_STRING);
}

static inline const char *skip_plain_bytes(const char *next)
{
    /* Every byte that needs a look lies below '#', but for the backslash. */
    while ((signed char)*next > '"' && *next != '\\') {
        next++;
    }
    return next;
}

/* Starts at a byte of a string that is not plain. */
static const char *take_rest_of_string(struct scan *scan, const char *next)
{
    while (next != NULL && source_peek(scan->source, next) != '"') {
        if (*next == '\\') {
            source_wait(scan->source, next, (size_t)2 * ESCAPE_LENGTH);
            next = take_escape(scan, next);
        } else {
            source_wait(scan->source, next, (signed char)*next < 0 ? TEXT_UTF8_MAX : 1);
            next = take_character(scan, next);
        }
        next = next != NULL ? skip_plain_bytes(next) : NULL;
    }
    return next != NULL ? next + 1 : NULL;
}

static inline const char *take_string(struct scan *scan, const char *quote)
{
    const char *next = skip_plain_bytes(quote + 1);
    return *next == '"' ? next + 1 : take_rest_of_string(scan, next);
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
    if ((next != NULL ? next : scan->check->span.end) - start > NUMBER_LENGTH_MAX) {
        return fail(scan, start, REASON_LONG_NUMBER);
    }
    return next;
}

static const char *take_word(struct scan *scan, const char *next)
{
    const char *word = *next == 't' ? "true" : *next == 'f' ? "false" : "null";
    return strncmp(next, word, strlen(word)) == 0 ? next + strlen(word)
                                                  : fail_expecting(scan, next, TERM_JSON_VALUE);
}

static const char *take_member(struct scan *scan, const char *name, int depth)
{
    const char *name_end =
        *name == '"' ? take_string(scan, name) : fail_expecting(scan, name, TERM_FIELD_NAME);
    if (name_end == NULL) {
        return NULL;
    }
    const char *colon = source_skip_space(scan->source, name_end);
    if (*colon != ':') {
        return fail_expecting(scan, colon, TERM_COLON);
    }
    const char *value = source_skip_space(scan->source, colon + 1);
    size_t values_before = scan->values;
    const char *end = take_value(scan, value, depth);
    struct json_check *check = scan->check;
    if (depth == 1 && check->member_count < JSON_MEMBERS_KEPT) {
        check->members[check->member_count++] = (struct json_member){
            {name, name_end, 1, 0}, {value, end, scan->values - values_before, scan->items}};
    }
    return end;
}

static inline const char *take_container(struct scan *scan, const char *next, int depth)
{
    if (depth > DEPTH_MAX) {
        return fail(scan, next, REASON_DEEP_NESTING);
    }
    bool is_object = *next == '{';
    char closer = is_object ? '}' : ']';
    size_t items = 0;
    next = source_skip_space(scan->source, next + 1);
    for (bool more = *next != closer; more; items++) {
        next = is_object ? take_member(scan, next, depth) : take_value(scan, next, depth);
        if (next == NULL) {
            return NULL;
        }
        next = source_skip_space(scan->source, next);
        more = *next == ',';
        next = more ? source_skip_space(scan->source, next + 1) : next;
    }
    scan->items = items;
    return *next == closer
               ? next + 1
               : fail_expecting(scan, next, is_object ? TERM_MORE_MEMBERS : TERM_MORE_ITEMS);
}

static const char *take_unquoted(struct scan *scan, const char *next, int depth)
{
    if (*next == '[' || *next == '{') {
        return take_container(scan, next, depth + 1);
    }
    bool is_number = *next == '-' || (*next >= '0' && *next <= '9');
    source_wait(scan->source, next, is_number ? TOKEN_LENGTH_MAX : strlen("false"));
    return is_number ? take_number(scan, next) : take_word(scan, next);
}

static inline const char *take_value(struct scan *scan, const char *next, int depth)
{
    scan->values++;
    return *next == '"' ? take_string(scan, next) : take_unquoted(scan, next, depth);
}

bool json_check(struct json_check *check, struct source *source, const char *start)
{
    struct scan scan = {check, source, 0, 0};
    check->verdict = JSON_VALID;
    check->member_count = 0;
    const char *end = take_value(&scan, start, 0);
    check->span =
        (struct json_span){start, end != NULL ? end : check->span.end, scan.values, scan.items};
    if (end == NULL && scan.values > JSON_VALUES_MAX && source_is_full(source) &&
        source->end - check->span.end < TOKEN_LENGTH_MAX) {
        check->verdict = JSON_TOO_LONG;
    }
    return end != NULL;
}

bool json_check_alone(struct json_check *check, struct source *source, const char *start)
{
    if (!json_check(check, source, start)) {
        return false;
    }
    const char *behind = check->span.end + strspn(check->span.end, " \t\r\n");
    return behind == source->end ||
           fail_expecting(&(struct scan){check, source, 0, 0}, behind, TERM_END) != NULL;
}

static bool shell_took_quotes(const struct source *source, const char *fault)
{
    bool lost = memchr(source->first, '"', (size_t)(source->end - source->first)) == NULL &&
                strpbrk(source->first, ":,") != NULL;
    return lost || *fault == '\'' || (*fault == '\\' && fault[1] == '"');
}

bool json_fail_at(struct source *source, const char *place, enum term expected,
                  struct problem *problem)
{
    source->next = place;
    struct text rest = source_text(source, place);
    int32_t character = text_next(&rest);
    bool ended = character == TEXT_EXHAUSTED;
    return problem_set(
        problem, ended ? REASON_UNEXPECTED_END : REASON_UNEXPECTED_CHARACTER,
        FACTS(fact_if(!ended, fact_character("found", character)),
              fact_number("offset", (long long)source_offset(source, place)),
              fact_term("expected", expected),
              fact_if(shell_took_quotes(source, place), fact_term("hint", TERM_SHELL_QUOTING))));
}

bool json_fail(const struct json_check *check, struct source *source, struct problem *problem)
{
    if (check->fault == REASON_UNEXPECTED_CHARACTER) {
        return json_fail_at(source, check->span.end, check->expected, problem);
    }
    source->next = check->span.end;
    bool deep = check->fault == REASON_DEEP_NESTING;
    struct fact limit = fact_number("max", deep ? DEPTH_MAX : NUMBER_LENGTH_MAX);
    return problem_set(problem, check->fault,
                       FACTS(fact_number("offset", (long long)source_offset(source, source->next)),
                             fact_if(deep || check->fault == REASON_LONG_NUMBER, limit)));
}

cJSON *json_parse_any_size(struct json_span span, struct problem *problem)
{
    cJSON *json = cJSON_ParseWithLength(span.start, (size_t)(span.end - span.start));
    if (json == NULL) {
        problem_set_no_memory(problem);
    }
    return json;
}

cJSON *json_parse(struct json_span span, struct problem *problem)
{
    if (span.values > JSON_VALUES_MAX) {
        problem_set(problem, REASON_TOO_MANY_VALUES, FACTS(fact_number("max", JSON_VALUES_MAX)));
        return NULL;
    }
    return json_parse_any_size(span, problem);
}

/* A longer name is cut, which no refusal shows. False if memory runs out. */
static bool read_name(struct json_span span, char name[NAME_SIZE], struct problem *problem)
{
    const char *letters = span.start + 1;
    size_t length = (size_t)(span.end - 1 - letters);
    if (length < NAME_SIZE && memchr(letters, '\\', length) == NULL) {
        memcpy(name, letters, length);
        name[length] = '\0';
        return true;
    }
    cJSON *json = json_parse(span, problem);
    snprintf(name, NAME_SIZE, "%s", json != NULL ? json->valuestring : "");
    cJSON_Delete(json);
    return json != NULL;
}

struct field *json_claim(struct json_span name, struct field *fields, int count,
                         const struct field *parent, struct problem *problem)
{
    char letters[NAME_SIZE];
    return read_name(name, letters, problem) ? fields_claim(fields, count, parent, letters, problem)
                                             : NULL;
}

const struct json_member *json_find_member(const struct json_check *object, const char *name)
{
    for (size_t i = 0; i < object->member_count; i++) {
        char letters[NAME_SIZE];
        struct problem ignored;
        if (read_name(object->members[i].name, letters, &ignored) && strcmp(letters, name) == 0) {
            return &object->members[i];
        }
    }
    return NULL;
}
