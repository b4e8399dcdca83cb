/* Each take_ function takes a part of the grammar, and returns what follows, or NULL at a fault. */
#include "lib/input/json_check.h"

enum {
    DEPTH_MAX = 16,         /* valid requests nest 5 deep; the rest lets a wrong type be named */
    NUMBER_LENGTH_MAX = 63, /* cJSON reads no further */
};

static inline const char *take_value(struct json_check *check, const char *next, int depth);

static const char *fail(struct json_check *check, const char *place, enum reason reason)
{
    check->value.end = place;
    check->fault = reason;
    return NULL;
}

static const char *expect(struct json_check *check, const char *place, enum term expected)
{
    check->expected = expected;
    return fail(check, place, REASON_UNEXPECTED_CHARACTER);
}

static inline const char *take_space(struct json_check *check, const char *next)
{
    while ((unsigned char)*next <= ' ' && (source_peek(check->source, next) == ' ' ||
                                           *next == '\t' || *next == '\n' || *next == '\r')) {
        next++;
    }
    return next;
}

static inline const char *take_string(struct json_check *check, const char *next)
{
    for (next++;;) {
        while ((signed char)*next > '"' && *next != '\\') { /* these bytes need no second look */
            next++;
        }
        if (source_peek(check->source, next) == '"') {
            return next + 1;
        }
        struct character it = character_at(check->source, next);
        if ((unsigned char)*next < ' ' || it.code >= TEXT_BAD_BYTE) {
            return expect(check, next, TERM_MORE_STRING);
        }
        if (*next == '\\' && it.end == next + 1) { /* it stood for itself, so it is no escape */
            enum reason reason = escaped_unit(next) > 0 ? REASON_LONE_SURROGATE : REASON_NUL_ESCAPE;
            return fail(check, next, escaped_unit(next) < 0 ? REASON_BAD_ESCAPE : reason);
        }
        next = it.end;
    }
}

static const char *take_digits(struct json_check *check, const char *start)
{
    const char *next = start;
    while (source_peek(check->source, next) >= '0' && *next <= '9') {
        next++;
    }
    return next > start ? next : expect(check, next, TERM_DIGIT);
}

static const char *take_number(struct json_check *check, const char *start)
{
    const char *next = start + (*start == '-');
    next = source_peek(check->source, next) == '0' ? next + 1 : take_digits(check, next);
    if (next != NULL && source_peek(check->source, next) == '.') {
        next = take_digits(check, next + 1);
    }
    if (next != NULL && (*next == 'e' || *next == 'E')) {
        char sign = source_peek(check->source, next + 1);
        next = take_digits(check, next + 1 + (sign == '+' || sign == '-'));
    }
    bool is_long = next != NULL && next - start > NUMBER_LENGTH_MAX;
    return is_long ? fail(check, start, REASON_LONG_NUMBER) : next;
}

static const char *take_word(struct json_check *check, const char *start)
{
    const char *word = *start == 't' ? "true" : *start == 'f' ? "false" : "null";
    const char *next = start;
    for (; *word != '\0' && source_peek(check->source, next) == *word; word++) {
        next++;
    }
    return *word == '\0' ? next : expect(check, start, TERM_JSON_VALUE);
}

static const char *take_member(struct json_check *check, const char *name, int depth)
{
    const char *name_end =
        *name == '"' ? take_string(check, name) : expect(check, name, TERM_FIELD_NAME);
    const char *colon = name_end != NULL ? take_space(check, name_end) : NULL;
    if (colon == NULL || *colon != ':') {
        return colon != NULL ? expect(check, colon, TERM_COLON) : NULL;
    }
    const char *value = take_space(check, colon + 1);
    const char *end = take_value(check, value, depth);
    if (depth == 1 && check->members <= FIELDS_MAX) {
        check->names[check->members] = (struct value){'"', name, name_end, 0};
        check->values[check->members++] = (struct value){*value, value, end, check->value.items};
    }
    return end;
}

