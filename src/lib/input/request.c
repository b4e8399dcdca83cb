/* The reader finds the first part of the body. An object or a form fills the route's fields, and
 * anything else is the first field's value. Boards are read last, when their size is known. */
#include "lib/input/request.h"

#include "lib/input/board_field.h"
#include "lib/input/form.h"

void request_start(struct request_input *input, struct budget *budget)
{
    memset(&input->body, 0, offsetof(struct input, reader));
    input->query = input->converted = input->items = input->body.form =
        (struct buffer){.budget = budget};
    input->json = input->result = NULL;
}

void request_free(struct request_input *input)
{
    buffer_free(&input->query);
    buffer_free(&input->converted);
    buffer_free(&input->items);
    buffer_free(&input->body.form);
    cJSON_Delete(input->json);
    cJSON_Delete(input->result);
}

static bool fail_field(const struct request_input *input, enum reason reason,
                       struct problem *problem)
{
    return problem_set(problem, reason, FACTS(fact_word("field", input->fields[0].name)));
}

static bool read_options(struct request_input *input, struct problem *problem)
{
    int first = input->rules.shape != BODY_NONE;
    return options_read(input->fields + first, input->field_count - first, input->rules.nodes_max,
                        &input->options, problem);
}

/* Takes the request's own object, which only titles may follow. */
static bool take_object(struct request_input *input, struct problem *problem)
{
    struct reader *reader = &input->body.reader;
    bool is_valid =
        json_claim_members(&reader->json, input->fields, input->field_count, NULL, problem);
    size_t values_max = input->rules.shape >= BODY_RESULTS ? JSON_VALUES_MAX : SIZE_MAX;
    for (struct field *field = input->fields + 1; field < input->fields + input->field_count;
         field++) {
        cJSON *json =
            field->span.start ? json_parse(field->span, values_max, field, problem) : NULL;
        if (json != NULL) {
            json->next = input->json;
            input->json = json;
        }
        is_valid &= json != NULL || field->span.start == NULL;
    }
    enum part next = is_valid ? reader_next(reader, problem) : PART_FAULT;
    if (next == PART_JSON && input->rules.shape == BODY_BOARD) {
        return fail_text("", 0, REASON_SECOND_BOARD, problem);
    }
    if (next == PART_BOARD || next == PART_JSON) {
        return json_fail_at(&reader->source, reader->start, TERM_END, problem);
    }
    return next == PART_END;
}

static bool is_last(struct reader *reader)
{
    return *json_skip_space(&reader->source, reader->source.next) == '\0';
}

/* In a batch, an object may be one of the boards, or a list of them with no options. */
static bool is_own_object(struct reader *reader, enum body_shape shape)
{
    const struct json_check *json = &reader->json;
    if (*json->span.start != '{' || shape != BODY_BOARDS) {
        return *json->span.start == '{';
    }
    const struct json_span *boards = json_find_member(json, "boards");
    size_t item_members = 1U + (json_find_member(json, "id") != NULL);
    bool is_item = json_find_member(json, "board") != NULL && json->member_count == item_members;
    return boards != NULL ? *boards->start != '[' || json->member_count > 1
                          : !is_item && is_last(reader);
}

/* Leaves the reader's first part in `ahead` if the body is the value of the first field. */
static bool take_body(struct request_input *input, const char *body, size_t length,
                      struct problem *problem)
{
    struct reader *reader = &input->body.reader;
    struct source *source = &reader->source;
    enum body_shape shape = input->rules.shape;
    source_open_bytes(source, body, length, &input->converted);
    if (input->converted.state != BUFFER_OK) {
        return problem_set_buffer_failure(problem, &input->converted);
    }
    const char *content = json_skip_space(source, source_skip_blanks(source, source->first));
    if (source->is_binary) {
        return problem_set(problem, REASON_NOT_UTF8, NO_FACTS);
    }
    if (*content == '\0') {
        return shape != BODY_BOARD ? fail_field(input, REASON_NO_OBJECT, problem)
                                   : field_is_given(input->fields) ||
                                         problem_set(problem, REASON_NO_BOARD, NO_FACTS);
    }
    reader_start(reader, options_for_reading(&input->options), false);
    enum part part = reader_next(reader, problem);
    if (part == PART_JSON && is_own_object(reader, shape)) {
        return take_object(input, problem);
    }
    if (shape == BODY_OBJECT || shape == BODY_RESULTS) {
        bool is_bad_json = part == PART_FAULT && problem_code_of(problem->reason)->status == 400;
        return !is_bad_json && (json_check(&reader->json, source, content)
                                    ? fail_field(input, REASON_NOT_AN_OBJECT, problem)
                                    : json_fail(&reader->json, source, problem));
    }
    if (part == PART_FORM) {
        return form_read(source->next, &input->body.form, input->fields, input->field_count,
                         problem);
    }
    input->body.ahead = part;
    return fields_claim(input->fields, input->field_count, NULL, input->fields[0].name, problem);
}

/* A fault in text is a fault of the board that was due. */
static bool blame_text(struct reader *reader, const struct field *field, struct problem *problem)
{
    reader_name_line(reader, problem);
    return problem->pointer[0] == '\0' && problem_code_of(problem->reason)->status == 422 &&
           field_blame(field, problem);
}

