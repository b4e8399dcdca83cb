#include "lib/input/field.h"

#include <limits.h>
#include <math.h>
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

enum { NUMBER_SIZE = 32 };

/* The value itself, unless it has no short form. cJSON prints a number alike in every locale. */
static struct fact found_value(const struct field *field, char literal[NUMBER_SIZE])
{
    if (field_string(field) != NULL) {
        return fact_quote("found", field_string(field));
    }
    bool is_short = cJSON_IsBool(field->json) ||
                    (cJSON_IsNumber(field->json) && isfinite(field->json->valuedouble));
    is_short =
        is_short && cJSON_PrintPreallocated((cJSON *)field->json, literal, NUMBER_SIZE, false);
    return fact_if(is_short, fact_literal("found", literal));
}

/* The value's type, where the value alone would not show it. */
static struct fact found_type(const cJSON *json)
{
    enum term type = cJSON_IsString(json)   ? TERM_STRING
                     : cJSON_IsNumber(json) ? TERM_NUMBER
                     : cJSON_IsArray(json)  ? TERM_ARRAY
                     : cJSON_IsObject(json) ? TERM_OBJECT
                                            : TERM_NULL;
    bool shows =
        json == NULL || cJSON_IsBool(json) || (type == TERM_NUMBER && isfinite(json->valuedouble));
    return fact_if(!shows, fact_term("found_type", type));
}

static bool fail_value(const struct field *field, enum reason reason, struct facts wanted,
                       struct problem *problem)
{
    enum { ABOUT_VALUE = 3, WANTED_MAX = 2 };
    char number[NUMBER_SIZE];
    struct fact facts[ABOUT_VALUE + WANTED_MAX] = {
        field->name != NULL ? fact_word("field", field->name) : fact_number("index", field->index),
        found_value(field, number),
        found_type(field->json),
    };
    for (size_t i = 0; i < wanted.count && i < WANTED_MAX; i++) {
        facts[ABOUT_VALUE + i] = wanted.items[i];
    }
    return field_fail(field, problem, reason, (struct facts){facts, ABOUT_VALUE + WANTED_MAX});
}

bool field_fail_type(const struct field *field, enum term expected, struct problem *problem)
{
    return fail_value(field, is_missing(field) ? REASON_MISSING_FIELD : REASON_WRONG_TYPE,
                      FACTS(fact_term("expected", expected)), problem);
}

bool field_read_boolean(const struct field *field, bool *result, struct problem *problem)
{
    /* In a query string, a name with no value turns the option on. */
    static const char *const words[] = {"false", "0", "true", "1", ""};
    enum { FIRST_TRUE = 2, WORD_COUNT = 5 };

    if (!field_is_given(field)) {
        return true;
    }
    if (cJSON_IsBool(field->json)) {
        *result = cJSON_IsTrue(field->json);
        return true;
    }
    int word = field->text != NULL ? text_to_choice(field->text, words, WORD_COUNT) : -1;
    if (word < 0) {
        return field_fail_type(field, TERM_BOOLEAN, problem);
    }
    *result = word >= FIRST_TRUE;
    return true;
}

static bool read_number(const struct field *field, long long *number)
{
    if (field->text != NULL) {
        /* A number that is too large reads as the largest, which every range then judges. */
        *number = strtoll(field->text, NULL, 10);
        return field->text[0] != '\0' && field->text[strspn(field->text, "0123456789")] == '\0';
    }
    if (field->json == NULL || !cJSON_IsNumber(field->json)) {
        return false;
    }
    /* valueint is truncated and clamped, so it is the number only if the two agree. */
    *number = field->json->valueint;
    return (double)field->json->valueint == field->json->valuedouble;
}

static bool require_number(const struct field *field, long long min, long long max,
                           long long *result, struct problem *problem)
{
    if (read_number(field, result) && *result >= min && *result <= max) {
        return true;
    }
    if (is_missing(field)) {
        return field_fail_type(field, TERM_NUMBER, problem);
    }
    return fail_value(
        field, REASON_BAD_NUMBER,
        FACTS(fact_number("min", min), fact_if(max < LLONG_MAX, fact_number("max", max))), problem);
}

bool field_read_number(const struct field *field, long long min, long long max, long long *result,
                       struct problem *problem)
{
    return !field_is_given(field) || require_number(field, min, max, result, problem);
}

bool field_read_choice(const struct field *field, const char *const *choices, int count,
                       int *result, struct problem *problem)
{
    if (!field_is_given(field)) {
        return true;
    }
    const char *word = field_string(field);
    int choice = word != NULL ? text_to_choice(word, choices, count) : -1;
    if (choice >= 0) {
        *result = choice;
        return true;
    }
    return fail_value(field, REASON_BAD_CHOICE, FACTS(fact_list("expected", choices, count)),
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
