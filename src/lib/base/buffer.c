#include "lib/base/buffer.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 1024,   /* holds most replies, and is within malloc's fastest size class */
    SMALL_CAPACITY = 4096,   /* holds any reply about one board */
    MEDIUM_CAPACITY = 65536, /* holds the metrics, which matter most when the budget is short */
};

static void refund(struct budget *budget, size_t bytes)
{
    for (; budget != NULL; budget = budget->whole) {
        atomic_fetch_sub_explicit(&budget->used, bytes, memory_order_relaxed);
    }
}

static size_t limit_for(const struct budget *budget, size_t capacity)
{
    if (capacity <= SMALL_CAPACITY) {
        return budget->limit;
    }
    return budget->limit / 8 * (capacity <= MEDIUM_CAPACITY ? 7 : 6);
}

static bool charge(struct budget *budget, size_t bytes, size_t capacity)
{
    bool fits = true;
    for (struct budget *each = budget; each != NULL; each = each->whole) {
        size_t used = atomic_fetch_add_explicit(&each->used, bytes, memory_order_relaxed) + bytes;
        fits &= used <= limit_for(each, capacity);
    }
    if (!fits) {
        refund(budget, bytes);
    }
    return fits;
}

static bool fail(struct buffer *buffer, enum buffer_state state)
{
    buffer_free(buffer);
    buffer->state = state;
    return false;
}

bool buffer_grow(struct buffer *buffer, size_t extra)
{
    if (buffer->state != BUFFER_OK) {
        return false;
    }
    if (buffer->fixed) {
        buffer->capacity = buffer->length + 1;
        buffer->state = BUFFER_FULL;
        return false;
    }
    /* A quarter to spare keeps growth linear without charging much that is never used. */
    size_t needed = buffer->length + extra + 1;
    size_t capacity = needed <= FIRST_CAPACITY ? FIRST_CAPACITY : needed + needed / 4;
    size_t growth = capacity - buffer->capacity;
    if (!charge(buffer->budget, growth, capacity)) {
        return fail(buffer, BUFFER_OVER_BUDGET);
    }
    /* glibc's realloc bypasses the per-thread cache that malloc uses. */
    char *data = buffer->data == NULL ? malloc(capacity) : realloc(buffer->data, capacity);
    if (data == NULL) {
        refund(buffer->budget, growth);
        return fail(buffer, BUFFER_NO_MEMORY);
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void buffer_add_number(struct buffer *buffer, long long number)
{
    char digits[sizeof "-9223372036854775808"];
    size_t start = sizeof digits;
    unsigned long long rest = (unsigned long long)number;
    rest = number < 0 ? 0 - rest : rest;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        digits[--start] = '-';
    }
    buffer_add(buffer, digits + start, sizeof digits - start);
}

const char *buffer_string(struct buffer *buffer)
{
    if (buffer->data == NULL) {
        return "";
    }
    buffer->data[buffer->length] = '\0';
    return buffer->data;
}

void buffer_free(struct buffer *buffer)
{
    if (buffer->data != NULL && !buffer->fixed) {
        refund(buffer->budget, buffer->capacity);
        free(buffer->data);
    }
    *buffer = (struct buffer){.budget = buffer->budget};
}
