/* The limits that a container or systemd has put on this process, in cgroups of version 1 or 2.
 * Each function returns the tightest, or 0 for none. `root` is "" outside the tests. */
#ifndef FOURLINE_OS_CGROUP_H
#define FOURLINE_OS_CGROUP_H

long long cgroup_cpus(const char *root); /* rounded up */
long long cgroup_memory(const char *root);

#endif
