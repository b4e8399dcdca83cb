/* The one place that answers "what is this input?": text, JSON or a form.
 *
 * It looks at the start of each line. JSON or a form there is found whole. Any other line goes to
 * the reader of text, which skips it as a title or finds boards in it. Below such boards, all the
 * rest is text. */
#ifndef FOURLINE_INPUT_FINDER_H
#define FOURLINE_INPUT_FINDER_H

#include "lib/input/board_text.h"
#include "lib/input/json_check.h"

/* Quoted rows, a title such as [1] and a sample's output are all valid JSON too. This says what is
 * known of the input, and so which values count as JSON. */
enum finder_mode {
    FIND_ANY,       /* nothing is known, so each is judged */
    FIND_ONE_BOARD, /* the same, but no answer can move if a line is skipped */
    FIND_ONLY_JSON,
    FIND_ONLY_TEXT,
};

enum json_seen { SEEN_NO_JSON, SEEN_STRINGS, SEEN_BRACKETS };

struct finder {
    struct source source;
    enum finder_mode mode;
    enum json_seen seen;
    bool has_titles;
    bool below_json;   /* with no title between */
    size_t text_start; /* the offset behind the last JSON */
    size_t first_null; /* the offset of one that was skipped above any other JSON, or SIZE_MAX */
    const char *line;  /* the first mark of the line that was looked at last */
    cJSON *tree;       /* of the value that was checked last, once it has been parsed */
    struct json_check json;
    struct text_reader text;
};

enum found {
    FOUND_NOTHING, /* as yet */
    FOUND_BOARD,   /* in text */
    FOUND_BAD_TEXT,
    FOUND_JSON,  /* which `json` describes: it is valid, or has too many values to check */
    FOUND_FORM,  /* which is all the rest of the source */
    FOUND_FAULT, /* which the problem describes */
    FOUND_END,
};

/* Starts at the top of its source. `tree` must be NULL or a tree, which it deletes. */
void finder_start(struct finder *finder, int size, enum finder_mode mode);

/* Reads on past any titles. The source is left at the JSON, the form or the fault that it finds. */
enum found finder_next(struct finder *finder, struct board *board, struct draft *error,
                       struct problem *problem);

/* The reader of text counts all the boards, since its rules differ below the first. */
static inline size_t finder_count(const struct finder *finder)
{
    return finder->text.rows.boards_read;
}

/* Checks a value in the place of the last, and returns whether it is valid. */
bool finder_check(struct finder *finder, const char *value);

/* The tree of that value. NULL, with a problem, if it cannot be made. */
const cJSON *finder_parse(struct finder *finder, struct problem *problem);

/* Takes the place of finder_check() for a value within checked JSON. If it is a short board,
 * parsing it finds its end, which saves a pass. False if memory runs out. */
bool finder_check_by_parsing(struct finder *finder, const char *value);

/* Goes on behind JSON that ends here. */
void finder_leave_json(struct finder *finder, const char *end);

/* Moves past a byte order mark, spaces and tabs. */
const char *finder_skip_blanks(struct source *source, const char *start);

/* For a text that starts here and has failed for this reason: whether its author meant it as JSON.
 * If so, this sets the problem of that, as json_fail() does. */
bool finder_blame_json(struct source *source, const char *start, enum reason reason,
                       struct problem *problem);

#endif
