/* The reader finds the first part of the body. An object or a form fills the route's fields, and
 * anything else is the first field's value. Boards are read last, when their size is known. */
#include "lib/input/request.h"

#include "lib/input/form.h"

enum { VALUE_BODY = '<' }; /* the type of a value that starts with the part in the reader */

static bool is_bad_json(const struct problem *problem)
{
    return reason_wordings[problem->reason].code == PROBLEM_INVALID_JSON;
}

static bool read_options(struct request_input *input)
{
    int first = input->shape != BODY_NONE;
    int count = input->field_count - first;
    return options_read(input->fields + first, count, input->nodes_max, &input->options);
}

/* A fault in text is a fault of the board that was due. Bad JSON has its offset, and is refused
 * alike with a fence around it or with none. */
static bool blame_text(struct request_input *input, bool is_list)
{
    bool needs_pointer = !is_bad_json(input->problem) && input->problem->pointer[0] == '\0';
    struct field due = {NULL, (int)input->body.count, input->fields, .problem = input->problem};
    if (is_list || !is_bad_json(input->problem)) {
        reader_name_line(&input->body.reader, !is_list);
    }
    return needs_pointer && field_blame(is_list ? &due : input->fields);
}

static bool is_last(const struct reader *reader)
{
    return *skip_classes(NULL, reader->source.next, IS_BLANK | IS_BREAK) == '\0';
}

/* In a batch, an object may instead be one of the boards, or a list of them with no options. */
static bool is_own_object(const struct reader *reader)
{
    struct field known[] = {{.name = "boards"}, {.name = "board"}, {.name = "id"}};
    bool is_item = fields_fill(known, 3, &reader->json, true) && known[1].value.type != 0;
    int boards = known[0].value.type;
    return boards != 0 ? boards != '[' || reader->json.members > 1 : !is_item && is_last(reader);
}

/* Only titles may follow the request's own object. */
static bool take_object(struct request_input *input, struct reader *reader)
{
    bool is_filled = fields_fill(input->fields, input->field_count, &reader->json, false);
    if (!is_filled || !reader_next(reader)) {
        return false;
    }
    if (reader->part == PART_JSON && input->shape == BODY_BOARD) {
        return source_fail_line(&reader->source, "", REASON_SECOND_BOARD);
    }
    return reader->part == PART_END || json_fail_at(&reader->source, reader->start, TERM_END);
}

static bool take_first_part(struct request_input *input, struct reader *reader)
{
    struct field *fields = input->fields;
    struct problem *problem = input->problem;
    struct facts name = FACTS(fact_word("field", fields->name));
    const char *content = skip_classes(NULL, reader->source.first, IS_BLANK | IS_BREAK);
    if (*content == '\0') {
        return input->shape == BODY_BOARD
                   ? field_is_given(fields) || problem_set(problem, REASON_NO_BOARD, NO_FACTS)
                   : problem_set(problem, REASON_NO_OBJECT, name);
    }
    bool is_read = reader_next(reader);
    bool is_object = is_read && reader->part == PART_JSON && reader->json.value.type == '{';
    if (is_object && (input->shape != BODY_BOARDS || is_own_object(reader))) {
        return take_object(input, reader);
    }
    bool needs_object = input->shape == BODY_OBJECT || input->shape == BODY_RESULTS;
    if (needs_object && (is_read || !is_bad_json(problem))) {
        bool is_json = json_check(&reader->json, &reader->source, content);
        return is_json ? problem_set(problem, REASON_NOT_AN_OBJECT, name)
                       : json_fail(&reader->json);
    }
    if (reader->part == PART_FORM) {
        return form_read(reader->source.next, &input->body.form, fields, input->field_count);
    }
    struct value body = {.type = VALUE_BODY};
    return is_read ? fields_give(fields, 1, fields->name, body, false)
                   : blame_text(input, input->shape == BODY_BOARDS);
}

