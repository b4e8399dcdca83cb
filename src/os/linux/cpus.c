#include "os/cpus.h"

#include <sched.h>
#include <unistd.h>

#include "os/linux/cgroup.h"

long cpus_usable(void)
{
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    long quota = (long)cgroup_cpus("");
    count = count > 0 ? count : 1;
    return quota > 0 && quota < count ? quota : count;
}
