#include "cli/marking/screening.h"

#include <ctype.h>
#include <stdlib.h>

#include "cli/console.h"
#include "lib/search/drawing.h"

/* A larger number is no answer, and may differ from run to run, as an unset variable does. */
enum { ANSWER_MAX = 999, NO_ANSWER = -2, ENDING_MAX = 4 };

enum behaviour { ANSWERS_ALIKE, ANSWERS_VARY, NEVER_ENDS };

static bool always(void *context, size_t task)
{
    (void)context;
    (void)task;
    return true;
}

struct screening screening_of(struct runner *runner, const struct suite *chosen,
                              struct limits limits)
{
    struct screening screening = {runner, limits, subtasks_list_tests(chosen)};
    screening.limits.is_worth_repeating = always;
    return screening;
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
        struct run *run = runner_run(screening->runner, program, screening->limits,
                                     draw_board(test->board, rows));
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

bool screening_answers_vary(const struct screening *screening, const struct program *program)
{
    return watch(screening, program) == ANSWERS_VARY;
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

static void list_names(const char *source, struct named_files *named)
{
    for (const char *quote = source;
         named->count < NAMED_FILES_MAX && (quote = strpbrk(quote, "\"'")); quote++) {
        size_t length = strcspn(quote + 1, "\"'\n");
        char *name = named->names[named->count];
        snprintf(name, NAMED_FILE_SIZE, "%.*s", (int)length, quote + 1);
        bool is_new = quote[1 + length] == *quote && length < NAMED_FILE_SIZE && is_file_name(name);
        for (int i = 0; is_new && i < named->count; i++) {
            is_new = strcmp(named->names[i], name) != 0;
        }
        named->count += is_new;
    }
}

/* The first choice is the standard stream. A name with a folder cannot be given. */
static bool choose(const struct named_files *named, int choice, const char **file)
{
    const char *name = choice > 0 ? named->names[choice - 1] : NULL;
    *file = name != NULL && strncmp(name, "./", strlen("./")) == 0 ? name + strlen("./") : name;
    return name == NULL || strpbrk(*file, "/\\:") == NULL;
}

bool screening_find_files(const struct screening *screening, struct submission *submission,
                          struct named_files *named)
{
    struct program trying = submission->program;
    list_names(need_text(&submission->source), named);
    for (int input = 0; named->count > 0 && input <= named->count; input++) {
        enum behaviour seen = ANSWERS_ALIKE;
        for (int output = 0; seen == ANSWERS_ALIKE && output <= named->count; output++) {
            if ((input != output || input == 0) && choose(named, input, &trying.input_file) &&
                choose(named, output, &trying.output_file)) {
                seen = watch(screening, &trying);
            }
        }
        if (seen == ANSWERS_VARY) {
            submission->program = trying;
            return program_opens_files(&trying);
        }
    }
    return false;
}
