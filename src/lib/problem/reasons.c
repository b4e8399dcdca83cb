#include "lib/problem/reasons.h"

const struct code_wording code_wordings[] = {
    [PROBLEM_INVALID_JSON] = {400, "invalid_json"},
    [PROBLEM_EMPTY_BODY] = {400, "empty_body"},
    [PROBLEM_BAD_REQUEST] = {400, "bad_request"},
    [PROBLEM_NOT_FOUND] = {404, "not_found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed"},
    [PROBLEM_BODY_TOO_LARGE] = {413, "body_too_large"},
    [PROBLEM_UNSUPPORTED_MEDIA_TYPE] = {415, "unsupported_media_type"},
    [PROBLEM_INVALID_BOARD] = {422, "invalid_board"},
    [PROBLEM_INVALID_FIELD] = {422, "invalid_field"},
    [PROBLEM_TOO_MANY] = {422, "too_many"},
    [PROBLEM_NO_SUCH_PUZZLE] = {422, "no_such_puzzle"},
    [PROBLEM_SEARCH_LIMIT] = {422, "search_limit"},
    [PROBLEM_INTERNAL] = {500, "internal"},
    [PROBLEM_OVERLOADED] = {503, "overloaded"},
};

#define REASON(code, word)                                                                         \
    {                                                                                              \
        code, word, "reason." word                                                                 \
    }

