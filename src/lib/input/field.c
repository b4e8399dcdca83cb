#include "lib/input/field.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>

enum { WORD_SIZE = PROBLEM_POINTER_SIZE }; /* no refusal shows more of a name or a value */

/* Writes an RFC 6901 pointer. A step that does not fit is left off whole, because half of one would
 * point elsewhere and could end in half a character. */
static void write_pointer(const struct field *field, struct buffer *out)
{
    if (field->parent != NULL) {
        write_pointer(field->parent, out);
    }
    if (field->name == NULL) {
        buffer_add_char(out, '/');
        buffer_add_number(out, field->index);
    } else if (out->length + 1 + 2 * strlen(field->name) < PROBLEM_POINTER_SIZE) {
        buffer_add_char(out, '/');
        for (const char *next = field->name; *next != '\0'; next++) {
            const char *escape = *next == '~' ? "~0" : *next == '/' ? "~1" : NULL;
            buffer_add(out, escape != NULL ? escape : next, escape != NULL ? 2 : 1);
        }
    }
}

bool field_blame(const struct field *field)
{
    struct buffer out = buffer_over(field->problem->pointer, PROBLEM_POINTER_SIZE);
    write_pointer(field, &out);
    buffer_string(&out);
    return false;
}

bool field_fail(const struct field *field, enum reason reason, struct facts facts)
{
    problem_set(field->problem, reason, facts);
    return field_blame(field);
}

bool fields_give(struct field *fields, int count, const char *name, struct value value,
                 bool is_quiet)
{
    const char *known[FIELDS_MAX];
    enum reason reason = REASON_UNKNOWN_FIELD;
    for (int i = 0; i < count; i++) {
        known[i] = fields[i].name;
        bool is_named = *known[i] == *name && strcmp(known[i], name) == 0;
        if (is_named && fields[i].value.type == 0) {
            fields[i].value = value;
            return true;
        }
        reason = is_named ? REASON_REPEATED_FIELD : reason;
    }
    struct field wrong = {name, .parent = fields->parent, .problem = fields->problem};
    return !is_quiet &&
           field_fail(&wrong, reason,
                      FACTS(fact_quote("found", name), fact_list("expected", known, count)));
}

bool fields_fill(struct field *fields, int count, const struct json_check *object, bool is_quiet)
{
    bool is_valid = true;
    for (int i = 0; i < object->members; i++) {
        char room[WORD_SIZE];
        const char *name = value_text(&object->names[i], room, sizeof room);
        is_valid &= fields_give(fields, count, name, object->values[i], is_quiet || !is_valid);
    }
    return is_valid;
}

/* After the strict check, only a lack of memory can make cJSON fail. */
static bool parse(const struct field *field, cJSON **json)
{
    const struct value *value = &field->value;
    *json = cJSON_ParseWithLength(value->start, (size_t)(value->end - value->start));
    return *json != NULL || problem_set_no_memory(field->problem);
}

/* Names the field, and shows its value if that is short, and its type if the value does not. */
static bool fail_value(const struct field *field, enum reason reason, struct facts wanted)
{
    static const enum term types[] = {
        ['"'] = TERM_STRING, ['['] = TERM_ARRAY, ['n'] = TERM_NULL, ['{'] = TERM_OBJECT};
    char room[WORD_SIZE];
    int type = field->value.type;
    const char *found = value_text(&field->value, room, sizeof room);
    bool is_literal = type != 0 && type != VALUE_TEXT && types[type] == 0;
    cJSON *json = NULL;
    if (is_literal && !parse(field, &json)) {
        return false;
    }
    /* A client may be unable to read back a number that no double holds. */
    bool is_huge = is_literal && (json->valuedouble > DBL_MAX || json->valuedouble < -DBL_MAX);
    enum term term = is_huge ? TERM_NUMBER : types[type];
    cJSON_Delete(json);
    struct fact which =
        field->name ? fact_word("field", field->name) : fact_number("index", field->index);
    field_fail(field, reason,
               FACTS(which, fact_if(type == '"' || type == VALUE_TEXT, fact_quote("found", found)),
                     fact_if(is_literal && term == 0, fact_literal("found", found)),
                     fact_if(term != 0, fact_term("found_type", term))));
    problem_add_facts(field->problem, wanted);
    return false;
}

