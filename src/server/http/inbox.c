#include "server/http/inbox.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

int inbox_open(struct inbox *inbox)
{
    *inbox = (struct inbox){
        .wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    return inbox->wake < 0 ? errno : 0;
}

/* The lock is still held, so that a worker which has taken its last item can close the inbox. The
 * write fails only when the count is so high that the descriptor is readable already. */
static void wake_and_unlock(struct inbox *inbox)
{
    (void)eventfd_write(inbox->wake, 1);
    pthread_mutex_unlock(&inbox->lock);
}

void inbox_post(struct inbox *inbox, struct link *item)
{
    pthread_mutex_lock(&inbox->lock);
    list_append(&inbox->items, item);
    wake_and_unlock(inbox);
}

void inbox_ask_to_drain(struct inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    inbox->drain_asked = true;
    wake_and_unlock(inbox);
}

struct list inbox_take(struct inbox *inbox, bool *drain_asked)
{
    eventfd_t wakes = 0;
    (void)eventfd_read(inbox->wake, &wakes); /* fails only when there were none */
    pthread_mutex_lock(&inbox->lock);
    struct list items = inbox->items;
    inbox->items = (struct list){0};
    *drain_asked = inbox->drain_asked;
    pthread_mutex_unlock(&inbox->lock);
    return items;
}

void inbox_close(struct inbox *inbox)
{
    close(inbox->wake);
}
