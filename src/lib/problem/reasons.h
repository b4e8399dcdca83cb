/* Every way in which a request or an input can fail. openapi.yaml lists the same words. */
#ifndef FOURLINE_PROBLEM_REASONS_H
#define FOURLINE_PROBLEM_REASONS_H

enum problem_code {
    PROBLEM_INVALID_JSON,
    PROBLEM_EMPTY_BODY,
    PROBLEM_BAD_REQUEST,
    PROBLEM_NOT_FOUND,
    PROBLEM_METHOD_NOT_ALLOWED,
    PROBLEM_BODY_TOO_LARGE,
    PROBLEM_UNSUPPORTED_MEDIA_TYPE,
    PROBLEM_INVALID_BOARD,
    PROBLEM_INVALID_FIELD,
    PROBLEM_TOO_MANY,
    PROBLEM_NO_SUCH_PUZZLE,
    PROBLEM_SEARCH_LIMIT,
    PROBLEM_INTERNAL,
    PROBLEM_OVERLOADED,
};

enum reason {
    REASON_UNEXPECTED_CHARACTER,
    REASON_UNEXPECTED_END,
    REASON_BAD_ESCAPE,
    REASON_NUL_ESCAPE,
    REASON_LONE_SURROGATE,
    REASON_LONG_NUMBER,
    REASON_DEEP_NESTING,
    REASON_SECOND_VALUE,

    REASON_NO_BOARD,
    REASON_NO_OBJECT,

    REASON_BODY_ON_GET,
    REASON_BAD_LENGTH,
    REASON_CONFLICTING_LENGTHS,
    REASON_BAD_TRANSFER_ENCODING,
    REASON_LENGTH_WITH_CHUNKS,
    REASON_CHUNKS_IN_OLD_HTTP,
    REASON_BAD_HEADER_NAME,
    REASON_FOLDED_HEADER,
    REASON_CARRIAGE_RETURN,
    REASON_REPEATED_HOST,

    REASON_UNKNOWN_ROUTE,
    REASON_UNKNOWN_FILE,

    REASON_WRONG_METHOD,

    REASON_LONG_BODY,

    REASON_CONTENT_ENCODING,
    REASON_MULTIPART,

    REASON_BAD_CELL,
    REASON_ROW_LENGTH,
    REASON_ROW_COUNT,
    REASON_STONE_COUNT,
    REASON_OTHER_SIZE,
    REASON_EXTRA_TEXT,
    REASON_SECOND_BOARD,
    REASON_ROW_TYPE,

    REASON_MISSING_FIELD,
    REASON_WRONG_TYPE,
    REASON_BAD_CHOICE,
    REASON_BAD_NUMBER,
    REASON_UNKNOWN_FIELD,
    REASON_REPEATED_FIELD,
    REASON_BAD_PARAMETER,
    REASON_NOT_AN_OBJECT,
    REASON_STEPS_WITH_RANGE,
    REASON_REVERSED_RANGE,

    REASON_TOO_MANY_VALUES,
    REASON_TOO_MANY_ITEMS,
    REASON_TOO_MANY_PUZZLES,

    REASON_NO_MATCH,
    REASON_FEW_MATCHES,

    REASON_NODE_LIMIT,
    REASON_MEMORY_LIMIT,
    REASON_DRAWING_LIMIT,

    REASON_OUT_OF_MEMORY,
    REASON_NO_RANDOMNESS,

    REASON_BUFFERS_FULL,
    REASON_CONNECTIONS_FULL,
    REASON_QUEUE_FULL,
    REASON_SEARCH_CANCELLED,
    REASON_COUNT,
};

/* A fact that is one of a fixed set of notions, so that a front end can have its own words for it.
 */
enum term {
    TERM_JSON_VALUE,
    TERM_FIELD_NAME,
    TERM_COLON,
    TERM_MORE_MEMBERS,
    TERM_MORE_ITEMS,
    TERM_DIGIT,
    TERM_MORE_STRING,
    TERM_END,
    TERM_SHELL_QUOTING,
    TERM_STRING,
    TERM_NUMBER,
    TERM_NULL,
    TERM_ARRAY,
    TERM_OBJECT,
    TERM_BOOLEAN,
    TERM_CELL,
    TERM_BOARD,
};

struct code_wording {
    unsigned status;
    const char *word;
    const char *title;
};

/* wire/sentence.h explains the patterns. */
struct reason_wording {
    enum problem_code code;
    const char *word;
    const char *pattern;
};

struct term_wording {
    const char *word;
    const char *phrase;
};

extern const struct code_wording code_wordings[];
extern const struct reason_wording reason_wordings[REASON_COUNT];
extern const struct term_wording term_wordings[];

/* These two are also sent when there is no memory to word anything with. */
#define NO_MEMORY_DETAIL "the server ran out of memory for this request"
#define BUFFERS_FULL_DETAIL "the server's buffers are full; try again in a moment"

#endif
