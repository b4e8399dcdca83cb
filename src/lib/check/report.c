#include "lib/check/report.h"

#include <stdlib.h>

static void list_failures(struct report *report, const struct suite *suite)
{
    for (int steps = 0; steps <= CLASSIC_STEPS_MAX; steps++) {
        for (size_t i = 0; i < suite->count && report->failures_listed < REPORT_RESULTS_MAX; i++) {
            const struct result *result = &suite->results[i];
            if (result->expected == steps && result->layout == LAYOUT_PLAIN &&
                result_has_failed(result)) {
                report->failures[report->failures_listed++] = result;
            }
        }
    }
}

bool report_make(struct report *report, const struct suite *suite, struct work *work)
{
    *report = (struct report){0};
    for (size_t i = 0; i < suite->count; i++) {
        const struct result *result = &suite->results[i];
        if (result->layout != LAYOUT_PLAIN) {
            continue;
        }
        report->total++;
        report->failed += result_has_failed(result);
        report->verdicts[result->verdict]++;
    }
    for (enum layout layout = LAYOUT_PLAIN + 1; layout < LAYOUT_COUNT; layout++) {
        struct layout_trouble trouble = layout_trouble_of(suite, layout);
        report->warnings[layout] = trouble.is_proven ? trouble.failure : NULL;
    }
    if (report->failed == 0) {
        return true;
    }
    list_failures(report, suite);
    struct suite numbers = patterns_read_answers(&report->patterns, suite);
    if (numbers.results == NULL) {
        work->stop = STOP_NO_MEMORY;
        return false;
    }
    report->diagnosis = diagnose(&numbers, (struct exclusion){0}, work);
    report->is_explained = diagnosis_explains_all(&report->diagnosis);
    if (report->diagnosis.conclusion == CONCLUSION_NOT_NEEDED) {
        report->diagnosis.conclusion = CONCLUSION_UNKNOWN; /* The numbers are all right. */
    } else if (!report->is_explained) {
        patterns_find(&report->patterns, &numbers, &report->diagnosis, work);
    }
    free(numbers.results);
    return work->stop != STOP_CANCELLED && work->stop != STOP_NO_MEMORY;
}

bool report_has_warnings(const struct report *report)
{
    bool any = report_suspects_files(report);
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        any |= report->warnings[layout] != NULL;
    }
    return any;
}
