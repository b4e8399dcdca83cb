#include "lib/input/request.h"

#include "lib/input/board_field.h"
#include "lib/input/form.h"

void request_start(struct request_input *input, struct budget *budget)
{
    input_start(&input->body, CLASSIC_SIZE, budget);
    input->query = (struct buffer){.budget = budget};
    input->json = NULL;
    input->list = NULL;
}

void request_free(struct request_input *input)
{
    input_free(&input->body);
    buffer_free(&input->query);
    cJSON_Delete(input->json);
}

static bool takes_text(const struct request_input *input)
{
    return input->shape == BODY_BOARD || input->shape == BODY_BOARDS;
}

static struct text whole_body(const struct request_input *input)
{
    return source_from(&input->body.finder.source, input->body.finder.source.first);
}

static struct field *claim(struct request_input *input, const char *name, struct problem *problem)
{
    return fields_claim(input->fields, input->field_count, NULL, name, problem);
}

/* Makes all of the body the value of the first field: as text, or as boards of any form. */
static bool take_whole(struct request_input *input, struct problem *problem)
{
    struct field *first = claim(input, input->fields[0].name, problem);
    if (first != NULL && input->shape == BODY_BOARDS) {
        first->is_list = true;
    } else if (first != NULL) {
        first->text = input->body.finder.source.first;
        first->text_length = (size_t)(source_end(&input->body.finder.source) - first->text);
    }
    return first != NULL;
}

static void take_list(struct request_input *input, const char *array, size_t count)
{
    input->fields[0].is_list = true;
    input->list = array;
    input->count = count;
}

/* Parses an object's members one by one, but for its list, whose tree could be forty times as large
 * as its text. */
static bool take_members(struct request_input *input, const char *object, struct problem *problem)
{
    const struct json_checker *checker = &input->body.finder.checker;
    input->json = cJSON_CreateArray();
    if (input->json == NULL) {
        return problem_set_no_memory(problem);
    }
    for (const struct json_member *member = checker->members;
         member < checker->members + checker->items; member++) {
        cJSON *name = finder_parse(&input->body.finder, object + member->name, 1, problem);
        struct field *field = name != NULL ? claim(input, name->valuestring, problem) : NULL;
        cJSON_Delete(name);
        if (field == NULL) {
            return false;
        }
        if (field == input->fields && object[member->value] == '[') {
            take_list(input, object + member->value, member->items);
            continue;
        }
        cJSON *value =
            finder_parse(&input->body.finder, object + member->value, member->values, problem);
        if (value == NULL) {
            return problem->reason == REASON_TOO_MANY_VALUES && field_blame(field, problem);
        }
        cJSON_AddItemToArray(input->json, value);
        field->json = value;
    }
    return true;
}

static bool fail_not_an_object(const struct request_input *input, struct problem *problem)
{
    return problem_set(problem, REASON_NOT_AN_OBJECT,
                       FACTS(fact_word("field", input->fields[0].name)));
}

/* One value may be a batch's own object or array, or JSON lines that have only one line. */
static bool take_batch(struct request_input *input, const char *value, struct problem *problem)
{
    struct finder *body = &input->body.finder;
    bool is_short = body->checker.values <= ITEM_VALUES_MAX;
    bool only_board = body->checker.items == 1 && finder_has_member(body, 0, "board");
    if (*value == '{' && !(only_board && is_short)) {
        return take_members(input, value, problem);
    }
    const cJSON *json = is_short ? finder_json(body, problem) : NULL;
    if (is_short && json == NULL) {
        return false;
    }
    if (*value == '{') {
        return json_is_board_list(json->child) ? take_members(input, value, problem)
                                               : take_whole(input, problem);
    }
    if (*value != '[') {
        return json_is_row(json) ? fail_not_an_object(input, problem) : take_whole(input, problem);
    }
    if (!take_whole(input, problem)) {
        return false;
    }
    if (!is_short || json_is_board_list(json)) {
        take_list(input, value, body->checker.items);
    }
    return true;
}

static bool take_value(struct request_input *input, const char *value, struct problem *problem)
{
    if (input->shape == BODY_BOARDS) {
        return take_batch(input, value, problem);
    }
    if (*value != '{' && input->shape != BODY_BOARD) {
        return fail_not_an_object(input, problem);
    }
    if (input->shape == BODY_RESULTS) {
        return take_members(input, value, problem);
    }
    /* The body is small, so it needs no limit on its values. */
    input->json = input->body.finder.json != NULL
                      ? input->body.finder.json
                      : finder_parse(&input->body.finder, value, 0, problem);
    input->body.finder.json = NULL;
    if (input->json == NULL || *value == '{') {
        return input->json != NULL &&
               field_read_members(NULL, input->json, input->fields, input->field_count, problem);
    }
    struct field *first = claim(input, input->fields[0].name, problem);
    if (first != NULL) {
        first->json = input->json;
    }
    return first != NULL;
}

