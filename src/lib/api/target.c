#include "lib/api/target.h"

#include <string.h>

#include "lib/base/text.h"

/* Takes one byte or %XX escape. A '%' that starts no escape stands for itself, as in browsers. */
static char take_byte(const char **next)
{
    const char *at = *next;
    if (at[0] == '%' && text_hex_digit(at[1]) >= 0 && text_hex_digit(at[2]) >= 0) {
        *next += 3;
        return (char)(text_hex_digit(at[1]) * 16 + text_hex_digit(at[2]));
    }
    *next += 1;
    return at[0];
}

/* A proxy may send the whole URL. */
static const char *skip_origin(const char *target)
{
    const char *scheme_end = target[0] == '/' ? NULL : strstr(target, "://");
    if (scheme_end == NULL) {
        return target;
    }
    const char *host = scheme_end + strlen("://");
    return host + strcspn(host, "/?");
}

bool target_path(const char *target, char path[TARGET_PATH_SIZE])
{
    const char *next = skip_origin(target);
    if (next == target && *next != '/') {
        return false;
    }
    size_t length = 0;
    path[length++] = '/';
    while (*next != '\0' && *next != '?') {
        char byte = take_byte(&next);
        if (byte == '\0' || length == TARGET_PATH_SIZE - 1) {
            return false;
        }
        if (byte != '/' || path[length - 1] != '/') {
            path[length++] = byte;
        }
    }
    if (length > 1 && path[length - 1] == '/') {
        length--;
    }
    path[length] = '\0';
    return true;
}

const char *target_query(const char *target)
{
    const char *mark = strchr(target, '?');
    return mark != NULL ? mark + 1 : "";
}

static bool decode_in_place(char *text)
{
    size_t length = 0;
    for (const char *next = text; *next != '\0';) {
        bool space = *next == '+';
        char byte = take_byte(&next);
        text[length++] = (char)(space ? ' ' : byte);
    }
    text[length] = '\0';
    return text_is_valid(text, length);
}

bool target_take_parameter(char **query, struct parameter *parameter)
{
    char *value = strsep(query, "&");
    char *name = strsep(&value, "=");
    *parameter = (struct parameter){name, value};
    return decode_in_place(name) && (value == NULL || decode_in_place(value));
}
