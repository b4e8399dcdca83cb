/* Two features of the kernel make the sandbox, and neither needs a privilege. Landlock says which
 * files may be opened. A seccomp filter allows only the system calls that compute, or that use
 * those files, so there are no sockets, no signals to others, and no changes of mode or owner.
 *
 * Only the first version of Landlock is used (Linux 5.13), and the filter does what later ones
 * added. So the sandbox is the same on every kernel that has one. */
#include "os/linux/launch.h"

#include "config.h"

#ifdef HAVE_SANDBOX

#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <linux/close_range.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

enum { SHARED_MAX = 128, FILTER_MAX = 1024, NAME_SIZE = 32, OPEN_FILES_MAX = 1024 };

/* The kernel tries every call on a new filter, which is slow if that is a plain list. */
enum { AS_BINARY_TREE = 2 };

/* The filter is built before the process that it is for. This stands for that one's id. */
enum { OWN_ID = 0x7FFFFF1D };

#define ALL_RIGHTS ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)
#define READ_RIGHTS                                                                                \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)

/* A student's program may make no link, since we would follow it when we read its output. An
 * archiver may, and what a tool has made is looked at with that in mind. */
#define OWN_RIGHTS                                                                                 \
    (READ_RIGHTS | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |                 \
     LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG)

/* Not the whole of /etc or /usr, where there are passwords, and perhaps the class itself. */
#define SYSTEM_FILES                                                                               \
    "{/dev/{zero,random,urandom},/etc/{ld.so.cache,localtime,fpc*.cfg,java*,python3*},"            \
    "/usr/share,/proc/{cpuinfo,meminfo},/sys/devices/system/cpu,/nix/store}"

/* The parts of an installation. Its prefix may be the user's home, so that is never opened up. */
#define INSTALLED                                                                                  \
    "/{bin,lib,lib32,lib64,libexec,include,*-linux-*,pyvenv.cfg,conf/{security,*.properties}}"

#define ALLOWED_CALLS                                                                              \
    "access arch_prctl brk cacheflush chdir clock_getres clock_gettime clock_gettime64 "           \
    "clock_nanosleep clock_nanosleep_time64 close dup dup2 dup3 execve exit exit_group faccessat " \
    "faccessat2 fchdir fdatasync fstat fstat64 fstatat64 fstatfs fsync ftruncate ftruncate64 "     \
    "futex futex_time64 getcpu getcwd getdents64 getegid geteuid getgid getpgrp getpid getppid "   \
    "getrandom getrlimit getrusage gettid gettimeofday getuid _llseek lseek lstat lstat64 "        \
    "madvise mkdir mkdirat mmap mmap2 mprotect mremap munmap nanosleep newfstatat pause poll "     \
    "ppoll pread64 pselect6 pwrite64 read readlink readlinkat readv rename renameat renameat2 "    \
    "restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend alarm "     \
    "sched_getaffinity sched_yield select set_robust_list set_thread_area set_tid_address "        \
    "set_tls setitimer setrlimit sigaltstack sigreturn stat stat64 statfs statx sysinfo time "     \
    "times ugetrlimit umask uname unlink unlinkat write writev creat"
#define TOOL_CALLS "fork vfork pipe pipe2 wait4 waitid waitpid symlink symlinkat"

/* A linker or an archiver gives up if these fail, so they succeed and do nothing. */
#define IGNORED_CALLS "chmod fchmod fchmodat chown fchown fchownat lchown utimensat utimes"

#define NAMESPACES                                                                                 \
    (CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |     \
     CLONE_NEWCGROUP)

/* Calls that are allowed only with certain values of one argument. */
static const struct condition {
    const char *calls;
    struct scmp_arg_cmp argument;
} conditions[] = {
    {"kill tkill tgkill", {0, SCMP_CMP_EQ, OWN_ID, 0}},
    {"prlimit64", {0, SCMP_CMP_EQ, 0, 0}},
    {"clone", {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD | CLONE_FILES, CLONE_THREAD | CLONE_FILES}},
    /* Java makes a pair as it starts. Both ends are its own, and cannot be connected elsewhere. */
    {"socketpair", {0, SCMP_CMP_EQ, AF_UNIX, 0}},
    /* The later commands take locks, or have the kernel send a signal. */
    {"fcntl fcntl64", {1, SCMP_CMP_LE, F_SETFL, 0}},
    {"fcntl fcntl64", {1, SCMP_CMP_EQ, F_DUPFD_CLOEXEC, 0}},
    /* O_TRUNC would empty even a file that is opened only to be read. The fourth mode of access,
     * which neither reads nor writes, is left out: Landlock lets it open any file or device. */
    {"open", {1, SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY}},
    {"open", {1, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_WRONLY}},
    {"open", {1, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_RDWR}},
    {"openat", {2, SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY}},
    {"openat", {2, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_WRONLY}},
    {"openat", {2, SCMP_CMP_MASKED_EQ, O_ACCMODE, O_RDWR}},
};

