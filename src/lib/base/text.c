#include "lib/base/text.h"

#include <limits.h>
#include <string.h>

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATES_END = 0xE000,
    REPLACEMENT_CHARACTER = 0xFFFD,
};

/* Text is UTF-8 unless it has a byte order mark of UTF-16. False if that has yet to arrive. */
static bool decide_encoding(struct text *text)
{
    if (text->encoding != TEXT_UNDECIDED) {
        return true;
    }
    /* No UTF-8 starts with FE or FF, so any other first byte settles it without the second. */
    ptrdiff_t length = text->end - text->next;
    if (!text->complete && (length == 0 || (length == 1 && *text->next >= 0xFE))) {
        return false;
    }
    unsigned mark = length < 2 ? 0 : (unsigned)text->next[0] << 8 | text->next[1];
    text->encoding = TEXT_UTF8;
    if (mark == 0xFEFF || mark == 0xFFFE) {
        text->encoding = mark == 0xFEFF ? TEXT_UTF16_BE : TEXT_UTF16_LE;
    }
    return true;
}

static int32_t take_bad_byte(struct text *text)
{
    return TEXT_BAD_BYTE + *text->next++;
}

static int32_t take_unfinished(struct text *text)
{
    return text->complete ? take_bad_byte(text) : TEXT_EXHAUSTED;
}

static bool is_surrogate(int32_t unit)
{
    return unit >= HIGH_SURROGATES && unit < SURROGATES_END;
}

static int32_t next_utf8(struct text *text)
{
    static const int32_t smallest_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    int lead = *text->next;
    if (lead < 0x80) {
        return *text->next++;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return take_bad_byte(text);
    }
    int length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    int32_t character = lead & (0x7F >> length);
    for (int i = 1; i < length; i++) {
        if (text->next + i == text->end) {
            return take_unfinished(text);
        }
        if ((text->next[i] & 0xC0) != 0x80) {
            return take_bad_byte(text);
        }
        character = character << 6 | (text->next[i] & 0x3F);
    }
    if (character < smallest_of_length[length] || character >= TEXT_BAD_BYTE ||
        is_surrogate(character)) {
        return take_bad_byte(text);
    }
    text->next += length;
    return character;
}

static int32_t utf16_unit(const struct text *text, int offset)
{
    const unsigned char *pair = text->next + offset;
    return text->encoding == TEXT_UTF16_LE ? pair[0] | pair[1] << 8 : pair[0] << 8 | pair[1];
}

static int32_t next_utf16(struct text *text)
{
    ptrdiff_t available = text->end - text->next;
    if (available < 2) {
        return take_unfinished(text);
    }
    int32_t first = utf16_unit(text, 0);
    if (is_surrogate(first) && first < LOW_SURROGATES) {
        if (available < 4 && !text->complete) {
            return TEXT_EXHAUSTED;
        }
        int32_t second = available < 4 ? 0 : utf16_unit(text, 2);
        if (is_surrogate(second) && second >= LOW_SURROGATES) {
            text->next += 4;
            return 0x10000 + ((first - HIGH_SURROGATES) << 10) + (second - LOW_SURROGATES);
        }
    }
    text->next += 2;
    return is_surrogate(first) ? REPLACEMENT_CHARACTER : first;
}

int32_t text_decode(struct text *text)
{
    if (text->next == text->end || !decide_encoding(text)) {
        return TEXT_EXHAUSTED;
    }
    return text->encoding == TEXT_UTF8 ? next_utf8(text) : next_utf16(text);
}

