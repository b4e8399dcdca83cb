#include "cli/judge/runner.h"

#include <errno.h>
#include <stdlib.h>

#include "cli/console.h"
#include "cli/output.h"

enum { READ_SIZE = 16 * 1024 };

/* How often memory is measured. The clock is read as often, which bounds what Ctrl-Z may lose. */
#define TICK (25 * MILLISECOND)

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

bool runner_open(struct runner *runner, long jobs)
{
    *runner = (struct runner){jobs, .runs = calloc((size_t)jobs, sizeof *runner->runs)};
    if (runner->runs == NULL) {
        return console_fail_no_memory();
    }
    runner->processes = processes_open((int)jobs);
    if (runner->processes == NULL) {
        say_errno("run.cannot_watch", NULL);
        free(runner->runs);
    }
    return runner->processes != NULL;
}

static const char *folder_of(const struct run *run)
{
    return run->own_folder[0] != '\0' ? run->own_folder : run->program->folder;
}

static void release(struct run *run)
{
    int error = errno;
    if (run->own_folder[0] != '\0') {
        folder_remove(run->own_folder);
    }
    run->program = NULL;
    errno = error;
}

/* Standard input is empty when the input is in a named file. */
static enum start_outcome launch(struct runner *runner, int slot, const char *input)
{
    const struct run *run = &runner->runs[slot];
    const struct program *program = run->program;
    if (program->input_file != NULL) {
        char path[PATH_SIZE];
        if (!path_join(path, run->own_folder, program->input_file) ||
            !file_save(path, input, strlen(input), false)) {
            return START_UNPREPARED;
        }
        input = "";
    }
    struct launch launch = {program->command.items, folder_of(run), input,
                            .merges_errors = program->merges_errors};
    return process_start(runner->processes, slot, launch);
}