const struct reason_wording reason_wordings[REASON_COUNT] = {
    [REASON_UNEXPECTED_CHARACTER] = REASON(PROBLEM_INVALID_JSON, "unexpected_character"),
    [REASON_UNEXPECTED_END] = REASON(PROBLEM_INVALID_JSON, "unexpected_end"),
    [REASON_BAD_ESCAPE] = REASON(PROBLEM_INVALID_JSON, "bad_escape"),
    [REASON_NUL_ESCAPE] = REASON(PROBLEM_INVALID_JSON, "nul_escape"),
    [REASON_LONE_SURROGATE] = REASON(PROBLEM_INVALID_JSON, "lone_surrogate"),
    [REASON_LONG_NUMBER] = REASON(PROBLEM_INVALID_JSON, "long_number"),
    [REASON_DEEP_NESTING] = REASON(PROBLEM_INVALID_JSON, "deep_nesting"),
    [REASON_SECOND_VALUE] = REASON(PROBLEM_INVALID_JSON, "second_value"),

    [REASON_NO_BOARD] = REASON(PROBLEM_EMPTY_BODY, "no_board"),
    [REASON_NO_OBJECT] = REASON(PROBLEM_EMPTY_BODY, "no_object"),

    [REASON_BODY_ON_GET] = REASON(PROBLEM_BAD_REQUEST, "body_on_get"),
    [REASON_BAD_LENGTH] = REASON(PROBLEM_BAD_REQUEST, "bad_length"),
    [REASON_CONFLICTING_LENGTHS] = REASON(PROBLEM_BAD_REQUEST, "conflicting_lengths"),
    [REASON_BAD_TRANSFER_ENCODING] = REASON(PROBLEM_BAD_REQUEST, "bad_transfer_encoding"),
    [REASON_LENGTH_WITH_CHUNKS] = REASON(PROBLEM_BAD_REQUEST, "length_with_chunks"),
    [REASON_CHUNKS_IN_OLD_HTTP] = REASON(PROBLEM_BAD_REQUEST, "chunks_in_old_http"),
    [REASON_BAD_HEADER_NAME] = REASON(PROBLEM_BAD_REQUEST, "bad_header_name"),
    [REASON_FOLDED_HEADER] = REASON(PROBLEM_BAD_REQUEST, "folded_header"),
    [REASON_CARRIAGE_RETURN] = REASON(PROBLEM_BAD_REQUEST, "carriage_return"),
    [REASON_REPEATED_HOST] = REASON(PROBLEM_BAD_REQUEST, "repeated_host"),

    [REASON_UNKNOWN_ROUTE] = REASON(PROBLEM_NOT_FOUND, "unknown_route"),
    [REASON_UNKNOWN_FILE] = REASON(PROBLEM_NOT_FOUND, "unknown_file"),

    [REASON_WRONG_METHOD] = REASON(PROBLEM_METHOD_NOT_ALLOWED, "wrong_method"),

    [REASON_LONG_BODY] = REASON(PROBLEM_BODY_TOO_LARGE, "long_body"),

    [REASON_CONTENT_ENCODING] = REASON(PROBLEM_UNSUPPORTED_MEDIA_TYPE, "content_encoding"),
    [REASON_MULTIPART] = REASON(PROBLEM_UNSUPPORTED_MEDIA_TYPE, "multipart"),
    [REASON_NOT_UTF8] = REASON(PROBLEM_UNSUPPORTED_MEDIA_TYPE, "not_utf8"),

    [REASON_BAD_CELL] = REASON(PROBLEM_INVALID_BOARD, "bad_cell"),
    [REASON_ROW_LENGTH] = REASON(PROBLEM_INVALID_BOARD, "row_length"),
    [REASON_ROW_COUNT] = REASON(PROBLEM_INVALID_BOARD, "row_count"),
    [REASON_STONE_COUNT] = REASON(PROBLEM_INVALID_BOARD, "stone_count"),
    [REASON_OTHER_SIZE] = REASON(PROBLEM_INVALID_BOARD, "other_size"),
    [REASON_EXTRA_TEXT] = REASON(PROBLEM_INVALID_BOARD, "extra_text"),
    [REASON_SECOND_BOARD] = REASON(PROBLEM_INVALID_BOARD, "second_board"),
    [REASON_ROW_TYPE] = REASON(PROBLEM_INVALID_BOARD, "row_type"),
    [REASON_NOT_A_BOARD] = REASON(PROBLEM_INVALID_BOARD, "not_a_board"),
    [REASON_OPEN_QUOTE] = REASON(PROBLEM_INVALID_BOARD, "open_quote"),

    [REASON_MISSING_FIELD] = REASON(PROBLEM_INVALID_FIELD, "missing_field"),
    [REASON_WRONG_TYPE] = REASON(PROBLEM_INVALID_FIELD, "wrong_type"),
    [REASON_BAD_CHOICE] = REASON(PROBLEM_INVALID_FIELD, "bad_choice"),
    [REASON_BAD_NUMBER] = REASON(PROBLEM_INVALID_FIELD, "bad_number"),
    [REASON_UNKNOWN_FIELD] = REASON(PROBLEM_INVALID_FIELD, "unknown_field"),
    [REASON_REPEATED_FIELD] = REASON(PROBLEM_INVALID_FIELD, "repeated_field"),
    [REASON_BAD_PARAMETER] = REASON(PROBLEM_INVALID_FIELD, "bad_parameter"),
    [REASON_NOT_AN_OBJECT] = REASON(PROBLEM_INVALID_FIELD, "not_an_object"),
    [REASON_OPTION_COLUMN] = REASON(PROBLEM_INVALID_FIELD, "option_column"),
    [REASON_SECOND_COLUMN] = REASON(PROBLEM_INVALID_FIELD, "second_column"),
    [REASON_STEPS_WITH_RANGE] = REASON(PROBLEM_INVALID_FIELD, "steps_with_range"),
    [REASON_REVERSED_RANGE] = REASON(PROBLEM_INVALID_FIELD, "reversed_range"),

    [REASON_TOO_MANY_VALUES] = REASON(PROBLEM_TOO_MANY, "too_many_values"),
    [REASON_TOO_MANY_ITEMS] = REASON(PROBLEM_TOO_MANY, "too_many_items"),
    [REASON_TOO_MANY_PUZZLES] = REASON(PROBLEM_TOO_MANY, "too_many_puzzles"),

    [REASON_NO_MATCH] = REASON(PROBLEM_NO_SUCH_PUZZLE, "no_match"),
    [REASON_FEW_MATCHES] = REASON(PROBLEM_NO_SUCH_PUZZLE, "few_matches"),

    [REASON_NODE_LIMIT] = REASON(PROBLEM_SEARCH_LIMIT, "node_limit"),
    [REASON_MEMORY_LIMIT] = REASON(PROBLEM_SEARCH_LIMIT, "memory_limit"),
    [REASON_DRAWING_LIMIT] = REASON(PROBLEM_SEARCH_LIMIT, "drawing_limit"),

    [REASON_OUT_OF_MEMORY] = REASON(PROBLEM_INTERNAL, "out_of_memory"),
    [REASON_NO_RANDOMNESS] = REASON(PROBLEM_INTERNAL, "no_randomness"),

    [REASON_BUFFERS_FULL] = REASON(PROBLEM_OVERLOADED, "buffers_full"),
    [REASON_CONNECTIONS_FULL] = REASON(PROBLEM_OVERLOADED, "connections_full"),
    [REASON_QUEUE_FULL] = REASON(PROBLEM_OVERLOADED, "queue_full"),
    [REASON_SEARCH_CANCELLED] = REASON(PROBLEM_OVERLOADED, "search_cancelled"),
};

const char *const term_keys[] = {
    [TERM_JSON_VALUE] = "term.json_value",
    [TERM_FIELD_NAME] = "term.field_name",
    [TERM_COLON] = "term.colon",
    [TERM_MORE_MEMBERS] = "term.more_members",
    [TERM_MORE_ITEMS] = "term.more_items",
    [TERM_DIGIT] = "term.digit",
    [TERM_MORE_STRING] = "term.more_string",
    [TERM_END] = "term.end",
    [TERM_SHELL_QUOTING] = "term.shell_quoting",
    [TERM_LINE_ENDS] = "term.line_ends",
    [TERM_TABLE_HEADER] = "term.table_header",
    [TERM_STRING] = "term.string",
    [TERM_NUMBER] = "term.number",
    [TERM_NULL] = "term.null",
    [TERM_ARRAY] = "term.array",
    [TERM_OBJECT] = "term.object",
    [TERM_BOOLEAN] = "term.boolean",
    [TERM_CELL] = "term.cell",
    [TERM_BOARD] = "term.board",
};
