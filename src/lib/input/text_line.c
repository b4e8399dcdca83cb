#include "lib/input/text_line.h"

#include <string.h>

enum {
    FULL_WIDTH_FIRST = 0xFF01,
    FULL_WIDTH_LAST = 0xFF5E,
    FULL_WIDTH_OFFSET = FULL_WIDTH_FIRST - '!',
    FRAME = 0x2502, /* stands for all the characters that draw boxes */
    BLACK_CIRCLE = 0x25CF,
    WHITE_CIRCLE = 0x25CB,
};

/* Maps the characters that mean the same as an ASCII one to that. */
static int32_t simplify(int32_t character)
{
    if (character < 0x80) {
        return character;
    }
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST) {
        return character - FULL_WIDTH_OFFSET;
    }
    if (character >= 0x2000 && character <= 0x200B) { /* spaces of every width, down to none */
        return ' ';
    }
    if (character >= 0x2018 && character <= 0x201F) { /* a word processor's quotes */
        return '"';
    }
    if (character >= 0x2500 && character <= 0x257F) {
        return FRAME;
    }
    switch (character) {
    case 0x3002: /* what the full stop key types on a Chinese keyboard */
        return '.';
    case 0x00A0: /* no-break space */
    case 0x202F: /* narrow no-break space */
    case 0x3000: /* ideographic space */
    case 0x3001: /* ideographic comma */
    case 0xFE0F: /* asks for the emoji form of the character before it */
    case TEXT_BYTE_ORDER_MARK:
        return ' ';
    default:
        return character;
    }
}

static unsigned separator_of(int32_t simple)
{
    static const uint8_t ascii[0x80] = {
        [' '] = SEPARATOR_SPACE,  ['\t'] = SEPARATOR_SPACE, ['\r'] = SEPARATOR_SPACE,
        ['\n'] = SEPARATOR_SPACE, [','] = SEPARATOR_SPACE,  [';'] = SEPARATOR_BAR,
        ['/'] = SEPARATOR_BAR,    ['|'] = SEPARATOR_BAR,    ['"'] = SEPARATOR_QUOTE,
        ['\''] = SEPARATOR_QUOTE, ['`'] = SEPARATOR_QUOTE,  ['['] = SEPARATOR_OPEN,
        ['('] = SEPARATOR_OPEN,   [']'] = SEPARATOR_CLOSE,  [')'] = SEPARATOR_CLOSE,
    };
    if (simple == FRAME) {
        return SEPARATOR_SPACE;
    }
    return simple < 0x80 ? ascii[simple] : 0;
}

/* 'B', 'W' or 'O', or 0 for a stray. */
static char cell_of(int32_t simple)
{
    static const char ascii[0x80] = {
        ['B'] = 'B', ['b'] = 'B', ['W'] = 'W', ['w'] = 'W', ['O'] = 'O',
        ['o'] = 'O', ['0'] = 'O', ['.'] = 'O', ['_'] = 'O',
    };
    if (simple == BLACK_CIRCLE || simple == WHITE_CIRCLE) {
        return simple == BLACK_CIRCLE ? 'B' : 'W';
    }
    return (char)(simple < 0x80 ? ascii[simple] : 0);
}

void text_line_clear(struct text_line *line)
{
    memset(line, 0, offsetof(struct text_line, marks));
}

static bool is_mark(int32_t character)
{
    return separator_of(simplify(character)) == 0;
}

unsigned separators_join(unsigned earlier, unsigned later)
{
    bool twice = (earlier & later & SEPARATOR_CLOSE) != 0;
    return earlier | later | (twice ? SEPARATOR_CLOSE_TWICE : 0);
}

static void count_stray(struct text_line *line, int32_t simple)
{
    line->strays++;
    line->has_words |= simple == 0 || simple >= 0x80 || strchr("-=+:~", simple) == NULL;
    bool ends_name = simple == ':' && line->recent[0] == '"';
    line->has_braces |= simple == '{' || simple == '}' || ends_name;
}

/* Whether the line so far reads as "board =" does, and sets nothing else that would be lost. */
static bool is_name_of_list(const struct text_line *line)
{
    bool assigns = line->length > 1 && line->length <= TEXT_LINE_KEPT &&
                   line->marks[line->length - 1] == '=' && line->trailing <= SEPARATOR_SPACE;
    for (size_t i = 0; assigns && i + 1 < line->length; i++) {
        assigns = line->marks[i] != '=';
    }
    return assigns && line->stones < BOARD_SIZE_MIN && !line->has_braces;
}

/* Whether this character ends an item such as '' in a list, where a board or a row should be. */
static bool ends_empty_item(const struct text_line *line, int32_t simple)
{
    bool quote = line->recent[0] == '"' || line->recent[0] == '\'';
    return (simple == ',' || simple == ']') && quote && line->recent[0] == line->recent[1];
}

static void add_character(struct text_line *line, int32_t character, int32_t simple)
{
    char cell = cell_of(simple);
    bool stone = cell == 'B' || cell == 'W';
    if (line->letter_run < BOARD_SIZE_MIN) {
        line->letter_run = stone || character == 'O' || character == 'o' ? line->letter_run + 1 : 0;
    }
    /* Markdown and mail quote a line by starting it with '>'. */
    bool quoted_line = simple == '>' && line->length == 0;
    unsigned separator = quoted_line ? SEPARATOR_QUOTE : separator_of(simple);
    if (separator != 0) {
        if (simple == '[' && is_name_of_list(line)) {
            text_line_clear(line);
        }
        line->lists_opened += (simple == '[') - (simple == ']');
        line->ornaments += separator >= SEPARATOR_QUOTE || simple == FRAME;
        line->trailing = separators_join(line->trailing, separator);
        return;
    }
    if (line->spaced_run < BOARD_SIZE_MIN) {
        line->spaced_run = cell != 0 && line->trailing != 0 ? line->spaced_run + 1 : 0;
    }
    if (cell == 0) {
        count_stray(line, simple);
    }
    line->stones += stone;
    line->symbols |= UINT64_C(1) << simple % 64;
    line->ornaments += simple == BLACK_CIRCLE || simple == WHITE_CIRCLE;
    if (line->length < TEXT_LINE_KEPT) {
        line->marks[line->length] = cell != 0 ? cell : character;
        line->separators[line->length] = (uint8_t)line->trailing;
    }
    line->length++;
    line->trailing = 0;
}

void text_line_add(struct text_line *line, int32_t character)
{
    int32_t simple = simplify(character);
    add_character(line, character, simple);
    line->has_empty_item |= ends_empty_item(line, simple);
    if (simple != ' ') {
        line->recent[1] = line->recent[0];
        line->recent[0] = simple;
    }
}

void text_line_add_text(struct text_line *line, struct text text)
{
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        text_line_add(line, found);
    }
}

/* Cutting a text into lines */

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
        if (full_length > 0 && scanner->line.length == full_length && is_mark(found)) {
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
