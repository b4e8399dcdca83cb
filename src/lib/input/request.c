#include "lib/input/request.h"

#include "lib/input/board_field.h"
#include "lib/input/form.h"
#include "lib/input/line_ends.h"

void request_start(struct request_input *input, struct budget *budget)
{
    input->query = input->converted = input->body.form = (struct buffer){.budget = budget};
    input->json = input->body.finder.tree = NULL;
    input->body.is_body = true;
}

void request_free(struct request_input *input)
{
    buffer_free(&input->query);
    buffer_free(&input->converted);
    buffer_free(&input->body.form);
    cJSON_Delete(input->body.finder.tree);
    cJSON_Delete(input->json);
}

static bool starts_value(const char *place)
{
    return *place == '{' || *place == '[' || *place == '"';
}

static bool takes_list(const struct request_input *input)
{
    return input->shape == BODY_RESULTS || input->shape == BODY_BOARDS;
}

/* The query may have given the first field already. */
static bool claim_first(struct request_input *input, struct problem *problem)
{
    const char *name = input->fields[0].name;
    return fields_claim(input->fields, input->field_count, NULL, name, problem) != NULL;
}

static bool fail_field(const struct request_input *input, enum reason reason,
                       struct problem *problem)
{
    return problem_set(problem, reason, FACTS(fact_word("field", input->fields[0].name)));
}

static bool fail_second_value(const struct request_input *input, const char *place,
                              struct problem *problem)
{
    return problem_set(problem, REASON_SECOND_VALUE,
                       FACTS(fact_number("offset", place - input->body.finder.source.first)));
}

/* Makes all of the body the value of the first field: as text, or as boards of any form. */
static bool take_whole(struct request_input *input, struct problem *problem)
{
    if (!claim_first(input, problem)) {
        return false;
    }
    input->fields[0].text = (const char *)input->text.next;
    input->fields[0].text_length = (size_t)(input->text.end - input->text.next);
    return true;
}

static void take_list(struct request_input *input, struct json_span array)
{
    input->fields[0].is_list = true;
    input->list = array.start;
    input->count = array.items;
}

/* A route with no list takes only small bodies, so its values need no limit. */
static bool give_json(struct request_input *input, struct field *field, struct json_span value,
                      struct problem *problem)
{
    cJSON *json = (takes_list(input) ? json_parse : json_parse_any_size)(value, problem);
    if (json == NULL) {
        return problem->reason == REASON_TOO_MANY_VALUES && field_blame(field, problem);
    }
    json->next = input->json;
    field->json = input->json = json;
    return true;
}

/* Parses an object's members one by one, but for its list, whose tree could be forty times as large
 * as its text. */
static bool take_members(struct request_input *input, const struct json_check *object,
                         struct problem *problem)
{
    for (size_t i = 0; i < object->member_count; i++) {
        struct json_span value = object->members[i].value;
        struct field *field =
            json_claim(object->members[i].name, input->fields, input->field_count, NULL, problem);
        if (field == input->fields && takes_list(input) && *value.start == '[') {
            take_list(input, value);
        } else if (field == NULL || !give_json(input, field, value, problem)) {
            return false;
        }
    }
    return true;
}

/* One value may be a batch's own object or array, or JSON lines that have only one line. */
static bool take_batch(struct request_input *input, const struct json_check *value,
                       struct problem *problem)
{
    bool is_object = *value->span.start == '{';
    bool is_short = value->span.values <= JSON_VALUES_MAX;
    if (is_object &&
        !(is_short && value->member_count == 1 && json_find_member(value, "board") != NULL)) {
        return take_members(input, value, problem);
    }
    cJSON *json = is_short ? json_parse(value->span, problem) : NULL;
    if (is_short && json == NULL) {
        return false;
    }
    bool is_list = !is_short || json_is_board_list(is_object ? json->child : json);
    bool is_board =
        is_object || cJSON_IsArray(json) || (cJSON_IsString(json) && !json_is_row(json));
    cJSON_Delete(json);
    if (is_list && is_object) {
        return take_members(input, value, problem);
    }
    if (!is_list && !is_board) {
        return fail_field(input, REASON_NOT_AN_OBJECT, problem);
    }
    if (!take_whole(input, problem)) {
        return false;
    }
    if (is_list) {
        take_list(input, value->span);
    }
    return true;
}

/* Takes a value that is all of the body, but for any titles. */
static bool take_value(struct request_input *input, const struct json_check *value,
                       struct problem *problem)
{
    if (input->shape == BODY_BOARDS) {
        return take_batch(input, value, problem);
    }
    if (*value->span.start == '{') {
        return take_members(input, value, problem);
    }
    if (input->shape != BODY_BOARD) {
        return fail_field(input, REASON_NOT_AN_OBJECT, problem);
    }
    return claim_first(input, problem) && give_json(input, input->fields, value->span, problem);
}

