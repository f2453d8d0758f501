/* One worker process as the pool sees it: its socket, its end, and what it has cost. Loop thread only. */
#ifndef XSPACED_SERVER_WORKERS_PROCESS_H
#define XSPACED_SERVER_WORKERS_PROCESS_H

#include "server/workers/wire.h"

#include <uv.h>

struct process;

struct process_end {
    int signal; /* 0 if it exited by itself */
    int status;
    bool was_garbled; /* it was stopped for sending something that makes no sense */
};

struct process_callbacks {
    void (*on_report)(void *context, struct report *report); /* takes the report */
    void (*on_compiling_headers)(void *context);
    void (*on_end)(void *context, struct process_end end); /* the process is freed after this */
    void *context;
};

/* Returns 0 or a libuv error. */
int process_start(uv_loop_t *loop, struct process_callbacks callbacks, struct process **started);
/* No callback runs after this. The process is reaped and freed as the loop runs on. */
void process_kill(struct process *process);

/* Copies the message. A failure shows as the process's end. */
void process_send(struct process *process, const struct buffer *message);

/* Both are 0 where the system does not say. */
uint64_t process_resident_mb(const struct process *process);
uint64_t process_cpu_ns(const struct process *process);

#endif
