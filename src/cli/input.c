#include "cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/input_json.h"
#include "lib/input/board_problem.h"
#include "lib/input/board_text.h"
#include "lib/input/json_find.h"
#include "lib/input/reader.h"

static bool fail_text(struct source *source, struct draft *error, bool holds_start)
{
    size_t line = error->line;
    if (holds_start) {
        board_text_try_other_sizes(source_text(source), error);
    }
    struct problem problem;
    error->line = 0;
    problem_set_bad_board(&problem, error);
    return console_fail("%s:%zu: %s%s", source->name, line,
                        message_text(&problem.message, say_language(stderr)).text,
                        source_hint_for(&problem));
}

/* Reads more behind the text, and drops what lies before it unless the start is to be kept. */
static bool read_on(struct source *source, struct text *text, bool keeps_start)
{
    size_t taken = (size_t)(text->next - source_text(source).next);
    source->used += keeps_start ? 0 : taken;
    if (!source_read(source)) {
        return false;
    }
    *text = source_text(source);
    text->next += keeps_start ? taken : 0;
    return true;
}

static bool read_text(struct source *source)
{
    struct board_reader reader;
    board_reader_start(&reader, source->input->size);
    reader.boards_read = source->boards;
    reader.scanner.lines_ended = source->lines_ended;

    struct text text = source_text(source);
    for (bool going = true, holds_start = true; going;) {
        struct board board;
        struct draft error;
        switch (board_reader_next(&reader, &text, &board, &error)) {
        case READ_BOARD:
            going = source_pass_on(source, &board);
            break;
        case READ_MORE:
            /* While it is short, the text is kept, to see if it suits another size. */
            holds_start = holds_start && source->held.length < SOURCE_START_MAX;
            going = read_on(source, &text, holds_start);
            break;
        case READ_ERROR:
            return fail_text(source, &error, holds_start);
        case READ_END:
            return source->boards > 0 ||
                   console_fail("%s: found no board; expected %d rows of B, W and O", source->name,
                                reader.size);
        }
    }
    return false;
}

static bool read_source(struct source *source)
{
    bool finished = input_read_json(source) && read_text(source);
    buffer_free(&source->held);
    return finished;
}

/* Whether a name that no file has was meant as a board, even a mistyped one. */
static bool is_written_board(const char *argument)
{
    struct text text = text_of(argument, strlen(argument), TEXT_UTF8);
    struct text_line line = {0};
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        text_line_add(&line, found);
    }
    size_t cells = line.length - line.strays;
    bool mostly_cells =
        cells >= BOARD_SIZE_MIN && cells >= 3 * line.strays && 2 * line.stones >= cells;
    return mostly_cells || line.stones >= 2 * CLASSIC_STONES - 1 || json_opens(argument);
}

bool input_read(const struct input *input, const char *argument)
{
    if (strcmp(argument, "-") == 0) {
        if (isatty(STDIN_FILENO)) {
            fputs("Type or paste a board: rows of B (black), W (white) and O (blank), or one line\n"
                  "such as BWBO/WBWB/BWBW/WBWO. Ctrl-D ends; fourline --help says more.\n",
                  stderr);
        }
        return read_source(
            &(struct source){.input = input, .name = "standard input", .file = STDIN_FILENO});
    }
    int file = open(argument, O_RDONLY);
    if (file >= 0) {
        bool finished =
            read_source(&(struct source){.input = input, .name = argument, .file = file});
        close(file);
        return finished;
    }
    int reason = errno;
    if ((reason == ENOENT || reason == ENOTDIR || reason == ENAMETOOLONG) &&
        is_written_board(argument)) {
        struct source source = {
            .input = input, .name = "the argument", .file = -1, .complete = true};
        return buffer_add_text(&source.held, argument) != NULL ? read_source(&source)
                                                               : console_fail_no_memory();
    }
    return console_fail(
        "cannot open '%s': %s; expected a file, a board or a command (see fourline --help)",
        argument, strerror(reason));
}
