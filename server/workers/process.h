/* A process is one worker as the queue sees it: its socket, its end, and what it has cost. Only the loop's thread may
 * call these functions. */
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
/* Does the same, but gives an idle process a moment to store the reports that it holds. */
void process_dismiss(struct process *process);

/* Copies the job, and restarts the clocks. A failure to send it shows as the end of the process. */
void process_send(struct process *process, const struct job *job);

/* The times count from the last restart of the clocks. */
struct process_usage {
    uint64_t resident_mb; /* 0 where the system does not say */
    uint64_t elapsed_ms;
    uint64_t worked_ms;  /* on a processor; the elapsed time where the system does not say */
    uint64_t stalled_ms; /* since a measurement last found that it had worked */
};

struct process_usage process_measure(struct process *process);
void process_restart_clocks(struct process *process);

/* Returns whether something else than its own work has ended it. */
bool process_was_killed(struct process_end end);
/* Returns the cause in words for the user, in the arena. */
const char *process_end_cause(struct arena *arena, struct process_end end);

#endif
