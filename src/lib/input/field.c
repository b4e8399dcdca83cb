#include "lib/input/field.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* Writes an RFC 6901 pointer and returns its length. A step that does not fit is left off whole,
 * because half of one would point elsewhere and could end in half a character. */
static size_t write_pointer(const struct field *field, char pointer[PROBLEM_POINTER_SIZE])
{
    size_t length = field->parent != NULL ? write_pointer(field->parent, pointer) : 0;
    if (field->name == NULL) {
        snprintf(pointer + length, PROBLEM_POINTER_SIZE - length, "/%d", field->index);
        return strlen(pointer);
    }
    if (length + 1 + 2 * strlen(field->name) >= PROBLEM_POINTER_SIZE) {
        return length;
    }
    pointer[length++] = '/';
    for (const char *next = field->name; *next != '\0'; next++) {
        if (*next == '~' || *next == '/') {
            pointer[length++] = '~';
            pointer[length++] = *next == '~' ? '0' : '1';
        } else {
            pointer[length++] = *next;
        }
    }
    pointer[length] = '\0';
    return length;
}

bool field_blame(const struct field *field, struct problem *problem)
{
    write_pointer(field, problem->pointer);
    return false;
}

bool field_fail(const struct field *field, struct problem *problem, enum reason reason,
                struct facts facts)
{
    problem_set(problem, reason, facts);
    return field_blame(field, problem);
}

static bool is_missing(const struct field *field)
{
    return field->json == NULL && field->text == NULL && field->span.start == NULL;
}

struct field *fields_claim(struct field *fields, int count, const struct field *parent,
                           const char *name, struct problem *problem)
{
    int i = 0;
    while (i < count && (fields[i].name[0] != name[0] || strcmp(fields[i].name, name) != 0)) {
        i++;
    }
    if (i < count && is_missing(&fields[i])) {
        return &fields[i];
    }
    const char *known[FIELDS_MAX];
    for (int k = 0; k < count; k++) {
        known[k] = fields[k].name;
    }
    field_fail(&(struct field){.name = name, .parent = parent}, problem,
               i < count ? REASON_REPEATED_FIELD : REASON_UNKNOWN_FIELD,
               FACTS(fact_quote("found", name), fact_list("expected", known, count)));
    return NULL;
}

const char *field_string(const struct field *field)
{
    return field->text != NULL ? field->text : cJSON_GetStringValue(field->json);
}

/* Names the field, and shows its value if that is short, and its type if the value does not. */
static bool fail_value(const struct field *field, enum reason reason, struct facts wanted,
                       struct problem *problem)
{
    const cJSON *json = field->json;
    const char *string = field_string(field);
    char literal[32]; /* cJSON prints a number alike in every locale */
    bool is_finite = json != NULL && cJSON_IsNumber(json) && json->valuedouble >= -DBL_MAX &&
                     json->valuedouble <= DBL_MAX;
    bool is_literal = (is_finite || cJSON_IsBool(json)) &&
                      cJSON_PrintPreallocated((cJSON *)json, literal, sizeof literal, false);
    enum term type = cJSON_IsString(json)   ? TERM_STRING
                     : cJSON_IsNumber(json) ? TERM_NUMBER
                     : cJSON_IsArray(json)  ? TERM_ARRAY
                     : cJSON_IsObject(json) ? TERM_OBJECT
                                            : TERM_NULL;
    field_fail(
        field, problem, reason,
        FACTS(field->name ? fact_word("field", field->name) : fact_number("index", field->index),
              fact_if(string != NULL, fact_quote("found", string)),
              fact_if(is_literal, fact_literal("found", literal)),
              fact_if(json != NULL && !is_literal, fact_term("found_type", type))));
    problem_add_facts(problem, wanted);
    return false;
}

