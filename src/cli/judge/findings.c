#include "cli/judge/findings.h"

#include <stdlib.h>

#include "cli/console.h"
#include "cli/judge/checked_build.h"
#include "lib/base/text.h"
#include "lib/search/drawing.h"

enum { BOARDS_SAMPLED = 6 };

#define MAY_BE_UNSET "may be used uninitialized"

/* What else must be true before a sign counts. */
enum condition {
    ALWAYS,
    IF_FIRST,        /* it may be only the effect of a fault that was reported before it */
    IF_PROGRAM_DIED, /* and the checked build, with its larger frames, may be the only one to die */
    IF_BUILDS_DIFFER, /* a warning that may be a false alarm */
    IF_NO_CHECK,      /* a missing return, for which C++ has a run-time check and C has none */
};

/* A phrase that means a kind of fault. If a line has several, the first in the list counts. */
struct sign {
    const char *phrase;
    const char *kind;
    enum condition condition;
};

static const struct sign warning_signs[] = {
    {"is used uninitialized", "uninitialized", ALWAYS},
    {"comparison in operand of '=='", "chained_comparison", ALWAYS},
    {"comparison in operand of ‘==’", "chained_comparison", ALWAYS},
    {"do not have their mathematical meaning", "chained_comparison", ALWAYS},
    {MAY_BE_UNSET, "uninitialized", IF_BUILDS_DIFFER},
    {"array bounds", "index_out_of_bounds", IF_BUILDS_DIFFER},
    {"control reaches end", "missing_return", IF_NO_CHECK},
    {0},
};

static const struct sign run_signs[] = {
    {" -168430", "uninitialized", ALWAYS},
    {"value 254, which is not a valid", "uninitialized", ALWAYS},
    {"UnboundLocalError", "uninitialized", ALWAYS},
    {"without returning a value", "missing_return", ALWAYS},
    {"OutOfBoundsException", "index_out_of_bounds", ALWAYS},
    {"IndexError", "index_out_of_bounds", ALWAYS},
    {" out of bounds", "index_out_of_bounds", ALWAYS},
    {"buffer-overflow on", "index_out_of_bounds", IF_FIRST},
    {"buffer-underflow on", "index_out_of_bounds", IF_FIRST},
    {"std::out_of_range", "index_out_of_bounds", ALWAYS},
    {"size()' failed", "index_out_of_bounds", ALWAYS},
    {"empty()' failed", "empty_container", ALWAYS},
    {"stack-overflow on", "stack_overflow", IF_PROGRAM_DIED},
    {"StackOverflowError", "stack_overflow", ALWAYS},
    {"RecursionError", "stack_overflow", ALWAYS},
    {"signed integer overflow", "overflow", ALWAYS},
    {"shift exponent", "overflow", ALWAYS},
    {"use-after-", "bad_pointer", ALWAYS},
    {"SEGV on", "bad_pointer", IF_PROGRAM_DIED},
    {"division by zero", "exception", IF_FIRST},
    {"terminate called after", "exception", IF_FIRST},
    {"Exception in thread", "exception", ALWAYS},
    {0},
};

struct reader {
    struct trial *trial;
    const struct submission *submission;
    const char *source;
    const char *warnings;
    bool builds_differ;
};

static const struct sign *sign_in(const char *line, const struct sign *signs)
{
    while (signs->phrase != NULL && strstr(line, signs->phrase) == NULL) {
        signs++;
    }
    return signs->phrase != NULL ? signs : NULL;
}

/* Reads the line number in "main.cpp:12" or in Python's "main.py", line 12. It is 0 if none. */
static long place_in(const struct reader *reader, const char *line)
{
    const char *name = reader->submission->file;
    const char *found = strstr(line, name);
    if (found == NULL || (found > line && strchr(" /\\(\"", found[-1]) == NULL)) {
        return 0;
    }
    found += strlen(name);
    const char *gap = *found == ':' ? ":" : "\", line ";
    return strncmp(found, gap, strlen(gap)) == 0 ? strtol(found + strlen(gap), NULL, 10) : 0;
}

/* Ends the next line of a text with a NUL, and returns it. It returns NULL at the text's end. */
static char *take_line(struct buffer *text, size_t *offset)
{
    if (*offset >= text->length) {
        return NULL;
    }
    char *line = text->data + *offset;
    char *end = memchr(line, '\n', text->length - *offset);
    size_t length = end != NULL ? (size_t)(end - line) : text->length - *offset;
    line[length] = '\0';
    *offset += length + 1;
    return line;
}

/* Copies as much of a line as fits, without the white space around it. */
static void copy_line(char copy[FINDING_TEXT_SIZE], const char *line, size_t length)
{
    size_t indent = strspn(line, " \t");
    while (length > indent && strchr(" \t\r", line[length - 1]) != NULL) {
        length--;
    }
    struct text text = text_of(line + indent, length - indent, TEXT_UTF8);
    size_t written = 0;
    for (int32_t found; written + TEXT_UTF8_MAX < FINDING_TEXT_SIZE &&
                        (found = text_next(&text)) != TEXT_EXHAUSTED;) {
        written += text_encode_safely(found == '\t' ? ' ' : found, copy + written);
    }
    copy[written] = '\0';
}

