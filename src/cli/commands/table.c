#include "lib/search/table.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "os/flags.h"

static void print_answers(const struct table *table, struct board board)
{
    char letters[CLASSIC_CELLS];
    board_letters(board, letters);
    printf("%.16s %d %d %d\n", letters, table_steps(table, board, TURN_ANY),
           table_steps(table, board, TURN_BLACK), table_steps(table, board, TURN_WHITE));
}

enum status command_table(char **words)
{
    struct failure failure;
    if (!say_read_flags(words, NULL, 0, &failure) ||
        !flags_expect_end(words, "table.no_words", &failure)) {
        return console_bad_usage(&failure);
    }
    struct table *table = table_build();
    need_memory(table != NULL);
    for (uint32_t number = 0; number < CLASSIC_BOARDS; number++) {
        print_answers(table, table_board(table, number));
    }
    table_free(table);
    return STATUS_DONE;
}
