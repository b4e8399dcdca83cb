#include "lib/search/bound.h"

int bound_by_lines(const struct position *position)
{
    cell_set blanks = position_blanks(*position);
    int best = STEPS_UNREACHABLE;
#pragma GCC unroll CLASSIC_LINES
    for (int i = 0; i < CLASSIC_LINES; i++) {
        cell_set line = board_line(CLASSIC_SIZE, i);
        int movers = cells_count(position->mover & line);
        int empty = ((blanks & line) != 0) + ((blanks & line) == blanks);

        /* The mover has the odd steps, and loses its first if no cell is free to enter. */
        int by_mover = 2 * (CLASSIC_SIZE - movers) + (empty == 0 ? 1 : -1);
        int by_waiter = 2 * (movers + empty);
        best = least(best, least(by_mover, by_waiter));
    }
    return best;
}

/* The blanks as a line sees them. */
struct blanks {
    const struct view *one;
    const struct view *other;
};

/* The steps left, in every lane and ready to subtract from. They are capped at `AMPLE`, which is
 * enough for any tour or cone, so that adding a cone's heights cannot overflow a lane. */
static inline lanes time_of(int steps)
{
    enum { AMPLE = 56 };
    return LANE_FLAGS + lanes_all(least(steps, AMPLE));
}

/* The moves that the blanks need if one takes the gaps before each cut, and the other the rest. */
static inline lanes tours_of(const struct gaps *gaps, const struct view *one,
                             const struct view *other)
{
    return gaps->tours[one->tours].before + (one->across << 8) + gaps->tours[other->tours].rest +
           other->across;
}

/* Every gap needs a visit from a blank, and each step moves one blank by one cell. This flags lane
 * 0 if one blank might do it all in time, and another lane if they might share the work. */
static inline lanes tours_that_fit(const struct gaps *gaps, struct blanks blanks, lanes time)
{
    return ((time - tours_of(gaps, blanks.one, blanks.other)) |
            (time - tours_of(gaps, blanks.other, blanks.one))) &
           LANE_FLAGS;
}

/* The hill rule. The finisher's stones must `gain` so much in height, each gain lowers a blank, and
 * a blank must stand on the `peak`. That takes 2 * (gain + peak - 1 - the blanks' heights) steps,
 * after the walk of a blank to the hill's foot. This tries it on the cones round each gap. */
static inline bool can_climb_each_gap(const struct target *target, struct blanks blanks, lanes time)
{
    const struct gaps *gaps = &geometry_gaps[target->gaps];
    lanes passed = gaps->flags;
#pragma GCC unroll CONES
    for (int cone = 0; cone < CONES; cone++) {
        lanes spare = time - gaps->costs[target->is_diagonal][cone] + target->stone_heights[cone] +
                      blanks.one->heights[cone] + blanks.other->heights[cone];
        passed &= (spare - blanks.one->beyond[cone]) | (spare - blanks.other->beyond[cone]);
    }
    return passed == gaps->flags;
}

/* The most by which a lane of `supplies` exceeds the cell's distance from it. */
static inline int height_of(const struct view *cell, lanes supplies)
{
    lanes above = LANE_FLAGS + supplies - cell->distances;
    int height = 0;
#pragma GCC unroll PEAK_MAX
    for (int level = 1; level <= PEAK_MAX; level++) {
        height += ((above - lanes_all(level)) & LANE_FLAGS) != 0;
    }
    return height;
}

/* The same rule for the hill of all gaps. Each gap is as high as its supply, which is its distance
 * from the finisher's nearest stone outside the line: the peak of its highest bare cone. */
static inline bool can_climb_all_gaps(const struct target *target, struct blanks blanks, int steps)
{
    lanes flags = geometry_gaps[target->gaps].flags;
    lanes supplies = flags >> 7;
    int peak = 1;
#pragma GCC unroll CONES
    for (int cone = 0; cone < CONES; cone++) {
        lanes bare = (LANE_FLAGS - target->stone_heights[cone]) & flags;
        supplies += bare >> 7;
        peak += bare != 0;
    }
    int gain = (int)(supplies * LANE_ONES >> 56); /* the top lane of this adds them all */
    int spare = steps - 2 * (gain + peak - 1);
    if (spare >= 0) { /* it is enough for a blank to come to the foot in time */
        lanes reach = LANE_FLAGS + supplies + lanes_all(spare);
        return (((reach - blanks.one->distances) | (reach - blanks.other->distances)) & flags) != 0;
    }
    int heights = height_of(blanks.one, supplies) + height_of(blanks.other, supplies);
    return (2 * gain - 1 <= steps) & (spare + 2 * heights >= 0);
}

/* Whether one blank has time for all the gaps while the other comes beside their stretch. */
static inline bool can_help(const struct gaps *gaps, const struct view *worker,
                            const struct view *helper, int steps)
{
    int spare = steps - tour_alone(gaps, worker);
    return spare >= 0 &&
           ((LANE_FLAGS + lanes_all(spare + 1) - helper->distances) & gaps->stretch) != 0;
}

