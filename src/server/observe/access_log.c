#include "server/observe/access_log.h"

#include "lib/base/json.h"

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
    strftime(calendar->iso_second, sizeof calendar->iso_second, "%Y-%m-%dT%H:%M:%S", &date);
}

enum { LOGGED_TEXT_MAX = 200 };

/* Copies a client's text up to any query string. Whatever could end the string or the line, or is
 * not ASCII, is percent-encoded, as it would be in a URL. */
static void add_client_text(struct buffer *out, const char *name, const char *text)
{
    static const char hex[] = "0123456789ABCDEF";
    char room[LOGGED_TEXT_MAX * sizeof "%FF"];
    struct buffer encoded = buffer_over(room, sizeof room);
    for (size_t i = 0; i < LOGGED_TEXT_MAX && text[i] != '\0' && text[i] != '?'; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte > ' ' && byte < 0x7F && byte != '"' && byte != '\\') {
            buffer_add_char(&encoded, text[i]);
        } else {
            char escape[] = {'%', hex[byte >> 4], hex[byte & 0x0F]};
            buffer_add(&encoded, escape, sizeof escape);
        }
    }
    json_add_bytes(out, name, encoded.data, encoded.length);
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

static void add_time(struct buffer *out, const struct calendar *calendar)
{
    char room[sizeof calendar->iso_second + sizeof ".000Z"];
    struct buffer time = buffer_over(room, sizeof room);
    buffer_add_text(&time, calendar->iso_second);
    add_decimals(&time, calendar->millisecond, 3);
    buffer_add_char(&time, 'Z');
    json_add_bytes(out, "time", time.data, time.length);
}

void log_line_render(struct buffer *out, const struct calendar *calendar,
                     const struct log_entry *entry)
{
    json_begin_object(out, NULL);
    add_time(out, calendar);
    json_add_string(out, "client", entry->client);
    add_client_text(out, "method", entry->method);
    add_client_text(out, "path", entry->target);
    json_add_number(out, "status", entry->status);
    json_add_number(out, "duration", entry->duration / SECOND);
    add_decimals(out, entry->duration, 6);
    json_add_number(out, "bytes", (long long)entry->bytes);
    if (entry->code != NULL) {
        json_add_string(out, "code", entry->code);
    }
    if (entry->failed_boards > 0) {
        json_add_number(out, "failed_boards", entry->failed_boards);
    }
    /* An id must read back as it was sent, to match other logs, so it is not percent-encoded. */
    if (entry->request_id[0] != '\0') {
        json_add_string(out, "request_id", entry->request_id);
    }
    if (entry->trace_id[0] != '\0') {
        json_add_string(out, "trace_id", entry->trace_id);
    }
    json_end_object(out);
    buffer_add_char(out, '\n');
}
