#include "lib/input/form.h"

#include "lib/input/line.h"
#include "lib/input/options.h"

/* The '=' after a name, or NULL. A row with a typo is no name. */
static inline const char *skip_name(struct source *source, const char *text)
{
    const char *end = text;
    while (((source_peek(source, end) | 0x20) >= 'a' && (*end | 0x20) <= 'z') || *end == '_') {
        end++;
    }
    return *end == '=' && skip_classes(NULL, text, IS_CELL) < end ? end : NULL;
}

/* A title may read as a field does, as "id=7" and "boards=2" do, and so may a list that a script
 * assigns. So fields are a form only if they hold a board, or a list and an option, or if they are
 * all that is left. */
bool form_starts_at(struct source *source, const char *line, size_t *checked)
{
    if (source_offset(source, line) < *checked) {
        return false;
    }
    bool has_board = false;
    bool has_list = false;
    bool has_option = false;
    const char *next = line;
    const char *equals = NULL;
    for (int fields = 0; fields < FIELDS_MAX && (equals = skip_name(source, next)) != NULL;
         fields++) {
        const char *value = equals + 1;
        const char *end = value;
        while (*(end += strcspn(end, "&\r\n")) == '\0' && source_read_more(source)) {
        }
        bool is_count = value < end && skip_classes(NULL, value, IS_DIGIT) == end;
        has_board |= skip_any(next, WORDS("board=", "boards=")) && !is_count && *value != '[';
        has_list |= *value == '[';
        for (int i = 0; i < OPTION_COUNT; i++) {
            has_option |= skip_any(next, WORDS(option_rows[i].name)) == equals;
        }
        next = skip_classes(source, end + (*end == '&'), IS_BLANK | IS_BREAK);
    }
    *checked = source_offset(source, next);
    bool is_form = has_board || (has_list ? has_option : next != line && *next == '\0');
    while (is_form && source_read_more(source)) {
    }
    return is_form && !source->is_binary && !source->is_full;
}

inline char form_take_byte(const char **next)
{
    const char *at = *next;
    bool is_escape = at[0] == '%' && text_hex_digit(at[1]) >= 0 && text_hex_digit(at[2]) >= 0;
    *next += is_escape ? 3 : 1;
    return (char)(is_escape ? text_hex_digit(at[1]) * 16 + text_hex_digit(at[2]) : at[0]);
}

static bool decode_in_place(char *text)
{
    size_t length = 0;
    for (const char *next = text; *next != '\0';) {
        bool is_space = *next == '+';
        char byte = form_take_byte(&next);
        text[length++] = (char)(is_space ? ' ' : byte);
    }
    text[length] = '\0';
    return text_is_valid(text, length);
}

/* Ends the string at its first such mark, and returns what follows that, which may be empty. */
static char *cut_at(char *string, const char *mark)
{
    char *end = string + strcspn(string, mark);
    char *rest = end + (*end != '\0');
    *end = '\0';
    return rest;
}

bool form_read(const char *form, struct buffer *decoded, struct field *fields, int count)
{
    char *rest = buffer_add(decoded, form, strlen(form) + 1);
    if (rest == NULL) {
        return problem_set_buffer_failure(fields->problem, decoded);
    }
    /* In a file, a line end may stand between fields, and after the last. */
    for (char *end = rest; *end != '\0'; end++) {
        if (*end == '\r' || *end == '\n') {
            size_t gap = (size_t)(skip_classes(NULL, end, IS_BLANK | IS_BREAK) - end);
            if (end[gap] == '\0' || skip_name(NULL, end + gap) != NULL) {
                memset(end, '&', gap);
            }
            end += gap - 1;
        }
    }
    int faults = 0;
    while (faults < FIELDS_MAX && *(rest += strspn(rest, "&")) != '\0') {
        char *name = rest;
        rest = cut_at(name, "&");
        char *value = cut_at(name, "=");
        bool is_text = decode_in_place(name) && decode_in_place(value);
        if (!is_text && faults++ == 0) {
            problem_set(fields->problem, REASON_BAD_PARAMETER, FACTS(fact_quote("found", name)));
        }
        bool is_singular = strcmp(name, "board") == 0 && strcmp(fields->name, "boards") == 0;
        /* Browser libraries add _ to defeat caches. It may not swallow a later line. */
        if (is_text && (strcmp(name, "_") != 0 || strpbrk(value, "\r\n") != NULL)) {
            struct value text = {VALUE_TEXT, .start = value};
            faults += !fields_give(fields, count, is_singular ? "boards" : name, text, faults > 0);
        }
    }
    return faults == 0;
}
