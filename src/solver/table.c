#include "solver/table.h"

#include <stdlib.h>

#include "solver/numbering.h"

enum {
    ENTRY_DISTANCE = 0x0F,
    ENTRY_NO_WIN = 0x0F,  /* as a distance; no real one is above 8 */
    ENTRY_SEVERAL = 0x10, /* more than one shortest solution */
};

/* An entry is for Black to move. White to move is the same board with the colours exchanged. */
struct table {
    struct numbering numbering;
    uint8_t entries[CLASSIC_BOARDS];
};

/* The positions that the backward pass has reached, nearest first. */
struct queue {
    struct packed_board *positions;
    size_t count;
};

/* Whether a position is new is a coin toss, and branching on it is costly. So the passes below
 * select by arithmetic, and this writes every position but moves the end only past a new one. */
static void queue_if(struct queue *queue, struct packed_board position, bool is_new)
{
    queue->positions[queue->count] = position;
    queue->count += is_new;
}

static void mark_wins(struct table *table, struct queue *queue)
{
    numbering_list(&table->numbering, queue->positions);
    for (uint32_t number = 0; number < CLASSIC_BOARDS; number++) {
        struct packed_board board = queue->positions[number];
        bool won = board_is_won(board_unpack(board));
        table->entries[number] = (uint8_t)(!won * ENTRY_NO_WIN);
        queue_if(queue, board, won);
    }
}

/* White moved last, so each of its slides undoes a move that could have led here. The stones
 * beside the two blanks sit side by side in one set, so that one loop takes them all. */
static void step_back(struct table *table, struct queue *queue, struct packed_board from)
{
    const struct numbering *numbering = &table->numbering;
    unsigned further = table->entries[numbering_number(numbering, from.black, from.white)] + 1U;
    unsigned blanks = (unsigned)board_blanks(board_unpack(from));
    unsigned each_blank[BOARD_BLANKS] = {blanks & -blanks, blanks & (blanks - 1)};
    uint32_t slides = (uint32_t)(from.white & cells_adjacent(each_blank[1], CLASSIC_SIZE))
                          << CLASSIC_CELLS |
                      (uint32_t)(from.white & cells_adjacent(each_blank[0], CLASSIC_SIZE));

    for (; slides != 0; slides &= slides - 1) {
        unsigned slide = (unsigned)cells_first(slides);
        unsigned change = 1U << slide % CLASSIC_CELLS | each_blank[slide / CLASSIC_CELLS];
        struct packed_board earlier = {.black = (uint16_t)(from.white ^ change),
                                       .white = from.black};
        uint8_t *entry = &table->entries[numbering_number(numbering, earlier.black, earlier.white)];
        unsigned known = *entry;
        unsigned is_new = known == ENTRY_NO_WIN;
        unsigned as_short = (known & ENTRY_DISTANCE) == (further & ENTRY_DISTANCE);
        *entry = (uint8_t)((known + is_new * (further - known)) | as_short * ENTRY_SEVERAL);
        queue_if(queue, earlier, is_new);
    }
}

struct table *table_build(void)
{
    struct table *table = calloc(1, sizeof *table);
    struct queue queue = {.positions = malloc((CLASSIC_BOARDS + 1) * sizeof(struct packed_board))};
    if (table == NULL || queue.positions == NULL) {
        free(table);
        free(queue.positions);
        return NULL;
    }
    numbering_init(&table->numbering);
    mark_wins(table, &queue);
    for (size_t next = 0; next < queue.count; next++) {
        step_back(table, &queue, queue.positions[next]);
    }
    free(queue.positions);
    return table;
}

void table_free(struct table *table)
{
    free(table);
}

int table_distance(const struct table *table, struct position position)
{
    uint32_t number =
        numbering_number(&table->numbering, (unsigned)position.mover, (unsigned)position.waiter);
    int distance = table->entries[number] & ENTRY_DISTANCE;
    return distance == ENTRY_NO_WIN ? STEPS_UNREACHABLE : distance;
}

int table_steps(const struct table *table, struct board board, enum turn turn)
{
    uint32_t number =
        numbering_number(&table->numbering, (unsigned)board.black, (unsigned)board.white);
    int black = table->entries[number] & ENTRY_DISTANCE;
    int white = table->entries[numbering_exchange_colors(number)] & ENTRY_DISTANCE;
    int steps = black < white ? black : white;
    if (turn != TURN_ANY) {
        steps = turn == TURN_BLACK ? black : white;
    }
    return steps == ENTRY_NO_WIN ? STEPS_NONE : steps;
}

struct board table_board(const struct table *table, uint32_t number)
{
    return board_unpack(numbering_board(&table->numbering, number));
}

struct rating table_rating(const struct table *table, uint32_t number)
{
    int black = table->entries[number];
    int white = table->entries[numbering_exchange_colors(number)];
    int black_steps = black & ENTRY_DISTANCE;
    int white_steps = white & ENTRY_DISTANCE;
    int best = black_steps < white_steps ? black : white;
    int steps = best & ENTRY_DISTANCE;
    bool either_starts = (black_steps == white_steps) & (steps > 0);
    bool several = either_starts | ((best & ENTRY_SEVERAL) != 0);
    return (struct rating){steps, !several};
}