/* The finder has found a value. It is all of the request unless more than titles follow it. */
static bool take_json(struct request_input *input, struct problem *problem)
{
    struct finder *finder = &input->body.finder;
    struct json_check value = finder->json;
    struct board board;
    struct draft error;
    finder_leave_json(finder, value.span.end);
    finder->text.rows.boards_read++;
    enum found found = finder_next(finder, &board, &error, problem);
    if (found == FOUND_FAULT && problem->reason == REASON_OUT_OF_MEMORY) {
        return false;
    }
    /* One board in quotes or brackets is a text as well, which may have other titles than JSON. */
    bool may_be_text = input->shape == BODY_BOARD && *value.span.start != '{';
    if (found == FOUND_END && !(may_be_text && board_text_is_sound(input->text))) {
        return take_value(input, &value, problem);
    }
    if (may_be_text || input->shape == BODY_BOARDS) {
        return take_whole(input, problem);
    }
    return input->shape == BODY_BOARD && starts_value(finder->line)
               ? fail_second_value(input, finder->line, problem)
               : json_fail_at(&finder->source, finder->line, TERM_END, problem);
}

/* For a body that is not only JSON. */
static bool find_content(struct request_input *input, const char *content, struct problem *problem)
{
    struct finder *finder = &input->body.finder;
    struct board board = {.size = CLASSIC_SIZE};
    struct draft error;
    bool many = input->shape == BODY_BOARDS;
    bool takes_text = many || input->shape == BODY_BOARD;
    if (input->shape == BODY_BOARD &&
        board_add_plain_row(&board, 0, (const unsigned char *)content)) {
        return take_whole(input, problem); /* a short cut for most text */
    }
    /* The size is not known yet, so rows are read only to learn that this is text. */
    finder_start(finder, CLASSIC_SIZE, many ? FIND_ANY : FIND_ONE_BOARD);
    enum found found = finder_next(finder, &board, &error, problem);
    if (found == FOUND_JSON || found == FOUND_FAULT) {
        return found == FOUND_JSON && take_json(input, problem);
    }
    if (takes_text && found == FOUND_FORM) {
        struct text form = source_text(&finder->source, finder->line);
        return (many ? form_read_boards : form_read)(form, &input->body.form, input->fields,
                                                     input->field_count, problem);
    }
    /* A batch with no trace of a board was more likely meant as JSON. */
    if (takes_text && (!many || starts_value(content) || finder->text.part == IN_TABLE ||
                       board_text_has_stones(input->text))) {
        return take_whole(input, problem);
    }
    if (board_text_is_not_utf8(input->text)) {
        return problem_set(problem, REASON_NOT_UTF8, NO_FACTS);
    }
    return json_check_alone(&finder->json, &finder->source, content) ||
           json_fail(&finder->json, &finder->source, problem);
}

/* For a body that starts with a value, and has more behind that. If the value is no row, this may
 * be JSON lines and nothing else. */
static bool take_several(struct request_input *input, struct json_span first, const char *behind,
                         struct problem *problem)
{
    cJSON *json = first.values <= JSON_VALUES_MAX ? json_parse(first, problem) : NULL;
    if (json == NULL && first.values <= JSON_VALUES_MAX) {
        return false;
    }
    bool holds_boards = starts_value(first.start) && !json_is_row(json);
    cJSON_Delete(json);
    if (holds_boards && input->shape == BODY_BOARDS) {
        input_start(&input->body, input->text, CLASSIC_SIZE, FIND_ONLY_JSON);
        if (input_count(&input->body, &input->count, problem)) {
            input->mode = FIND_ONLY_JSON;
            return take_whole(input, problem);
        }
        if (problem->reason == REASON_OUT_OF_MEMORY) {
            return false;
        }
        source_set_text(&input->body.finder.source, input->text);
    }
    if (holds_boards && input->shape == BODY_BOARD && starts_value(behind) &&
        (*first.start == '{' || !board_text_is_sound(input->text))) {
        return fail_second_value(input, behind, problem);
    }
    return find_content(input, first.start, problem);
}

static bool is_multipart(struct source *source, const char *content)
{
    static const char *const names[] = {"Content-Disposition", "Content-Type"};
    if (content[0] != '-' || content[1] != '-') {
        return false;
    }
    const char *header = source_skip_space(source, content + strcspn(content, "\n"));
    char name[sizeof "Content-Disposition"] = "";
    size_t length = strcspn(header, ":");
    memcpy(name, header, length < sizeof name && header[length] == ':' ? length : 0);
    return text_to_choice(name, names, 2) >= 0;
}

