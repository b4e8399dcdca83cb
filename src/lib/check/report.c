#include "lib/check/report.h"

#include "lib/check/layouts.h"
#include "lib/generate/catalog.h"

static void list_failures(struct report *report, const struct suite *suite)
{
    for (int steps = 0; steps <= CATALOG_STEPS_MAX; steps++) {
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
    report->diagnosis = diagnose(suite, NULL, work);
    if (report->diagnosis.finding != FINDING_FOUND) {
        report->patterns = patterns_find(suite, report->diagnosis.near_miss, work);
    }
    return work->stop != STOP_CANCELLED && work->stop != STOP_NO_MEMORY;
}

bool report_has_warnings(const struct report *report)
{
    bool any = report->made_file != NULL;
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        any |= report->warnings[layout] != NULL;
    }
    return any;
}
