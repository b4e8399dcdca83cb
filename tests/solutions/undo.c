/* A student's iterative deepening that works on one board and takes each move back. A blank may
 * take a blank, and taking a move back always writes O, so the search can spoil its own board.
 * Any four equal letters count as a line, and by then there may be four Os.
 * With the argument "from-one" it starts at depth 1. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

struct search {
    char map[6][6]; /* with a border of NULs */
    bool found;
};

struct spot {
    int x;
    int y;
};

static bool same(char a, char b, char c, char d)
{
    return a == b && b == c && c == d;
}

static bool finished(char m[6][6])
{
    for (int i = 1; i <= 4; i++) {
        if (same(m[i][1], m[i][2], m[i][3], m[i][4]) || same(m[1][i], m[2][i], m[3][i], m[4][i])) {
            return true;
        }
    }
    return same(m[1][1], m[2][2], m[3][3], m[4][4]) || same(m[1][4], m[2][3], m[3][2], m[4][1]);
}

static void dfs(struct search *search, const struct spot holes[2], char last, int left)
{
    static const struct spot ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    if (left == 0) {
        search->found |= finished(search->map);
        return;
    }
    for (int way = 0; way < 4; way++) {
        for (int k = 0; k < 2; k++) {
            struct spot next[2] = {holes[0], holes[1]};
            next[k].x += ways[way].x;
            next[k].y += ways[way].y;
            char piece = search->map[next[k].x][next[k].y];
            if (piece != '\0' && piece != last) {
                search->map[holes[k].x][holes[k].y] = piece;
                search->map[next[k].x][next[k].y] = 'O';
                dfs(search, next, piece, left - 1);
                search->map[next[k].x][next[k].y] = piece;
                search->map[holes[k].x][holes[k].y] = 'O';
            }
        }
    }
}

int main(int argc, char **argv)
{
    int first_depth = argc > 1 && strcmp(argv[1], "from-one") == 0;
    for (;;) {
        struct search search = {0};
        struct spot holes[2] = {{0}};
        int count = 0;
        for (int cell = 0; cell < 16; cell++) {
            struct spot spot = {cell / 4 + 1, cell % 4 + 1};
            if (scanf(" %c", &search.map[spot.x][spot.y]) != 1) {
                return 0;
            }
            if (search.map[spot.x][spot.y] == 'O' && count < 2) {
                holes[count++] = spot;
            }
        }
        int depth = first_depth - 1;
        while (!search.found && ++depth <= 12) {
            dfs(&search, holes, 'W', depth);
            dfs(&search, holes, 'B', depth);
        }
        printf("%d\n", depth);
    }
}
