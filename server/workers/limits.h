/* What one job may cost before its worker is stopped, and how much memory all workers may hold together. */
#ifndef XSPACED_SERVER_WORKERS_LIMITS_H
#define XSPACED_SERVER_WORKERS_LIMITS_H

#include "server/workers/process.h"

struct worker_limits {
    uint64_t deadline_ms;     /* XSPACED_DEADLINE_MS */
    uint64_t stall_ms;        /* XSPACED_STALL_MS: this long without using any CPU, as when it opens a FIFO */
    uint64_t memory_mb;       /* XSPACED_MEMORY_MB: a job that holds more has run away, and fails */
    uint64_t total_memory_mb; /* XSPACED_TOTAL_MEMORY_MB: the budget, past which jobs wait */
};

/* Returns the defaults, each replaced by its environment variable if that holds a positive number. */
struct worker_limits worker_limits_from_environment(void);

/* Each returns why the job must be stopped, in words for the user; or NULL. The second is for a job whose text is out
 * of date, which gets far less time. */
const char *passed_limit(struct arena *arena, const struct worker_limits *limits, struct process_usage usage);
const char *passed_outdated_limit(struct process_usage usage, bool compiles_headers);

#endif
