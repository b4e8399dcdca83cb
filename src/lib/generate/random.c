#include "lib/generate/random.h"

/* 64-bit FNV-1a. */
struct random random_from_seed(const char *seed)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *seed != '\0'; seed++) {
        hash = (hash ^ (unsigned char)*seed) * UINT64_C(0x100000001B3);
    }
    return (struct random){hash};
}

/* SplitMix64. */
static uint64_t next_number(struct random *random)
{
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

/* With 64 bits against a limit under 2^32, the remainder is uneven by less than one in 2^32. */
uint32_t random_below(struct random *random, uint32_t limit)
{
    return (uint32_t)(next_number(random) % limit);
}
