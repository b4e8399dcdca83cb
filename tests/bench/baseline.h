/* The yardstick for the default search: a tight breadth-first search of 8x8 boards, on 64-bit
 * masks with an open-addressed visited set. It has every advantage short of a lower bound: one
 * fixed size, no path to keep, no work to count, a position and its twin with the colours exchanged
 * stored once, and memory that is sized for the board, and mapped, before the clock starts. */
#ifndef FOURLINE_BENCH_BASELINE_H
#define FOURLINE_BENCH_BASELINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct stones {
    uint64_t mover; /* 0 in a free slot */
    uint64_t waiter;
};

struct baseline {
    int bits; /* the visited set has 2^bits slots, and is at most half full */
    struct stones *slots;
    struct stones *queue;
    size_t count;
};

/* False when memory runs out. */
bool baseline_open(struct baseline *search, int bits);
void baseline_close(struct baseline *search);

size_t baseline_bytes(const struct baseline *search);

/* The fewest steps for a board that is not won, with either colour free to start. Returns -1 if
 * there is no solution, or no room. Works once for each baseline_open(). */
int baseline_steps(struct baseline *search, uint64_t black, uint64_t white);

#endif
