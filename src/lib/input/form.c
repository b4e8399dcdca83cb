#include "lib/input/form.h"

#include "lib/input/options.h"

#define SPACE " \t\r\n"

enum { NAME_SIZE = 16 }; /* holds any that is known */

/* The length of a name that has '=' behind it, or else 0. */
static size_t name_length(const char *text)
{
    size_t length = 0;
    while (((text[length] | 0x20) >= 'a' && (text[length] | 0x20) <= 'z') || text[length] == '_') {
        length++;
    }
    return text[length] == '=' ? length : 0;
}

struct names {
    bool board;  /* with a value that does not start as a count does */
    bool option; /* of a route that takes a form */
};

/* Returns the end of the line. */
static const char *note_names(const char *line, struct names *names)
{
    const char *end = line + strcspn(line, "\r\n");
    static const char *const subjects[] = {"board", "boards"};
    for (const char *field = line; field < end; field += strcspn(field, "&\r\n") + 1) {
        size_t length = name_length(field);
        if (length == 0) {
            continue;
        }
        char name[NAME_SIZE] = "";
        memcpy(name, field, length < NAME_SIZE ? length : 0);
        char first = field[length + 1];
        bool board = text_to_choice(name, subjects, 2) >= 0;
        names->board |= board && (first < '1' || first > '9');
        for (int i = 0; i < OPTION_COUNT; i++) {
            names->option |=
                (option_rows[i].users & FOR_BOARDS) != 0 && strcmp(name, option_rows[i].name) == 0;
        }
    }
    return end;
}

bool form_names_option(const char *line)
{
    struct names names = {0};
    note_names(line, &names);
    return names.option;
}

/* A script that assigns one list after another to the same name is a text of several boards. */
static bool assigns_lists(const char *form)
{
    size_t length = name_length(form) + strlen("=[");
    for (const char *end = strpbrk(form, "\r\n"); end != NULL; end = strpbrk(end + 1, "\r\n")) {
        if (form[length - 1] == '[' && strncmp(end + 1, form, length) == 0) {
            return true;
        }
    }
    return false;
}

/* A title may read as a field does, as "id=7" and "boards=2" do. So it takes more of a sign: the
 * line is the whole text, or is its first and names a board, or it begins a run of such lines that
 * names both a board and an option. */
bool form_starts_at(struct source *source, const char *form, bool at_top)
{
    if (name_length(form) == 0) {
        return false;
    }
    struct names names = {0};
    const char *line = note_names(form, &names);
    /* Under a title with no known name, a stream's boards are answered as they arrive. */
    while ((names.board || names.option) && source_read_more(source)) {
    }
    if (at_top && !names.board && source->complete && line + strspn(line, SPACE) == source->end) {
        /* The reader of text takes a list that is assigned to any name. */
        return strchr(form, '[') == NULL;
    }
    bool is_first = at_top && names.board;
    for (int lines = 1; !is_first && lines < FIELDS_MAX && names.board != names.option; lines++) {
        line += strspn(line, SPACE);
        line = name_length(line) > 0 ? note_names(line, &names) : "";
    }
    return source->complete && names.board && (names.option || (is_first && !assigns_lists(form)));
}

char form_take_byte(const char **next)
{
    const char *at = *next;
    if (at[0] == '%' && text_hex_digit(at[1]) >= 0 && text_hex_digit(at[2]) >= 0) {
        *next += 3;
        return (char)(text_hex_digit(at[1]) * 16 + text_hex_digit(at[2]));
    }
    *next += 1;
    return at[0];
}

static bool decode_in_place(char *text)
{
    size_t length = 0;
    for (const char *next = text; *next != '\0';) {
        bool space = *next == '+';
        char byte = form_take_byte(&next);
        text[length++] = (char)(space ? ' ' : byte);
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
    struct field *field = fields_claim(fields, count, NULL, name, problem);
    if (field == NULL) {
        return false;
    }
    field->text = value != NULL ? value : "";
    field->text_length = strlen(field->text);
    return true;
}

/* A form in a file may have a field on each line. Left as part of a board, such a line would be
 * skipped as a title, and its option lost. */
static void separate_lines(char *form)
{
    for (char *end = strpbrk(form, "\r\n"); end != NULL; end = strpbrk(end + 1, "\r\n")) {
        size_t gap = strspn(end, SPACE);
        if (name_length(end + gap) > 0) {
            memset(end, '&', gap);
        }
        end += gap - 1;
    }
}

bool form_read(struct text text, struct buffer *decoded, struct field *fields, int count,
               struct problem *problem)
{
    const char *form = (const char *)text.next;
    size_t length = (size_t)(text.end - text.next);
    if (memchr(form, '\0', length) != NULL) {
        return problem_set(problem, REASON_BAD_PARAMETER, FACTS(fact_quote("found", form)));
    }
    /* A form that comes from a file ends in a line end, which is no part of its last value. */
    while (length > 0 && is_line_end(form[length - 1])) {
        length--;
    }
    buffer_add(decoded, form, length);
    buffer_add_char(decoded, '\0');
    if (decoded->state != BUFFER_OK) {
        return problem_set_buffer_failure(problem, decoded);
    }
    separate_lines(decoded->data);
    for (char *rest = decoded->data; rest != NULL;) {
        char *parameter = rest;
        rest = cut_at(parameter, '&');
        if (!read_parameter(parameter, fields, count, problem)) {
            return false;
        }
    }
    return true;
}

bool form_read_boards(struct text text, struct buffer *decoded, struct field *fields, int count,
                      struct problem *problem)
{
    const char *form = (const char *)text.next;
    bool singular = strstr(form, "boards=") == NULL && strstr(form, "board=") != NULL;
    fields[0].name = singular ? "board" : "boards";
    bool read = form_read(text, decoded, fields, count, problem);
    fields[0].name = "boards";
    return read;
}
