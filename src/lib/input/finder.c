#include "lib/input/finder.h"

#include "lib/input/board_field.h"
#include "lib/input/form.h"

static void drop_tree(struct finder *finder)
{
    cJSON_Delete(finder->tree);
    finder->tree = NULL;
}

void finder_start(struct finder *finder, int size, enum finder_mode mode)
{
    drop_tree(finder);
    finder->mode = mode;
    finder->seen = SEEN_NO_JSON;
    finder->has_titles = finder->below_json = false;
    finder->text_start = 0;
    finder->first_null = SIZE_MAX;
    text_reader_start(&finder->text, size);
}

bool finder_check(struct finder *finder, const char *value)
{
    drop_tree(finder);
    return json_check(&finder->json, &finder->source, value);
}

const cJSON *finder_parse(struct finder *finder, struct problem *problem)
{
    if (finder->tree == NULL) {
        finder->tree = json_parse(finder->json.span, problem);
    }
    return finder->tree;
}

bool finder_check_by_parsing(struct finder *finder, const char *value)
{
    /* An object's members are wanted, which only the check finds. */
    if (*value == '{') {
        return finder_check(finder, value);
    }
    /* So few bytes cannot hold too many values. */
    size_t rest = (size_t)(finder->source.end - value);
    size_t length = rest < JSON_VALUES_MAX ? rest : JSON_VALUES_MAX;
    struct json_check *json = &finder->json;
    drop_tree(finder);
    finder->tree = cJSON_ParseWithLengthOpts(value, length, &json->span.end, false);
    json->span.start = value;
    json->verdict = JSON_VALID;
    json->member_count = 0;
    return finder->tree != NULL || (finder_check(finder, value) && json->span.end > value + length);
}

void finder_leave_json(struct finder *finder, const char *end)
{
    bool has_brackets = end[-1] == ']' || end[-1] == '}' || finder->seen == SEEN_BRACKETS;
    finder->seen = has_brackets ? SEEN_BRACKETS : SEEN_STRINGS;
    finder->below_json = true;
    finder->source.next = end;
    finder->text_start = source_offset(&finder->source, end);
    finder->text.rows.titles_like_rows = 0;
}

const char *finder_skip_blanks(struct source *source, const char *start)
{
    const char *next = start;
    if (source_peek(source, start) == '\xEF') {
        source_wait(source, start, 3);
        next += start[1] == '\xBB' && start[2] == '\xBF' ? 3 : 0;
    }
    while (source_peek(source, next) == ' ' || *next == '\t') {
        next++;
    }
    return next;
}

