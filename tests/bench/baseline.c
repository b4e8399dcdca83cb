#include "bench/baseline.h"

#include <stdlib.h>
#include <sys/mman.h>

static const uint64_t first_column = 0x0101010101010101;
static const uint64_t last_column = 0x8080808080808080;
static const uint64_t falling = 0x8040201008040201;
static const uint64_t rising = 0x0102040810204080;

static size_t slot_count(const struct baseline *search)
{
    return (size_t)1 << search->bits;
}

static size_t mapped_bytes(const struct baseline *search)
{
    return slot_count(search) / 2 * 3 * sizeof(struct stones);
}

bool baseline_open(struct baseline *search, int bits)
{
    *search = (struct baseline){.bits = bits};
    void *memory = mmap(NULL, mapped_bytes(search), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (memory == MAP_FAILED) {
        return false;
    }
    search->slots = memory;
    search->queue = search->slots + slot_count(search);
    return true;
}

void baseline_close(struct baseline *search)
{
    if (munmap(search->slots, mapped_bytes(search)) != 0) {
        abort();
    }
}

size_t baseline_bytes(const struct baseline *search)
{
    return (slot_count(search) + search->count) * sizeof(struct stones);
}

static uint64_t beside(uint64_t cells)
{
    return (cells & ~first_column) >> 1 | (cells & ~last_column) << 1 | cells >> 8 | cells << 8;
}

static bool holds_line(uint64_t cells)
{
    uint64_t rows = cells & cells >> 1;
    rows &= rows >> 2;
    rows &= rows >> 4;
    uint64_t columns = cells & cells >> 8;
    columns &= columns >> 16;
    columns &= columns >> 32;
    return ((rows & first_column) | columns) != 0 || (cells & falling) == falling ||
           (cells & rising) == rising;
}

static inline void add_if_new(struct baseline *search, struct stones position)
{
    uint64_t hash = position.mover * 0x9E3779B97F4A7C15 ^ position.waiter * 0xC2B2AE3D27D4EB4F;
    size_t slot = hash >> (64 - search->bits);
    for (; search->slots[slot].mover != 0; slot = (slot + 1) & (slot_count(search) - 1)) {
        if (search->slots[slot].mover == position.mover &&
            search->slots[slot].waiter == position.waiter) {
            return;
        }
    }
    search->slots[slot] = position;
    search->queue[search->count++] = position;
}

/* Queues what each move leads to, and returns true as soon as one wins. */
static bool expand(struct baseline *search, struct stones from)
{
    for (uint64_t blanks = ~(from.mover | from.waiter); blanks != 0; blanks &= blanks - 1) {
        uint64_t blank = blanks & -blanks;
        for (uint64_t stones = from.mover & beside(blank); stones != 0; stones &= stones - 1) {
            uint64_t moved = from.mover ^ blank ^ (stones & -stones);
            if (holds_line(moved)) {
                return true;
            }
            add_if_new(search, (struct stones){from.waiter, moved});
        }
    }
    return false;
}

int baseline_steps(struct baseline *search, uint64_t black, uint64_t white)
{
    enum { CHILDREN_MAX = 8 };
    add_if_new(search, (struct stones){black, white});
    add_if_new(search, (struct stones){white, black});
    int steps = 0;
    size_t level_end = 0;
    for (size_t next = 0; next < search->count; next++) {
        if (search->count + CHILDREN_MAX > slot_count(search) / 2) {
            break;
        }
        if (next == level_end) {
            level_end = search->count;
            steps++;
        }
        if (expand(search, search->queue[next])) {
            return steps;
        }
    }
    return -1;
}
