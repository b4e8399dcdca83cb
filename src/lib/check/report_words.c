#include "lib/check/report_words.h"

#include "lib/problem/sentence.h"

const struct verdict_wording verdict_wordings[VERDICT_COUNT] = {
    [VERDICT_WRONG] = {"wrong_answer", "wrong answer"},
    [VERDICT_NO_OUTPUT] = {"no_output", "no output"},
    [VERDICT_NOT_A_NUMBER] = {"not_a_number", "not a number"},
    [VERDICT_EXIT_STATUS] = {"error_exit", "error exit"},
    [VERDICT_CRASH] = {"crash", "crash"},
    [VERDICT_TIME_OUT] = {"time_out", "time-out"},
    [VERDICT_FLOOD] = {"flood", "flood of output"},
};

const char *const layout_ids[LAYOUT_COUNT] = {"plain", "crlf", "trailing_spaces",
                                              "no_final_newline"};

const char *const finding_ids[FINDING_STOPPED + 1] = {
    [FINDING_NOT_NEEDED] = "not_needed", [FINDING_FOUND] = "found",
    [FINDING_UNKNOWN] = "unknown",       [FINDING_UNDECIDED] = "undecided",
    [FINDING_STOPPED] = "stopped",
};

/* One value of a fact: as a JSON member has it, and as a sentence does. */
struct choice {
    const char *word;
    const char *phrase;
};

static const struct choice colors[] = {
    [COLOR_BLACK] = {"B", "Black"}, [COLOR_WHITE] = {"W", "White"}};

static const struct choice lines[] = {
    [MISSED_FALLING_DIAGONAL] = {"falling_diagonal", "the diagonal from the top left is"},
    [MISSED_RISING_DIAGONAL] = {"rising_diagonal", "the diagonal from the top right is"},
    [MISSED_DIAGONALS] = {"diagonals", "both diagonals are"},
    [MISSED_ROWS] = {"rows", "the rows are"},
    [MISSED_COLUMNS] = {"columns", "the columns are"},
    [MISSED_LAST_ROW] = {"last_row", "the last row is"},
    [MISSED_LAST_COLUMN] = {"last_column", "the last column is"},
    [MISSED_LAST_ROW_AND_COLUMN] = {"last_row_and_column", "the last row and column are"},
    [MISSED_FIRST_ROW] = {"first_row", "the first row is"},
    [MISSED_FIRST_COLUMN] = {"first_column", "the first column is"},
    [MISSED_FIRST_ROW_AND_COLUMN] = {"first_row_and_column", "the first row and column are"},
    [MISSED_SECOND_ROW] = {"second_row", "the second row is"},
    [MISSED_THIRD_ROW] = {"third_row", "the third row is"},
    [MISSED_SECOND_COLUMN] = {"second_column", "the second column is"},
    [MISSED_THIRD_COLUMN] = {"third_column", "the third column is"},
};

static const struct choice edges[] = {
    [EDGES_ROW_ENDS] = {"row_ends", "ends of the rows"},
    [EDGES_OPPOSITE] = {"opposite", "opposite edges"},
    [EDGES_TOP_LEFT] = {"top_left", "first row and column"},
    [EDGES_BOTTOM_RIGHT] = {"bottom_right", "last row and column"},
};

/* A stone slides against the blank's heading. */
static const struct choice directions[] = {
    [HEADING_UP] = {"down", "down"},
    [HEADING_DOWN] = {"up", "up"},
    [HEADING_LEFT] = {"right", "right"},
    [HEADING_RIGHT] = {"left", "left"},
};

static const char *const wrap_advice[] = {
    [EDGES_ROW_ENDS] =
        "The end of a row does not touch the start of the next. Check the column too.",
    [EDGES_OPPOSITE] = "Opposite edges do not touch. Keep both the row and the column from 0 to 3.",
    [EDGES_TOP_LEFT] = ("Test that the row and the column are at least 0. In Python an index of -1 "
                        "is no error: it means the last row or column."),
};

