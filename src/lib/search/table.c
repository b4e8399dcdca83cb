#include "lib/search/table.h"

#include <stdlib.h>
#include <sys/param.h>

#include "lib/search/retrograde.h"

enum { PAIRS = CLASSIC_BOARDS / 2, DISTANCE_BITS = 4 };

/* A board and its twin with the colours exchanged make a pair, which goes by the lower of their
 * numbers. White to move on one is Black to move on the other, so two distances serve both boards
 * and both turns. They share a byte, which halves the memory that a search must find in cache. */
struct table {
    struct numbering numbering;
    uint8_t distances[PAIRS]; /* with Black to move; the lower number's is in the low bits */
    bool unique[PAIRS];       /* with either colour free to start */
};

static uint32_t pair_of(uint32_t number)
{
    uint32_t twin = numbering_exchange_colors(number);
    return MIN(number, twin);
}

static void pack_pair(struct table *table, uint32_t pair, int entry, int twin_entry)
{
    int steps = entry & ENTRY_DISTANCE;
    int twin_steps = twin_entry & ENTRY_DISTANCE;
    int best = steps < twin_steps ? entry : twin_entry;
    bool either_starts = (steps == twin_steps) & (steps > 0);
    table->distances[pair] = (uint8_t)(steps | twin_steps << DISTANCE_BITS);
    table->unique[pair] = !either_starts & ((best & ENTRY_SEVERAL) == 0);
}

struct table *table_build(void)
{
    struct table *table = calloc(1, sizeof *table);
    if (table == NULL) {
        return NULL;
    }
    numbering_init(&table->numbering);
    uint8_t *entries = malloc(CLASSIC_BOARDS);
    if (entries == NULL || !retrograde_run(&table->numbering, entries)) {
        free(entries);
        free(table);
        return NULL;
    }
    for (uint32_t pair = 0; pair < PAIRS; pair++) {
        pack_pair(table, pair, entries[pair], entries[numbering_exchange_colors(pair)]);
    }
    free(entries);
    return table;
}

void table_free(struct table *table)
{
    free(table);
}

/* With Black to move. */
static int distance_of(const struct table *table, uint32_t number)
{
    int shift = number < PAIRS ? 0 : DISTANCE_BITS;
    return table->distances[pair_of(number)] >> shift & ENTRY_DISTANCE;
}

/* With either colour free to start. */
static int distance_of_pair(const struct table *table, uint32_t number)
{
    int both = table->distances[pair_of(number)];
    return MIN(both & ENTRY_DISTANCE, both >> DISTANCE_BITS);
}

int table_distance(const struct table *table, const struct position *position)
{
    uint32_t number =
        numbering_number(&table->numbering, (unsigned)position->mover, (unsigned)position->waiter);
    int distance = distance_of(table, number);
    return distance == ENTRY_NO_WIN ? STEPS_UNREACHABLE : distance;
}

int table_steps_of_stones(const struct table *table, cell_set black, cell_set white, enum turn turn)
{
    uint32_t number = numbering_number(&table->numbering, (unsigned)black, (unsigned)white);
    if (turn == TURN_WHITE) {
        number = numbering_exchange_colors(number);
    }
    int steps = turn == TURN_ANY ? distance_of_pair(table, number) : distance_of(table, number);
    return steps == ENTRY_NO_WIN ? STEPS_NONE : steps;
}

struct board table_board(const struct table *table, uint32_t number)
{
    return board_unpack(numbering_board(&table->numbering, number));
}

struct rating table_rating(const struct table *table, uint32_t number)
{
    return (struct rating){distance_of_pair(table, number), table->unique[pair_of(number)]};
}
