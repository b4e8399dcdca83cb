#include "cli/judge/runner.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"

enum { READ_SIZE = 16 * 1024, ROOM_SIZE = 4 * 1024 * 1024, SIGNAL_FILE_TOO_LARGE = 25 };

/* A folder that has held many files may stay larger than this, and is slow to list. */
enum { NEW_FOLDER_SIZE = 4096 };

/* How often a run is measured. The clock is read as often, which bounds what Ctrl-Z may lose. */
#define TICK (25 * MILLISECOND)

/* Real time only catches a program that waits. Each second of CPU time earns a run so many seconds
 * beyond its limit, so one that works is not stopped unless it gets a tenth of a CPU or less. */
enum { SLOWDOWN_MAX = 10 };

/* exit() gives its handlers no argument to keep this in.
 * NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static struct runner *open_runner;

void find_new_file(const char *folder, microseconds since, char name[PATH_SIZE])
{
    struct string_list names = {0};
    (void)folder_list(folder, &names); /* The name serves only for a hint. */
    name[0] = '\0';
    for (size_t i = 0; i < names.count && name[0] == '\0'; i++) {
        char path[PATH_SIZE];
        if (path_join(path, folder, names.items[i])) {
            struct path_status file = path_status(path);
            if (file.kind == PATH_FILE && !file.is_link && file.modified >= since &&
                !path_is_own_output(path)) {
                snprintf(name, PATH_SIZE, "%s", names.items[i]);
            }
        }
    }
    string_list_free(&names);
}

static void close_at_exit(void)
{
    if (open_runner != NULL) {
        runner_close(open_runner);
    }
}

bool runner_open(struct runner *runner, long jobs)
{
    need_memory(atexit(close_at_exit) == 0);
    *runner = (struct runner){jobs, .runs = need_zeros((size_t)jobs, sizeof *runner->runs)};
    runner->processes = processes_open((int)jobs);
    if (runner->processes == NULL) {
        say_errno("run.cannot_watch", NULL);
        free(runner->runs);
        return false;
    }
    open_runner = runner;
    return true;
}

bool runner_make_folder(struct runner *runner, char path[PATH_SIZE])
{
    char name[sizeof "4294967295"];
    snprintf(name, sizeof name, "%u", ++runner->folders_made);
    bool has_top = runner->folder[0] != '\0' || folder_make_temporary(runner->folder);
    if (has_top && path_join(path, runner->folder, name) && folder_make(path)) {
        return true;
    }
    int error = errno;
    say_errno("output.no_temporary_folder", runner->folder);
    if (!has_top) {
        runner->folder[0] = '\0';
    }
    path[0] = '\0';
    errno = error;
    return false;
}

/* Only writing shows a quota as well as a full disk. */
bool runner_has_room(const struct runner *runner)
{
    char path[PATH_SIZE];
    char *zeros = need_zeros(ROOM_SIZE, 1);
    bool has_room = path_join(path, runner->folder, "room") && file_save(path, zeros, ROOM_SIZE) &&
                    file_remove(path);
    free(zeros);
    return has_room;
}

static const char *folder_of(const struct run *run)
{
    return run->own_folder[0] != '\0' ? run->own_folder : run->program->folder;
}

static void remove_own_folder(struct run *run)
{
    if (run->own_folder[0] != '\0') {
        folder_remove(run->own_folder);
        run->own_folder[0] = '\0';
    }
}

/* Standard input is empty when the input is in a named file. */
static enum start_outcome launch(struct runner *runner, int slot, const char *input)
{
    struct run *run = &runner->runs[slot];
    const struct program *program = run->program;
    char path[PATH_SIZE];
    if (program->input_file != NULL && (!path_join(path, run->own_folder, program->input_file) ||
                                        !file_save(path, input, strlen(input)))) {
        return START_UNPREPARED;
    }
    struct launch launch = {
        .command = program->command.items,
        .folder = folder_of(run),
        .input = program->input_file != NULL ? "" : input,
        .merges_errors = program->merges_errors,
        .role = program->role,
        .is_sandboxed = runner->is_sandboxed && program->role != ROLE_COMMAND,
        .toolchain = program->toolchain,
        .readable = program->readable,
        .file_size_max = run->limits.memory,
    };
    return process_start(runner->processes, slot, launch);
}

enum start_outcome runner_start(struct runner *runner, const struct program *program,
                                struct limits limits, size_t task, const char *input)
{
    int slot = 0;
    while (runner->runs[slot].is_live) {
        slot++;
    }
    struct run *run = &runner->runs[slot];
    buffer_free(&run->streams[PROCESS_OUTPUT].kept);
    buffer_free(&run->streams[PROCESS_ERRORS].kept);
    struct run fresh = {program, task, .limits = limits};
    memcpy(fresh.own_folder, run->own_folder, sizeof fresh.own_folder);
    *run = fresh;
    if (!program->is_isolated && !program_opens_files(program)) {
        remove_own_folder(run);
    } else if (run->own_folder[0] == '\0' && !runner_make_folder(runner, run->own_folder)) {
        return START_UNPREPARED;
    }
    enum start_outcome outcome = launch(runner, slot, input);
    int error = errno;
    if (outcome == START_UNPREPARED && !program->may_fail) {
        say_errno("run.cannot_prepare", NULL);
    }
    run->is_live = outcome == START_DONE;
    if (!run->is_live) {
        remove_own_folder(run);
    }
    runner->running += run->is_live;
    run->started = processes_clock(runner->processes);
    run->next_measurement = run->started + TICK;
    errno = error;
    return outcome;
}