/* In a name, ${what} stands for the fact. A member with no choices is a number. */
static const struct mistake_wording {
    const char *id;
    const char *name;
    const char *advice;
    const char *member;
    const struct choice *choices;
} mistake_wordings[MISTAKE_COUNT] = {
    [MISTAKE_WON_AT_START] =
        {"won_at_start", "a won board is not seen at the start",
         .advice = "A board that already has a line takes 0 steps. Test it before the first move."},
    [MISTAKE_BLANK_SWAP] =
        {"blank_swap", "a blank swaps with a blank",
         .advice = "Only a stone may move. Test that the cell holds the mover's colour, and not "
                   "just that it differs from the colour that moved last."},
    [MISTAKE_PASS] =
        {"pass", "a blocked side passes",
         .advice = "There is no pass. When the side to move has no move, that line of play ends."},
    [MISTAKE_ONE_STARTER] =
        {"one_starter", "only ${what} ever starts",
         "Either colour may start. Search once for each, and take the smaller answer. If you do, "
         "see that nothing left from one search, such as its visited set, stops the other.",
         "color", colors},
    [MISTAKE_STARTER_FALLBACK] =
        {"starter_fallback", "the other colour starts only when ${what} finds no win",
         "The colour that is tried second may win sooner. Search once for each, and take the "
         "smaller answer.",
         "color", colors},
    [MISTAKE_NO_ALTERNATION] =
        {"no_alternation", "colours need not alternate",
         .advice = "Black and White take turns. Keep whose turn it is in the search's state."},
    [MISTAKE_ONE_COLOR_MOVES] =
        {"one_color_moves", "the colour that starts makes every move",
         .advice =
             "Black and White take turns. Hand the turn to the other colour after each step."},
    [MISTAKE_MISSED_LINE] = {"missed_line", "${what} missed",
                             "Ten lines win: four rows, four columns and both long diagonals.",
                             "lines", lines},
    [MISTAKE_ONE_COLOR_WINS] = {"one_color_wins", "only ${what}'s lines count",
                                "Four of either colour win, whoever started.", "color", colors},
    [MISTAKE_EDGE_WRAP] = {"edge_wrap", "a move wraps round the edge", NULL, "edges", edges},
    [MISTAKE_TIGHT_BOUNDS] =
        {"tight_bounds", "the bounds test shuts out the ${what}",
         "All 16 cells are on the board. Check for < where <= belongs, and whether you count "
         "from 0 or from 1.",
         "edges", edges},
    [MISTAKE_MISSED_DIRECTION] =
        {"missed_direction", "no stone ever slides ${what}",
         "A stone may slide in four directions. Check the table of offsets, and the loop over it.",
         "direction", directions},
    [MISTAKE_ONE_BLANK] = {"one_blank", "only one of the two blanks is used",
                           .advice =
                               "There are two blanks. At every step, try the neighbours of both."},
    [MISTAKE_OFF_BY_ONE] =
        {"off_by_one", "the answer is one too ${what}",
         "Count the moves, not the boards: a won board takes 0 steps, and each move adds 1.",
         .member = "offset"},
    [MISTAKE_DEPTH_LIMIT] =
        {"depth_limit", "it finds no win beyond some depth",
         "The depth limit may be too low: the hardest boards take 7 steps. If the search "
         "does go that deep, look at what it does beyond that depth.",
         .member = "limit"},
    [MISTAKE_VISITED_IGNORES_TURN] =
        {"visited_ignores_turn", "the visited set ignores whose turn it is",
         .advice = "The same board with the other colour to move is another position. Put the "
                   "turn in the key."},
    [MISTAKE_VISITED_IGNORES_DEPTH] =
        {"visited_ignores_depth", "the visited set ignores the depth",
         .advice = "A depth-first search may meet a position by a long way first. Keep the depth "
                   "with it, and go on when you come to it in fewer steps; or drop the set."},
    [MISTAKE_FIRST_WIN] =
        {"first_win", "a depth-first search returns the first win that it meets",
         .advice = "That win need not be the shortest. Raise the depth limit one step at a time, "
                   "or search breadth first, taking from the front of a queue."},
};

#define THESE "${covers} of the ${failed:failure}"

static const struct choice pattern_wordings[PATTERN_COUNT] = {
    [PATTERN_SAME_OUTPUT] = {"same_output",
                             "It printed the same number for every board. See that it reads the "
                             "board from standard input."},
    [PATTERN_EXTRA_OUTPUT] = {"extra_output",
                              "In " THESE ", the last number printed is right, but there is other "
                              "text. Print the number alone."},
    [PATTERN_NONZERO_EXIT] = {"nonzero_exit",
                              "In " THESE
                              ", it printed the right answer, but its exit status was not 0. "
                              "A judge counts that as an error, so end main with return 0."},
    [PATTERN_TOO_SLOW] = {"too_slow", "In " THESE ", it passed the time limit."},
    [PATTERN_BLOCKED_STARTER] =
        {"blocked_starter",
         "In " THESE ", <${color}|one colour> cannot move at the start. See what your search "
         "returns when it has no move to try: a function that ends without a return gives any "
         "number, or crashes."},
    [PATTERN_MISTAKES_ELSEWHERE] = {"mistakes_elsewhere",
                                    "On all other boards, with " THESE ", it answers just as if "
                                    "${what}<, and ${more}>."},
    [PATTERN_NEARLY_EXPLAINED] = {"nearly_explained",
                                  "On all but ${exceptions:board}, and in " THESE
                                  ", it answers just as if ${what}. Look at that first."},
    [PATTERN_WON_BOARD] = {"won_board",
                           "In " THESE ", the board is already won and takes 0 steps."},
    [PATTERN_NEEDS_STARTER] = {"needs_starter",
                               "In " THESE ", every shortest solution starts with ${color}."},
    [PATTERN_DEEP_BOARDS] = {"deep_boards",
                             "Every board that fails takes at least ${steps:step}. Look at what a "
                             "longer search brings into play, such as a limit or a visited set."},
    [PATTERN_NEVER_TOO_LOW] = {"never_too_low",
                               "No answer is too low, and in " THESE " it is too high. It may "
                               "overlook a move or a line, or skip positions that it needs."},
    [PATTERN_NEVER_TOO_HIGH] = {"never_too_high",
                                "No answer is too high, and in " THESE
                                " it is too low. It may make "
                                "an illegal move, see a line that is not there, or give up."},
};

