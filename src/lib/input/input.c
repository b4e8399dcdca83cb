#include "lib/input/input.h"

#include "lib/input/board_field.h"
#include "lib/input/form.h"

void input_open(struct input *input, int size, struct stream *stream)
{
    *input = (struct input){.boards.name = "boards"};
    source_set_stream(&input->finder.source, stream);
    finder_start(&input->finder, size, FIND_ANY);
}

void input_close(struct input *input)
{
    cJSON_Delete(input->finder.tree);
    buffer_free(&input->form);
}

void input_start(struct input *input, struct text text, int size, enum finder_mode mode)
{
    input->is_field = mode == FIND_ONLY_TEXT;
    input->list = NO_LIST;
    source_set_text(&input->finder.source, text);
    finder_start(&input->finder, size, mode);
}

/* Faults */

static enum found fail_text(struct input *input, struct draft *error, struct item *item,
                            struct problem *problem)
{
    struct finder *finder = &input->finder;
    struct source *source = &finder->source;
    struct text at_hand = source_text(source, source->first);
    const char *start = source_place(source, finder->text_start);
    struct field board = {.index = (int)error->boards_before, .parent = &input->boards};
    size_t line = error->line;
    if (start != NULL) {
        board_text_find_cause(source_text(source, start), source_line(source, start), error);
    } else if (finder_count(finder) == 0 && board_text_is_not_utf8(at_hand)) {
        error->fault = REASON_NOT_UTF8;
    }
    if (start != NULL && !input->is_field && finder->text.part != IN_TABLE &&
        finder_blame_json(source, start, error->fault, problem)) {
        return FOUND_FAULT;
    }
    /* The command puts the line beside the file's name, and a request needs it in the problem. */
    item->line = line;
    error->line = input->is_body && board_text_has_several_lines(at_hand) ? error->line : 0;
    draft_describe(error, problem);
    field_blame(&board, problem);
    return FOUND_BAD_TEXT;
}

/* Another field, such as turn, would change the answers, so it is refused and never ignored. */
static enum found fail_member(struct input *input, struct json_span name, struct problem *problem)
{
    json_claim(name, &(struct field){.name = "boards", .is_list = true}, 1, NULL, problem);
    input->finder.source.next = name.start;
    return FOUND_FAULT;
}

/* Lists of boards. Only one that was too long to check beforehand can have a fault. */

void input_enter_list(struct input *input, const char *array, enum list_kind kind)
{
    input->finder.source.next = array + 1;
    input->list = kind;
    input->list_has_items = false;
}

static enum found leave_list(struct input *input, const char *last, struct problem *problem)
{
    struct finder *finder = &input->finder;
    if (input->list == LIST_IN_OBJECT) {
        last = source_skip_space(&finder->source, last + 1);
        const char *name = *last == ',' ? source_skip_space(&finder->source, last + 1) : "";
        if (*name == '"' && finder_check(finder, name)) {
            return fail_member(input, finder->json.span, problem);
        }
        if (*last != '}') {
            json_fail_at(&finder->source, last, TERM_MORE_MEMBERS, problem);
            return FOUND_FAULT;
        }
    }
    input->list = NO_LIST;
    finder_leave_json(finder, last + 1);
    return FOUND_NOTHING;
}

static enum found find_in_list(struct input *input, struct problem *problem)
{
    struct finder *finder = &input->finder;
    struct source *source = &finder->source;
    source_release(source);
    const char *next = source_skip_space(source, source->next);
    if (*next == ']') {
        return leave_list(input, next, problem);
    }
    bool lacks_comma = input->list_has_items && *next != ',';
    next = source->next = source_skip_space(source, next + (input->list_has_items && !lacks_comma));
    input->list_has_items = true;
    if (input->list == CHECKED_LIST) {
        bool found = finder_check_by_parsing(finder, next) || problem_set_no_memory(problem);
        return found ? FOUND_JSON : FOUND_FAULT;
    }
    if (!lacks_comma && (finder_check(finder, next) || finder->json.verdict == JSON_TOO_LONG)) {
        return FOUND_JSON;
    }
    if (lacks_comma) {
        json_fail_at(source, next, TERM_MORE_ITEMS, problem);
    } else {
        json_fail(&finder->json, source, problem);
    }
    if (input->list == LIST_IN_OBJECT || *next == '{' || source->next == source->end) {
        return FOUND_FAULT;
    }
    /* It may yet be a sound list in Python, which the reader of text knows. */
    source->next = next;
    input->list = NO_LIST;
    finder->mode = FIND_ONLY_TEXT;
    finder->text.rows.lists_open = 1;
    return FOUND_NOTHING;
}

/* An array of rows with a slip in it must stay one item, or the later answers would move down. */
static enum found open_array(struct input *input, struct json_span array, struct problem *problem)
{
    if (array.values <= JSON_VALUES_MAX) {
        /* A short string is a row, which saves parsing most lines just to count them. */
        const char *first = source_skip_space(&input->finder.source, array.start + 1);
        if (*first == '"' && strcspn(first + 1, "\"") <= ROW_CELLS_MAX) {
            return FOUND_JSON;
        }
        const cJSON *json = finder_parse(&input->finder, problem);
        if (json == NULL || !json_starts_with_board(json)) {
            return json == NULL ? FOUND_FAULT : FOUND_JSON;
        }
    }
    input_enter_list(input, array.start, BARE_LIST);
    return FOUND_NOTHING;
}

