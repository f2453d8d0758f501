#include "server/workers/queue.h"

#include "server/workers/limits.h"
#include "support/hash.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/queue.h>

enum {
    BACKGROUND_WORKERS = 2, /* so that a long link leaves one for other work */
    REMEMBERED_FILES = 8,
    MOST_ATTEMPTS = 4,
    PATROL_MS = 50,
    SUSPENDED_MS = 1000, /* a patrol that is this late shows that the process was suspended */
    RETIRE_MS = 10000,   /* how long a spare worker may be idle */
    QUICK_JOB_MS = 250,  /* a job that ends within this time is sooner waited for than another worker is started */
    FIRST_BACK_OFF_MS = 25,
    LONGEST_BACK_OFF_MS = 2000,
};

enum pool { POOL_FOREGROUND, POOL_BACKGROUND, POOL_INDEX };

struct ticket {
    TAILQ_ENTRY(ticket) link;
    struct queue *queue;
    struct job_callbacks callbacks; /* zeroed once it is cancelled */
    struct urgency urgency;
    struct worker *worker; /* NULL while it waits */
    char *path;            /* NULL before the first attempt */
    unsigned failed_attempts;
    uint64_t reserved_mb; /* what it is expected to need, once it has been stopped to keep the budget */
    bool is_outdated, compiles_headers, avoids_cache;
};

struct worker {
    struct queue *queue;
    enum pool pool;
    struct process *process; /* NULL for an empty place */
    struct ticket *ticket;   /* NULL when idle */
    uint64_t since_ms;       /* when it last became busy or idle */
    uint64_t resident_mb;    /* at the last patrol, or at the end of its last job */
    uint64_t file_keys[REMEMBERED_FILES];
    size_t jobs_started;   /* of those that may run the parser */
    bool may_hold_reports; /* see editor_reports.h */
};

struct queue {
    uv_timer_t patrol;
    struct worker_limits limits;
    TAILQ_HEAD(, ticket) tickets; /* waiting and running, in the order of their submission */
    uint64_t patrol_due_ms, back_off_ms, no_start_before_ms;
    bool is_closed;
    unsigned worker_count;
    struct worker workers[];
};

#define workers_each(item, queue)                                                                                      \
    for (struct worker * (item) = (queue)->workers; (item) < (queue)->workers + (queue)->worker_count; (item)++)

static uint64_t now(const struct queue *queue) { return uv_now(queue->patrol.loop); }

static uint64_t larger(uint64_t one, uint64_t other) { return one > other ? one : other; }

static enum pool pool_of(const struct ticket *ticket) {
    if (ticket->urgency.priority == PRIORITY_INDEX) return POOL_INDEX;
    return ticket->urgency.priority >= PRIORITY_FIX ? POOL_BACKGROUND : POOL_FOREGROUND;
}

static void ticket_free(struct ticket *ticket) {
    TAILQ_REMOVE(&ticket->queue->tickets, ticket, link);
    free(ticket->path);
    free(ticket);
}

/* The callback may cancel the ticket or close the queue, so the caller must not use the ticket afterwards. */
static void deliver(struct ticket *ticket, struct report *report) {
    struct job_callbacks callbacks = ticket->callbacks;
    if (!report->is_preliminary) ticket_free(ticket);
    if (callbacks.on_report)
        callbacks.on_report(callbacks.context, report);
    else
        report_free(report);
}

static struct report *failure_of(const struct ticket *ticket, const char *cause) {
    struct arena arena = {0};
    struct report *report =
        report_of_failure(ticket->path, arena_format(&arena, "this file was not checked: %s", cause));
    arena_release(&arena);
    return report;
}

static void back_off(struct queue *queue) {
    queue->back_off_ms = larger(queue->back_off_ms * 2, FIRST_BACK_OFF_MS);
    if (queue->back_off_ms > LONGEST_BACK_OFF_MS) queue->back_off_ms = LONGEST_BACK_OFF_MS;
    queue->no_start_before_ms = now(queue) + queue->back_off_ms;
}

/* Empties the worker's place. Returns the ticket that it had, which now waits again; or NULL. */
static struct ticket *vacate(struct worker *worker) {
    struct ticket *ticket = worker->ticket;
    if (ticket) ticket->worker = NULL;
    *worker = (struct worker){worker->queue, .pool = worker->pool};
    return ticket;
}

static struct ticket *kill_worker(struct worker *worker) {
    process_kill(worker->process);
    return vacate(worker);
}

