#include "wire/json_string.h"

#include <cJSON.h>

enum {
    LONGEST_ESCAPE = 6, /* \u001f */
    PRINT_MARGIN = 8,   /* the quotes, a NUL, and the five spare bytes that cJSON asks for */
};

void json_string_render(struct buffer *out, const char *text)
{
    size_t room = strlen(text) * LONGEST_ESCAPE + PRINT_MARGIN;
    if (!buffer_reserve(out, room)) {
        return;
    }
    cJSON string = {.type = cJSON_String | cJSON_IsReference, .valuestring = (char *)text};
    char *end = out->data + out->length;
    if (cJSON_PrintPreallocated(&string, end, (int)room, false)) {
        out->length += strlen(end);
    } else {
        buffer_free(out);
        out->state = BUFFER_NO_MEMORY;
    }
}
