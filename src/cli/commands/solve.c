#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/draw.h"
#include "cli/flags.h"
#include "puzzle/reader.h"
#include "wire/render.h"

enum {
    CHUNK_SIZE = 64 * 1024,
    BOARDS_BEFORE_TABLE = 1000, /* fewer are searched in less time than the table takes to build */
};

enum { TURN, MOVES, ALGORITHM, STATS, JSON, FLAG_COUNT };

struct solving {
    enum turn turn;
    struct render_options options;
    bool json;
    struct table *table; /* NULL until it pays */
    size_t answered;
    struct buffer reply;
};

static bool find_solution(struct solving *solving, struct board board, struct solution *solution)
{
    struct render_options options = solving->options;
    /* The server always prunes by the table, so counting the same nodes takes it at once. */
    bool wants_table = options.algorithm == ALGORITHM_IDDFS &&
                       (options.stats || solving->answered >= BOARDS_BEFORE_TABLE);
    if (wants_table && solving->table == NULL) {
        solving->table = table_build();
        if (solving->table == NULL) {
            return false;
        }
    }
    if (wants_table && !options.moves && !options.stats) {
        solution->steps = table_steps(solving->table, board, solving->turn);
        return true;
    }
    return solver_solve(solving->table, options.algorithm, board, solving->turn, solution);
}

static bool print_json(struct solving *solving, struct board board, const struct solution *solution)
{
    solving->reply.length = 0;
    render_solution(&solving->reply, board, solution, solving->options);
    if (solving->reply.state != BUFFER_OK) {
        return console_fail_no_memory();
    }
    puts(buffer_string(&solving->reply));
    return true;
}

static void print_text(struct render_options options, struct board board,
                       const struct solution *solution)
{
    /* For a large file printf() would cost more than all the rest. */
    if (solution->steps == STEPS_NONE) {
        fputs("-1", stdout);
    } else {
        putchar_unlocked('0' + solution->steps);
    }
    if (options.stats) {
        printf(" (%s, %lu node%s)", algorithm_names[options.algorithm], solution->nodes,
               solution->nodes == 1 ? "" : "s");
    }
    putchar_unlocked('\n');
    if (options.moves) {
        draw_solution(board, solution);
    }
}

static bool answer(struct solving *solving, struct board board)
{
    struct solution solution;
    if (!find_solution(solving, board, &solution)) {
        return console_fail_no_memory();
    }
    solving->answered++;
    if (solving->json) {
        return print_json(solving, board, &solution);
    }
    print_text(solving->options, board, &solution);
    return true;
}

static bool read_more(int file, const char *name, unsigned char *chunk, struct text *text)
{
    /* Whoever feeds us may be waiting for the answers so far. main() reports a failure. */
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return false;
    }
    size_t kept = (size_t)(text->end - text->next);
    memmove(chunk, text->next, kept);
    ssize_t length = read(file, chunk + kept, CHUNK_SIZE - kept);
    if (length < 0) {
        return console_fail("cannot read %s: %s", name, strerror(errno));
    }
    text->next = chunk;
    text->end = chunk + kept + length;
    text->complete = length == 0;
    return true;
}

static bool solve_stream(struct solving *solving, int file, const char *name)
{
    unsigned char chunk[CHUNK_SIZE];
    struct text text = {.next = chunk, .end = chunk};
    struct board_reader reader = {0};
    size_t answered_before = solving->answered;
    for (bool going = true; going;) {
        struct board board;
        struct board_error error;
        switch (board_reader_next(&reader, &text, &board, &error)) {
        case READ_BOARD:
            going = answer(solving, board);
            break;
        case READ_MORE:
            going = read_more(file, name, chunk, &text);
            break;
        case READ_ERROR:
            return console_fail("%s:%zu: %s", name, error.line, error.message);
        case READ_END:
            return solving->answered > answered_before ||
                   console_fail("%s: found no board; expected four rows of B, W and O", name);
        }
    }
    return false;
}

static bool solve_file(struct solving *solving, const char *path)
{
    if (strcmp(path, "-") == 0) {
        if (isatty(STDIN_FILENO)) {
            fputs("Type or paste a board: four rows of B (black), W (white) and O (blank), or one\n"
                  "line such as BWBO/WBWB/BWBW/WBWO. Ctrl-D ends; fourline --help says more.\n",
                  stderr);
        }
        return solve_stream(solving, STDIN_FILENO, "standard input");
    }
    int file = open(path, O_RDONLY);
    if (file < 0) {
        return console_fail(
            "cannot open '%s': %s; expected a file or a command (see fourline --help)", path,
            strerror(errno));
    }
    bool solved = solve_stream(solving, file, path);
    close(file);
    return solved;
}

enum status command_solve(char **words)
{
    struct flag flags[FLAG_COUNT] = {
        [TURN] = {"--turn", .takes_value = true},
        [MOVES] = {.name = "--moves"},
        [ALGORITHM] = {"--algorithm", .takes_value = true},
        [STATS] = {.name = "--stats"},
        [JSON] = {.name = "--json"},
    };
    int turn = TURN_ANY;
    int algorithm = ALGORITHM_IDDFS;
    if (!flags_read(words, flags, FLAG_COUNT) ||
        !flag_choice(&flags[TURN], turn_names, TURN_COUNT, &turn) ||
        !flag_choice(&flags[ALGORITHM], algorithm_names, ALGORITHM_COUNT, &algorithm)) {
        return STATUS_BAD_USAGE;
    }
    struct solving solving = {
        .turn = (enum turn)turn,
        .options = {flags[MOVES].given, flags[STATS].given, (enum algorithm)algorithm},
        .json = flags[JSON].given,
    };
    bool solved = words[0] != NULL || solve_file(&solving, "-");
    for (; solved && *words != NULL; words++) {
        solved = solve_file(&solving, *words);
    }
    table_free(solving.table);
    buffer_free(&solving.reply);
    return solved ? STATUS_DONE : STATUS_FAILED;
}
