/* An append-only run of bytes, into which all text and JSON is written. A failure sticks and later
 * appends do nothing, so a writer checks once, when it has finished. */
#ifndef FOURLINE_BASE_BUFFER_H
#define FOURLINE_BASE_BUFFER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The memory that buffers may take, shared by all threads. A large buffer is refused before the
 * budget is full, so that requests of megabytes cannot crowd out those about one board. */
struct budget {
    size_t limit;
    atomic_size_t used;
    struct budget *whole; /* a larger budget that is charged too; or NULL */
};

enum buffer_state { BUFFER_OK, BUFFER_NO_MEMORY, BUFFER_OVER_BUDGET, BUFFER_FULL };

/* Starts as all zeros but for `budget`, which is NULL for no limit. */
struct buffer {
    char *data;
    size_t length;
    size_t capacity;
    struct budget *budget;
    enum buffer_state state;
    bool fixed; /* made by buffer_over() */
};

/* A buffer in the caller's room, so that wording a failure needs no allocation. It needs no
 * freeing. An append that does not fit is left out whole, and what came before it is kept. */
static inline struct buffer buffer_over(char *room, size_t size)
{
    return (struct buffer){.data = room, .capacity = size, .fixed = true};
}

/* The slow half of buffer_reserve(). On failure it frees what the buffer had allocated. */
bool buffer_grow(struct buffer *buffer, size_t extra);

/* Makes room for `extra` bytes past the length, and one more for a terminator. */
static inline bool buffer_reserve(struct buffer *buffer, size_t extra)
{
    return extra < buffer->capacity - buffer->length || buffer_grow(buffer, extra);
}

/* These two return the copy, which is valid until the next append, or NULL on failure. */
static inline char *buffer_add(struct buffer *buffer, const char *bytes, size_t length)
{
    if (!buffer_reserve(buffer, length)) {
        return NULL;
    }
    char *copy = buffer->data + buffer->length;
    buffer->length += length;
    return memcpy(copy, bytes, length);
}

static inline char *buffer_add_text(struct buffer *buffer, const char *text)
{
    return buffer_add(buffer, text, strlen(text));
}

static inline void buffer_add_char(struct buffer *buffer, char character)
{
    buffer_add(buffer, &character, 1);
}

void buffer_add_number(struct buffer *buffer, long long number);

/* Puts a NUL after the contents and returns them; "" when there are none. */
const char *buffer_string(struct buffer *buffer);

/* Frees the bytes and forgets any failure. The buffer can be used again. */
void buffer_free(struct buffer *buffer);

#endif
