#include "cli/judge/program.h"

#include "cli/console.h"

static bool is_same(const char *word, const char *name)
{
    return name != NULL && strcmp(word, name) == 0;
}

static bool needs_whole_path(const struct program *program, const char *word)
{
    bool runs_elsewhere = program_opens_files(program) || program->folder != NULL;
    bool is_on_path = program->command.count == 0 && path_name(word) == word;
    return runs_elsewhere && !is_on_path && path_status(word).kind != PATH_MISSING &&
           !is_same(word, program->input_file) && !is_same(word, program->output_file);
}

bool program_add_typed_word(struct program *program, const char *word)
{
    char whole[PATH_SIZE];
    bool is_moved = needs_whole_path(program, word);
    if (is_moved && !path_absolute(whole, word)) {
        return say_errno("run.no_current_folder", NULL);
    }
    need_added(&program->command, is_moved ? whole : word);
    return true;
}

static const struct placeholder *placeholder_at(const char *text, const struct placeholder *list)
{
    for (; list != NULL && list->name != NULL; list++) {
        if (strncmp(text, list->name, strlen(list->name)) == 0) {
            return list;
        }
    }
    return NULL;
}

/* Moves `line` past one word. Returns whether that had a placeholder. */
static bool take_word(const char **line, const struct placeholder *list, struct buffer *word)
{
    bool has_placeholder = false;
    const char *next = *line;
    for (char quote = '\0'; *next != '\0' && (*next != ' ' || quote != '\0');) {
        const struct placeholder *placeholder = placeholder_at(next, list);
        if (placeholder != NULL) {
            buffer_add_text(word, placeholder->value);
            has_placeholder = true;
            next += strlen(placeholder->name);
        } else if (*next == quote) {
            quote = '\0';
            next++;
        } else if (quote == '\0' && (*next == '"' || *next == '\'')) {
            quote = *next++;
        } else {
            buffer_add_char(word, *next++);
        }
    }
    *line = next;
    return has_placeholder;
}

bool program_add_line(struct program *program, const char *line, bool is_typed,
                      const struct placeholder *placeholders)
{
    struct buffer word = {0};
    bool added = true;
    while (added && *(line += strspn(line, " ")) != '\0') {
        word.length = 0;
        if (take_word(&line, placeholders, &word) || !is_typed) {
            need_added(&program->command, need_text(&word));
        } else {
            added = program_add_typed_word(program, need_text(&word));
        }
    }
    buffer_free(&word);
    return added;
}
