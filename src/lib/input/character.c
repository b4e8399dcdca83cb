#include "lib/input/character.h"

enum { ESCAPE_LENGTH = sizeof "\\u00e9" - 1 };

#define LONG_4 IS_LONG, IS_LONG, IS_LONG, IS_LONG
#define LONG_32 LONG_4, LONG_4, LONG_4, LONG_4, LONG_4, LONG_4, LONG_4, LONG_4

/* clang-format off */
const uint32_t byte_classes[256] = {
    ['B'] = IS_CELL | IS_BLACK, ['b'] = IS_CELL | IS_BLACK,
    ['W'] = IS_CELL | IS_WHITE, ['w'] = IS_CELL | IS_WHITE,
    ['O'] = IS_CELL, ['o'] = IS_CELL, ['.'] = IS_CELL,
    ['0'] = IS_CELL | IS_DIGIT, ['_'] = IS_CELL | IS_RULE,

    [' '] = IS_SPACE | IS_BLANK, ['\t'] = IS_SPACE | IS_BLANK | IS_FIELD, ['>'] = IS_SPACE,
    [','] = IS_SPACE | IS_FIELD, ['/'] = IS_BAR, ['|'] = IS_BAR | IS_FIELD, [';'] = IS_BAR | IS_FIELD,
    ['"'] = IS_QUOTE, ['\''] = IS_QUOTE, ['`'] = IS_QUOTE,
    ['['] = IS_OPEN, ['('] = IS_OPEN, [']'] = IS_CLOSE, [')'] = IS_CLOSE,
    ['\n'] = IS_END | IS_BREAK, ['\r'] = IS_END | IS_BREAK,

    ['-'] = IS_RULE, ['+'] = IS_RULE, ['~'] = IS_RULE, ['*'] = IS_RULE,
    [':'] = IS_RULE | IS_COLON, ['='] = IS_RULE | IS_EQUALS, ['{'] = IS_BRACE, ['}'] = IS_BRACE,
    ['1'] = IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT,
    ['\0'] = IS_LONG, ['\\'] = IS_LONG, [0x80] = LONG_32, LONG_32, LONG_32, LONG_32,
};
/* clang-format on */

/* Beyond ASCII, a character has the class of the one in ASCII that means the same. */
static inline uint32_t class_of(int32_t code)
{
    /* ○ and ● differ in the bit of 4. A branch between them could not be predicted. */
    if (__builtin_expect((code | 4) == 0x25CF, 1)) {
        return byte_classes[(int)"WB"[code / 4 % 2]];
    }
    code -= code >= 0xFF01 && code <= 0xFF5E ? 0xFF01 - '!' : 0; /* full-width forms */
    bool draws_box = code >= 0x2500 && code <= 0x257F;
    bool is_space = (code >= 0x2000 && code <= 0x200B) || code == 0xA0 || code == 0x202F ||
                    code == 0x3000 || code == TEXT_BYTE_ORDER_MARK;
    return code < 0x80                        ? byte_classes[code] & ~(uint32_t)IS_LONG
           : code >= 0x2018 && code <= 0x201F ? IS_QUOTE
           : is_space                         ? IS_SPACE | IS_BLANK
           : draws_box || code == 0x3001      ? IS_SPACE /* 、 is a Chinese comma */
           : code == 0x3002                   ? IS_CELL  /* 。 is a Chinese full stop */
                                              : 0;
}

int32_t escaped_unit(const char *escape)
{
    int32_t unit = escape[0] == '\\' && escape[1] == 'u' ? 0 : -1;
    for (int i = 2; i < ESCAPE_LENGTH && unit >= 0; i++) {
        int digit = text_hex_digit(escape[i]);
        unit = digit >= 0 ? unit * 16 + digit : -1;
    }
    return unit;
}

/* Reads an escape of JSON, such as \n or \u25CF. Any other backslash stands for itself. */
static struct character decode_escape(const char *place)
{
    static const char meanings[256] = {['n'] = '\n', ['r'] = '\r', ['t'] = '\t', ['b'] = '\b',
                                       ['f'] = '\f', ['"'] = '"',  ['/'] = '/',  ['\\'] = '\\'};
    int32_t code = place[1] == 'u' ? escaped_unit(place) : meanings[(unsigned char)place[1]];
    int length = place[1] == 'u' ? ESCAPE_LENGTH : 2;
    if (code >= 0xD800 && code < 0xE000) { /* a half of a surrogate pair */
        int32_t low = code < 0xDC00 ? escaped_unit(place + length) - 0xDC00 : -1;
        code = low >= 0 && low < 0x400 ? 0x10000 + (code - 0xD800) * 0x400 + low : 0;
        length *= 2;
    }
    return code > 0 ? (struct character){class_of(code), code, place + length}
                    : (struct character){0, '\\', place + 1};
}

/* Waits for all of the character. None goes on past a space, a quote or a line end. */
__attribute__((noinline)) static struct character decode(struct source *source, const char *place)
{
    const char *next = place;
    while (source != NULL && source->stream != NULL && source->end - place < 2L * ESCAPE_LENGTH &&
           (unsigned char)source_peek(source, next) > '"') {
        next++;
    }
    if (*place == '\\' || *place == '\0') {
        return *place == '\\' ? decode_escape(place) : (struct character){IS_END, 0, place};
    }
    struct text text = text_of(place, TEXT_UTF8_MAX, TEXT_UTF8); /* the NUL ends any character */
    int32_t code = text_next(&text);
    const char *end = (const char *)text.next;
    bool is_emoji = code >= 0x80 && strncmp(end, "\uFE0F", 3) == 0; /* which only picks a style */
    return (struct character){class_of(code), code, is_emoji ? end + 3 : end};
}

struct character character_decode(struct source *source, const char *place)
{
    if (*place == '\0' && (source == NULL || source->stream == NULL)) {
        return (struct character){IS_END, 0, place};
    }
    /* Stones, boxes and Chinese take three bytes, and are worth a shorter way. It is not taken if
     * U+FE0F, which starts with EF B8, follows or may have yet to arrive. */
    const unsigned char *byte = (const unsigned char *)place;
    if (byte[0] <= 0xE0 || byte[0] > 0xEF || byte[0] == 0xED || (byte[1] & 0xC0) != 0x80 ||
        (byte[2] & 0xC0) != 0x80 || byte[3] == 0 || (byte[3] == 0xEF && byte[4] <= 0xB8)) {
        return decode(source, place);
    }
    int32_t code = (byte[0] & 0xF) << 12 | (byte[1] & 0x3F) << 6 | (byte[2] & 0x3F);
    return (struct character){class_of(code), code, place + 3};
}

bool is_board_sized(struct source *source, const char *next, const char *end)
{
    int lacking = 2 * source->reading.size + 1;
    while (lacking > 0 && (end == NULL || end - next >= lacking)) {
        struct character it = character_at(source, next);
        lacking -= (it.class & IS_CELL) != 0;
        end = end == NULL && (it.class & IS_END) != 0 ? next : end;
        next = it.end;
    }
    return lacking == 0;
}
