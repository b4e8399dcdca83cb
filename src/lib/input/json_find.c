#include "lib/input/json_find.h"

#include "lib/input/json_walk.h"
#include "lib/input/line_scanner.h"

#define SPACE " \t\r\n"
#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A line with more marks is not searched past, since it may be a whole file. */
enum { TITLE_LENGTH_MAX = 256 };

void json_skip_lead(struct json_source *source)
{
    size_t length = strlen(UTF8_BYTE_ORDER_MARK);
    if (*source->next == UTF8_BYTE_ORDER_MARK[0] &&
        strncmp(source->next, UTF8_BYTE_ORDER_MARK, length) == 0) {
        source->next += length;
    }
    source->next = json_skip_space(source->next);
}

static const char *skip_openers(const char *next)
{
    return next + strspn(next, "[{" SPACE);
}

bool json_opens_object(const char *next)
{
    return next[strspn(next, "[" SPACE)] == '{';
}

/* A single quote counts after a brace, so that a Python dictionary is refused as bad JSON. */
bool json_opens(const char *next)
{
    const char *inside = skip_openers(next);
    return inside != next && (*inside == '"' || (*inside == '\'' && json_opens_object(next)));
}

enum json_finding json_find(struct json_source *source, bool complete)
{
    for (const char *inside = source->next;;) {
        json_skip_lead(source);
        /* Lines of brackets alone all lead to the same place, so it is looked for once. */
        bool new_run = source->next >= inside;
        inside = new_run ? skip_openers(source->next) : inside;
        if (source->next == source->end || (inside == source->end && !complete)) {
            return FOUND_NOTHING;
        }
        bool opens = new_run && json_opens(source->next);
        if (opens && json_opens_object(source->next)) {
            return FOUND_JSON;
        }
        struct text text = text_of(source->next, (size_t)(source->end - source->next), TEXT_UTF8);
        text.complete = complete;
        struct line_scanner scanner = {0};
        enum scan_result scanned = line_scanner_next(&scanner, &text, TITLE_LENGTH_MAX);
        if (scanned == SCAN_MORE) {
            return FOUND_NOTHING;
        }
        enum line_kind kind = text_line_kind(&scanner.line, CLASSIC_SIZE);
        bool title = scanned == SCAN_LINE && kind == LINE_TITLE && !scanner.line.has_braces;
        if (!title && (opens || kind != LINE_EMPTY || scanned == SCAN_FULL)) {
            return opens ? FOUND_JSON : FOUND_TEXT;
        }
        source->next = (const char *)text.next;
    }
}
