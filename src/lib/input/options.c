#include "lib/input/options.h"

#include "lib/problem/problem.h"

#define ROW(type, member, spelling, flag_spelling, who, ...)                                       \
    {spelling,       flag_spelling, offsetof(struct option_values, member), .kind = KIND_##type,   \
     .users = (who), __VA_ARGS__},

const struct option_row option_rows[OPTION_COUNT] = {OPTION_ROWS(ROW)};

/* One field of a request holds its board or its boards. */
#define USES(kind, member, name, flag, users, ...) +(((users)&FOR_SOLVE) != 0) /* NOLINT */
_Static_assert(1 OPTION_ROWS(USES) <= FIELDS_MAX, "raise FIELDS_MAX");

int options_name_fields(enum option_user user, struct field *fields)
{
    int count = 0;
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if ((row->users & user) != 0) {
            fields[count++] = (struct field){.name = row->name};
        }
    }
    return count;
}

static bool read_option(const struct option_row *row, const struct field *field,
                        long long max_nodes, void *member, struct problem *problem)
{
    switch (row->kind) {
    case KIND_BOOLEAN:
        return field_read_boolean(field, member, problem);
    case KIND_CHOICE:
        return field_read_choice(field, row->choices, (int)row->max + 1, member, problem);
    case KIND_TEXT:
        *(const char **)member = field_string(field);
        return true;
    case KIND_FIELD:
        *(const struct field **)member = field;
        return true;
    case KIND_NUMBER:
    case KIND_WORK:
        break;
    }
    *(long long *)member = row->kind == KIND_WORK ? max_nodes : row->initial;
    long long max = row->kind == KIND_WORK ? max_nodes : row->max;
    bool has_flag_max = field->name == row->flag && row->flag_max != 0;
    return field_read_number(field, row->min, has_flag_max ? row->flag_max : max, member, problem);
}

bool options_read(enum option_user user, const struct field *fields, long long max_nodes,
                  struct option_values *values, struct problem *problem)
{
    *values = (struct option_values){0};
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if ((row->users & user) != 0 &&
            !read_option(row, fields++, max_nodes, (char *)values + row->offset, problem)) {
            return false;
        }
    }
    return true;
}

bool options_read_size(enum option_user user, const struct field *fields, int *size,
                       struct problem *problem)
{
    long long value = CLASSIC_SIZE;
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        bool taken = (row->users & user) != 0;
        if (taken && row->offset == offsetof(struct option_values, size) &&
            !read_option(row, fields, 0, &value, problem)) {
            return false;
        }
        fields += taken;
    }
    *size = (int)value;
    return true;
}

bool options_read_filter(const struct option_values *values, struct puzzle_filter *filter,
                         struct problem *problem)
{
    *filter = (struct puzzle_filter){.unique = values->unique, .size = (int)values->size};
    return problem_check_range(
        problem,
        puzzle_filter_set_range(filter, values->steps, values->min_steps, values->max_steps));
}
