#include "lib/input/line_ends.h"

#include "lib/input/text_line.h"

static size_t count_bytes(const char *string, char byte)
{
    size_t count = 0;
    for (; *string != '\0'; string++) {
        count += *string == byte;
    }
    return count;
}

static bool has_run_together(struct text body, bool is_form, int size,
                             const struct problem *problem)
{
    const char *bytes = (const char *)body.next;
    enum reason reason = problem->reason;
    if (reason == REASON_UNEXPECTED_CHARACTER) {
        /* Words stand before an object, or behind it. */
        const char *fault = bytes + problem_fact(problem, "offset").number;
        const char *object = strstr(bytes, "{\"");
        const char *last = object != NULL ? strrchr(object, '}') : NULL;
        return last != NULL && (fault == bytes || (fault > last && strlen(fault) > 1));
    }
    bool is_run_in = reason == REASON_BAD_CELL || reason == REASON_EXTRA_TEXT;
    if (is_form) {
        bool is_value = reason == REASON_MISSING_FIELD || reason == REASON_BAD_CHOICE ||
                        reason == REASON_BAD_NUMBER || reason == REASON_WRONG_TYPE;
        return (is_run_in || is_value) && count_bytes(bytes, '=') > count_bytes(bytes, '&') + 1;
    }
    if (!is_run_in || strchr(bytes, '%') != NULL) {
        return false;
    }
    /* The line has a board and more, which is not one slip within that board. */
    struct text_line line;
    text_line_read(&line, body);
    size_t cells = (size_t)size * (size_t)size;
    bool is_slip = reason == REASON_BAD_CELL && line.strays == 1 && mark_is_cell(line.marks[0]);
    return !is_slip && line.strays > 0 && line.length > cells &&
           line.stones >= cells - BOARD_BLANKS;
}

void hint_at_lost_line_ends(struct text body, bool is_form, int size, struct problem *problem)
{
    if (strpbrk((const char *)body.next, "\r\n\\") == NULL &&
        problem_fact(problem, "hint").name == NULL &&
        has_run_together(body, is_form, size, problem)) {
        problem_add_facts(problem, FACTS(fact_term("hint", TERM_LINE_ENDS)));
    }
}