/* The start of a line of the source, or NULL if there are not so many. */
static const char *line_of(const char *source, long number)
{
    for (; number > 1 && source != NULL; number--) {
        source = strchr(source, '\n');
        source += source != NULL;
    }
    return number == 1 ? source : NULL;
}

/* A compiler warns of a missing return at the function's closing brace, which tells a reader
 * little. This gives the line where its parameters end, as the run-time check does. It gives 0 for
 * a function that never returns a value: in C that is harmless, since no caller is likely to use
 * one. */
static long head_of_function(const char *source, long number)
{
    const char *line = line_of(source, number);
    size_t end = line != NULL ? (size_t)(line - source) + strcspn(line, "\n") : 0;
    bool returns = false;
    for (int depth = 0; end-- > 0; number -= source[end] == '\n') {
        if (depth == 0 && source[end] == ')' && returns) {
            return number;
        }
        depth += (source[end] == '}') - (source[end] == '{');
        returns |= strncmp(source + end, "return", strlen("return")) == 0;
        if (depth == 0 && source[end] == '{' && !returns) {
            break;
        }
    }
    return 0;
}

/* Keeps the tool's own words around the phrase, but not the place before them or an address. */
static void copy_message(char copy[FINDING_TEXT_SIZE], const char *line, const char *phrase)
{
    const char *found = strstr(line, phrase);
    for (const char *gap; (gap = strstr(line, ": ")) != NULL && gap + 2 <= found;) {
        line = gap + 2;
    }
    const char *address = strstr(line, " on address");
    address = address != NULL ? address : strstr(line, " on unknown address");
    copy_line(copy, line, address != NULL ? (size_t)(address - line) : strlen(line));
}

/* A line has only its first finding. */
static void add_finding(struct reader *reader, const struct sign *sign, long line,
                        const char *message)
{
    struct report *report = &reader->trial->report;
    const char *text = line_of(reader->source, line);
    bool is_new = text != NULL && report->finding_count < FINDINGS_MAX;
    for (int i = 0; i < report->finding_count; i++) {
        is_new &= report->findings[i].line != line;
    }
    if (is_new) {
        struct finding *added = &report->findings[report->finding_count++];
        *added =
            (struct finding){sign->kind, line, .is_likely = sign->condition >= IF_BUILDS_DIFFER};
        copy_line(added->text, text, strcspn(text, "\n"));
        copy_message(added->message, message, sign->phrase);
    }
}

/* A sanitizer and Java name the fault, and then list the calls from the innermost. Python lists
 * them from the outermost, and names the fault last. Returns whether the run reported any fault. */
static bool read_errors(struct reader *reader, struct buffer *errors, bool program_died)
{
    static const struct sign other_exception = {"", "exception", ALWAYS};
    const struct sign *sign = NULL; /* one that waits for its place */
    const char *message = NULL;
    bool is_in_traceback = false;
    bool has_reported = false;
    long place = 0;
    size_t offset = 0;
    for (const char *line; (line = take_line(errors, &offset)) != NULL;) {
        long here = place_in(reader, line);
        const struct sign *found = sign_in(line, run_signs);
        if (is_in_traceback && line[0] == ' ') {
            place = here != 0 ? here : place;
        } else if (is_in_traceback) {
            add_finding(reader, found != NULL ? found : &other_exception, place, line);
            is_in_traceback = false;
        } else if (strstr(line, "Traceback (most recent call last)") != NULL) {
            is_in_traceback = true;
            place = 0;
        } else if (found != NULL) {
            bool counts = found->condition == ALWAYS ||
                          (!has_reported && (found->condition == IF_FIRST || program_died));
            sign = counts ? found : NULL;
            message = line;
        }
        if (sign != NULL && here != 0) {
            add_finding(reader, sign, here, message);
            has_reported = true;
            sign = NULL;
        }
    }
    return has_reported;
}

/* Reads the compiler's warnings that have the condition. */
static void read_warnings(struct reader *reader, enum condition condition)
{
    struct buffer warnings = {0};
    need_memory(buffer_add_text(&warnings, reader->warnings) != NULL);
    size_t offset = 0;
    for (const char *line; (line = take_line(&warnings, &offset)) != NULL;) {
        const struct sign *sign = line[0] != ' ' ? sign_in(line, warning_signs) : NULL;
        if (sign != NULL && sign->condition == condition) {
            long place = place_in(reader, line);
            add_finding(reader, sign,
                        condition == IF_NO_CHECK ? head_of_function(reader->source, place) : place,
                        line);
        }
    }
    buffer_free(&warnings);
}

/* Whether the checked build ended in another way than the program did. A time-out is no sign, since
 * it is slower. Nor is an early death, which may be a sanitizer that could not start. */
