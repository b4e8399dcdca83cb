/* Text from outside: decoding it, reading words and numbers in it, and quoting it safely. */
#ifndef FOURLINE_BASE_TEXT_H
#define FOURLINE_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "lib/base/buffer.h"

enum text_encoding {
    TEXT_UNDECIDED,
    TEXT_UTF8,
    TEXT_UTF16_LE,
    TEXT_UTF16_BE,
};

/* Bytes to decode, perhaps one piece of a stream. To go on with a stream, keep the bytes from
 * `next` to `end`, put more after them, and point the two at the result. */
struct text {
    const unsigned char *next;
    const unsigned char *end;
    enum text_encoding encoding;
    bool complete; /* nothing will follow `end` */
};

enum {
    TEXT_EXHAUSTED = -1,
    TEXT_BYTE_ORDER_MARK = 0xFEFF,
    TEXT_BAD_BYTE = 0x110000, /* plus the byte: one that belongs to no character */
    TEXT_UTF8_MAX = 4,
    TEXT_QUOTE_SIZE = 72,
};

/* A whole text, in the given encoding or, if that is undecided, the one that it starts in. */
static inline struct text text_of(const char *bytes, size_t length, enum text_encoding encoding)
{
    const unsigned char *start = (const unsigned char *)bytes;
    return (struct text){start, start + length, encoding, true};
}

static inline struct text text_of_string(const char *string)
{
    return text_of(string, strlen(string), TEXT_UTF8);
}

/* The slow half of text_next(). */
int32_t text_decode(struct text *text);

/* Takes one code point or bad byte. TEXT_EXHAUSTED when no whole character is left. */
static inline int32_t text_next(struct text *text)
{
    bool ascii = text->encoding == TEXT_UTF8 && text->next != text->end && *text->next < 0x80;
    return ascii ? *text->next++ : text_decode(text);
}

/* Returns how many bytes it wrote. A bad byte becomes U+FFFD. */
size_t text_encode(int32_t character, char utf8[TEXT_UTF8_MAX]);

/* The same for a message, where a control character becomes U+FFFD too. */
size_t text_encode_safely(int32_t character, char utf8[TEXT_UTF8_MAX]);

/* Appends the rest of the text as UTF-8. UTF-8 is copied as it is, and of UTF-16 only a character
 * that has not all arrived is left. */
void text_convert(struct text *text, struct buffer *out);

/* Returns the bytes themselves, or `converted` with a NUL after it if they are UTF-16. That may
 * fail. */
const char *text_as_utf8(const char *bytes, size_t *length, struct buffer *converted);

/* Whether the bytes are UTF-8 with no NUL among them. */
bool text_is_valid(const char *bytes, size_t length);

/* False for a bad byte, a control, and a mark that breaks a line or reverses its direction. */
bool text_is_safe_to_show(int32_t character);

/* Whether it shows as nothing or as a space, and is not the space, the tab or the line feed. */
bool text_is_invisible(int32_t character);

/* The columns taken on a terminal, where a Chinese character takes two. */
size_t text_character_width(int32_t character);
size_t text_width(const char *string);

/* Quotes any bytes for a message: short, valid UTF-8 and free of controls. Returns `quote`. */
const char *text_quote(const char *string, char quote[TEXT_QUOTE_SIZE]);

/* Reads decimal digits and nothing else. A number too large to hold reads as LONG_MAX. */
bool text_to_number(const char *string, long *number);

/* Whether the two are equal but for the case of ASCII letters, whatever the locale. */
bool text_same_word(const char *one, const char *other);

/* The index of the word among the choices, in either letter case, or -1. */
int text_to_choice(const char *word, const char *const *choices, int count);

/* The value of a hexadecimal digit, or -1. */
int text_hex_digit(int character);

#endif
