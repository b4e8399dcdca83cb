#include "cli/input_json.h"

#include "cli/console.h"
#include "lib/input/board_json.h"
#include "lib/input/json_find.h"
#include "lib/input/json_walk.h"

enum json_step { JSON_GOES_ON, JSON_ENDED, JSON_FAILED };

static size_t line_of(struct source *source, const char *place)
{
    size_t line = source->lines_ended + 1;
    for (const char *next = (const char *)source_text(source).next; next < place; next++) {
        line += *next == '\n';
    }
    return line;
}

static bool fail_at(struct source *source, const char *place, const struct problem *problem)
{
    return console_fail("%s:%zu: %s", source->name, line_of(source, place),
                        message_text(&problem->message, say_language(stderr)).text);
}

static bool take_json_board(struct source *source, const char *value)
{
    struct board board;
    struct problem problem;
    int item = NO_ITEM;
    if (*value != '"' && *value != '[') {
        return console_fail("%s:%zu: board %zu is neither a string nor an array of rows",
                            source->name, line_of(source, value), source->boards + 1);
    }
    if (board_read_json(value, source->input->size, &board, &item, &problem)) {
        return source_pass_on(source, &board);
    }
    return console_fail(
        "%s:%zu: board %zu: %s%s", source->name, line_of(source, value), source->boards + 1,
        message_text(&problem.message, say_language(stderr)).text, source_hint_for(&problem));
}

static bool take_json_object(struct source *source, const char *object, bool may_be_batch);

static bool take_json_list(struct source *source, const char *array)
{
    for (const char *item = json_first(array); item != NULL; item = json_next(item)) {
        if (!(*item == '{' ? take_json_object(source, item, false)
                           : take_json_board(source, item))) {
            return false;
        }
    }
    return true;
}

/* Another field, such as turn, would change the server's answer, so it is refused, not ignored. */
static bool take_json_object(struct source *source, const char *object, bool may_be_batch)
{
    const char *board = NULL;
    bool batch = false;
    for (const char *member = json_first(object); member != NULL;) {
        char name[JSON_NAME_SIZE];
        const char *value = json_read_name(member, name);
        batch = may_be_batch && strcmp(name, "boards") == 0 && *value == '[';
        if (board != NULL || !(batch || strcmp(name, "board") == 0)) {
            char quote[TEXT_QUOTE_SIZE];
            return console_fail("%s:%zu: found the field %s; expected only 'board' or an array of "
                                "'boards', with any option as a flag (see fourline --help)",
                                source->name, line_of(source, member), text_quote(name, quote));
        }
        board = value;
        member = json_next(value);
    }
    return batch ? take_json_list(source, board)
                 : take_json_board(source, board != NULL ? board : object);
}

static bool take_json(struct source *source, const char *value)
{
    if (*value == '{') {
        return take_json_object(source, value, true);
    }
    bool is_list = json_is_board_list(value) && (source->boards == 0 || json_first(value) != NULL);
    return is_list ? take_json_list(source, value) : take_json_board(source, value);
}

/* Whether anything but another value shares a line with the end of one. */
static bool has_text_behind(struct json_source *json)
{
    json->next += strspn(json->next, " \t");
    return json->next != json->end && strchr("\r\n{[", *json->next) == NULL;
}

/* A fault this near the end may be only a word or an escape whose rest has yet to arrive. */
static bool may_be_cut_short(const struct json_source *json)
{
    size_t rest = (size_t)(json->end - json->next);
    return rest < strlen("\\uD83D\\uDE42") && memchr(json->next, '\n', rest) == NULL;
}

static enum json_step read_ahead(struct source *source)
{
    return source_read_ahead(source) ? JSON_GOES_ON : JSON_FAILED;
}

/* Whether the next line is an item of JSON lines that would otherwise pass for text. After the
 * first item, any value is one, so that a bad item cannot be skipped as a title. A number is not,
 * since it may be a sample's output. */
static bool is_lone_item(const struct source *source, struct json_source json)
{
    const char *value = json.next;
    struct problem problem;
    json.start = value;
    if (*value == '\0' || strchr(source->boards > 0 ? "\"[ntf" : "\"", *value) == NULL ||
        !json_check(&json, &problem)) {
        return false;
    }
    const char *behind = json.next + strspn(json.next, " \t");
    struct board board;
    int item = NO_ITEM;
    return (behind == json.end || *behind == '\r' || *behind == '\n') &&
           (source->boards > 0 ||
            board_read_json(value, source->input->size, &board, &item, &problem));
}

/* Takes the next JSON value. An array that is not valid JSON, or is only a row, is left to the
 * reader of text, which knows Python's lists. */
static enum json_step read_json_value(struct source *source)
{
    struct text text = source_text(source);
    struct json_source json = {NULL, (const char *)text.next, (const char *)text.end};
    json_skip_lead(&json);
    bool lone_item = is_lone_item(source, json);
    bool next_line = lone_item || (source->boards > 0 && json_opens(json.next));
    enum json_finding finding = next_line ? FOUND_JSON : json_find(&json, text.complete);
    if (finding != FOUND_JSON) {
        bool undecided =
            finding == FOUND_NOTHING && !text.complete && text.end - text.next < SOURCE_START_MAX;
        return undecided ? read_ahead(source) : JSON_ENDED;
    }
    const char *value = json.next;
    json.start = value;
    struct problem problem;
    bool valid = json_check(&json, &problem);
    if (!valid && !text.complete && may_be_cut_short(&json)) {
        return read_ahead(source);
    }
    bool object = json_opens_object(value);
    if (!object && !lone_item &&
        (valid ? json_is_row(value) : problem.reason != REASON_UNEXPECTED_END)) {
        return JSON_ENDED;
    }
    if (valid && object && has_text_behind(&json)) {
        valid = json_fail_at_extra_text(&json, &problem);
    }
    if (!(valid ? take_json(source, value) : fail_at(source, json.next, &problem))) {
        return JSON_FAILED;
    }
    source->lines_ended = line_of(source, json.next) - 1;
    source->used += (size_t)(json.next - (const char *)text.next);
    return JSON_GOES_ON;
}

bool input_read_json(struct source *source)
{
    enum json_step step = JSON_GOES_ON;
    while (step == JSON_GOES_ON) {
        step = read_json_value(source);
    }
    return step == JSON_ENDED;
}
