#include "lib/input/csv.h"

#include "lib/input/line.h"
#include "lib/input/options.h"

enum { TRIED_BYTES_MAX = 512 * 1024 };

/* In Markdown, a bar after a backslash is only text. */
static inline const char *skip_unquoted(const struct csv *csv, const char *next)
{
    for (;; next += *next == '\\' && source_peek(csv->source, next + 1) == '|' ? 2 : 1) {
        while ((byte_classes[(unsigned char)*next] & (IS_FIELD | IS_END | IS_LONG)) == 0) {
            next++;
        }
        if (source_peek(csv->source, next) == csv->separator || *next == '\0' ||
            (byte_classes[(unsigned char)*next] & IS_END) != 0) {
            return next;
        }
    }
}

/* Whether this line would be a row with a board, if no quote were open above it. */
static bool is_whole_row(struct csv plain, const char *line)
{
    plain.has_quotes = false;
    struct csv_row row = csv_read_row(&plain, line);
    return row.fields > 1 && memchr(line, '"', (size_t)(row.cell - line)) == NULL &&
           is_board_sized(plain.source, row.cell, row.cell + row.length);
}

/* Returns the end of the field. If a quote in it is left open, that is where the search ended. */
static inline const char *skip_field(const struct csv *csv, const char *next, bool *is_open)
{
    if (*next != '"' || !csv->has_quotes) {
        return skip_unquoted(csv, next);
    }
    bool spans_lines = false;
    /* A doubled quote is text, and a single one closes the field. */
    for (next++; source_peek(csv->source, next) != '"' || source_peek(csv->source, ++next) == '"';
         next++) {
        bool is_break = *next == '\n' || *next == '\r';
        spans_lines |= is_break;
        bool may_be_row = is_break && csv->fields > 0 && source_peek(csv->source, next + 1) != '\n';
        if (*next == '\0' || (may_be_row && is_whole_row(*csv, next + 1))) {
            *is_open = true;
            return next;
        }
    }
    /* If text follows, that quote may have been meant to open a field of a later row. */
    const char *end = skip_unquoted(csv, next);
    *is_open = spans_lines && skip_classes(NULL, next, IS_SPACE) < end;
    return end;
}

/* Spaces, quotes and Markdown's emphasis may surround a name. Excel in Chinese saves a table in
 * GBK, so each Chinese name has that spelling too. */
static void note_name(struct csv *csv, int column, const char *name, const char *end)
{
    while (name < end && strchr(" \t*\"'`", end[-1]) != NULL) {
        end--;
    }
    name += name < end ? strspn(name, " \t*\"'`") : 0;
    csv->names += name < end;
    if (end - name < (long)strlen("turn")) { /* no name below is shorter */
        return;
    }
    if (skip_any(name, WORDS("board", "棋盘", "\xC6\xE5\xC5\xCC")) == end) {
        csv->refused = csv->column >= 0 ? "board" : csv->refused;
        csv->column = column;
    }
    csv->refused = skip_any(name, WORDS("先手", "\xCF\xC8\xCA\xD6")) == end ? "turn" : csv->refused;
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if (row->changes_answer && skip_any(name, WORDS(row->name)) == end) {
            csv->refused = row->name;
        }
    }
}

/* Markdown has an empty field at each side, and allows shorter rules under the header. */
static bool is_rule(const struct csv *csv, const char *field, const char *end)
{
    const char *after = skip_classes(NULL, field, IS_RULE);
    int least = csv->separator == '|' && !csv->has_rows ? 1 : RULE_LENGTH_MIN;
    return field == end ? csv->separator == '|'
                        : after - field >= least && after + strspn(after, " ") == end;
}

struct csv_row csv_read_row(struct csv *csv, const char *start)
{
    struct csv_row row = {.cell = start, .is_ruled = true};
    for (const char *field = start; field != NULL; row.fields++) {
        while (source_peek(csv->source, field) == ' ') {
            field++;
        }
        const char *end = row.end = skip_field(csv, field, &row.is_open);
        if (csv->fields == 0 && field < end) {
            note_name(csv, row.fields, field, end);
        } else if (row.fields == csv->column) {
            bool is_quoted = end - field > 1 && *field == '"' && end[-1] == '"';
            row.cell = field + is_quoted;
            row.length = (size_t)(end - is_quoted - row.cell);
        }
        row.filled = field < end ? row.fields + 1 : row.filled;
        row.is_ruled = row.is_ruled && is_rule(csv, field, end);
        field = *end == csv->separator && !row.is_open ? end + 1 : NULL;
    }
    csv->bytes_read += (size_t)(row.end - start);
    return row;
}

/* A header is only a title if the first row does not fit it, as "Board,,," is above a grid. */
static bool has_first_row(struct csv *csv, const char *start)
{
    struct csv_row row = {start, .cell = start};
    while ((row.filled == 0 || row.is_ruled) && *row.end != '\0') {
        start = skip_line_end(csv->source, row.end);
        csv->source->held = start; /* a row that is too long is no fault of the header */
        row = csv_read_row(csv, start);
    }
    struct line line;
    line_read(&line, csv->source, start);
    bool is_grid = (line.classes & IS_STONE) != 0 && line.cells == line.length;
    bool is_json = csv->separator == ',' && (*start == '{' || *start == '[');
    bool has_board = is_board_sized(csv->source, row.cell, row.cell + row.length);
    return row.is_open ||
           (row.fields > 1 && !is_json && (has_board || (csv->names > 1 && !is_grid)));
}

bool csv_read_header(struct csv *csv, struct source *source)
{
    const char *start = source->next;
    start += character_at(source, start).code == TEXT_BYTE_ORDER_MARK ? strlen("\uFEFF") : 0;
    /* Quotes can make each try read all the rest, so the tries stop when they have read much. */
    const char *separators = csv->bytes_read < TRIED_BYTES_MAX ? "\t|;," : "";
    /* A field may hold the later separators without quotes, but seldom the earlier. */
    for (const char *separator = separators; *separator != '\0'; separator++) {
        struct csv table = {source, *separator, *separator != '|', .column = -1};
        struct csv_row header = csv_read_row(&table, start);
        table.fields = header.fields;
        bool names_boards = table.column >= 0 && table.fields > 1 && !header.is_open;
        if (names_boards && has_first_row(&table, header.end)) {
            *csv = table;
            source->next = skip_line_end(source, header.end);
            return true;
        }
        csv->bytes_read += table.bytes_read;
    }
    return false;
}