static void cut_off(struct runner *runner, int slot, enum cutoff reason)
{
    struct run *run = &runner->runs[slot];
    if (run->ending.cutoff == CUTOFF_NONE) {
        run->ending.cutoff = reason;
        process_kill(runner->processes, slot);
    }
}

/* Takes what there is, but no more than a flood, so that an endless writer holds nothing up. */
static void drain(struct runner *runner, int slot, int stream)
{
    struct capture *capture = &runner->runs[slot].streams[stream];
    struct buffer *kept = &capture->kept;
    size_t most = (stream == PROCESS_OUTPUT ? 0 : capture->total) + FLOOD_SIZE;
    while (capture->total <= most) {
        char bytes[READ_SIZE];
        size_t length = process_read(runner->processes, slot, stream, bytes, sizeof bytes);
        if (length == 0) {
            return;
        }
        if (stream == PROCESS_ERRORS && kept->length > (size_t)2 * ERRORS_KEPT) {
            memmove(kept->data, kept->data + kept->length - ERRORS_KEPT, ERRORS_KEPT);
            kept->length = ERRORS_KEPT;
        }
        need_memory(buffer_add(kept, bytes, length) != NULL);
        capture->total += length;
    }
}

static void hear_out(struct runner *runner, int slot)
{
    drain(runner, slot, PROCESS_OUTPUT);
    drain(runner, slot, PROCESS_ERRORS);
    if (runner->runs[slot].streams[PROCESS_OUTPUT].total > FLOOD_SIZE) {
        cut_off(runner, slot, CUTOFF_FLOOD);
    }
}

/* A program is to blame if its files cannot be read, but not for these reasons. */
static void exit_if_machine_failed(void)
{
    if (errno == EIO || errno == ENOMEM) {
        say_errno("run.cannot_wait", NULL);
        exit(STATUS_FAILED);
    }
}

/* A file that is missing, or cannot be read, counts as no output. */
static void read_output_file(struct run *run)
{
    struct capture *output = &run->streams[PROCESS_OUTPUT];
    char path[PATH_SIZE];
    output->kept.length = 0;
    if (!path_join(path, run->own_folder, run->program->output_file) ||
        !file_load(path, FLOOD_SIZE, &output->kept)) {
        exit_if_machine_failed();
    }
    output->total = output->kept.length;
    if (output->total > FLOOD_SIZE && run->ending.cutoff == CUTOFF_NONE) {
        run->ending.cutoff = CUTOFF_FLOOD;
    }
}

static void enforce_disk(struct runner *runner, int slot)
{
    struct run *run = &runner->runs[slot];
    if (run->limits.memory != 0 && !folder_is_within(folder_of(run), run->limits.memory)) {
        exit_if_machine_failed();
        run->is_over_memory = true;
        cut_off(runner, slot, CUTOFF_FLOOD);
    }
}

/* To make and remove a folder is slow beside a short run, so one that is as good as new
 * serves the next run. Only in the sandbox is it sure that no process is left to write there. */
static bool may_keep_folder(const struct runner *runner, const struct run *run)
{
    return runner->is_sandboxed && run->program->is_isolated &&
           path_status(run->own_folder).size <= NEW_FOLDER_SIZE &&
           folder_is_within(run->own_folder, 0);
}

/* A run ends when its first process does. The pipes may be closed sooner, or held open longer. It
 * may have passed a limit since it was last measured. */
static void finish(struct runner *runner, int slot)
{
    struct run *run = &runner->runs[slot];
    microseconds real_time = processes_clock(runner->processes) - run->started;
    process_kill(runner->processes, slot);
    hear_out(runner, slot);
    enforce_disk(runner, slot);
    struct process_end end = process_finish(runner->processes, slot);
    run->is_live = false;
    runner->running--;
    run->elapsed = run->program->role == ROLE_COMMAND ? real_time : end.cpu_time;
    run->ending.signal = end.signal;
    run->ending.exit_status = end.exit_status;
    run->has_read_input = end.has_read_input;
    if (end.signal == SIGNAL_FILE_TOO_LARGE && run->limits.memory != 0) {
        run->is_over_memory = true;
        run->ending.cutoff = CUTOFF_FLOOD;
    }
    if (run->program->output_file != NULL && run->ending.cutoff != CUTOFF_FLOOD) {
        read_output_file(run);
    }
    if (run->ending.cutoff == CUTOFF_NONE && run->elapsed > run->limits.time) {
        run->ending.cutoff = CUTOFF_TIME;
    }
    if (run->program->is_isolated && !program_opens_files(run->program) &&
        run->streams[PROCESS_OUTPUT].total == 0) {
        find_new_file(run->own_folder, 0, run->made_file);
    }
    if (!may_keep_folder(runner, run)) {
        remove_own_folder(run);
    }
}