static bool take_body(struct request_input *input, struct problem *problem)
{
    struct source *source = &input->body.finder.source;
    const char *content = source->first;
    if (!starts_value(content)) {
        content = source_skip_space(source, finder_skip_blanks(source, content));
    }
    if (content == source->end) {
        return input->shape != BODY_BOARD ? fail_field(input, REASON_NO_OBJECT, problem)
                                          : field_is_given(input->fields) ||
                                                problem_set(problem, REASON_NO_BOARD, NO_FACTS);
    }
    if (is_multipart(source, content)) {
        return problem_set(problem, REASON_MULTIPART, NO_FACTS);
    }
    /* A body that is nothing but JSON is taken at its word. */
    struct json_check value;
    if ((!starts_value(content) && input->shape == BODY_BOARD) ||
        !json_check(&value, source, content)) {
        return find_content(input, content, problem);
    }
    const char *behind = source_skip_space(source, value.span.end);
    if (behind != source->end) {
        return take_several(input, value.span, behind, problem);
    }
    input->mode = FIND_ONLY_JSON;
    input->count = 1;
    return take_value(input, &value, problem);
}

static bool convert_body(struct request_input *input, const char *bytes, size_t length,
                         struct problem *problem)
{
    struct buffer *converted = &input->converted;
    input->text = text_of(bytes, length, TEXT_UNDECIDED);
    text_decide_encoding(&input->text);
    if (input->text.encoding != TEXT_UTF8) {
        text_convert(&input->text, converted);
        input->text = text_of(buffer_string(converted), converted->length, TEXT_UTF8);
    }
    source_set_text(&input->body.finder.source, input->text);
    return converted->state == BUFFER_OK || problem_set_buffer_failure(problem, converted);
}

/* Counts the items, so that a list that is too long or is broken is refused before any search. */
static bool open_list(struct request_input *input, int size, int most, struct problem *problem)
{
    const struct field *field = input->fields;
    struct input *body = &input->body;
    body->boards = (struct field){.name = field->name};
    if (field->is_list) {
        input_start(body, input->text, size, FIND_ONLY_JSON);
        input_enter_list(body, input->list, CHECKED_LIST);
        return field_check_count(field, input->count, most, problem);
    }
    if (input->shape != BODY_BOARDS || field->text == NULL) {
        return field_fail_type(field, TERM_ARRAY, problem);
    }
    struct text text = text_of(field->text, field->text_length, TEXT_UTF8);
    enum finder_mode mode = text.next == input->text.next ? input->mode : FIND_ONLY_TEXT;
    input_start(body, text, size, mode);
    bool counted = mode == FIND_ONLY_JSON || input_count(body, &input->count, problem);
    input_start(body, text, size, mode);
    return counted && field_check_count(field, input->count, most, problem);
}

static bool read_board(struct request_input *input, int size, struct problem *problem)
{
    if (field_read_board(input->fields, size, &input->board, problem)) {
        return true;
    }
    const char *text = input->fields[0].text;
    if (text == (const char *)input->text.next) {
        finder_blame_json(&input->body.finder.source, text, problem->reason, problem);
    }
    return false;
}

bool request_read(struct request_input *input, struct request_rules rules, const char *query,
                  const char *body, size_t length, struct problem *problem)
{
    static const char *const first_names[] = {
        [BODY_OBJECT] = "board",
        [BODY_BOARD] = "board",
        [BODY_RESULTS] = "results",
        [BODY_BOARDS] = "boards",
    };
    input->shape = rules.shape;
    input->mode = FIND_ANY;
    input->fields[0] = (struct field){.name = first_names[rules.shape]};
    struct field *options = input->fields + (rules.shape != BODY_NONE);
    int option_count = options_name_fields(rules.user, options);
    input->field_count = (int)(options - input->fields) + option_count;
    input->options.lang = LANGUAGE_ENGLISH;
    if (query[0] != '\0' && !form_read(text_of_string(query), &input->query, input->fields,
                                       input->field_count, problem)) {
        return false;
    }
    int size = CLASSIC_SIZE;
    if (convert_body(input, body != NULL ? body : "", length, problem) &&
        (body == NULL || take_body(input, problem)) &&
        options_read_size(options, option_count, &size, problem) &&
        (takes_list(input) ? open_list(input, size, rules.items_max, problem)
                           : rules.shape == BODY_NONE || read_board(input, size, problem)) &&
        options_read(options, option_count, rules.nodes_max, &input->options, problem)) {
        return true;
    }
    input->options.lang = (int)options_language(options, option_count);
    if (input->json == NULL) {
        hint_at_lost_line_ends(input->text, input->body.form.length > 0, size, problem);
    }
    return false;
}
