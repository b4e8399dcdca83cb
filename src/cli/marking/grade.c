#include "cli/marking/grade.h"

#include "cli/console.h"
#include "cli/judge/text_report.h"

/* Excel breaks a row whose cell is too long. */
enum { SOURCES_SHOWN = 10 };

static struct buffer *after_space(struct buffer *text)
{
    buffer_add_text(text, text->length > 0 ? " " : "");
    return text;
}

static struct buffer *next_note(struct grade *grade)
{
    const char *notes = need_text(&grade->notes);
    size_t length = grade->notes.length;
    bool is_chinese = grade->feedback.language == LANGUAGE_CHINESE;
    const char *stop = is_chinese ? "。" : ".";
    if (length >= strlen(stop) && strcmp(notes + length - strlen(stop), stop) != 0) {
        buffer_add_text(&grade->notes, stop);
    }
    return is_chinese ? &grade->notes : after_space(&grade->notes);
}

void grade_note(struct grade *grade, const char *key, struct facts facts)
{
    sentence_add(next_note(grade), grade->feedback.language, key, facts);
}

struct buffer *grade_start_doubt(struct grade *grade)
{
    grade->needs_look = true;
    grade->verdict = sentence_of(grade->feedback.language, "grade.needs_look", NO_FACTS);
    return next_note(grade);
}

void grade_doubt(struct grade *grade, const char *key, struct facts facts)
{
    sentence_add(grade_start_doubt(grade), grade->feedback.language, key, facts);
}

static void add_mistakes(struct grade *grade, const struct mistake *mistakes, int count)
{
    for (int i = 0; i < count; i++) {
        need_added(&grade->mistakes, remark_on_mistake(grade->feedback.language, mistakes[i]).text);
    }
}

/* Patterns count as mistakes where they give every failure a cause. The others are remarks. */
static void take_diagnosis(struct grade *grade, const struct report *report)
{
    enum language language = grade->feedback.language;
    if (report->finding_count > 0) {
        sentence_add(
            &grade->remarks, language, "note.finding",
            FACTS(fact_number("line", report->findings[0].line),
                  fact_word("fault", remark_on_finding(language, &report->findings[0]).text)));
    }
    add_mistakes(grade, report->diagnosis.mistakes, report->diagnosis.mistake_count);
    for (int i = 0; i < report->patterns.count; i++) {
        const struct pattern *pattern = &report->patterns.items[i];
        bool explains_all =
            pattern->covers == report->failed ||
            (i + 1 < report->patterns.count && strcmp(pattern[1].id, "mistakes_elsewhere") == 0);
        if (strcmp(pattern->id, "mistakes_elsewhere") == 0) {
            add_mistakes(grade, pattern->mistakes, pattern->mistake_count);
        } else if (strcmp(pattern->id, "blocked_starter") == 0 && explains_all) {
            need_added(&grade->mistakes,
                       sentence_of(language, "grade.blocked_starter", NO_FACTS).text);
        } else {
            buffer_add_text(after_space(&grade->remarks),
                            remark_on_pattern(language, report, pattern).text);
        }
    }
    struct remark warnings[WARNINGS_MAX];
    int warning_count = remarks_on_warnings(language, report, warnings);
    for (int i = 0; i < warning_count; i++) {
        buffer_add_text(after_space(&grade->remarks), warnings[i].text);
    }
}

void grade_take_trial(struct grade *grade, const struct trial *trial)
{
    const struct suite *suite = trial->suite;
    grade->trial = trial;
    grade->has_read = trial->has_read_input || trial->program->input_file != NULL;
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        grade->points[i] = subtask_has_failed(trial->scored, suite, i) ? 0 : subtasks[i].points;
        grade->score += grade->points[i];
    }
    enum language language = grade->feedback.language;
    if (trial->failed == 0 || trial_simplest(trial)->is_over_memory) {
        grade->verdict = sentence_of(
            language, trial->failed == 0 ? "grade.passed" : "grade.over_memory", NO_FACTS);
    } else {
        const char *id = verdict_ids[trial->report.failures[0]->verdict];
        grade->verdict = sentence_of(language, "grade.failed", FACTS(fact_word("verdict", id)));
    }
    if (trial->failed > 0 && grade->score == FULL_MARKS) {
        grade_note(grade, "note.unscored_failure", NO_FACTS);
    }
}

