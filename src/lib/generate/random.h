/* Seeded randomness that is the same on every machine. Users keep seeds, so the numbers that a
 * seed gives may never change. docs/puzzles.md spells the method out. */
#ifndef FOURLINE_GENERATE_RANDOM_H
#define FOURLINE_GENERATE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

enum { RANDOM_SEED_SIZE = 17 };

struct random {
    uint64_t state;
};

struct random random_from_seed(const char *seed);

/* Evenly from 0 to `limit` - 1. The limit must not be 0. */
uint32_t random_below(struct random *random, uint32_t limit);

/* Makes up a seed from the system's entropy. False when the system has none to give. */
bool random_new_seed(char seed[RANDOM_SEED_SIZE]);

#endif