static bool is_sound_at_some_size(struct text text)
{
    struct board board;
    int size = BOARD_SIZE_MIN;
    while (size <= BOARD_SIZE_MAX && board_text_count(text, size, &board) == 0) {
        size++;
    }
    return size <= BOARD_SIZE_MAX;
}

/* Whether the JSON that was found is no object and no board, as a title such as [1] is. */
static bool is_remark(const struct finder *body)
{
    struct text text = text_of(body->at.line, body->checker.length, TEXT_UTF8);
    return memchr(text.next, '{', body->checker.length) == NULL && !board_text_has_stones(text);
}

/* The body has a value of JSON. It is all of the request unless more than titles follow it. */
static bool take_json(struct request_input *input, struct problem *problem)
{
    struct finder *body = &input->body.finder;
    const char *value = source_next(&body->source);
    if (json_skip_space(value + body->checker.length) == source_end(&body->source)) {
        return take_value(input, value, problem);
    }
    struct finder ahead = *body;
    struct board board;
    struct draft error;
    ahead.json = NULL;
    enum found found = FOUND_JSON;
    do {
        finder_skip_json(&ahead);
        found = finder_next(&ahead, &board, &error);
    } while (found == FOUND_JSON && body->takes_one && body->at.has_titles && is_remark(&ahead));
    cJSON_Delete(ahead.json);
    if (found == FOUND_END || found == FOUND_NO_MEMORY) {
        return found == FOUND_END ? take_value(input, value, problem)
                                  : problem_set_no_memory(problem);
    }
    bool may_be_text = input->shape == BODY_BOARD && *value != '{';
    if (input->shape == BODY_BOARDS || (may_be_text && is_sound_at_some_size(whole_body(input)))) {
        return take_whole(input, problem);
    }
    const char *extra = ahead.at.line;
    if (input->shape == BODY_BOARD && (*extra == '{' || *extra == '[' || *extra == '"')) {
        return problem_set(problem, REASON_SECOND_VALUE,
                           FACTS(fact_number("offset", extra - body->source.first)));
    }
    if (may_be_text && body->at.has_titles) {
        return take_whole(input, problem);
    }
    json_check_refuse(&body->checker, (size_t)(extra - value), TERM_END);
    return finder_fail_json(body, value, problem);
}

static bool is_multipart(const char *content)
{
    static const char *const names[] = {"Content-Disposition", "Content-Type"};
    if (content[0] != '-' || content[1] != '-') {
        return false;
    }
    const char *header = json_skip_space(content + strcspn(content, "\n"));
    char name[sizeof "Content-Disposition"] = "";
    size_t length = strcspn(header, ":");
    memcpy(name, header, length < sizeof name && header[length] == ':' ? length : 0);
    return text_to_choice(name, names, 2) >= 0;
}

/* For a route that takes only JSON, and got something else. */
static bool fail_text(struct request_input *input, struct problem *problem)
{
    struct finder *body = &input->body.finder;
    if (board_text_is_not_utf8(whole_body(input))) {
        return problem_set(problem, REASON_NOT_UTF8, NO_FACTS);
    }
    const char *value = finder_skip_lead(body->source.first);
    return finder_check_alone(body, value) == JSON_VALID ? fail_not_an_object(input, problem)
                                                         : finder_fail_json(body, value, problem);
}

static bool take_body(struct request_input *input, struct problem *problem)
{
    struct finder *body = &input->body.finder;
    const char *content = finder_skip_lead(body->source.first);
    if (content == source_end(&body->source)) {
        if (input->shape == BODY_BOARD) {
            return field_is_given(input->fields) || problem_set(problem, REASON_NO_BOARD, NO_FACTS);
        }
        return problem_set(problem, REASON_NO_OBJECT,
                           FACTS(fact_word("field", input->fields[0].name)));
    }
    if (is_multipart(content)) {
        return problem_set(problem, REASON_MULTIPART, NO_FACTS);
    }
    struct board board = {.size = CLASSIC_SIZE};
    struct draft error;
    /* The size is not known yet, so rows are read only to learn that this is text. */
    bool starts_with_row = board_add_plain_row(&board, 0, (const unsigned char *)content);
    enum found found = starts_with_row ? FOUND_BOARD : finder_next(body, &board, &error);
    if (found == FOUND_JSON) {
        return take_json(input, problem);
    }
    if (found == FOUND_BAD_JSON || found == FOUND_NO_MEMORY) {
        return found == FOUND_BAD_JSON ? finder_fail_json(body, source_next(&body->source), problem)
                                       : problem_set_no_memory(problem);
    }
    if (!takes_text(input)) {
        return fail_text(input, problem);
    }
    return found == FOUND_FORM ? input_read_form(&input->body, input->fields, input->field_count,
                                                 input->shape == BODY_BOARDS, problem)
                               : take_whole(input, problem);
}

