#include "lib/input/form.h"

#include "lib/input/json_check.h"
#include "lib/input/options.h"

/* The length of a name that has '=' after it, or else 0. A row with a typo is no name. */
static size_t name_length(const char *text)
{
    size_t length = 0;
    while (((text[length] | 0x20) >= 'a' && (text[length] | 0x20) <= 'z') || text[length] == '_') {
        length++;
    }
    return text[length] == '=' && skip_classes(text, IS_CELL) < text + length ? length : 0;
}

/* A title may read as a field does, as "id=7" and "boards=2" do, and so may a list that a script
 * assigns. So fields are a form only if they hold a board, or a list and an option, or if they are
 * all that is left. */
bool form_starts_at(struct source *source, const char *line)
{
    bool has_board = false;
    bool has_list = false;
    bool has_option = false;
    const char *next = line;
    for (int fields = 0; fields < FIELDS_MAX && name_length(next) > 0; fields++) {
        size_t length = name_length(next);
        char name[FIELD_NAME_SIZE] = "";
        memcpy(name, next, length < sizeof name ? length : 0);
        const char *value = next + length + 1;
        const char *end = value + strcspn(value, "&\r\n");
        bool is_count = value < end && skip_classes(value, IS_DIGIT) == end;
        bool names_board = text_same_word(name, "board") || text_same_word(name, "boards");
        has_board |= names_board && !is_count && *value != '[';
        has_list |= *value == '[';
        has_option |= options_find(name) != NULL;
        next = json_skip_space(source, end + (*end == '&'));
        source_extend_line(source, next);
    }
    bool is_form = has_board || (has_list ? has_option : next != line && *next == '\0');
    while (is_form && source_read_more(source)) {
    }
    return is_form && !source->may_grow;
}

char form_take_byte(const char **next)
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

/* Ends the string at its first such mark, and returns what follows that; or NULL. */
static char *cut_at(char *string, char mark)
{
    char *found = strchr(string, mark);
    if (found != NULL) {
        *found++ = '\0';
    }
    return found;
}

static bool read_parameter(char *name, struct field *fields, int count, struct problem *problem)
{
    char *value = cut_at(name, '=');
    if (!decode_in_place(name) || (value != NULL && !decode_in_place(value))) {
        return problem_set(problem, REASON_BAD_PARAMETER, FACTS(fact_quote("found", name)));
    }
    /* Browser libraries add `_` to defeat caches. */
    if ((name[0] == '\0' && value == NULL) || strcmp(name, "_") == 0) {
        return true;
    }
    bool is_singular =
        count > 0 && strcmp(name, "board") == 0 && strcmp(fields->name, "boards") == 0;
    struct field *field = fields_claim(fields, count, NULL, is_singular ? "boards" : name, problem);
    if (field != NULL) {
        field->text = value != NULL ? value : "";
    }
    return field != NULL;
}

bool form_read(const char *form, struct buffer *decoded, struct field *fields, int count,
               struct problem *problem)
{
    buffer_add(decoded, form, strlen(form) + 1);
    if (decoded->state != BUFFER_OK) {
        return problem_set_buffer_failure(problem, decoded);
    }
    /* In a file, a line end may stand between fields, and after the last. */
    for (char *end = strpbrk(decoded->data, "\r\n"); end != NULL; end = strpbrk(end, "\r\n")) {
        size_t gap = strspn(end, " \t\r\n");
        if (end[gap] == '\0' || name_length(end + gap) > 0) {
            memset(end, '&', gap);
        }
        end += gap;
    }
    int faults = 0;
    for (char *rest = decoded->data; rest != NULL && faults < FIELDS_MAX;) {
        struct problem later;
        char *parameter = rest + strspn(rest, "&");
        rest = cut_at(parameter, '&');
        faults += !read_parameter(parameter, fields, count, faults == 0 ? problem : &later);
    }
    return faults == 0;
}
