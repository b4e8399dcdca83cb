#include "cli/judge/selection.h"

#include "cli/input.h"
#include "lib/check/boards.h"

enum status selection_build(struct selection *selection, const struct flag *count,
                            const struct flag *seed, bool all)
{
    long extra = all ? CLASSIC_BOARDS : 0;
    if (all && count->given) {
        say_error("selection.all_and_count", NO_FACTS);
        return STATUS_BAD_USAGE;
    }
    if (seed->given && !count->given) {
        say_error("selection.seed_alone", NO_FACTS);
        return STATUS_BAD_USAGE;
    }
    struct failure failure;
    if (!flag_number(count, 0, CLASSIC_BOARDS, &extra, &failure)) {
        return console_bad_usage(&failure);
    }
    char spare[RANDOM_SEED_SIZE];
    const char *seed_text = extra > 0 && !all ? read_seed(seed->value, spare) : "";
    if (seed_text == NULL) {
        return STATUS_FAILED;
    }
    selection->table = table_build();
    selection->suite.table = selection->table;
    need_memory(selection->table != NULL && boards_add_chosen(&selection->suite));
    need_memory(extra == 0 || boards_add_random(&selection->suite, (size_t)extra, seed_text));
    return STATUS_DONE;
}

void selection_free(struct selection *selection)
{
    suite_free(&selection->suite);
    table_free(selection->table);
}
