#include "cli/marking/grade.h"

#include "cli/judge/text_report.h"
#include "lib/base/text.h"
#include "lib/check/report_words.h"

/* A Python project may bring thousands, and Excel breaks a row whose cell is too long. */
enum { SOURCES_SHOWN = 10 };

/* An archive from Windows may unpack to names in GBK. Their bytes are spelt out, so that the
 * students can still be told apart. */
static void add_name(struct buffer *out, const char *name)
{
    struct text text = text_of(name, strlen(name), TEXT_UTF8);
    for (int32_t found = text_next(&text); found != TEXT_EXHAUSTED; found = text_next(&text)) {
        char shown[sizeof "%FFFFFFFF"] = "";
        if (text_is_safe_to_show(found)) {
            text_encode(found, shown);
        } else {
            snprintf(shown, sizeof shown, "%%%02X", (unsigned)found % TEXT_BAD_BYTE);
        }
        buffer_add_text(out, shown);
    }
}

static void add_sources(struct buffer *out, const struct student *student)
{
    for (size_t i = 0; i < student->sources.count && i <= SOURCES_SHOWN; i++) {
        buffer_add_text(out, i > 0 ? ", " : "");
        add_name(out, i < SOURCES_SHOWN ? student->sources.items[i] + student->name_offset : "...");
    }
}

/* Returns where the note is to be added. */
static struct buffer *next_note(struct grade *grade)
{
    buffer_add_text(&grade->notes, grade->notes.length > 0 ? " " : "");
    return &grade->notes;
}

static void add_mistakes(struct grade *grade, const struct mistake *mistakes, int count)
{
    for (int i = 0; i < count && grade->mistake_count < GRADE_MISTAKES_MAX; i++) {
        snprintf(grade->mistakes[grade->mistake_count++].text, sizeof(struct sentence), "%s",
                 remark_on_mistake(grade->feedback.language, mistakes[i]).text);
    }
}

/* Patterns count as mistakes where they give every failure a cause. The others are notes. */
static void take_findings(struct grade *grade, const struct report *report)
{
    enum language language = grade->feedback.language;
    add_mistakes(grade, report->diagnosis.mistakes, report->diagnosis.mistake_count);
    for (int i = 0; i < report->patterns.count; i++) {
        const struct pattern *pattern = &report->patterns.items[i];
        bool explains_all =
            pattern->covers == report->failed ||
            (i + 1 < report->patterns.count && pattern[1].id == PATTERN_MISTAKES_ELSEWHERE);
        if (pattern->id == PATTERN_MISTAKES_ELSEWHERE) {
            add_mistakes(grade, pattern->mistakes, pattern->mistake_count);
        } else if (pattern->id == PATTERN_BLOCKED_STARTER && explains_all) {
            grade->mistakes[grade->mistake_count++] =
                sentence_of(language, "grade.blocked_starter", NO_FACTS);
        } else {
            buffer_add_text(next_note(grade), remark_on_pattern(language, report, pattern).text);
        }
    }
    struct remark warnings[WARNINGS_MAX];
    int warning_count = remarks_on_warnings(language, report, warnings);
    for (int i = 0; i < warning_count; i++) {
        buffer_add_text(next_note(grade), warnings[i].text);
    }
}

static void take_results(struct grade *grade, const struct trial *trial)
{
    const struct suite *suite = trial->suite;
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        grade->points[i] = subtask_has_failed(trial->scored, suite, i) ? 0 : subtasks[i].points;
        grade->score += grade->points[i];
    }
    enum language language = grade->feedback.language;
    if (trial->failed == 0 || trial->simplest_is_over_memory) {
        grade->verdict = sentence_of(
            language, trial->failed == 0 ? "grade.passed" : "grade.over_memory", NO_FACTS);
    } else {
        const char *id = verdict_ids[suite->results[trial->simplest].verdict];
        grade->verdict = sentence_of(language, "grade.failed", FACTS(fact_word("verdict", id)));
    }
    if (trial->failed > 0 && grade->score == FULL_MARKS) {
        sentence_add(next_note(grade), language, "note.unscored_failure", NO_FACTS);
    }
}

static void add_subtasks(struct grade *grade)
{
    for (int i = 0; i < SUBTASK_COUNT; i++) {
        document_add(&grade->feedback, "  ");
        document_say(&grade->feedback, "feedback.subtask",
                     FACTS(fact_number("subtask", i + 1), fact_number("min", subtasks[i].min_steps),
                           fact_number("max", subtasks[i].max_steps),
                           fact_number("earned", grade->points[i]),
                           fact_number("points", subtasks[i].points)));
    }
}

/* The notes so far are those that the report does not give. */
static void write_feedback(struct grade *grade, const struct submission *submission,
                           const struct trial *trial)
{
    struct document *out = &grade->feedback;
    document_say(out, "feedback.student", FACTS(fact_word("name", buffer_string(&grade->name))));
    if (grade->files.length > 0) {
        document_say(out, "feedback.files",
                     FACTS(fact_word("files", buffer_string(&grade->files))));
    }
    document_say(out, "feedback.verdict", FACTS(fact_word("verdict", grade->verdict.text)));
    document_say(out, "feedback.score",
                 FACTS(fact_number("score", grade->score), fact_number("points", FULL_MARKS)));
    if (trial != NULL) {
        add_subtasks(grade);
    }
    if (grade->notes.length > 0) {
        document_add(out, "\n");
        document_fold(out, "", buffer_string(&grade->notes));
    }
    if (trial != NULL) {
        document_add(out, "\n");
        text_report_add(out, trial);
    } else if (submission->messages.length > 0) {
        document_add(out, "\n");
        document_show(out, "", submission->messages.data, submission->messages.length);
    }
}

bool grade_make(struct grade *grade, enum language language, const struct student *student,
                const struct submission *submission, const struct trial *trial)
{
    static const char *const why_not_run[] = {
        [SUBMISSION_READY] = "grade.cannot_start",
        [SUBMISSION_NO_SOURCE] = "grade.no_source",
        [SUBMISSION_SEVERAL_SOURCES] = "grade.several_sources",
        [SUBMISSION_UNREADABLE] = "grade.unreadable",
        [SUBMISSION_TOO_LARGE] = "grade.unreadable",
        [SUBMISSION_NO_COMPILER] = "grade.no_compiler",
        [SUBMISSION_COMPILE_ERROR] = "grade.compile_error",
        [SUBMISSION_COMPILE_CUT_OFF] = "grade.compile_error",
        [SUBMISSION_NO_PROGRAM] = "grade.compile_error",
    };
    *grade = (struct grade){.feedback.language = language};
    add_name(&grade->name, student->name);
    add_sources(&grade->files, student);
    submission_describe(&grade->notes, language, submission);
    if (trial != NULL) {
        take_results(grade, trial);
    } else {
        grade->verdict = sentence_of(language, why_not_run[submission->state], NO_FACTS);
    }
    write_feedback(grade, submission, trial);
    if (trial != NULL) {
        take_findings(grade, &trial->report);
    }
    return grade->name.state == BUFFER_OK && grade->files.state == BUFFER_OK &&
           grade->notes.state == BUFFER_OK && grade->feedback.text.state == BUFFER_OK;
}

void grade_free(struct grade *grade)
{
    buffer_free(&grade->name);
    buffer_free(&grade->files);
    buffer_free(&grade->notes);
    buffer_free(&grade->feedback.text);
}
