#include "lib/base/json_string.h"

#include <stdio.h>

const char *json_escape(char byte, char spelling[JSON_ESCAPE_SIZE])
{
    static const char special[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    const char *found = byte != '\0' ? strchr(special, byte) : NULL;
    if (found != NULL) {
        snprintf(spelling, JSON_ESCAPE_SIZE, "\\%c", letters[found - special]);
    } else if ((unsigned char)byte < ' ') {
        snprintf(spelling, JSON_ESCAPE_SIZE, "\\u%04x", (unsigned char)byte);
    } else {
        spelling[0] = byte;
        spelling[1] = '\0';
    }
    return spelling;
}

void json_string_render(struct buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    for (; *text != '\0'; text++) {
        char spelling[JSON_ESCAPE_SIZE];
        buffer_add_text(out, json_escape(*text, spelling));
    }
    buffer_add_char(out, '"');
}