static void on_report(void *context, struct report *report) {
    struct worker *worker = context;
    struct queue *queue = worker->queue;
    struct ticket *ticket = worker->ticket;
    if (!ticket) {
        report_free(report);
        return;
    }
    if (!report->is_preliminary) {
        worker->ticket = NULL;
        worker->since_ms = now(queue);
        worker->resident_mb = process_measure(worker->process).resident_mb;
        queue->back_off_ms = queue->no_start_before_ms = 0;
        /* What one file left behind must not count against the next. */
        if (worker->resident_mb > queue->limits.memory_mb / 2) kill_worker(worker);
    }
    deliver(ticket, report);
    queue_run(queue);
}

static void on_compiling_headers(void *context) {
    struct ticket *ticket = ((struct worker *)context)->ticket;
    if (!ticket) return;
    ticket->compiles_headers = true;
    if (ticket->callbacks.on_compiling_headers) ticket->callbacks.on_compiling_headers(ticket->callbacks.context);
}

/* libclang aborts if a write fails, as on a disk that fills, and then the job can do without the cache. A kill says
 * nothing about the file, and a crash may be the doing of an earlier job, so both earn another try. */
static void retry_or_fail(struct ticket *ticket, struct process_end end, bool had_earlier_jobs) {
    if (!ticket->is_outdated && end.signal == SIGABRT && ticket->compiles_headers && !ticket->avoids_cache) {
        ticket->avoids_cache = true;
        return;
    }
    struct arena arena = {0};
    struct report *report = failure_of(ticket, process_end_cause(&arena, end));
    arena_release(&arena);
    bool deserves_retry = !ticket->is_outdated && (process_was_killed(end) || had_earlier_jobs);
    report->is_preliminary = deserves_retry && ++ticket->failed_attempts < MOST_ATTEMPTS;
    deliver(ticket, report);
}

static void on_end(void *context, struct process_end end) {
    struct worker *worker = context;
    bool had_earlier_jobs = worker->jobs_started > 1;
    struct ticket *ticket = vacate(worker);
    back_off(worker->queue);
    if (ticket) retry_or_fail(ticket, end, had_earlier_jobs);
    queue_run(worker->queue);
}

/* Returns 0 or a libuv error. */
static int start_worker(struct worker *worker) {
    struct process_callbacks callbacks = {on_report, on_compiling_headers, on_end, worker};
    int error = process_start(worker->queue->patrol.loop, callbacks, &worker->process);
    worker->since_ms = now(worker->queue);
    if (error) back_off(worker->queue);
    return error;
}

static unsigned count_processes(struct queue *queue, enum pool pool) {
    unsigned count = 0;
    workers_each (worker, queue) count += worker->process && worker->pool == pool;
    return count;
}

/* Returns the idle worker that had the file last, since it has kept what makes an edit quick; or else the first idle
 * one; or else an empty place, unless workers have just been failing; or else NULL. */
static struct worker *choose_worker(struct queue *queue, enum pool pool, uint64_t file_key) {
    struct worker *idle = NULL, *empty = NULL;
    workers_each (worker, queue) {
        if (worker->ticket || worker->pool != pool) continue;
        for (size_t index = 0; index < REMEMBERED_FILES; index++)
            if (file_key && worker->file_keys[index] == file_key) return worker;
        if (worker->process && !idle) idle = worker;
        if (!worker->process && now(queue) >= queue->no_start_before_ms) empty = worker;
    }
    return idle ? idle : empty;
}

static void remember_file(struct worker *chosen, uint64_t file_key) {
    workers_each (worker, chosen->queue) {
        for (size_t index = 0; index < REMEMBERED_FILES; index++)
            if (worker->file_keys[index] == file_key) worker->file_keys[index] = 0;
    }
    size_t place = 0;
    while (place + 1 < REMEMBERED_FILES && chosen->file_keys[place]) place++;
    memmove(chosen->file_keys + 1, chosen->file_keys, place * sizeof file_key);
    chosen->file_keys[0] = file_key;
}

static bool goes_before(const struct ticket *one, const struct ticket *other) {
    if (one->urgency.priority != other->urgency.priority) return one->urgency.priority < other->urgency.priority;
    return one->urgency.recency > other->urgency.recency;
}

/* A job may always start ahead of less urgent ones, which are then stopped if memory runs short. */
static bool fits_in_budget(struct queue *queue, const struct ticket *ticket) {
    uint64_t needed_mb = ticket->reserved_mb;
    bool has_rival = false;
    workers_each (worker, queue) {
        if (!worker->ticket) continue;
        needed_mb += larger(worker->resident_mb, worker->ticket->reserved_mb);
        has_rival |= worker->ticket->urgency.priority <= ticket->urgency.priority;
    }
    return !has_rival || needed_mb <= queue->limits.total_memory_mb;
}

