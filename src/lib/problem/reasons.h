/* Every way in which a request or an input can fail. A row here, with its sentence in src/lang,
 * makes a reason. openapi.yaml lists the same words. */
#ifndef FOURLINE_PROBLEM_REASONS_H
#define FOURLINE_PROBLEM_REASONS_H

#define CODE_ROWS(ROW)                                                                             \
    ROW(INVALID_JSON, "invalid_json", 400)                                                         \
    ROW(EMPTY_BODY, "empty_body", 400)                                                             \
    ROW(BAD_REQUEST, "bad_request", 400)                                                           \
    ROW(NOT_FOUND, "not_found", 404)                                                               \
    ROW(METHOD_NOT_ALLOWED, "method_not_allowed", 405)                                             \
    ROW(BODY_TOO_LARGE, "body_too_large", 413)                                                     \
    ROW(UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", 415)                                     \
    ROW(INVALID_BOARD, "invalid_board", 422)                                                       \
    ROW(INVALID_FIELD, "invalid_field", 422)                                                       \
    ROW(TOO_MANY, "too_many", 422)                                                                 \
    ROW(NO_SUCH_PUZZLE, "no_such_puzzle", 422)                                                     \
    ROW(SEARCH_LIMIT, "search_limit", 422)                                                         \
    ROW(INTERNAL, "internal", 500)                                                                 \
    ROW(OVERLOADED, "overloaded", 503)

#define REASON_ROWS(ROW)                                                                           \
    ROW(UNEXPECTED_CHARACTER, "unexpected_character", INVALID_JSON)                                \
    ROW(UNEXPECTED_END, "unexpected_end", INVALID_JSON)                                            \
    ROW(BAD_ESCAPE, "bad_escape", INVALID_JSON)                                                    \
    ROW(NUL_ESCAPE, "nul_escape", INVALID_JSON)                                                    \
    ROW(LONE_SURROGATE, "lone_surrogate", INVALID_JSON)                                            \
    ROW(LONG_NUMBER, "long_number", INVALID_JSON)                                                  \
    ROW(DEEP_NESTING, "deep_nesting", INVALID_JSON)                                                \
    ROW(NO_BOARD, "no_board", EMPTY_BODY)                                                          \
    ROW(NO_OBJECT, "no_object", EMPTY_BODY)                                                        \
    ROW(BODY_ON_GET, "body_on_get", BAD_REQUEST)                                                   \
    ROW(BAD_LENGTH, "bad_length", BAD_REQUEST)                                                     \
    ROW(CONFLICTING_LENGTHS, "conflicting_lengths", BAD_REQUEST)                                   \
    ROW(BAD_TRANSFER_ENCODING, "bad_transfer_encoding", BAD_REQUEST)                               \
    ROW(LENGTH_WITH_CHUNKS, "length_with_chunks", BAD_REQUEST)                                     \
    ROW(CHUNKS_IN_OLD_HTTP, "chunks_in_old_http", BAD_REQUEST)                                     \
    ROW(BAD_HEADER_NAME, "bad_header_name", BAD_REQUEST)                                           \
    ROW(FOLDED_HEADER, "folded_header", BAD_REQUEST)                                               \
    ROW(CARRIAGE_RETURN, "carriage_return", BAD_REQUEST)                                           \
    ROW(REPEATED_HOST, "repeated_host", BAD_REQUEST)                                               \
    ROW(UNKNOWN_ROUTE, "unknown_route", NOT_FOUND)                                                 \
    ROW(UNKNOWN_FILE, "unknown_file", NOT_FOUND)                                                   \
    ROW(WRONG_METHOD, "wrong_method", METHOD_NOT_ALLOWED)                                          \
    ROW(LONG_BODY, "long_body", BODY_TOO_LARGE)                                                    \
    ROW(CONTENT_ENCODING, "content_encoding", UNSUPPORTED_MEDIA_TYPE)                              \
    ROW(MULTIPART, "multipart", UNSUPPORTED_MEDIA_TYPE)                                            \
    ROW(NOT_UTF8, "not_utf8", UNSUPPORTED_MEDIA_TYPE)                                              \
    ROW(BAD_CELL, "bad_cell", INVALID_BOARD)                                                       \
    ROW(ROW_LENGTH, "row_length", INVALID_BOARD)                                                   \
    ROW(ROW_COUNT, "row_count", INVALID_BOARD)                                                     \
    ROW(STONE_COUNT, "stone_count", INVALID_BOARD)                                                 \
    ROW(OTHER_SIZE, "other_size", INVALID_BOARD)                                                   \
    ROW(EXTRA_TEXT, "extra_text", INVALID_BOARD)                                                   \
    ROW(SECOND_BOARD, "second_board", INVALID_BOARD)                                               \
    ROW(NOT_A_BOARD, "not_a_board", INVALID_BOARD)                                                 \
    ROW(OPEN_QUOTE, "open_quote", INVALID_BOARD)                                                   \
    ROW(TOO_MANY_FIELDS, "too_many_fields", INVALID_BOARD)                                         \
    ROW(ROW_NUMBERS, "row_numbers", INVALID_BOARD)                                                 \
    ROW(OTHER_LETTERS, "other_letters", INVALID_BOARD)                                             \
    ROW(MISSING_FIELD, "missing_field", INVALID_FIELD)                                             \
    ROW(WRONG_TYPE, "wrong_type", INVALID_FIELD)                                                   \
    ROW(BAD_CHOICE, "bad_choice", INVALID_FIELD)                                                   \
    ROW(BAD_NUMBER, "bad_number", INVALID_FIELD)                                                   \
    ROW(UNKNOWN_FIELD, "unknown_field", INVALID_FIELD)                                             \
    ROW(REPEATED_FIELD, "repeated_field", INVALID_FIELD)                                           \
    ROW(BAD_PARAMETER, "bad_parameter", INVALID_FIELD)                                             \
    ROW(NOT_AN_OBJECT, "not_an_object", INVALID_FIELD)                                             \
    ROW(OPTION_COLUMN, "option_column", INVALID_FIELD)                                             \
    ROW(SECOND_COLUMN, "second_column", INVALID_FIELD)                                             \
    ROW(TURN_IN_TEXT, "turn_in_text", INVALID_FIELD)                                               \
    ROW(STEPS_WITH_RANGE, "steps_with_range", INVALID_FIELD)                                       \
    ROW(REVERSED_RANGE, "reversed_range", INVALID_FIELD)                                           \
    ROW(TOO_MANY_ITEMS, "too_many_items", TOO_MANY)                                                \
    ROW(TOO_MANY_PUZZLES, "too_many_puzzles", TOO_MANY)                                            \
    ROW(NO_MATCH, "no_match", NO_SUCH_PUZZLE)                                                      \
    ROW(FEW_MATCHES, "few_matches", NO_SUCH_PUZZLE)                                                \
    ROW(NODE_LIMIT, "node_limit", SEARCH_LIMIT)                                                    \
    ROW(MEMORY_LIMIT, "memory_limit", SEARCH_LIMIT)                                                \
    ROW(DRAWING_LIMIT, "drawing_limit", SEARCH_LIMIT)                                              \
    ROW(OUT_OF_MEMORY, "out_of_memory", INTERNAL)                                                  \
    ROW(NO_RANDOMNESS, "no_randomness", INTERNAL)                                                  \
    ROW(BUFFERS_FULL, "buffers_full", OVERLOADED)                                                  \
    ROW(CONNECTIONS_FULL, "connections_full", OVERLOADED)                                          \
    ROW(QUEUE_FULL, "queue_full", OVERLOADED)                                                      \
    ROW(SEARCH_CANCELLED, "search_cancelled", OVERLOADED)

/* A term is a fact from a fixed set, so that a front end can have its own words for it. */
#define TERM_ROWS(ROW)                                                                             \
    ROW(JSON_VALUE, "json_value")                                                                  \
    ROW(FIELD_NAME, "field_name")                                                                  \
    ROW(COLON, "colon")                                                                            \
    ROW(MORE_MEMBERS, "more_members")                                                              \
    ROW(MORE_ITEMS, "more_items")                                                                  \
    ROW(DIGIT, "digit")                                                                            \
    ROW(MORE_STRING, "more_string")                                                                \
    ROW(END, "end")                                                                                \
    ROW(SHELL_QUOTING, "shell_quoting")                                                            \
    ROW(TITLE, "title")                                                                            \
    ROW(TABLE_HEADER, "table_header")                                                              \
    ROW(STRING, "string")                                                                          \
    ROW(NUMBER, "number")                                                                          \
    ROW(NULL, "null")                                                                              \
    ROW(ARRAY, "array")                                                                            \
    ROW(OBJECT, "object")                                                                          \
    ROW(BOOLEAN, "boolean")                                                                        \
    ROW(CELL, "cell")                                                                              \
    ROW(BOARD, "board")

#define CODE_NAME(name, ...) PROBLEM_##name,
#define REASON_NAME(name, ...) REASON_##name,
#define TERM_NAME(name, ...) TERM_##name,
enum problem_code { CODE_ROWS(CODE_NAME) };
enum reason { REASON_ROWS(REASON_NAME) REASON_COUNT };
enum term { TERM_ROWS(TERM_NAME) };

struct code_wording {
    unsigned status;
    const char *word;
    const char *type; /* the word as a URN */
    const char *title_key;
};

struct reason_wording {
    enum problem_code code;
    const char *word;
    const char *key; /* of its sentence in the catalogue */
};

extern const struct code_wording code_wordings[];
extern const struct reason_wording reason_wordings[REASON_COUNT];
extern const char *const term_keys[];

#endif
