#include "lib/input/json_check.h"

#include "lib/input/character.h"

enum {
    DEPTH_MAX = 16,         /* valid requests nest 5 deep; the rest lets a wrong type be named */
    NUMBER_LENGTH_MAX = 63, /* cJSON reads no further */
};

/* Each step below takes a part of the grammar, and returns what follows it, or NULL at a fault. */
struct scan {
    struct json_check *check;
    struct source *source;
    size_t values; /* so far */
    size_t items;  /* in the array or object that ended last */
};

static inline const char *take_value(struct scan *scan, const char *next, int depth);

static const char *fail_expecting(struct scan *scan, const char *place, enum term expected)
{
    scan->check->span.end = place;
    scan->check->expected = expected;
    scan->check->fault = *place != '\0' ? REASON_UNEXPECTED_CHARACTER : REASON_UNEXPECTED_END;
    return NULL;
}

static const char *fail(struct scan *scan, const char *place, enum reason reason)
{
    fail_expecting(scan, place, TERM_JSON_VALUE);
    scan->check->fault = reason;
    return NULL;
}

/* Takes a character of a string that may be an escape, or may not be allowed. */
static const char *take_character(struct scan *scan, const char *next)
{
    /* Waits for all of it, or for the string's end. The longest is a pair of escapes. */
    for (int i = 0; i < 2 * ESCAPE_LENGTH && scan->source->may_grow; i++) {
        if ((unsigned char)source_peek(scan->source, next + i) < ' ' || next[i] == '"') {
            break;
        }
    }
    struct character it = character_at(next);
    if (*next != '\\') {
        bool is_allowed = it.code >= ' ' && it.code < TEXT_BAD_BYTE;
        return is_allowed ? it.end : fail_expecting(scan, next, TERM_MORE_STRING);
    }
    if (it.end > next + 1) {
        return it.end;
    }
    /* The backslash was taken for itself, so what follows is no valid escape. */
    int32_t unit = escaped_unit(next);
    return fail(scan, next,
                unit < 0    ? REASON_BAD_ESCAPE
                : unit == 0 ? REASON_NUL_ESCAPE
                            : REASON_LONE_SURROGATE);
}

static inline const char *take_string(struct scan *scan, const char *next)
{
    for (next++; next != NULL; next = take_character(scan, next)) {
        /* Every byte that needs a look lies below '#', but for the backslash. */
        while ((signed char)*next > '"' && *next != '\\') {
            next++;
        }
        if (source_peek(scan->source, next) == '"') {
            return next + 1;
        }
    }
    return NULL;
}

static const char *take_digits(struct scan *scan, const char *start)
{
    const char *next = start;
    while (source_peek(scan->source, next) >= '0' && *next <= '9') {
        next++;
    }
    return next > start ? next : fail_expecting(scan, next, TERM_DIGIT);
}

static const char *take_number(struct scan *scan, const char *start)
{
    const char *next = start + (*start == '-');
    next = source_peek(scan->source, next) == '0' ? next + 1 : take_digits(scan, next);
    if (next != NULL && source_peek(scan->source, next) == '.') {
        next = take_digits(scan, next + 1);
    }
    if (next != NULL && (*next == 'e' || *next == 'E')) {
        char sign = source_peek(scan->source, next + 1);
        next = take_digits(scan, next + 1 + (sign == '+' || sign == '-'));
    }
    bool is_long = (next != NULL ? next : scan->check->span.end) - start > NUMBER_LENGTH_MAX;
    return is_long ? fail(scan, start, REASON_LONG_NUMBER) : next;
}

static const char *take_word(struct scan *scan, const char *start)
{
    const char *word = *start == 't' ? "true" : *start == 'f' ? "false" : "null";
    for (size_t i = 0; word[i] != '\0'; i++) {
        if (source_peek(scan->source, start + i) != word[i]) {
            return fail_expecting(scan, start, TERM_JSON_VALUE);
        }
    }
    return start + strlen(word);
}

static const char *take_member(struct scan *scan, const char *name, int depth)
{
    const char *name_end =
        *name == '"' ? take_string(scan, name) : fail_expecting(scan, name, TERM_FIELD_NAME);
    const char *colon = name_end != NULL ? json_skip_space(scan->source, name_end) : NULL;
    if (colon == NULL || *colon != ':') {
        return colon != NULL ? fail_expecting(scan, colon, TERM_COLON) : NULL;
    }
    const char *value = json_skip_space(scan->source, colon + 1);
    size_t before = scan->values;
    const char *end = take_value(scan, value, depth);
    struct json_check *check = scan->check;
    if (depth == 1 && check->member_count <= FIELDS_MAX) {
        check->members[check->member_count++] = (struct json_member){
            {name, name_end, 1, 0}, {value, end, scan->values - before, scan->items}};
    }
    return end;
}

