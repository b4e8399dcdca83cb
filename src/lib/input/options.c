#include "lib/input/options.h"

#define ROW(type, member, flag_name, who, ...)                                                     \
    {#member,        flag_name,  offsetof(struct option_values, member), .kind = KIND_##type,      \
     .users = (who), __VA_ARGS__},

const struct option_row option_rows[OPTION_COUNT] = {OPTION_ROWS(ROW)};

/* One field of a request holds its board or its boards. */
#define USES(type, member, flag, users, ...) +(((users)&FOR_SOLVE) != 0) /* NOLINT */
_Static_assert(1 OPTION_ROWS(USES) <= FIELDS_MAX, "raise FIELDS_MAX");

int options_name_fields(enum option_user user, struct field *fields, struct problem *problem)
{
    int count = 0;
#pragma GCC unroll 32
    for (int i = 0; i < OPTION_COUNT; i++) {
        if ((option_rows[i].users & user) != 0) {
            fields[count++] = (struct field){option_rows[i].name, i, .problem = problem};
        }
    }
    return count;
}

static bool read_option(const struct field *field, long long max_nodes,
                        struct option_values *values)
{
    const struct option_row *row = &option_rows[field->index];
    void *member = (char *)values + row->offset;
    if (row->kind == KIND_FIELD) {
        *(struct field *)member = *field;
        return true;
    }
    bool has_flag_max = field->name == row->flag && row->flag_max != 0;
    long long max = has_flag_max ? row->flag_max : row->max != 0 ? row->max : max_nodes;
    return row->kind == KIND_BOOLEAN  ? field_read_boolean(field, member)
           : row->kind == KIND_CHOICE ? field_read_choice(field, row->choices, (int)max, member)
                                      : field_read_number(field, row->min, max, member);
}

bool options_read(const struct field *fields, int count, long long max_nodes,
                  struct option_values *values)
{
    *values = (struct option_values){.size = CLASSIC_SIZE, .max_nodes = max_nodes, .count = 1};
    values->steps = values->min_steps = values->max_steps = STEPS_NOT_GIVEN;
    bool is_valid = true;
    for (int i = count - 1; i >= 0; i--) { /* backwards, so that the first fault is what stays */
        if (field_is_given(&fields[i]) || option_rows[fields[i].index].kind == KIND_FIELD) {
            values->reading.has_turn |= fields[i].index == OPTION_turn;
            is_valid &= read_option(&fields[i], max_nodes, values);
        }
    }
    values->reading.size = (int)values->size;
    return is_valid;
}

struct render_options options_for_render(const struct option_values *values)
{
    return (struct render_options){
        .moves = values->include_moves,
        .stats = values->include_stats,
        .trace = values->include_trace,
        .algorithm = (enum algorithm)values->algorithm,
        .board = values->include_board,
        .turn = (enum turn)values->turn,
    };
}

bool options_read_filter(const struct option_values *values, struct puzzle_filter *filter,
                         struct problem *problem)
{
    *filter = (struct puzzle_filter){.unique = values->unique, .size = (int)values->size};
    enum range_fault fault =
        puzzle_filter_set_range(filter, values->steps, values->min_steps, values->max_steps);
    return problem_check_range(problem, fault);
}
