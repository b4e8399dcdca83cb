/* take_line() shows what happens to any line. A board that is well formed is read at once, and any
 * other line goes by its kind. Text between boards is not judged where it stands: it waits for the
 * next board, and judge_title() then decides whether it was that board's title. */
#include "lib/input/reader.h"

#include "lib/input/form.h"

enum {
    TITLE_LINES_MAX = 3,    /* fewer than the smallest board has */
    LINES_TRIED_MAX = 1000, /* bounds the time that a body of would-be openings takes */
};

void reader_open(struct reader *reader, const char *text, struct reading reading,
                 struct problem *problem)
{
    memset(reader, 0, offsetof(struct reader, skipped.marks));
    reader->source = source_of(text, reading, problem);
}

static bool give(struct reader *reader, enum part part, const char *end)
{
    reader->part = reader->line_has = part;
    reader->source.next = end;
    return true;
}

static void keep_title(struct reader *reader, const char *line)
{
    if ((reader->has_boards || reader->has_header) && reader->title_lines++ == 0) {
        reader->title = line;
    }
}

/* A row, such as ["B","W","B","O"] or ["BWBO"], starts as an array does. So do a title such as [1]
 * and Python's ['BWBO', ...], which have no string in JSON or are no JSON at all. */
static bool is_text_in_brackets(const struct json_check *json, bool is_valid)
{
    struct value array = json->value;
    size_t length = (size_t)(array.end - array.start);
    const char *item = skip_classes(NULL, array.start + 1, IS_SPACE | IS_BREAK);
    if (is_valid && *item == '"') {
        bool has_cells = array.items < CLASSIC_CELLS && *character_at(NULL, item + 1).end == '"';
        return (array.items == 1 || has_cells) && !json->is_list &&
               !is_board_sized(json->source, item, array.end);
    }
    bool may_be_text = is_valid ? array.items > 0 && memchr(array.start, '"', length) == NULL
                                : json->fault == REASON_UNEXPECTED_CHARACTER && *array.end != '\0';
    return may_be_text && memchr(array.start, '{', length) == NULL;
}

/* Gives no part if the line is text after all. */
static bool take_json(struct reader *reader, const char *start)
{
    struct source *source = &reader->source;
    struct json_check *json = &reader->json;
    size_t offset = source_offset(source, start);
    /* cmd.exe leaves single quotes around an object, and JSON's message says so. */
    bool may_be_json = *start == '{' || (*start == '\'' && source_peek(source, start + 1) == '{') ||
                       (*start == '[' && offset >= reader->text_until);
    if (!may_be_json || reader->holds_one || reader->lists_open > 0) {
        return true;
    }
    bool is_valid = json_check(json, source, start);
    if (*start == '[' && is_text_in_brackets(json, is_valid)) {
        reader->text_until = source_offset(source, json->value.end);
        return true;
    }
    return is_valid || source->is_full ? give(reader, PART_JSON, json->value.end) : json_fail(json);
}

/* Whether an item such as '', " " or [] starts here, and has a separator after it. */
static bool is_empty_item(const char *item)
{
    int closer = *item == '[' ? ']' : *item == '(' ? ')' : *item;
    const char *end = item + 1 + strspn(item + 1, " ");
    return *end == closer && strchr(" \t,])\r\n", end[1]) != NULL;
}

/* Takes the separators before a board, or up to the end of the line. An empty item among them is a
 * missing board. The doubled quotes of CSV are none, since they touch a cell. */
static inline bool take_separators(struct reader *reader, const struct rows *rows)
{
    bool is_apart = reader->line_has == PART_NONE;
    for (const char *next = reader->source.next; next + 1 < rows->first; next++) {
        uint32_t class = byte_classes[(unsigned char)*next];
        bool may_open = is_apart && (class & (IS_QUOTE | IS_OPEN)) != 0 && *next != '`';
        if (may_open && !reader->holds_one && is_empty_item(next)) {
            return source_fail_line(&reader->source, next, REASON_NOT_A_BOARD);
        }
        is_apart = (class & (IS_SPACE | IS_OPEN)) != 0;
    }
    int open = reader->lists_open + rows->lists_opened;
    reader->lists_open = open > 0 ? open : 0;
    return true;
}

static bool take_by_kind(struct reader *reader, struct line *line, enum line_kind kind)
{
    struct source *source = &reader->source;
    const char *first = reader->start;
    if (kind == LINE_TURN) {
        return source_fail_line(source, first, REASON_TURN_IN_TEXT);
    }
    if (reader->line_has == PART_JSON) {
        return json_fail_at(source, first, TERM_END);
    }
    if (kind == LINE_ROWS || reader->line_has == PART_BOARD) {
        return rows_explain(source, line);
    }
    /* In a list, everything but a comment is an item, and so stands in the place of a board. */
    bool in_list = reader->lists_open > 0 || (*first == '[' && line->lists_opened > 0);
    if (kind == LINE_NO_TITLE || (in_list && kind != LINE_COMMENT)) {
        return source_fail_line(source, first, REASON_NOT_A_BOARD);
    }
    if (ends_in_other_letters(&reader->skipped, line, source->reading.size)) {
        return source_fail_line(source, first, REASON_OTHER_LETTERS);
    }
    if (kind == LINE_HEADER && !reader->has_boards) {
        reader->has_header = true;
    } else if (kind == LINE_HEADER || kind == LINE_TEXT) {
        keep_title(reader, first);
    }
    return give(reader, PART_NONE, skip_line_end(source, line->end));
}