static bool is_one_of(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

/* What the brackets at the start of a value lead to. */
struct opening {
    bool object;
    bool quote; /* as they do in JSON and not in a title such as [1] */
};

static struct opening opening_of(const char *value, const char *end)
{
    struct opening opening = {0};
    const char *next = value;
    for (; next < end && (*next == '[' || *next == '{' || (unsigned char)*next <= ' '); next++) {
        opening.object |= *next == '{';
    }
    /* A single quote counts after a brace, so that a Python dictionary is refused as bad JSON. */
    opening.quote = next != value && (*next == '"' || (*next == '\'' && opening.object));
    return opening;
}

static enum found fail_extra_text(struct finder *finder, const char *place, struct problem *problem)
{
    json_fail_at(&finder->source, place, TERM_END, problem);
    return FOUND_FAULT;
}

/* Text behind an object on its line may be an option that has fallen out of it. Only among titles
 * is it taken for another. A value may follow, or the byte order mark of a file that was joined on.
 * Returns that text, or NULL. */
static const char *text_behind_object(const struct finder *finder, const char *object_end)
{
    if (is_line_end(*object_end) || finder->mode == FIND_ONLY_JSON || finder->has_titles) {
        return NULL;
    }
    const char *next = object_end + strspn(object_end, " \t");
    return next != finder->source.end && !is_one_of(*next, "\r\n{[\"\xEF") ? next : NULL;
}

/* Judges a valid value that holds no object. */
static enum found judge_value(struct finder *finder, struct json_span span, struct problem *problem)
{
    if (span.values > JSON_VALUES_MAX) {
        return FOUND_JSON;
    }
    const cJSON *json = finder_parse(finder, problem);
    if (json == NULL) {
        return FOUND_FAULT;
    }
    struct text written = text_of(span.start, (size_t)(span.end - span.start), TEXT_UTF8);
    bool has_strings = memchr(span.start, '"', (size_t)(span.end - span.start)) != NULL;
    if (cJSON_IsArray(json) && has_strings && !json_is_row(json)) {
        return FOUND_JSON;
    }
    /* The rest could as well be text, so they must have the line to themselves. */
    const char *behind = finder_skip_blanks(&finder->source, span.end);
    if ((behind != finder->source.end && !is_line_end(*behind)) ||
        (finder->mode == FIND_ONE_BOARD && finder->has_titles)) {
        return FOUND_NOTHING;
    }
    /* A null, a truth value or an empty array is a missing board in JSON, and a title in text. */
    if (!has_strings && json->child == NULL) {
        if (finder->seen == SEEN_NO_JSON && finder->mode == FIND_ANY &&
            finder->first_null == SIZE_MAX) {
            finder->first_null = source_offset(&finder->source, span.start);
        }
        return finder->seen != SEEN_NO_JSON ? FOUND_JSON : FOUND_NOTHING;
    }
    if (cJSON_IsString(json) &&
        board_text_is_one_board(text_of_string(json->valuestring), finder->text.rows.size)) {
        return FOUND_JSON;
    }
    /* Anything else is a bad board if it stands straight below JSON. But a file of quoted boards is
     * a text as well, which may go on with quoted rows, or have quoted titles. */
    struct text_line line;
    text_line_read(&line, written);
    bool may_be_text = finder->seen == SEEN_STRINGS && (finder->has_titles || line.stones > 0);
    return finder->below_json && !may_be_text ? FOUND_JSON : FOUND_NOTHING;
}

static enum found look_at_json(struct finder *finder, const char *value, struct problem *problem)
{
    const struct json_check *json = &finder->json;
    /* A number is left to the text, since it may be a count or a sample's output. */
    if (finder->mode != FIND_ONLY_JSON && !is_one_of(*value, "{[\"ntf")) {
        return FOUND_NOTHING;
    }
    bool valid = finder_check(finder, value);
    if (valid ? finder->mode == FIND_ONLY_JSON : json->verdict == JSON_TOO_LONG) {
        return FOUND_JSON;
    }
    struct opening opening = opening_of(value, json->span.end);
    if (valid && opening.object) {
        const char *text = *value == '{' ? text_behind_object(finder, json->span.end) : NULL;
        return text != NULL ? fail_extra_text(finder, text, problem) : FOUND_JSON;
    }
    if (valid) {
        return judge_value(finder, json->span, problem);
    }
    /* An object whose quotes a shell has taken still has a colon, which a title such as {easy}
     * lacks. */
    source_wait(&finder->source, value, LINE_LENGTH_MAX);
    bool is_object = *value == '{' && value[strcspn(value, ":}\r\n")] != '}';
    bool is_json = opening.quote ? opening.object || json->span.end == finder->source.end
                                 : is_object && !finder->has_titles;
    if (is_json || finder->mode == FIND_ONLY_JSON) {
        json_fail(json, &finder->source, problem);
        return FOUND_FAULT;
    }
    /* A broken array may be a sound list in Python, which the reader of text knows. */
    finder->mode = opening.quote ? FIND_ONLY_TEXT : finder->mode;
    return FOUND_NOTHING;
}

/* Moves to the next line that is not empty, and finds nothing if that is left to the text. */
static enum found look_at_line(struct finder *finder, struct problem *problem)
{
    struct source *source = &finder->source;
    for (;; source->next = finder->line + 1) {
        source_release(source);
        finder->line = finder_skip_blanks(source, source->next);
        if (!is_line_end(*finder->line)) {
            break;
        }
    }
    const char *line = finder->line;
    if (line == source->end && finder->below_json && source->complete) {
        return FOUND_END;
    }
    if (finder->mode == FIND_ONLY_TEXT) {
        return FOUND_NOTHING;
    }
    /* What follows an object may not have arrived when that was found. */
    if (source_follows(source, source->next, '}') && text_behind_object(finder, line) != NULL) {
        return fail_extra_text(finder, line, problem);
    }
    enum found found = look_at_json(finder, line, problem);
    if (found != FOUND_NOTHING) {
        return found;
    }
    source_wait(source, line, LINE_LENGTH_MAX);
    if (finder->seen == SEEN_NO_JSON) {
        return form_starts_at(source, line, !finder->has_titles) ? FOUND_FORM : FOUND_NOTHING;
    }
    /* Skipped as a title, an option would be lost. */
    return form_names_option(line) ? fail_extra_text(finder, line, problem) : FOUND_NOTHING;
}

static enum found read_text(struct finder *finder, struct board *board, struct draft *error)
{
    enum read_result result = text_reader_next(&finder->text, &finder->source, board, error);
    if (result != READ_TITLE) {
        return result == READ_BOARD ? FOUND_BOARD : result == READ_END ? FOUND_END : FOUND_BAD_TEXT;
    }
    finder->has_titles = true;
    finder->below_json = false;
    /* To take JSON from below these would be to ignore an object's start, or a mistyped row. */
    const struct board_reader *rows = &finder->text.rows;
    if (rows->scanner.line.has_braces || rows->suspects.row_count > 0) {
        finder->mode = FIND_ONLY_TEXT;
    }
    return FOUND_NOTHING;
}

enum found finder_next(struct finder *finder, struct board *board, struct draft *error,
                       struct problem *problem)
{
    enum found found = FOUND_NOTHING;
    while (found == FOUND_NOTHING) {
        found = finder->text.part == IN_TITLES ? look_at_line(finder, problem) : FOUND_NOTHING;
        found = found == FOUND_NOTHING ? read_text(finder, board, error) : found;
    }
    if (found == FOUND_JSON && finder->first_null != SIZE_MAX) {
        /* What seemed to be a title was the first of JSON lines. */
        const char *null = source_place(&finder->source, finder->first_null);
        finder->line = null != NULL ? null : finder->line;
        finder->first_null = SIZE_MAX;
        finder_check(finder, finder->line);
    }
    if (found == FOUND_JSON || found == FOUND_FORM) {
        finder->source.next = finder->line;
    }
    return found;
}

/* Quoted cells, a Python list and a title such as [Sample] all start as JSON does. This tells them
 * from broken JSON, so that a refusal speaks of what its author meant. */
bool finder_blame_json(struct source *source, const char *start, enum reason reason,
                       struct problem *problem)
{
    const char *value = finder_skip_blanks(source, start);
    value += strspn(value, " \t\r\n");
    /* JSON in single quotes counts, so that the refusal can blame the shell that left them on. */
    const char *inside = value + (*value == '\'');
    bool is_slip = reason == REASON_BAD_CELL || reason == REASON_ROW_LENGTH ||
                   reason == REASON_ROW_COUNT || reason == REASON_STONE_COUNT ||
                   reason == REASON_EXTRA_TEXT;
    struct json_check json;
    if (!is_slip || !is_one_of(*inside, "{[\"") || json_check_alone(&json, source, value)) {
        return false;
    }
    struct opening opening = opening_of(inside, source->end);
    /* A file is less likely to be JSON than a request's body is. */
    if (source->stream != NULL && !opening.object &&
        (!opening.quote || json.expected == TERM_END)) {
        return false;
    }
    /* Python allows a last comma, and rows in brackets need none around them all. */
    bool is_text = opening.quote && inside == value
                       ? is_one_of(*json.span.end, "],[")
                       : board_text_has_stones(source_text(source, value));
    bool is_json = opening.object || json.fault != REASON_UNEXPECTED_CHARACTER ||
                   json.span.end == source->end || !is_text;
    return is_json && !json_fail(&json, source, problem);
}