static bool priority_allows_start(struct queue *queue, const struct ticket *ticket) {
    unsigned free_workers = 0;
    bool has_quick_job = false, has_link = false;
    workers_each (worker, queue) {
        if (pool_of(ticket) == POOL_INDEX && worker->pool == POOL_FOREGROUND && worker->ticket) return false;
        if (worker->pool != pool_of(ticket)) continue;
        free_workers += !worker->ticket;
        has_quick_job |= worker->ticket && now(queue) - worker->since_ms < QUICK_JOB_MS;
        has_link |= worker->ticket && worker->ticket->urgency.priority == PRIORITY_LINK;
    }
    if (ticket->urgency.priority == PRIORITY_OPEN_FILE) return free_workers > 1 && !has_quick_job;
    return ticket->urgency.priority != PRIORITY_LINK || !has_link;
}

static bool may_start(struct queue *queue, const struct ticket *ticket) {
    return now(queue) >= ticket->urgency.not_before_ms && choose_worker(queue, pool_of(ticket), 0) &&
           priority_allows_start(queue, ticket) && fits_in_budget(queue, ticket);
}

static struct ticket *next_to_start(struct queue *queue) {
    struct ticket *next = NULL;
    for (struct ticket *ticket = TAILQ_FIRST(&queue->tickets); ticket; ticket = TAILQ_NEXT(ticket, link))
        if (!ticket->worker && (!next || goes_before(ticket, next)) && may_start(queue, ticket)) next = ticket;
    return next;
}

static void start_job(struct queue *queue, struct ticket *ticket) {
    struct arena arena = {0};
    struct job job = ticket->callbacks.describe(ticket->callbacks.context, &arena);
    job.is_background = ticket->urgency.priority >= PRIORITY_OTHER_TARGETS;
    job.avoids_cache = ticket->avoids_cache;
    free(ticket->path);
    ticket->path = must_strdup(job.request.path);
    /* Only a job of the same sort draws the file away from the worker that remembers its last parse. */
    enum pool pool = pool_of(ticket);
    bool is_side_job = job.request.scope == SCOPE_SKETCH || job.kind == JOB_LINK;
    uint64_t file_key = hash_string(hash_number(pool, is_side_job), job.request.unit_path);
    struct worker *worker = choose_worker(queue, pool, file_key);
    int error = worker->process ? 0 : start_worker(worker);
    if (!error) {
        remember_file(worker, file_key);
        ticket->worker = worker;
        ticket->is_outdated = ticket->compiles_headers = false;
        worker->ticket = ticket;
        worker->jobs_started += job.kind != JOB_RECALL;
        worker->may_hold_reports |= job.kind == JOB_ANALYSIS && job.request.detail == DETAIL_EDITOR;
        worker->since_ms = now(queue);
        process_send(worker->process, &job);
    } else if (!count_processes(queue, pool)) {
        /* There is no other worker that the job could wait for. */
        const char *cause = arena_format(&arena, "no worker process could be started (%s)", uv_strerror(error));
        deliver(ticket, failure_of(ticket, cause));
    }
    arena_release(&arena);
}

static void enforce_limits(struct queue *queue) {
    struct arena arena = {0};
    workers_each (worker, queue) {
        struct ticket *ticket = worker->ticket;
        if (!ticket) continue;
        struct process_usage usage = process_measure(worker->process);
        worker->resident_mb = usage.resident_mb;
        const char *cause = passed_limit(&arena, &queue->limits, usage);
        if (!cause && ticket->is_outdated) cause = passed_outdated_limit(usage, ticket->compiles_headers);
        if (!cause) continue;
        kill_worker(worker);
        back_off(queue);
        deliver(ticket, failure_of(ticket, cause));
    }
    arena_release(&arena);
}

/* Idle workers go first, the longest idle of them first; then the least urgent job, and of those the youngest. */
static bool gives_way_before(const struct worker *one, const struct worker *other) {
    if (!one->ticket || !other->ticket) return !one->ticket && (other->ticket || one->since_ms < other->since_ms);
    enum job_priority priority = one->ticket->urgency.priority, other_priority = other->ticket->urgency.priority;
    return priority != other_priority ? priority > other_priority : one->since_ms > other->since_ms;
}

/* The last worker is never stopped, so the budget delays jobs and fails none. Each patrol stops at most one. */
static void enforce_budget(struct queue *queue) {
    uint64_t total_mb = 0;
    unsigned count = 0;
    struct worker *victim = NULL;
    workers_each (worker, queue) {
        if (!worker->process) continue;
        total_mb += worker->resident_mb;
        count++;
        if (!victim || gives_way_before(worker, victim)) victim = worker;
    }
    if (count < 2 || total_mb <= queue->limits.total_memory_mb) return;
    uint64_t resident_mb = victim->resident_mb;
    struct ticket *ticket = kill_worker(victim);
    /* The job was still growing, so reserving double keeps it from being started and stopped over and over. */
    if (ticket) ticket->reserved_mb = 2 * larger(resident_mb, ticket->reserved_mb);
    if (ticket && !ticket->callbacks.on_report) ticket_free(ticket);
}

