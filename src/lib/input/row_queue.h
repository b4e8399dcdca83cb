/* The rows that have been read, and wait to be given out as boards. */
#ifndef FOURLINE_INPUT_ROW_QUEUE_H
#define FOURLINE_INPUT_ROW_QUEUE_H

#include "lib/input/draft.h"

enum { ROW_QUEUE_BOARDS = 16 };

struct queued_row {
    uint8_t black;
    uint8_t white;
    uint8_t separators; /* those before it */
    bool after_gap;     /* an empty line or a title stands above it */
    size_t line;
};

struct row_queue {
    int size;
    int count;
    bool after_gap;      /* as the next row will have it */
    unsigned separators; /* since the last row */
    struct queued_row rows[ROW_QUEUE_BOARDS * BOARD_SIZE_MAX];
};

void row_queue_start(struct row_queue *queue, int size);

/* How many rows of an unfinished board wait at the end. */
static inline int row_queue_loose(const struct row_queue *queue)
{
    return queue->count % queue->size;
}

static inline bool row_queue_has_board(const struct row_queue *queue)
{
    return queue->count >= queue->size;
}

/* Takes a line of whole rows that go no further than the end of one board. Returns false if a list
 * closes before that board is complete. */
bool row_queue_add(struct row_queue *queue, const struct text_line *line, size_t line_number);

/* Takes an empty or ruled line. */
void row_queue_add_empty_line(struct row_queue *queue, const struct text_line *line);

/* Adds so many of the rows to a draft, from the one with the index `first`. */
void row_queue_copy(const struct row_queue *queue, int first, int count, struct draft *draft);

/* The caller of the rest has seen that there is a board. */

enum front_board {
    FRONT_WHOLE,
    FRONT_UNDECIDED, /* only more text can tell */
    FRONT_SHORT,     /* its last rows belong to the next board */
};

/* Whether the first rows were meant as one board. `within_line` says that the last row came from a
 * line that has yet to end. For FRONT_SHORT, `own_rows` is set to how many the board has. */
enum front_board row_queue_judge_front(const struct row_queue *queue, bool within_line,
                                       int *own_rows);

struct board row_queue_front(const struct row_queue *queue);
void row_queue_drop_front(struct row_queue *queue);

#endif
