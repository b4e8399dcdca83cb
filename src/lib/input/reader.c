/* take_line() shows what happens to any line. A board that is well formed is read at once, and any
 * other line goes by its kind. Text between boards is not judged where it stands: it waits for the
 * next board, and judge_title() then decides whether it was that board's title. */
#include "lib/input/reader.h"

#include "lib/input/form.h"

enum {
    TITLE_LINES_MAX = 3,    /* fewer than the smallest board has */
    LINES_TRIED_MAX = 1000, /* bounds the time that a body of would-be headers takes */
};

void reader_start(struct reader *reader, struct reading reading, bool is_field)
{
    size_t first = offsetof(struct reader, reading);
    memset((char *)reader + first, 0, offsetof(struct reader, skipped.marks) - first);
    reader->reading = reading;
    reader->is_field = is_field;
}

static enum part fault_at(struct reader *reader, const char *place)
{
    reader->source.next = place;
    return PART_FAULT;
}

static enum part fail_line(struct reader *reader, const char *start, enum reason reason,
                           struct problem *problem)
{
    fail_text(start, strcspn(start, "\r\n"), reason, problem);
    return fault_at(reader, start);
}

static void keep_title(struct reader *reader, const char *line)
{
    if ((reader->has_boards || reader->has_header) && reader->title_lines++ == 0) {
        reader->title = line;
    }
}

/* A Python list, a title such as [1] and a row of quoted cells all start as an array does. */
static bool is_text_in_brackets(const struct json_check *json, int size)
{
    struct json_span span = json->span;
    size_t length = (size_t)(span.end - span.start);
    if (!json->is_valid) {
        return json->fault == REASON_UNEXPECTED_CHARACTER && !memchr(span.start, '{', length);
    }
    const char *quote = memchr(span.start, '"', length);
    if (quote == NULL) {
        return span.items > 0 && !memchr(span.start, '{', length);
    }
    bool is_flat = span.values == span.items + 1;
    bool has_single_cells = span.items < CLASSIC_CELLS && *character_at(quote + 1).end == '"';
    return is_flat && (span.items == 1 || has_single_cells) &&
           !is_board_sized(span.start, span.end, size);
}

/* Gives PART_NONE if the line is text after all. */
static enum part take_json(struct reader *reader, const char *start, struct problem *problem)
{
    struct json_check *json = &reader->json;
    bool is_json =
        json_check(json, &reader->source, start) || json->fault == REASON_TOO_MANY_VALUES;
    if (*start == '[' && is_text_in_brackets(json, reader->reading.size)) {
        reader->text_until = source_offset(&reader->source, json->span.end);
        return PART_NONE;
    }
    reader->start = start;
    reader->line_has = PART_JSON;
    reader->source.next = json->span.end;
    return is_json || json_fail(json, &reader->source, problem) ? PART_JSON : PART_FAULT;
}

/* Finds an item such as '' or [] among separators, where a board is missing. The doubled quotes of
 * CSV are no such item, since they touch a cell. */
static inline const char *find_empty_item(const char *start, const char *end, bool starts_line)
{
    for (const char *next = start; next + 1 < end; next++) {
        bool is_pair =
            *next == '[' ? next[1] == ']' : next[1] == *next && (*next == '"' || *next == '\'');
        bool is_first = starts_line && next == start;
        if (is_pair && (is_first || strchr(" \t,[", next[-1])) && strchr(" \t,]\r\n", next[2])) {
            return next;
        }
    }
    return NULL;
}

/* Whether the next line that is not empty holds rows. */
static bool rows_follow(struct reader *reader, const char *end)
{
    struct line line = {.end = end};
    enum line_kind kind = LINE_EMPTY;
    while (kind == LINE_EMPTY && *line.end != '\0') {
        while (source_extend_line(&reader->source, skip_line_end(line.end))) {
        }
        line_read(&line, skip_line_end(line.end), reader->reading.size);
        kind = line_kind(&line, reader->reading);
    }
    return kind == LINE_ROWS;
}