struct filter {
    unsigned short length; /* 0 until it is needed */
    struct sock_filter code[FILTER_MAX];
};

/* What one launch leaves for the next, since making it would take longer than a short run. */
static struct {
    struct filter filters[2];  /* for a student's program, and for a tool */
    char toolchain[PATH_SIZE]; /* of the last launch */
    int shared[SHARED_MAX];    /* the system's files and that toolchain's, open */
    int shared_count;
} kept; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

/* A name that this machine does not have is passed over. */
static bool add_calls(scmp_filter_ctx filter, uint32_t action, const char *names,
                      const struct scmp_arg_cmp *argument)
{
    char name[NAME_SIZE];
    for (int length = 0; sscanf(names, "%31s%n", name, &length) == 1; names += length) {
        int call = seccomp_syscall_resolve_name(name);
        if (call >= 0 && seccomp_rule_add_array(filter, action, call, argument != NULL, argument)) {
            return false;
        }
    }
    return true;
}

/* Any other call fails as one that the kernel lacks, for which libraries have a way round. */
static bool build_filter(struct filter *built, bool is_for_tool)
{
    static const struct scmp_arg_cmp plain_fork = {0, SCMP_CMP_MASKED_EQ, NAMESPACES, 0};
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    int ends[2] = {-1, -1}; /* libseccomp writes only to a descriptor */
    bool going = filter != NULL && pipe2(ends, O_CLOEXEC) == 0 &&
                 seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, AS_BINARY_TREE) == 0 &&
                 add_calls(filter, SCMP_ACT_ALLOW, ALLOWED_CALLS, NULL) &&
                 add_calls(filter, SCMP_ACT_ERRNO(0), IGNORED_CALLS, NULL) &&
                 add_calls(filter, SCMP_ACT_ERRNO(ENOTTY), "ioctl", NULL) &&
                 (!is_for_tool || (add_calls(filter, SCMP_ACT_ALLOW, TOOL_CALLS, NULL) &&
                                   add_calls(filter, SCMP_ACT_ALLOW, "clone", &plain_fork)));
    for (size_t i = 0; going && i < sizeof conditions / sizeof conditions[0]; i++) {
        going = add_calls(filter, SCMP_ACT_ALLOW, conditions[i].calls, &conditions[i].argument);
    }
    ssize_t size = going && seccomp_export_bpf(filter, ends[1]) == 0
                       ? read(ends[0], built->code, sizeof built->code)
                       : 0;
    built->length = (unsigned short)(size > 0 ? (size_t)size / sizeof built->code[0] : 0);
    seccomp_release(filter);
    close(ends[0]);
    close(ends[1]);
    return built->length > 0;
}

/* Many paths lead to the same few folders, and each rule slows every launch. */
static bool is_shared(const char *path)
{
    struct path_status wanted = path_status(path);
    for (int i = 0; i < kept.shared_count; i++) {
        if (status_is_same(wanted, file_status(kept.shared[i]))) {
            return true;
        }
    }
    return false;
}

/* What is missing or cannot be opened stays out of reach, which is safe. */
static void share(const char *pattern, int flags)
{
    glob_t found = {0};
    (void)glob(pattern, flags, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && kept.shared_count < SHARED_MAX; i++) {
        const char *path = found.gl_pathv[i];
        int file = is_shared(path) ? -1 : open(path, O_PATH | O_CLOEXEC);
        if (file >= 0) {
            kept.shared[kept.shared_count++] = file;
        }
    }
    globfree(&found);
}

/* PREFIX/bin/gcc brings the rest of what is installed under PREFIX. Each character of
 * PREFIX is escaped, so that glob() takes none for a wildcard. */
static void share_installation(const char *program)
{
    const char *name = path_name(program);
    const char *bin = name - program > 4 ? name - strlen("/bin/") : "";
    char pattern[PATH_SIZE + PATH_SIZE + sizeof INSTALLED];
    if (strncmp(bin, "/bin/", strlen("/bin/")) == 0) {
        char *end = pattern;
        for (const char *next = program; next < bin; next++) {
            end = stpcpy(end, *next == '/' ? "" : "\\");
            *end++ = *next;
        }
        memcpy(end, INSTALLED, sizeof INSTALLED);
        share(pattern, GLOB_BRACE);
    }
}

