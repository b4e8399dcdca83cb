#include "lib/input/input.h"

#include "lib/input/board_field.h"
#include "lib/input/form.h"

/* The steps below return one of these, or else the kind of the item that they have come to. */
enum { STEP_ON = ITEM_END + 1, STEP_AT_JSON };

void input_start(struct input *input, int size, struct budget *budget)
{
    input->place = OUTSIDE_LIST;
    input->ends_with_list = false;
    input->list = (struct field){.name = "boards"};
    input->form = (struct buffer){.budget = budget};
    finder_start(&input->finder, size, budget);
}

void input_free(struct input *input)
{
    finder_free(&input->finder);
    buffer_free(&input->form);
}

bool input_feed(struct input *input, const char *bytes, size_t length)
{
    return finder_feed(&input->finder, bytes, length);
}

static const char *next_of(const struct input *input)
{
    return source_next(&input->finder.source);
}

/* Faults */

static int fail_json(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    finder_fail_json(finder, next_of(input), problem);
    item->line = finder_line_at(finder, next_of(input) + finder->checker.length);
    return ITEM_FAULT;
}

static int fail_text(struct input *input, struct draft *error, struct item *item,
                     struct problem *problem)
{
    struct finder *finder = &input->finder;
    const struct progress *at = &finder->at;
    const struct source *source = &finder->source;
    item->line = error->line;
    if (at->text_start != NULL) {
        board_text_find_cause(source_from(source, at->text_start), at->text_start_line, error);
    } else if (at->was_not_utf8 && at->count == 0) {
        error->fault = FAULT_NOT_UTF8;
    }
    /* The command puts the line beside the file's name, and a request needs it in the problem. */
    struct text all = source_from(source, at->is_field ? at->text_start : source->first);
    error->line = finder->is_body && board_text_has_several_lines(all) ? error->line : 0;
    draft_describe(error, problem);
    size_t index =
        error->boards_before > at->text_start_count ? error->boards_before : at->text_start_count;
    field_blame(&(struct field){.index = (int)index, .parent = &input->list}, problem);
    if (!at->is_field) {
        finder_blame_json(finder, finder->is_body && at->text_start == source->first, problem);
    }
    bool blames_json = reason_wordings[problem->reason].code == PROBLEM_INVALID_JSON;
    return blames_json ? fail_json(input, item, problem) : ITEM_FAULT;
}

/* Another field, such as turn, would change the answers, so it is refused and never ignored. */
static int fail_member(struct input *input, size_t index, struct item *item,
                       struct problem *problem)
{
    const char *place = next_of(input) + input->finder.checker.members[index].name;
    cJSON *name = finder_parse(&input->finder, place, 1, problem);
    struct field boards = {.name = "boards", .is_list = true};
    if (name != NULL) {
        fields_claim(&boards, 1, NULL, name->valuestring, problem);
    }
    cJSON_Delete(name);
    item->line = finder_line_at(&input->finder, place);
    return ITEM_FAULT;
}

/* Arrays of boards */

static int enter_list(struct input *input, const char *array)
{
    input->list_is_member = array != next_of(input);
    input->finder.at.text_start = NULL;
    finder_move(&input->finder, json_skip_space(array + 1));
    input->place = *next_of(input) == ']' ? AFTER_ITEM : BEFORE_ITEM;
    return STEP_ON;
}

static int leave_list(struct input *input, const char *behind)
{
    struct finder *finder = &input->finder;
    input->place = input->list_is_member ? AFTER_LIST : OUTSIDE_LIST;
    if (input->list_is_member) {
        finder_move(finder, behind);
        json_check_start_within_object(&finder->checker);
        finder->at.is_checking = true;
    } else {
        finder_leave_json(finder, behind, false);
    }
    return input->ends_with_list ? ITEM_END : STEP_ON;
}

/* Only an array that was too long to check beforehand can have a fault here. It may yet be a sound
 * list in Python, which the reader of text knows. */
static int fail_in_list(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    if (input->list_is_member || *next_of(input) == '{' ||
        next_of(input) + finder->checker.length == source_end(&finder->source)) {
        return fail_json(input, item, problem);
    }
    input->place = OUTSIDE_LIST;
    finder->at.only_text = true;
    finder->reader.rows.lists_open = 1;
    return STEP_ON;
}

