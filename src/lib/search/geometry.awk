# Writes the constant tables that geometry.h declares and explains. To fill them as the program runs
# would take longer than most searches do.

function abs(n) { return n < 0 ? -n : n }
function min(a, b) { return a < b ? a : b }
function max(a, b) { return a > b ? a : b }

# Packs values[0] to values[7] into one number, the first in its lowest byte.
function lanes(values,    i, text) {
    for (i = 7; i >= 0; i--) text = text sprintf("%02X", values[i])
    return "0x" text
}

# From a cell to a place of the line. The row is row 0, and the diagonal is the falling one.
function distance(diagonal, row, column, place) {
    return abs(row - diagonal * place) + abs(column - place)
}

# The moves in which a blank fills gap[from] to gap[to]. It goes to the nearer of the two, and on to
# the other. At a row it also steps out once for each gap, and back in between. On a diagonal the
# way along does that, all but the last step out.
function tour(diagonal, row, column, from, to,    nearer) {
    if (from > to) return 0
    nearer = distance(diagonal, row, column, gap[from])
    nearer = min(nearer, distance(diagonal, row, column, gap[to]))
    return nearer + gap[to] - gap[from] + (diagonal ? gap[to] - gap[from] : 2 * (to - from)) + 1
}

# `factor` times the cell's height on each cone or, with `sign` -1, its distance beyond the foot.
function cones(diagonal, row, column, factor, sign,    peak, place, values, text) {
    for (peak = 2; peak <= PEAK_MAX; peak++) {
        for (place = 0; place < 8; place++) {
            values[place] = factor * max(0, sign * (peak - distance(diagonal, row, column, place)))
        }
        text = text lanes(values) ","
    }
    return "{" text "}"
}

function print_view(diagonal, row, column,    place, values, on_line, low) {
    for (place = 0; place < 8; place++) values[place] = distance(diagonal, row, column, place)
    on_line = values[column] == 0
    printf "{%s,", cones(diagonal, row, column, 2, 1)
    printf "%s,", cones(diagonal, row, column, on_line ? 0 : 2, 1)
    printf "%s,", cones(diagonal, row, column, 1, -1)
    printf "%s,%d*LANE_ONES,", lanes(values), diagonal ? 0 : row
    # A cell above the diagonal has the tours of its mirror image below.
    low = max(row, column)
    printf "%d,", diagonal ? 8 + low * (low + 1) / 2 + min(row, column) : column
    printf "%d<<%d},\n", on_line, column
}

function print_tours(diagonal, row, column,    cut, before, rest) {
    for (cut = 0; cut < 8; cut++) {
        before[cut] = cut < gaps ? tour(diagonal, row, column, 0, cut - 1) : TOO_FAR
        rest[cut] = cut < gaps ? tour(diagonal, row, column, cut, gaps - 1) : 0
    }
    printf "{%s,%s},", lanes(before), lanes(rest)
}

function print_costs(diagonal,    peak, place, i, values) {
    printf "{"
    for (peak = 2; peak <= PEAK_MAX; peak++) {
        for (place = 0; place < 8; place++) {
            values[place] = 2 * (peak - 1)
            for (i = 0; i < gaps; i++) {
                values[place] += 2 * max(0, peak - (1 + diagonal) * abs(gap[i] - place))
            }
        }
        printf "%s,", lanes(values)
    }
    printf "},"
}

# It leaves the places in gap[0] to gap[gaps - 1], for the functions above.
function print_gaps(mask,    place, flags, stretch, row, column) {
    gaps = 0
    for (place = 0; place < 8; place++) {
        flags[place] = mask % 2 * 128
        mask = int(mask / 2)
        if (flags[place]) gap[gaps++] = place
    }
    for (place = 0; place < 8; place++) {
        stretch[place] = 128 * (gaps && gap[0] <= place && place <= gap[gaps - 1])
    }
    printf "{%s,%s,{", lanes(flags), lanes(stretch)
    print_costs(0)
    print_costs(1)
    printf "},{"
    for (column = 0; column < 8; column++) print_tours(0, 0, column)
    for (row = 0; row < 8; row++) {
        for (column = 0; column <= row; column++) print_tours(1, row, column)
    }
    print "}},"
}

# Turns or mirrors the board until the line is row 0 or the falling diagonal.
function view_number(size, line, row, column) {
    if (line < size) return 8 * abs(row - line) + column
    if (line < 2 * size) return 8 * abs(column - (line - size)) + row
    return 64 + 8 * row + (line == 2 * size ? column : size - 1 - column)
}

BEGIN {
    PEAK_MAX = 4
    TOO_FAR = 65 # more than STEPS_MAX
    print "#include \"lib/search/geometry.h\""
    print "const struct view geometry_views[] = {"
    for (view = 0; view < 128; view++) print_view(view >= 64, int(view / 8) % 8, view % 8)
    print "};\nconst struct gaps geometry_gaps[] = {"
    for (mask = 0; mask < 256; mask++) print_gaps(mask)
    print "};\nconst uint8_t geometry_view_numbers[][BOARD_LINES_MAX][BOARD_CELLS_MAX] = {"
    for (size = 4; size <= 8; size++) {
        printf "[%d - BOARD_SIZE_MIN] = {", size
        for (line = 0; line < 2 * size + 2; line++) {
            printf "{"
            for (cell = 0; cell < size * size; cell++) {
                printf "%d,", view_number(size, line, int(cell / size), cell % size)
            }
            print "},"
        }
        print "},"
    }
    print "};"
}
