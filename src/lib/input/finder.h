/* The one place that answers "what is this input?": text, JSON or a form.
 *
 * Above the first rows of text, it looks at the start of each line. JSON or a form there is found
 * whole. Any other line goes to the reader of text, which skips it as a title or finds boards in
 * it. Below such boards, all the rest is text. */
#ifndef FOURLINE_INPUT_FINDER_H
#define FOURLINE_INPUT_FINDER_H

#include "lib/input/board_text.h"
#include "lib/input/json_check.h"
#include "lib/input/source.h"

/* No valid item has a tenth as many values, and the tree of a longer one could take megabytes. */
enum { ITEM_VALUES_MAX = 1024 };

/* What has been met, besides titles. */
enum finder_stage { AT_TOP, AFTER_JSON, AFTER_ROWS };

struct progress {
    enum finder_stage stage;
    size_t count;           /* of boards, good and bad */
    const char *counted;    /* the reader's count of lines goes up to here */
    const char *line;       /* the first mark of the line that was looked at last */
    const char *text_start; /* behind the last JSON; NULL once that has been dropped */
    const char *checked_to; /* where a body stops being JSON, once that has been asked */
    size_t text_start_line;
    size_t text_start_count;
    bool is_field;  /* of a query or a form, and not all of the input */
    bool only_text; /* from here on */
    bool has_titles;
    bool has_brackets;      /* some JSON has been more than a string */
    bool has_skipped_value; /* such as null, which is an item if JSON follows */
    bool was_not_utf8;      /* the start that has been dropped */
    bool is_checking;       /* the checker is at the next value */
    bool awaits_form;
    bool follows_object; /* on the same line */
};

struct finder {
    int size;
    bool is_body;   /* of a request, which came whole */
    bool takes_one; /* board, so a skipped line can move no answer */
    struct source source;
    struct progress at;
    cJSON *json; /* the value that is next, once it has been parsed */
    struct json_checker checker;
    struct text_reader reader;
};

enum found {
    FOUND_TITLE,
    FOUND_MORE,
    FOUND_END,
    FOUND_BOARD, /* in text */
    FOUND_BAD_TEXT,
    FOUND_JSON, /* which is next in the source, and which the checker describes */
    FOUND_BAD_JSON,
    FOUND_FORM, /* which is all the rest of the source */
    FOUND_NO_MEMORY,
};

void finder_start(struct finder *finder, int size, struct budget *budget);
void finder_free(struct finder *finder);

/* The two ways to give it bytes, which source.h describes. */
bool finder_feed(struct finder *finder, const char *bytes, size_t length);
bool finder_take_body(struct finder *finder, const char *bytes, size_t length,
                      struct problem *problem);

/* Reads that text, from its start, as if it were all of the input. A field holds only text. */
void finder_restart(struct finder *finder, struct text text, bool is_field);

/* Reads on past any titles, and never returns FOUND_TITLE. */
enum found finder_next(struct finder *finder, struct board *board, struct draft *error);

/* The line of a place, from 1. No later call may ask for an earlier place. */
size_t finder_line_at(struct finder *finder, const char *place);

/* Moves past white space and a byte order mark. */
const char *finder_skip_lead(const char *next);

/* The JSON that was found */

/* Parses it, and keeps the tree until the finder moves. NULL, with a problem, if it cannot. */
const cJSON *finder_json(struct finder *finder, struct problem *problem);

/* Parses a value within it that has so many values, for the caller to delete. */
cJSON *finder_parse(const struct finder *finder, const char *value, size_t values,
                    struct problem *problem);

/* Whether it is an object whose member of this index has this name. */
bool finder_has_member(const struct finder *finder, size_t index, const char *name);

/* Moves past it, and counts it as one board. */
void finder_skip_json(struct finder *finder);

/* For a caller that steps through it: moves within it, checks the value there and returns whether
 * enough of that has arrived, and leaves it at its end. */
void finder_move(struct finder *finder, const char *place);
bool finder_check(struct finder *finder, const char *value);
void finder_leave_json(struct finder *finder, const char *behind, bool was_object);

/* Takes the place of finder_check() for a value that has been checked as part of a longer one. If
 * it is short, parsing it finds its end, which saves a pass. False if memory runs out. */
bool finder_parse_short(struct finder *finder);

/* Saying what is wrong */

/* Sets the problem that the checker has found in the JSON that starts here. Returns false. */
bool finder_fail_json(struct finder *finder, const char *value, struct problem *problem);

/* Checks JSON that nothing may follow. */
enum json_result finder_check_alone(struct finder *finder, const char *value);

/* Replaces the problem of a text with one of JSON, if its author meant it as that, and then moves
 * back to it. With `expects_json`, any text without a board's stones counts as such. */
void finder_blame_json(struct finder *finder, bool expects_json, struct problem *problem);

#endif