bool field_fail_type(const struct field *field, enum term expected, struct problem *problem)
{
    struct field parsed = *field;
    struct json_span span = field->span;
    cJSON *json = NULL;
    if (field->json == NULL && span.start != NULL) {
        /* Only the type of an array or an object is shown, so an empty one can stand for it. */
        const char *empty = *span.start == '[' ? "[]" : "{}";
        parsed.json = json =
            *span.start == *empty
                ? cJSON_Parse(empty)
                : cJSON_ParseWithLength(span.start, (size_t)(span.end - span.start));
        if (json == NULL) {
            return problem_set_no_memory(problem);
        }
    }
    fail_value(&parsed, is_missing(field) ? REASON_MISSING_FIELD : REASON_WRONG_TYPE,
               FACTS(fact_term("expected", expected)), problem);
    cJSON_Delete(json);
    return false;
}

bool field_read_boolean(const struct field *field, bool *result, struct problem *problem)
{
    /* In a query string, a name with no value turns the option on. */
    static const char *const words[] = {"false", "0", "true", "1", ""};
    enum { FIRST_TRUE = 2, WORD_COUNT = 5 };

    int word = field->text != NULL ? text_to_choice(field->text, words, WORD_COUNT) : -1;
    if (word < 0 && !cJSON_IsBool(field->json)) {
        return !field_is_given(field) || field_fail_type(field, TERM_BOOLEAN, problem);
    }
    *result = word >= FIRST_TRUE || cJSON_IsTrue(field->json);
    return true;
}

static bool require_number(const struct field *field, long long min, long long max,
                           long long *result, struct problem *problem)
{
    const char *text = field->text;
    bool is_whole = false;
    if (text != NULL) {
        /* A number that is too large reads as the largest, which every range then judges. */
        *result = strtoll(text, NULL, 10);
        is_whole = *text != '\0' && text[strspn(text, "0123456789")] == '\0';
    } else if (field->json == NULL) {
        return field_fail_type(field, TERM_NUMBER, problem);
    } else {
        /* valueint is truncated and clamped, so it is the number only if the two agree. */
        *result = field->json->valueint;
        is_whole = cJSON_IsNumber(field->json) && (double)*result == field->json->valuedouble;
    }
    struct facts range =
        FACTS(fact_number("min", min), fact_if(max < LLONG_MAX, fact_number("max", max)));
    return (is_whole && *result >= min && *result <= max) ||
           fail_value(field, REASON_BAD_NUMBER, range, problem);
}

bool field_read_number(const struct field *field, long long min, long long max, long long *result,
                       struct problem *problem)
{
    return !field_is_given(field) || require_number(field, min, max, result, problem);
}

bool field_read_choice(const struct field *field, const char *const *choices, int count,
                       int *result, struct problem *problem)
{
    const char *word = field_string(field);
    int choice = word != NULL ? text_to_choice(word, choices, count) : -1;
    *result = choice >= 0 ? choice : *result;
    return choice >= 0 || !field_is_given(field) ||
           fail_value(field, REASON_BAD_CHOICE, FACTS(fact_list("expected", choices, count)),
                      problem);
}

bool field_read_members(const struct field *field, const cJSON *object, struct field *members,
                        int count, struct problem *problem)
{
    if (!cJSON_IsObject(object)) {
        return field_fail_type(field, TERM_OBJECT, problem);
    }
    for (int i = 0; i < count; i++) {
        members[i].parent = field;
    }
    for (const cJSON *json = object->child; json != NULL; json = json->next) {
        struct field *member = fields_claim(members, count, field, json->string, problem);
        if (member == NULL) {
            return false;
        }
        member->json = json;
    }
    return true;
}

bool field_read_cell(const struct field *field, int size, int *result, struct problem *problem)
{
    struct field members[] = {{.name = "row"}, {.name = "col"}};
    long long row = 0;
    long long column = 0;
    if (!cJSON_IsObject(field->json)) {
        return field_fail_type(field, TERM_CELL, problem);
    }
    if (!field_read_members(field, field->json, members, 2, problem) ||
        !require_number(&members[0], 0, size - 1, &row, problem) ||
        !require_number(&members[1], 0, size - 1, &column, problem)) {
        return false;
    }
    *result = (int)(row * size + column);
    return true;
}

bool field_check_count(const struct field *field, size_t count, int most, struct problem *problem)
{
    return count <= (size_t)most ||
           field_fail(field, problem, REASON_TOO_MANY_ITEMS,
                      FACTS(fact_word("field", field->name), fact_number("found", (long long)count),
                            fact_number("max", most)));
}