static void share_toolchain(const char *name)
{
    char toolchain[PATH_SIZE];
    char target[PATH_SIZE];
    while (kept.shared_count > 0) {
        close(kept.shared[--kept.shared_count]);
    }
    snprintf(kept.toolchain, sizeof kept.toolchain, "%s", name);
    find_program(name, toolchain);
    share(SYSTEM_FILES, GLOB_BRACE);
    share("{,/usr,/usr/local}" INSTALLED, GLOB_BRACE);
    if (realpath(toolchain, target) != NULL) {
        share(target, GLOB_NOCHECK);
        share_installation(toolchain);
        share_installation(target);
    }
}

/* Landlock refuses a folder's rights for a file. */
static bool allow(int rules, int file, uint64_t rights)
{
    struct landlock_path_beneath_attr rule = {rights, file};
    struct landlock_path_beneath_attr for_file = {rights & ~LANDLOCK_ACCESS_FS_READ_DIR, file};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 ||
           syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &for_file, 0) == 0;
}

static bool allow_path(int rules, const char *path, uint64_t rights)
{
    int file = open(path, O_PATH | O_CLOEXEC);
    bool allowed = file >= 0 && allow(rules, file, rights);
    return file >= 0 && close(file) == 0 && allowed;
}

int sandbox_make_rules(const struct launch *launch)
{
    struct filter *filter = &kept.filters[launch->role == ROLE_TOOL];
    if (filter->length == 0 && !build_filter(filter, launch->role == ROLE_TOOL)) {
        return -1;
    }
    const char *toolchain = launch->toolchain != NULL ? launch->toolchain : "";
    if (kept.shared_count == 0 || strcmp(kept.toolchain, toolchain) != 0) {
        share_toolchain(toolchain);
    }
    uint64_t links = launch->role == ROLE_TOOL ? LANDLOCK_ACCESS_FS_MAKE_SYM : 0;
    struct landlock_ruleset_attr handled = {.handled_access_fs = ALL_RIGHTS};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool going = rules >= 0 && allow_path(rules, launch->folder, OWN_RIGHTS | links) &&
                 allow_path(rules, "/dev/null", READ_RIGHTS | LANDLOCK_ACCESS_FS_WRITE_FILE);
    for (int i = 0; going && i < kept.shared_count; i++) {
        going = allow(rules, kept.shared[i], READ_RIGHTS);
    }
    for (char **path = launch->readable; going && path != NULL && *path != NULL; path++) {
        going = allow_path(rules, *path, READ_RIGHTS);
    }
    if (!going) {
        close_if_open(&rules);
    }
    return rules;
}

/* Root keeps only the power to read what Landlock allows, whoever owns it. */
static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[2] = {{0}};
    if (syscall(SYS_capget, &header, held) != 0) {
        return false;
    }
    uint32_t power = held[0].permitted & CAP_TO_MASK(CAP_DAC_READ_SEARCH);
    struct __user_cap_data_struct wanted[2] = {{.effective = power, .permitted = power}};
    return syscall(SYS_capset, &header, wanted) == 0;
}

bool sandbox_enter(int rules, enum role role)
{
    struct filter filter = kept.filters[role == ROLE_TOOL];
    for (int i = 0; i < filter.length; i++) {
        filter.code[i].k = filter.code[i].k == OWN_ID ? (uint32_t)getpid() : filter.code[i].k;
    }
    /* Runtimes and sanitizers look themselves up there, and do without if they cannot. */
    (void)allow_path(rules, "/proc/self/maps", LANDLOCK_ACCESS_FS_READ_FILE);
    (void)allow_path(rules, "/proc/self/environ", LANDLOCK_ACCESS_FS_READ_FILE);
    (void)allow_path(rules, "/proc/self/cmdline", LANDLOCK_ACCESS_FS_READ_FILE);
    (void)setrlimit(RLIMIT_NOFILE, &(struct rlimit){OPEN_FILES_MAX, OPEN_FILES_MAX}); /* or lower */
    struct sock_fprog program = {filter.length, filter.code};
    return syscall(SYS_close_range, STANDARD_ERROR + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0 &&
           drop_capabilities() && prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0 &&
           prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &program) == 0;
}

#else

int sandbox_make_rules(const struct launch *launch)
{
    (void)launch;
    errno = ENOSYS;
    return -1;
}

bool sandbox_enter(int rules, enum role role)
{
    (void)rules;
    (void)role;
    return false;
}

#endif
