#include "lib/search/table.h"

#include <stdlib.h>

#include "lib/search/numbering.h"

enum { PAIRS = CLASSIC_BOARDS / 2, DISTANCE_BITS = 4 };

/* A board and its twin with the colours exchanged make a pair, which goes by the lower of their
 * numbers. White to move on one is Black to move on the other, so two distances serve both boards
 * and both turns. They share a byte, which halves the memory that a search must find in cache. */
struct table {
    struct numbering numbering;
    uint8_t distances[PAIRS]; /* with Black to move; the lower number's is in the low bits */
    bool unique[PAIRS];       /* with either colour free to start */
};

/* The parts of an entry, which describes a position while the table is being built. */
enum {
    ENTRY_DISTANCE = 0x0F,
    ENTRY_NO_WIN = 0x0F,  /* as a distance; no real one is above 8 */
    ENTRY_SEVERAL = 0x10, /* more than one shortest solution */
};

/* The positions that the pass has reached, nearest first. */
struct queue {
    struct packed_board *positions;
    size_t count;
};

/* The processor cannot predict whether a position is new, so a branch on it is costly. This
 * therefore writes every position, but moves the end of the queue only past a new one. */
static void queue_if(struct queue *queue, struct packed_board position, bool is_new)
{
    queue->positions[queue->count] = position;
    queue->count += is_new;
}

/* The entry of a position, once it is known to have a move that gives it the entry `offered`. For
 * the same reason this uses arithmetic in place of branches. With 3 offered:
 *
 *     known    is_new  as_short  result
 *     NO_WIN   1       0         NO_WIN + (3 - NO_WIN) = 3   the first way found is a shortest
 *     3        0       1         3 | SEVERAL                 a second way, just as short
 *     2        0       0         2                           a shorter way was known
 *
 * An offer that carries SEVERAL passes it on to a new position, which has as many solutions. */
static uint8_t updated_entry(unsigned known, unsigned offered)
{
    unsigned is_new = known == ENTRY_NO_WIN;
    unsigned as_short = (known & ENTRY_DISTANCE) == (offered & ENTRY_DISTANCE);
    return (uint8_t)((known + is_new * (offered - known)) | as_short * ENTRY_SEVERAL);
}

/* Lists all boards in the queue's memory, and then keeps only the won ones in the queue. */
static void mark_wins(const struct numbering *numbering, uint8_t *entries, struct queue *queue)
{
    numbering_list(numbering, queue->positions);
    for (uint32_t number = 0; number < CLASSIC_BOARDS / 2; number++) {
        bool won = board_is_won(board_unpack(queue->positions[number]));
        entries[number] = won ? 0 : ENTRY_NO_WIN;
        entries[numbering_exchange_colors(number)] = entries[number];
    }
    for (uint32_t number = 0; number < CLASSIC_BOARDS; number++) {
        queue_if(queue, queue->positions[number], entries[number] == 0);
    }
}

/* White moved last, so each of its slides undoes a move that could have led here. The position
 * before has White to move, and is stored with the colours exchanged. */
static void step_back(const struct numbering *numbering, uint8_t *entries, struct queue *queue,
                      struct packed_board from)
{
    unsigned offered = entries[numbering_number(numbering, from.black, from.white)] + 1U;
    unsigned blanks = (unsigned)board_blanks(board_unpack(from));
    unsigned each_blank[BOARD_BLANKS] = {blanks & -blanks, blanks & (blanks - 1)};

    /* One loop takes all the slides: those into the first blank are the low 16 bits of this set,
     * and those into the second are the high 16. */
    cell_set into_first = from.white & cells_adjacent(each_blank[0], CLASSIC_SIZE);
    cell_set into_second = from.white & cells_adjacent(each_blank[1], CLASSIC_SIZE);
    cell_set slides = into_second << CLASSIC_CELLS | into_first;

    for (; slides != 0; slides &= slides - 1) {
        unsigned slide = (unsigned)cells_first(slides);
        unsigned change = 1U << slide % CLASSIC_CELLS | each_blank[slide / CLASSIC_CELLS];
        struct packed_board earlier = {(uint16_t)(from.white ^ change), from.black};
        uint8_t *entry = &entries[numbering_number(numbering, earlier.black, earlier.white)];
        unsigned known = *entry;
        *entry = updated_entry(known, offered);
        queue_if(queue, earlier, known == ENTRY_NO_WIN);
    }
}

static uint32_t pair_of(uint32_t number)
{
    uint32_t twin = numbering_exchange_colors(number);
    return number < twin ? number : twin;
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

/* Retrograde analysis: one breadth-first pass backwards from the won boards fills in an entry for
 * each board, by its number, with Black to move. */
struct table *table_build(void)
{
    struct table *table = calloc(1, sizeof *table);
    uint8_t *entries = malloc(CLASSIC_BOARDS);
    struct queue queue = {.positions = malloc((CLASSIC_BOARDS + 1) * sizeof *queue.positions)};
    if (table == NULL || entries == NULL || queue.positions == NULL) {
        free(queue.positions);
        free(entries);
        free(table);
        return NULL;
    }
    numbering_init(&table->numbering);
    mark_wins(&table->numbering, entries, &queue);
    for (size_t next = 0; next < queue.count; next++) {
        step_back(&table->numbering, entries, &queue, queue.positions[next]);
    }
    free(queue.positions);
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
    return least(both & ENTRY_DISTANCE, both >> DISTANCE_BITS);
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
