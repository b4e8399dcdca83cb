#include "lib/base/json.h"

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

void json_finish_string(struct buffer *out, const char *bytes, size_t length)
{
    size_t written = 0;
    for (size_t i = 0; i < length; i++) {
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
