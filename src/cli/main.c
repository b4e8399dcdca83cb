#include <string.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "config.h"

static const char help[] =
    "Usage: fourline [solve] [OPTION...] [FILE|BOARD...]\n"
    "       fourline generate [OPTION...]\n"
    "       fourline table\n"
    "       fourline check [OPTION...] -- COMMAND...\n"
    "       fourline testdata [OPTION...] DIR\n"
    "\n"
    "solve: reads boards of B, W and O, as text or JSON, and prints the fewest steps\n"
    "that fill a line with one colour, or -1. Reads standard input by default.\n"
    "  --size N           the rows and columns of every board, 4 to 8 (4)\n"
    "  --max-nodes N      give up on a board after so many positions (20000000)\n"
    "  --turn any|B|W     who moves first (any)\n"
    "  --moves            draw each step\n"
    "  --algorithm NAME   iddfs, iddfs-plain, bfs or astar (iddfs)\n"
    "  --stats            count the positions that the search visited\n"
    "  --json             print what the server's /solve would, a line a board\n"
    "\n"
    "generate: prints random boards.\n"
    "  --size N           4 to 8 (4)\n"
    "  --steps N          the difficulty, or --min-steps N and --max-steps N\n"
    "                     (3 to 7 at size 4; otherwise size to 2 x size - 2)\n"
    "  --max-nodes N      give up after so many positions (20000000)\n"
    "  --count N          how many (1)\n"
    "  --seed TEXT        the same seed gives the same boards (random)\n"
    "  --unique           only boards with one shortest solution\n"
    "\n"
    "table: prints every 4x4 board, and its steps when either, Black or White starts.\n"
    "\n"
    "check: runs your solution once a 4x4 board, and explains what it gets wrong.\n"
    "  --count N          add N random boards, drawn by --seed TEXT\n"
    "  --all              run all 411840 boards\n"
    "  --timeout SECS     for each run (2)\n"
    "  --jobs N           runs at a time (the CPUs, up to 8)\n"
    "  --input-file NAME  for a program that reads a file; each run gets a folder\n"
    "  --output-file NAME for a program that writes one\n"
    "  --json             print the report as the server's POST /check would\n"
    "  --strict           fail on a warning too\n"
    "On Windows or macOS, open a fourlined server's page at /?view=check.\n"
    "\n"
    "testdata: writes the boards of check as 1.in, 1.out, ... for an online judge.\n"
    "  --count N          add N random boards, drawn by --seed TEXT\n"
    "  --force            replace files that exist\n"
    "\n"
    "  fourline --moves BWBO/WBWB/BWBW/WBWO\n"
    "  fourline check -- python3 solution.py\n";

static const struct command {
    const char *name;
    enum status (*run)(char **words);
} commands[] = {
    {"solve", command_solve}, {"generate", command_generate}, {"table", command_table},
    {"check", command_check}, {"testdata", command_testdata},
};

static bool has_flag(char **words, const char *long_name, const char *short_name)
{
    for (; *words != NULL && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, long_name) == 0 || strcmp(*words, short_name) == 0) {
            return true;
        }
    }
    return false;
}

static enum status dispatch(char **words)
{
    const char *first = words[0] != NULL ? words[0] : "";
    if (has_flag(words, "--help", "-h") || strcmp(first, "help") == 0) {
        fputs(help, stdout);
        return STATUS_DONE;
    }
    if (has_flag(words, "--version", "-V")) {
        puts("fourline " PACKAGE_VERSION);
        return STATUS_DONE;
    }
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++) {
        if (strcmp(first, commands[i].name) == 0) {
            return commands[i].run(words + 1);
        }
    }
    return command_solve(words);
}

int main(int argc, char **argv)
{
    enum status status = dispatch(argc > 0 ? argv + 1 : argv);
    return (int)(console_finish() ? status : STATUS_FAILED);
}
