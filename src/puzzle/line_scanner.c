#include "puzzle/line_scanner.h"

/* Takes the letter of a \n, \r, \t or \" that a shell or a program has left undecoded, and returns
 * what the pair means. Any other backslash stands for itself. */
static int32_t take_escape(struct text *text)
{
    struct text ahead = *text;
    int32_t letter = text_next(&ahead);
    if (letter == TEXT_EXHAUSTED && !text->complete) {
        return TEXT_EXHAUSTED;
    }
    if (letter != 'n' && letter != 'r' && letter != 't' && letter != '"') {
        return '\\';
    }
    *text = ahead;
    if (letter == 'n' || letter == 'r') {
        return letter == 'n' ? '\n' : '\r';
    }
    return letter == 't' ? '\t' : '"';
}

enum scan_result line_scanner_next(struct line_scanner *scanner, struct text *text,
                                   size_t full_length)
{
    if (!scanner->line_is_open) {
        text_line_clear(&scanner->line);
    }
    scanner->line_number = scanner->lines_ended + 1;
    for (;;) {
        const unsigned char *before = text->next;
        int32_t found = text_next(text);
        bool escaped = found == '\\';
        found = escaped ? take_escape(text) : found;
        if (found == TEXT_EXHAUSTED) {
            text->next = before;
            break;
        }
        bool rest_of_crlf = found == '\n' && scanner->after_carriage_return;
        scanner->after_carriage_return = found == '\r';
        if (rest_of_crlf) {
            continue;
        }
        if (found == '\n' || found == '\r') {
            scanner->lines_ended += !escaped;
            scanner->line_is_open = false;
            return SCAN_LINE;
        }
        if (full_length > 0 && scanner->line.length == full_length && text_line_is_mark(found)) {
            text->next = before;
            return SCAN_FULL;
        }
        scanner->line_is_open = true;
        text_line_add(&scanner->line, found);
    }
    if (!text->complete) {
        return SCAN_MORE;
    }
    /* The last line needs no line end. */
    bool was_open = scanner->line_is_open;
    scanner->line_is_open = false;
    return was_open ? SCAN_LINE : SCAN_END;
}
