#include "cli/package/package.h"

#include <stdarg.h>
#include <stdio.h>

#include "cli/package/programs.h"
#include "lib/base/sentence.h"
#include "lib/search/drawing.h"

const char *const package_format_names[PACKAGE_FORMAT_COUNT] = {"hydro", "luogu", "kattis"};

/* Hydro refuses tests whose time limits add up to more than a minute. */
enum { SECONDS = 1, MEBIBYTES = 256, LINE_SIZE = 256 };

/* It was drawn once. It tells Kattis that every copy is the same problem. */
#define PROBLEM_UUID "65b2f10b-a138-463c-bbb6-5d0f6ddd09bb"

struct package {
    struct zip *zip;
    const struct scored_tests *tests;
    struct buffer text; /* of the next file */
};

__attribute__((format(printf, 2, 3))) static void print(struct package *package, const char *format,
                                                        ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_add_text(&package->text, line);
}

/* Adds a file with the text so far, and then `ending`. */
static void add_file(struct package *package, const char *name, const char *ending)
{
    buffer_add_text(&package->text, ending);
    zip_add(package->zip, name, &package->text);
}

static void add_test(struct package *package, const char *stem, const char *answer_suffix,
                     struct board board, int steps)
{
    char name[2 * LINE_SIZE];
    char rows[BOARD_TEXT_SIZE];
    snprintf(name, sizeof name, "%s.in", stem);
    add_file(package, name, draw_board(board, rows));
    snprintf(name, sizeof name, "%s.%s", stem, answer_suffix);
    print(package, "%d", steps);
    add_file(package, name, "\n");
}

/* What stands before and after the parts of a statement. A judge that adds a part by itself has
 * NULL for it. */
struct markup {
    const char *title[2];
    const char *heading[2];
    const char *sample[3]; /* the input and the output stand between these */
};

static const struct markup markdown = {.heading = {"## ", "\n\n"},
                                       .sample = {"```input1\n", "```\n\n```output1\n", "```\n\n"}};
static const struct markup latex = {{"\\problemname{", "}\n\n"},
                                    .heading = {"\\section*{", "}\n\n"}};
static const struct markup plain = {{"", "\n\n"}, {"", "\n\n"}, {"", "\n", "\n"}};

static void add_between(struct package *package, const char *const ends[2], enum language language,
                        const char *key, struct facts facts)
{
    buffer_add_text(&package->text, ends[0]);
    sentence_add(&package->text, language, key, facts);
    buffer_add_text(&package->text, ends[1]);
}

static void add_statement(struct package *package, const char *name, const struct markup *markup,
                          enum language language)
{
    static const char *const paragraph[] = {"", "\n\n"};
    if (markup->title[0] != NULL) {
        add_between(package, markup->title, language, "statement.title", NO_FACTS);
    }
    add_between(package, paragraph, language, "statement.board", NO_FACTS);
    add_between(package, paragraph, language, "statement.rules", NO_FACTS);
    add_between(package, paragraph, language, "statement.task", NO_FACTS);
    add_between(package, markup->heading, language, "statement.input_heading", NO_FACTS);
    add_between(package, paragraph, language, "statement.input", NO_FACTS);
    add_between(package, markup->heading, language, "statement.output_heading", NO_FACTS);
    add_between(package, paragraph, language, "statement.output", NO_FACTS);
    if (markup->sample[0] != NULL) {
        char rows[BOARD_TEXT_SIZE];
        add_between(package, markup->heading, language, "statement.sample_heading", NO_FACTS);
        print(package, "%s%s%s%d\n%s", markup->sample[0], draw_board(sample_board, rows),
              markup->sample[1], SAMPLE_STEPS, markup->sample[2]);
    }
    add_between(package, markup->heading, language, "statement.scoring_heading", NO_FACTS);
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        add_between(package, paragraph, language, "statement.subtask",
                    FACTS(fact_number("subtask", i + 1), fact_number("points", subtasks[i].points),
                          fact_number("min", subtasks[i].min_steps),
                          fact_number("max", subtasks[i].max_steps)));
    }
    sentence_add(&package->text, language, "statement.limits",
                 FACTS(fact_number("seconds", SECONDS), fact_number("memory", MEBIBYTES)));
    add_file(package, name, "\n");
}

