#include "lib/base/json.h"

#include <stdint.h>

static void add_escape(struct buffer *out, unsigned char byte)
{
    static const char special[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    static const char hex[] = "0123456789abcdef";
    const char *found = memchr(special, byte, sizeof special - 1);
    if (found != NULL) {
        const char escape[] = {'\\', letters[found - special]};
        buffer_add(out, escape, sizeof escape);
    } else {
        const char escape[] = {'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 0x0F]};
        buffer_add(out, escape, sizeof escape);
    }
}

/* Looks at eight bytes at once. A byte's top bit is set by the subtraction if it is below the
 * bound. */
static inline bool may_need_escape(const char *bytes)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    uint64_t backslashes = word ^ (ones * '\\');
    uint64_t quotes = word ^ (ones * '"');
    return (((word - ones * ' ') | (backslashes - ones) | (quotes - ones)) & ~word & (ones << 7)) !=
           0;
}

void json_finish_string(struct buffer *out, const char *bytes, size_t length)
{
    size_t written = 0;
    size_t i = 0;
    while (length - i >= sizeof(uint64_t) && !may_need_escape(bytes + i)) {
        i += sizeof(uint64_t);
    }
    for (; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            buffer_add(out, bytes + written, i - written);
            add_escape(out, byte);
            written = i + 1;
        }
    }
    buffer_add(out, bytes + written, length - written);
    buffer_add_char(out, '"');
}
