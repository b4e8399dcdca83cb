#include "cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/source.h"
#include "puzzle/reader.h"
#include "wire/board_json.h"
#include "wire/board_problem.h"
#include "wire/json_find.h"
#include "wire/json_walk.h"

/* JSON is looked for below this many bytes of titles, and no further, to keep memory constant. */
enum { TITLES_MAX = 64 * 1024 };

struct reading {
    const struct input *input;
    struct source source;
    size_t boards;
    size_t lines_ended; /* by the JSON that has been used */
};

enum step { STEP_ON, STEP_TO_TEXT, STEP_FAILED };

static bool take_board(struct reading *reading, struct board board)
{
    reading->boards++;
    return reading->input->take_board(reading->input->context, board);
}

static bool fail_at_line(const struct reading *reading, size_t line, const struct problem *problem)
{
    const char *flag = problem->reason == REASON_OTHER_SIZE ? " with --size" : "";
    return console_fail("%s:%zu: %s%s", reading->source.name, line, problem->detail, flag);
}

static size_t line_of(struct reading *reading, const char *place)
{
    size_t line = reading->lines_ended + 1;
    for (const char *next = (const char *)source_text(&reading->source).next; next < place;
         next++) {
        line += *next == '\n';
    }
    return line;
}

static bool fail_at(struct reading *reading, const char *place, const struct problem *problem)
{
    return fail_at_line(reading, line_of(reading, place), problem);
}

static bool take_json_board(struct reading *reading, const char *value)
{
    struct board board;
    struct problem problem;
    int item = NO_ITEM;
    if (*value != '"' && *value != '[') {
        return console_fail("%s:%zu: board %zu is neither a string nor an array of rows",
                            reading->source.name, line_of(reading, value), reading->boards + 1);
    }
    if (board_read_json(value, reading->input->size, &board, &item, &problem)) {
        return take_board(reading, board);
    }
    const char *flag = problem.reason == REASON_OTHER_SIZE ? " with --size" : "";
    return console_fail("%s:%zu: board %zu: %s%s", reading->source.name, line_of(reading, value),
                        reading->boards + 1, problem.detail, flag);
}

static bool take_json_object(struct reading *reading, const char *object, bool may_be_batch);

static bool take_json_list(struct reading *reading, const char *array)
{
    for (const char *item = json_first(array); item != NULL; item = json_next(item)) {
        if (!(*item == '{' ? take_json_object(reading, item, false)
                           : take_json_board(reading, item))) {
            return false;
        }
    }
    return true;
}

/* Another field, such as turn, would change the server's answer, so it is refused, not ignored. */
static bool take_json_object(struct reading *reading, const char *object, bool may_be_batch)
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
                                reading->source.name, line_of(reading, member),
                                text_quote(name, quote));
        }
        board = value;
        member = json_next(value);
    }
    return batch ? take_json_list(reading, board)
                 : take_json_board(reading, board != NULL ? board : object);
}

