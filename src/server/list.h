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

static inline void list_append(struct list *list, struct link *link)
{
    *link = (struct link){.previous = list->last};
    if (list->last != NULL) {
        list->last->next = link;
    } else {
        list->first = link;
    }
    list->last = link;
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
