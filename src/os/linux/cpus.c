#include "os/cpus.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads up to two numbers. What is missing, or says "max", reads as 0. */
static void read_numbers(const char *folder, const char *name, long numbers[2])
{
    char text[PATH_MAX];
    numbers[0] = 0;
    numbers[1] = 0;
    int length = snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = length < (int)sizeof text ? fopen(text, "re") : NULL;
    if (file == NULL) {
        return;
    }
    if (fgets(text, sizeof text, file) != NULL) {
        char *rest = NULL;
        numbers[0] = strtol(text, &rest, 10);
        numbers[1] = strtol(rest, NULL, 10);
    }
    fclose(file);
}

static long quota_in(const char *folder, bool version_2)
{
    long quota[2];
    read_numbers(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", quota);
    long period[2] = {quota[1]};
    if (!version_2) {
        read_numbers(folder, "cpu.cfs_period_us", period);
    }
    return quota[0] > 0 && period[0] > 0 ? (quota[0] - 1) / period[0] + 1 : 0;
}

static long tighter(long quota, long other)
{
    return quota == 0 || (other != 0 && other < quota) ? other : quota;
}

/* A parent's quota binds its children, and a container may see only the top of its own path. */
static long quota_along(const char *root, bool version_2, const char *group)
{
    char folder[PATH_MAX];
    int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, version_2 ? "" : "/cpu");
    if (top >= (int)sizeof folder) {
        return 0;
    }
    snprintf(folder + top, sizeof folder - (size_t)top, "%s", group);
    long quota = quota_in(folder, version_2);
    for (char *cut = strrchr(folder + top, '/'); cut != NULL; cut = strrchr(folder + top, '/')) {
        *cut = '\0';
        quota = tighter(quota, quota_in(folder, version_2));
    }
    return quota;
}

static bool lists_cpu(char *controllers)
{
    while (controllers != NULL) {
        if (strcmp(strsep(&controllers, ","), "cpu") == 0) {
            return true;
        }
    }
    return false;
}

long cpus_quota(const char *root)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (groups == NULL) {
        return 0;
    }
    long quota = 0;
    while (fgets(line, sizeof line, groups) != NULL) {
        /* ID:CONTROLLERS:PATH, with no controllers in version 2. */
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        const char *group = strsep(&rest, "\n");
        if (group == NULL) {
            continue;
        }
        bool version_2 = controllers[0] == '\0';
        if (version_2 || lists_cpu(controllers)) {
            quota = tighter(quota, quota_along(root, version_2, group));
        }
    }
    fclose(groups);
    return quota;
}

long cpus_usable(void)
{
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return tighter(count > 0 ? count : 1, cpus_quota(""));
}
