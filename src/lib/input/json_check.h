/* Checks JSON strictly and says where its parts lie, so that cJSON can parse them one at a time.
 * cJSON cuts strings at a NUL, passes bad UTF-8 and numbers such as 01, cannot say why it failed,
 * and needs a value whole. After this check, only a lack of memory can make it fail. */
#ifndef FOURLINE_INPUT_JSON_CHECK_H
#define FOURLINE_INPUT_JSON_CHECK_H

#include "lib/input/field.h"
#include "lib/input/source.h"

/* No valid item has a tenth as many values, and the tree of a longer one could take megabytes. */
enum { JSON_VALUES_MAX = 1024 };

/* One more than any object may have, so that a member which is left out is never the first that
 * is unknown or repeated. */
enum { JSON_MEMBERS_KEPT = FIELDS_MAX + 1 };

/* Where a value lies. */
struct json_span {
    const char *start;
    const char *end;
    size_t values; /* itself and all within it */
    size_t items;  /* those directly within an array or an object */
};

struct json_member {
    struct json_span name;
    struct json_span value;
};

enum json_verdict {
    JSON_VALID,
    JSON_INVALID,
    JSON_TOO_LONG /* a stream's window cannot hold all its values */
};

struct json_check {
    enum json_verdict verdict;
    struct json_span span; /* ends at the fault, if there is one */
    enum reason fault;
    enum term expected;
    size_t member_count; /* of an object, as far as they are kept */
    struct json_member members[JSON_MEMBERS_KEPT];
};

/* Checks the value that starts here, and returns whether it is valid. */
bool json_check(struct json_check *check, struct source *source, const char *start);

/* The same for a value that only white space may follow. */
bool json_check_alone(struct json_check *check, struct source *source, const char *start);

/* Sets the problem of the fault, and moves the source to it. Returns false. */
bool json_fail(const struct json_check *check, struct source *source, struct problem *problem);

/* The same for the fault that something else than `expected` stands at this place. */
bool json_fail_at(struct source *source, const char *place, enum term expected,
                  struct problem *problem);

/* These parse a valid value, for the caller to delete. NULL, with a problem, if they cannot. The
 * first refuses more than JSON_VALUES_MAX values. */
cJSON *json_parse(struct json_span span, struct problem *problem);
cJSON *json_parse_any_size(struct json_span span, struct problem *problem);

/* Finds the field for a member's name, as fields_claim() does. */
struct field *json_claim(struct json_span name, struct field *fields, int count,
                         const struct field *parent, struct problem *problem);

/* The first member of this name, or NULL. */
const struct json_member *json_find_member(const struct json_check *object, const char *name);

#endif
