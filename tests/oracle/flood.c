#include "oracle/flood.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct state {
    struct layout layout;
    char turn;
    int steps;
    unsigned long long ways;
    long parent; /* the first that led here */
    struct slide slide;
    long next_in_chain;
};

/* The states in order of arrival. There are as many hash chains as there is room for states. */
struct states {
    struct state *list;
    long *chains;
    long count;
    long room;
};

struct layout layout_of(const char *rows)
{
    struct layout layout = {.size = (int)strcspn(rows, "/")};
    for (char *cell = layout.cells; *rows != '\0'; rows++) {
        if (*rows != '/') {
            *cell++ = *rows;
        }
    }
    return layout;
}

static bool all_alike(const struct layout *layout, int start, int stride)
{
    for (int i = 1; i < layout->size; i++) {
        if (layout->cells[start + i * stride] != layout->cells[start]) {
            return false;
        }
    }
    return true;
}

bool layout_won(const struct layout *layout)
{
    int size = layout->size;
    for (int i = 0; i < size; i++) {
        if (all_alike(layout, i * size, 1) || all_alike(layout, i, size)) {
            return true;
        }
    }
    return all_alike(layout, 0, size + 1) || all_alike(layout, size - 1, size - 1);
}

static bool are_neighbours(int a, int b, int size)
{
    return abs(a - b) == size || (abs(a - b) == 1 && a / size == b / size);
}

int layout_slides(const struct layout *layout, char turn, struct slide slides[8])
{
    const char *cells = layout->cells;
    int blanks[2] = {(int)(strchr(cells, 'O') - cells), (int)(strrchr(cells, 'O') - cells)};
    int count = 0;
    for (const char *color = "BW"; *color != '\0'; color++) {
        for (int from = 0; cells[from] != '\0' && (turn == '?' || turn == *color); from++) {
            for (int i = 0; i < 2; i++) {
                if (are_neighbours(from, blanks[i], layout->size) && cells[from] == *color) {
                    slides[count++] = (struct slide){from, blanks[i]};
                }
            }
        }
    }
    return count;
}

char layout_play(struct layout *layout, struct slide slide)
{
    char stone = layout->cells[slide.from];
    layout->cells[slide.to] = stone;
    layout->cells[slide.from] = 'O';
    return stone == 'B' ? 'W' : 'B';
}

static long *chain_of(const struct states *states, const struct state *state)
{
    unsigned long long hash = 0;
    for (int cell = 0; cell < state->layout.size * state->layout.size; cell += 8) {
        unsigned long long eight_cells = 0;
        memcpy(&eight_cells, state->layout.cells + cell, sizeof eight_cells);
        hash = (hash ^ hash >> 29) * 1000003 + eight_cells;
    }
    return &states->chains[hash % (unsigned long)states->room];
}

static void link_state(struct states *states, long number)
{
    long *chain = chain_of(states, &states->list[number]);
    states->list[number].next_in_chain = *chain;
    *chain = number;
}

static void make_room(struct states *states)
{
    states->room = 4 * states->room + 103;
    struct state *list = realloc(states->list, (size_t)states->room * sizeof *list);
    long *chains = realloc(states->chains, (size_t)states->room * sizeof *chains);
    if (list == NULL || chains == NULL) {
        perror("flood solver");
        exit(EXIT_FAILURE);
    }
    states->list = list;
    states->chains = chains;
    for (long i = 0; i < states->room; i++) {
        chains[i] = -1;
    }
    for (long number = 0; number < states->count; number++) {
        link_state(states, number);
    }
}

static void arrive(struct states *states, const struct state *state)
{
    if (states->count == states->room) {
        make_room(states);
    }
    for (long i = *chain_of(states, state); i >= 0; i = states->list[i].next_in_chain) {
        struct state *known = &states->list[i];
        if (known->turn == state->turn && strcmp(known->layout.cells, state->layout.cells) == 0) {
            known->ways += known->steps == state->steps ? state->ways : 0;
            return;
        }
    }
    states->list[states->count] = *state;
    link_state(states, states->count++);
}

static void spread(struct states *states, long parent)
{
    struct state from = states->list[parent];
    struct slide slides[8];
    int count = layout_slides(&from.layout, from.turn, slides);
    for (int i = 0; i < count; i++) {
        struct state next = from;
        next.turn = layout_play(&next.layout, slides[i]);
        next.steps++;
        next.parent = parent;
        next.slide = slides[i];
        arrive(states, &next);
    }
}

static void note_win(struct flood *flood, const struct states *states, const struct state *state)
{
    flood->solutions += state->ways;
    if (flood->steps == FLOOD_NONE) {
        flood->steps = state->steps;
        for (; state->steps > 0; state = &states->list[state->parent]) {
            flood->path[state->steps - 1] = state->slide;
        }
    }
}

/* States arrive in the tie order of their first paths, so the first win has the first path. */
struct flood flood_solve(const struct layout *start, char turn, int max_steps)
{
    struct flood flood = {.steps = FLOOD_NONE};
    struct states states = {0};
    arrive(&states, &(struct state){.layout = *start, .turn = turn, .ways = 1});
    for (long first = 0; first < states.count && flood.steps == FLOOD_NONE;) {
        long end = states.count;
        for (long i = first; i < end; i++) {
            if (layout_won(&states.list[i].layout)) {
                note_win(&flood, &states, &states.list[i]);
            }
        }
        bool goes_on = flood.steps == FLOOD_NONE && states.list[first].steps < max_steps;
        for (; first < end; first++) {
            if (goes_on) {
                spread(&states, first);
            }
        }
    }
    flood.positions = states.count;
    free(states.list);
    free(states.chains);
    return flood;
}
