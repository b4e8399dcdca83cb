#include "lib/input/board_problem.h"

#include "lib/input/board_text.h"

enum { FAULT_FACTS_MAX = 3 };

static struct stone_counts counts_found(const struct draft *draft)
{
    struct board board = draft_stones(draft, draft->size);
    return (struct stone_counts){cells_count(board.black), cells_count(board.white),
                                 cells_count(board_blanks(board))};
}

/* At an odd size either colour may have one more, so the nearer of the two is the one to name. */
static struct stone_counts counts_expected(const struct draft *draft)
{
    struct stone_counts found = counts_found(draft);
    int stones = draft->size * draft->size - BOARD_BLANKS;
    int black = found.black >= found.white ? (stones + 1) / 2 : stones / 2;
    return (struct stone_counts){black, stones - black, BOARD_BLANKS};
}

static enum reason describe_fault(const struct draft *draft, struct fact facts[FAULT_FACTS_MAX])
{
    if (draft->fault == FAULT_BAD_CELL) {
        facts[0] = fact_number("row", draft->row);
        facts[1] = fact_number("col", draft->column);
        facts[2] = fact_character("found", draft->stray);
        return REASON_BAD_CELL;
    }
    if (draft->fault == FAULT_STONE_COUNT) {
        facts[0] = fact_stones("found", counts_found(draft));
        facts[1] = fact_stones("expected", counts_expected(draft));
        return REASON_STONE_COUNT;
    }
    if (draft->fault == FAULT_EXTRA_TEXT || draft->fault == FAULT_SECOND_BOARD) {
        return draft->fault == FAULT_EXTRA_TEXT ? REASON_EXTRA_TEXT : REASON_SECOND_BOARD;
    }
    facts[0] = fact_if(draft->fault == FAULT_ROW_LENGTH, fact_number("row", draft->row));
    facts[1] = fact_number("found", (long long)draft->found);
    facts[2] = fact_number("expected", draft->size);
    if (draft->fault == FAULT_ROW_LENGTH) {
        return REASON_ROW_LENGTH;
    }
    return draft->fault == FAULT_ROW_COUNT ? REASON_ROW_COUNT : REASON_OTHER_SIZE;
}

bool problem_set_bad_board(struct problem *problem, const struct draft *draft)
{
    const char *rows[DRAFT_ROWS_MAX];
    int row_count = draft->row_count < DRAFT_ROWS_MAX ? draft->row_count : DRAFT_ROWS_MAX;
    for (int row = 0; row < row_count; row++) {
        rows[row] = draft->rows[row];
    }
    struct fact facts[] = {
        [FAULT_FACTS_MAX] = fact_if(draft->line > 0, fact_number("line", (long long)draft->line)),
        fact_list("rows", rows, row_count),
    };
    enum reason reason = describe_fault(draft, facts);
    return problem_set(problem, reason, (struct facts){facts, sizeof facts / sizeof facts[0]});
}

/* A line end behind the last line does not make a second. */
static bool has_several_lines(struct text text)
{
    bool line_ended = false;
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        if (found == '\n' || found == '\r') {
            line_ended = true;
        } else if (line_ended) {
            return true;
        }
    }
    return false;
}

bool problem_set_bad_text(struct problem *problem, struct draft *draft, struct text text)
{
    draft->line = has_several_lines(text) ? draft->line : 0;
    return problem_set_bad_board(problem, draft);
}

bool board_read_text(struct text text, int size, struct board *board, struct problem *problem)
{
    struct draft error;
    return board_from_text(text, size, board, &error) ||
           problem_set_bad_text(problem, &error, text);
}