/* The compiler's own line names what is missing. */
static void quote_doubt(struct grade *grade, const struct buffer *messages)
{
    for (const char *next = messages->length > 0 ? messages->data : ""; *next != '\0';) {
        struct sentence line;
        size_t length = strcspn(next, "\r\n");
        snprintf(line.text, sizeof line.text, "%.*s", (int)length, next);
        if (language_find_doubt(line.text) != NULL) {
            grade_note(grade, "note.compiler_said", FACTS(fact_word("line", line.text)));
            return;
        }
        next += length + (next[length] != '\0');
    }
}

void grade_take_unbuilt(struct grade *grade, const struct submission *submission)
{
    enum language language = grade->feedback.language;
    grade->verdict = sentence_of(language, "grade.compile_error", NO_FACTS);
    bool is_judged = submission->state < SUBMISSION_UNREADABLE;
    submission_describe(is_judged ? next_note(grade) : grade_start_doubt(grade), language,
                        submission);
    if (is_judged && submission->doubt != NULL) {
        grade_doubt(grade, submission->doubt, NO_FACTS);
        quote_doubt(grade, &submission->messages);
    }
    if (submission->messages.length > 0) {
        document_show(&grade->feedback, "", submission->messages.data, submission->messages.length);
    }
}

static void add_score(struct document *page, const struct grade *grade)
{
    document_say(page, "feedback.score",
                 FACTS(fact_number("score", grade->score), fact_number("points", FULL_MARKS)));
    for (int i = 0; grade->trial != NULL && i < SUBTASK_COUNT; i++) {
        document_add(page, "  ");
        document_say(page, "feedback.subtask",
                     FACTS(fact_number("subtask", i + 1), fact_number("min", subtasks[i].min_steps),
                           fact_number("max", subtasks[i].max_steps),
                           fact_number("earned", grade->points[i]),
                           fact_number("points", subtasks[i].points)));
    }
    for (size_t i = 0; i < grade->mistakes.count; i++) {
        document_say(page, "feedback.mistake", FACTS(fact_word("name", grade->mistakes.items[i])));
    }
}

void grade_finish(struct grade *grade, struct student *student)
{
    if (grade->trial != NULL) {
        take_diagnosis(grade, &grade->trial->report);
        text_report_add(&grade->feedback, grade->trial);
    }
    grade->name = need_text(&student->name);
    for (size_t i = 0; i < student->labels.count && i <= SOURCES_SHOWN; i++) {
        buffer_add_text(&grade->files, i > 0 ? ", " : "");
        buffer_add_text(&grade->files, i < SOURCES_SHOWN ? student->labels.items[i] : "...");
    }
    struct document page = {.language = grade->feedback.language};
    document_say(&page, "feedback.student", FACTS(fact_word("name", grade->name)));
    if (grade->files.length > 0) {
        document_say(&page, "feedback.files", FACTS(fact_word("files", need_text(&grade->files))));
    }
    document_say(&page, "feedback.verdict", FACTS(fact_word("verdict", grade->verdict.text)));
    if (grade->needs_look) {
        document_say(&page, "feedback.no_score", NO_FACTS);
    } else {
        add_score(&page, grade);
    }
    if (grade->notes.length > 0) {
        document_add(&page, "\n");
        document_fold(&page, "", need_text(&grade->notes));
    }
    document_add(&page, grade->feedback.text.length > 0 ? "\n" : "");
    document_add(&page, need_text(&grade->feedback.text));
    buffer_free(&grade->feedback.text);
    grade->feedback = page;
    if (grade->remarks.length > 0 && !grade->needs_look) {
        buffer_add_text(next_note(grade), need_text(&grade->remarks));
    }
}

void grade_clear(struct grade *grade)
{
    string_list_free(&grade->mistakes);
    buffer_free(&grade->files);
    buffer_free(&grade->notes);
    buffer_free(&grade->remarks);
    buffer_free(&grade->feedback.text);
    *grade = (struct grade){.feedback.language = grade->feedback.language};
}