static void count_lists(struct reader *reader, int opened)
{
    reader->lists_open = reader->lists_open + opened > 0 ? reader->lists_open + opened : 0;
}

static enum part take_board(struct reader *reader, const struct rows *rows, struct problem *problem)
{
    const char *start = reader->source.next;
    const char *empty = find_empty_item(start, rows->first, reader->line_has == PART_NONE);
    if (empty != NULL) {
        return fail_line(reader, empty, REASON_NOT_A_BOARD, problem);
    }
    /* A board that has lost a row would take the first of the next, from beyond a wider gap. */
    bool is_short = rows->even_rows < rows->board.size &&
                    (!rows->ends_line || (rows->lines > 1 && rows_follow(reader, rows->stop)));
    if (is_short || !board_has_right_counts(rows->board)) {
        return fault_at(reader, draft_explain(start, rows->board.size, is_short, problem));
    }
    /* What is left of the line is read next: an empty item, or another board. */
    const char *rest = find_empty_item(rows->end, rows->stop, false);
    rest = rest != NULL || rows->ends_line ? rest : rows->stop;
    reader->source.next = rest != NULL ? rest : skip_line_end(rows->stop);
    reader->line_has = rest != NULL ? PART_BOARD : PART_NONE;
    reader->start = start;
    reader->board = rows->board;
    count_lists(reader, rows->lists_opened);
    return PART_BOARD;
}

static enum part take_by_kind(struct reader *reader, const struct line *line, const char *first,
                              struct problem *problem)
{
    enum line_kind kind = line_kind(line, reader->reading);
    if (kind == LINE_TURN) {
        return fail_line(reader, first, REASON_TURN_IN_TEXT, problem);
    }
    if (reader->line_has == PART_JSON && kind != LINE_EMPTY) {
        json_fail_at(&reader->source, first, TERM_END, problem);
        return PART_FAULT;
    }
    if (kind == LINE_ROWS || (reader->line_has == PART_BOARD && kind != LINE_EMPTY)) {
        return fault_at(reader, draft_explain(line->start, reader->reading.size, false, problem));
    }
    /* In a list, everything but a comment is an item, and so stands in the place of a board. */
    bool in_list = reader->lists_open > 0 || (*first == '[' && line->lists_opened > 0);
    bool is_empty_item =
        line->length == 0 && find_empty_item(line->start, line->end, reader->line_has == PART_NONE);
    if (kind == LINE_NO_TITLE || is_empty_item ||
        (in_list && kind != LINE_EMPTY && kind != LINE_COMMENT)) {
        return fail_line(reader, first, REASON_NOT_A_BOARD, problem);
    }
    if (ends_in_other_letters(&reader->skipped, line, reader->reading.size)) {
        return fail_line(reader, first, REASON_OTHER_LETTERS, problem);
    }
    if (kind == LINE_HEADER && !reader->has_boards) {
        reader->has_header = true;
    } else if (kind == LINE_HEADER || kind == LINE_TEXT) {
        keep_title(reader, first);
    }
    count_lists(reader, kind == LINE_EMPTY ? line->lists_opened : 0);
    reader->line_has = PART_NONE;
    reader->source.next = skip_line_end(line->end);
    return PART_NONE;
}

/* The end of the input, or of a window that a line or the text below a board has filled. */
static enum part take_end(struct reader *reader, const char *place, struct problem *problem)
{
    if (reader->source.may_grow) {
        return fail_line(reader, reader->title != NULL ? reader->title : place, REASON_NOT_A_BOARD,
                         problem);
    }
    /* A list that is never closed may have lost its last boards. */
    if (reader->lists_open > 0 && !reader->is_field) {
        json_fail_at(&reader->source, place, TERM_MORE_ITEMS, problem);
        return PART_FAULT;
    }
    return PART_END;
}

