#include "cli/marking/roster.h"

#include <stdlib.h>

#include "cli/console.h"
#include "cli/marking/archive.h"
#include "cli/marking/marks.h"

enum { WRAPPERS_MAX = 8, CANVAS_ID_MIN = 3 };

#define CLASS_SIZE_MAX (8192 * MEBIBYTE)
#define DIGITS "0123456789"

/* What the name of an entry says. */
struct owner {
    int name_length;
    const char *id;       /* digits, followed by something else; or NULL */
    const char *own_name; /* what the student called the file */
};

/* Ada Lovelace_48210_assignsubmission_file, or the same with _chess.cpp after it. */
static bool read_moodle_name(const char *entry, struct owner *owner)
{
    const char *mark = strstr(entry, "_assignsubmission_");
    const char *id = mark;
    while (id != NULL && id > entry && strchr(DIGITS, id[-1]) != NULL) {
        id--;
    }
    if (id == mark || id - entry < 2 || id[-1] != '_') {
        return false;
    }
    const char *rest = strchr(mark + strlen("_assignsubmission_"), '_');
    *owner = (struct owner){(int)(id - 1 - entry), id, rest != NULL && rest[1] ? rest + 1 : entry};
    return true;
}

/* What follows an id of Canvas and its underscore, or NULL. */
static const char *after_canvas_id(const char *text)
{
    size_t length = strspn(text, DIGITS);
    return length >= CANVAS_ID_MIN && text[length] == '_' ? text + length + 1 : NULL;
}

/* chenbo_LATE_1002_5002_chess.cpp, or chenbo_1002_text.html for what was typed in. */
static bool read_canvas_name(const char *entry, struct owner *owner)
{
    size_t length = strcspn(entry, "_");
    const char *id = entry + length + (entry[length] == '_');
    id += strncmp(id, "LATE_", strlen("LATE_")) == 0 ? strlen("LATE_") : 0;
    const char *rest = after_canvas_id(id);
    if (rest != NULL && strcmp(rest, "text.html") != 0 && strcmp(rest, "link.html") != 0) {
        rest = after_canvas_id(rest);
    }
    *owner = (struct owner){(int)length, id, rest};
    return length > 0 && rest != NULL && rest[0] != '\0';
}

/* In hw_2024_001_Ada.cpp and hw_2024_002_Bo.cpp, "hw" is no student. So most entries must have such
 * a name, and there must be several students, each with an id of their own. */
static bool is_from_canvas(const struct string_list *entries)
{
    size_t fitting = 0;
    bool has_several = false;
    for (size_t i = 0; i < entries->count; i++) {
        struct owner one;
        struct owner other;
        bool fits = read_canvas_name(entries->items[i], &one);
        fitting += fits;
        for (size_t j = 0; fits && j < i; j++) {
            if (read_canvas_name(entries->items[j], &other) &&
                strncmp(entries->items[i], entries->items[j], (size_t)one.name_length + 1) != 0) {
                has_several = true;
                if (strncmp(one.id, other.id, strspn(one.id, DIGITS) + 1) == 0) {
                    return false;
                }
            }
        }
    }
    return has_several && 2 * fitting > entries->count;
}

/* Canvas renames a file that is handed in again, as in chess-1.cpp. */
static void undo_canvas_number(char *name)
{
    char *dash = strrchr(name, '-');
    size_t digits = dash != NULL ? strspn(dash + 1, DIGITS) : 0;
    if (digits > 0 && dash != name && dash[1 + digits] == '.') {
        memmove(dash, dash + 1 + digits, strlen(dash + 1 + digits) + 1);
    }
}

/* Adds the student if there is no such one. */
static struct student *find_student(struct roster *roster, const char *entry, struct owner owner)
{
    struct student *added = &roster->students[roster->count];
    add_harmless_name(&added->name, entry, (size_t)owner.name_length);
    added->length_without_id = added->name.length;
    if (owner.id != NULL) {
        buffer_add_char(&added->name, '_');
        buffer_add(&added->name, owner.id, strspn(owner.id, DIGITS));
    }
    const char *name = need_text(&added->name);
    for (struct student *known = roster->students; known < added; known++) {
        if (strcmp(buffer_string(&known->name), name) == 0) {
            student_free(added);
            return known;
        }
    }
    roster->count++;
    return added;
}

/* The names of what students have handed in. Marks from before are no one's work, and a link out
 * of an archive could lead anywhere. */
static bool list_entries(const char *folder, bool is_unpacked, const char *out,
                         struct string_list *entries)
{
    struct string_list names = {0};
    bool going = folder_list(folder, &names) || say_errno("mark.cannot_read", folder);
    for (size_t i = 0; going && i < names.count; i++) {
        char path[PATH_SIZE];
        going = path_join(path, folder, names.items[i]) || say_errno("mark.cannot_read", folder);
        if (!going || is_clutter(names.items[i]) || path_is_own_output(path) ||
            marks_are_in(path) || (is_unpacked && path_status(path).is_link)) {
            continue;
        }
        if (!path_is_same(path, out)) {
            need_added(entries, names.items[i]);
        } else if (!folder_is_within(path, 0)) {
            going = say_error("mark.out_is_student", FACTS(fact_word("path", out)));
        }
    }
    string_list_free(&names);
    return going;
}