static const char *take_container(struct json_check *check, const char *next, int depth)
{
    if (depth > DEPTH_MAX) {
        return fail(check, next, REASON_DEEP_NESTING);
    }
    bool is_object = *next == '{';
    char closer = is_object ? '}' : ']';
    size_t items = 0;
    next = take_space(check, next + 1);
    for (bool more = *next != closer; more; items++) {
        const char *end = (is_object ? take_member : take_value)(check, next, depth);
        if (end == NULL) {
            return NULL;
        }
        if (depth == 1 && !is_object && !check->is_list && check->source != NULL) {
            bool is_long = end - next > 2L * BOARD_SIZE_MIN;
            check->is_list = *next == '{' || (is_long && is_board_sized(check->source, next, end));
        }
        next = take_space(check, end);
        more = *next == ',';
        next = more ? take_space(check, next + 1) : next;
    }
    check->value.items = items;
    enum term expected = is_object ? TERM_MORE_MEMBERS : TERM_MORE_ITEMS;
    return *next == closer ? next + 1 : expect(check, next, expected);
}

static inline const char *take_value(struct json_check *check, const char *next, int depth)
{
    bool is_number = *next == '-' || (*next >= '0' && *next <= '9');
    return *next == '"'                   ? take_string(check, next)
           : *next == '[' || *next == '{' ? take_container(check, next, depth + 1)
           : is_number                    ? take_number(check, next)
                                          : take_word(check, next);
}

bool json_check(struct json_check *check, struct source *source, const char *start)
{
    memset(check, 0, offsetof(struct json_check, names));
    check->source = source;
    check->value = (struct value){*start, .start = start};
    const char *end = take_value(check, start, 0);
    check->value.end = end != NULL ? end : check->value.end;
    return end != NULL;
}

bool json_fail(const struct json_check *check)
{
    struct source *source = check->source;
    const char *place = check->value.end;
    struct fact offset = fact_number("offset", (long long)source_offset(source, place));
    if (check->fault != REASON_UNEXPECTED_CHARACTER) {
        bool is_deep = check->fault == REASON_DEEP_NESTING;
        struct fact max = fact_number("max", is_deep ? DEPTH_MAX : NUMBER_LENGTH_MAX);
        bool has_max = is_deep || check->fault == REASON_LONG_NUMBER;
        return source_fail(source, place, check->fault, FACTS(offset, fact_if(has_max, max)));
    }
    int32_t found = *place == '\\' ? '\\' : character_at(source, place).code;
    bool lacks_quotes = check->expected == TERM_FIELD_NAME && strchr(source->first, '"') == NULL;
    bool blames_shell = lacks_quotes || *place == '\'' || strncmp(place, "\\\"", 2) == 0;
    return source_fail(
        source, place, found != 0 ? check->fault : REASON_UNEXPECTED_END,
        FACTS(fact_if(found != 0, fact_character("found", found)), offset,
              fact_term("expected", check->expected),
              fact_if(found != 0 && blames_shell, fact_term("hint", TERM_SHELL_QUOTING))));
}

bool json_fail_at(struct source *source, const char *place, enum term expected)
{
    struct json_check check = {.source = source};
    expect(&check, place, expected);
    return json_fail(&check);
}

struct value json_next_item(struct value array, struct value item)
{
    struct json_check check;
    const char *before = item.start != NULL ? item.end : array.start + 1;
    json_check(&check, NULL, skip_classes(NULL, before, IS_SPACE | IS_BREAK));
    return check.value;
}

const char *value_text(const struct value *value, char *room, size_t size)
{
    if (value->end == NULL) {
        return value->start;
    }
    bool is_string = value->type == '"';
    const char *next = value->start + is_string;
    const char *end = value->end - is_string;
    char *copy = room;
    for (const char *limit = room + size - TEXT_UTF8_MAX - 1; next < end && copy < limit;) {
        if (__builtin_expect((unsigned char)*next > ' ' && *next != '\\', 1)) {
            *copy++ = *next++;
            continue;
        }
        struct character it = character_at(NULL, next);
        bool is_space = !is_string && (it.class & (IS_BLANK | IS_BREAK)) != 0;
        copy += is_space && copy[-1] == ' ' ? 0 : text_encode(is_space ? ' ' : it.code, copy);
        next = it.end;
    }
    memcpy(copy, next < end ? "?" : "\0", sizeof "?");
    return room;
}
