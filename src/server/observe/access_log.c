#include "server/observe/access_log.h"

void calendar_update(struct calendar *calendar)
{
    microseconds now = clock_date();
    time_t second = now / SECOND;
    calendar->millisecond = (int)(now % SECOND / MILLISECOND);
    struct tm date;
    if (second == calendar->second || gmtime_r(&second, &date) == NULL) {
        return;
    }
    calendar->second = second;
    /* The server never calls setlocale(), so the names are the English ones that HTTP wants. */
    strftime(calendar->http_date, sizeof calendar->http_date, "%a, %d %b %Y %H:%M:%S GMT", &date);
    strftime(calendar->iso_second, sizeof calendar->iso_second, "%Y-%m-%dT%H:%M:%S", &date);
}

enum { LOGGED_TEXT_MAX = 200 };

/* Copies a client's text up to any query string. Whatever could end the string or the line, or is
 * not ASCII, is percent-encoded, as it would be in a URL. */
static void add_client_text(struct buffer *out, const char *text)
{
    static const char hex[] = "0123456789ABCDEF";
    for (size_t i = 0; i < LOGGED_TEXT_MAX && text[i] != '\0' && text[i] != '?'; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte > ' ' && byte < 0x7F && byte != '"' && byte != '\\') {
            buffer_add_char(out, text[i]);
        } else {
            char escape[] = {'%', hex[byte >> 4], hex[byte & 0x0F]};
            buffer_add(out, escape, sizeof escape);
        }
    }
}

/* An id must read back as it was sent, to match other logs, so it is escaped in JSON's way. */
static void add_request_id(struct buffer *out, const char *id)
{
    for (; *id != '\0'; id++) {
        if (*id == '"' || *id == '\\') {
            buffer_add_char(out, '\\');
        }
        buffer_add_char(out, *id);
    }
}

/* Writes a point and the number's last digits: 67 with three places is ".067". */
static void add_decimals(struct buffer *out, int64_t number, size_t places)
{
    char text[] = ".000000";
    for (size_t i = places; i > 0; i--) {
        text[i] = (char)('0' + number % 10);
        number /= 10;
    }
    buffer_add(out, text, 1 + places);
}

static void add_optional_members(struct buffer *out, const struct log_entry *entry)
{
    if (entry->code != NULL) {
        buffer_add_text(out, ",\"code\":\"");
        buffer_add_text(out, entry->code);
        buffer_add_char(out, '"');
    }
    if (entry->failed_boards > 0) {
        buffer_add_text(out, ",\"failed_boards\":");
        buffer_add_number(out, (unsigned)entry->failed_boards);
    }
    if (entry->request_id != NULL && entry->request_id[0] != '\0') {
        buffer_add_text(out, ",\"request_id\":\"");
        add_request_id(out, entry->request_id);
        buffer_add_char(out, '"');
    }
}

void log_line_render(struct buffer *out, const struct calendar *calendar,
                     const struct log_entry *entry)
{
    buffer_add_text(out, "{\"time\":\"");
    buffer_add_text(out, calendar->iso_second);
    add_decimals(out, calendar->millisecond, 3);
    buffer_add_text(out, "Z\",\"method\":\"");
    add_client_text(out, entry->method);
    buffer_add_text(out, "\",\"path\":\"");
    add_client_text(out, entry->target);
    buffer_add_text(out, "\",\"status\":");
    buffer_add_number(out, entry->status);
    buffer_add_text(out, ",\"duration\":");
    buffer_add_number(out, (unsigned long long)(entry->duration / SECOND));
    add_decimals(out, entry->duration, 6);
    buffer_add_text(out, ",\"bytes\":");
    buffer_add_number(out, entry->bytes);
    add_optional_members(out, entry);
    buffer_add_text(out, "}\n");
}
