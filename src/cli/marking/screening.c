#include "cli/marking/screening.h"

#include <ctype.h>
#include <stdlib.h>

#include "cli/console.h"
#include "lib/search/drawing.h"

/* A larger number is no answer, and may differ from run to run, as an unset variable does. */
enum { ANSWER_MAX = 999, NO_ANSWER = -2, ENDING_MAX = 4, NAMES_MAX = 6, NAME_SIZE = 64 };

/* A name with no ending counts only after this, as in fopen("input", "r"). */
#define CALL "open("

enum behaviour { ANSWERS_ALIKE, ANSWERS_VARY, NEVER_ENDS };

struct run *screening_run(const struct screening *screening, const struct program *program,
                          const char *input)
{
    struct run *run = runner_run(screening->runner, program, screening->limits, input);
    if (run != NULL && run->ending.cutoff == CUTOFF_TIME) {
        return runner_run(screening->runner, program, screening->limits, input);
    }
    return run;
}

static enum behaviour watch(const struct screening *screening, const struct program *program)
{
    long long first = 0;
    for (int i = 0, subtask = 0; i < screening->tests.count; i++) {
        const struct scored_test *test = &screening->tests.items[i];
        if (test->subtask != subtask) {
            continue;
        }
        char rows[BOARD_TEXT_SIZE];
        struct run *run = screening_run(screening, program, draw_board(test->board, rows));
        if (run == NULL || (subtask == 0 && run->ending.cutoff == CUTOFF_TIME)) {
            return NEVER_ENDS;
        }
        struct result result = {test->board, .expected = test->steps};
        need_memory(result_judge(&result, run->ending, run_output(run),
                                 run->streams[PROCESS_OUTPUT].kept.length));
        free(result.output);
        bool is_answer =
            result_is_number(&result) && result.number >= -1 && result.number <= ANSWER_MAX;
        long long answer = is_answer ? result.number : NO_ANSWER;
        first = subtask++ == 0 ? answer : first;
        if (answer != first) {
            return ANSWERS_VARY;
        }
    }
    return ANSWERS_ALIKE;
}

/* Such as chess.in or D:\\in.txt, but not a header, a number or a format. */
static bool is_file_name(const char *text)
{
    const char *ending = path_ending(text);
    size_t letters = 0;
    while (ending[0] != '\0' && isalpha((unsigned char)ending[1 + letters])) {
        letters++;
    }
    return letters > 1 && letters <= ENDING_MAX && ending[1 + letters] == '\0' &&
           strcmp(ending, ".hpp") != 0 && strpbrk(text, "%(){},;") == NULL;
}

void screening_list_files(struct submission *submission)
{
    struct string_list *names = &submission->named_files;
    const char *source = need_text(&submission->source);
    for (const char *quote = source; names->count < NAMES_MAX && (quote = strpbrk(quote, "\"'"));
         quote++) {
        const char *start = quote + 1 + (strncmp(quote + 1, "./", 2) == 0 ? 2 : 0);
        size_t length = strcspn(start, "\"'\n");
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)length, start);
        bool is_opened = (size_t)(quote - source) >= strlen(CALL) &&
                         strncmp(quote - strlen(CALL), CALL, strlen(CALL)) == 0;
        bool is_new = start[length] == *quote && length < sizeof name &&
                      (is_file_name(name) || (is_opened && length > strspn(name, ".")));
        for (size_t i = 0; is_new && i < names->count; i++) {
            is_new = strcmp(names->items[i], name) != 0;
        }
        if (is_new) {
            need_added(names, name);
        }
    }
}

/* Choice 0 leaves the file as it is. A name with a folder cannot be given. */
static bool choose(const struct string_list *names, size_t choice, const char **file)
{
    *file = choice > 0 ? names->items[choice - 1] : *file;
    return choice == 0 || strpbrk(*file, "/\\:") == NULL;
}

bool screening_is_solution(const struct screening *screening, struct submission *submission)
{
    const struct string_list *names = &submission->named_files;
    for (size_t input = 0; input <= names->count; input++) {
        enum behaviour seen = ANSWERS_ALIKE;
        for (size_t output = 0; seen == ANSWERS_ALIKE && output <= names->count; output++) {
            struct program trying = submission->program;
            if ((input != output || input == 0) && choose(names, input, &trying.input_file) &&
                choose(names, output, &trying.output_file)) {
                seen = watch(screening, &trying);
            }
            if (seen == ANSWERS_VARY) {
                submission->program = trying;
                return true;
            }
        }
    }
    return false;
}
