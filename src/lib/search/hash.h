/* The hash that the searches' tables of positions share. */
#ifndef FOURLINE_SEARCH_HASH_H
#define FOURLINE_SEARCH_HASH_H

#include <stdint.h>

/* Every bit of both numbers reaches the high half of the result, so take slots from there. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    uint64_t mixed = first * UINT64_C(0x9E3779B97F4A7C15) + second;
    return (mixed ^ mixed >> 32) * UINT64_C(0xBF58476D1CE4E5B9);
}

#endif
