/* Checks JSON strictly and says where its parts lie. cJSON cuts strings at a NUL, passes bad UTF-8
 * and numbers such as 01, cannot say why it failed, and needs a value whole. After this check, only
 * a lack of memory can make it fail. */
#ifndef FOURLINE_INPUT_JSON_CHECK_H
#define FOURLINE_INPUT_JSON_CHECK_H

#include "lib/input/field.h"
#include "lib/input/source.h"

/* No valid item has a tenth as many values, and the tree of a longer one could take megabytes. */
enum { JSON_VALUES_MAX = 1024 };

struct json_member {
    struct json_span name;
    struct json_span value;
};

struct json_check {
    struct json_span span; /* ends at the fault, if there is one */
    bool is_valid;
    enum reason fault; /* REASON_TOO_MANY_VALUES if it has filled a stream's window */
    enum term expected;
    /* One more is kept than any object may have, so the first that is unknown is among them. */
    size_t member_count;
    struct json_member members[FIELDS_MAX + 1];
};

/* Checks the value that starts here, and returns whether it is valid. */
bool json_check(struct json_check *check, struct source *source, const char *start);

/* These set the problem of the fault, move the source to it, and return false. */
bool json_fail(const struct json_check *check, struct source *source, struct problem *problem);
bool json_fail_at(struct source *source, const char *place, enum term expected,
                  struct problem *problem);

/* Parses a valid value of at most so many values for a field, and gives the caller the tree to
 * delete. NULL, with a problem, if it cannot. */
cJSON *json_parse(struct json_span span, size_t values_max, struct field *field,
                  struct problem *problem);

/* Finds the field for a member's name, as fields_claim() does. */
struct field *json_claim(struct json_span name, struct field *fields, int count,
                         const struct field *parent, struct problem *problem);

/* Gives each member's span to its field. After a fault, it still gives the rest. */
bool json_claim_members(const struct json_check *object, struct field *fields, int count,
                        const struct field *parent, struct problem *problem);

/* The value of the first member of this name, or NULL. */
const struct json_span *json_find_member(const struct json_check *object, const char *name);

static inline const char *json_skip_space(struct source *source, const char *next)
{
    while ((unsigned char)*next <= ' ' &&
           (source_peek(source, next) == ' ' || *next == '\t' || is_line_end(*next))) {
        next++;
    }
    return next;
}

#endif