static bool read_board(struct request_input *input, struct problem *problem)
{
    struct reader *reader = &input->body.reader;
    struct reading reading = options_for_reading(&input->options);
    enum part part = input->body.ahead;
    if (part == PART_JSON) {
        input->fields[0].span = reader->json.span;
    }
    if ((part == PART_NONE || part == PART_JSON) &&
        !field_read_board(input->fields, reading, &reader->board, problem)) {
        return false;
    }
    input->board = reader->board;
    if (part == PART_NONE || reader_finish_one(reader, part, problem)) {
        return true;
    }
    /* Bad JSON has its offset, and is refused alike with a fence around it or with none. */
    return problem_code_of(problem->reason)->status != 400 &&
           blame_text(reader, input->fields, problem);
}

static bool find_items(struct request_input *input, struct problem *problem)
{
    struct input *body = &input->body;
    bool may_be_empty = body->list != NO_LIST || body->ahead == PART_JSON;
    struct item item;
    enum part part = PART_NONE;
    while ((part = input_next(body, &item, problem)) != PART_END && part != PART_FAULT) {
        if (body->count <= (size_t)input->rules.items_max) {
            buffer_add(&input->items, (const char *)&item, sizeof item);
        }
    }
    input->count = body->count;
    if (part == PART_FAULT || (input->count == 0 && !may_be_empty)) {
        if (part == PART_END) {
            reader_finish_one(&body->reader, part, problem);
        }
        struct field due = {.index = (int)input->count, .parent = &body->boards};
        return blame_text(&body->reader, &due, problem);
    }
    return field_check_count(input->fields, input->count, input->rules.items_max, problem) &&
           (input->items.state == BUFFER_OK || problem_set_buffer_failure(problem, &input->items));
}

static bool read_list(struct request_input *input, struct problem *problem)
{
    struct field *field = input->fields;
    struct input *body = &input->body;
    struct reader *reader = &body->reader;
    body->boards = (struct field){.name = field->name};
    reader->reading = options_for_reading(&input->options);
    /* Among other values an empty array is a missing board, but alone it is a list of none. */
    if (body->ahead == PART_JSON && reader->json.span.values == 1 && is_last(reader)) {
        field->span = reader->json.span;
    }
    if (field->span.start != NULL && *field->span.start == '[') {
        input_enter_list(body, field->span.start, LIST_OF_REQUEST);
    } else if (field->text != NULL && input->rules.shape == BODY_BOARDS) {
        source_open_text(&reader->source, field->text);
        reader_start(reader, reader->reading, true);
    } else if (body->ahead == PART_NONE) {
        return field_fail_type(field, TERM_ARRAY, problem);
    }
    return find_items(input, problem);
}

bool request_read(struct request_input *input, struct request_rules rules, const char *query,
                  const char *body, size_t length, struct problem *problem)
{
    static const char *const first_names[] = {NULL, "board", "board", "results", "boards"};
    int first = rules.shape != BODY_NONE;
    input->rules = rules;
    input->fields[0] = (struct field){.name = first_names[rules.shape]};
    input->field_count = first + options_name_fields(rules.user, input->fields + first);
    /* Text is read by the options of the query, which are read again with those of the body. */
    input->options.size = CLASSIC_SIZE;
    input->options.has_turn = false;
    bool has_query = *query != '\0';
    bool has_fields =
        !has_query || form_read(query, &input->query, input->fields, input->field_count, problem);
    if (has_fields && body != NULL) {
        has_fields =
            (!has_query || read_options(input, problem)) && take_body(input, body, length, problem);
    }
    /* The first part of the body may be a fault, whose problem has been set. */
    struct problem later;
    bool has_problem = !has_fields || input->body.ahead == PART_FAULT;
    return read_options(input, has_problem ? &later : problem) && has_fields &&
           (!first || (rules.shape <= BODY_BOARD ? read_board : read_list)(input, problem));
}

/* Finds the item again, and has the reader check its JSON if it has any. */
static void recall_item(struct request_input *input, size_t index, struct item *item)
{
    memcpy(item, input->items.data + index * sizeof *item, sizeof *item);
    if (item->json != NULL) {
        json_check(&input->body.reader.json, &input->body.reader.source, item->json);
    }
}

bool request_board(struct request_input *input, size_t index, struct item *item,
                   struct problem *problem)
{
    recall_item(input, index, item);
    if (item->json == NULL || input_read_json(&input->body, index, item, problem)) {
        return true;
    }
    /* Among titles, the index of one of JSON lines does not tell its line. */
    if (!item->is_listed && input->count > 1 && problem_fact(problem, "line").name == NULL) {
        long long line = (long long)source_line(&input->body.reader.source, item->json);
        problem_add_facts(problem, FACTS(fact_number("line", line)));
    }
    return false;
}

bool request_result(struct request_input *input, size_t index, struct field *result,
                    struct problem *problem)
{
    recall_item(input, index, &(struct item){0});
    *result = (struct field){.index = (int)index, .parent = &input->body.boards};
    cJSON_Delete(input->result);
    input->result = json_parse(input->body.reader.json.span, JSON_VALUES_MAX, result, problem);
    return input->result != NULL;
}
