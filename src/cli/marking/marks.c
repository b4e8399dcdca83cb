#include "cli/marking/marks.h"

#include <stdlib.h>

#include "cli/console.h"
#include "cli/output.h"

#define SHEET_NAME "marks.csv"
#define SUMMARY_NAME "summary.txt"
#define FEEDBACK_NAME "feedback"
#define PAGE_ENDING ".txt"

enum { PAGE_STEM_MAX = 200 }; /* systems allow a name 255 bytes */

bool marks_prepare(const char *folder, bool replace)
{
    return output_make_folder(folder) && (replace || (output_is_free(folder, SHEET_NAME) &&
                                                      output_is_free(folder, SUMMARY_NAME) &&
                                                      output_is_free(folder, FEEDBACK_NAME)));
}

/* Excel and older Notepads need a byte order mark to see UTF-8, and the Notepads need CR LF. */
static bool save(const char *folder, const char *name, const struct buffer *text, bool replace)
{
    if (text->state != BUFFER_OK) {
        return console_fail_no_memory();
    }
    struct buffer file = {0};
    buffer_add_text(&file, "\xEF\xBB\xBF");
    for (size_t i = 0; i < text->length; i++) {
        buffer_add_text(&file, text->data[i] == '\n' ? "\r" : "");
        buffer_add_char(&file, text->data[i]);
    }
    bool saved = output_save(folder, name, &file, replace);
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

/* An apostrophe keeps text from being run. Where Excel parts cells at semicolons, it takes no
 * notice of our quotes, so a cell may start behind one of those too. */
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

static void add_number_cell(struct buffer *out, int number)
{
    buffer_add_number(out, (unsigned)number);
    buffer_add_char(out, ',');
}

static void add_row(struct buffer *out, struct grade *grade)
{
    char room[GRADE_MISTAKES_MAX * (sizeof(struct sentence) + sizeof "; ")];
    struct buffer mistakes = buffer_over(room, sizeof room);
    for (int i = 0; i < grade->mistake_count; i++) {
        buffer_add_text(&mistakes, i > 0 ? "; " : "");
        buffer_add_text(&mistakes, grade->mistakes[i].text);
    }
    add_cell(out, buffer_string(&grade->name), ",");
    add_number_cell(out, grade->score);
    add_cell(out, grade->verdict.text, ",");
    add_cell(out, buffer_string(&mistakes), ",");
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        add_number_cell(out, grade->points[i]);
    }
    add_cell(out, buffer_string(&grade->files), ",");
    add_cell(out, buffer_string(&grade->notes), "\n");
}

/* The columns have the same names in every language, so that a script can find them. */
static bool write_sheet(const char *folder, bool replace, struct grade *grades, size_t count)
{
    struct buffer sheet = {0};
    buffer_add_text(&sheet, "student,score,verdict,mistakes,");
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        buffer_add_text(&sheet, "subtask");
        add_number_cell(&sheet, i + 1);
    }
    buffer_add_text(&sheet, "source,notes\n");
    for (size_t i = 0; i < count; i++) {
        add_row(&sheet, &grades[i]);
    }
    bool saved = save(folder, SHEET_NAME, &sheet, replace);
    buffer_free(&sheet);
    return saved;
}

/* A page that was left there could be sent to a student who is no longer in the class. */
static bool remove_old_page(void *folder, const char *name)
{
    char path[PATH_SIZE];
    return strcmp(path_ending(name), PAGE_ENDING) != 0 ||
           (path_join(path, folder, name) && file_remove(path));
}

/* Some systems take Li and li for one name, and a long name is cut short. A page whose name is
 * taken gets the number of its row too. */
