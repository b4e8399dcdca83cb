/* A doubly linked list whose links lie inside its items, so that moving one never allocates. */
#ifndef FOURLINE_SERVER_LIST_H
#define FOURLINE_SERVER_LIST_H

#include <stddef.h>

struct link {
    struct link *previous;
    struct link *next;
};

/* Starts as all zeros. */
struct list {
    struct link *first;
    struct link *last;
};

/* The struct of that type in which `pointer` is the address of that member. */
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* A NULL for `previous` puts the link first. */
static inline void list_insert_after(struct list *list, struct link *previous, struct link *link)
{
    struct link **forward = previous != NULL ? &previous->next : &list->first;
    struct link **backward = *forward != NULL ? &(*forward)->previous : &list->last;
    *link = (struct link){previous, *forward};
    *forward = link;
    *backward = link;
}

static inline void list_append(struct list *list, struct link *link)
{
    list_insert_after(list, list->last, link);
}

static inline void list_remove(struct list *list, struct link *link)
{
    if (link->previous != NULL) {
        link->previous->next = link->next;
    } else {
        list->first = link->next;
    }
    if (link->next != NULL) {
        link->next->previous = link->previous;
    } else {
        list->last = link->previous;
    }
}

#endif