/* The entry that holds the whole class, or NULL if this folder does. LemonLime keeps the class in
 * `source`, beside its `data` and a .cdf file. A lone folder may be one student's, unless it came
 * out of an archive or repeats its parent's name, as after "Extract All". */
static const char *find_wrapper(const char *folder, bool is_unpacked,
                                const struct string_list *entries)
{
    const char *source = NULL;
    size_t others = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const char *name = entries->items[i];
        source = strcmp(name, "source") == 0 ? name : source;
        if (strcmp(name, "data") == 0 || strcmp(path_ending(name), ".cdf") == 0) {
            others++;
        }
    }
    if (source != NULL && (others > 0 || entries->count == 1)) {
        return source;
    }
    char path[PATH_SIZE];
    char same[PATH_SIZE];
    struct owner owner;
    const char *lone = entries->count == 1 ? entries->items[0] : NULL;
    if (lone == NULL || read_moodle_name(lone, &owner) || !path_join(path, folder, lone)) {
        return NULL;
    }
    bool repeats = snprintf(same, sizeof same, "%s/../%s", folder, lone) < PATH_SIZE &&
                   path_is_same(same, folder);
    bool wraps = path_status(path).kind == PATH_FOLDER ? is_unpacked || repeats : archive_is(lone);
    return wraps ? lone : NULL;
}

/* Unpacks and unwraps until `folder` is the one whose entries are the students'. */
static bool find_class(struct runner *runner, char folder[PATH_SIZE], const char *out,
                       struct string_list *entries)
{
    bool is_unpacked = false;
    for (int depth = 0;; depth++) {
        char inner[PATH_SIZE];
        if (archive_is(folder) && path_status(folder).kind == PATH_FILE) {
            char parent[PATH_SIZE];
            struct message trouble;
            if (!runner_make_folder(runner, parent) || !path_join(inner, parent, ".class")) {
                return false;
            }
            if (!archive_unpack(runner, folder, inner, CLASS_SIZE_MAX, &trouble)) {
                return say_message(&trouble);
            }
            memcpy(folder, inner, PATH_SIZE);
            is_unpacked = true;
        }
        if (!list_entries(folder, is_unpacked, out, entries)) {
            return false;
        }
        const char *wrapper = find_wrapper(folder, is_unpacked, entries);
        if (wrapper == NULL || depth == WRAPPERS_MAX || !path_join(inner, folder, wrapper)) {
            return true;
        }
        memcpy(folder, inner, PATH_SIZE);
        string_list_free(entries);
    }
}

/* Only students who share a name keep their ids. */
static void drop_ids(struct roster *roster)
{
    struct student *end = roster->students + roster->count;
    for (struct student *student = roster->students; student < end; student++) {
        size_t length = student->length_without_id;
        bool is_shared = false;
        for (const struct student *other = roster->students; other < end; other++) {
            is_shared |= other != student && other->length_without_id == length &&
                         strncmp(other->name.data, student->name.data, length) == 0;
        }
        student->name.length = is_shared ? student->name.length : length;
    }
}

bool roster_read(struct roster *roster, struct runner *runner, const char *path, const char *out,
                 const char *problem)
{
    char folder[PATH_SIZE];
    struct string_list entries = {0};
    snprintf(folder, sizeof folder, "%s", path);
    bool going =
        find_class(runner, folder, out, &entries) &&
        (entries.count > 0 || say_error("mark.no_students", FACTS(fact_word("path", path))));
    bool has_canvas_names = is_from_canvas(&entries);
    roster->students = need_zeros(entries.count, sizeof *roster->students);
    for (size_t i = 0; going && i < entries.count; i++) {
        const char *entry = entries.items[i];
        char entry_path[PATH_SIZE];
        char own_name[PATH_SIZE];
        (void)path_join(entry_path, folder, entry); /* It fitted when it was listed. */
        struct owner owner;
        if (!read_moodle_name(entry, &owner) &&
            !(has_canvas_names && read_canvas_name(entry, &owner))) {
            bool is_folder = path_status(entry_path).kind == PATH_FOLDER;
            owner = (struct owner){(int)(is_folder ? strlen(entry) : archive_stem_length(entry)),
                                   NULL, entry};
        }
        snprintf(own_name, sizeof own_name, "%s", owner.own_name);
        if (has_canvas_names) {
            undo_canvas_number(own_name);
        }
        student_add(find_student(roster, entry, owner), runner, entry_path, own_name, problem);
    }
    drop_ids(roster);
    string_list_free(&entries);
    return going;
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        student_free(&roster->students[i]);
    }
    free(roster->students);
}
