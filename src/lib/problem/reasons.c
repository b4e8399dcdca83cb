#include "lib/problem/reasons.h"

const struct code_wording code_wordings[] = {
    [PROBLEM_INVALID_JSON] = {400, "invalid_json", "Invalid JSON"},
    [PROBLEM_EMPTY_BODY] = {400, "empty_body", "Empty body"},
    [PROBLEM_BAD_REQUEST] = {400, "bad_request", "Bad request"},
    [PROBLEM_NOT_FOUND] = {404, "not_found", "Not found"},
    [PROBLEM_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Method not allowed"},
    [PROBLEM_BODY_TOO_LARGE] = {413, "body_too_large", "Body too large"},
    [PROBLEM_UNSUPPORTED_MEDIA_TYPE] = {415, "unsupported_media_type", "Unsupported media type"},
    [PROBLEM_INVALID_BOARD] = {422, "invalid_board", "Invalid board"},
    [PROBLEM_INVALID_FIELD] = {422, "invalid_field", "Invalid field"},
    [PROBLEM_TOO_MANY] = {422, "too_many", "Too many"},
    [PROBLEM_NO_SUCH_PUZZLE] = {422, "no_such_puzzle", "No such puzzle"},
    [PROBLEM_SEARCH_LIMIT] = {422, "search_limit", "Search limit"},
    [PROBLEM_INTERNAL] = {500, "internal", "Internal error"},
    [PROBLEM_OVERLOADED] = {503, "overloaded", "Overloaded"},
};

#define VALUE_IS                                                                                   \
    "<${field}|the item at index ${index}> is <${found_type} ${found}|${found}|${found_type}>"

const struct reason_wording reason_wordings[REASON_COUNT] = {
    [REASON_UNEXPECTED_CHARACTER] =
        {PROBLEM_INVALID_JSON, "unexpected_character",
         "found ${found} at byte offset ${offset}; expected ${expected}<. ${hint}>"},
    [REASON_UNEXPECTED_END] =
        {PROBLEM_INVALID_JSON, "unexpected_end",
         "found the end of the body at byte offset ${offset}; expected ${expected}<. ${hint}>"},
    [REASON_BAD_ESCAPE] =
        {PROBLEM_INVALID_JSON, "bad_escape",
         "found a broken escape at byte offset ${offset}; expected one such as \\n or \\u00e9"},
    [REASON_NUL_ESCAPE] =
        {PROBLEM_INVALID_JSON, "nul_escape",
         "found an escaped NUL character at byte offset ${offset}; expected text without one"},
    [REASON_LONE_SURROGATE] =
        {PROBLEM_INVALID_JSON, "lone_surrogate",
         "found half of a surrogate pair at byte offset ${offset}; expected both halves"},
    [REASON_LONG_NUMBER] =
        {PROBLEM_INVALID_JSON, "long_number",
         "found a very long number at byte offset ${offset}; expected at most ${max} characters"},
    [REASON_DEEP_NESTING] =
        {PROBLEM_INVALID_JSON, "deep_nesting",
         "found nesting deeper than ${max} levels at byte offset ${offset}; expected less"},
    [REASON_SECOND_VALUE] = {PROBLEM_INVALID_JSON, "second_value",
                             "found a second JSON value at byte offset ${offset}; expected one, or "
                             "send several boards to /solve/batch"},

    [REASON_NO_BOARD] = {PROBLEM_EMPTY_BODY, "no_board",
                         "the body is empty; send a board, such as "
                         "{\"board\":[\"BWBO\",\"WBWB\",\"BWBW\",\"WBWO\"]}"},
    [REASON_NO_OBJECT] = {PROBLEM_EMPTY_BODY, "no_object",
                          "the body is empty; send a JSON object with the field '${field}'"},

    [REASON_BODY_ON_GET] =
        {PROBLEM_BAD_REQUEST, "body_on_get",
         "found a body on a GET; expected a POST, or fields in the query string"},
    [REASON_BAD_LENGTH] = {PROBLEM_BAD_REQUEST, "bad_length",
                           "Content-Length is not a number; expected only digits"},
    [REASON_CONFLICTING_LENGTHS] = {PROBLEM_BAD_REQUEST, "conflicting_lengths",
                                    "found Content-Length headers that differ; expected one"},
    [REASON_BAD_TRANSFER_ENCODING] =
        {PROBLEM_BAD_REQUEST, "bad_transfer_encoding",
         "found an unsupported Transfer-Encoding; expected chunked, once and alone"},
    [REASON_LENGTH_WITH_CHUNKS] =
        {PROBLEM_BAD_REQUEST, "length_with_chunks",
         "found both Content-Length and Transfer-Encoding; expected one or the other"},
    [REASON_CHUNKS_IN_OLD_HTTP] = {PROBLEM_BAD_REQUEST, "chunks_in_old_http",
                                   "found Transfer-Encoding in HTTP/1.0; expected Content-Length"},
    [REASON_BAD_HEADER_NAME] = {PROBLEM_BAD_REQUEST, "bad_header_name",
                                "found white space in a header's name; expected none"},
    [REASON_FOLDED_HEADER] = {PROBLEM_BAD_REQUEST, "folded_header",
                              "found a header folded over two lines; expected one line"},
    [REASON_CARRIAGE_RETURN] = {PROBLEM_BAD_REQUEST, "carriage_return",
                                "found a carriage return inside a header; expected none"},
    [REASON_REPEATED_HOST] = {PROBLEM_BAD_REQUEST, "repeated_host",
                              "found more than one Host header; expected one"},

    [REASON_UNKNOWN_ROUTE] = {PROBLEM_NOT_FOUND, "unknown_route",
                              "there is nothing at ${found}; expected ${expected}"},
    [REASON_UNKNOWN_FILE] = {PROBLEM_NOT_FOUND, "unknown_file",
                             "there is nothing at ${found}; expected a file of the web page"},

    [REASON_WRONG_METHOD] = {PROBLEM_METHOD_NOT_ALLOWED, "wrong_method",
                             "${route} does not take the method ${found}; expected ${expected}"},

    [REASON_LONG_BODY] = {PROBLEM_BODY_TOO_LARGE, "long_body",
                          "the body has ${found} bytes; expected at most ${max} on ${route}"},

    [REASON_CONTENT_ENCODING] =
        {PROBLEM_UNSUPPORTED_MEDIA_TYPE, "content_encoding",
         "the Content-Encoding is ${found}; expected none, so send the body uncompressed"},
    [REASON_MULTIPART] = {PROBLEM_UNSUPPORTED_MEDIA_TYPE, "multipart",
                          "found a multipart form; send the JSON or the board itself as the body, "
                          "as curl --data-binary @file does"},

    [REASON_BAD_CELL] = {PROBLEM_INVALID_BOARD, "bad_cell",
                         "<line ${line}: >found ${found} in cell ${col:from_one} of the "
                         "${row:ordinal} row; expected B, W or O"},
    [REASON_ROW_LENGTH] =
        {PROBLEM_INVALID_BOARD, "row_length",
         "<line ${line}: >the ${row:ordinal} row has ${found:cell}; expected ${expected}"},
    [REASON_ROW_COUNT] = {PROBLEM_INVALID_BOARD, "row_count",
                          "<line ${line}: >the board has ${found:row}; expected ${expected}"},
    [REASON_STONE_COUNT] = {PROBLEM_INVALID_BOARD, "stone_count",
                            "<line ${line}: >the board has ${found}; expected ${expected:bare}"},
    [REASON_OTHER_SIZE] =
        {PROBLEM_INVALID_BOARD, "other_size",
         "the board has size ${found}; expected ${expected}, unless size is set to ${found}"},
    [REASON_EXTRA_TEXT] =
        {PROBLEM_INVALID_BOARD, "extra_text",
         "<line ${line}: >found an extra row or other text; expected the board to have ended"},
    [REASON_SECOND_BOARD] =
        {PROBLEM_INVALID_BOARD, "second_board",
         "<line ${line}: >found a second board; expected one, or send them all to /solve/batch"},
    [REASON_ROW_TYPE] =
        {PROBLEM_INVALID_BOARD, "row_type",
         "the item at index ${index} is <${found_type} ${found}|${found}|${found_type}>; expected "
         "a row as a string, such as \"BWBO\", or as an array of single cells"},

    [REASON_MISSING_FIELD] = {PROBLEM_INVALID_FIELD, "missing_field",
                              "${field} is missing; expected ${expected}"},
    [REASON_WRONG_TYPE] = {PROBLEM_INVALID_FIELD, "wrong_type", VALUE_IS "; expected ${expected}"},
    [REASON_BAD_CHOICE] = {PROBLEM_INVALID_FIELD, "bad_choice", VALUE_IS "; expected ${expected}"},
    [REASON_BAD_NUMBER] = {PROBLEM_INVALID_FIELD, "bad_number",
                           VALUE_IS
                           "; expected a whole number< from ${min} to ${max}|, ${min} or more>"},
    [REASON_UNKNOWN_FIELD] = {PROBLEM_INVALID_FIELD, "unknown_field",
                              "found the unknown field ${found}; expected ${expected}"},
    [REASON_REPEATED_FIELD] =
        {PROBLEM_INVALID_FIELD, "repeated_field",
         "found the repeated field ${found}; expected ${expected}, each at most once"},
    [REASON_BAD_PARAMETER] = {PROBLEM_INVALID_FIELD, "bad_parameter",
                              "the query parameter ${found} holds a NUL or a byte that is not "
                              "UTF-8; expected percent-encoded UTF-8"},
    [REASON_NOT_AN_OBJECT] =
        {PROBLEM_INVALID_FIELD, "not_an_object",
         "the body is not a JSON object; expected one with the field '${field}'"},
    [REASON_STEPS_WITH_RANGE] =
        {PROBLEM_INVALID_FIELD, "steps_with_range",
         "found both an exact number of steps and a range; expected one or the other"},
    [REASON_REVERSED_RANGE] =
        {PROBLEM_INVALID_FIELD, "reversed_range",
         "the minimum number of steps is above the maximum; expected it to be at most equal"},

    [REASON_TOO_MANY_VALUES] = {PROBLEM_TOO_MANY, "too_many_values",
                                "an item holds more than ${max} JSON values; expected fewer"},
    [REASON_TOO_MANY_ITEMS] = {PROBLEM_TOO_MANY, "too_many_items",
                               "found ${found} ${field}; expected at most ${max}"},
    [REASON_TOO_MANY_PUZZLES] = {PROBLEM_TOO_MANY, "too_many_puzzles",
                                 "count is ${found}; expected at most ${max}"},

    [REASON_NO_MATCH] = {PROBLEM_NO_SUCH_PUZZLE, "no_match",
                         "0 boards match; expected fewer steps, since no puzzle of size ${size} "
                         "has more than ${max}< and none that has ${no_unique_steps} is unique>"},
    [REASON_FEW_MATCHES] =
        {PROBLEM_NO_SUCH_PUZZLE, "few_matches",
         "count is ${found}; expected at most ${max}, the number of boards that match"},

    [REASON_NODE_LIMIT] = {PROBLEM_SEARCH_LIMIT, "node_limit",
                           "the search gave up at the limit of ${max:position}; "
                           "any solution takes at least ${steps_at_least:step}"},
    [REASON_MEMORY_LIMIT] = {PROBLEM_SEARCH_LIMIT, "memory_limit",
                             "the search gave up when its memory was full, after ${nodes} "
                             "positions; any solution takes at least ${steps_at_least:step}"},
    [REASON_DRAWING_LIMIT] = {PROBLEM_SEARCH_LIMIT, "drawing_limit",
                              "drawing the puzzles gave up at the limit of ${max:position}; "
                              "ask for fewer or easier ones"},

    [REASON_OUT_OF_MEMORY] = {PROBLEM_INTERNAL, "out_of_memory", NO_MEMORY_DETAIL},
    [REASON_NO_RANDOMNESS] = {PROBLEM_INTERNAL, "no_randomness",
                              "the system has no randomness to give; send a seed"},

    [REASON_BUFFERS_FULL] = {PROBLEM_OVERLOADED, "buffers_full", BUFFERS_FULL_DETAIL},
    [REASON_CONNECTIONS_FULL] = {PROBLEM_OVERLOADED, "connections_full",
                                 "all ${max} connections are in use; try again in a moment"},
    [REASON_QUEUE_FULL] =
        {PROBLEM_OVERLOADED, "queue_full",
         "all ${max} places in the queue for long searches are taken; try again in a moment"},
    [REASON_SEARCH_CANCELLED] =
        {PROBLEM_OVERLOADED, "search_cancelled",
         "the search was cancelled because the server is stopping; try again in a moment"},
};

const struct term_wording term_wordings[] = {
    [TERM_JSON_VALUE] = {"json_value", "a JSON value"},
    [TERM_FIELD_NAME] = {"field_name", "a field name in double quotes"},
    [TERM_COLON] = {"colon", "':'"},
    [TERM_MORE_MEMBERS] = {"more_members", "',' or '}'"},
    [TERM_MORE_ITEMS] = {"more_items", "',' or ']'"},
    [TERM_DIGIT] = {"digit", "a digit"},
    [TERM_MORE_STRING] = {"more_string", "more of the string or its closing quote"},
    [TERM_END] = {"end", "nothing after the JSON value"},
    [TERM_SHELL_QUOTING] =
        {"shell_quoting",
         "JSON needs double quotes, and shell quoting is the likely cause: on Windows, save the "
         "body to a file and send it with curl --data-binary @file"},
    [TERM_STRING] = {"string", "the string"},
    [TERM_NUMBER] = {"number", "a number"},
    [TERM_NULL] = {"null", "null"},
    [TERM_ARRAY] = {"array", "an array"},
    [TERM_OBJECT] = {"object", "an object"},
    [TERM_BOOLEAN] = {"boolean", "true or false"},
    [TERM_CELL] = {"cell", "a cell, such as {\"row\":0,\"col\":3}"},
    [TERM_BOARD] =
        {"board",
         "rows, such as [\"BWBO\",\"WBWB\",\"BWBW\",\"WBWO\"], or one string of all the cells"},
};
