#include "lib/api/decode.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "lib/base/text.h"

const char *decode_string_of(const struct field *field)
{
    return field->text != NULL ? field->text : cJSON_GetStringValue(field->json);
}

enum { NUMBER_SIZE = 32 };

/* The value itself, unless it has no short form. */
static struct fact found_value(const struct field *field, char number[NUMBER_SIZE])
{
    const cJSON *json = field->json;
    if (decode_string_of(field) != NULL) {
        return fact_quote("found", decode_string_of(field));
    }
    if (json == NULL) {
        return (struct fact){0};
    }
    if (cJSON_IsNumber(json) && isfinite(json->valuedouble)) {
        snprintf(number, NUMBER_SIZE, "%.15g", json->valuedouble);
        return fact_literal("found", number);
    }
    return fact_if(cJSON_IsBool(json),
                   fact_literal("found", cJSON_IsTrue(json) ? "true" : "false"));
}

/* The value's type, where the value alone would not show it. */
static struct fact found_type(const cJSON *json)
{
    if (json == NULL) {
        return (struct fact){0};
    }
    if (cJSON_IsString(json)) {
        return fact_term("found_type", TERM_STRING);
    }
    if (cJSON_IsNumber(json)) {
        return fact_if(!isfinite(json->valuedouble), fact_term("found_type", TERM_NUMBER));
    }
    if (cJSON_IsNull(json)) {
        return fact_term("found_type", TERM_NULL);
    }
    if (cJSON_IsArray(json)) {
        return fact_term("found_type", TERM_ARRAY);
    }
    return fact_if(cJSON_IsObject(json), fact_term("found_type", TERM_OBJECT));
}

bool decode_fail(const struct field *field, enum reason reason, struct facts wanted,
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

bool decode_fail_type(const struct field *field, enum term expected, struct problem *problem)
{
    bool missing = field->json == NULL && field->text == NULL;
    return decode_fail(field, missing ? REASON_MISSING_FIELD : REASON_WRONG_TYPE,
                       FACTS(fact_term("expected", expected)), problem);
}

bool decode_boolean(const struct field *field, bool *result, struct problem *problem)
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
        return decode_fail_type(field, TERM_BOOLEAN, problem);
    }
    *result = word >= FIRST_TRUE;
    return true;
}

static bool read_number(const struct field *field, long *number)
{
    if (field->text != NULL) {
        return text_to_number(field->text, number);
    }
    if (!cJSON_IsNumber(field->json)) {
        return false;
    }
    /* valueint is truncated and clamped, so it is the number only if the two agree. */
    *number = field->json->valueint;
    return (double)field->json->valueint == field->json->valuedouble;
}

static bool require_number(const struct field *field, long min, long max, long *result,
                           struct problem *problem)
{
    if (read_number(field, result) && *result >= min && *result <= max) {
        return true;
    }
    if (field->json == NULL && field->text == NULL) {
        return decode_fail_type(field, TERM_NUMBER, problem);
    }
    return decode_fail(
        field, REASON_BAD_NUMBER,
        FACTS(fact_number("min", min), fact_if(max < LONG_MAX, fact_number("max", max))), problem);
}

bool decode_number(const struct field *field, long min, long max, long *result,
                   struct problem *problem)
{
    return !field_is_given(field) || require_number(field, min, max, result, problem);
}

bool decode_choice(const struct field *field, const char *const *choices, int count, int *result,
                   struct problem *problem)
{
    if (!field_is_given(field)) {
        return true;
    }
    const char *word = decode_string_of(field);
    int choice = word != NULL ? text_to_choice(word, choices, count) : -1;
    if (choice >= 0) {
        *result = choice;
        return true;
    }
    return decode_fail(field, REASON_BAD_CHOICE, FACTS(fact_list("expected", choices, count)),
                       problem);
}

bool decode_turn(const struct field *field, enum turn *result, struct problem *problem)
{
    int choice = (int)*result;
    bool valid = decode_choice(field, turn_names, TURN_COUNT, &choice, problem);
    *result = (enum turn)choice;
    return valid;
}

bool decode_size(const struct field *field, int *result, struct problem *problem)
{
    long size = CLASSIC_SIZE;
    bool valid = decode_number(field, BOARD_SIZE_MIN, BOARD_SIZE_MAX, &size, problem);
    *result = (int)size;
    return valid;
}

bool decode_cell(const struct field *field, int size, int *result, struct problem *problem)
{
    struct field members[] = {{.name = "row"}, {.name = "col"}};
    long row = 0;
    long column = 0;
    if (!cJSON_IsObject(field->json)) {
        return decode_fail_type(field, TERM_CELL, problem);
    }
    if (!fields_take_members(members, 2, field, field->json, problem) ||
        !require_number(&members[0], 0, size - 1, &row, problem) ||
        !require_number(&members[1], 0, size - 1, &column, problem)) {
        return false;
    }
    *result = (int)(row * size + column);
    return true;
}

bool decode_array(const struct field *field, int count, int most, struct problem *problem)
{
    if (!cJSON_IsArray(field->json)) {
        return decode_fail_type(field, TERM_ARRAY, problem);
    }
    return count <= most ||
           field_fail(field, problem, REASON_TOO_MANY_ITEMS,
                      FACTS(fact_word("field", field->name), fact_number("found", count),
                            fact_number("max", most)));
}

bool decode_object(const struct field *field, struct field *members, int count,
                   struct problem *problem)
{
    if (!cJSON_IsObject(field->json)) {
        return decode_fail_type(field, TERM_OBJECT, problem);
    }
    return fields_take_members(members, count, field, field->json, problem);
}
