#include "os/linux/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The file's first number, after `skipped` others. What is missing, or says "max", reads as 0. */
static long long read_number(const char *folder, const char *name, int skipped)
{
    char text[PATH_MAX];
    int length = snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = length < (int)sizeof text ? fopen(text, "re") : NULL;
    if (file == NULL) {
        return 0;
    }
    long long number = 0;
    char *rest = fgets(text, sizeof text, file);
    for (int i = 0; rest != NULL && i <= skipped; i++) {
        number = strtoll(rest, &rest, 10);
    }
    fclose(file);
    return number;
}

/* A folder has the files of only one version, so those of the other add 0. */
static long long cpus_in(const char *folder)
{
    long long quota =
        read_number(folder, "cpu.max", 0) + read_number(folder, "cpu.cfs_quota_us", 0);
    long long period =
        read_number(folder, "cpu.max", 1) + read_number(folder, "cpu.cfs_period_us", 0);
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : 0;
}

static long long memory_in(const char *folder)
{
    long long limit =
        read_number(folder, "memory.max", 0) + read_number(folder, "memory.limit_in_bytes", 0);
    return limit < 1LL << 62 ? limit : 0; /* version 1 writes nearly 2^63 for none */
}

typedef long long limit_reader(const char *folder);

static long long tighter(long long limit, long long other)
{
    return limit == 0 || (other != 0 && other < limit) ? other : limit;
}

/* A parent's limit binds its children, and a container may see only the top of its own path. */
static long long limit_along(const char *root, const char *controller, const char *group,
                             limit_reader *limit_in)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, controller);
    size_t top = strlen(folder);
    snprintf(folder + top, sizeof folder - top, "%s", group);
    long long limit = limit_in(folder);
    for (char *cut = NULL; (cut = strrchr(folder + top, '/')) != NULL;) {
        *cut = '\0';
        limit = tighter(limit, limit_in(folder));
    }
    return limit;
}

static long long find_limit(const char *root, const char *wanted, limit_reader *limit_in)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (groups == NULL) {
        return 0;
    }
    long long limit = 0;
    while (fgets(line, sizeof line, groups) != NULL) {
        /* ID:CONTROLLERS:PATH. In version 2, the one controller has an empty name. */
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        const char *group = strsep(&rest, "\n");
        while (group != NULL && controllers != NULL) {
            const char *controller = strsep(&controllers, ",");
            if (controller[0] == '\0' || strcmp(controller, wanted) == 0) {
                limit = tighter(limit, limit_along(root, controller, group, limit_in));
            }
        }
    }
    fclose(groups);
    return limit;
}

long long cgroup_cpus(const char *root)
{
    return find_limit(root, "cpu", cpus_in);
}

long long cgroup_memory(const char *root)
{
    return find_limit(root, "memory", memory_in);
}
