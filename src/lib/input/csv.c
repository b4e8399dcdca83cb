#include "lib/input/csv.h"

#include "lib/input/line.h"
#include "lib/input/options.h"

/* A field may hold the later ones without quotes, but seldom the earlier. */
#define SEPARATORS "\t|;,"

static inline const char *skip_unquoted(const struct csv *csv, const char *next)
{
    for (const char *start = next;; next++) {
        while ((byte_classes[(unsigned char)*next] & (IS_FIELD | IS_END)) == 0) {
            next++;
        }
        /* Markdown has a backslash before a bar that is only text. */
        bool is_escaped = *next == '|' && next != start && next[-1] == '\\';
        if (*next == csv->separator ? !is_escaped : byte_classes[(unsigned char)*next] & IS_END) {
            return next;
        }
    }
}

/* Whether this line would be a row with a board, if no quote were open above it. */
static bool is_whole_row(const struct csv *csv, const char *line)
{
    const char *end = skip_unquoted(csv, line);
    int column = 0;
    for (;
         column < csv->column && *end == csv->separator && !memchr(line, '"', (size_t)(end - line));
         column++) {
        line = end + 1;
        end = skip_unquoted(csv, line);
    }
    return column == csv->column && (column > 0 || *end == csv->separator) &&
           is_board_sized(line, end, csv->size);
}

/* Returns the end of the field. If a quote in it is left open, that is where the search ended. */
static inline const char *skip_field(const struct csv *csv, const char *next, bool *is_open)
{
    *is_open = false;
    if (*next != '"' || csv->separator == '|') {
        return skip_unquoted(csv, next);
    }
    bool spans_lines = false;
    for (next++; *next != '"' || *++next == '"'; next++) {
        spans_lines |= is_line_end(*next);
        if (*next == '\0' || (is_line_end(*next) && is_whole_row(csv, next + 1))) {
            *is_open = true;
            return next;
        }
    }
    /* If text follows, that quote may have been meant to open a field of a later row. */
    const char *end = skip_unquoted(csv, next);
    *is_open = spans_lines && skip_classes(next, IS_SPACE) < end;
    return end;
}

/* Whether each field is a rule of its own. Markdown has an empty one at each side, and allows
 * shorter ones under the header. */
static bool is_ruled(const struct csv *csv, const char *start, const char *end)
{
    bool is_markdown = csv->separator == '|';
    int least = is_markdown && !csv->has_rows ? 1 : RULE_LENGTH_MIN;
    int length = 0;
    for (const char *next = start; next <= end; next++) {
        if (next == end || *next == csv->separator) {
            if (length < least && (length > 0 || !is_markdown)) {
                return false;
            }
            length = 0;
        } else if ((byte_classes[(unsigned char)*next] & IS_RULE) != 0) {
            length++;
        } else if (*next != ' ') {
            return false;
        }
    }
    return true;
}

void csv_read_row(const struct csv *csv, struct source *source, const char *start,
                  struct csv_row *row)
{
    do {
        *row = (struct csv_row){.cell = start};
        for (const char *field = start; field != NULL; row->fields++) {
            while (*field == ' ') {
                field++;
            }
            const char *end = row->end = skip_field(csv, field, &row->is_open);
            if (row->fields == csv->column) {
                bool is_quoted = end - field > 1 && *field == '"' && end[-1] == '"';
                row->cell = field + is_quoted;
                row->length = (size_t)(end - is_quoted - row->cell);
            }
            row->filled = field < end ? row->fields + 1 : row->filled;
            field = *end == csv->separator && !row->is_open ? end + 1 : NULL;
        }
    } while (source_extend_line(source, row->end));
    row->is_ruled = is_ruled(csv, start, row->end);
}

/* Spaces, quotes and Markdown's emphasis may surround a name. */
static void note_name(struct csv *csv, const char *next, const char *end)
{
    char name[FIELD_NAME_SIZE];
    size_t length = 0;
    for (; next < end && length + 1 < sizeof name; next++) {
        name[length] = *next;
        length += *next != '*' && (byte_classes[(unsigned char)*next] & (IS_SPACE | IS_QUOTE)) == 0;
    }
    name[length] = '\0';
    csv->names += length > 0;
    if (length < strlen("turn")) {
        return;
    }
    /* Excel in Chinese saves a table in GBK, so each Chinese name has that spelling too. */
    static const char *const boards[] = {"board", "棋盘", "\xC6\xE5\xC5\xCC"};
    static const char *const turns[] = {"先手", "\xCF\xC8\xCA\xD6"};
    if (text_to_choice(name, boards, 3) >= 0) {
        csv->has_second_column = csv->column >= 0;
        csv->column = csv->fields;
    }
    const struct option_row *option =
        options_find(text_to_choice(name, turns, 2) >= 0 ? "turn" : name);
    csv->option = option != NULL && option->changes_answer ? option->name : csv->option;
}

/* A header is only a title if the first row does not fit it, as "Board,,," is above a grid. */
static bool has_first_row(const struct csv *csv, struct source *source, const char *end)
{
    struct csv_row row = {.end = end};
    const char *start = end;
    while ((row.filled == 0 || row.is_ruled) && *row.end != '\0') {
        start = skip_line_end(row.end);
        csv_read_row(csv, source, start, &row);
    }
    struct line line;
    line_read(&line, start, csv->size);
    bool is_grid = (line.classes & IS_STONE) != 0 && line.cells == line.length;
    bool is_json = csv->separator == ',' && (*start == '{' || *start == '[');
    return row.is_open || (row.fields > 1 && !is_json &&
                           (is_board_sized(row.cell, row.cell + row.length, csv->size) ||
                            (csv->names > 1 && !is_grid)));
}

bool csv_read_header(struct csv *csv, struct source *source, int size)
{
    const char *start = source->next;
    start += character_at(start).code == TEXT_BYTE_ORDER_MARK ? strlen("\uFEFF") : 0;
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        const char *end = NULL;
        bool is_open = false;
        do {
            *csv = (struct csv){.separator = *separator, .size = size, .column = -1};
            for (const char *field = start; field != NULL; csv->fields++) {
                end = skip_field(csv, field + (*field == ' '), &is_open);
                note_name(csv, field, end);
                field = *end == *separator && !is_open ? end + 1 : NULL;
            }
        } while (source_extend_line(source, end));
        if (csv->column >= 0 && csv->fields > 1 && !is_open && has_first_row(csv, source, end)) {
            source->next = skip_line_end(end);
            return true;
        }
    }
    csv->separator = '\0';
    return false;
}

bool csv_check_columns(const struct csv *csv, struct problem *problem)
{
    if (csv->option != NULL) {
        return problem_set(problem, REASON_OPTION_COLUMN, FACTS(fact_quote("found", csv->option)));
    }
    return !csv->has_second_column || problem_set(problem, REASON_SECOND_COLUMN, NO_FACTS);
}