#define MISREADS "It fails on a board that it otherwise gets right when "

static const char *const layout_warnings[LAYOUT_COUNT] = {
    [LAYOUT_CRLF] = MISREADS "the lines end in CR LF, as they often do in judges' data. Skip all "
                             "white space when you read.",
    [LAYOUT_TRAILING_SPACES] = MISREADS "the rows end in spaces, as some do in judges' data. Skip "
                                        "all white space when you read.",
    [LAYOUT_NO_FINAL_NEWLINE] =
        MISREADS "the last row has no line end, as in much of judges' data. "
                 "Do not cut off a line's last character unseen.",
};

static const char made_file_warning[] =
    "It printed nothing, and the file ${file} was written meanwhile. For a program that opens "
    "files, give their names with --input-file and --output-file.";

struct remark remark_on_mistake(struct mistake mistake)
{
    const struct mistake_wording *wording = &mistake_wordings[mistake.id];
    struct remark remark = {wording->id, .advice = wording->advice};
    if (mistake.id == MISTAKE_EDGE_WRAP) {
        remark.advice = wrap_advice[mistake.fact];
    }
    struct fact member = fact_number(wording->member, mistake.fact);
    const char *phrase = mistake.fact > 0 ? "high" : "low";
    if (wording->choices != NULL) {
        member = fact_word(wording->member, wording->choices[mistake.fact].word);
        phrase = wording->choices[mistake.fact].phrase;
    }
    sentence_write(wording->name, FACTS(fact_word("what", phrase)), remark.text,
                   sizeof remark.text);
    facts_write_members(FACTS(member), remark.members, sizeof remark.members);
    return remark;
}

struct remark remark_on_pattern(const struct report *report, const struct pattern *pattern)
{
    struct remark mistakes[EXPLANATION_MISTAKES] = {0};
    for (int i = 0; i < pattern->mistake_count; i++) {
        mistakes[i] = remark_on_mistake(pattern->mistakes[i]);
    }
    bool has_color = pattern->color != TURN_ANY;
    const struct choice *color = &colors[pattern->color == TURN_WHITE ? COLOR_WHITE : COLOR_BLACK];
    struct fact covers = fact_number("covers", (long long)pattern->covers);
    struct fact steps = fact_if(pattern->steps > 0, fact_number("steps", pattern->steps));
    struct fact exceptions =
        fact_if(pattern->exceptions > 0, fact_number("exceptions", (long long)pattern->exceptions));

    struct remark remark = {.id = pattern_wordings[pattern->id].word};
    sentence_write(pattern_wordings[pattern->id].phrase,
                   FACTS(covers, steps, exceptions,
                         fact_number("failed", (long long)report->failed),
                         fact_if(has_color, fact_word("color", color->phrase)),
                         fact_word("what", mistakes[0].text),
                         fact_if(pattern->mistake_count > 1, fact_word("more", mistakes[1].text))),
                   remark.text, sizeof remark.text);
    facts_write_members(FACTS(covers, steps, exceptions,
                              fact_if(has_color, fact_word("color", color->word)),
                              fact_if(pattern->id == PATTERN_MISTAKES_ELSEWHERE,
                                      fact_word("except", pattern_wordings[pattern->except].word))),
                        remark.members, sizeof remark.members);
    return remark;
}

static struct remark remark_of(const char *id, const char *pattern, struct fact fact)
{
    struct remark remark = {.id = id};
    sentence_write(pattern, FACTS(fact), remark.text, sizeof remark.text);
    facts_write_members(FACTS(fact), remark.members, sizeof remark.members);
    return remark;
}

static struct remark remark_on_layout(const struct result *run)
{
    char letters[CLASSIC_SIZE][CLASSIC_SIZE + 1] = {{0}};
    const char *rows[CLASSIC_SIZE];
    for (int row = 0; row < CLASSIC_SIZE; row++) {
        board_row_letters(run->board, row, letters[row]);
        rows[row] = letters[row];
    }
    return remark_of(layout_ids[run->layout], layout_warnings[run->layout],
                     fact_list("board", rows, CLASSIC_SIZE));
}

int remarks_on_warnings(const struct report *report, struct remark remarks[LAYOUT_COUNT])
{
    int count = 0;
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        if (report->warnings[layout] != NULL) {
            remarks[count++] = remark_on_layout(report->warnings[layout]);
        }
    }
    if (report->made_file != NULL) {
        remarks[count++] =
            remark_of("made_file", made_file_warning, fact_quote("file", report->made_file));
    }
    return count;
}