/* The bracket of a line such as "board = [", or NULL. The name must not hide a row or a turn, which
 * it can only if the whole line has one. */
static const char *find_named_list(const struct source *source, const char *first,
                                   enum line_kind kind)
{
    char name[TEXT_QUOTE_SIZE] = "";
    size_t length = strcspn(first, "=#[{,;/|\"'\\\r\n") + 1;
    const char *list = first[length - 1] == '=' ? skip_classes(NULL, first + length, IS_BLANK) : "";
    if (*list != '[' || length >= sizeof name) {
        return NULL;
    }
    if (kind != LINE_ROWS && kind != LINE_TURN) {
        return list;
    }
    struct source alone = source_of(memcpy(name, first, length), source->reading, NULL);
    struct line line;
    return line_read(&line, &alone, name) != LINE_TURN && !line.holds_row ? list : NULL;
}

/* A line that starts no board may start a form, a named list or a table. */
static bool take_other_line(struct reader *reader)
{
    struct source *source = &reader->source;
    const char *first = reader->start;
    struct line line;
    enum line_kind kind = line_read(&line, source, source->next);
    bool has_name = line.length > line.cells + 1 && (line.classes & (IS_EQUALS | IS_FIELD)) != 0;
    bool may_open = has_name && !reader->has_boards && reader->csv.separator == 0 &&
                    reader->lines_tried++ < LINES_TRIED_MAX;
    if (may_open && !reader->holds_one && form_starts_at(source, first, &reader->titles_until)) {
        return give(reader, PART_FORM, first);
    }
    bool may_assign =
        (line.classes & IS_EQUALS) != 0 && (line.classes & IS_OPEN) != 0 &&
        reader->line_has == PART_NONE &&
        (kind == LINE_ROWS || line.lists_opened > 0 || reader->lines_tried++ < LINES_TRIED_MAX);
    const char *list = may_assign ? find_named_list(source, first, kind) : NULL;
    if (list != NULL) {
        return give(reader, PART_NONE, list);
    }
    if (!may_open || !csv_read_header(&reader->csv, source)) {
        return take_by_kind(reader, &line, kind);
    }
    reader->has_header = true;
    const char *name = reader->csv.refused;
    if (name != NULL && strcmp(name, "board") != 0) {
        return source_fail(source, first, REASON_OPTION_COLUMN, FACTS(fact_quote("found", name)));
    }
    return name == NULL || source_fail(source, first, REASON_SECOND_COLUMN, NO_FACTS);
}

static bool read_string(struct reader *reader, const char *text, struct reading reading,
                        struct problem *problem)
{
    reader_open(reader, text, reading, problem);
    reader->holds_one = true;
    /* Here a title has nothing to be the title of. */
    return reader_next(reader) && (reader->part == PART_END && *text != '\0'
                                       ? source_fail_line(&reader->source, text, REASON_NOT_A_BOARD)
                                       : reader_finish_one(reader));
}

static bool take_table_row(struct reader *reader, const struct csv_row *row)
{
    struct source *source = &reader->source;
    reader->csv.has_rows = true;
    if (row->filled == 0) {
        keep_title(reader, reader->start); /* empty cells do no harm at the end */
    }
    if (row->filled == 0 || row->is_ruled) {
        return give(reader, PART_NONE, skip_line_end(source, row->end));
    }
    if (row->is_open || row->filled > reader->csv.fields) {
        struct facts counts =
            FACTS(fact_number("found", row->filled), fact_number("expected", reader->csv.fields));
        problem_set(source->problem, row->is_open ? REASON_OPEN_QUOTE : REASON_TOO_MANY_FIELDS,
                    row->is_open ? NO_FACTS : counts);
        return problem_add_rows(source->problem, NO_BOARD, 0);
    }
    struct reader cell;
    char text[BOARD_TEXT_MAX + 1];
    if (row->length == 0 || row->length > BOARD_TEXT_MAX) {
        source_fail_line(source, row->length > 0 ? row->cell : "", REASON_NOT_A_BOARD);
        source->next = reader->start;
        return false;
    }
    memcpy(text, row->cell, row->length);
    text[row->length] = '\0';
    bool is_board = read_string(&cell, text, source->reading, source->problem);
    reader->board = cell.board;
    return is_board && give(reader, PART_BOARD, row->end);
}