enum start_outcome runner_start(struct runner *runner, const struct program *program,
                                struct limits limits, size_t task, const char *input)
{
    int slot = 0;
    while (runner->runs[slot].program != NULL) {
        slot++;
    }
    struct run *run = &runner->runs[slot];
    buffer_free(&run->streams[PROCESS_OUTPUT].kept);
    buffer_free(&run->streams[PROCESS_ERRORS].kept);
    *run = (struct run){.task = task, .limits = limits};
    if ((program->is_isolated || program_opens_files(program)) &&
        !output_make_temporary_folder(run->own_folder)) {
        return START_UNPREPARED;
    }
    run->program = program;
    enum start_outcome outcome = launch(runner, slot, input);
    if (outcome == START_UNPREPARED) {
        say_errno("run.cannot_prepare", NULL);
    }
    if (outcome != START_DONE) {
        release(run);
        return outcome;
    }
    run->started = processes_clock(runner->processes);
    run->next_measurement = run->started + TICK;
    runner->running++;
    return START_DONE;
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
        if (stream == PROCESS_ERRORS && kept->length > TAIL_SIZE) {
            memmove(kept->data, kept->data + kept->length - TAIL_SIZE, TAIL_SIZE);
            kept->length = TAIL_SIZE;
        }
        buffer_add(kept, bytes, length);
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

/* A file that is missing, or cannot be read, counts as no output. */
static void read_output_file(struct run *run)
{
    struct capture *output = &run->streams[PROCESS_OUTPUT];
    char path[PATH_SIZE];
    output->kept.length = 0;
    if (path_join(path, run->own_folder, run->program->output_file) &&
        !file_load(path, FLOOD_SIZE, &output->kept) && errno == ENOMEM) {
        output->kept.state = BUFFER_NO_MEMORY; /* That is no fault of the program's. */
    }
    output->total = output->kept.length;
    if (output->total > FLOOD_SIZE && run->ending.cutoff == CUTOFF_NONE) {
        run->ending.cutoff = CUTOFF_FLOOD;
    }
}

/* A run ends when its first process does. The pipes may be closed sooner, or held open longer. */
static struct run *finish(struct runner *runner, int slot)
{
    struct run *run = &runner->runs[slot];
    run->elapsed = processes_clock(runner->processes) - run->started;
    process_kill(runner->processes, slot);
    hear_out(runner, slot);
    struct process_end end = process_finish(runner->processes, slot);
    run->ending.signal = end.signal;
    run->ending.exit_status = end.exit_status;
    run->has_read_input = end.has_read_input;
    if (run->program->output_file != NULL && run->ending.cutoff != CUTOFF_FLOOD) {
        read_output_file(run);
    }
    /* It may have passed its limit since the deadlines were last looked at. */
    if (run->ending.cutoff == CUTOFF_NONE && run->elapsed > run->limits.time) {
        run->ending.cutoff = CUTOFF_TIME;
    }
    if (run->program->is_isolated && !program_opens_files(run->program) &&
        run->streams[PROCESS_OUTPUT].total == 0) {
        find_new_file(run->own_folder, 0, run->made_file);
    }
    release(run);
    runner->running--;
    return run;
}

struct folder_size {
    const char *folder;
    uint64_t bytes;
};

static bool add_file_size(void *context, const char *name)
{
    struct folder_size *size = context;
    char path[PATH_SIZE];
    if (path_join(path, size->folder, name)) {
        size->bytes += path_status(path).size;
    }
    return true;
}

/* Judges count the memory that is in use. A limit on what is reserved would fail a right program
 * with a large array that it hardly touches, and every Java program. */
static void enforce_memory(struct runner *runner, int slot)
{
    struct run *run = &runner->runs[slot];
    struct folder_size size = {.folder = folder_of(run)};
    if (size.folder != NULL && folder_visit(size.folder, add_file_size, &size) &&
        size.bytes > run->limits.memory) {
        run->is_over_memory = true;
        cut_off(runner, slot, CUTOFF_FLOOD);
    } else if (process_usage(runner->processes, slot).memory > run->limits.memory) {
        run->is_over_memory = true;
        process_kill(runner->processes, slot);
    }
}

/* Cuts off the runs that are past a limit. Returns the milliseconds until the next might be. */
static int enforce_limits(struct runner *runner)
{
    microseconds now = processes_clock(runner->processes);
    microseconds soonest = now + TICK;
    for (int slot = 0; slot < runner->jobs; slot++) {
        struct run *run = &runner->runs[slot];
        if (run->program == NULL) {
            continue;
        }
        microseconds deadline = run->started + run->limits.time;
        if (deadline <= now) {
            cut_off(runner, slot, CUTOFF_TIME);
        } else if (deadline < soonest) {
            soonest = deadline;
        }
        if (run->limits.memory != 0 && run->next_measurement <= now) {
            run->next_measurement = now + TICK;
            enforce_memory(runner, slot);
        }
    }
    return clock_milliseconds_until(soonest, now);
}

bool runner_collect(struct runner *runner, bool may_wait, struct run **ended)
{
    /* The first look does not wait. So a Ctrl-C and the limits are both seen to, however fast
     * other runs are ending. */
    for (int milliseconds = 0;;) {
        enum wait_outcome outcome = processes_wait(runner->processes, milliseconds);
        if (outcome != WAIT_OVER) {
            return outcome == WAIT_BROKEN && say_errno("run.cannot_wait", NULL);
        }
        for (int slot = 0; slot < runner->jobs; slot++) {
            if (runner->runs[slot].program != NULL) {
                hear_out(runner, slot);
            }
        }
        int slot = processes_find_ended(runner->processes);
        *ended = slot != NO_SLOT ? finish(runner, slot) : NULL;
        milliseconds = enforce_limits(runner);
        if (*ended != NULL || !may_wait) {
            return true;
        }
    }
}

void runner_clear(struct runner *runner)
{
    for (int slot = 0; slot < runner->jobs; slot++) {
        if (runner->runs[slot].program != NULL) {
            finish(runner, slot);
        }
    }
    processes_kill_strays();
}

void runner_close(struct runner *runner)
{
    for (int slot = 0; slot < runner->jobs; slot++) {
        buffer_free(&runner->runs[slot].streams[PROCESS_OUTPUT].kept);
        buffer_free(&runner->runs[slot].streams[PROCESS_ERRORS].kept);
    }
    free(runner->runs);
    processes_close(runner->processes);
}