static bool ends_differently(const struct result *failure, struct run *run)
{
    struct result again = {failure->board, .expected = failure->expected};
    struct buffer *output = &run->streams[PROCESS_OUTPUT].kept;
    need_memory(result_judge(&again, run->ending, buffer_string(output), output->length));
    free(again.output);
    if (again.verdict > VERDICT_NOT_A_NUMBER) {
        return again.verdict < VERDICT_TIME_OUT && failure->verdict <= VERDICT_NOT_A_NUMBER &&
               run->has_read_input;
    }
    return again.verdict != failure->verdict || again.number != failure->number;
}

/* Runs the simplest failure of each verdict, and a few more from all depths. It leaves a verdict
 * once a run has reported a fault, and stops after a time-out, since the boards only get harder. */
static void run_failures(struct reader *reader, const struct program *program,
                         bool only_error_exits)
{
    const struct trial *trial = reader->trial;
    const struct report *report = &trial->report;
    size_t stride = report->failures_listed / BOARDS_SAMPLED + 1;
    bool was_run[VERDICT_COUNT] = {false};
    bool is_located[VERDICT_COUNT] = {false};
    for (size_t i = 0; i < report->failures_listed; i++) {
        const struct result *failure = report->failures[i];
        enum verdict verdict = failure->verdict;
        bool is_sampled = !was_run[verdict] || (report->failures_listed - 1 - i) % stride == 0;
        if (!is_sampled || is_located[verdict] ||
            (only_error_exits && verdict != VERDICT_EXIT_STATUS)) {
            continue;
        }
        char rows[BOARD_TEXT_SIZE];
        struct limits limits = {.time = trial->limits.time, .memory = 2 * trial->limits.memory};
        struct run *run =
            runner_run(trial->runner, program, limits, draw_board(failure->board, rows));
        if (run == NULL) {
            return;
        }
        was_run[verdict] = true;
        is_located[verdict] =
            read_errors(reader, &run->streams[PROCESS_ERRORS].kept, verdict > VERDICT_NOT_A_NUMBER);
        reader->builds_differ |= !is_located[verdict] && ends_differently(failure, run);
        if (run->ending.cutoff == CUTOFF_TIME) {
            return;
        }
    }
}

static void run_checked_build(struct reader *reader)
{
    const struct trial *trial = reader->trial;
    const struct submission *submission = reader->submission;
    read_warnings(reader, ALWAYS);
    if (submission->checked.command.count > 0) {
        run_failures(reader, &submission->checked, false);
    }
    /* Right programs often draw several such warnings, about the places of the blanks. Among
     * several there is no telling which is real. */
    const char *first = strstr(reader->warnings, MAY_BE_UNSET);
    if (reader->builds_differ && (first == NULL || strstr(first + 1, MAY_BE_UNSET) == NULL)) {
        read_warnings(reader, IF_BUILDS_DIFFER);
    }
    bool has_no_cause = trial->report.finding_count == 0 && !trial->report.is_explained;
    if (strcmp(submission->language->name, "C") == 0 && (reader->builds_differ || has_no_cause)) {
        read_warnings(reader, IF_NO_CHECK);
    }
}

/* In a class, a known cause makes the second build needless. An error exit may still come from an
 * exception, which has a line. */
static bool deserves_findings(const struct trial *trial)
{
    const struct report *report = &trial->report;
    return report->failed > 0 && (trial->scored == NULL || !report->is_explained ||
                                  report->verdicts[VERDICT_EXIT_STATUS] > 0);
}

static bool needs_checked_build(const struct submission *submission)
{
    const char *language = submission->language->name;
    return strcmp(language, "C") == 0 || strcmp(language, "C++") == 0;
}

static void add_findings(struct trial *trial, struct submission *submission)
{
    struct report *report = &trial->report;
    const char *name = path_name(submission->path);
    copy_line(report->source_name, name, strlen(name));
    struct reader reader = {trial, submission, buffer_string(&submission->source),
                            .warnings = buffer_string(&submission->warnings)};
    /* A program may well die of a missing file, so here the source is evidence enough. */
    report->ignores_input |= !trial->has_read_input && trial->program->input_file == NULL &&
                             report->made_file == NULL && strstr(reader.source, "open(") != NULL;
    if (needs_checked_build(submission)) {
        run_checked_build(&reader);
    } else {
        run_failures(&reader, &submission->program, true);
    }
    runner_clear(trial->runner);
}

void findings_look(struct runner *runner, struct trial *trials, struct submission *submissions,
                   size_t count)
{
    for (size_t i = 0; i < count; i++) {
        submissions[i].wants_checked =
            deserves_findings(&trials[i]) && needs_checked_build(&submissions[i]);
    }
    checked_builds_make(runner, submissions, count);
    for (size_t i = 0; i < count; i++) {
        if (deserves_findings(&trials[i])) {
            add_findings(&trials[i], &submissions[i]);
        }
    }
}
