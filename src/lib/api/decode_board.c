#include "lib/api/decode_board.h"

#include "lib/input/board_json.h"
#include "lib/input/board_problem.h"

static bool read_json(const struct field *field, const char *value, int size, struct board *board,
                      struct problem *problem)
{
    int index = NO_ITEM;
    if (board_read_json(value, size, board, &index, problem)) {
        return true;
    }
    struct field item = {.index = index, .parent = field};
    return field_blame(index != NO_ITEM ? &item : field, problem);
}

/* A board within a larger tree goes back to text, so that one reader serves for all. */
static bool read_tree(const struct field *field, int size, struct board *board,
                      struct problem *problem)
{
    char *value = cJSON_PrintUnformatted(field->json);
    if (value == NULL) {
        return problem_set_no_memory(problem);
    }
    bool valid = read_json(field, value, size, board, problem);
    cJSON_free(value);
    return valid;
}

bool decode_board(const struct field *field, int size, struct board *result,
                  struct problem *problem)
{
    if (cJSON_IsRaw(field->json)) {
        return read_json(field, field->json->valuestring, size, result, problem);
    }
    if (cJSON_IsArray(field->json)) {
        return read_tree(field, size, result, problem);
    }
    const char *string = decode_string_of(field);
    if (string == NULL) {
        return decode_fail_type(field, TERM_BOARD, problem);
    }
    size_t length = field->text != NULL ? field->text_length : strlen(string);
    return board_read_text(text_of(string, length, TEXT_UTF8), size, result, problem) ||
           field_blame(field, problem);
}
