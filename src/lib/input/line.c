#include "lib/input/line.h"

/* Goes through the line a word at a time, each with the gap before it. Returns its length. */
static long read_marks(struct line *line, struct source *source, const char *next)
{
    long size = source->reading.size;
    long length = 0;
    long run = 0; /* of words that are one cell */
    uint32_t run_classes = 0;
    memset(&line->length, 0, offsetof(struct line, codes) - offsetof(struct line, length));
    for (struct character it = character_at(source, next);;) {
        uint32_t gap = 0;
        for (; (it.class & IS_SEPARATOR) != 0; it = character_at(source, next = it.end)) {
            gap |= it.class;
            line->lists_opened += ((it.class & IS_OPEN) != 0) - ((it.class & IS_CLOSE) != 0);
        }
        line->classes |= gap;
        if ((it.class & IS_END) != 0) {
            break;
        }
        long word = 0;
        long cells = 0;
        uint32_t classes = 0;
        for (; (it.class & (IS_SEPARATOR | IS_END)) == 0;
             it = character_at(source, next = it.end)) {
            if (length < LINE_MARKS_KEPT) {
                line->codes[length] = it.code;
                line->marks[length] = it.class | (word == 0 ? gap : 0);
            }
            length++;
            word++;
            cells += (it.class & IS_CELL) != 0;
            classes |= line->last_class = it.class;
        }
        run = word == 1 && cells == 1 ? run + 1 : 0;
        run_classes = run > 1 ? run_classes | classes : classes;
        line->holds_row |=
            (run >= size || (cells == word && cells >= size)) && (run_classes & IS_STONE) != 0;
        line->classes |= classes;
        line->cells += cells;
        line->words++;
    }
    line->end = next;
    return line->length = length;
}

const char *skip_row_number(struct source *source, const char *place)
{
    const char *end = skip_classes(source, place, IS_DIGIT);
    end += end != place && *end == '.';
    return end != place && (character_at(source, end).class & IS_SEPARATOR) != 0 ? end : NULL;
}

const char *skip_ruled_line(struct source *source, const char *next)
{
    int marks = 0;
    struct character it;
    while (((it = character_at(source, next)).class & (IS_RULE | IS_SEPARATOR)) && it.code != '/') {
        marks += (it.class & IS_RULE) != 0;
        next = it.end;
    }
    return marks >= RULE_LENGTH_MIN && (it.class & IS_END) != 0 ? next : NULL;
}

inline const char *skip_any(const char *text, const char *const *words)
{
    for (; *words != NULL; words++) {
        const char *word = *words;
        /* Letters of either case differ in one bit, so any other difference settles it. */
        for (long i = 0; ((word[i] ^ text[i]) & ~0x20) == 0 &&
                         (word[i] == text[i] || (word[i] >= 'a' && word[i] <= 'z'));
             i++) {
            if (word[i + 1] == '\0') {
                return text + i + 1;
            }
        }
    }
    return NULL;
}

static inline bool is_one_of(const struct line *line, const char *const *words)
{
    const char *end = skip_any(skip_classes(NULL, line->start, IS_SEPARATOR), words);
    return end != NULL && skip_classes(NULL, end, IS_SEPARATOR) == line->end;
}

/* Returns LINE_TURN for "turn=" or "turn:", `caption` for "Black to move" and its like, and
 * LINE_TEXT if the line does not say who starts. */
static enum line_kind find_turn(const struct line *line, enum line_kind caption)
{
    static const char *const verbs[] = {" to move", " to play", " to start", " moves first",
                                        " first",   " starts",  "'s turn",   "先",
                                        "棋先",     "方先",     NULL};
    /* The first bytes of the words below, which spare most of a line a closer look. */
    static const bool starts[256] = {
        ['t'] = 1, ['T'] = 1, ['b'] = 1, ['B'] = 1, ['w'] = 1, ['W'] = 1, [0xE9] = 1, [0xE7] = 1};
    enum line_kind kind = LINE_TEXT;
    bool has_words = line->length - line->cells > 1;
    for (const char *next = line->start; has_words && line->end - next > 4; next++) {
        if (!starts[(unsigned char)*next] || (unsigned char)next[1] < 'A' ||
            (next != line->start && (unsigned)((next[-1] | 0x20) - 'a') < 26)) {
            continue; /* no phrase starts here, or it would be within a word */
        }
        const char *end = skip_any(next, WORDS("turn"));
        end = end != NULL ? skip_classes(NULL, end, IS_SEPARATOR) : "";
        if ((character_at(NULL, end).class & (IS_COLON | IS_EQUALS)) != 0) {
            return LINE_TURN;
        }
        end = skip_any(next, WORDS("black", "white", "黑", "白"));
        kind = end != NULL && skip_any(end, verbs) != NULL ? caption : kind;
    }
    return kind;
}

