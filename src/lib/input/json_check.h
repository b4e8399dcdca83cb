/* Checks JSON strictly before cJSON parses it. cJSON cuts strings at a NUL, passes bad UTF-8 and
 * numbers such as 01, cannot say why it failed, and needs a value whole. After this check, only a
 * lack of memory can make it fail. */
#ifndef FOURLINE_INPUT_JSON_CHECK_H
#define FOURLINE_INPUT_JSON_CHECK_H

#include "lib/input/field.h"

enum json_result { JSON_VALID, JSON_CUT_SHORT, JSON_INVALID };

/* Where a member of the outermost object lies, in bytes from that object's start. */
struct json_member {
    size_t name;
    size_t value;
    size_t values; /* itself and all within it */
    size_t items;  /* those directly within it */
};

/* One more than any object may have, so that a member which is left out is never the first that
 * is unknown or repeated. */
enum { JSON_MEMBERS_KEPT = FIELDS_MAX + 1 };

struct json_checker {
    enum json_result result;
    size_t length;      /* of the value, of what has been checked, or up to the fault */
    enum term expected; /* there */
    enum reason fault;
    size_t values; /* counted as a member's are */
    size_t items;

    int depth;
    unsigned objects; /* a bit for each open bracket, set for a brace; the innermost is lowest */
    size_t opened_at; /* behind the last of those brackets */
    bool in_name;
    struct json_member members[JSON_MEMBERS_KEPT + 1]; /* the last stands for all the others */
};

static inline const char *json_skip_space(const char *next)
{
    while (*next <= ' ' && (*next == ' ' || *next == '\n' || *next == '\r' || *next == '\t')) {
        next++;
    }
    return next;
}

void json_check_start(struct json_checker *checker);

/* Starts behind a member of an object, whose rest then counts as the value. */
void json_check_start_within_object(struct json_checker *checker);

/* Checks the value at the start of a text, which must have a NUL behind it. After JSON_CUT_SHORT,
 * call it again when the text has grown: it goes on from where it was. */
enum json_result json_check(struct json_checker *checker, const char *value, const char *end,
                            bool complete);

/* Makes it a fault that something else than `expected` stands so far from the value's start. */
void json_check_refuse(struct json_checker *checker, size_t length, enum term expected);

/* Describes the fault. `text` is all of the input that is at hand, and `value` lies in it at
 * `offset` bytes from the input's start. Returns false. */
bool json_check_describe(const struct json_checker *checker, struct text text, const char *value,
                         size_t offset, struct problem *problem);

#endif