/* Of each kind of worker, the one that worked last stays. The index's remember nothing that would be of use. */
static bool is_spare(const struct worker *worker) {
    if (!worker->process || worker->ticket) return false;
    if (worker->pool == POOL_INDEX) return true;
    workers_each (other, worker->queue) {
        bool is_peer = other != worker && other->process && other->pool == worker->pool;
        if (is_peer && other->since_ms >= worker->since_ms) return true;
    }
    return false;
}

static void on_patrol(uv_timer_t *timer) {
    struct queue *queue = timer->data;
    /* After Ctrl-Z, the time that the workers stood still must not count against them. */
    bool was_suspended = now(queue) >= queue->patrol_due_ms + SUSPENDED_MS;
    workers_each (worker, queue) {
        if (was_suspended && worker->process) process_restart_clocks(worker->process);
        if (is_spare(worker) && now(queue) - worker->since_ms >= RETIRE_MS) kill_worker(worker);
    }
    enforce_limits(queue);
    enforce_budget(queue);
    queue_run(queue);
}

/* An empty queue with no spare worker sets no timer, so that an idle server never wakes. */
static void schedule_patrol(struct queue *queue) {
    bool has_work = !TAILQ_EMPTY(&queue->tickets);
    bool has_spare = false;
    workers_each (worker, queue) has_spare |= is_spare(worker);
    if (!has_work && !has_spare) return;
    uint64_t delay_ms = has_work ? PATROL_MS : RETIRE_MS;
    if (uv_is_active((uv_handle_t *)&queue->patrol) && uv_timer_get_due_in(&queue->patrol) <= delay_ms) return;
    queue->patrol_due_ms = now(queue) + delay_ms;
    uv_timer_start(&queue->patrol, on_patrol, delay_ms, 0);
}

void queue_run(struct queue *queue) {
    uv_update_time(queue->patrol.loop);
    for (struct ticket *ticket; (ticket = next_to_start(queue));) start_job(queue, ticket);
    if (!queue->is_closed) schedule_patrol(queue);
}

struct ticket *queue_submit(struct queue *queue, struct urgency urgency, struct job_callbacks callbacks) {
    struct ticket *ticket = must_calloc(sizeof *ticket);
    *ticket = (struct ticket){.queue = queue, .callbacks = callbacks, .urgency = urgency};
    TAILQ_INSERT_TAIL(&queue->tickets, ticket, link);
    return ticket;
}

bool ticket_is_running(const struct ticket *ticket) { return ticket->worker != NULL; }

void ticket_set_urgency(struct ticket *ticket, struct urgency urgency) { ticket->urgency = urgency; }

void ticket_mark_outdated(struct ticket *ticket) { ticket->is_outdated = true; }

void ticket_cancel(struct ticket *ticket) {
    ticket->callbacks = (struct job_callbacks){0};
    if (ticket->worker)
        ticket_mark_outdated(ticket);
    else
        ticket_free(ticket);
}

void queue_warm_up(struct queue *queue) {
    struct worker *worker = choose_worker(queue, POOL_FOREGROUND, 0);
    if (worker && !count_processes(queue, POOL_FOREGROUND)) start_worker(worker);
}

struct queue *queue_new(uv_loop_t *loop, unsigned foreground_workers) {
    /* A worker can end just as it is written to. */
    signal(SIGPIPE, SIG_IGN);
    unsigned worker_count = foreground_workers + BACKGROUND_WORKERS + MOST_INDEX_WORKERS;
    struct queue *queue = must_calloc(sizeof *queue + worker_count * sizeof(struct worker));
    queue->worker_count = worker_count;
    queue->limits = worker_limits_from_environment();
    TAILQ_INIT(&queue->tickets);
    for (unsigned index = 0; index < worker_count; index++)
        queue->workers[index] =
            (struct worker){queue, .pool = index < foreground_workers                        ? POOL_FOREGROUND
                                           : index < foreground_workers + BACKGROUND_WORKERS ? POOL_BACKGROUND
                                                                                             : POOL_INDEX};
    uv_timer_init(loop, &queue->patrol);
    queue->patrol.data = queue;
    return queue;
}

static void on_closed(uv_handle_t *timer) { free(timer->data); }

void queue_close(struct queue *queue) {
    queue->is_closed = true;
    workers_each (worker, queue)
        if (worker->process) {
            (worker->may_hold_reports ? process_dismiss : process_kill)(worker->process);
            vacate(worker);
        }
    for (struct ticket *ticket = TAILQ_FIRST(&queue->tickets), *next; ticket; ticket = next) {
        next = TAILQ_NEXT(ticket, link);
        ticket_free(ticket);
    }
    uv_close((uv_handle_t *)&queue->patrol, on_closed);
}
