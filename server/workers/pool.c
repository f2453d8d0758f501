#include "server/workers/pool.h"

#include "server/workers/limits.h"
#include "server/workers/process.h"
#include "support/hash.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/queue.h>

enum {
    REMEMBERED_FILES = 8,
    MOST_ATTEMPTS = 4,
    PATROL_MS = 50,
    SUSPENDED_MS = 1000, /* a patrol that is this late shows that the process was suspended */
    RETIRE_MS = 10000,   /* how long a worker other than the first may be idle */
    FIRST_BACK_OFF_MS = 25,
    LONGEST_BACK_OFF_MS = 2000,
    OUTDATED_STALL_MS = 500,
    OUTDATED_DEADLINE_MS = 5000,
    OUTDATED_HEADERS_DEADLINE_MS = 180000, /* compiled headers are of use to the next job too */
};

struct ticket {
    TAILQ_ENTRY(ticket) link;
    struct job_callbacks callbacks;
    struct buffer message;
    char *path;
    uint64_t file_key;
    unsigned attempts;
    bool is_outdated, compiles_headers, avoids_cache;
};

struct worker {
    struct pool *pool;
    struct process *process; /* NULL for an empty place */
    struct ticket *job;      /* NULL when idle */
    uint64_t since;          /* when it last became busy or idle */
    uint64_t cpu_ns, cpu_ns_at_start, last_progress;
    uint64_t file_keys[REMEMBERED_FILES];
    size_t jobs_started;
};

struct pool {
    uv_timer_t timer;
    struct worker_limits limits;
    TAILQ_HEAD(, ticket) queue;
    uint64_t patrol_due, back_off_ms, no_start_before;
    int start_error; /* why the last worker could not be started, until a job has been told */
    bool is_closed;
    unsigned most_workers;
    struct worker workers[];
};

#define workers_each(worker, pool)                                                                                     \
    for (struct worker * (worker) = (pool)->workers; (worker) < (pool)->workers + (pool)->most_workers; (worker)++)

static void dispatch(struct pool *pool);

static uint64_t now(const struct pool *pool) { return uv_now(pool->timer.loop); }

static void job_free(struct ticket *job) {
    buffer_release(&job->message);
    free(job->path);
    free(job);
}

/* The callback may submit jobs or close the pool, so the job must be in neither the queue nor a worker. */
static void job_finish(struct ticket *job, struct report *report) {
    struct job_callbacks callbacks = job->callbacks;
    job_free(job);
    callbacks.on_report(callbacks.context, report);
}

__attribute__((format(printf, 2, 3))) static struct report *failure(const struct ticket *job, const char *format, ...) {
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    struct report *report = report_of_failure(job->path, arena_format(&arena, "this file was not checked: %s", cause));
    arena_release(&arena);
    return report;
}

static void back_off(struct pool *pool) {
    pool->back_off_ms = pool->back_off_ms ? pool->back_off_ms * 2 : FIRST_BACK_OFF_MS;
    if (pool->back_off_ms > LONGEST_BACK_OFF_MS) pool->back_off_ms = LONGEST_BACK_OFF_MS;
    pool->no_start_before = now(pool) + pool->back_off_ms;
}

/* Empties the worker's place, and gives the job that it had, if any. */
static struct ticket *vacate(struct worker *worker) {
    struct ticket *job = worker->job;
    *worker = (struct worker){.pool = worker->pool};
    return job;
}

static struct ticket *kill_worker(struct worker *worker) {
    process_kill(worker->process);
    return vacate(worker);
}

static void on_report(void *context, struct report *report) {
    struct worker *worker = context;
    struct pool *pool = worker->pool;
    struct ticket *job = worker->job;
    if (!job) {
        report_free(report);
    } else if (report->is_preliminary) {
        job->callbacks.on_report(job->callbacks.context, report);
    } else {
        worker->job = NULL;
        worker->since = now(pool);
        pool->back_off_ms = pool->no_start_before = 0;
        /* What one file left behind must not count against the next. */
        if (process_resident_mb(worker->process) > pool->limits.memory_mb / 2) kill_worker(worker);
        job_finish(job, report);
        dispatch(pool);
    }
}

static void on_compiling_headers(void *context) {
    struct ticket *job = ((struct worker *)context)->job;
    if (!job) return;
    job->compiles_headers = true;
    if (job->callbacks.on_compiling_headers) job->callbacks.on_compiling_headers(job->callbacks.context);
}

static bool was_killed(struct process_end end) {
    return !end.was_garbled && (end.signal == SIGKILL || end.signal == SIGTERM);
}

static struct report *failure_at_end(const struct ticket *job, struct process_end end) {
    if (end.was_garbled) return failure(job, "the worker process sent a malformed report");
    if (was_killed(end)) return failure(job, "the worker process was killed (signal %d)", end.signal);
    if (end.signal) return failure(job, "the parser crashed (%s)", strsignal(end.signal));
    return failure(job, "the parser crashed (exit status %d)", end.status);
}

/* libclang aborts if a write fails, as on a disk that fills or under a quota. */
static bool may_have_failed_to_write(const struct ticket *job, struct process_end end) {
    return job->compiles_headers && !job->avoids_cache && end.signal == SIGABRT;
}

