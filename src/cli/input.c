#include "cli/input.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "os/files.h"
#include "os/terminal.h"

enum { NO_FILE = -1 };

bool read_option_flags(char **words, enum option_user user, struct flag *own,
                       struct option_values *values, struct failure *failure)
{
    struct field fields[OPTION_COUNT];
    struct flag flags[OPTION_COUNT + 1];
    struct problem problem;
    int count = 0;
    for (int i = 0, named = options_name_fields(user, fields, &problem); i < named; i++) {
        const struct option_row *row = &option_rows[fields[i].index];
        if (row->flag != NULL) {
            flags[count] = (struct flag){row->flag, .takes_value = row->kind != KIND_BOOLEAN};
            fields[count++] = (struct field){row->flag, fields[i].index, .problem = &problem};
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
        const char *text = flags[i].given && !flags[i].takes_value ? "" : flags[i].value;
        fields[i].value = (struct value){text != NULL ? VALUE_TEXT : 0, .start = text};
    }
    return options_read(fields, count, WORK_DEFAULT_LIMIT, values) ||
           failure_set_message(failure, &problem.message);
}

const char *read_seed(const char *given, char spare[RANDOM_SEED_SIZE])
{
    if (given != NULL) {
        return given;
    }
    if (!random_new_seed(spare)) {
        say_error("command.no_randomness", NO_FACTS);
        return NULL;
    }
    say_line(stderr, "command.new_seed", FACTS(fact_word("seed", spare)));
    return spare;
}

struct origin {
    struct fact name;
    int file;
    const char *argument; /* what is left of the text itself, if there is no file */
    bool has_failed;      /* so the input was cut short */
};

static size_t read_bytes(void *context, char *bytes, size_t size)
{
    struct origin *origin = context;
    /* Whoever feeds us may be waiting for the answers so far. main() reports a failure. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        origin->has_failed = true;
        return 0;
    }
    if (origin->file == NO_FILE) {
        size_t length = strlen(origin->argument) < size ? strlen(origin->argument) : size;
        memcpy(bytes, origin->argument, length);
        origin->argument += length;
        return length;
    }
    ptrdiff_t length = file_read(origin->file, bytes, size);
    if (length < 0) {
        say_error("input.cannot_read", FACTS(origin->name, fact_errno("error", errno)));
        origin->has_failed = true;
    }
    return length < 0 ? 0 : (size_t)length;
}

/* Where the library's words speak of a request's fields, the command speaks of its flags. `number`
 * is that of a board in JSON, where many may share a line, or else 0. */
static bool fail_item(const struct origin *origin, struct source *source, size_t number)
{
    const struct problem *problem = source->problem;
    need_memory(problem->reason != REASON_OUT_OF_MEMORY);
    const char *key = problem->reason == REASON_UNKNOWN_FIELD ? "input.other_field"
                      : problem->reason == REASON_OTHER_SIZE  ? "input.other_size"
                                                              : "input.fault";
    long long line = source_line(source, source->next);
    return say_error(
        key, FACTS(origin->name, fact_if(!source->is_binary, fact_number("line", line)),
                   fact_if(number > 0, fact_number("board", (long long)number)),
                   problem_fact(problem, "found"), fact_message("fault", &problem->message)));
}

static bool take_all(const struct origin *origin, struct input *input, board_taker *take,
                     void *context)
{
    struct reader *reader = &input->reader;
    struct source *source = &reader->source;
    for (struct item item;;) {
        bool is_read = input_next(input, &item);
        if (origin->has_failed) {
            return false;
        }
        if (!is_read) {
            return fail_item(origin, source, 0);
        }
        if (reader->part == PART_END) {
            struct fact size = fact_number("expected", source->reading.size);
            return input->count > 0 || say_error("input.no_board", FACTS(origin->name, size));
        }
        if (!item_read(&item, input->count - 1, source->reading, source->problem)) {
            source->next = item.json.start;
            return fail_item(origin, source, input->count);
        }
        if (!take(context, &item)) {
            return false;
        }
    }
}

static bool read_all(struct origin *origin, struct reading reading, board_taker *take,
                     void *context)
{
    struct stream *stream = need_zeros(1, sizeof *stream);
    stream->read = read_bytes;
    stream->context = origin;
    struct input input = {0};
    struct problem problem;
    reader_open(&input.reader, "", reading, &problem);
    source_open_stream(&input.reader.source, stream);
    bool finished = take_all(origin, &input, take, context);
    buffer_free(&input.form);
    free(stream);
    return finished;
}

/* Whether a name that no file has was meant as a board, even a mistyped one. */
static bool is_written_board(const char *argument)
{
    struct source source = source_of(argument, (struct reading){CLASSIC_SIZE, true}, NULL);
    struct line line = {.end = argument};
    for (const char *next = argument; *next != '\0'; next = skip_line_end(NULL, line.end)) {
        if (line_read(&line, &source, next) == LINE_ROWS && line.cells >= CLASSIC_SIZE) {
            return true;
        }
    }
    return strspn(argument, "[{") > 0 && strpbrk(argument, "\"'") != NULL;
}

bool read_boards(const char *argument, struct reading reading, board_taker *take, void *context)
{
    struct origin origin = {fact_phrase("name", "input.standard_input"), .file = STANDARD_INPUT};
    if (strcmp(argument, "-") == 0) {
        if (terminal_is_attached(STANDARD_INPUT)) {
            say_line(stderr, "input.prompt", FACTS(fact_word("key", TERMINAL_END_KEY)));
        }
        return read_all(&origin, reading, take, context);
    }
    origin.file = file_open(argument, FILE_MODE_READ);
    if (origin.file != NO_FILE) {
        origin.name = fact_word("name", argument);
        bool finished = read_all(&origin, reading, take, context);
        file_close(origin.file);
        return finished;
    }
    /* Windows finds a name with quotes or bars in it invalid. */
    int reason = errno;
    bool is_no_name =
        reason == ENOENT || reason == ENOTDIR || reason == ENAMETOOLONG || reason == EINVAL;
    if (is_no_name && is_written_board(argument)) {
        origin.name = fact_phrase("name", "input.the_argument");
        origin.argument = argument;
        return read_all(&origin, reading, take, context);
    }
    return say_error("input.cannot_open",
                     FACTS(fact_word("name", argument), fact_errno("error", reason)));
}
