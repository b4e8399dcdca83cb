#include "lib/input/finder.h"

#include "lib/input/board_field.h"
#include "lib/input/form.h"

enum {
    /* This much of a text is kept, so that a fault in it can be traced to its size or its form. */
    TEXT_START_MAX = 64 * 1024,
    /* JSON or a form is checked whole before any of it is answered, if it is no longer than the
     * longest body. A longer array is answered as it arrives. */
    WHOLE_VALUE_MAX = 2 * 1024 * 1024,
};

void finder_move(struct finder *finder, const char *place)
{
    source_move(&finder->source, place);
    finder->at.is_checking = false;
    if (finder->json != NULL) {
        cJSON_Delete(finder->json);
        finder->json = NULL;
    }
}

/* The lines of JSON are counted only when they are needed. `place` never moves back. */
size_t finder_line_at(struct finder *finder, const char *place)
{
    struct line_scanner *lines = &finder->reader.rows.scanner;
    for (; finder->at.counted < place; finder->at.counted++) {
        char byte = *finder->at.counted;
        lines->lines_ended += byte == '\r' || (byte == '\n' && !lines->after_carriage_return);
        lines->after_carriage_return = byte == '\r';
    }
    return lines->lines_ended + 1;
}

void finder_restart(struct finder *finder, struct text text, bool is_field)
{
    const char *start = (const char *)text.next;
    finder->source.text = text;
    finder_move(finder, start);
    finder->at = (struct progress){.counted = start,
                                   .text_start = start,
                                   .text_start_line = 1,
                                   .only_text = is_field,
                                   .is_field = is_field};
    text_reader_start(&finder->reader, finder->size);
}

void finder_start(struct finder *finder, int size, struct budget *budget)
{
    finder->size = size;
    finder->is_body = false;
    finder->takes_one = false;
    finder->json = NULL;
    source_start(&finder->source, budget);
    finder_restart(finder, finder->source.text, false);
}

void finder_free(struct finder *finder)
{
    cJSON_Delete(finder->json);
    source_free(&finder->source);
}

bool finder_feed(struct finder *finder, const char *bytes, size_t length)
{
    struct progress *at = &finder->at;
    struct source *source = &finder->source;
    const char *next = source_next(source);
    if (at->text_start != NULL && next - at->text_start > TEXT_START_MAX) {
        at->was_not_utf8 =
            at->count == 0 && board_text_is_not_utf8(source_from(source, at->text_start));
        at->text_start = NULL;
    }
    finder_line_at(finder, next);
    if (!source_feed(source, at->text_start != NULL ? at->text_start : next, bytes, length)) {
        return false;
    }
    at->counted = source_next(source);
    at->text_start = at->text_start != NULL ? source->first : NULL;
    return true;
}

bool finder_take_body(struct finder *finder, const char *bytes, size_t length,
                      struct problem *problem)
{
    bool taken = source_take_all(&finder->source, bytes, length);
    finder->is_body = true;
    finder->at.counted = finder->at.text_start = finder->source.first;
    return taken || problem_set_buffer_failure(problem, &finder->source.held);
}

/* Telling JSON from text */

static const char *skip_byte_order_mark(const char *next)
{
    return next[0] == '\xEF' && next[1] == '\xBB' && next[2] == '\xBF' ? next + 3 : next;
}

const char *finder_skip_lead(const char *next)
{
    return json_skip_space(skip_byte_order_mark(next));
}

static const char *skip_blanks(const char *start)
{
    const char *next = skip_byte_order_mark(start);
    while ((*next == ' ' || *next == '\t') && next - start < TITLE_LENGTH_MAX) {
        next++;
    }
    return next;
}