static void avoid_cache(struct ticket *job) {
    struct arena arena = {0};
    struct job work;
    struct buffer message = {0};
    wire_read_job(&arena, wire_payload(&job->message), &work);
    work.avoids_cache = job->avoids_cache = true;
    wire_write_job(&message, &work);
    buffer_release(&job->message);
    job->message = message;
    arena_release(&arena);
}

/* A kill says nothing about the file, and a crash may be the doing of an earlier one: both earn another try. */
static void retry_or_fail(struct pool *pool, struct ticket *job, struct process_end end, bool had_earlier_jobs) {
    if (!job->is_outdated && may_have_failed_to_write(job, end)) {
        avoid_cache(job);
        TAILQ_INSERT_HEAD(&pool->queue, job, link);
        return;
    }
    struct report *report = failure_at_end(job, end);
    if (job->is_outdated || job->attempts >= MOST_ATTEMPTS || !(was_killed(end) || had_earlier_jobs)) {
        job_finish(job, report);
        return;
    }
    TAILQ_INSERT_HEAD(&pool->queue, job, link);
    report->is_preliminary = true;
    job->callbacks.on_report(job->callbacks.context, report);
}

static void on_end(void *context, struct process_end end) {
    struct worker *worker = context;
    struct pool *pool = worker->pool;
    bool had_earlier_jobs = worker->jobs_started > 1;
    struct ticket *job = vacate(worker);
    back_off(pool);
    if (job) retry_or_fail(pool, job, end, had_earlier_jobs);
    dispatch(pool);
}

static struct worker *start_worker(struct pool *pool) {
    if (now(pool) < pool->no_start_before || pool->start_error) return NULL;
    workers_each (worker, pool) {
        if (worker->process) continue;
        struct process_callbacks callbacks = {on_report, on_compiling_headers, on_end, worker};
        pool->start_error = process_start(pool->timer.loop, callbacks, &worker->process);
        worker->since = now(pool);
        return pool->start_error ? NULL : worker;
    }
    return NULL;
}

/* The idle worker that had the file last, since it has kept what makes an edit quick, or else the first. */
static struct worker *choose_worker(struct pool *pool, const struct ticket *job) {
    struct worker *first_idle = NULL;
    workers_each (worker, pool) {
        if (!worker->process || worker->job) continue;
        for (size_t index = 0; index < REMEMBERED_FILES; index++)
            if (worker->file_keys[index] == job->file_key) return worker;
        if (!first_idle) first_idle = worker;
    }
    return first_idle ? first_idle : start_worker(pool);
}

static void remember_file(struct worker *chosen, uint64_t file_key) {
    workers_each (worker, chosen->pool) {
        for (size_t index = 0; index < REMEMBERED_FILES; index++)
            if (worker->file_keys[index] == file_key) worker->file_keys[index] = 0;
    }
    size_t place = 0;
    while (place + 1 < REMEMBERED_FILES && chosen->file_keys[place]) place++;
    memmove(chosen->file_keys + 1, chosen->file_keys, place * sizeof file_key);
    chosen->file_keys[0] = file_key;
}

static void assign(struct worker *worker, struct ticket *job) {
    remember_file(worker, job->file_key);
    worker->job = job;
    worker->jobs_started++;
    worker->cpu_ns = worker->cpu_ns_at_start = process_cpu_ns(worker->process);
    worker->since = worker->last_progress = now(worker->pool);
    job->attempts++;
    process_send(worker->process, &job->message);
}

static void note_progress(struct worker *worker) {
    uint64_t cpu_ns = process_cpu_ns(worker->process);
    if (cpu_ns == 0 || cpu_ns != worker->cpu_ns) worker->last_progress = now(worker->pool);
    worker->cpu_ns = cpu_ns;
}

/* NULL while the worker is within its limits. */
static struct report *breach(const struct worker *worker) {
    const struct worker_limits *limits = &worker->pool->limits;
    const struct ticket *job = worker->job;
    uint64_t busy = now(worker->pool) - worker->since, stalled = now(worker->pool) - worker->last_progress;
    if (process_resident_mb(worker->process) > limits->memory_mb)
        return failure(job, "the parser passed its memory limit of %" PRIu64 " MB", limits->memory_mb);
    /* On an overloaded machine a sound parse can take any time, so it must have had the processor for that long too. */
    uint64_t worked = (worker->cpu_ns - worker->cpu_ns_at_start) / 1000000;
    if (busy > limits->deadline_ms && (worked > limits->deadline_ms || worker->cpu_ns == 0))
        return failure(job, "the parser passed its time limit of %g s", (double)limits->deadline_ms / 1000);
    if (stalled > limits->stall_ms)
        return failure(job, "the parser hung for %g s, as it does on an #include of a pipe or a device",
                       (double)limits->stall_ms / 1000);
    uint64_t patience = job->compiles_headers ? OUTDATED_HEADERS_DEADLINE_MS : OUTDATED_DEADLINE_MS;
    if (job->is_outdated && (stalled > OUTDATED_STALL_MS || busy > patience))
        return failure(job, "it changed during a long parse");
    return NULL;
}

