#include "server/lsp/transport.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
    READS_PER_TURN = 16,
    /* With this much unread, the client's messages wait, and a client that then reads nothing is given up on. */
    BACKLOG_LIMIT = 32 * 1024 * 1024,
    BACKLOG_PATIENCE_MS = 20000,
    LAST_WORDS_PATIENCE_MS = 1000,
};

static void on_readable(uv_poll_t *poll, int status, int events);
static void on_writable(uv_poll_t *poll, int status, int events);
static void on_file_ready(uv_idle_t *idle);

static void claim(struct standard_stream *stream, int descriptor) {
    stream->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    stream->original_flags = fcntl(descriptor, F_GETFL);
}

void transport_claim_streams(struct transport *transport) {
    int nothing = open("/dev/null", O_RDWR);
    claim(&transport->input, STDIN_FILENO);
    claim(&transport->output, STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (nothing < 0) return;
    dup2(nothing, STDIN_FILENO);
    close(nothing);
}

static size_t backlog(const struct transport *transport) { return transport->outbox.length - transport->sent; }

static void start_reading(struct transport *transport) {
    if (transport->input.can_wait) {
        uv_poll_start(&transport->input.poll, UV_READABLE, on_readable);
    } else {
        uv_idle_start(&transport->file_reader, on_file_ready);
    }
}

static void stop_reading(struct transport *transport) {
    if (transport->input.can_wait) uv_poll_stop(&transport->input.poll);
    uv_idle_stop(&transport->file_reader);
}

static void end(struct transport *transport, const char *fault) {
    transport->callbacks.on_end(transport->callbacks.context, fault);
}

static void on_patience_lost(uv_timer_t *timer) {
    struct transport *transport = timer->data;
    end(transport, transport->is_deaf ? NULL : "the client has stopped reading");
}

static void deliver_frames(struct transport *transport) {
    struct text body;
    while (!transport->is_closed && !transport->is_held_back && frame_reader_next(&transport->reader, &body))
        transport->callbacks.on_frame(transport->callbacks.context, body);
    if (!transport->is_closed && transport->reader.error) end(transport, transport->reader.error);
}

/* Returns whether more input may be waiting. */
static bool read_once(struct transport *transport) {
    char bytes[READ_SIZE];
    ssize_t count = read(transport->input.descriptor, bytes, sizeof bytes);
    if (count > 0) {
        frame_reader_add(&transport->reader, bytes, (size_t)count);
        deliver_frames(transport);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        end(transport, NULL);
    }
    return count == READ_SIZE;
}

static void read_available(struct transport *transport) {
    deliver_frames(transport);
    for (int turn = 0; turn < READS_PER_TURN && !transport->is_closed && !transport->is_held_back; turn++)
        if (!read_once(transport)) break;
    if (!transport->is_closed) transport->callbacks.on_lull(transport->callbacks.context);
}

/* After an error libuv stops polling, but there may be input left, and only reading tells what has happened. */
static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)events;
    if (status < 0) start_reading(poll->data);
    read_available(poll->data);
}

static void on_file_ready(uv_idle_t *idle) { read_available(idle->data); }

/* Returns whether anything was written. */
static bool write_available(struct transport *transport) {
    size_t before = backlog(transport);
    while (backlog(transport) > 0 && !transport->is_deaf) {
        ssize_t count =
            write(transport->output.descriptor, transport->outbox.bytes + transport->sent, backlog(transport));
        if (count < 0 && errno == EAGAIN) break;
        if (count < 0 && errno != EINTR) transport->is_deaf = true;
        if (count > 0) transport->sent += (size_t)count;
    }
    size_t left = transport->is_deaf ? 0 : backlog(transport);
    if (left == 0) {
        buffer_release(&transport->outbox);
        transport->sent = 0;
    } else if (transport->sent > left) {
        memmove(transport->outbox.bytes, transport->outbox.bytes + transport->sent, left);
        buffer_set_length(&transport->outbox, left);
        transport->sent = 0;
    }
    return left < before;
}

void transport_flush(struct transport *transport) {
    if (transport->is_closed) return;
    bool progressed = write_available(transport);
    if (transport->output.can_wait && backlog(transport) > 0)
        uv_poll_start(&transport->output.poll, UV_WRITABLE, on_writable);
    bool is_over_limit = backlog(transport) > BACKLOG_LIMIT;
    if (transport->is_deaf) {
        uv_timer_start(&transport->patience, on_patience_lost, 0, 0);
    } else if (transport->is_held_back ? progressed : is_over_limit) {
        uv_timer_start(&transport->patience, on_patience_lost, BACKLOG_PATIENCE_MS, 0);
    }
    if (!is_over_limit) return;
    transport->is_held_back = true;
    stop_reading(transport);
}

static void on_writable(uv_poll_t *poll, int status, int events) {
    (void)status;
    (void)events;
    struct transport *transport = poll->data;
    transport_flush(transport);
    if (backlog(transport) > 0) return;
    uv_poll_stop(poll);
    if (!transport->is_held_back || transport->is_deaf) return;
    transport->is_held_back = false;
    uv_timer_stop(&transport->patience);
    start_reading(transport);
    read_available(transport);
}

void transport_start(struct transport *transport, uv_loop_t *loop, struct transport_callbacks callbacks) {
    transport->callbacks = callbacks;
    transport->input.can_wait = uv_poll_init(loop, &transport->input.poll, transport->input.descriptor) == 0;
    transport->output.can_wait = uv_poll_init(loop, &transport->output.poll, transport->output.descriptor) == 0;
    uv_idle_init(loop, &transport->file_reader);
    uv_timer_init(loop, &transport->patience);
    transport->input.poll.data = transport->output.poll.data = transport;
    transport->file_reader.data = transport->patience.data = transport;
    start_reading(transport);
}

void transport_close(struct transport *transport) {
    transport->is_closed = true;
    if (transport->input.can_wait) uv_close((uv_handle_t *)&transport->input.poll, NULL);
    if (transport->output.can_wait) uv_close((uv_handle_t *)&transport->output.poll, NULL);
    uv_close((uv_handle_t *)&transport->file_reader, NULL);
    uv_close((uv_handle_t *)&transport->patience, NULL);
}

/* Polling made the stream non-blocking, which a shell that shares it would feel. */
static void restore(const struct standard_stream *stream) {
    fcntl(stream->descriptor, F_SETFL, stream->original_flags);
    close(stream->descriptor);
}

void transport_release(struct transport *transport) {
    struct pollfd output = {.fd = transport->output.descriptor, .events = POLLOUT};
    while (backlog(transport) > 0 && poll(&output, 1, LAST_WORDS_PATIENCE_MS) > 0) write_available(transport);
    restore(&transport->input);
    restore(&transport->output);
    frame_reader_release(&transport->reader);
    buffer_release(&transport->outbox);
}