/* A line that starts no board may start a form, a named list or a table. */
static enum part take_other_line(struct reader *reader, const char *first, struct problem *problem)
{
    struct source *source = &reader->source;
    struct line line;
    line_read(&line, source->next, reader->reading.size);
    if (*line.end == '\0' && source->may_grow) {
        return take_end(reader, first, problem);
    }
    bool has_name = line.length > line.cells + 1 && (line.classes & (IS_EQUALS | IS_FIELD)) != 0;
    bool may_open = has_name && !reader->has_boards && reader->csv.separator == '\0' &&
                    reader->lines_tried++ < LINES_TRIED_MAX;
    if (may_open && !reader->is_field && form_starts_at(source, first)) {
        source->next = first;
        return PART_FORM;
    }
    const char *list =
        (line.classes & IS_EQUALS) && (line.classes & IS_OPEN) ? find_assigned_list(first) : NULL;
    if (list != NULL) {
        source->next = list;
        return PART_NONE;
    }
    if (may_open && csv_read_header(&reader->csv, source, reader->reading.size)) {
        reader->has_header = true;
        return csv_check_columns(&reader->csv, problem) ? PART_NONE : fault_at(reader, first);
    }
    return take_by_kind(reader, &line, first, problem);
}

static enum part take_line(struct reader *reader, struct problem *problem)
{
    struct source *source = &reader->source;
    const char *first = source_skip_blanks(source, source->next);
    if (is_line_end(*first)) {
        reader->line_has = PART_NONE;
        source->next = first + 1;
        return PART_NONE;
    }
    if (*first == '\0') {
        return take_end(reader, first, problem);
    }
    /* cmd.exe leaves single quotes around an object, and JSON's message says so. */
    bool may_be_json = *first == '{' || (*first == '\'' && source_peek(source, first + 1) == '{') ||
                       (*first == '[' && source_offset(source, first) >= reader->text_until);
    if (may_be_json && !reader->is_field && reader->lists_open == 0) {
        enum part part = take_json(reader, first, problem);
        if (part != PART_NONE) {
            return part;
        }
    }
    struct rows rows;
    bool is_board = false;
    do {
        is_board = rows_read(&rows, source->next, reader->reading.size);
    } while (source_extend_line(source, rows.stop));
    return is_board ? take_board(reader, &rows, problem) : take_other_line(reader, first, problem);
}

static bool read_string(struct reader *reader, const char *text, struct reading reading,
                        struct problem *problem)
{
    if (rows_are_board(text, reading.size, &reader->board)) {
        return true;
    }
    source_open_text(&reader->source, text);
    reader_start(reader, reading, true);
    enum part first = reader_next(reader, problem);
    bool is_board = reader_finish_one(reader, first, problem);
    /* Here a title has nothing to be the title of. */
    return first == PART_END && *text != '\0'
               ? fail_text(text, strlen(text), REASON_NOT_A_BOARD, problem)
               : is_board;
}

static bool read_table_row(struct reader *reader, const struct csv_row *row,
                           struct problem *problem)
{
    if (row->is_open) {
        return fail_text("", 0, REASON_OPEN_QUOTE, problem);
    }
    if (row->filled > reader->csv.fields) {
        return fail_count(REASON_TOO_MANY_FIELDS, NO_BOARD, 0, row->filled, reader->csv.fields,
                          problem);
    }
    if (row->length == 0 || row->length > BOARD_TEXT_MAX) {
        return fail_text(row->cell, row->length, REASON_NOT_A_BOARD, problem);
    }
    char text[BOARD_TEXT_MAX + 1];
    memcpy(text, row->cell, row->length);
    text[row->length] = '\0';
    struct reader cell;
    bool is_board = read_string(&cell, text, reader->reading, problem);
    reader->board = is_board ? cell.board : reader->board;
    return is_board;
}

static enum part take_table_row(struct reader *reader, struct problem *problem)
{
    struct source *source = &reader->source;
    /* The LF of a CR LF may arrive by itself. */
    source->next += source_peek(source, source->next) == '\n' && source->next[-1] == '\r';
    const char *start = reader->start = source->next;
    struct csv_row row;
    csv_read_row(&reader->csv, source, start, &row);
    /* A line with no separator is like any other line if it is set apart from the table, and so is
     * one that the window cannot hold. */
    reader->after_gap = row.fields == 1 && (reader->after_gap || row.filled == 0 || *start == '`');
    bool is_apart = reader->after_gap || (row.fields == 1 && reader->csv.separator == '|');
    if (is_apart || (*row.end == '\0' && source->may_grow)) {
        return take_line(reader, problem);
    }
    source->next = skip_line_end(row.end);
    reader->csv.has_rows = true;
    if (row.filled == 0) {
        keep_title(reader, start); /* empty cells do no harm at the end */
        return PART_NONE;
    }
    if (row.is_ruled) {
        return PART_NONE;
    }
    return read_table_row(reader, &row, problem) ? PART_BOARD : fault_at(reader, start);
}

