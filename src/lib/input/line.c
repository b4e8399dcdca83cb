#include "lib/input/line.h"

/* Goes through the line a word at a time, each with the gap before it. */
static void read_marks(struct line *line, const char *next, size_t size)
{
    size_t length = 0;
    size_t run = 0; /* of cells: in this word, or in words of one */
    uint32_t run_classes = 0;
    memset(&line->length, 0, offsetof(struct line, marks) - offsetof(struct line, length));
    for (struct character it = character_at(next);;) {
        uint32_t gap = 0;
        for (; (it.class & IS_SEPARATOR) != 0; it = character_at(next = it.end)) {
            gap |= it.class;
            line->lists_opened += ((it.class & IS_OPEN) != 0) - ((it.class & IS_CLOSE) != 0);
        }
        line->classes |= gap;
        if ((it.class & IS_END) != 0) {
            break;
        }
        size_t word = length;
        size_t cells = 0;
        uint32_t classes = 0;
        for (; (it.class & (IS_SEPARATOR | IS_END)) == 0; it = character_at(next = it.end)) {
            if (length < LINE_MARKS_KEPT) {
                line->marks[length] = it.code;
                line->gaps[length] = length == word ? gap : 0;
            }
            length++;
            cells += (it.class & IS_CELL) != 0;
            classes |= line->last_class = it.class;
        }
        word = length - word;
        bool goes_on = word == 1 && cells == 1;
        run = goes_on ? run + 1 : 0;
        run_classes = goes_on ? run_classes | classes : 0;
        line->holds_row |= (run >= size && (run_classes & IS_STONE) != 0) ||
                           (cells == word && cells >= size && (classes & IS_STONE) != 0);
        line->has_odd_word |= word > 1 && (word < size || word % size != 0);
        line->classes |= classes;
        line->cells += cells;
        line->words++;
    }
    line->length = length;
    line->end = next;
}

void line_read(struct line *line, const char *start, int size)
{
    line->start = start;
    read_marks(line, start, (size_t)size);
    bool may_be_row = line->length > (size_t)size && line->length < 2 * (size_t)size;
    const char *row = may_be_row ? skip_row_number(skip_classes(start, IS_SEPARATOR)) : NULL;
    if (row != NULL) {
        read_marks(line, row, (size_t)size);
    }
    if (row != NULL && line->length != (size_t)size) { /* so that was no row's number */
        read_marks(line, start, (size_t)size);
    }
}