/* Counts the items, so that a list that is too long or is broken is refused before any search. */
static bool open_list(struct request_input *input, int most, struct problem *problem)
{
    const struct field *field = input->fields;
    if (input->list != NULL) {
        input_keep_to_list(&input->body, input->list);
        return field_check_count(field, input->count, most, problem);
    }
    if (input->shape != BODY_BOARDS || (!field->is_list && field->text == NULL)) {
        return field_fail_type(field, TERM_ARRAY, problem);
    }
    struct text text =
        field->is_list ? whole_body(input) : text_of(field->text, field->text_length, TEXT_UTF8);
    return input_count(&input->body, text, !field->is_list, &input->count, problem) &&
           field_check_count(field, input->count, most, problem);
}

static bool read_first_field(struct request_input *input, int items_max, struct problem *problem)
{
    if (input->shape == BODY_RESULTS || input->shape == BODY_BOARDS) {
        return open_list(input, items_max, problem);
    }
    if (input->shape == BODY_NONE ||
        field_read_board(input->fields, input->body.finder.size, &input->board, problem)) {
        return true;
    }
    if (input->fields[0].text == input->body.finder.source.first) {
        finder_blame_json(&input->body.finder, false, problem);
    }
    return false;
}

static size_t count_bytes(const char *string, char byte)
{
    size_t count = 0;
    for (; *string != '\0'; string++) {
        count += *string == byte;
    }
    return count;
}

/* curl -d @file strips a file of its line ends, which runs a title, an answer or another field into
 * a board. Whether that is the likely cause of a refusal. */
static bool has_lost_line_ends(const struct request_input *input, const struct problem *problem)
{
    const struct finder *body = &input->body.finder;
    const char *bytes = body->source.first;
    enum reason reason = problem->reason;
    if (strpbrk(bytes, "\r\n\\") != NULL || problem_fact(problem, "hint").name != NULL) {
        return false;
    }
    if (reason == REASON_UNEXPECTED_CHARACTER) {
        const char *fault = bytes + problem_fact(problem, "offset").number;
        const char *object = strstr(bytes, "{\"");
        return object != NULL &&
               (body->checker.expected == TERM_END ? strlen(fault) > 1 : fault == bytes);
    }
    bool is_run_in = reason == REASON_BAD_CELL || reason == REASON_EXTRA_TEXT;
    if (input->body.form.length > 0) {
        bool is_value = reason == REASON_MISSING_FIELD || reason == REASON_BAD_CHOICE ||
                        reason == REASON_BAD_NUMBER || reason == REASON_WRONG_TYPE;
        return (is_run_in || is_value) && count_bytes(bytes, '=') > count_bytes(bytes, '&') + 1;
    }
    struct text_line line;
    text_line_read(&line, whole_body(input));
    size_t cells = (size_t)body->size * (size_t)body->size;
    bool is_slip = reason == REASON_BAD_CELL && line.strays == 1 && mark_is_cell(line.marks[0]);
    return is_run_in && !is_slip && input->json == NULL && strchr(bytes, '%') == NULL &&
           line.strays > 0 && line.length > cells && line.stones >= cells - BOARD_BLANKS;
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
    input->body.finder.takes_one = rules.shape != BODY_BOARDS;
    input->fields[0] = input->body.list = (struct field){.name = first_names[rules.shape]};
    int first_option = rules.shape != BODY_NONE;
    struct field *options = input->fields + first_option;
    input->field_count = first_option + options_name_fields(rules.user, options);

    if (query[0] != '\0' && !form_read(query, strlen(query), &input->query, input->fields,
                                       input->field_count, problem)) {
        return false;
    }
    if ((body == NULL || (finder_take_body(&input->body.finder, body, length, problem) &&
                          take_body(input, problem))) &&
        options_read_size(rules.user, options, &input->body.finder.size, problem) &&
        read_first_field(input, rules.items_max, problem) &&
        options_read(rules.user, options, rules.nodes_max, &input->options, problem)) {
        return true;
    }
    if (has_lost_line_ends(input, problem)) {
        problem_add_facts(problem, FACTS(fact_term("hint", TERM_LINE_ENDS)));
    }
    return false;
}