static void write_hydro(struct package *package)
{
    const struct scored_tests *tests = package->tests;
    /* HUSTOJ knows the format by this file's being the first. */
    print(package, "title: %s\ntag:\n  - %s\n",
          sentence_of(LANGUAGE_CHINESE, "statement.title", NO_FACTS).text,
          sentence_of(LANGUAGE_CHINESE, "statement.tag", NO_FACTS).text);
    add_file(package, "fourline/problem.yaml", "pid: fourline\n");
    add_statement(package, "fourline/problem_zh.md", &markdown, LANGUAGE_CHINESE);
    add_statement(package, "fourline/problem_en.md", &markdown, LANGUAGE_ENGLISH);
    add_file(package, "fourline/std/reference.c", reference_solution);
    print(package, "enum { VALID = 0, INVALID = 1 };\n");
    add_file(package, "fourline/testdata/validator.c", input_validator);

    /* Hydro also reads subtasks from names such as 2-7.in, so the two ways agree. */
    for (int i = 0; i < tests->count; i++) {
        const struct scored_test *test = &tests->items[i];
        char stem[LINE_SIZE];
        snprintf(stem, sizeof stem, "fourline/testdata/%d-%d", test->subtask + 1, i + 1);
        add_test(package, stem, "out", test->board, test->steps);
    }
    print(package, "type: default\ntime: %ds\nmemory: %dm\nvalidator: validator.c\nsubtasks:\n",
          SECONDS, MEBIBYTES);
    for (int i = 0; i < tests->count; i++) {
        int id = tests->items[i].subtask + 1;
        if (i == 0 || tests->items[i - 1].subtask != tests->items[i].subtask) {
            print(package, "  - id: %d\n    type: min\n    score: %d\n    cases:\n", id,
                  subtasks[id - 1].points);
        }
        print(package, "      - input: %d-%d.in\n        output: %d-%d.out\n", id, i + 1, id,
              i + 1);
    }
    add_file(package, "fourline/testdata/config.yaml", "");
}

/* Luogu takes nothing but the tests. A subtask earns the least of its tests' scores, so each test
 * has all the points. */
static void write_luogu(struct package *package)
{
    const struct scored_tests *tests = package->tests;
    for (int i = 0; i < tests->count; i++) {
        int subtask = tests->items[i].subtask;
        print(package,
              "%02d.in:\n  timeLimit: %d\n  memoryLimit: %d\n  score: %d\n  subtaskId: %d\n", i + 1,
              SECONDS * 1000, MEBIBYTES * 1024, subtasks[subtask].points, subtask + 1);
    }
    add_file(package, "config.yml", "");
    for (int i = 0; i < tests->count; i++) {
        char stem[LINE_SIZE];
        snprintf(stem, sizeof stem, "%02d", i + 1);
        add_test(package, stem, "out", tests->items[i].board, tests->items[i].steps);
    }
}

/* A folder inherits what it does not set, so each sets it all. */
static void add_kattis_group(struct package *package, const char *folder, const char *on_reject,
                             const char *flags, int points)
{
    char name[2 * LINE_SIZE];
    snprintf(name, sizeof name, "%s/testdata.yaml", folder);
    print(package, "on_reject: %s\ngrader_flags: %s\naccept_score: %d\nrange: 0 %d\n", on_reject,
          flags, points, points);
    add_file(package, name, "");
}

/* This is the "legacy" version of the format, which both problemtools and DOMjudge read. */
static void write_kattis(struct package *package)
{
    print(package, "name: %s\ntype: scoring\ngrading:\n  show_test_data_groups: true\n",
          sentence_of(LANGUAGE_ENGLISH, "statement.title", NO_FACTS).text);
    print(package, "uuid: %s\nlimits:\n  memory: %d\n", PROBLEM_UUID, MEBIBYTES);
    add_file(package, "problem.yaml", "");
    print(package, "%d", SECONDS);
    add_file(package, ".timelimit", "\n");
    add_statement(package, "problem_statement/problem.en.tex", &latex, LANGUAGE_ENGLISH);
    /* DOMjudge shows no LaTeX. */
    add_statement(package, "problem.txt", &plain, LANGUAGE_ENGLISH);
    add_file(package, "submissions/accepted/reference.c", reference_solution);
    add_file(package, "submissions/wrong_answer/constant.c", wrong_solution);
    print(package, "enum { VALID = 42, INVALID = 43 };\n");
    add_file(package, "input_validators/validator.c", input_validator);

    add_kattis_group(package, "data", "continue", "ignore_sample", FULL_MARKS);
    add_kattis_group(package, "data/sample", "continue", "first_error", 0);
    add_test(package, "data/sample/1", "ans", sample_board, SAMPLE_STEPS);
    add_kattis_group(package, "data/secret", "continue", "sum accept_if_any_accepted", FULL_MARKS);
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        char folder[LINE_SIZE];
        snprintf(folder, sizeof folder, "data/secret/subtask%d", i + 1);
        add_kattis_group(package, folder, "break", "min", subtasks[i].points);
    }
    for (int i = 0; i < package->tests->count; i++) {
        const struct scored_test *test = &package->tests->items[i];
        char stem[LINE_SIZE];
        snprintf(stem, sizeof stem, "data/secret/subtask%d/%02d", test->subtask + 1, i + 1);
        add_test(package, stem, "ans", test->board, test->steps);
    }
}

void package_write(struct zip *zip, enum package_format format, const struct scored_tests *tests)
{
    static void (*const writers[PACKAGE_FORMAT_COUNT])(struct package *) = {
        [PACKAGE_HYDRO] = write_hydro,
        [PACKAGE_LUOGU] = write_luogu,
        [PACKAGE_KATTIS] = write_kattis,
    };
    writers[format](&(struct package){zip, .tests = tests});
}
