/* How many CPUs this process may keep busy. */
#ifndef FOURLINE_OS_CPUS_H
#define FOURLINE_OS_CPUS_H

/* The lesser of its affinity and its quota, and at least 1. */
long cpus_usable(void);

#endif