static bool is_one_of(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

/* What the brackets at the start of a value lead to, within so many bytes. */
struct opening {
    bool object;
    bool quote; /* as they do in JSON and not in a title such as [1] */
};

static struct opening opening_of(const char *value, size_t length)
{
    struct opening opening = {0};
    const char *next = value;
    for (; next < value + length && (*next == '[' || *next == '{' || *next <= ' '); next++) {
        opening.object |= *next == '{';
    }
    /* A single quote counts after a brace, so that a Python dictionary is refused as bad JSON. */
    opening.quote = next != value && (*next == '"' || (*next == '\'' && opening.object));
    return opening;
}

/* Returns whether it can say what the next value is. */
bool finder_check(struct finder *finder, const char *value)
{
    struct json_checker *checker = &finder->checker;
    if (!finder->at.is_checking) {
        json_check_start(checker);
        finder->at.is_checking = true;
    }
    return json_check(checker, value, source_end(&finder->source), finder->source.text.complete) !=
               JSON_CUT_SHORT ||
           (checker->length > WHOLE_VALUE_MAX && checker->values > ITEM_VALUES_MAX);
}

cJSON *finder_parse(const struct finder *finder, const char *value, size_t values,
                    struct problem *problem)
{
    if (values > ITEM_VALUES_MAX) {
        problem_set(problem, REASON_TOO_MANY_VALUES, FACTS(fact_number("max", ITEM_VALUES_MAX)));
        return NULL;
    }
    cJSON *json = cJSON_ParseWithLength(value, (size_t)(source_end(&finder->source) - value));
    if (json == NULL) {
        problem_set_no_memory(problem);
    }
    return json;
}

bool finder_parse_short(struct finder *finder)
{
    /* Each value takes two bytes or more, so these cannot hold too many. */
    const size_t length_max = (size_t)2 * ITEM_VALUES_MAX;
    const char *value = source_next(&finder->source);
    const char *behind = NULL;
    size_t rest = (size_t)(source_end(&finder->source) - value);
    finder->json =
        cJSON_ParseWithLengthOpts(value, rest < length_max ? rest : length_max, &behind, false);
    if (finder->json == NULL) {
        return finder_check(finder, value) && finder->checker.length > length_max;
    }
    finder->checker.result = JSON_VALID;
    finder->checker.length = (size_t)(behind - value);
    return true;
}

const cJSON *finder_json(struct finder *finder, struct problem *problem)
{
    if (finder->json == NULL) {
        finder->json = finder_parse(finder, skip_blanks(source_next(&finder->source)),
                                    finder->checker.values, problem);
    }
    return finder->json;
}

static bool is_only_json(struct finder *finder)
{
    struct progress *at = &finder->at;
    if (finder->is_body && !at->has_titles && at->checked_to == NULL) {
        const char *end = source_end(&finder->source);
        struct json_checker checker = {.result = JSON_VALID};
        for (at->checked_to = at->line; at->checked_to != end && checker.result == JSON_VALID;) {
            json_check_start(&checker);
            bool valid = json_check(&checker, at->checked_to, end, true) == JSON_VALID;
            at->checked_to = json_skip_space(at->checked_to + (valid ? checker.length : 0));
        }
    }
    return at->checked_to == source_end(&finder->source);
}

/* A file of quoted boards is both text and JSON lines. It is read as JSON, so that a null in it is
 * not skipped, for as long as each string is one sound board. Otherwise only the company of other
 * JSON shows that a string with cells is not a piece of a text. */
static enum found judge_string(struct finder *finder, const char *string, bool ends_line)
{
    const struct progress *at = &finder->at;
    struct text text = text_of(string, strlen(string), TEXT_UTF8);
    struct board board;
    if (at->stage == AT_TOP && (!ends_line || (finder->takes_one && at->has_titles))) {
        return FOUND_TITLE;
    }
    if (board_text_count(text, finder->size, &board) == 1) {
        return FOUND_JSON;
    }
    struct text_line line;
    text_line_read(&line, text);
    if (at->stage == AT_TOP) {
        return line.length - line.strays > ROW_CELLS_MAX && is_only_json(finder) ? FOUND_JSON
                                                                                 : FOUND_TITLE;
    }
    bool has_cells = text_line_kind(&line, finder->size) == LINE_CELLS;
    return ends_line && !has_cells ? FOUND_JSON : FOUND_TITLE;
}

/* Quoted rows, titles such as [1] and a sample's output are all valid JSON too. This judges a valid
 * value that holds no object, and that has `behind` as the next mark on its line. */
static enum found judge_plain_value(struct finder *finder, const char *value, const char *behind)
{
    struct progress *at = &finder->at;
    const char *end = source_end(&finder->source);
    size_t length = finder->checker.length;
    bool quoted = memchr(value, '"', length) != NULL && length > strlen("\"\"");
    bool undecided = behind == end && !finder->source.text.complete;
    bool ends_line = behind == end || *behind == '\r' || *behind == '\n';
    bool alone = !undecided && (ends_line || is_one_of(*behind, "{[\""));
    /* A request's body that is nothing else is taken at its word. */
    if (finder->is_body && at->stage == AT_TOP && !at->has_titles && is_one_of(*value, "[\"") &&
        json_skip_space(behind) == end) {
        return FOUND_JSON;
    }
    if (quoted) {
        /* Quoted rows under a title of their own are a text, whatever stood above that. */
        bool follows_json = at->stage == AFTER_JSON && at->text_start != NULL &&
                            json_skip_space(at->text_start) == value;
        if (finder->checker.values > ITEM_VALUES_MAX ||
            (follows_json && alone && (at->has_brackets || is_only_json(finder)))) {
            return FOUND_JSON;
        }
        struct problem ignored;
        const cJSON *json = finder_json(finder, &ignored);
        if (json == NULL || (*value == '[' && !json_is_row(json))) {
            return json == NULL ? FOUND_NO_MEMORY : FOUND_JSON;
        }
        return undecided       ? FOUND_MORE
               : *value == '"' ? judge_string(finder, json->valuestring, ends_line)
                               : FOUND_TITLE;
    }
    if (!alone && *behind != ',') {
        return undecided ? FOUND_MORE : FOUND_TITLE;
    }
    /* A whole number may be a sample's output. A batch of nothing but JSON can show an error in its
     * place and go on, and so need not assume that. */
    if (strspn(value, "-0123456789") >= length) {
        return !finder->takes_one && is_only_json(finder) ? FOUND_JSON : FOUND_TITLE;
    }
    at->has_skipped_value = !finder->takes_one;
    return at->stage == AFTER_JSON ? FOUND_JSON : FOUND_TITLE;
}

static enum found look_at_json(struct finder *finder, const char *value)
{
    struct json_checker *checker = &finder->checker;
    if (!finder_check(finder, value)) {
        return FOUND_MORE;
    }
    /* A short cut for JSON lines, one straight after another. */
    if (checker->result == JSON_VALID && finder->at.stage == AFTER_JSON &&
        value == finder->at.text_start && value[checker->length] == '\n' &&
        finder->at.has_brackets && (*value == '[' || *value == '{')) {
        return FOUND_JSON;
    }
    struct opening opening = opening_of(value, checker->length);
    if (checker->result == JSON_INVALID) {
        /* A broken array may be a sound list in Python, which the reader of text knows. */
        finder->at.only_text = opening.quote;
        bool is_json = opening.object || checker->fault == REASON_UNEXPECTED_END;
        bool opens_all = *value == '{' && !finder->at.has_titles;
        return opens_all || (opening.quote && is_json) ? FOUND_BAD_JSON : FOUND_TITLE;
    }
    if (checker->result == JSON_CUT_SHORT) {
        return FOUND_JSON;
    }
    const char *behind = skip_blanks(value + checker->length);
    if (!opening.object) {
        /* Under a header, a value is the first field of a row. */
        return finder->reader.part == IN_TITLES ? judge_plain_value(finder, value, behind)
                                                : FOUND_TITLE;
    }
    if (!finder->at.has_titles && behind != source_end(&finder->source) &&
        !is_one_of(*behind, "\r\n{[\"ntf")) {
        json_check_refuse(checker, (size_t)(behind - value), TERM_END);
        return FOUND_BAD_JSON;
    }
    return FOUND_JSON;
}

static enum found look_at_form(struct finder *finder, const char *start)
{
    struct progress *at = &finder->at;
    ptrdiff_t length = source_end(&finder->source) - start;
    enum form_verdict verdict =
        at->awaits_form && !finder->source.text.complete
            ? IS_A_FORM
            : form_starts_at(source_from(&finder->source, start), !at->has_titles);
    at->awaits_form = verdict == IS_A_FORM && length <= WHOLE_VALUE_MAX;
    if (at->awaits_form) {
        return finder->source.text.complete ? FOUND_FORM : FOUND_MORE;
    }
    return verdict == FORM_UNDECIDED && length < TITLE_LENGTH_MAX ? FOUND_MORE : FOUND_TITLE;
}

/* Returns FOUND_TITLE to leave the line to the reader of text. */
static enum found look_at_line(struct finder *finder)
{
    struct progress *at = &finder->at;
    const char *start = at->line = skip_blanks(source_next(&finder->source));
    enum found found = FOUND_TITLE;
    if (*start == '{' || *start == '[' ||
        is_one_of(*start, at->stage == AT_TOP ? "\"ntf" : "\"ntf-0123456789")) {
        found = look_at_json(finder, start);
    }
    if (found == FOUND_TITLE && at->stage == AT_TOP) {
        found = look_at_form(finder, start);
    }
    if (found == FOUND_TITLE && at->follows_object && start != source_end(&finder->source) &&
        !is_one_of(*start, "\r\n")) {
        json_check_refuse(&finder->checker, 0, TERM_END);
        found = FOUND_BAD_JSON;
    }
    if (found == FOUND_JSON || found == FOUND_BAD_JSON || found == FOUND_FORM) {
        source_move(&finder->source, start);
    }
    return found;
}

static enum found read_text(struct finder *finder, struct board *board, struct draft *error)
{
    static const enum found meanings[] = {
        [READ_BOARD] = FOUND_BOARD,    [READ_MORE] = FOUND_MORE,   [READ_END] = FOUND_END,
        [READ_ERROR] = FOUND_BAD_TEXT, [READ_TITLE] = FOUND_TITLE,
    };
    enum read_result result = text_reader_next(&finder->reader, &finder->source.text, board, error);
    finder->at.counted = source_next(&finder->source);
    finder->at.count += result == READ_BOARD;
    return meanings[result];
}

/* Gives one line to the reader of text, which may find that the boards start with it. */
static enum found read_line(struct finder *finder, struct board *board, struct draft *error)
{
    struct progress *at = &finder->at;
    struct text_reader *reader = &finder->reader;
    const char *start = source_next(&finder->source);
    size_t line = finder_line_at(finder, start);
    at->text_start_line = start == at->text_start ? line : at->text_start_line;
    reader->rows.boards_read = at->count;
    at->text_start_count = start == at->text_start ? at->count : at->text_start_count;
    at->line = skip_blanks(start);
    bool is_empty = is_one_of(*at->line, "\r\n");
    enum found found = read_text(finder, board, error);
    if (at->stage == AFTER_JSON && (found == FOUND_TITLE || found == FOUND_END) &&
        form_names_option(at->line, source_next(&finder->source))) {
        /* Skipped as a title, the option would be lost. */
        json_check_refuse(&finder->checker, 0, TERM_END);
        at->counted = at->line;
        reader->rows.scanner.lines_ended = line - 1;
        source_move(&finder->source, at->line);
        return FOUND_BAD_JSON;
    }
    if (reader->part == IN_ROWS || reader->part == IN_TABLE) {
        at->stage = found == FOUND_END ? at->stage : AFTER_ROWS;
    } else if (found == FOUND_TITLE) {
        at->has_titles |= !is_empty;
        at->follows_object = false;
        /* To take JSON from below these would be to ignore a mistyped row, or an object's start. */
        at->only_text |= reader->rows.scanner.line.has_braces || reader->rows.doubted.row_count > 0;
        finder_move(finder, source_next(&finder->source));
    }
    return found;
}

enum found finder_next(struct finder *finder, struct board *board, struct draft *error)
{
    struct progress *at = &finder->at;
    enum found found = FOUND_TITLE;
    while (found == FOUND_TITLE) {
        if (at->stage == AFTER_ROWS) {
            found = read_text(finder, board, error);
            continue;
        }
        found = at->only_text ? FOUND_TITLE : look_at_line(finder);
        if (found == FOUND_TITLE) {
            found = read_line(finder, board, error);
        } else if (found == FOUND_JSON && at->stage == AT_TOP && at->has_skipped_value &&
                   at->text_start != NULL) {
            /* What seemed to be a title was the first of JSON lines. */
            finder_restart(finder, source_from(&finder->source, at->text_start), false);
            at->stage = AFTER_JSON;
            found = FOUND_TITLE;
        }
    }
    return found;
}

void finder_leave_json(struct finder *finder, const char *behind, bool was_object)
{
    finder->at.stage = AFTER_JSON;
    finder->at.has_brackets |=
        was_object || *source_next(&finder->source) == '[' || *source_next(&finder->source) == ']';
    finder->at.follows_object = was_object && !finder->at.has_titles && *behind != '\n';
    finder_move(finder, behind + (*behind == '\n'));
    finder->at.text_start = source_next(&finder->source);
    finder->reader.part = IN_TITLES;
    finder->reader.rows.titles_like_rows = 0;
}

void finder_skip_json(struct finder *finder)
{
    const char *value = source_next(&finder->source);
    finder->at.count++;
    finder_leave_json(finder, value + finder->checker.length, *value == '{');
}

bool finder_has_member(const struct finder *finder, size_t index, const char *name)
{
    const char *object = source_next(&finder->source);
    if (*object != '{' || index >= finder->checker.items || index >= JSON_MEMBERS_KEPT) {
        return false;
    }
    const char *found = object + finder->checker.members[index].name;
    size_t length = strcspn(found + 1, "\"\\");
    if (found[length + 1] == '"') {
        return length == strlen(name) && memcmp(found + 1, name, length) == 0;
    }
    struct problem ignored;
    cJSON *unescaped = finder_parse(finder, found, 1, &ignored);
    bool same = unescaped != NULL && strcmp(unescaped->valuestring, name) == 0;
    cJSON_Delete(unescaped);
    return same;
}

/* Saying what is wrong */

bool finder_fail_json(struct finder *finder, const char *value, struct problem *problem)
{
    return json_check_describe(
        &finder->checker, source_from(&finder->source, finder->source.first), value,
        finder->source.dropped + (size_t)(value - finder->source.first), problem);
}

/* Quoted cells, a Python list and a title such as [Sample] all start as JSON does. This tells them
 * from the JSON that the checker has refused. */
static bool was_meant_as_json(const struct finder *finder, struct text text)
{
    const struct json_checker *checker = &finder->checker;
    const char *value = (const char *)text.next;
    /* JSON in single quotes counts, so that the refusal can blame the shell that left them on. */
    const char *inside = value + (*value == '\'');
    struct opening opening = opening_of(inside, (size_t)((const char *)text.end - inside));
    if (!is_one_of(*inside, "{[\"")) {
        return false;
    }
    /* A file is less likely to be JSON than a request's body is. */
    if (!finder->is_body && !opening.object && (!opening.quote || checker->expected == TERM_END)) {
        return false;
    }
    if (opening.object || checker->fault != REASON_UNEXPECTED_CHARACTER) {
        return true;
    }
    /* Python allows a last comma, and rows in brackets need none around them all. */
    return opening.quote && inside == value ? !is_one_of(value[checker->length], "],[")
                                            : !board_text_has_stones(text);
}

enum json_result finder_check_alone(struct finder *finder, const char *value)
{
    struct json_checker *checker = &finder->checker;
    json_check_start(checker);
    if (json_check(checker, value, source_end(&finder->source), finder->source.text.complete) ==
        JSON_VALID) {
        const char *behind = json_skip_space(value + checker->length);
        if (behind != source_end(&finder->source)) {
            json_check_refuse(checker, (size_t)(behind - value), TERM_END);
        }
    }
    return checker->result;
}

void finder_blame_json(struct finder *finder, bool expects_json, struct problem *problem)
{
    enum reason reason = problem->reason;
    bool is_slip = reason == REASON_BAD_CELL || reason == REASON_ROW_LENGTH ||
                   reason == REASON_ROW_COUNT || reason == REASON_STONE_COUNT ||
                   reason == REASON_EXTRA_TEXT;
    if (!is_slip || finder->reader.has_met_header || finder->at.text_start == NULL) {
        return;
    }
    const char *value = finder_skip_lead(finder->at.text_start);
    struct text text = source_from(&finder->source, value);
    expects_json = expects_json && !board_text_has_stones(text) && strstr(value, "[\"") == NULL;
    enum json_result result = finder_check_alone(finder, value);
    if (result == JSON_VALID && expects_json) {
        problem_set(problem, REASON_NOT_AN_OBJECT, FACTS(fact_word("field", "boards")));
    } else if (result == JSON_INVALID && (expects_json || was_meant_as_json(finder, text))) {
        finder_fail_json(finder, value, problem);
        finder->at.counted = finder->at.text_start;
        finder->reader.rows.scanner.lines_ended = finder->at.text_start_line - 1;
        source_move(&finder->source, value);
    }
}