static const char *take_container(struct scan *scan, const char *next, int depth)
{
    if (depth > DEPTH_MAX) {
        return fail(scan, next, REASON_DEEP_NESTING);
    }
    bool is_object = *next == '{';
    char closer = is_object ? '}' : ']';
    size_t items = 0;
    next = json_skip_space(scan->source, next + 1);
    for (bool more = *next != closer; more; items++) {
        next = is_object ? take_member(scan, next, depth) : take_value(scan, next, depth);
        if (next == NULL) {
            return NULL;
        }
        next = json_skip_space(scan->source, next);
        more = *next == ',';
        next = more ? json_skip_space(scan->source, next + 1) : next;
    }
    scan->items = items;
    return *next == closer
               ? next + 1
               : fail_expecting(scan, next, is_object ? TERM_MORE_MEMBERS : TERM_MORE_ITEMS);
}

static inline const char *take_value(struct scan *scan, const char *next, int depth)
{
    scan->values++;
    if (*next == '"') {
        return take_string(scan, next);
    }
    if (*next == '[' || *next == '{') {
        return take_container(scan, next, depth + 1);
    }
    bool is_number = *next == '-' || (*next >= '0' && *next <= '9');
    return is_number ? take_number(scan, next) : take_word(scan, next);
}

bool json_check(struct json_check *check, struct source *source, const char *start)
{
    struct scan scan = {check, source, 0, 0};
    check->member_count = 0;
    const char *end = take_value(&scan, start, 0);
    check->is_valid = end != NULL;
    check->span = (struct json_span){start, end ? end : check->span.end, scan.values, scan.items};
    if (end == NULL && source_is_full(source) &&
        source->end - check->span.end < 2L * ESCAPE_LENGTH) {
        check->fault = REASON_TOO_MANY_VALUES;
    }
    return check->is_valid;
}

bool json_fail(const struct json_check *check, struct source *source, struct problem *problem)
{
    static const int limits[REASON_COUNT] = {[REASON_DEEP_NESTING] = DEPTH_MAX,
                                             [REASON_LONG_NUMBER] = NUMBER_LENGTH_MAX,
                                             [REASON_TOO_MANY_VALUES] = JSON_VALUES_MAX};
    enum reason fault = check->fault;
    const char *place = source->next = check->span.end;
    bool has_found = fault == REASON_UNEXPECTED_CHARACTER;
    bool lacks_quotes = check->expected == TERM_FIELD_NAME && strchr(source->first, '"') == NULL;
    bool blames_shell =
        has_found && (lacks_quotes || *place == '\'' || strncmp(place, "\\\"", 2) == 0);
    return problem_set(
        problem, fault,
        FACTS(fact_if(has_found,
                      fact_character("found", *place == '\\' ? '\\' : character_at(place).code)),
              fact_number("offset", (long long)source_offset(source, place)),
              fact_if(has_found || fault == REASON_UNEXPECTED_END,
                      fact_term("expected", check->expected)),
              fact_if(limits[fault] > 0, fact_number("max", limits[fault])),
              fact_if(blames_shell, fact_term("hint", TERM_SHELL_QUOTING))));
}

bool json_fail_at(struct source *source, const char *place, enum term expected,
                  struct problem *problem)
{
    struct json_check check;
    fail_expecting(&(struct scan){&check, source, 0, 0}, place, expected);
    return json_fail(&check, source, problem);
}

cJSON *json_parse(struct json_span span, size_t values_max, struct field *field,
                  struct problem *problem)
{
    if (span.values > values_max) {
        field_fail(field, problem, REASON_TOO_MANY_VALUES,
                   FACTS(fact_number("max", (long long)values_max)));
        return NULL;
    }
    cJSON *json = cJSON_ParseWithLength(span.start, (size_t)(span.end - span.start));
    if (json == NULL) {
        problem_set_no_memory(problem);
    }
    field->json = json;
    return json;
}

/* A longer name is cut, which no refusal shows. */
static inline const char *read_name(struct json_span span, char name[PROBLEM_POINTER_SIZE])
{
    size_t length = 0;
    for (const char *next = span.start + 1;
         next < span.end - 1 && length + TEXT_UTF8_MAX < PROBLEM_POINTER_SIZE;) {
        struct character it = character_at(next);
        name[length] = *next;
        length += it.end == next + 1 ? 1 : text_encode(it.code, name + length);
        next = it.end;
    }
    name[length] = '\0';
    return name;
}

struct field *json_claim(struct json_span name, struct field *fields, int count,
                         const struct field *parent, struct problem *problem)
{
    char letters[PROBLEM_POINTER_SIZE];
    return fields_claim(fields, count, parent, read_name(name, letters), problem);
}

bool json_claim_members(const struct json_check *object, struct field *fields, int count,
                        const struct field *parent, struct problem *problem)
{
    bool is_valid = true;
    for (size_t i = 0; i < object->member_count; i++) {
        struct problem later;
        struct field *field =
            json_claim(object->members[i].name, fields, count, parent, is_valid ? problem : &later);
        if (field != NULL) {
            field->span = object->members[i].value;
        }
        is_valid &= field != NULL;
    }
    return is_valid;
}

const struct json_span *json_find_member(const struct json_check *object, const char *name)
{
    for (size_t i = 0; i < object->member_count; i++) {
        char letters[PROBLEM_POINTER_SIZE];
        if (strcmp(read_name(object->members[i].name, letters), name) == 0) {
            return &object->members[i].value;
        }
    }
    return NULL;
}