static int32_t lower_case(int32_t code)
{
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

/* Whether the line's marks spell one of the words, in either letter case. */
static inline bool spells_any(const struct line *line, const uint_least32_t *const *words)
{
    for (; *words != NULL; words++) {
        size_t i = 0;
        while (i < line->length && (*words)[i] == (uint32_t)lower_case(line->marks[i])) {
            i++;
        }
        if (i == line->length && (*words)[i] == 0) {
            return true;
        }
    }
    return false;
}

/* What a program or a spreadsheet writes where it has no value. A slash is no mark. */
static bool is_missing_value(const struct line *line)
{
    static const uint_least32_t *const words[] = {U"null", U"none", U"nan", U"na", U"nil", NULL};
    static const uint_least32_t *const signs[] = {
        U"#na",     U"#ref!",  U"#value!", U"#div0!", U"#name?",    U"#num!", U"#null!",
        U"#spill!", U"#calc!", U"#error!", U"<na",    U"undefined", NULL};
    if (line->length < 2 || line->gaps[1] == IS_SPACE) { /* as a comment has after its sign */
        return false;
    }
    return lower_case(line->marks[0]) == 'n' ? spells_any(line, words)
                                             : line->length > 2 && spells_any(line, signs);
}

/* The end of the first of these words that the text starts with, in either letter case, or NULL. */
static inline const char *skip_any(const char *text, const char *const *words)
{
    for (; *words != NULL; words++) {
        size_t i = 0;
        while ((*words)[i] != '\0' && lower_case(text[i]) == (*words)[i]) {
            i++;
        }
        if ((*words)[i] == '\0') {
            return text + i;
        }
    }
    return NULL;
}

/* Returns LINE_TURN for "turn=" or "turn:", `caption` for "Black to move" and its like, and
 * LINE_TEXT if the line does not say who starts. */
static enum line_kind find_turn(const struct line *line, enum line_kind caption)
{
    static const char *const option[] = {"turn", NULL};
    static const char *const colours[] = {"black", "white", "黑", "白", NULL};
    static const char *const verbs[] = {" to move", " to play", " to start", " moves first",
                                        " first",   " starts",  "'s turn",   "先",
                                        "棋先",     "方先",     NULL};
    enum line_kind kind = LINE_TEXT;
    for (const char *next = line->start; line->end - next > 4; next++) {
        int first = (unsigned char)*next | 0x20;
        bool may_start = ((first == 't' || first == 'b' || first == 'w') && next[1] >= 'A') ||
                         (unsigned char)*next >= 0xE0;
        if (!may_start || (next != line->start && (unsigned)((next[-1] | 0x20) - 'a') < 26)) {
            continue; /* no phrase starts here, or it would be within a word */
        }
        const char *end = skip_any(next, option);
        if (end != NULL &&
            character_at(skip_classes(end, IS_SEPARATOR)).class & (IS_COLON | IS_EQUALS)) {
            return LINE_TURN;
        }
        end = skip_any(next, colours);
        kind = end != NULL && skip_any(end, verbs) != NULL ? caption : kind;
    }
    return kind;
}

static bool is_word_and_number(const struct line *line)
{
    if (line->words != 2 || line->length > LINE_MARKS_KEPT || (line->last_class & IS_DIGIT) == 0) {
        return false;
    }
    size_t i = line->length - 1;
    while (line->gaps[i] == 0 && (class_of(line->marks[i]) & IS_DIGIT) != 0) {
        i--;
    }
    return line->gaps[i] == IS_SPACE && (class_of(line->marks[0]) & IS_DIGIT) == 0 &&
           (line->marks[i] == '#' || (class_of(line->marks[i]) & IS_DIGIT) != 0);
}

enum line_kind line_kind(const struct line *line, struct reading reading)
{
    enum line_kind turn = find_turn(line, reading.has_turn ? LINE_DECORATION : LINE_TURN);
    if (turn == LINE_TURN) {
        return LINE_TURN;
    }
    if (line->holds_row || ((line->classes & IS_STONE) && 4 * line->cells >= 3 * line->length)) {
        return LINE_ROWS;
    }
    if ((line->classes & IS_BRACE) != 0 || is_missing_value(line)) {
        return LINE_NO_TITLE;
    }
    if (line->length == 0 || ((line->last_class & IS_RULE) && skip_ruled_line(line->start))) {
        return LINE_EMPTY;
    }
    if (line->marks[0] == '#' || (line->start[0] == '`' && strncmp(line->start, "```", 3) == 0)) {
        return LINE_COMMENT;
    }
    if ((line->last_class & IS_COLON) != 0 || is_word_and_number(line)) {
        return LINE_DECORATION;
    }
    static const uint_least32_t *const headers[] = {U"board", U"boards", U"棋盘", NULL};
    return line->words == 1 && line->length > 1 && spells_any(line, headers) ? LINE_HEADER : turn;
}

const char *find_assigned_list(const char *line)
{
    const char *sign = line + strcspn(line, "=[{,;/|\"'\\\r\n");
    const char *list = *sign == '=' ? sign + 1 + strspn(sign + 1, " \t") : "";
    return *list == '[' ? list : NULL;
}

bool ends_in_other_letters(struct skipped *skipped, const struct line *line, int size)
{
    int cells = size * size;
    if (line->length < (size_t)size || line->length > LINE_MARKS_KEPT) {
        return false;
    }
    int added = (int)line->length < cells ? (int)line->length : cells;
    int kept = skipped->count < cells - added ? skipped->count : cells - added;
    memmove(skipped->marks, skipped->marks + skipped->count - kept, (size_t)kept * sizeof(int32_t));
    memcpy(skipped->marks + kept, line->marks + line->length - added,
           (size_t)added * sizeof(int32_t));
    skipped->count = kept + added;

    int32_t letters[3] = {0};
    int counts[3] = {0};
    for (int i = 0; i < cells && skipped->count == cells; i++) {
        int32_t mark = skipped->marks[i];
        int k = 0;
        while (k < 3 && letters[k] != mark && letters[k] != 0) {
            k++;
        }
        /* No colour fills half of a board. */
        if (k == 3 || 2 * ++counts[k] >= cells) {
            return false;
        }
        letters[k] = mark;
    }
    return counts[0] == BOARD_BLANKS || counts[1] == BOARD_BLANKS || counts[2] == BOARD_BLANKS;
}
