#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "os/cpus.h"
#include "os/linux/cgroup.h"
#include "unit/support.h"

#define GROUPS "/proc/self/cgroup"
#define TOP "/sys/fs/cgroup"

static const struct {
    long quota;
    const char *files[4][2];
    long long memory;
} machines[] = {
    {0, {{NULL}}, 0},
    {0, {{GROUPS, "0::/\n"}, {TOP "/cpu.max", "max 100000\n"}}, 0},
    {1, {{GROUPS, "0::/\n"}, {TOP "/cpu.max", "50000 100000\n"}}, 0},
    {3, {{GROUPS, "0::/\n"}, {TOP "/cpu.max", "250000 100000\n"}}, 0},
    {2,
     {{GROUPS, "0::/pod/app\n"},
      {TOP "/pod/cpu.max", "200000 100000\n"},
      {TOP "/pod/app/cpu.max", "800000 100000\n"}},
     0},
    {4,
     {{GROUPS, "nonsense\n3:cpuset:/\n2:cpu,cpuacct:/docker/1234\n"},
      {TOP "/cpu/cpu.cfs_quota_us", "400000\n"},
      {TOP "/cpu/cpu.cfs_period_us", "100000\n"}},
     0},
    {0,
     {{GROUPS, "2:cpu:/\n"},
      {TOP "/cpu/cpu.cfs_quota_us", "-1\n"},
      {TOP "/cpu/cpu.cfs_period_us", "100000\n"}},
     0},
    {0, {{GROUPS, "0::/\n"}, {TOP "/memory.max", "max\n"}}, 0},
    {0,
     {{GROUPS, "0::/pod/app\n"},
      {TOP "/pod/memory.max", "8589934592\n"},
      {TOP "/pod/app/memory.max", "max\n"}},
     8589934592},
    {0, {{GROUPS, "4:memory:/docker/1\n"}, {TOP "/memory/memory.limit_in_bytes", "4096\n"}}, 4096},
    {0,
     {{GROUPS, "4:memory:/\n"}, {TOP "/memory/memory.limit_in_bytes", "9223372036854771712"}},
     0},
};

static void write_file(const char *root, const char *name, const char *contents)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", root, name);
    for (char *cut = strchr(path + strlen(root), '/'); cut != NULL; cut = strchr(cut + 1, '/')) {
        *cut = '\0';
        ck_assert(mkdir(path, 0700) == 0 || errno == EEXIST);
        *cut = '/';
    }
    FILE *file = fopen(path, "w");
    ck_assert(file != NULL && fputs(contents, file) != EOF && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

START_TEST(the_tightest_quota_is_found)
{
    char root[] = "cgroup-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    for (int i = 0; machines[_i].files[i][0] != NULL; i++) {
        write_file(root, machines[_i].files[i][0], machines[_i].files[i][1]);
    }
    long long quota = cgroup_cpus(root);
    long long memory = cgroup_memory(root);
    ck_assert_int_eq(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    ck_assert_int_eq(quota, machines[_i].quota);
    ck_assert_int_eq(memory, machines[_i].memory);
}
END_TEST

START_TEST(affinity_is_respected)
{
    int current = sched_getcpu();
    ck_assert_int_ge(current, 0);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)current, &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_int_eq(cpus_usable(), 1);
}
END_TEST

TEST_GROUP("os", "cpus")
{
    tcase_add_loop_test(tests, the_tightest_quota_is_found, 0, COUNT_OF(machines));
    tcase_add_test(tests, affinity_is_respected);
}