static bool write_page(const char *folder, struct grade *grade, size_t row)
{
    const char *stem = buffer_string(&grade->name);
    int length = grade->name.length < PAGE_STEM_MAX ? (int)grade->name.length : PAGE_STEM_MAX;
    while (((unsigned char)stem[length] & 0xC0) == 0x80) {
        length--; /* to the start of a character */
    }
    char name[PAGE_STEM_MAX + sizeof " (4294967295)" PAGE_ENDING];
    char path[PATH_SIZE];
    snprintf(name, sizeof name, "%.*s" PAGE_ENDING, length, stem);
    if (path_join(path, folder, name) && path_status(path).kind != PATH_MISSING) {
        snprintf(name, sizeof name, "%.*s (%u)" PAGE_ENDING, length, stem, (unsigned)row);
    }
    return save(folder, name, &grade->feedback.text, false);
}

static bool write_pages(const char *folder, bool replace, struct grade *grades, size_t count)
{
    char pages[PATH_SIZE];
    (void)path_join(pages, folder, FEEDBACK_NAME); /* The sheet's longer path has fitted. */
    if (!output_make_folder(pages)) {
        return false;
    }
    if (replace && !folder_visit(pages, remove_old_page, pages)) {
        return say_errno("output.cannot_write", pages);
    }
    bool written = true;
    for (size_t i = 0; i < count; i++) {
        written &= write_page(pages, &grades[i], i + 2);
    }
    return written;
}

/* How many students have one verdict, or one mistake. */
struct tally {
    const char *text;
    size_t students;
};

struct tallies {
    struct tally *items; /* from the most frequent; of equals, the first to have got so far */
    size_t count;
};

static void count_one(struct tallies *tallies, const char *text)
{
    size_t index = 0;
    while (index < tallies->count && strcmp(tallies->items[index].text, text) != 0) {
        index++;
    }
    struct tally counted = {text, index < tallies->count ? tallies->items[index].students + 1 : 1};
    tallies->count += index == tallies->count;
    for (; index > 0 && tallies->items[index - 1].students < counted.students; index--) {
        tallies->items[index] = tallies->items[index - 1];
    }
    tallies->items[index] = counted;
}

/* Empties the tallies. */
static void add_tallies(struct document *out, const char *heading, struct tallies *tallies)
{
    if (tallies->count > 0) {
        document_add(out, "\n");
        document_say(out, heading, NO_FACTS);
    }
    for (size_t i = 0; i < tallies->count; i++) {
        char number[sizeof "4294967295  "];
        snprintf(number, sizeof number, "%5u  ", (unsigned)tallies->items[i].students);
        document_add(out, number);
        document_add(out, tallies->items[i].text);
        document_add(out, "\n");
    }
    tallies->count = 0;
}

static bool write_summary(const char *folder, bool replace, const struct grade *grades,
                          size_t count)
{
    struct tallies tallies = {.items = calloc(count * GRADE_MISTAKES_MAX, sizeof(struct tally))};
    if (tallies.items == NULL) {
        return console_fail_no_memory();
    }
    long long total = 0;
    long long perfect = 0;
    for (size_t i = 0; i < count; i++) {
        total += grades[i].score;
        perfect += grades[i].score == FULL_MARKS;
        count_one(&tallies, grades[i].verdict.text);
    }
    long long students = (long long)count;
    struct document summary = {.language = grades[0].feedback.language};
    document_say(&summary, "summary.scores",
                 FACTS(fact_number("students", students), fact_number("perfect", perfect),
                       fact_number("mean", (total + students / 2) / students)));
    add_tallies(&summary, "summary.verdicts", &tallies);
    for (size_t i = 0; i < count; i++) {
        for (int j = 0; j < grades[i].mistake_count; j++) {
            count_one(&tallies, grades[i].mistakes[j].text);
        }
    }
    add_tallies(&summary, "summary.mistakes", &tallies);
    free(tallies.items);
    if (!save(folder, SUMMARY_NAME, &summary.text, replace)) {
        buffer_free(&summary.text);
        return false;
    }
    return document_print(&summary, stdout);
}

/* The sheet goes first. If Excel holds the old one open, nothing is replaced. */
bool marks_write(const char *folder, bool replace, struct grade *grades, size_t count)
{
    return write_sheet(folder, replace, grades, count) &&
           write_pages(folder, replace, grades, count) &&
           write_summary(folder, replace, grades, count);
}
