/* The one queue of jobs, for the language server and for the command line. It runs them in worker processes, the most
 * urgent first, within one budget of memory. Only the loop's thread may call it.
 *
 * A worker that crashes, hangs or passes a limit is replaced, and its job ends with a failure report. A job whose
 * worker is killed from outside gets a preliminary failure report, and a few more tries. A job that is stopped to keep
 * the budget does not fail: it waits until there is room, and starts again. */
#ifndef XSPACED_SERVER_WORKERS_QUEUE_H
#define XSPACED_SERVER_WORKERS_QUEUE_H

#include "analysis/report/report.h"
#include "server/workers/job.h"

#include <uv.h>

/* The most urgent comes first. The first two share the foreground workers. The next three share two background
 * workers, so that they never hold the worker which remembers a file that is being edited. The index has workers of its
 * own, since it can keep them busy for hours. */
enum job_priority {
    PRIORITY_AWAITED,       /* for the file in focus, and for every job of the command line */
    PRIORITY_OPEN_FILE,     /* leaves one foreground worker free for the file in focus */
    PRIORITY_FIX,           /* for a trial of fixes, on which a request waits */
    PRIORITY_OTHER_TARGETS, /* from here on, a job lowers its worker's priority with the system too */
    PRIORITY_LINK,          /* only one runs at a time, since it can hold a worker for minutes */
    PRIORITY_INDEX,         /* does not start while a foreground job runs */
};

struct urgency {
    enum job_priority priority;
    uint64_t recency;       /* within a priority the highest goes first, and then the one that was submitted first */
    uint64_t not_before_ms; /* by the loop's clock */
};

struct job_callbacks {
    /* Returns the job as it is to run now, which may point into the arena. It is called at each attempt, so a waiting
     * job holds no copy of any text. It must not call the queue. */
    struct job (*describe)(void *context, struct arena *arena);
    /* Takes the report. The one that is not preliminary comes exactly once, after the ticket has been freed. */
    void (*on_report)(void *context, struct report *report);
    void (*on_compiling_headers)(void *context); /* may be NULL */
    void *context;
};

struct queue;
/* A ticket stands for one job from its submission until its last report, or until it is cancelled. */
struct ticket;

enum { MOST_INDEX_WORKERS = 4 };

struct queue *queue_new(uv_loop_t *loop, unsigned foreground_workers);
/* Drops all jobs without a callback and kills the workers. The queue is freed as the loop runs on. */
void queue_close(struct queue *queue);
/* Starts a foreground worker ahead of the first job, unless there is one. */
void queue_warm_up(struct queue *queue);

/* Nothing starts before the next `queue_run`, so the order in which a batch is submitted does not decide its order. */
struct ticket *queue_submit(struct queue *queue, struct urgency urgency, struct job_callbacks callbacks);
/* Starts what may start now; the queue starts the rest by itself. Callbacks may run before this returns. */
void queue_run(struct queue *queue);

bool ticket_is_running(const struct ticket *ticket);
/* A running job must stay with its kind of worker. */
void ticket_set_urgency(struct ticket *ticket, struct urgency urgency);
/* Says that the running job's text is out of date. It still ends with a report, but is cut short if it looks stuck. */
void ticket_mark_outdated(struct ticket *ticket);
/* No callback runs after this. A running job goes on as an outdated one, since libclang cannot be interrupted. */
void ticket_cancel(struct ticket *ticket);

/* Serves a queue's jobs, as `xspaced --worker` does. Returns the exit status. */
int worker_main(void);

#endif