size_t text_encode(int32_t character, char utf8[TEXT_UTF8_MAX])
{
    static const int lead_of_length[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    if (character >= TEXT_BAD_BYTE) {
        character = REPLACEMENT_CHARACTER;
    }
    int length = 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (int i = length - 1; i > 0; i--) {
        utf8[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    utf8[0] = (char)(lead_of_length[length] | character);
    return (size_t)length;
}

/* Converts a run of ASCII in UTF-16 quickly, since that is what PowerShell's files hold. */
static void convert_ascii(struct text *text, struct buffer *out)
{
    size_t room = out->state == BUFFER_OK ? out->capacity - out->length - 1 : 0;
    size_t units = (size_t)(text->end - text->next) / 2;
    size_t low = text->encoding == TEXT_UTF16_BE;
    const unsigned char *unit = text->next;
    char *copy = out->data;
    size_t length = out->length;
    for (size_t left = units < room ? units : room; left > 0 && unit[low] < 0x80 && unit[!low] == 0;
         left--, unit += 2) {
        copy[length++] = (char)unit[low];
    }
    out->length = length;
    text->next = unit;
}

void text_convert(struct text *text, struct buffer *out)
{
    if (decide_encoding(text) && text->encoding == TEXT_UTF8) {
        buffer_add(out, (const char *)text->next, (size_t)(text->end - text->next));
        text->next = text->end;
    }
    for (int32_t found = text_next(text); found != TEXT_EXHAUSTED; found = text_next(text)) {
        char utf8[TEXT_UTF8_MAX];
        buffer_add(out, utf8, text_encode(found, utf8));
        convert_ascii(text, out);
    }
}

const char *text_as_utf8(const char *bytes, size_t *length, struct buffer *converted)
{
    struct text text = text_of(bytes, *length, TEXT_UNDECIDED);
    if (decide_encoding(&text) && text.encoding == TEXT_UTF8) {
        return bytes;
    }
    text_convert(&text, converted);
    *length = converted->length;
    return buffer_string(converted);
}

bool text_is_valid(const char *bytes, size_t length)
{
    struct text text = text_of(bytes, length, TEXT_UTF8);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        if (found == 0 || found >= TEXT_BAD_BYTE) {
            return false;
        }
    }
    return true;
}

/* Controls, and the marks that break a line or reverse its direction, could disguise a message. */
bool text_is_safe_to_show(int32_t character)
{
    bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    bool layout = (character >= 0x2028 && character <= 0x202E) ||
                  (character >= 0x2066 && character <= 0x2069);
    return !control && !layout && character < TEXT_BAD_BYTE;
}

static bool is_in_ranges(int32_t character, const int32_t ranges[][2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

bool text_is_invisible(int32_t character)
{
    static const int32_t ranges[][2] = {
        {0x00, 0x08},     {0x0B, 0x1F},     {0x7F, 0xA0},     {0xAD, 0xAD},     {0x2000, 0x200F},
        {0x2028, 0x202F}, {0x205F, 0x206F}, {0x3000, 0x3000}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF},
    };
    return is_in_ranges(character, ranges, sizeof ranges / sizeof ranges[0]);
}

size_t text_encode_safely(int32_t character, char utf8[TEXT_UTF8_MAX])
{
    return text_encode(text_is_safe_to_show(character) ? character : REPLACEMENT_CHARACTER, utf8);
}

size_t text_character_width(int32_t character)
{
    /* The ranges that Unicode calls wide or full-width, less a few rare ones. */
    static const int32_t wide[][2] = {
        {0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},
        {0xF900, 0xFAFF}, {0xFE30, 0xFE6F},   {0xFF01, 0xFF60},
        {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
    };
    bool combining = character >= 0x300 && character <= 0x36F;
    return combining ? 0 : 1 + (size_t)is_in_ranges(character, wide, sizeof wide / sizeof wide[0]);
}

size_t text_width(const char *string)
{
    struct text text = text_of_string(string);
    size_t width = 0;
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        width += text_character_width(found);
    }
    return width;
}

const char *text_quote(const char *string, char quote[TEXT_QUOTE_SIZE])
{
    static const char cut_ending[] = "...'";
    struct text text = text_of_string(string);
    size_t length = 0;

    quote[length++] = '\'';
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        if (length + TEXT_UTF8_MAX + sizeof cut_ending > TEXT_QUOTE_SIZE) {
            memcpy(quote + length, cut_ending, sizeof cut_ending);
            return quote;
        }
        length += text_encode_safely(found, quote + length);
    }
    memcpy(quote + length, "'", sizeof "'");
    return quote;
}

bool text_to_number(const char *string, long *number)
{
    long value = 0;
    if (*string == '\0') {
        return false;
    }
    for (; *string != '\0'; string++) {
        if (*string < '0' || *string > '9') {
            return false;
        }
        value = value < LONG_MAX / 10 ? value * 10 + (*string - '0') : LONG_MAX;
    }
    *number = value;
    return true;
}

/* tolower() would follow the host program's locale, where I need not become i. */
static int ascii_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_same_word(const char *one, const char *other)
{
    for (; ascii_lower(*one) == ascii_lower(*other); one++, other++) {
        if (*one == '\0') {
            return true;
        }
    }
    return false;
}

int text_to_choice(const char *word, const char *const *choices, int count)
{
    for (int i = 0; i < count; i++) {
        if (text_same_word(word, choices[i])) {
            return i;
        }
    }
    return -1;
}

int text_hex_digit(int character)
{
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}