static int step_in_list(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    const char *next = json_skip_space(next_of(input));
    if (input->place == AFTER_ITEM && *next == ',') {
        input->place = BEFORE_ITEM;
        next = json_skip_space(next + 1);
    }
    source_move(&finder->source, next);
    if (next == source_end(&finder->source) && !finder->source.text.complete) {
        return ITEM_MORE;
    }
    if (input->place == AFTER_ITEM) {
        if (*next == ']') {
            return leave_list(input, next + 1);
        }
        json_check_refuse(&finder->checker, 0, TERM_MORE_ITEMS);
    } else if (input->ends_with_list && *next != '{') {
        if (!finder_parse_short(finder)) {
            problem_set_no_memory(problem);
            return ITEM_FAULT;
        }
    } else if (!finder_check(finder, next)) {
        return ITEM_MORE;
    }
    return finder->checker.result == JSON_INVALID ? fail_in_list(input, item, problem)
                                                  : STEP_AT_JSON;
}

static int step_after_list(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    if (!finder_check(finder, next_of(input))) {
        return ITEM_MORE;
    }
    if (finder->checker.items > 0) {
        return fail_member(input, 0, item, problem);
    }
    if (finder->checker.result == JSON_INVALID) {
        return fail_json(input, item, problem);
    }
    input->place = OUTSIDE_LIST;
    finder_leave_json(finder, next_of(input) + finder->checker.length, true);
    return STEP_ON;
}

/* An array of rows with a slip in it must stay one item, or the later answers would move down. So
 * an array is a list of boards only if the first item that could be a row or a board is no row. */
static int open_array(struct input *input, struct problem *problem)
{
    if (input->finder.checker.values > ITEM_VALUES_MAX) {
        return enter_list(input, next_of(input));
    }
    /* A short string is a row, which saves parsing most lines just to count them. */
    const char *first = json_skip_space(next_of(input) + 1);
    size_t length = *first == '"' ? strcspn(first + 1, "\"\\") : SIZE_MAX;
    if (length <= ROW_CELLS_MAX && first[length + 1] == '"') {
        return STEP_AT_JSON;
    }
    const cJSON *array = finder_json(&input->finder, problem);
    if (array == NULL) {
        return ITEM_FAULT;
    }
    const cJSON *item = array->child;
    while (item != NULL && !cJSON_IsString(item) && item->child == NULL) {
        item = item->next;
    }
    return item != NULL && !json_is_row(item) ? enter_list(input, next_of(input)) : STEP_AT_JSON;
}

static int open_object(struct input *input, struct item *item, struct problem *problem)
{
    const struct json_checker *checker = &input->finder.checker;
    for (size_t i = 0; i < checker->items && i < JSON_MEMBERS_KEPT; i++) {
        const char *value = next_of(input) + checker->members[i].value;
        if (*value == '[' && finder_has_member(&input->finder, i, "boards")) {
            return checker->items == 1 ? enter_list(input, value)
                                       : fail_member(input, i == 0 ? 1 : 0, item, problem);
        }
    }
    return STEP_AT_JSON;
}

/* Forms */

bool input_read_form(struct input *input, struct field *fields, int count, bool many,
                     struct problem *problem)
{
    const char *form = next_of(input);
    size_t length = (size_t)(source_end(&input->finder.source) - form);
    const char *name = fields[0].name;
    bool singular = many && strstr(form, "boards=") == NULL && strstr(form, "board=") != NULL;
    fields[0].name = singular ? "board" : name;
    bool read = form_read(form, length, &input->form, fields, count, problem);
    fields[0].name = name;
    return read;
}

static int open_form(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    struct field boards = {.name = "boards"};
    item->line = finder_line_at(finder, next_of(input));
    if (!input_read_form(input, &boards, 1, true, problem)) {
        return ITEM_FAULT;
    }
    const char *text = boards.text != NULL ? boards.text : "";
    finder_restart(finder, text_of(text, boards.text_length, TEXT_UTF8), true);
    finder->reader.rows.scanner.lines_ended = item->line - 1;
    return STEP_ON;
}

/* The next item */

static int step_outside_list(struct input *input, struct item *item, struct problem *problem)
{
    const struct progress *at = &input->finder.at;
    struct draft error;
    switch (finder_next(&input->finder, &item->board, &error)) {
    case FOUND_BOARD:
        return ITEM_BOARD;
    case FOUND_MORE:
        return ITEM_MORE;
    case FOUND_JSON:
        return *next_of(input) == '['   ? open_array(input, problem)
               : *next_of(input) == '{' ? open_object(input, item, problem)
                                        : STEP_AT_JSON;
    case FOUND_FORM:
        return open_form(input, item, problem);
    case FOUND_END:
        if (at->stage == AFTER_JSON || at->count > 0) {
            return ITEM_END;
        }
        error = (struct draft){.size = input->finder.size, .fault = FAULT_ROW_COUNT};
        return fail_text(input, &error, item, problem);
    case FOUND_BAD_TEXT:
        return fail_text(input, &error, item, problem);
    case FOUND_BAD_JSON:
        return fail_json(input, item, problem);
    default:
        problem_set_no_memory(problem);
        return ITEM_FAULT;
    }
}