/* A board leaves the end of its line unread, so that its answer never waits for the next byte. */
static bool take_line(struct reader *reader)
{
    struct source *source = &reader->source;
    const char *start = reader->start = source->next;
    if ((character_at(source, start).class & IS_BREAK) != 0) {
        reader->after_gap |= reader->line_has == PART_NONE;
        return give(reader, PART_NONE, skip_line_end(source, start));
    }
    if (*start == '\0') {
        /* A list that is never closed may have lost its last boards. */
        bool is_cut = reader->lists_open > 0 && !reader->holds_one;
        return is_cut ? json_fail_at(source, start, TERM_MORE_ITEMS)
                      : give(reader, PART_END, start);
    }
    if (reader->csv.separator != 0 && reader->line_has == PART_NONE) {
        /* A line with no separator is like any other line if it is set apart from the table. */
        struct csv_row row = csv_read_row(&reader->csv, start);
        reader->after_gap =
            row.fields == 1 && (reader->after_gap || row.filled == 0 || *start == '`');
        if (!reader->after_gap && (row.fields > 1 || reader->csv.separator != '|')) {
            return take_table_row(reader, &row);
        }
    }
    const char *first = reader->start = skip_classes(source, start, IS_BLANK);
    if (character_at(source, first).class == 0) { /* a letter, which starts neither JSON nor rows */
        return take_other_line(reader);
    }
    bool is_valid = take_json(reader, first);
    if (!is_valid || reader->part == PART_JSON) {
        return is_valid;
    }
    struct rows rows;
    if (rows_read(&rows, source, start, source->reading.size)) {
        reader->board = rows.board;
        return take_separators(reader, &rows) && rows_check(&rows, start) &&
               give(reader, PART_BOARD, rows.end);
    }
    if ((character_at(source, rows.first).class & IS_END) != 0) {
        return take_separators(reader, &rows) &&
               give(reader, PART_NONE, skip_line_end(source, rows.first));
    }
    return take_other_line(reader);
}

/* Text is a title above a board that takes several lines. Above any other it stands where a board
 * would, so to skip it would give its answer to the next. */
static bool judge_title(struct reader *reader)
{
    struct source *source = &reader->source;
    bool in_table = reader->csv.separator != 0;
    bool takes_lines = reader->start + strcspn(reader->start, "\r\n") < source->next;
    if (reader->part == PART_BOARD && takes_lines && !in_table &&
        reader->title_lines <= TITLE_LINES_MAX) {
        return true;
    }
    source_fail_line(source, reader->title, REASON_NOT_A_BOARD);
    problem_add_facts(source->problem, FACTS(fact_if(!in_table, fact_term("hint", TERM_TITLE))));
    return false;
}

bool reader_next(struct reader *reader)
{
    for (reader->part = PART_NONE; reader->part == PART_NONE;) {
        if (reader->title == NULL && reader->source.stream != NULL) {
            source_release(&reader->source);
        }
        if (!take_line(reader)) {
            /* If the rows there are valid at another size, that is the better fault to name. */
            rows_blame_size(&reader->source, reader->start);
            return false;
        }
    }
    if (reader->part == PART_FORM || reader->part == PART_END) {
        return true;
    }
    bool is_valid = reader->title == NULL || judge_title(reader);
    reader->has_boards = true;
    reader->title = NULL;
    reader->title_lines = 0;
    reader->skipped.count = 0;
    return is_valid;
}

bool reader_finish_one(struct reader *reader)
{
    struct source *source = &reader->source;
    if (reader->part == PART_END) {
        return rows_explain(source, &(struct line){.end = ""});
    }
    const char *start = reader->start;
    struct board board = reader->board;
    bool is_read = reader_next(reader);
    if (is_read && reader->part == PART_END) {
        return true;
    }
    /* The first rows of a larger board may have passed for a board. */
    if (!rows_blame_size(source, start) &&
        (is_read || problem_fact(source->problem, "rows").number > 0)) {
        source_fail(source, is_read ? reader->start : source->next,
                    is_read ? REASON_SECOND_BOARD : REASON_EXTRA_TEXT, NO_FACTS);
        problem_add_rows(source->problem, board, board.size);
    }
    return false;
}

bool reader_name_line(struct reader *reader, bool expects_one)
{
    struct source *source = &reader->source;
    enum reason reason = source->problem->reason;
    bool is_of_all = expects_one && (reason == REASON_STONE_COUNT || reason == REASON_OTHER_SIZE);
    const char *second = source->first + strcspn(source->first, "\r\n");
    if (source->next != NULL && !is_of_all && second[strspn(second, "\r\n")] != '\0') {
        problem_add_facts(source->problem,
                          FACTS(fact_number("line", source_line(source, source->next))));
    }
    return false;
}

bool board_read_text(const char *text, struct reading reading, struct board *board,
                     struct problem *problem)
{
    struct reader reader;
    bool is_board = read_string(&reader, text, reading, problem) || reader_name_line(&reader, true);
    *board = reader.board;
    return is_board;
}
