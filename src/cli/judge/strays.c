#include "cli/judge/strays.h"

#include <dirent.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/text.h"

bool strays_adopt(void)
{
    return prctl(PR_SET_CHILD_SUBREAPER, 1L) == 0;
}

/* waitid() accepts only children. One in our own session came from the shell, as >(tee) does. */
static bool is_stray(pid_t id)
{
    siginfo_t state;
    return waitid(P_PID, (id_t)id, &state, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           getsid(id) != getsid(0);
}

static bool kill_generation(void)
{
    DIR *processes = opendir("/proc");
    if (processes == NULL) {
        return false;
    }
    bool killed = false;
    for (struct dirent *entry = readdir(processes); entry != NULL; entry = readdir(processes)) {
        long id = 0;
        if (text_to_number(entry->d_name, &id) && is_stray((pid_t)id)) {
            killed |= kill((pid_t)id, SIGKILL) == 0 && waitpid((pid_t)id, NULL, 0) > 0;
        }
    }
    closedir(processes);
    return killed;
}

void strays_kill(void)
{
    while (kill_generation()) {
        /* Each death hands us the children of the dead. */
    }
}