static int find_item(struct input *input, struct item *item, struct problem *problem)
{
    int step = STEP_ON;
    while (step == STEP_ON) {
        step = input->place == OUTSIDE_LIST ? step_outside_list(input, item, problem)
               : input->place == AFTER_LIST ? step_after_list(input, item, problem)
                                            : step_in_list(input, item, problem);
    }
    return step;
}

static void skip_item(struct input *input)
{
    struct finder *finder = &input->finder;
    if (input->place == OUTSIDE_LIST) {
        finder_skip_json(finder);
        return;
    }
    input->place = AFTER_ITEM;
    finder->at.count++;
    finder_move(finder, next_of(input) + finder->checker.length);
}

/* An item may be what /solve takes, without the options, which hold for all the boards. */
static bool read_item(struct input *input, const struct field *item, struct board *board,
                      struct problem *problem)
{
    const cJSON *json = item->json;
    struct field member = {.name = "board"};
    bool is_wrapped = cJSON_IsObject(json) &&
                      (input->finder.is_body ? cJSON_GetObjectItemCaseSensitive(json, member.name)
                                             : json->child) != NULL;
    return (!is_wrapped || field_read_members(item, json, &member, 1, problem)) &&
           field_read_board(is_wrapped ? &member : item, input->finder.size, board, problem);
}

static enum item_kind take_item(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    struct field field = {.index = (int)finder->at.count, .parent = &input->list};
    field.json = finder_json(finder, problem);
    if (field.json != NULL && read_item(input, &field, &item->board, problem)) {
        skip_item(input);
        return ITEM_BOARD;
    }
    if (problem->reason == REASON_TOO_MANY_VALUES) {
        field_blame(&field, problem);
    }
    const char *place = next_of(input);
    if (*place == '{') {
        bool second = finder->checker.items > 1 && finder_has_member(finder, 0, "board");
        place += finder->checker.members[second ? 1 : 0].name;
    }
    item->line = finder_line_at(finder, place);
    item->number = finder->at.count + 1;
    /* Among titles, the index of one of JSON lines does not tell its line. */
    if (finder->is_body && finder->at.has_titles && input->place == OUTSIDE_LIST &&
        problem_fact(problem, "line").name == NULL) {
        problem_add_facts(problem, FACTS(fact_number("line", (long long)item->line)));
    }
    if (problem->reason == REASON_OUT_OF_MEMORY || finder->checker.result != JSON_VALID) {
        return ITEM_FAULT;
    }
    skip_item(input);
    return ITEM_BAD_BOARD;
}

enum item_kind input_next(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    item->line = item->number = 0;
    /* A short cut for large files. The reader says the same again if it lacks a board. */
    if (finder->reader.part == IN_ROWS) {
        struct draft error;
        enum read_result result =
            board_reader_next(&finder->reader.rows, &finder->source.text, &item->board, &error);
        finder->at.counted = next_of(input);
        finder->at.count += result == READ_BOARD;
        if (result == READ_BOARD || result == READ_ERROR) {
            return result == READ_BOARD ? ITEM_BOARD
                                        : (enum item_kind)fail_text(input, &error, item, problem);
        }
    }
    int step = find_item(input, item, problem);
    return step == STEP_AT_JSON ? take_item(input, item, problem) : (enum item_kind)step;
}

bool input_count(struct input *input, struct text text, bool is_field, size_t *count,
                 struct problem *problem)
{
    finder_restart(&input->finder, text, is_field);
    int step = ITEM_BOARD;
    while (step == ITEM_BOARD || step == STEP_AT_JSON) {
        struct item item;
        step = find_item(input, &item, problem);
        if (step == STEP_AT_JSON) {
            skip_item(input);
        }
    }
    *count = input->finder.at.count;
    finder_restart(&input->finder, text, is_field);
    return step == ITEM_END;
}

void input_keep_to_list(struct input *input, const char *array)
{
    enter_list(input, array);
    input->ends_with_list = true;
    input->finder.at.count = 0;
}

bool input_next_value(struct input *input, struct field *item, struct problem *problem)
{
    struct item unused;
    if (input->finder.json != NULL) {
        skip_item(input);
    }
    if (step_in_list(input, &unused, problem) == ITEM_FAULT) {
        return false;
    }
    *item = (struct field){.index = (int)input->finder.at.count, .parent = &input->list};
    item->json = finder_json(&input->finder, problem);
    return item->json != NULL;
}
