/* A student's branch and bound that passes the two blanks' places down the search, and moves any
 * neighbour that differs from the last colour: a blank too. Its argument picks how it moves. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

struct state {
    char map[6][6]; /* with a border of NULs */
    int x[2];
    int y[2];
    char last;
};

static bool same(char a, char b, char c, char d)
{
    return a != 'O' && a == b && b == c && c == d;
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

static int search(const char *style, struct state now, int step, int best)
{
    static const int offsets[] = {0, 1, 0, -1, 0};
    if (step >= best) {
        return best;
    }
    if (finished(now.map)) {
        return step;
    }
    for (int way = 0; way < 8; way++) {
        int hole = way / 4;
        struct state next = now;
        next.x[hole] += offsets[way % 4];
        next.y[hole] += offsets[way % 4 + 1];
        char piece = now.map[next.x[hole]][next.y[hole]];
        if (piece == '\0' || piece == now.last) {
            continue;
        }
        next.map[next.x[hole]][next.y[hole]] = now.map[now.x[hole]][now.y[hole]];
        next.map[now.x[hole]][now.y[hole]] = piece;
        next.last = now.last == 'W' ? 'B' : 'W';
        if (strcmp(style, "assign") == 0) {
            next.map[next.x[hole]][next.y[hole]] = 'O';
        } else if (strcmp(style, "remember") == 0) {
            next.last = piece;
        }
        best = search(style, next, step + 1, best);
    }
    return best;
}

static bool read_board(struct state *start)
{
    int holes = 0;
    for (int x = 1; x <= 4; x++) {
        if (scanf("%4s", &start->map[x][1]) != 1) {
            return false;
        }
        for (int y = 1; y <= 4; y++) {
            if (start->map[x][y] == 'O' && holes < 2) {
                start->x[holes] = x;
                start->y[holes++] = y;
            }
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    const char *style = argc > 1 ? argv[1] : "swap";
    for (struct state start = {0}; read_board(&start);) {
        start.last = 'W';
        int best = search(style, start, 0, 8);
        start.last = 'B';
        printf("%d\n", search(style, start, 0, best));
    }
    return 0;
}
