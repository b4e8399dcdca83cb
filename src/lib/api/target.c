#include "lib/api/target.h"

#include <string.h>

#include "lib/input/form.h"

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
        char byte = form_take_byte(&next);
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
