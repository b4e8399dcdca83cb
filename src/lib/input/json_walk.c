#include "lib/input/json_walk.h"

/* With one loop whose step depends on the byte, each byte would wait for the one before it. */
static const char *skip_string(const char *string)
{
    for (const char *next = string + 1;; next += strlen("\\n")) {
        while (*next != '"' && *next != '\\') {
            next++;
        }
        if (*next == '"') {
            return next + 1;
        }
    }
}

/* A number, true, false or null. */
static const char *skip_scalar(const char *value)
{
    const char *next = value;
    while ((unsigned char)*next > ' ' && *next != ',' && *next != ']' && *next != '}') {
        next++;
    }
    return next;
}

const char *json_skip_value(const char *value)
{
    if (*value != '[' && *value != '{') {
        return *value == '"' ? skip_string(value) : skip_scalar(value);
    }
    const char *next = value + 1;
    for (int depth = 1; depth > 0;) {
        if (*next == '"') {
            next = skip_string(next);
        } else {
            depth += (*next == '[' || *next == '{') - (*next == ']' || *next == '}');
            next++;
        }
    }
    return next;
}

const char *json_first(const char *container)
{
    const char *first = json_skip_space(container + 1);
    return *first == ']' || *first == '}' ? NULL : first;
}

const char *json_next(const char *value)
{
    const char *behind = json_skip_space(json_skip_value(value));
    return *behind == ',' ? json_skip_space(behind + 1) : NULL;
}

struct text json_string_text(const char *string)
{
    size_t length = (size_t)(skip_string(string) - string) - strlen("\"\"");
    bool escaped = memchr(string + 1, '\\', length) != NULL;
    return text_of(string + 1, length, escaped ? TEXT_JSON_STRING : TEXT_UTF8);
}

static const char *value_of_member(const char *member)
{
    const char *colon = json_skip_space(skip_string(member));
    return json_skip_space(colon + 1);
}

const char *json_read_name(const char *member, char name[JSON_NAME_SIZE])
{
    struct text text = json_string_text(member);
    size_t length = 0;
    if (text.encoding == TEXT_UTF8 && text.end - text.next < JSON_NAME_SIZE) {
        length = (size_t)(text.end - text.next);
        memcpy(name, text.next, length);
    } else {
        while (text.next != text.end && length + TEXT_UTF8_MAX < JSON_NAME_SIZE) {
            length += text_encode(text_next(&text), name + length);
        }
    }
    name[length] = '\0';
    return value_of_member(member);
}

const char *json_find_member(const char *object, const char *name)
{
    for (const char *member = json_first(object); member != NULL;) {
        char found[JSON_NAME_SIZE];
        const char *value = json_read_name(member, found);
        if (strcmp(found, name) == 0) {
            return value;
        }
        member = json_next(value);
    }
    return NULL;
}

int json_count_items(const char *array)
{
    int count = 0;
    for (const char *item = json_first(array); item != NULL; item = json_next(item)) {
        count++;
    }
    return count;
}

size_t json_count_values(const char *value)
{
    size_t count = 1;
    const char *item = *value == '[' || *value == '{' ? json_first(value) : NULL;
    while (item != NULL) {
        item = *value == '{' ? value_of_member(item) : item;
        count += json_count_values(item);
        item = json_next(item);
    }
    return count;
}