static bool take_json(struct reading *reading, const char *value)
{
    if (*value == '{') {
        return take_json_object(reading, value, true);
    }
    return json_is_board_list(value) ? take_json_list(reading, value)
                                     : take_json_board(reading, value);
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

static enum step read_ahead(struct reading *reading)
{
    return source_read_ahead(&reading->source) ? STEP_ON : STEP_FAILED;
}

/* Takes the next JSON value. An array that is not valid JSON, or is only a row, is left to the
 * reader of text, which knows Python's lists. */
static enum step read_json_value(struct reading *reading)
{
    struct text text = source_text(&reading->source);
    struct json_source json = {NULL, (const char *)text.next, (const char *)text.end};
    json_skip_lead(&json);
    bool next_line = reading->boards > 0 && json_opens(json.next);
    enum json_finding finding = next_line ? FOUND_JSON : json_find(&json, text.complete);
    if (finding != FOUND_JSON) {
        bool undecided =
            finding == FOUND_NOTHING && !text.complete && text.end - text.next < TITLES_MAX;
        return undecided ? read_ahead(reading) : STEP_TO_TEXT;
    }
    const char *value = json.start = json.next;
    struct problem problem;
    bool valid = json_check(&json, &problem);
    if (!valid && !text.complete && may_be_cut_short(&json)) {
        return read_ahead(reading);
    }
    bool object = json_opens_object(value);
    if (!object && (valid ? json_is_row(value) : problem.reason != REASON_UNEXPECTED_END)) {
        return STEP_TO_TEXT;
    }
    if (valid && object && has_text_behind(&json)) {
        valid = json_fail_at_extra_text(&json, &problem);
    }
    if (!(valid ? take_json(reading, value) : fail_at(reading, json.next, &problem))) {
        return STEP_FAILED;
    }
    reading->lines_ended = line_of(reading, json.next) - 1;
    reading->source.used += (size_t)(json.next - (const char *)text.next);
    return STEP_ON;
}

static bool fail_text(struct reading *reading, struct draft *error, bool holds_start)
{
    size_t line = error->line;
    if (holds_start) {
        board_reader_try_other_sizes(source_text(&reading->source), error);
    }
    struct problem problem;
    error->line = 0;
    problem_set_bad_board(&problem, error);
    return fail_at_line(reading, line, &problem);
}

/* Reads more behind the text, and drops what lies before it unless the start is to be kept. */
static bool read_on(struct source *source, struct text *text, bool keeps_start)
{
    size_t taken = (size_t)(text->next - source_text(source).next);
    source->used += keeps_start ? 0 : taken;
    if (!source_read(source)) {
        return false;
    }
    *text = source_text(source);
    text->next += keeps_start ? taken : 0;
    return true;
}

static bool read_text(struct reading *reading)
{
    struct source *source = &reading->source;
    struct board_reader reader;
    board_reader_start(&reader, reading->input->size);
    reader.boards_read = reading->boards;
    reader.scanner.lines_ended = reading->lines_ended;

    struct text text = source_text(source);
    for (bool going = true, holds_start = true; going;) {
        struct board board;
        struct draft error;
        switch (board_reader_next(&reader, &text, &board, &error)) {
        case READ_BOARD:
            going = take_board(reading, board);
            break;
        case READ_MORE:
            /* While it is short, the text is kept, to see if it suits another size. */
            holds_start = holds_start && source->held.length < TITLES_MAX;
            going = read_on(source, &text, holds_start);
            break;
        case READ_ERROR:
            return fail_text(reading, &error, holds_start);
        case READ_END:
            return reading->boards > 0 ||
                   console_fail("%s: found no board; expected %d rows of B, W and O", source->name,
                                reader.size);
        }
    }
    return false;
}

static bool read_source(const struct input *input, struct source source)
{
    struct reading reading = {input, source, 0, 0};
    enum step step =
        source.held.state == BUFFER_OK || console_fail_no_memory() ? STEP_ON : STEP_FAILED;
    while (step == STEP_ON) {
        step = read_json_value(&reading);
    }
    bool finished = step == STEP_TO_TEXT && read_text(&reading);
    buffer_free(&reading.source.held);
    return finished;
}

/* Whether a name that no file has was meant as a board, even a mistyped one. */
static bool is_written_board(const char *argument)
{
    struct text text = text_of(argument, strlen(argument), TEXT_UTF8);
    struct text_line line = {0};
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        text_line_add(&line, found);
    }
    size_t cells = line.length - line.strays;
    bool mostly_cells =
        cells >= BOARD_SIZE_MIN && cells >= 3 * line.strays && 2 * line.stones >= cells;
    return mostly_cells || line.stones >= 2 * CLASSIC_STONES - 1 || json_opens(argument);
}

bool input_read(const struct input *input, const char *argument)
{
    if (strcmp(argument, "-") == 0) {
        if (isatty(STDIN_FILENO)) {
            fputs("Type or paste a board: rows of B (black), W (white) and O (blank), or one line\n"
                  "such as BWBO/WBWB/BWBW/WBWO. Ctrl-D ends; fourline --help says more.\n",
                  stderr);
        }
        return read_source(input, (struct source){.name = "standard input", .file = STDIN_FILENO});
    }
    int file = open(argument, O_RDONLY);
    if (file >= 0) {
        bool finished = read_source(input, (struct source){.name = argument, .file = file});
        close(file);
        return finished;
    }
    int reason = errno;
    if ((reason == ENOENT || reason == ENOTDIR || reason == ENAMETOOLONG) &&
        is_written_board(argument)) {
        struct source source = {.name = "the argument", .file = -1, .complete = true};
        buffer_add_text(&source.held, argument);
        return read_source(input, source);
    }
    return console_fail(
        "cannot open '%s': %s; expected a file, a board or a command (see fourline --help)",
        argument, strerror(reason));
}
