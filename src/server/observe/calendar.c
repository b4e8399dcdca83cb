#include "server/observe/calendar.h"

#include "os/clock.h"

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
