#include "os/linux/cgroup.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads up to two numbers. What is missing, or says "max", reads as 0. */
static void read_numbers(const char *folder, const char *name, long long numbers[2])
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
        numbers[0] = strtoll(text, &rest, 10);
        numbers[1] = strtoll(rest, NULL, 10);
    }
    fclose(file);
}

static long long cpus_in(const char *folder, bool version_2)
{
    long long quota[2];
    read_numbers(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", quota);
    long long period[2] = {quota[1]};
    if (!version_2) {
        read_numbers(folder, "cpu.cfs_period_us", period);
    }
    return quota[0] > 0 && period[0] > 0 ? (quota[0] - 1) / period[0] + 1 : 0;
}

static long long memory_in(const char *folder, bool version_2)
{
    long long limit[2];
    read_numbers(folder, version_2 ? "memory.max" : "memory.limit_in_bytes", limit);
    return limit[0] < 1LL << 62 ? limit[0] : 0; /* version 1 writes nearly 2^63 for none */
}

typedef long long limit_reader(const char *folder, bool version_2);

static long long tighter(long long quota, long long other)
{
    return quota == 0 || (other != 0 && other < quota) ? other : quota;
}

/* A parent's quota binds its children, and a container may see only the top of its own path. */
static long long quota_along(const char *root, const char *controller, const char *group,
                             limit_reader *quota_in)
{
    bool version_2 = controller[0] == '\0';
    char folder[PATH_MAX];
    int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, controller);
    if (top >= (int)sizeof folder) {
        return 0;
    }
    snprintf(folder + top, sizeof folder - (size_t)top, "%s", group);
    long long quota = quota_in(folder, version_2);
    for (char *cut = strrchr(folder + top, '/'); cut != NULL; cut = strrchr(folder + top, '/')) {
        *cut = '\0';
        quota = tighter(quota, quota_in(folder, version_2));
    }
    return quota;
}

static bool lists(char *controllers, const char *wanted)
{
    while (controllers != NULL) {
        if (strcmp(strsep(&controllers, ","), wanted) == 0) {
            return true;
        }
    }
    return false;
}

static long long find_quota(const char *root, const char *controller, limit_reader *quota_in)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (groups == NULL) {
        return 0;
    }
    long long quota = 0;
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
        if (version_2 || lists(controllers, controller)) {
            quota = tighter(quota, quota_along(root, version_2 ? "" : controller, group, quota_in));
        }
    }
    fclose(groups);
    return quota;
}

long long cgroup_cpus(const char *root)
{
    return find_quota(root, "cpu", cpus_in);
}

long long cgroup_memory(const char *root)
{
    return find_quota(root, "memory", memory_in);
}
