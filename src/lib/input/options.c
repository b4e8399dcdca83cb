#include "lib/input/options.h"

#include "lib/problem/problem.h"

#define ROW(type, member, flag_spelling, who, ...)                                                 \
    {#member,        flag_spelling, offsetof(struct option_values, member), .kind = KIND_##type,   \
     .users = (who), __VA_ARGS__},

const struct option_row option_rows[OPTION_COUNT] = {OPTION_ROWS(ROW)};

/* One field of a request holds its board or its boards. */
#define USES(kind, member, flag, users, ...) +(((users)&FOR_SOLVE) != 0) /* NOLINT */
_Static_assert(1 OPTION_ROWS(USES) <= FIELDS_MAX, "raise FIELDS_MAX");

const struct option_row *options_find(const char *name)
{
    const struct option_row *row = option_rows;
    while (row < option_rows + OPTION_COUNT &&
           ((*name | 0x20) != *row->name || !text_same_word(name, row->name))) {
        row++;
    }
    return row < option_rows + OPTION_COUNT ? row : NULL;
}

int options_name_fields(enum option_user user, struct field *fields)
{
    int count = 0;
#pragma GCC unroll 32
    for (int i = 0; i < OPTION_COUNT; i++) {
        if ((option_rows[i].users & user) != 0) {
            fields[count++] = (struct field){.name = option_rows[i].name, .index = i};
        }
    }
    return count;
}

static bool read_option(const struct field *field, long long max_nodes, void *member,
                        struct problem *problem)
{
    const struct option_row *row = &option_rows[field->index];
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
    long long max = row->kind == KIND_WORK ? max_nodes : row->max;
    bool has_flag_max = field->name == row->flag && row->flag_max != 0;
    return field_read_number(field, row->min, has_flag_max ? row->flag_max : max, member, problem);
}

bool options_read(const struct field *fields, int count, long long max_nodes,
                  struct option_values *values, struct problem *problem)
{
    *values = (struct option_values){0};
#pragma GCC unroll 32
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if (row->kind == KIND_NUMBER || row->kind == KIND_WORK) {
            *(long long *)((char *)values + row->offset) =
                row->kind == KIND_WORK ? max_nodes : row->initial;
        }
    }
    bool is_valid = true;
    for (const struct field *field = fields; field < fields + count; field++) {
        const struct option_row *row = &option_rows[field->index];
        if (field_is_given(field) || row->kind == KIND_FIELD) {
            struct problem later;
            values->has_turn |= field->index == OPTION_turn;
            is_valid &= read_option(field, max_nodes, (char *)values + row->offset,
                                    is_valid ? problem : &later);
        }
    }
    return is_valid;
}

bool options_read_filter(const struct option_values *values, struct puzzle_filter *filter,
                         struct problem *problem)
{
    *filter = (struct puzzle_filter){.unique = values->unique, .size = (int)values->size};
    return problem_check_range(
        problem,
        puzzle_filter_set_range(filter, values->steps, values->min_steps, values->max_steps));
}
