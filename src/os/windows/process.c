/* Each program runs in a job of its own, which its descendants cannot leave. Windows kills what is
 * in a job when its last handle closes, so nothing outlives this process, however that ends. */
#include "os/process.h"

#include <stdlib.h>

#include "os/windows/launch.h"

#include <psapi.h>

enum {
    /* There is no waiting for a pipe, so it is large, and is looked at this often. */
    PIPE_SIZE = 256 * 1024,
    LOOK_MILLISECONDS = 5,
    JOB_MEMBERS_MAX = 64,
    DYING_MILLISECONDS = 5000,
};

/* Linux's numbers, which reports use on every system. */
enum { SIGNAL_ILL = 4, SIGNAL_TRAP, SIGNAL_ABRT, SIGNAL_FPE = 8, SIGNAL_KILL, SIGNAL_SEGV = 11 };

#define KILLED_STATUS 0xC000013AU /* as after Ctrl-C */

static const struct crash {
    DWORD first_status;
    DWORD last_status;
    int signal;
} crashes[] = {
    {STATUS_ACCESS_VIOLATION, STATUS_IN_PAGE_ERROR, SIGNAL_SEGV},
    {STATUS_STACK_OVERFLOW, STATUS_STACK_OVERFLOW, SIGNAL_SEGV},
    {STATUS_FLOAT_DENORMAL_OPERAND, STATUS_INTEGER_OVERFLOW, SIGNAL_FPE},
    {STATUS_ILLEGAL_INSTRUCTION, STATUS_ILLEGAL_INSTRUCTION, SIGNAL_ILL},
    {STATUS_PRIVILEGED_INSTRUCTION, STATUS_PRIVILEGED_INSTRUCTION, SIGNAL_ILL},
    {STATUS_BREAKPOINT, STATUS_BREAKPOINT, SIGNAL_TRAP},
    {STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_BUFFER_OVERRUN, SIGNAL_ABRT},
    {0xC0000374U, 0xC0000374U, SIGNAL_ABRT}, /* a corrupted heap */
    {KILLED_STATUS, KILLED_STATUS, SIGNAL_KILL},
};

struct process {
    HANDLE first; /* NULL in a free slot */
    HANDLE job;
    HANDLE input;
    HANDLE pipes[PROCESS_STREAMS];
    struct sandbox sandbox;
};

struct processes {
    int count;
    struct process slots[];
};

/* Windows gives a handler of Ctrl-C no argument to keep this in.
 * NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static atomic_bool is_interrupted;

static BOOL WINAPI note_interruption(DWORD event)
{
    is_interrupted = true;
    /* When the window is being closed, this process ends as soon as the handler returns. The wait
     * gives the main thread time to remove its files. */
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(DYING_MILLISECONDS);
    }
    return TRUE;
}

struct processes *processes_open(int slots)
{
    /* The programs inherit this, so a crash or a missing DLL opens no dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    if (!SetConsoleCtrlHandler(note_interruption, TRUE)) {
        set_errno();
        return NULL;
    }
    if (!toolchain_add_to_path()) {
        return NULL;
    }
    struct processes *processes =
        calloc(1, sizeof *processes + (size_t)slots * sizeof(struct process));
    if (processes != NULL) {
        processes->count = slots;
    }
    return processes;
}

void processes_close(struct processes *processes)
{
    for (int slot = 0; slot < processes->count; slot++) {
        sandbox_free(&processes->slots[slot].sandbox, slot);
    }
    free(processes);
    SetConsoleCtrlHandler(note_interruption, FALSE);
    if (is_interrupted) {
        ExitProcess(STATUS_CONTROL_C_EXIT);
    }
}

/* Windows has no Ctrl-Z that suspends. */
microseconds processes_clock(struct processes *processes)
{
    (void)processes;
    return clock_now();
}

enum wait_outcome processes_wait(struct processes *processes, int milliseconds)
{
    HANDLE watched[MAXIMUM_WAIT_OBJECTS];
    DWORD count = 0;
    for (int slot = 0; slot < processes->count && count < MAXIMUM_WAIT_OBJECTS; slot++) {
        if (processes->slots[slot].first != NULL) {
            watched[count++] = processes->slots[slot].first;
        }
    }
    DWORD patience = (DWORD)(milliseconds < LOOK_MILLISECONDS ? milliseconds : LOOK_MILLISECONDS);
    if (count > 0 && WaitForMultipleObjects(count, watched, FALSE, patience) == WAIT_FAILED) {
        set_errno();
        return WAIT_BROKEN;
    }
    return is_interrupted ? WAIT_INTERRUPTED : WAIT_OVER;
}

int processes_find_ended(struct processes *processes)
{
    for (int slot = 0; slot < processes->count; slot++) {
        HANDLE first = processes->slots[slot].first;
        if (first != NULL && WaitForSingleObject(first, 0) == WAIT_OBJECT_0) {
            return slot;
        }
    }
    return NO_SLOT;
}

void processes_kill_strays(void)
{
    /* Nothing escapes a job. */
}

static bool open_input(const char *text, HANDLE *input)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (GetTempPathW(MAX_PATH + 1, folder) == 0 || GetTempFileNameW(folder, L"in", 0, path) == 0) {
        return false;
    }
    HANDLE file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    /* The program gets a handle that can only read, or it could fill the disk through it. */
    HANDLE self = GetCurrentProcess();
    DWORD written = 0;
    bool opened = WriteFile(file, text, (DWORD)strlen(text), &written, NULL) &&
                  SetFilePointer(file, 0, NULL, FILE_BEGIN) == 0 &&
                  DuplicateHandle(self, file, self, input, FILE_GENERIC_READ, TRUE, 0);
    CloseHandle(file);
    return opened;
}

