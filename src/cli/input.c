#include "cli/input.h"

#include <errno.h>

#include "cli/console.h"
#include "lib/input/input.h"
#include "os/files.h"
#include "os/terminal.h"

enum { CHUNK_SIZE = 64 * 1024, NO_FILE = -1 };

bool read_option_flags(char **words, enum option_user user, struct flag *own,
                       struct option_values *values, struct failure *failure)
{
    struct flag flags[OPTION_COUNT + 1];
    int count = 0;
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if ((row->users & user) != 0 && row->flag != NULL) {
            flags[count++] = (struct flag){row->flag, .takes_value = row->kind != KIND_BOOLEAN};
        }
    }
    if (own != NULL) {
        flags[count] = *own;
    }
    if (!say_read_flags(words, flags, count + (own != NULL), failure)) {
        return false;
    }
    if (own != NULL) {
        *own = flags[count];
    }
    /* A flag with no value means what a query's parameter with none does. */
    struct field fields[OPTION_COUNT] = {0};
    struct field *field = fields;
    const struct flag *flag = flags;
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if ((row->users & user) != 0 && row->flag != NULL) {
            field->name = row->flag;
            field->text = flag->given && !flag->takes_value ? "" : flag->value;
            flag++;
        }
        field += (row->users & user) != 0;
    }
    struct problem problem;
    return options_read(user, fields, WORK_DEFAULT_LIMIT, values, &problem) ||
           failure_set_message(failure, &problem.message);
}

struct reading {
    struct fact name;
    int file;
    const char *argument; /* the text itself, if there is no file */
    struct input input;
};

static bool feed(struct reading *reading)
{
    /* Whoever feeds us may be waiting for the answers so far. main() reports a failure. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return false;
    }
    char chunk[CHUNK_SIZE];
    const char *bytes = reading->file != NO_FILE ? chunk : reading->argument;
    ptrdiff_t length = reading->file != NO_FILE ? file_read(reading->file, chunk, sizeof chunk)
                                                : (ptrdiff_t)strlen(bytes);
    if (length < 0) {
        return say_error("input.cannot_read", FACTS(reading->name, fact_errno("error", errno)));
    }
    reading->argument = "";
    return input_feed(&reading->input, bytes, (size_t)length) || console_fail_no_memory();
}

/* Where the library's words speak of a request's fields, the command speaks of its flags. */
static bool fail_item(const struct reading *reading, const struct item *item,
                      const struct problem *problem)
{
    if (problem->reason == REASON_OUT_OF_MEMORY) {
        return console_fail_no_memory();
    }
    if (problem->reason == REASON_ROW_COUNT && item->line == 0) {
        return say_error("input.no_board", FACTS(reading->name, problem_fact(problem, "expected")));
    }
    const char *key = "input.fault";
    if (problem->reason == REASON_UNKNOWN_FIELD || problem->reason == REASON_WRONG_TYPE) {
        key = problem->reason == REASON_WRONG_TYPE ? "input.wrong_type" : "input.other_field";
    } else if (problem->reason == REASON_OTHER_SIZE) {
        key = "input.other_size";
    }
    return say_error(
        key,
        FACTS(reading->name, fact_if(item->line > 0, fact_number("line", (long long)item->line)),
              fact_if(item->number > 0, fact_number("board", (long long)item->number)),
              problem_fact(problem, "found"), fact_message("fault", &problem->message)));
}

static bool read_all(struct reading *reading, int size, board_taker *take, void *context)
{
    struct item item;
    struct problem problem;
    enum item_kind kind = ITEM_MORE;
    bool has_boards = false;
    input_start(&reading->input, size, NULL);
    while (kind == ITEM_BOARD ? take(context, &item.board) : kind == ITEM_MORE && feed(reading)) {
        kind = input_next(&reading->input, &item, &problem);
        has_boards |= kind == ITEM_BOARD;
    }
    input_free(&reading->input);
    if (kind == ITEM_BAD_BOARD || kind == ITEM_FAULT) {
        return fail_item(reading, &item, &problem);
    }
    return kind == ITEM_END &&
           (has_boards ||
            say_error("input.no_board", FACTS(reading->name, fact_number("expected", size))));
}

/* Whether a name that no file has was meant as a board, even a mistyped one. */
static bool is_written_board(const char *argument)
{
    struct text_line line;
    text_line_read(&line, text_of(argument, strlen(argument), TEXT_UTF8));
    size_t cells = line.length - line.strays;
    bool mostly_cells =
        cells >= BOARD_SIZE_MIN && cells >= 3 * line.strays && 2 * line.stones >= cells;
    bool like_json = strspn(argument, "[{") > 0 && strpbrk(argument, "\"'") != NULL;
    return mostly_cells || line.stones >= 2 * CLASSIC_STONES - 1 || like_json;
}

bool read_boards(const char *argument, int size, board_taker *take, void *context)
{
    struct reading reading = {fact_phrase("name", "input.standard_input"), .file = STANDARD_INPUT};
    if (strcmp(argument, "-") == 0) {
        if (terminal_is_attached(STANDARD_INPUT)) {
            say_line(stderr, "input.prompt", FACTS(fact_word("key", TERMINAL_END_KEY)));
        }
        return read_all(&reading, size, take, context);
    }
    reading.file = file_open(argument, FILE_MODE_READ);
    if (reading.file != NO_FILE) {
        reading.name = fact_word("name", argument);
        bool finished = read_all(&reading, size, take, context);
        file_close(reading.file);
        return finished;
    }
    /* Windows finds a name with quotes or bars in it invalid. */
    int reason = errno;
    bool is_no_name =
        reason == ENOENT || reason == ENOTDIR || reason == ENAMETOOLONG || reason == EINVAL;
    if (is_no_name && is_written_board(argument)) {
        reading.name = fact_phrase("name", "input.the_argument");
        reading.argument = argument;
        return read_all(&reading, size, take, context);
    }
    return say_error("input.cannot_open",
                     FACTS(fact_word("name", argument), fact_errno("error", reason)));
}