/* What a program or a spreadsheet writes where it has no value, such as NaN or #DIV/0! */
static bool is_missing_value(const struct line *line)
{
    int32_t last = line->codes[line->length - 1];
    bool is_error = line->codes[0] == '#' && (last == '!' || last == '?') &&
                    line->codes[1] >= 'A' && line->codes[1] <= 'Z' && line->codes[2] < 'a' &&
                    !(line->marks[1] & IS_SEPARATOR);
    return is_error || is_one_of(line, WORDS("null", "none", "nan", "na", "n/a", "nil", "undefined",
                                             "<na>", "#n/a"));
}

/* As "Case 2" or "Case #2" is. The loop goes back over the digits, to the start of their word. */
static bool is_word_and_number(const struct line *line)
{
    long i = line->words == 2 && line->length <= LINE_MARKS_KEPT ? line->length - 1 : 0;
    while (i > 0 && (line->marks[i] & (IS_DIGIT | IS_SEPARATOR)) == IS_DIGIT) {
        i--;
    }
    return (line->last_class & ~line->marks[0] & IS_DIGIT) != 0 && i > 0 &&
           (line->marks[i] & (IS_SEPARATOR | IS_FIELD)) == IS_SPACE &&
           (line->codes[i] == '#' || line->marks[i] & IS_DIGIT);
}

enum line_kind line_read(struct line *line, struct source *source, const char *start)
{
    int size = source->reading.size;
    line->start = start;
    long length = read_marks(line, source, start);
    if (length > size && length < 2L * size) { /* so it may be a number and a row */
        const char *row = skip_row_number(NULL, skip_classes(NULL, start, IS_SEPARATOR));
        if (row != NULL && read_marks(line, source, row) != size) {
            read_marks(line, source, start);
        }
    }
    enum line_kind turn = find_turn(line, source->reading.has_turn ? LINE_DECORATION : LINE_TURN);
    if (turn == LINE_TURN) {
        return LINE_TURN;
    }
    if (line->holds_row || ((line->classes & IS_STONE) && 4 * line->cells >= 3 * line->length)) {
        return LINE_ROWS;
    }
    bool is_short = line->length > 1 && line->length < (long)sizeof "undefined";
    if ((line->classes & IS_BRACE) != 0 || (is_short && is_missing_value(line))) {
        return LINE_NO_TITLE;
    }
    if (line->length == 0 || ((line->last_class & IS_RULE) && skip_ruled_line(NULL, start))) {
        return LINE_EMPTY;
    }
    if (line->codes[0] == '#' || (*start == '`' && strncmp(start, "```", 3) == 0)) {
        return LINE_COMMENT;
    }
    if ((line->last_class & IS_COLON) != 0 || is_word_and_number(line)) {
        return LINE_DECORATION;
    }
    return is_short && is_one_of(line, WORDS("boards", "board", "棋盘")) ? LINE_HEADER : turn;
}

bool ends_in_other_letters(struct skipped *skipped, const struct line *line, int size)
{
    long cells = (long)size * size;
    if (line->length < size || line->length > LINE_MARKS_KEPT) {
        return false;
    }
    for (long i = 0; i < line->length; i++) {
        skipped->marks[skipped->count++ % BOARD_CELLS_MAX] = line->codes[i];
    }
    int32_t letters[3] = {0};
    long counts[3] = {0};
    for (long i = 1; i <= cells && skipped->count >= cells; i++) {
        int32_t mark = skipped->marks[(skipped->count - i) % BOARD_CELLS_MAX];
        int k = 0;
        while (k < 3 && letters[k] != mark && letters[k] != 0) {
            k++;
        }
        if (k == 3 || 2 * ++counts[k] >= cells) { /* no colour fills half of a board */
            return false;
        }
        letters[k] = mark;
    }
    return counts[0] == BOARD_BLANKS || counts[1] == BOARD_BLANKS || counts[2] == BOARD_BLANKS;
}
