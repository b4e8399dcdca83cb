#include "api/decode_board.h"

#include "puzzle/reader.h"

static bool read_rows(const struct field *field, struct board *board, struct problem *problem)
{
    const char *rows[CLASSIC_SIZE];
    struct field row = {.parent = field};
    cJSON_ArrayForEach (row.json, field->json) {
        if (!cJSON_IsString(row.json)) {
            return decode_fail(&row, REASON_ROW_TYPE, NO_FACTS, problem);
        }
        if (row.index < CLASSIC_SIZE) {
            rows[row.index] = row.json->valuestring;
        }
        row.index++;
    }
    if (row.index != CLASSIC_SIZE) {
        return field_fail(
            field, problem, REASON_ROW_COUNT,
            FACTS(fact_number("found", row.index), fact_number("expected", CLASSIC_SIZE)));
    }
    struct board_error error;
    if (board_from_rows(rows, board, &error)) {
        return true;
    }
    row.index = error.row;
    return field_fail(error.row >= 0 ? &row : field, problem, REASON_UNREAD,
                      FACTS(fact_word("message", error.message)));
}

bool decode_board(const struct field *field, int size, struct board *result,
                  struct problem *problem)
{
    (void)size;
    if (cJSON_IsArray(field->json)) {
        return read_rows(field, result, problem);
    }
    const char *string = decode_string_of(field);
    if (string == NULL) {
        return decode_fail_type(field, TERM_BOARD, problem);
    }
    size_t length = field->text != NULL ? field->text_length : strlen(string);
    struct board_error error;
    if (board_from_text(text_of(string, length, TEXT_UTF8), result, &error)) {
        return true;
    }
    bool has_line = error.row >= 0 && strpbrk(string, "\r\n") != NULL;
    return field_fail(field, problem, REASON_UNREAD,
                      FACTS(fact_word("message", error.message),
                            fact_if(has_line, fact_number("line", (long long)error.line))));
}
