#include "server/workers/process.h"

#include "analysis/driver/cache/store.h"
#include "support/system.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_SIZE = 256 * 1024, DISMISSAL_MS = 1000 };

struct process {
    uv_process_t handle;
    uv_pipe_t channel;
    uv_timer_t dismissal;
    unsigned open_handles;
    struct process_callbacks callbacks;
    struct buffer inbox;
    uint64_t start_ms, last_progress_ms, cpu_ns_at_start, cpu_ns;
    bool is_busy, is_abandoned, was_garbled;
};

struct outgoing {
    uv_write_t request;
    struct buffer message;
};

static void on_closed(uv_handle_t *handle) {
    struct process *process = handle->data;
    if (--process->open_handles > 0) return;
    buffer_release(&process->inbox);
    free(process);
}

static void close_handles(struct process *process) {
    uv_close((uv_handle_t *)&process->channel, on_closed);
    uv_close((uv_handle_t *)&process->dismissal, on_closed);
    uv_close((uv_handle_t *)&process->handle, on_closed);
}

static void on_exited(uv_process_t *handle, int64_t status, int signal) {
    struct process *process = handle->data;
    struct process_end end = {.signal = signal, .status = (int)status, .was_garbled = process->was_garbled};
    /* A busy worker may have left a half-written file in the cache. */
    if (process->is_busy) store_sweep();
    close_handles(process);
    if (!process->is_abandoned) process->callbacks.on_end(process->callbacks.context, end);
}

static void stop(struct process *process) {
    uv_read_stop((uv_stream_t *)&process->channel);
    uv_process_kill(&process->handle, SIGKILL);
}

/* Returns false if the message makes no sense. */
static bool deliver(struct process *process, uint32_t kind, struct text payload) {
    if (kind == WIRE_COMPILING_HEADERS) {
        process->callbacks.on_compiling_headers(process->callbacks.context);
        return true;
    }
    struct report *report = kind == WIRE_REPORT ? wire_read_report(payload) : NULL;
    if (!report) return false;
    process->is_busy = report->is_preliminary;
    process->callbacks.on_report(process->callbacks.context, report);
    return true;
}

static bool deliver_whole_messages(struct process *process) {
    struct buffer *inbox = &process->inbox;
    struct wire_header header;
    while (!process->is_abandoned && inbox->length >= sizeof header) {
        memcpy(&header, inbox->bytes, sizeof header);
        if (header.length > WIRE_PAYLOAD_LIMIT) return false;
        size_t size = sizeof header + header.length;
        if (inbox->length < size) break;
        if (!deliver(process, header.kind, (struct text){inbox->bytes + sizeof header, header.length})) return false;
        memmove(inbox->bytes, inbox->bytes + size, inbox->length - size);
        buffer_set_length(inbox, inbox->length - size);
    }
    return true;
}

