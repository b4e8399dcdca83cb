#include "lib/input/line_scanner.h"

enum { NO_ESCAPE = TEXT_EXHAUSTED - 1, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

static int32_t take_code_point(struct text *text)
{
    int32_t code_point = 0;
    for (int i = 0; i < 4; i++) {
        int32_t digit = text_next(text);
        if (text_hex_digit(digit) < 0) {
            return digit == TEXT_EXHAUSTED ? TEXT_EXHAUSTED : NO_ESCAPE;
        }
        code_point = code_point * 16 + text_hex_digit(digit);
    }
    return code_point < FIRST_SURROGATE || code_point > LAST_SURROGATE ? code_point : NO_ESCAPE;
}

static int32_t take_meaning(struct text *text)
{
    int32_t letter = text_next(text);
    switch (letter) {
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    case 't':
        return '\t';
    case 'u':
        return take_code_point(text);
    default:
        return letter == '"' || letter == TEXT_EXHAUSTED ? letter : NO_ESCAPE;
    }
}

/* Takes the rest of an escape, such as \n, that a shell or a program has left undecoded, and
 * returns what it means. Any other backslash stands for itself. */
static int32_t take_escape(struct text *text)
{
    struct text ahead = *text;
    int32_t meaning = take_meaning(&ahead);
    if (meaning == NO_ESCAPE || (meaning == TEXT_EXHAUSTED && text->complete)) {
        return '\\';
    }
    *text = ahead;
    return meaning;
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
