#include "lib/check/report_words.h"

const char *const verdict_ids[VERDICT_COUNT] = {
    [VERDICT_WRONG] = "wrong_answer",
    [VERDICT_NO_OUTPUT] = "no_output",
    [VERDICT_NOT_A_NUMBER] = "not_a_number",
    [VERDICT_EXIT_STATUS] = "error_exit",
    [VERDICT_CRASH] = "crash",
    [VERDICT_TIME_OUT] = "time_out",
    [VERDICT_FLOOD] = "flood",
};

const char *const layout_ids[LAYOUT_COUNT] = {"plain", "crlf", "trailing_spaces",
                                              "no_final_newline"};

const char *const finding_ids[FINDING_STOPPED + 1] = {
    [FINDING_NOT_NEEDED] = "not_needed", [FINDING_FOUND] = "found",
    [FINDING_UNKNOWN] = "unknown",       [FINDING_UNDECIDED] = "undecided",
    [FINDING_STOPPED] = "stopped",
};

static const char *const pattern_ids[PATTERN_COUNT] = {
    [PATTERN_SAME_OUTPUT] = "same_output",
    [PATTERN_EXTRA_OUTPUT] = "extra_output",
    [PATTERN_INVISIBLE_CHARACTER] = "invisible_character",
    [PATTERN_NONZERO_EXIT] = "nonzero_exit",
    [PATTERN_TOO_SLOW] = "too_slow",
    [PATTERN_BLOCKED_STARTER] = "blocked_starter",
    [PATTERN_MISTAKES_ELSEWHERE] = "mistakes_elsewhere",
    [PATTERN_NEARLY_EXPLAINED] = "nearly_explained",
    [PATTERN_WON_BOARD] = "won_board",
    [PATTERN_NEEDS_STARTER] = "needs_starter",
    [PATTERN_DEEP_BOARDS] = "deep_boards",
    [PATTERN_NEVER_TOO_LOW] = "never_too_low",
    [PATTERN_NEVER_TOO_HIGH] = "never_too_high",
};

static const char *const colors[] = {[COLOR_BLACK] = "B", [COLOR_WHITE] = "W"};

static const char *const lines[] = {
    [MISSED_FALLING_DIAGONAL] = "falling_diagonal",
    [MISSED_RISING_DIAGONAL] = "rising_diagonal",
    [MISSED_DIAGONALS] = "diagonals",
    [MISSED_ROWS] = "rows",
    [MISSED_COLUMNS] = "columns",
    [MISSED_LAST_ROW] = "last_row",
    [MISSED_LAST_COLUMN] = "last_column",
    [MISSED_LAST_ROW_AND_COLUMN] = "last_row_and_column",
    [MISSED_FIRST_ROW] = "first_row",
    [MISSED_FIRST_COLUMN] = "first_column",
    [MISSED_FIRST_ROW_AND_COLUMN] = "first_row_and_column",
    [MISSED_SECOND_ROW] = "second_row",
    [MISSED_THIRD_ROW] = "third_row",
    [MISSED_SECOND_COLUMN] = "second_column",
    [MISSED_THIRD_COLUMN] = "third_column",
};

static const char *const edges[] = {
    [EDGES_ROW_ENDS] = "row_ends",
    [EDGES_OPPOSITE] = "opposite",
    [EDGES_TOP_LEFT] = "top_left",
    [EDGES_BOTTOM_RIGHT] = "bottom_right",
};

/* A stone slides against the blank's heading. */
static const char *const directions[] = {
    [HEADING_UP] = "down",
    [HEADING_DOWN] = "up",
    [HEADING_LEFT] = "right",
    [HEADING_RIGHT] = "left",
};

/* A mistake's fact is the JSON member of this name: one of the choices, or else a number. */
static const struct mistake_wording {
    const char *id;
    const char *member;
    const char *const *choices;
} mistake_wordings[MISTAKE_COUNT] = {
    [MISTAKE_WON_AT_START] = {.id = "won_at_start"},
    [MISTAKE_BLANK_SWAP] = {.id = "blank_swap"},
    [MISTAKE_PASS] = {.id = "pass"},
    [MISTAKE_ONE_STARTER] = {"one_starter", "color", colors},
    [MISTAKE_STARTER_FALLBACK] = {"starter_fallback", "color", colors},
    [MISTAKE_NO_ALTERNATION] = {.id = "no_alternation"},
    [MISTAKE_ONE_COLOR_MOVES] = {.id = "one_color_moves"},
    [MISTAKE_MISSED_LINE] = {"missed_line", "lines", lines},
    [MISTAKE_ONE_COLOR_WINS] = {"one_color_wins", "color", colors},
    [MISTAKE_EDGE_WRAP] = {"edge_wrap", "edges", edges},
    [MISTAKE_TIGHT_BOUNDS] = {"tight_bounds", "edges", edges},
    [MISTAKE_MISSED_DIRECTION] = {"missed_direction", "direction", directions},
    [MISTAKE_ONE_BLANK] = {.id = "one_blank"},
    [MISTAKE_OFF_BY_ONE] = {"off_by_one", "offset", NULL},
    [MISTAKE_DEPTH_LIMIT] = {"depth_limit", "limit", NULL},
    [MISTAKE_VISITED_IGNORES_TURN] = {.id = "visited_ignores_turn"},
    [MISTAKE_VISITED_IGNORES_DEPTH] = {.id = "visited_ignores_depth"},
    [MISTAKE_FIRST_WIN] = {.id = "first_win"},
};