static void on_room_needed(uv_handle_t *handle, size_t suggested, uv_buf_t *room) {
    (void)suggested;
    struct process *process = handle->data;
    *room = uv_buf_init(buffer_reserve(&process->inbox, READ_SIZE), READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *room) {
    (void)room;
    struct process *process = stream->data;
    if (count < 0) {
        /* The socket closes only as the process ends, and its exit status says more. */
        uv_read_stop(stream);
        return;
    }
    buffer_set_length(&process->inbox, process->inbox.length + (size_t)count);
    if (deliver_whole_messages(process)) return;
    process->was_garbled = true;
    stop(process);
}

static int spawn(uv_loop_t *loop, struct process *process) {
    char name[PATH_MAX] = "xspaced", option[] = "--worker";
    uv_exepath(name, &(size_t){sizeof name});
    char *arguments[] = {name, option, NULL};
    /* libclang can print, so a worker's standard output leads nowhere. */
    uv_stdio_container_t streams[] = {
        [STDIN_FILENO] = {.flags = UV_IGNORE},
        [STDOUT_FILENO] = {.flags = UV_IGNORE},
        [STDERR_FILENO] = {.flags = UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        [WIRE_DESCRIPTOR] = {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                             .data.stream = (uv_stream_t *)&process->channel},
    };
    uv_process_options_t options = {
        /* The worker is this very executable, so both ends agree on the wire. */
        .file = system_own_executable(),  .args = arguments,    .stdio = streams,
        .stdio_count = COUNT_OF(streams), .exit_cb = on_exited,
    };
    return uv_spawn(loop, &process->handle, &options);
}

int process_start(uv_loop_t *loop, struct process_callbacks callbacks, struct process **started) {
    struct process *process = must_calloc(sizeof *process);
    process->callbacks = callbacks;
    process->open_handles = 3;
    uv_timer_init(loop, &process->dismissal);
    uv_pipe_init(loop, &process->channel, 0);
    int error = spawn(loop, process);
    process->handle.data = process->channel.data = process->dismissal.data = process;
    if (error) {
        close_handles(process);
        return error;
    }
    uv_read_start((uv_stream_t *)&process->channel, on_room_needed, on_read);
    *started = process;
    return 0;
}

void process_kill(struct process *process) {
    process->is_abandoned = true;
    stop(process);
}

static void on_dismissal_due(uv_timer_t *timer) { stop(timer->data); }

void process_dismiss(struct process *process) {
    uv_os_fd_t channel = -1;
    process->is_abandoned = true;
    if (process->is_busy || uv_fileno((uv_handle_t *)&process->channel, &channel) || shutdown(channel, SHUT_WR))
        stop(process);
    else
        uv_timer_start(&process->dismissal, on_dismissal_due, DISMISSAL_MS, 0);
}

static void on_written(uv_write_t *request, int status) {
    (void)status;
    buffer_release(&((struct outgoing *)request)->message);
    free(request);
}

void process_send(struct process *process, const struct job *job) {
    process->is_busy = true;
    process_restart_clocks(process);
    struct outgoing *outgoing = must_calloc(sizeof *outgoing);
    wire_write_job(&outgoing->message, job);
    uv_buf_t bytes = {.base = outgoing->message.bytes, .len = outgoing->message.length};
    int error = uv_write(&outgoing->request, (uv_stream_t *)&process->channel, &bytes, 1, on_written);
    if (!error) return;
    on_written(&outgoing->request, error);
    stop(process);
}

void process_restart_clocks(struct process *process) {
    process->start_ms = process->last_progress_ms = uv_now(process->handle.loop);
    process->cpu_ns = process->cpu_ns_at_start = system_processor_nanoseconds(process->handle.pid);
}

struct process_usage process_measure(struct process *process) {
    uint64_t now = uv_now(process->handle.loop), cpu_ns = system_processor_nanoseconds(process->handle.pid);
    if (cpu_ns == 0 || cpu_ns != process->cpu_ns) process->last_progress_ms = now;
    process->cpu_ns = cpu_ns;
    return (struct process_usage){
        .resident_mb = system_resident_bytes(process->handle.pid) >> 20,
        .elapsed_ms = now - process->start_ms,
        .worked_ms = cpu_ns ? (cpu_ns - process->cpu_ns_at_start) / 1000000 : now - process->start_ms,
        .stalled_ms = now - process->last_progress_ms,
    };
}

bool process_was_killed(struct process_end end) {
    return !end.was_garbled && (end.signal == SIGKILL || end.signal == SIGTERM);
}

const char *process_end_cause(struct arena *arena, struct process_end end) {
    if (end.was_garbled) return "the worker process sent a malformed report";
    if (process_was_killed(end)) return arena_format(arena, "the worker process was killed (signal %d)", end.signal);
    if (end.signal) return arena_format(arena, "the parser crashed (%s)", strsignal(end.signal));
    return arena_format(arena, "the parser crashed (exit status %d)", end.status);
}
