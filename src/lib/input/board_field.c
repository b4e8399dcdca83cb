/* The brackets, quotes and commas of JSON are all separators, so a board in JSON is read as text.
 * The tree that cJSON would make of it costs several times as much as solving it. */
#include "lib/input/board_field.h"

#include "lib/input/reader.h"

/* Reads an array, or a string with no escape, as one line, in which nothing can be a title. One
 * that is too long is cut, and ends in a mark that is no cell. */
static bool read_line(const struct field *field, struct json_span value, struct reading reading,
                      struct board *board, struct problem *problem)
{
    char line[BOARD_TEXT_MAX + sizeof "?"];
    size_t length = 0;
    bool is_string = *value.start == '"';
    const char *next = value.start + is_string;
    value.end -= is_string;
    for (; next < value.end && length < BOARD_TEXT_MAX; next++) {
        char byte = *next;
        if ((unsigned char)byte <= ' ' || (byte == '\\' && (next[1] == 'n' || next[1] == 'r'))) {
            next += byte == '\\';
            byte = ' ';
            length -= length > 0 && line[length - 1] == ' ';
        }
        line[length++] = byte;
    }
    memcpy(line + length, next < value.end ? "?" : "\0", sizeof "?");
    if (board_read_text(line, reading, board, problem)) {
        return true;
    }
    struct fact row = problem_fact(problem, "row");
    struct field item = {.index = (int)row.number, .parent = field};
    return field_blame(row.name && value.items == (size_t)reading.size ? &item : field, problem);
}

bool field_read_board(const struct field *field, struct reading reading, struct board *board,
                      struct problem *problem)
{
    struct json_span span = field->span;
    size_t length = (size_t)(span.end - span.start);
    char first = (char)(length > 0 ? *span.start : 0);
    if (first == '[' ||
        (first == '"' && length < BOARD_TEXT_MAX && !memchr(span.start, '\\', length))) {
        return read_line(field, span, reading, board, problem);
    }
    if (cJSON_IsArray(field->json)) {
        char *text = cJSON_PrintUnformatted(field->json);
        span = (struct json_span){text, text != NULL ? text + strlen(text) : NULL,
                                  .items = (size_t)cJSON_GetArraySize(field->json)};
        bool is_board = text != NULL ? read_line(field, span, reading, board, problem)
                                     : problem_set_no_memory(problem);
        cJSON_free(text);
        return is_board;
    }
    struct field parsed = *field;
    cJSON *json = first == '"' ? json_parse(span, 1, &parsed, problem) : NULL;
    const char *text = field_string(&parsed);
    bool is_board =
        text != NULL ? board_read_text(text, reading, board, problem) || field_blame(field, problem)
                     : first != '"' && field_fail_type(field, TERM_BOARD, problem);
    cJSON_Delete(json);
    return is_board;
}