/* In the sandbox, the job also forbids logging off, the clipboard, and other programs' windows. */
static bool open_job(HANDLE *job, struct launch launch)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
            (launch.role != ROLE_COMMAND ? JOB_OBJECT_LIMIT_ACTIVE_PROCESS : 0),
        .BasicLimitInformation.ActiveProcessLimit = is_student(launch.role) ? 1 : JOB_MEMBERS_MAX,
    };
    JOBOBJECT_BASIC_UI_RESTRICTIONS desktop = {JOB_OBJECT_UILIMIT_ALL};
    *job = CreateJobObjectW(NULL, NULL);
    return *job != NULL &&
           SetInformationJobObject(*job, JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits) &&
           (!launch.is_sandboxed ||
            SetInformationJobObject(*job, JobObjectBasicUIRestrictions, &desktop, sizeof desktop));
}

static bool let_run(struct process *process, PROCESS_INFORMATION started)
{
    process->first = started.hProcess;
    bool running = AssignProcessToJobObject(process->job, process->first) &&
                   ResumeThread(started.hThread) != (DWORD)-1;
    if (!running) {
        set_errno();
        TerminateProcess(process->first, KILLED_STATUS);
    }
    CloseHandle(started.hThread);
    return running;
}

static void release(struct process *process)
{
    close_if_open(&process->first);
    close_if_open(&process->job);
    close_if_open(&process->input);
    close_if_open(&process->pipes[PROCESS_OUTPUT]);
    close_if_open(&process->pipes[PROCESS_ERRORS]);
    sandbox_close_folders(&process->sandbox);
}

enum start_outcome process_start(struct processes *processes, int slot, struct launch launch)
{
    struct process *process = &processes->slots[slot];
    HANDLE output = NULL;
    HANDLE errors = NULL;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    bool ready = open_job(&process->job, launch) && open_input(launch.input, &process->input) &&
                 CreatePipe(&process->pipes[PROCESS_OUTPUT], &output, &inherited, PIPE_SIZE) &&
                 CreatePipe(&process->pipes[PROCESS_ERRORS], &errors, &inherited, PIPE_SIZE);
    ready = (ready || set_errno()) &&
            (!launch.is_sandboxed || sandbox_open_folders(&process->sandbox, slot, launch));
    HANDLE streams[] = {process->input, output, errors};
    PROCESS_INFORMATION started;
    enum start_outcome outcome =
        ready ? spawn_suspended(launch, streams, &process->sandbox, &started) : START_UNPREPARED;
    if (outcome == START_DONE && !let_run(process, started)) {
        outcome = START_UNPREPARED;
    }
    close_if_open(&output);
    close_if_open(&errors);
    if (outcome != START_DONE) {
        release(process);
    }
    return outcome;
}

size_t process_read(struct processes *processes, int slot, int stream, char *bytes, size_t size)
{
    HANDLE source = processes->slots[slot].pipes[stream];
    DWORD waiting = 0;
    DWORD length = 0;
    bool has_read = PeekNamedPipe(source, NULL, 0, NULL, &waiting, NULL) && waiting > 0 &&
                    ReadFile(source, bytes, waiting < size ? waiting : (DWORD)size, &length, NULL);
    return has_read ? length : 0;
}

/* The job keeps count of the members that have ended too. */
static microseconds cpu_time_of(HANDLE job)
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used = {0};
    /* If this fails, the limit on real time still ends the program. */
    (void)QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &used, sizeof used,
                                    NULL);
    return (used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart) / TICKS_IN_MICROSECOND;
}

struct process_usage process_usage(struct processes *processes, int slot)
{
    union {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR room[1 + JOB_MEMBERS_MAX];
    } members = {0};
    /* With more members than there is room for, it fails, and still lists the first. */
    (void)QueryInformationJobObject(processes->slots[slot].job, JobObjectBasicProcessIdList,
                                    &members, sizeof members, NULL);
    uint64_t total = 0;
    for (DWORD i = 0; i < members.list.NumberOfProcessIdsInList; i++) {
        HANDLE member = OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE,
                                    (DWORD)members.room[1 + i]);
        PROCESS_MEMORY_COUNTERS counters;
        if (member != NULL && K32GetProcessMemoryInfo(member, &counters, sizeof counters)) {
            total += counters.WorkingSetSize;
        }
        close_if_open(&member);
    }
    return (struct process_usage){total, cpu_time_of(processes->slots[slot].job)};
}

void process_kill(struct processes *processes, int slot)
{
    /* If this fails, closing the job does the same. */
    (void)TerminateJobObject(processes->slots[slot].job, KILLED_STATUS);
}

struct process_end process_finish(struct processes *processes, int slot)
{
    struct process *process = &processes->slots[slot];
    DWORD status = KILLED_STATUS;
    if (WaitForSingleObject(process->first, DYING_MILLISECONDS) == WAIT_OBJECT_0) {
        (void)GetExitCodeProcess(process->first, &status);
    }
    struct process_end end = {
        .exit_status = (int32_t)status,
        .cpu_time = cpu_time_of(process->job),
        .has_read_input = SetFilePointer(process->input, 0, NULL, FILE_CURRENT) > 0,
    };
    for (size_t i = 0; i < sizeof crashes / sizeof crashes[0]; i++) {
        if (status >= crashes[i].first_status && status <= crashes[i].last_status) {
            end.signal = crashes[i].signal;
            end.exit_status = 0;
        }
    }
    release(process);
    return end;
}
