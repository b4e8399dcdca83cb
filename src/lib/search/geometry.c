#include "lib/search/geometry.h"

static uint8_t difference(uint8_t a, uint8_t b)
{
    return (uint8_t)((a > b ? a : b) - (a < b ? a : b));
}

/* The inner loops run over all 64 cells at any size, which lets the compiler do many at a time. */
static void measure_distances(struct geometry *geometry, int size)
{
    uint8_t rows[BOARD_CELLS_MAX] = {0};
    uint8_t columns[BOARD_CELLS_MAX] = {0};
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            rows[row * size + column] = (uint8_t)row;
            columns[row * size + column] = (uint8_t)column;
        }
    }
    for (int from = 0; from < size * size; from++) {
        for (int to = 0; to < BOARD_CELLS_MAX; to++) {
            geometry->distances[from][to] = (uint8_t)(difference(rows[from], rows[to]) +
                                                      difference(columns[from], columns[to]));
        }
    }
}

static void spread_from_each_cell(struct geometry *geometry, int size)
{
    for (int cell = 0; cell < BOARD_CELLS_MAX; cell++) {
        geometry->within[0][cell] = cell_mask(cell);
    }
    for (int distance = 1; distance <= DISTANCE_MAX; distance++) {
        for (int cell = 0; cell < BOARD_CELLS_MAX; cell++) {
            cell_set nearer = geometry->within[distance - 1][cell];
            geometry->within[distance][cell] = nearer | cells_adjacent(nearer, size);
        }
    }
}

void geometry_init(struct geometry *geometry, int size)
{
    geometry->size = size;
    for (int line = 0; line < board_line_count(size); line++) {
        geometry->lines[line] = board_line(size, line);
    }
    measure_distances(geometry, size);
    spread_from_each_cell(geometry, size);
}
