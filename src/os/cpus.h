/* How many CPUs this process may keep busy. */
#ifndef FOURLINE_OS_CPUS_H
#define FOURLINE_OS_CPUS_H

/* The lesser of its affinity and its quota, and at least 1. */
long cpus_usable(void);

/* The tightest cgroup CPU quota, rounded up, or 0 for none. `root` is "" outside the tests. */
long cpus_quota(const char *root);

#endif
