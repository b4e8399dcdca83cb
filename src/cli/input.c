#include "cli/input.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "lib/input/input.h"
#include "os/files.h"
#include "os/terminal.h"

enum { NO_FILE = -1 };

bool read_option_flags(char **words, enum option_user user, struct flag *own,
                       struct option_values *values, struct failure *failure)
{
    struct field fields[OPTION_COUNT];
    struct flag flags[OPTION_COUNT + 1];
    int count = 0;
    for (int i = 0, named = options_name_fields(user, fields); i < named; i++) {
        const struct option_row *row = &option_rows[fields[i].index];
        if (row->flag != NULL) {
            flags[count] = (struct flag){row->flag, .takes_value = row->kind != KIND_BOOLEAN};
            fields[count++] = (struct field){.name = row->flag, .index = fields[i].index};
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
    for (int i = 0; i < count; i++) {
        fields[i].text = flags[i].given && !flags[i].takes_value ? "" : flags[i].value;
    }
    struct problem problem;
    return options_read(fields, count, WORK_DEFAULT_LIMIT, values, &problem) ||
           failure_set_message(failure, &problem.message);
}

struct reading {
    struct fact name;
    int file;
    const char *argument; /* what is left of the text itself, if there is no file */
    bool has_failed;      /* so the input was cut short */
};

static size_t read_bytes(void *context, char *bytes, size_t size)
{
    struct reading *reading = context;
    /* Whoever feeds us may be waiting for the answers so far. main() reports a failure. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        reading->has_failed = true;
        return 0;
    }
    if (reading->file == NO_FILE) {
        size_t length = strlen(reading->argument) < size ? strlen(reading->argument) : size;
        memcpy(bytes, reading->argument, length);
        reading->argument += length;
        return length;
    }
    ptrdiff_t length = file_read(reading->file, bytes, size);
    if (length < 0) {
        say_error("input.cannot_read", FACTS(reading->name, fact_errno("error", errno)));
        reading->has_failed = true;
    }
    return length < 0 ? 0 : (size_t)length;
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
    struct input input;
    struct item item;
    struct problem problem;
    enum item_kind kind = ITEM_BOARD;
    bool has_boards = false;
    bool going = true;
    struct stream *stream = malloc(sizeof *stream);
    if (stream == NULL) {
        return console_fail_no_memory();
    }
    stream->read = read_bytes;
    stream->context = reading;
    input_open(&input, size, stream);
    while (going && kind == ITEM_BOARD) {
        kind = input_next(&input, &item, &problem);
        going = !reading->has_failed && (kind != ITEM_BOARD || take(context, &item.board));
        has_boards |= kind == ITEM_BOARD;
    }
    input_close(&input);
    free(stream);
    if (!going) {
        return false;
    }
    if (kind != ITEM_END) {
        return fail_item(reading, &item, &problem);
    }
    return has_boards ||
           say_error("input.no_board", FACTS(reading->name, fact_number("expected", size)));
}

/* Whether a name that no file has was meant as a board, even a mistyped one. */
static bool is_written_board(const char *argument)
{
    struct text_line line;
    text_line_read(&line, text_of_string(argument));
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
