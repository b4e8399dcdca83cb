#include "cli/marking/marks.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/output.h"
#include "lib/base/text.h"

#define SHEET_NAME "marks.csv"
#define SUMMARY_NAME "summary.txt"
#define FEEDBACK_NAME "feedback"
#define PAGE_ENDING ".txt"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { PAGE_STEM_MAX = 200 }; /* systems allow a name 255 bytes */

/* The files that have been written, and the places that they are for. */
struct batch {
    struct string_list sides;
    struct string_list places;
};

/* Whether a file, and no link, begins with a byte order mark and then the text. */
static bool begins_with(const char *path, const char *text)
{
    struct buffer start = {0};
    if (!path_status(path).is_link) {
        (void)file_load(path, 0, &start); /* It stops early, having read some. */
    }
    const char *found = need_text(&start);
    bool begins = strncmp(found, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 &&
                  strncmp(found + strlen(BYTE_ORDER_MARK), text, strlen(text)) == 0;
    buffer_free(&start);
    return begins;
}

bool marks_are_in(const char *folder)
{
    char sheet[PATH_SIZE];
    char pages[PATH_SIZE];
    char summary[PATH_SIZE];
    return path_join(sheet, folder, SHEET_NAME) && path_join(pages, folder, FEEDBACK_NAME) &&
           path_join(summary, folder, SUMMARY_NAME) && path_status(sheet).kind == PATH_FILE &&
           path_status(pages).kind == PATH_FOLDER && begins_with(summary, "");
}

bool marks_prepare(const char *folder, bool replace)
{
    char pages[PATH_SIZE];
    return output_make_folder(folder) &&
           (replace ||
            (output_is_free(folder, SHEET_NAME) && output_is_free(folder, SUMMARY_NAME) &&
             output_is_free(folder, FEEDBACK_NAME))) &&
           (path_join(pages, folder, FEEDBACK_NAME) || say_errno("output.cannot_write", folder)) &&
           (!path_status(pages).is_link || say_error("mark.link", FACTS(fact_word("path", pages))));
}

/* Excel and older Notepads need a byte order mark to see UTF-8, and the Notepads need CR LF. */
static bool save(struct batch *batch, const char *folder, const char *name, struct buffer *text)
{
    struct buffer file = {0};
    buffer_add_text(&file, BYTE_ORDER_MARK);
    for (const char *next = need_text(text); *next != '\0'; next++) {
        buffer_add_text(&file, *next == '\n' ? "\r" : "");
        buffer_add_char(&file, *next);
    }
    char place[PATH_SIZE];
    char side[PATH_SIZE];
    bool saved = (path_join(place, folder, name) || say_errno("output.cannot_write", folder)) &&
                 output_write_beside(place, &file, side);
    if (saved) {
        need_added(&batch->sides, side);
        need_added(&batch->places, place);
    }
    buffer_free(&file);
    return saved;
}

/* Spreadsheets skip spaces before a formula, and some take its sign at full width too. */
static bool starts_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < sizeof signs / sizeof signs[0]; i++) {
        if (strncmp(text, signs[i], strlen(signs[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* An apostrophe keeps text from being run. Where Excel separates cells at semicolons, it takes no
 * notice of our quotes, so a cell may start after one of those too. */
static void add_cell(struct buffer *out, const char *text, const char *ending)
{
    const char *quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
    buffer_add_text(out, quote);
    for (const char *next = text; *next != '\0'; next++) {
        if ((next == text || next[-1] == ';') && starts_formula(next)) {
            buffer_add_char(out, '\'');
        }
        buffer_add_text(out, *next == '"' ? "\"" : "");
        buffer_add_char(out, *next);
    }
    buffer_add_text(out, quote);
    buffer_add_text(out, ending);
}

/* In a sentence, a comma serves as well as the semicolon that would need an apostrophe after it. */
static void add_prose_cell(struct buffer *out, struct buffer *prose, const char *ending)
{
    for (char *next = strchr(need_text(prose), ';'); next != NULL; next = strchr(next + 1, ';')) {
        *next = starts_formula(next + 1) ? ',' : ';';
    }
    add_cell(out, need_text(prose), ending);
}

static void add_points_cell(struct buffer *out, const struct grade *grade, int points)
{
    if (!grade->needs_look) {
        buffer_add_number(out, (unsigned)points);
    }
    buffer_add_char(out, ',');
}

static void add_row(struct buffer *out, struct grade *grade)
{
    struct buffer mistakes = {0};
    for (size_t i = 0; i < grade->mistakes.count; i++) {
        buffer_add_text(&mistakes, i > 0 ? "; " : "");
        buffer_add_text(&mistakes, grade->mistakes.items[i]);
    }
    add_cell(out, grade->name, ",");
    add_points_cell(out, grade, grade->score);
    add_cell(out, grade->verdict.text, ",");
    add_cell(out, need_text(&mistakes), ",");
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        add_points_cell(out, grade, grade->points[i]);
    }
    add_cell(out, need_text(&grade->files), ",");
    add_prose_cell(out, &grade->notes, "\n");
    buffer_free(&mistakes);
}

/* The columns have the same names in every language, so that a script can find them. */
static bool write_sheet(struct batch *batch, const char *folder, struct grade *grades, size_t count)
{
    struct buffer sheet = {0};
    buffer_add_text(&sheet, "student,score,verdict,mistakes,");
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        buffer_add_text(&sheet, "subtask");
        buffer_add_number(&sheet, (unsigned)i + 1);
        buffer_add_char(&sheet, ',');
    }
    buffer_add_text(&sheet, "source,notes\n");
    for (size_t i = 0; i < count; i++) {
        add_row(&sheet, &grades[i]);
    }
    bool saved = save(batch, folder, SHEET_NAME, &sheet);
    buffer_free(&sheet);
    return saved;
}

/* A page of ours is NAME.txt or NAME (ROW).txt, and its first line names that student. */
static bool is_our_page(const char *path)
{
    char stem[PATH_SIZE];
    const char *name = path_name(path);
    snprintf(stem, sizeof stem, "%.*s", (int)(strlen(name) - strlen(path_ending(name))), name);
    char *row = strrchr(stem, '(');
    if (row != NULL && row > stem && strcmp(row + 1 + strspn(row + 1, "0123456789"), ")") == 0) {
        row[-1] = '\0';
    }
    bool is_ours = false;
    for (enum language language = 0; language < LANGUAGE_COUNT; language++) {
        is_ours |= begins_with(
            path, sentence_of(language, "feedback.student", FACTS(fact_word("name", stem))).text);
    }
    return is_ours && strcmp(path_ending(name), PAGE_ENDING) == 0;
}

/* Some systems take Li and li for one name. */
static bool is_in_batch(const struct batch *batch, const char *path)
{
    return text_to_choice(path, (const char *const *)batch->places.items,
                          (int)batch->places.count) >= 0;
}

/* A long name is cut short. If the name is a classmate's, or that of a file of the teacher's, the
 * page gets the number of its row too. */
static bool write_page(struct batch *batch, const char *folder, struct grade *grade, unsigned row)
{
    const char *stem = grade->name;
    int length = (int)strnlen(stem, PAGE_STEM_MAX);
    while (((unsigned char)stem[length] & 0xC0) == 0x80) {
        length--; /* to the start of a character */
    }
    char name[PAGE_STEM_MAX + sizeof " (4294967295)" PAGE_ENDING];
    char path[PATH_SIZE];
    snprintf(name, sizeof name, "%.*s" PAGE_ENDING, length, stem);
    while (path_join(path, folder, name) &&
           (is_in_batch(batch, path) ||
            ((path_status(path).kind != PATH_MISSING || path_status(path).is_link) &&
             !is_our_page(path)))) {
        snprintf(name, sizeof name, "%.*s (%u)" PAGE_ENDING, length, stem, row++);
    }
    return save(batch, folder, name, &grade->feedback.text);
}

/* A page that was left there could be sent to a student who is no longer in the class. */
static bool remove_old_pages(const char *folder)
{
    struct string_list names = {0};
    bool going = folder_list(folder, &names);
    for (size_t i = 0; going && i < names.count; i++) {
        char path[PATH_SIZE];
        going =
            path_join(path, folder, names.items[i]) && (!is_our_page(path) || file_remove(path));
    }
    going = going || say_errno("output.cannot_write", folder);
    string_list_free(&names);
    return going;
}

/* Lists how often each text occurs, from the most frequent, and frees the texts. */
static void add_tallies(struct document *out, const char *heading, struct string_list *texts)
{
    if (texts->count > 0) {
        document_add(out, "\n");
        document_say(out, heading, NO_FACTS);
    }
    unsigned *tallies = need_zeros(texts->count, sizeof *tallies); /* at each text's first index */
    for (size_t i = 0; i < texts->count; i++) {
        tallies[text_to_choice(texts->items[i], (const char *const *)texts->items, (int)i + 1)]++;
    }
    for (size_t tally = texts->count; tally > 0; tally--) {
        for (size_t i = 0; i < texts->count; i++) {
            if (tallies[i] == tally) {
                struct sentence line;
                snprintf(line.text, sizeof line.text, "%5u  %s\n", tallies[i], texts->items[i]);
                document_add(out, line.text);
            }
        }
    }
    free(tallies);
    string_list_free(texts);
}

/* What needs the teacher comes first. */
static void make_summary(struct document *summary, struct grade *grades, size_t count)
{
    struct string_list verdicts = {0};
    struct string_list mistakes = {0};
    long long total = 0;
    long long perfect = 0;
    long long looks = 0;
    for (size_t i = 0; i < count; i++) {
        if (grades[i].needs_look && looks++ == 0) {
            document_say(summary, "summary.looks", NO_FACTS);
        }
        if (grades[i].needs_look) {
            document_add(summary, "  ");
            document_say(summary, "summary.look",
                         FACTS(fact_word("name", grades[i].name),
                               fact_word("notes", need_text(&grades[i].notes))));
        } else {
            total += grades[i].score;
            perfect += grades[i].score == FULL_MARKS;
        }
        need_added(&verdicts, grades[i].verdict.text);
        for (size_t j = 0; j < grades[i].mistakes.count; j++) {
            need_added(&mistakes, grades[i].mistakes.items[j]);
        }
    }
    long long scored = (long long)count - looks;
    document_add(summary, looks > 0 ? "\n" : "");
    document_say(
        summary, "summary.scores",
        FACTS(fact_number("students", (long long)count), fact_number("perfect", perfect),
              fact_if(looks > 0, fact_number("scored", scored)),
              fact_if(scored > 0,
                      fact_number("mean", scored > 0 ? (total + scored / 2) / scored : 0))));
    add_tallies(summary, "summary.verdicts", &verdicts);
    add_tallies(summary, "summary.mistakes", &mistakes);
}

/* A file that cannot take its place, as when Excel has the old one open, keeps its other name. */
static bool put_in_place(const struct batch *batch)
{
    bool is_all = true;
    for (size_t i = 0; i < batch->places.count; i++) {
        if (!file_rename(batch->sides.items[i], batch->places.items[i])) {
            is_all = say_error("mark.kept_beside", FACTS(fact_errno("error", errno),
                                                         fact_word("path", batch->places.items[i]),
                                                         fact_word("side", batch->sides.items[i])));
        }
    }
    return is_all;
}

bool marks_write(const char *folder, struct grade *grades, size_t count)
{
    struct batch batch = {0};
    struct document summary = {.language = grades[0].feedback.language};
    char pages[PATH_SIZE];
    (void)path_join(pages, folder, FEEDBACK_NAME); /* marks_prepare() has seen it fit. */
    make_summary(&summary, grades, count);
    bool is_written = write_sheet(&batch, folder, grades, count) &&
                      save(&batch, folder, SUMMARY_NAME, &summary.text) &&
                      output_make_folder(pages);
    for (size_t i = 0; is_written && i < count; i++) {
        is_written = write_page(&batch, pages, &grades[i], (unsigned)i + 2);
    }
    for (size_t i = 0; !is_written && i < batch.sides.count; i++) {
        (void)file_remove(batch.sides.items[i]);
    }
    document_print(&summary, stdout);
    if (is_written) {
        bool is_cleared = remove_old_pages(pages);
        is_written = put_in_place(&batch) && is_cleared;
    }
    string_list_free(&batch.sides);
    string_list_free(&batch.places);
    return is_written;
}
