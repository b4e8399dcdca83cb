#include "lib/generate/puzzle_index.h"

#include <stdlib.h>

#include "lib/search/numbering.h"

enum {
    BUCKET_COUNT = 2 * (CLASSIC_STEPS_MAX + 1),
};

/* Each step count has two buckets, the unique boards and then the rest, in rising board number.
 * Puzzle seeds depend on this order, so it may never change.
 *
 * A board and its twin with the colours exchanged share a bucket, and their numbers count from
 * opposite ends. So only the first half of each bucket is stored: the second is its mirror image.
 */
struct puzzle_index {
    const struct table *table;
    uint32_t bucket_starts[BUCKET_COUNT + 1];
    uint32_t numbers[CLASSIC_BOARDS / 2];
};

static int bucket_of(struct rating rating)
{
    return 2 * rating.steps + (rating.unique ? 0 : 1);
}

struct puzzle_index *puzzle_index_build(const struct table *table)
{
    struct puzzle_index *index = malloc(sizeof *index);
    if (index == NULL) {
        return NULL;
    }
    uint32_t lengths[BUCKET_COUNT] = {0};
    for (uint32_t number = 0; number < CLASSIC_BOARDS / 2; number++) {
        lengths[bucket_of(table_rating(table, number))]++;
    }
    uint32_t next_places[BUCKET_COUNT];
    index->bucket_starts[0] = 0;
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        next_places[bucket] = index->bucket_starts[bucket];
        index->bucket_starts[bucket + 1] = index->bucket_starts[bucket] + lengths[bucket];
    }
    for (uint32_t number = 0; number < CLASSIC_BOARDS / 2; number++) {
        index->numbers[next_places[bucket_of(table_rating(table, number))]++] = number;
    }
    index->table = table;
    return index;
}

void puzzle_index_free(struct puzzle_index *index)
{
    free(index);
}

static uint32_t matches_in_bucket(const struct puzzle_index *index, struct puzzle_filter filter,
                                  int bucket)
{
    int steps = bucket / 2;
    bool unique = bucket % 2 == 0;
    if (steps < filter.min_steps || steps > filter.max_steps || (filter.unique && !unique)) {
        return 0;
    }
    return 2 * (index->bucket_starts[bucket + 1] - index->bucket_starts[bucket]);
}

size_t puzzle_index_count(const struct puzzle_index *index, struct puzzle_filter filter)
{
    size_t count = 0;
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        count += matches_in_bucket(index, filter, bucket);
    }
    return count;
}

struct puzzle puzzle_index_match(const struct puzzle_index *index, struct puzzle_filter filter,
                                 uint32_t place)
{
    int bucket = 0;
    while (place >= matches_in_bucket(index, filter, bucket)) {
        place -= matches_in_bucket(index, filter, bucket);
        bucket++;
    }
    const uint32_t *stored = &index->numbers[index->bucket_starts[bucket]];
    uint32_t from_end = matches_in_bucket(index, filter, bucket) - 1 - place;
    uint32_t number =
        place < from_end ? stored[place] : numbering_exchange_colors(stored[from_end]);
    return (struct puzzle){table_board(index->table, number), bucket / 2};
}