/* Judges count the memory that is in use. A limit on what is reserved would fail a right program
 * with a large array that it hardly touches, and every Java program. */
static void measure(struct runner *runner, int slot, microseconds now)
{
    struct run *run = &runner->runs[slot];
    struct process_usage usage = {0};
    if (run->program->role != ROLE_COMMAND) {
        usage = process_usage(runner->processes, slot);
    }
    if (run->limits.memory != 0 && usage.memory > run->limits.memory) {
        run->is_over_memory = true;
        process_kill(runner->processes, slot);
    } else if (usage.cpu_time > run->limits.time ||
               now - run->started > run->limits.time + SLOWDOWN_MAX * usage.cpu_time) {
        cut_off(runner, slot, CUTOFF_TIME);
    }
    enforce_disk(runner, slot);
    /* A tool's limits are wide, so it is measured less often. So is a folder that takes long. */
    microseconds pause = run->program->role == ROLE_TOOL ? 4 * TICK : TICK;
    run->next_measurement = now + pause + 2 * (processes_clock(runner->processes) - now);
}

/* Takes the output of the live runs, and measures those that are due. Returns the milliseconds
 * until the next is. */
static int attend(struct runner *runner)
{
    microseconds now = processes_clock(runner->processes);
    microseconds soonest = now + TICK;
    for (int slot = 0; slot < runner->jobs; slot++) {
        struct run *run = &runner->runs[slot];
        if (run->is_live) {
            hear_out(runner, slot);
            if (run->next_measurement <= now) {
                measure(runner, slot, now);
            }
            soonest = run->next_measurement < soonest ? run->next_measurement : soonest;
        }
    }
    return clock_milliseconds_until(soonest, now);
}

struct run *runner_collect(struct runner *runner, bool may_wait)
{
    /* The first look does not wait. So a Ctrl-C and the limits are both seen to, however fast
     * other runs are ending. */
    for (int milliseconds = 0;;) {
        enum wait_outcome outcome = processes_wait(runner->processes, milliseconds);
        if (outcome == WAIT_BROKEN) {
            say_errno("run.cannot_wait", NULL);
        }
        if (outcome != WAIT_OVER) {
            console_clear_progress();
            exit(STATUS_FAILED); /* After Ctrl-C, closing the runner makes us die of it. */
        }
        milliseconds = attend(runner);
        int slot = processes_find_ended(runner->processes);
        if (slot != NO_SLOT) {
            finish(runner, slot);
            return &runner->runs[slot];
        }
        if (!may_wait) {
            return NULL;
        }
    }
}

struct run *runner_run(struct runner *runner, const struct program *program, struct limits limits,
                       const char *input)
{
    bool is_started = runner_start(runner, program, limits, 0, input) == START_DONE;
    return is_started ? runner_collect(runner, true) : NULL;
}

static bool has_file(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    return path_join(path, folder, name) && path_status(path).kind == PATH_FILE;
}

bool runner_try_sandbox(struct runner *runner)
{
    static const char secret[] = "unreachable\n";
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    if (!runner_make_folder(runner, folder)) {
        return false;
    }
    if (!path_join(path, runner->folder, "secret") || !file_save(path, secret, strlen(secret))) {
        return say_errno("output.cannot_write", path);
    }
    struct program probe = {.folder = folder, .may_fail = true, .role = ROLE_PROGRAM};
    for (const char *const *word = sandbox_probe; *word != NULL; word++) {
        need_added(&probe.command, *word);
    }
    runner->is_sandboxed = true;
    struct run *run = runner_run(runner, &probe, (struct limits){.time = 60 * SECOND}, "");
    need_memory(run != NULL || errno != ENOMEM);
    runner->is_sandboxed = run != NULL && has_file(folder, "ran") &&
                           !has_file(runner->folder, "escaped") &&
                           strstr(run_output(run), "unreachable") == NULL;
    string_list_free(&probe.command);
    return true;
}

const char *run_output(struct run *run)
{
    return buffer_string(&run->streams[PROCESS_OUTPUT].kept);
}

/* It needs no memory, since it also runs when there is none left. */
void runner_clear(struct runner *runner)
{
    for (int slot = 0; slot < runner->jobs; slot++) {
        struct run *run = &runner->runs[slot];
        if (run->is_live) {
            process_kill(runner->processes, slot);
            (void)process_finish(runner->processes, slot);
            run->is_live = false;
            remove_own_folder(run);
        }
    }
    runner->running = 0;
    processes_kill_strays();
}

void runner_close(struct runner *runner)
{
    open_runner = NULL;
    runner_clear(runner);
    for (int slot = 0; slot < runner->jobs; slot++) {
        buffer_free(&runner->runs[slot].streams[PROCESS_OUTPUT].kept);
        buffer_free(&runner->runs[slot].streams[PROCESS_ERRORS].kept);
    }
    free(runner->runs);
    if (runner->folder[0] != '\0') {
        folder_remove(runner->folder);
    }
    processes_close(runner->processes);
}