static bool take_body(struct request_input *input, const char *body, size_t length)
{
    body = text_as_utf8(body, &length, &input->converted);
    if (input->converted.state != BUFFER_OK) {
        return problem_set_buffer_failure(input->problem, &input->converted);
    }
    struct reader *reader = &input->body.reader;
    reader_open(reader, body, input->options.reading, input->problem);
    if (reader->source.end != body + length) { /* the source ends at a NUL */
        return problem_set(input->problem, REASON_NOT_UTF8, NO_FACTS);
    }
    return take_first_part(input, reader);
}

static bool read_board(struct request_input *input, struct field *field, struct reader *reader)
{
    bool is_body = field->value.type == VALUE_BODY;
    field->value = reader->part == PART_JSON ? reader->json.value : field->value;
    bool is_read = field->value.type == VALUE_BODY ||
                   field_read_board(field, input->options.reading, &reader->board);
    input->board = reader->board;
    return is_read && (!is_body || reader_finish_one(reader) || blame_text(input, false));
}

static bool read_list(struct request_input *input, struct field *field, struct reader *reader)
{
    struct input *body = &input->body;
    /* Among other values an empty array is a missing board, but alone it is a list of none. */
    bool is_empty = reader->part == PART_JSON && reader->json.value.items == 0 && is_last(reader);
    if (field->value.type == '[' || is_empty) {
        body->count = field->value.items;
        return field_check_count(field, body->count, input->items_max);
    }
    if (field->value.type == VALUE_TEXT && input->shape == BODY_BOARDS) {
        reader_open(reader, field->value.start, input->options.reading, input->problem);
    } else if (field->value.type != VALUE_BODY) {
        return field_fail_type(field, TERM_ARRAY);
    }
    struct item item = {0};
    bool is_read = true;
    while ((is_read = input_next(body, &item)) && reader->part != PART_END) {
        if (body->count <= input->items_max) {
            buffer_add(&input->items, (const char *)&item, sizeof item);
        }
    }
    if (!is_read || (!reader->has_boards && !reader_finish_one(reader))) {
        return blame_text(input, true);
    }
    return input->items.state == BUFFER_OK
               ? field_check_count(field, body->count, input->items_max)
               : problem_set_buffer_failure(input->problem, &input->items);
}

bool request_read(struct request_input *input, enum option_user user, const char *query,
                  const char *body, size_t length)
{
    static const char *const first_names[] = {NULL, "board", "results", "board", "boards"};
    size_t start = offsetof(struct request_input, options);
    memset((char *)input + start, 0, offsetof(struct request_input, body.reader.skipped) - start);
    struct field *fields = input->fields;
    int first = input->shape != BODY_NONE;
    fields[0] = (struct field){first_names[input->shape], .problem = input->problem};
    input->field_count = first + options_name_fields(user, fields + first, input->problem);
    input->query.budget = input->converted.budget = input->budget;
    input->items.budget = input->body.form.budget = input->budget;
    /* Text is read by the options of the query, which are read again with those of the body. */
    input->options.reading.size = CLASSIC_SIZE;
    bool is_read = *query == '\0' || form_read(query, &input->query, fields, input->field_count);
    if (is_read && body != NULL) {
        is_read = (*query == '\0' || read_options(input)) && take_body(input, body, length);
    }
    bool is_list = input->shape == BODY_RESULTS || input->shape == BODY_BOARDS;
    return read_options(input) && is_read &&
           (!first || (is_list ? read_list : read_board)(input, fields, &input->body.reader));
}

bool request_board(struct request_input *input, size_t index, struct item *item)
{
    if (input->fields->value.type == '[') {
        *item = (struct item){.json = json_next_item(input->fields->value, item->json),
                              .is_listed = true};
    } else {
        memcpy(item, input->items.data + index * sizeof *item, sizeof *item);
    }
    if (item_read(item, index, input->options.reading, input->problem)) {
        return true;
    }
    /* Among titles, the index of one of JSON lines does not tell its line. */
    if (!item->is_listed && input->body.count > 1 && !problem_fact(input->problem, "line").name) {
        long long line = source_line(&input->body.reader.source, item->json.start);
        problem_add_facts(input->problem, FACTS(fact_number("line", line)));
    }
    return false;
}

void request_free(struct request_input *input)
{
    buffer_free(&input->query);
    buffer_free(&input->converted);
    buffer_free(&input->items);
    buffer_free(&input->body.form);
}
