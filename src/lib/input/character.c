#include "lib/input/character.h"

#define LONG_4 IS_LONG, IS_LONG, IS_LONG, IS_LONG
#define LONG_32 LONG_4, LONG_4, LONG_4, LONG_4, LONG_4, LONG_4, LONG_4, LONG_4

/* clang-format off */
const uint32_t byte_classes[256] = {
    ['B'] = IS_CELL | IS_BLACK, ['b'] = IS_CELL | IS_BLACK,
    ['W'] = IS_CELL | IS_WHITE, ['w'] = IS_CELL | IS_WHITE,
    ['O'] = IS_CELL, ['o'] = IS_CELL, ['.'] = IS_CELL,
    ['0'] = IS_CELL | IS_DIGIT, ['_'] = IS_CELL | IS_RULE,

    [' '] = IS_SPACE, ['>'] = IS_SPACE, ['\t'] = IS_SPACE | IS_FIELD, [','] = IS_SPACE | IS_FIELD,
    ['/'] = IS_BAR, ['|'] = IS_BAR | IS_FIELD, [';'] = IS_BAR | IS_FIELD,
    ['"'] = IS_QUOTE, ['\''] = IS_QUOTE, ['`'] = IS_QUOTE,
    ['['] = IS_OPEN, ['('] = IS_OPEN, [']'] = IS_CLOSE, [')'] = IS_CLOSE,
    ['\n'] = IS_END | IS_BREAK, ['\r'] = IS_END | IS_BREAK, ['\0'] = IS_END,

    ['-'] = IS_RULE, ['+'] = IS_RULE, ['~'] = IS_RULE, ['*'] = IS_RULE,
    [':'] = IS_RULE | IS_COLON, ['='] = IS_RULE | IS_EQUALS, ['{'] = IS_BRACE, ['}'] = IS_BRACE,
    ['1'] = IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT, IS_DIGIT,
    ['\\'] = IS_LONG, [0x80] = LONG_32, LONG_32, LONG_32, LONG_32,
};
/* clang-format on */

/* Beyond ASCII, a character has the class of the one in ASCII that means the same. */
static inline int32_t ascii_twin(int32_t code)
{
    if (__builtin_expect((code | 4) == 0x25CF,
                         1)) { /* ○ and ●, told apart with no branch, which would be a coin toss */
        return "WB"[code / 4 % 2];
    }
    if (code >= 0xFF01 && code <= 0xFF5E) { /* full-width forms */
        return code - 0xFF01 + '!';
    }
    if (code >= 0x2018 && code <= 0x201F) { /* a word processor's quotes */
        return '"';
    }
    bool draws_box = code >= 0x2500 && code <= 0x257F;
    bool is_space = (code >= 0x2000 && code <= 0x200B) || code == 0xA0 || code == 0x202F ||
                    code == 0x3000 || code == TEXT_BYTE_ORDER_MARK;
    /* The last two are what the comma and full stop keys type on a Chinese keyboard. */
    return draws_box || is_space || code == 0x3001 ? ' ' : code == 0x3002 ? '.' : '?';
}

uint32_t class_of(int32_t code)
{
    return byte_classes[code < 0x80 ? code : ascii_twin(code)] & ~(uint32_t)IS_LONG;
}

/* Reads an escape, such as \n or \u25CF, that a shell or a program has left undecoded. Any other
 * backslash stands for itself. */
__attribute__((noinline)) static struct character decode_escape(const char *place)
{
    static const char meanings[256] = {['n'] = '\n', ['r'] = '\r', ['t'] = '\t', ['b'] = '\b',
                                       ['f'] = '\f', ['"'] = '"',  ['/'] = '/',  ['\\'] = '\\'};
    int32_t code = place[1] == 'u' ? escaped_unit(place) : meanings[(unsigned char)place[1]];
    if (code <= 0) {
        return (struct character){0, '\\', place + 1};
    }
    const char *end = place + (place[1] == 'u' ? ESCAPE_LENGTH : 2);
    if ((code & 0xF800) != 0xD800) {
        return (struct character){class_of(code), code, end};
    }
    int32_t low = code < 0xDC00 ? escaped_unit(end) - 0xDC00 : -1; /* of a surrogate pair */
    return low >= 0 && low < 0x400
               ? (struct character){0, 0x10000 + (code - 0xD800) * 0x400 + low, end + ESCAPE_LENGTH}
               : (struct character){0, '\\', place + 1};
}

__attribute__((noinline)) static struct character decode_utf8(const char *place)
{
    struct text text = text_of(place, TEXT_UTF8_MAX, TEXT_UTF8); /* the NUL ends any character */
    int32_t code = text_decode(&text);
    return (struct character){class_of(code), code, (const char *)text.next};
}

struct character character_decode(const char *place)
{
    /* Stones, boxes and full-width forms all take three bytes, and are worth a shorter way. */
    const unsigned char *byte = (const unsigned char *)place;
    if (__builtin_expect((byte[0] != 0xE2 && byte[0] != 0xEF) || (byte[1] & 0xC0) != 0x80 ||
                             (byte[2] & 0xC0) != 0x80,
                         0)) {
        return *place == '\\' ? decode_escape(place) : decode_utf8(place);
    }
    int32_t code = (byte[0] & 0xF) << 12 | (byte[1] & 0x3F) << 6 | (byte[2] & 0x3F);
    uint32_t class = byte_classes[ascii_twin(code)] & ~(uint32_t)IS_LONG;
    if (__builtin_expect(byte[3] == 0xEF && byte[4] == 0xB8 && byte[5] == 0x8F, 0)) {
        return (struct character){class, code, place + 6}; /* with U+FE0F, which asks for emoji */
    }
    return (struct character){class, code, place + 3};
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

bool is_board_sized(const char *next, const char *end, int size)
{
    int cells = 0;
    next = end != NULL && end - next <= 2L * size ? end : next;
    while (cells <= 2 * size && next != end) {
        struct character it = character_at(next);
        cells += (it.class & IS_CELL) != 0;
        next = end == NULL && (it.class & IS_END) != 0 ? NULL : it.end;
    }
    return cells > 2 * size;
}
