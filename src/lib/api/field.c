#include "lib/api/field.h"

#include <assert.h>
#include <stdio.h>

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

static void fail_name(const struct field *named, const struct field *fields, int count,
                      struct problem *problem)
{
    assert(count <= FIELDS_MAX);
    const char *known[FIELDS_MAX];
    for (int i = 0; i < count; i++) {
        known[i] = fields[i].name;
    }
    bool repeated = named->json != NULL || named->text != NULL;
    field_fail(named, problem, repeated ? REASON_REPEATED_FIELD : REASON_UNKNOWN_FIELD,
               FACTS(fact_quote("found", named->name), fact_list("expected", known, count)));
}

struct field *fields_claim(struct field *fields, int count, const struct field *parent,
                           const char *name, struct problem *problem)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(fields[i].name, name) != 0) {
            continue;
        }
        if (fields[i].json == NULL && fields[i].text == NULL) {
            return &fields[i];
        }
        fail_name(&fields[i], fields, count, problem);
        return NULL;
    }
    fail_name(&(struct field){.name = name, .parent = parent}, fields, count, problem);
    return NULL;
}

bool fields_take_members(struct field *fields, int count, const struct field *parent,
                         const cJSON *object, struct problem *problem)
{
    for (int i = 0; i < count; i++) {
        fields[i].parent = parent;
    }
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        struct field *field = fields_claim(fields, count, parent, member->string, problem);
        if (field == NULL) {
            return false;
        }
        field->json = member;
    }
    return true;
}

bool field_is_given(const struct field *field)
{
    return field->text != NULL || (field->json != NULL && !cJSON_IsNull(field->json));
}
