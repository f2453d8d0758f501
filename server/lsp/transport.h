/* The transport moves frames on standard input and output, whatever those are: pipes, sockets, terminals or files. It
 * never blocks the loop. It takes both streams for itself, so that nothing else in the process can read or write
 * them. */
#ifndef XSPACED_SERVER_LSP_TRANSPORT_H
#define XSPACED_SERVER_LSP_TRANSPORT_H

#include "protocol/frame.h"

#include <uv.h>

/* Any of the callbacks may close the transport. */
struct transport_callbacks {
    void (*on_frame)(void *context, struct text body);
    void (*on_lull)(void *context);                   /* every frame that has arrived so far has been delivered */
    void (*on_end)(void *context, const char *fault); /* NULL if the client simply left */
    void *context;
};

struct standard_stream {
    int descriptor;
    int original_flags;
    bool can_wait; /* files and /dev/null cannot be waited for, and are always ready */
    uv_poll_t poll;
};

struct transport {
    struct transport_callbacks callbacks;
    struct standard_stream input, output;
    uv_idle_t file_reader;
    uv_timer_t patience;
    struct frame_reader reader;
    struct buffer outbox; /* append whole frames, then call `transport_flush` */
    size_t sent;
    bool is_held_back, is_deaf, is_closed;
};

/* Call this before anything opens a descriptor, the loop included. */
void transport_claim_streams(struct transport *transport);
void transport_start(struct transport *transport, uv_loop_t *loop, struct transport_callbacks callbacks);
/* Writes as much of the outbox as the client takes. It runs no callback. */
void transport_flush(struct transport *transport);
/* Stops reading. No callback runs after this. */
void transport_close(struct transport *transport);
/* Call this once the loop has ended. It gives a slow client a moment to take the last replies, and restores the
 * streams. */
void transport_release(struct transport *transport);

#endif