/* Enters the value that was found, if it is a list of boards or has one. */
static enum found open_json(struct input *input, struct problem *problem)
{
    const struct json_check *json = &input->finder.json;
    if (*json->span.start == '[') {
        return open_array(input, json->span, problem);
    }
    const struct json_member *boards = json_find_member(json, "boards");
    if (boards == NULL || *boards->value.start != '[') {
        return FOUND_JSON;
    }
    if (json->member_count > 1) {
        return fail_member(input, json->members[boards == json->members].name, problem);
    }
    input_enter_list(input, boards->value.start, LIST_IN_OBJECT);
    return FOUND_NOTHING;
}

/* Goes on in the form's field of boards. */
static enum found open_form(struct input *input, struct problem *problem)
{
    struct source *source = &input->finder.source;
    struct field boards = {.name = "boards"};
    size_t line = source_line(source, source->next);
    if (!form_read_boards(source_text(source, source->next), &input->form, &boards, 1, problem)) {
        return FOUND_FAULT;
    }
    input_start(input, text_of_string(boards.text != NULL ? boards.text : ""),
                input->finder.text.rows.size, FIND_ONLY_TEXT);
    source_set_line(source, line);
    return FOUND_NOTHING;
}

/* The next item */

/* Reads on to a board of text, to a value that should be one board, to a fault or to the end. */
static enum found find_item(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    enum found found = FOUND_NOTHING;
    while (found == FOUND_NOTHING) {
        if (input->list != NO_LIST) {
            found = find_in_list(input, problem);
            continue;
        }
        struct draft error;
        found = finder_next(finder, &item->board, &error, problem);
        if (found == FOUND_END && finder_count(finder) == 0 && finder->seen == SEEN_NO_JSON) {
            error = (struct draft){.size = finder->text.rows.size, .fault = REASON_ROW_COUNT};
            found = FOUND_BAD_TEXT;
        }
        if (found == FOUND_BAD_TEXT) {
            return fail_text(input, &error, item, problem);
        }
        if (found == FOUND_JSON || found == FOUND_FORM) {
            found = found == FOUND_JSON ? open_json(input, problem) : open_form(input, problem);
        }
    }
    return found;
}

/* Counts the value that was found, moves past it, and returns its field. */
static struct field take_item(struct input *input)
{
    struct finder *finder = &input->finder;
    if (input->list == NO_LIST) {
        finder_leave_json(finder, finder->json.span.end);
    }
    finder->source.next = finder->json.span.end;
    return (struct field){.index = (int)finder->text.rows.boards_read++, .parent = &input->boards};
}

static bool parse_into(struct input *input, struct field *field, struct problem *problem)
{
    field->json = finder_parse(&input->finder, problem);
    return field->json != NULL ||
           (problem->reason == REASON_TOO_MANY_VALUES && field_blame(field, problem));
}

/* An item may be what /solve takes, without the options, which hold for all the boards. `place` is
 * set to the part that was read last. */
static bool take_board(struct input *input, struct board *board, const char **place,
                       struct problem *problem)
{
    struct json_check *json = &input->finder.json;
    struct field item = take_item(input);
    struct field member = {.name = "board", .parent = &item};
    struct field *field = &item;
    *place = json->span.start;
    if (json->member_count > 0 && (!input->is_body || json_find_member(json, member.name))) {
        for (size_t i = 0; i < json->member_count; i++, member.is_list = true) {
            *place = json->members[i].name.start;
            if (json_claim(json->members[i].name, &member, 1, &item, problem) == NULL) {
                return false;
            }
        }
        json->span = json->members[0].value;
        field = &member;
    }
    return parse_into(input, field, problem) &&
           field_read_board(field, input->finder.text.rows.size, board, problem);
}

static enum item_kind take_json(struct input *input, struct item *item, struct problem *problem)
{
    struct finder *finder = &input->finder;
    const char *place = NULL;
    if (take_board(input, &item->board, &place, problem)) {
        return ITEM_BOARD;
    }
    item->line = source_line(&finder->source, place);
    item->number = finder_count(finder);
    /* Among titles, the index of one of JSON lines does not tell its line. */
    if (input->is_body && finder->has_titles && input->list == NO_LIST &&
        problem_fact(problem, "line").name == NULL) {
        problem_add_facts(problem, FACTS(fact_number("line", (long long)item->line)));
    }
    bool is_whole = finder->json.verdict == JSON_VALID && problem->reason != REASON_OUT_OF_MEMORY;
    return is_whole ? ITEM_BAD_BOARD : ITEM_FAULT;
}

enum item_kind input_next(struct input *input, struct item *item, struct problem *problem)
{
    struct text_reader *text = &input->finder.text;
    if (text->part == IN_ROWS && board_reader_take_plain(&text->rows, &input->finder.source.next,
                                                         input->finder.source.end, &item->board)) {
        return ITEM_BOARD;
    }
    item->number = 0;
    switch (find_item(input, item, problem)) {
    case FOUND_BOARD:
        return ITEM_BOARD;
    case FOUND_JSON:
        return take_json(input, item, problem);
    case FOUND_END:
        return ITEM_END;
    case FOUND_BAD_TEXT:
        return ITEM_FAULT;
    default:
        item->line = source_line(&input->finder.source, input->finder.source.next);
        return ITEM_FAULT;
    }
}

bool input_count(struct input *input, size_t *count, struct problem *problem)
{
    struct item item;
    enum found found = FOUND_BOARD;
    while (found == FOUND_BOARD || found == FOUND_JSON) {
        found = find_item(input, &item, problem);
        if (found == FOUND_JSON) {
            take_item(input);
        }
    }
    *count = finder_count(&input->finder);
    return found == FOUND_END;
}

bool input_next_value(struct input *input, struct field *item, struct problem *problem)
{
    if (find_in_list(input, problem) != FOUND_JSON) {
        return false;
    }
    *item = take_item(input);
    return parse_into(input, item, problem);
}
