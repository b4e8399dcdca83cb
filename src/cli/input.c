#include "cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli/console.h"
#include "puzzle/reader.h"

enum { CHUNK_SIZE = 64 * 1024 };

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

static bool read_stream(const struct input *input, int file, const char *name)
{
    unsigned char chunk[CHUNK_SIZE];
    struct text text = {.next = chunk, .end = chunk};
    struct board_reader reader = {0};
    bool found_board = false;
    for (bool going = true; going;) {
        struct board board;
        struct board_error error;
        switch (board_reader_next(&reader, &text, &board, &error)) {
        case READ_BOARD:
            found_board = true;
            going = input->take_board(input->context, board);
            break;
        case READ_MORE:
            going = read_more(file, name, chunk, &text);
            break;
        case READ_ERROR:
            return console_fail("%s:%zu: %s", name, error.line, error.message);
        case READ_END:
            return found_board ||
                   console_fail("%s: found no board; expected four rows of B, W and O", name);
        }
    }
    return false;
}

bool input_read(const struct input *input, const char *path)
{
    if (strcmp(path, "-") == 0) {
        if (isatty(STDIN_FILENO)) {
            fputs("Type or paste a board: four rows of B (black), W (white) and O (blank), or one\n"
                  "line such as BWBO/WBWB/BWBW/WBWO. Ctrl-D ends; fourline --help says more.\n",
                  stderr);
        }
        return read_stream(input, STDIN_FILENO, "standard input");
    }
    int file = open(path, O_RDONLY);
    if (file < 0) {
        return console_fail(
            "cannot open '%s': %s; expected a file or a command (see fourline --help)", path,
            strerror(errno));
    }
    bool finished = read_stream(input, file, path);
    close(file);
    return finished;
}
