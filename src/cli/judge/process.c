#include "cli/judge/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/console.h"

enum { READ_END, WRITE_END };

static void close_if_open(int descriptor)
{
    if (descriptor >= 0) {
        close(descriptor);
    }
}

/* Leaves the file's position at its start. */
static bool fill_file(int file, const char *text)
{
    return file >= 0 && pwrite(file, text, strlen(text), 0) == (ssize_t)strlen(text);
}

/* Standard input is a file, as on a judge, so that a program may map it, or ask for its size. It
 * is empty when the board is in a named file. */
static bool open_input(const struct process *process, const struct program *program,
                       const char *input, int *standard_input)
{
    if (program->input_file != NULL) {
        int named = folder_open(process->folder, program->input_file, O_WRONLY | O_CREAT);
        bool filled = fill_file(named, input);
        close_if_open(named);
        if (!filled) {
            return false;
        }
        input = "";
    }
    *standard_input = memfd_create("board", MFD_CLOEXEC);
    return fill_file(*standard_input, input);
}

static bool open_pipe(struct capture *capture, bool keeps_all, int *write_end)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    capture_open(capture, ends[READ_END], keeps_all);
    *write_end = ends[WRITE_END];
    return fcntl(ends[READ_END], F_SETFL, O_NONBLOCK) == 0;
}

static void release(struct process *process)
{
    capture_close(&process->streams[PROCESS_OUTPUT]);
    capture_close(&process->streams[PROCESS_ERRORS]);
    if (process->folder[0] != '\0') {
        folder_remove(process->folder);
    }
    process->id = 0;
}

bool process_start(struct process *process, const struct program *program, const char *input)
{
    struct capture *output = &process->streams[PROCESS_OUTPUT];
    struct capture *errors = &process->streams[PROCESS_ERRORS];
    output->source = errors->source = -1;
    process->ending = (struct ending){0};
    if (program_opens_files(program) && !folder_make(process->folder)) {
        return false;
    }
    int streams[STANDARD_STREAMS] = {-1, -1, -1};
    bool ready = open_input(process, program, input, &streams[STDIN_FILENO]) &&
                 open_pipe(output, true, &streams[STDOUT_FILENO]) &&
                 open_pipe(errors, false, &streams[STDERR_FILENO]);
    bool started = ready ? program_start(program, streams, process->folder, &process->id)
                         : console_fail("cannot prepare a run: %s", strerror(errno));
    process->started = clock_now();
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        close_if_open(streams[stream]);
    }
    if (!started) {
        release(process);
    }
    return started;
}

void process_listen(struct process *process)
{
    capture_drain(&process->streams[PROCESS_OUTPUT]);
    capture_drain(&process->streams[PROCESS_ERRORS]);
    if (process->streams[PROCESS_OUTPUT].total > FLOOD_SIZE) {
        process_cut_off(process, CUTOFF_FLOOD);
    }
}

/* Until the leader is reaped its number cannot be reused, so this never hits a stranger. It fails
 * only when nothing is left that may be killed. */
static void kill_group(const struct process *process)
{
    (void)kill(-process->id, SIGKILL);
}

void process_cut_off(struct process *process, enum cutoff reason)
{
    if (process->ending.cutoff == CUTOFF_NONE) {
        process->ending.cutoff = reason;
        kill_group(process);
    }
}

void process_finish(struct process *process, const struct program *program)
{
    process->elapsed = clock_now() - process->started;
    kill_group(process);
    process_listen(process);
    if (program->output_file != NULL && process->ending.cutoff != CUTOFF_FLOOD) {
        struct capture *output = &process->streams[PROCESS_OUTPUT];
        capture_close(output);
        capture_open(output, folder_open(process->folder, program->output_file, O_RDONLY), true);
        process_listen(process);
    }
    int status = 0;
    if (waitpid(process->id, &status, 0) < 0) {
        process->ending.signal = SIGKILL;
    } else if (WIFSIGNALED(status)) {
        process->ending.signal = WTERMSIG(status);
    } else {
        process->ending.exit_status = WEXITSTATUS(status);
    }
    release(process);
}

void process_free(struct process *process)
{
    buffer_free(&process->streams[PROCESS_OUTPUT].kept);
    buffer_free(&process->streams[PROCESS_ERRORS].kept);
}