/* Words TABLE.ID. */
static void fill_in(char text[REMARK_TEXT_SIZE], enum language language, const char *table,
                    const char *id, struct facts facts)
{
    struct buffer out = buffer_over(text, REMARK_TEXT_SIZE);
    sentence_add_from(&out, language, table, id, facts);
    buffer_string(&out);
}

struct remark remark_on_mistake(enum language language, struct mistake mistake)
{
    const struct mistake_wording *wording = &mistake_wordings[mistake.id];
    struct fact member = wording->choices != NULL
                             ? fact_word(wording->member, wording->choices[mistake.fact])
                             : fact_number(wording->member, mistake.fact);
    struct remark remark = {wording->id, .members = {member}};
    fill_in(remark.text, language, "mistake", remark.id, FACTS(member));
    fill_in(remark.advice, language, "advice", remark.id, FACTS(member));
    return remark;
}

static const char *kind_of_invisible(int32_t character)
{
    if (character == 0xFEFF) {
        return "byte_order_mark";
    }
    if (character == '\0' || character == '\033') {
        return character == '\0' ? "nul" : "escape";
    }
    if (character < 0xA0) {
        return "control";
    }
    bool is_space = character == 0xA0 || (character >= 0x2000 && character <= 0x200A) ||
                    character == 0x202F || character == 0x205F || character == 0x3000;
    return is_space ? "space" : "zero_width";
}

struct remark remark_on_pattern(enum language language, const struct report *report,
                                const struct pattern *pattern)
{
    struct remark mistakes[EXPLANATION_MISTAKES] = {0};
    for (int i = 0; i < pattern->mistake_count; i++) {
        mistakes[i] = remark_on_mistake(language, pattern->mistakes[i]);
    }
    struct fact covers = fact_number("covers", (long long)pattern->covers);
    struct fact steps = fact_if(pattern->steps > 0, fact_number("steps", pattern->steps));
    struct fact exceptions =
        fact_if(pattern->exceptions > 0, fact_number("exceptions", (long long)pattern->exceptions));
    struct fact color =
        fact_if(pattern->color != TURN_ANY, fact_word("color", turn_names[pattern->color]));
    struct fact except = fact_if(pattern->id == PATTERN_MISTAKES_ELSEWHERE,
                                 fact_word("except", pattern_ids[pattern->except]));
    struct fact kind = fact_if(pattern->id == PATTERN_INVISIBLE_CHARACTER,
                               fact_word("kind", kind_of_invisible(pattern->character)));

    struct remark remark = {pattern_ids[pattern->id],
                            .members = {covers, steps, exceptions, color, except, kind}};
    fill_in(remark.text, language, "pattern", remark.id,
            FACTS(covers, steps, exceptions, color, kind,
                  fact_number("failed", (long long)report->failed),
                  fact_word("what", mistakes[0].text),
                  fact_if(pattern->mistake_count > 1, fact_word("more", mistakes[1].text))));
    return remark;
}

static struct remark remark_on_warning(enum language language, const char *id,
                                       const struct board *board, struct fact member)
{
    struct remark remark = {id, .members = {member}, .board = board};
    fill_in(remark.text, language, "warning", id, FACTS(member));
    return remark;
}

int remarks_on_warnings(enum language language, const struct report *report,
                        struct remark remarks[WARNINGS_MAX])
{
    int count = 0;
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        if (report->warnings[layout] != NULL) {
            remarks[count++] = remark_on_warning(language, layout_ids[layout],
                                                 &report->warnings[layout]->board, NO_FACT);
        }
    }
    if (report->made_file != NULL) {
        remarks[count++] =
            remark_on_warning(language, "made_file", NULL, fact_quote("file", report->made_file));
    }
    if (report->ignores_input) {
        remarks[count++] = remark_on_warning(language, "unread_input", NULL, NO_FACT);
    }
    return count;
}