bool field_fail_type(const struct field *field, enum term expected)
{
    enum reason reason = field->value.type == 0 ? REASON_MISSING_FIELD : REASON_WRONG_TYPE;
    return fail_value(field, reason, FACTS(fact_term("expected", expected)));
}

const char *field_read_text(const struct field *field, enum term expected, cJSON **owner)
{
    if (field->value.type == '"') {
        return parse(field, owner) ? cJSON_GetStringValue(*owner) : NULL;
    }
    return field->value.type == VALUE_TEXT || field_fail_type(field, expected) ? field->value.start
                                                                               : NULL;
}

bool field_read_boolean(const struct field *field, bool *result)
{
    /* In a query string, a name with no value turns the option on. */
    static const char *const words[] = {"false", "0", "true", "1", ""};
    enum { FIRST_TRUE = 2, WORD_COUNT = 5 };
    int type = field->value.type;
    int word = type == VALUE_TEXT ? text_to_choice(field->value.start, words, WORD_COUNT) : -1;
    *result = type == 't' || word >= FIRST_TRUE;
    return word >= 0 || type == 't' || type == 'f' || !field_is_given(field) ||
           field_fail_type(field, TERM_BOOLEAN);
}

bool field_read_number(const struct field *field, long long min, long long max, long long *result)
{
    const char *text = field->value.start;
    bool is_whole = false;
    cJSON *json = NULL;
    if (field->value.type == VALUE_TEXT) {
        *result = strtoll(text, NULL, 10); /* one that is too large reads as the largest */
        is_whole = *text != '\0' && text[strspn(text, "0123456789")] == '\0';
    } else if (strchr("\"[{tfn", field->value.type) == NULL) {
        if (!parse(field, &json)) {
            return false;
        }
        *result = json->valueint; /* which is truncated and clamped */
        is_whole = (double)json->valueint == json->valuedouble;
        cJSON_Delete(json);
    }
    struct fact most = fact_if(max < LLONG_MAX, fact_number("max", max));
    return !field_is_given(field) || (is_whole && *result >= min && *result <= max) ||
           fail_value(field, REASON_BAD_NUMBER, FACTS(fact_number("min", min), most));
}

bool field_read_choice(const struct field *field, const char *const *words, int count, int *result)
{
    char room[WORD_SIZE];
    bool is_given = field_is_given(field);
    int choice =
        is_given ? text_to_choice(value_text(&field->value, room, sizeof room), words, count) : -1;
    *result = choice >= 0 ? choice : *result;
    return choice >= 0 || !is_given ||
           fail_value(field, REASON_BAD_CHOICE, FACTS(fact_list("expected", words, count)));
}

bool field_read_members(const struct field *field, struct field *members, int count)
{
    for (int i = 0; i < count; i++) {
        members[i].parent = field;
        members[i].problem = field->problem;
    }
    struct json_check object;
    bool is_object = field->value.type == '{' && json_check(&object, NULL, field->value.start);
    return is_object ? fields_fill(members, count, &object, false)
                     : field_fail_type(field, TERM_OBJECT);
}

bool field_read_cell(const struct field *field, int size, int *result)
{
    struct field members[] = {{.name = "row"}, {.name = "col"}};
    long long place[] = {0, 0};
    bool is_cell = (field->value.type == '{' || field_fail_type(field, TERM_CELL)) &&
                   field_read_members(field, members, 2);
    for (int i = 0; i < 2 && is_cell; i++) {
        is_cell = (field_is_given(&members[i]) || field_fail_type(&members[i], TERM_NUMBER)) &&
                  field_read_number(&members[i], 0, size - 1, &place[i]);
    }
    *result = is_cell ? (int)(place[0] * size + place[1]) : 0;
    return is_cell;
}

bool field_check_count(const struct field *field, size_t count, size_t most)
{
    struct facts facts =
        FACTS(fact_word("field", field->name), fact_number("found", (long long)count),
              fact_number("max", (long long)most));
    return count <= most || field_fail(field, REASON_TOO_MANY_ITEMS, facts);
}
