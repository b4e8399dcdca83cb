/* Text written into room that the caller has, so that wording a failure needs no allocation. */
#ifndef FOURLINE_BASE_WRITER_H
#define FOURLINE_BASE_WRITER_H

#include <stdbool.h>
#include <stddef.h>

struct writer {
    char *text; /* always ends with a NUL */
    size_t size;
    size_t length;
    bool full; /* something has been left out, and so is all that follows */
};

struct writer writer_over(char *room, size_t size);

/* Each piece goes in whole or not at all, so no character is ever cut in two. */
void writer_add(struct writer *writer, const char *bytes, size_t length);
void writer_add_text(struct writer *writer, const char *text);
void writer_add_number(struct writer *writer, long long number);

/* Takes back what was written after the text had this length. */
void writer_rewind(struct writer *writer, size_t length);

#endif
