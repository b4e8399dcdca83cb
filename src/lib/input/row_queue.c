#include "lib/input/row_queue.h"

#include <string.h>

void row_queue_start(struct row_queue *queue, int size)
{
    memset(queue, 0, offsetof(struct row_queue, rows));
    queue->size = size;
}

/* A bracket that closes around one row may stand inside a board. Any other ends the board. */
static bool is_list_closed(const struct row_queue *queue, unsigned separators)
{
    bool around_row = (queue->rows[queue->count - 1].separators & SEPARATOR_OPEN) != 0;
    return (separators & (around_row ? SEPARATOR_CLOSE_TWICE : SEPARATOR_CLOSE)) != 0;
}

bool row_queue_add(struct row_queue *queue, const struct text_line *line, size_t line_number)
{
    for (size_t start = 0; start < line->length; start += (size_t)queue->size) {
        unsigned separators = separators_join(queue->separators, line->separators[start]);
        if (row_queue_loose(queue) > 0 && is_list_closed(queue, separators)) {
            return false;
        }
        struct board stones = text_line_stones(line, start, queue->size);
        queue->rows[queue->count++] = (struct queued_row){
            .black = (uint8_t)stones.black,
            .white = (uint8_t)stones.white,
            .separators = (uint8_t)separators,
            .after_gap = queue->after_gap,
            .line = line_number,
        };
        queue->separators = 0;
        queue->after_gap = false;
    }
    queue->separators = line->trailing;
    return true;
}

void row_queue_add_empty_line(struct row_queue *queue, const struct text_line *line)
{
    /* The rule under the first row of a Markdown table does not part it from the others. */
    queue->after_gap |= line->length == 0 || (line->trailing & SEPARATOR_BAR) == 0;
    queue->separators = separators_join(queue->separators, line->trailing);
}

void row_queue_copy(const struct row_queue *queue, int first, int count, struct draft *draft)
{
    for (int i = first; i < first + count; i++) {
        const struct queued_row *row = &queue->rows[i];
        draft_add_stones(draft, (struct board){.black = row->black, .white = row->white});
    }
}

static struct board join_rows(const struct row_queue *queue, int first)
{
    struct board board = {.size = queue->size};
    for (int row = 0; row < board.size; row++) {
        board.black |= (cell_set)queue->rows[first + row].black << row * board.size;
        board.white |= (cell_set)queue->rows[first + row].white << row * board.size;
    }
    return board;
}

static bool all_rows_make_boards(const struct row_queue *queue)
{
    for (int row = 0; row < queue->count; row += queue->size) {
        if (!board_has_right_counts(join_rows(queue, row))) {
            return false;
        }
    }
    return true;
}

/* Empty lines may stand anywhere, so a board that has lost a row could borrow one from the next
 * and get an answer that belongs to neither. When a board's rows straddle an empty line, the block
 * below that line must therefore end with a board, or go on making sound ones for as far as we
 * look. For the same reason, the boards of a long line wait until it ends. */
enum front_board row_queue_judge_front(const struct row_queue *queue, bool within_line,
                                       int *own_rows)
{
    const struct queued_row *rows = queue->rows;
    bool can_look_further = queue->count < ROW_QUEUE_BOARDS * queue->size;
    if (within_line && can_look_further) {
        return FRONT_UNDECIDED;
    }
    int gaps = 0;
    int block_start = 0;
    for (int row = 1; row < queue->size; row++) {
        gaps += rows[row].after_gap;
        block_start = rows[row].after_gap ? row : block_start;
    }
    if (gaps == 0 || gaps == queue->size - 1) {
        return FRONT_WHOLE;
    }
    int block_end = block_start + 1;
    while (block_end < queue->count && !rows[block_end].after_gap) {
        block_end++;
    }
    bool block_ended = block_end < queue->count || queue->after_gap;
    if (!block_ended && can_look_further) {
        return FRONT_UNDECIDED;
    }
    if (block_ended ? block_end % queue->size == 0 : all_rows_make_boards(queue)) {
        return FRONT_WHOLE;
    }
    *own_rows = block_start;
    return FRONT_SHORT;
}

struct board row_queue_front(const struct row_queue *queue)
{
    return join_rows(queue, 0);
}

void row_queue_drop_front(struct row_queue *queue)
{
    queue->count -= queue->size;
    memmove(queue->rows, queue->rows + queue->size, (size_t)queue->count * sizeof queue->rows[0]);
}