static void enforce_limits(struct pool *pool) {
    workers_each (worker, pool) {
        if (!worker->job) continue;
        note_progress(worker);
        struct report *report = breach(worker);
        if (!report) continue;
        back_off(pool);
        job_finish(kill_worker(worker), report);
    }
}

/* The one that worked last stays. */
static void retire_idle_workers(struct pool *pool) {
    const struct worker *keeper = NULL;
    workers_each (worker, pool) {
        if (worker->process && (!keeper || worker->since > keeper->since)) keeper = worker;
    }
    workers_each (worker, pool) {
        if (worker->process && !worker->job && worker != keeper && now(pool) - worker->since >= RETIRE_MS)
            kill_worker(worker);
    }
}

static unsigned count_workers(struct pool *pool) {
    unsigned count = 0;
    workers_each (worker, pool) count += worker->process != NULL;
    return count;
}

/* With no worker to wait for, the first job in the queue bears the failure. */
static void handle_start_error(struct pool *pool) {
    int error = pool->start_error;
    if (!error) return;
    pool->start_error = 0;
    back_off(pool);
    struct ticket *job = TAILQ_FIRST(&pool->queue);
    if (!job || count_workers(pool) > 0) return;
    TAILQ_REMOVE(&pool->queue, job, link);
    job_finish(job, failure(job, "no worker process could be started (%s)", uv_strerror(error)));
}

/* After Ctrl-Z, the time that the workers stood still must not count against them. */
static void forgive_suspension(struct pool *pool) {
    if (now(pool) < pool->patrol_due + SUSPENDED_MS) return;
    workers_each (worker, pool) worker->since = worker->last_progress = now(pool);
}

static void on_patrol(uv_timer_t *timer) {
    struct pool *pool = timer->data;
    forgive_suspension(pool);
    handle_start_error(pool);
    enforce_limits(pool);
    retire_idle_workers(pool);
    dispatch(pool);
}

/* A pool with one idle worker sets no timer. */
static void schedule_patrol(struct pool *pool) {
    bool has_work = !TAILQ_EMPTY(&pool->queue);
    workers_each (worker, pool) has_work |= worker->job != NULL;
    bool is_due_soon = uv_is_active((uv_handle_t *)&pool->timer) && uv_timer_get_due_in(&pool->timer) <= PATROL_MS;
    if (has_work ? is_due_soon : count_workers(pool) <= 1) return;
    uint64_t delay = has_work ? PATROL_MS : RETIRE_MS;
    pool->patrol_due = now(pool) + delay;
    uv_timer_start(&pool->timer, on_patrol, delay, 0);
}

static void dispatch(struct pool *pool) {
    if (pool->is_closed) return;
    uv_update_time(pool->timer.loop);
    for (struct ticket *job; (job = TAILQ_FIRST(&pool->queue));) {
        struct worker *worker = choose_worker(pool, job);
        if (!worker) break;
        TAILQ_REMOVE(&pool->queue, job, link);
        assign(worker, job);
    }
    schedule_patrol(pool);
}

struct pool *pool_new(uv_loop_t *loop, unsigned most_workers) {
    /* A worker can end just as it is written to. */
    signal(SIGPIPE, SIG_IGN);
    if (most_workers == 0) most_workers = 1;
    struct pool *pool = must_calloc(sizeof *pool + most_workers * sizeof(struct worker));
    pool->most_workers = most_workers;
    pool->limits = worker_limits_from_environment();
    TAILQ_INIT(&pool->queue);
    workers_each (worker, pool) worker->pool = pool;
    uv_timer_init(loop, &pool->timer);
    pool->timer.data = pool;
    return pool;
}

static void on_closed(uv_handle_t *timer) { free(timer->data); }

void pool_close(struct pool *pool) {
    pool->is_closed = true;
    workers_each (worker, pool) {
        struct ticket *job = worker->process ? kill_worker(worker) : NULL;
        if (job) job_free(job);
    }
    for (struct ticket *job = TAILQ_FIRST(&pool->queue), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        job_free(job);
    }
    TAILQ_INIT(&pool->queue);
    uv_close((uv_handle_t *)&pool->timer, on_closed);
}

struct ticket *pool_submit(struct pool *pool, const struct job *work, struct job_callbacks callbacks) {
    const struct analysis_request *request = &work->request;
    struct ticket *job = must_calloc(sizeof *job);
    job->callbacks = callbacks;
    job->path = must_strdup(request->path);
    /* Neither a link nor a sketch that overtakes an analysis may draw the file away from the worker that knows it. */
    job->file_key = hash_string(request->scope == SCOPE_SKETCH || work->kind == JOB_LINK,
                                request->unit_path ? request->unit_path : request->path);
    wire_write_job(&job->message, work);
    TAILQ_INSERT_TAIL(&pool->queue, job, link);
    dispatch(pool);
    return job;
}

void pool_mark_outdated(struct ticket *job) { job->is_outdated = true; }

void pool_warm_up(struct pool *pool) {
    if (count_workers(pool) == 0) start_worker(pool);
}