/* For a target whose gaps the blanks have no time to share. */
static bool can_fill_unshared(const struct target *target, struct blanks blanks,
                              const struct step *step, struct one_blank_game *game)
{
    const struct gaps *gaps = &geometry_gaps[target->gaps];
    if (can_help(gaps, blanks.one, blanks.other, step->left) ||
        can_help(gaps, blanks.other, blanks.one, step->left)) {
        return true;
    }
    return one_blank_can_fill(game, &step->position, step->left, target->line, target->gaps);
}

static inline void move_stone(struct target *target, const struct view *from, const struct view *to)
{
#pragma GCC unroll CONES
    for (int cone = 0; cone < CONES; cone++) {
        target->stone_heights[cone] += to->stone_heights[cone] - from->stone_heights[cone];
    }
}

bool targets_narrow(const struct targets *before, const struct step *step,
                    struct one_blank_game *game, struct targets *after)
{
    int steps = step->left;
    lanes time = time_of(steps);
    /* Only the finisher's moves change a target, so the other's counts as from a cell to itself. */
    int destination = step->move.to + (steps & 1) * (step->move.from - step->move.to);
    struct target *kept = after->list;
    const struct target *end = before->list + before->count;
    for (const struct target *old = before->list; old < end; old++) {
        const struct view *from = view_of(old->views, step->move.from);
        const struct view *to = view_of(old->views, destination);
        struct blanks blanks = {from, view_of(old->views, step->still_blank)};
        unsigned gaps = old->gaps ^ from->place ^ to->place;
        lanes tours = tours_that_fit(&geometry_gaps[gaps], blanks, time);
        if (tours != 0) {
            struct target target = *old;
            target.gaps = (uint8_t)gaps;
            move_stone(&target, from, to);
            if (can_climb_each_gap(&target, blanks, time) &&
                can_climb_all_gaps(&target, blanks, steps)) {
                *kept = target;
                bool can_share = tours >> 8 != 0;
                kept += can_share || can_fill_unshared(kept, blanks, step, game);
            }
        } else if (gaps == 0) {
            after->count = 0;
            return true;
        }
    }
    after->count = (int)(kept - after->list);
    return after->count > 0;
}

static struct blanks blanks_of(struct board board, const uint8_t *views)
{
    cell_set blanks = board_blanks(board);
    return (struct blanks){view_of(views, cells_first(blanks)), view_of(views, cells_last(blanks))};
}

static struct target target_of(struct board board, enum color finisher, int line)
{
    struct target target = {
        .views = views_of_line(board.size, line),
        .line = (uint8_t)line,
        .is_diagonal = line >= 2 * board.size,
    };
    cell_set gaps = board_line(board.size, line) & ~board_stones(board, finisher);
    for (; gaps != 0; gaps &= gaps - 1) {
        target.gaps |= (uint8_t)view_of(target.views, cells_first(gaps))->place;
    }
    return target;
}

static struct target with_stones(struct target target, cell_set stones)
{
    static const struct view far_away = {0};
    for (; stones != 0; stones &= stones - 1) {
        move_stone(&target, &far_away, view_of(target.views, cells_first(stones)));
    }
    return target;
}

static int shortest_tour(const struct target *target, struct blanks blanks)
{
    const struct gaps *gaps = &geometry_gaps[target->gaps];
    lanes one_leads = tours_of(gaps, blanks.one, blanks.other);
    lanes other_leads = tours_of(gaps, blanks.other, blanks.one);
    int shortest = STEPS_MAX;
    for (unsigned cuts = target->gaps; cuts != 0; cuts &= cuts - 1) {
        shortest = least(shortest, least((uint8_t)one_leads, (uint8_t)other_leads));
        one_leads >>= 8;
        other_leads >>= 8;
    }
    return shortest;
}

void survey_board(struct survey *survey, struct board board)
{
    survey->board = board;
    for (enum color color = COLOR_BLACK; color <= COLOR_WHITE; color++) {
        for (int line = 0; line < board_line_count(board.size); line++) {
            struct target target = target_of(board, color, line);
            int tour = shortest_tour(&target, blanks_of(board, target.views));
            survey->lines[color][line] = (struct surveyed_line){target, tour, false};
        }
    }
}

bool survey_targets(struct survey *survey, enum color starter, int steps, struct targets *targets)
{
    enum color finisher = steps % 2 == 1 ? starter : color_other(starter);
    targets->count = 0;
    for (int line = 0; line < board_line_count(survey->board.size); line++) {
        struct surveyed_line *surveyed = &survey->lines[finisher][line];
        if (surveyed->tour > steps) {
            continue;
        }
        struct target *target = &surveyed->target;
        if (!surveyed->has_heights) {
            *target = with_stones(*target, board_stones(survey->board, finisher));
            surveyed->has_heights = true;
        }
        struct blanks blanks = blanks_of(survey->board, target->views);
        if (can_climb_each_gap(target, blanks, time_of(steps)) &&
            can_climb_all_gaps(target, blanks, steps)) {
            targets->list[targets->count++] = *target;
        }
    }
    return targets->count > 0;
}

int survey_bound(struct survey *survey, enum turn turn)
{
    if (board_is_won(survey->board)) {
        return 0;
    }
    for (int steps = 1;; steps++) {
        for (enum color starter = COLOR_BLACK; starter <= COLOR_WHITE; starter++) {
            struct targets targets;
            if (turn_allows(turn, starter) && survey_targets(survey, starter, steps, &targets)) {
                return steps;
            }
        }
    }
}