/* Text is a title above a board that takes several lines. Above any other it stands where a board
 * would, so to skip it would give its answer to the next. */
static bool judge_title(struct reader *reader, enum part part, struct problem *problem)
{
    bool in_table = reader->csv.separator != '\0';
    const char *line_end = reader->start + strcspn(reader->start, "\r\n");
    if (part == PART_BOARD && !in_table && skip_line_end(line_end) < reader->source.next &&
        reader->title_lines <= TITLE_LINES_MAX) {
        return true;
    }
    fail_line(reader, reader->title, REASON_NOT_A_BOARD, problem);
    problem_add_facts(problem, FACTS(fact_if(!in_table, fact_term("hint", TERM_TITLE))));
    return false;
}

enum part reader_next(struct reader *reader, struct problem *problem)
{
    enum part part = PART_NONE;
    while (part == PART_NONE) {
        if (reader->title == NULL) {
            source_release(&reader->source);
        }
        bool in_table = reader->csv.separator != '\0' && reader->line_has == PART_NONE;
        part = in_table ? take_table_row(reader, problem) : take_line(reader, problem);
    }
    bool is_last = part != PART_BOARD && part != PART_JSON;
    if (is_last && reader->source.is_binary) {
        problem_set(problem, REASON_NOT_UTF8, NO_FACTS);
        return PART_FAULT;
    }
    if (is_last) {
        return part;
    }
    if (reader->title != NULL && !judge_title(reader, part, problem)) {
        return PART_FAULT;
    }
    reader->has_boards = true;
    reader->title = NULL;
    reader->title_lines = reader->skipped.count = 0;
    return part;
}

bool reader_finish_one(struct reader *reader, enum part first, struct problem *problem)
{
    int size = reader->reading.size;
    if (first == PART_END) {
        fail_count(REASON_ROW_COUNT, NO_BOARD, 0, 0, size, problem);
    }
    if (first == PART_END || first == PART_FAULT) {
        /* These are faults of the whole board, and of no line. */
        if (first == PART_END || problem->reason == REASON_STONE_COUNT ||
            problem->reason == REASON_OTHER_SIZE) {
            reader->source.next = NULL;
        }
        return false;
    }
    const char *start = reader->start;
    struct board board = reader->board;
    enum part second = reader_next(reader, problem);
    if (second == PART_END) {
        return true;
    }
    if (draft_has_other_size(start, size, problem)) { /* whose first rows passed for a board */
        reader->source.next = NULL;
        return false;
    }
    if (second != PART_FAULT) {
        reader->source.next = reader->start;
        return fail_board(board, size, REASON_SECOND_BOARD, NO_FACTS, problem);
    }
    bool is_in_rows = problem_fact(problem, "rows").number > 0;
    return is_in_rows && fail_board(board, size, REASON_EXTRA_TEXT, NO_FACTS, problem);
}

void reader_name_line(struct reader *reader, struct problem *problem)
{
    struct source *source = &reader->source;
    const char *second = source->first + strcspn(source->first, "\r\n");
    if (source->next != NULL && second[strspn(second, "\r\n")] != '\0') {
        long long line = (long long)source_line(source, source->next);
        problem_add_facts(problem, FACTS(fact_number("line", line)));
    }
}

bool board_read_text(const char *text, struct reading reading, struct board *board,
                     struct problem *problem)
{
    struct reader reader;
    if (!read_string(&reader, text, reading, problem)) {
        reader_name_line(&reader, problem);
        return false;
    }
    *board = reader.board;
    return true;
}
