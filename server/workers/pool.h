/* Runs analyses in worker processes, for the language server and for the command line. Loop thread only.
 * A worker that crashes, hangs or passes its memory cap is replaced, and its job ends with a failure report.
 * A job whose worker is killed from outside gets a preliminary failure report, and a few more tries. */
#ifndef XSPACED_SERVER_WORKERS_POOL_H
#define XSPACED_SERVER_WORKERS_POOL_H

#include "analysis/report/report.h"
#include "server/workers/job.h"

#include <uv.h>

struct pool;
struct ticket;

struct job_callbacks {
    /* Takes the report. The one that is not preliminary comes exactly once, and ends the job. */
    void (*on_report)(void *context, struct report *report);
    void (*on_compiling_headers)(void *context); /* may be NULL */
    void *context;
};

struct pool *pool_new(uv_loop_t *loop, unsigned most_workers);
/* Drops all jobs without a callback and kills the workers. The pool is freed as the loop runs on. */
void pool_close(struct pool *pool);

/* Copies the job. Jobs start in the order given, and no callback runs before this returns. */
struct ticket *pool_submit(struct pool *pool, const struct job *work, struct job_callbacks callbacks);

/* Says that the job's text is out of date. It still ends with a report, but is cut short if it looks stuck. */
void pool_mark_outdated(struct ticket *job);
/* Starts a worker ahead of the first job, unless there is one. */
void pool_warm_up(struct pool *pool);

/* The other end, which `xspaced --worker` runs. Returns the exit status. */
int worker_main(void);

#endif
