/* What one analysis may cost before its worker is stopped. */
#ifndef XSPACED_SERVER_WORKERS_LIMITS_H
#define XSPACED_SERVER_WORKERS_LIMITS_H

#include <stdint.h>

struct worker_limits {
    uint64_t deadline_ms; /* XSPACED_DEADLINE_MS */
    uint64_t stall_ms;    /* XSPACED_STALL_MS: this long without using any CPU, as when it opens a FIFO */
    uint64_t memory_mb;   /* XSPACED_MEMORY_MB: resident */
};

/* The defaults, each replaced by its environment variable if that holds a positive number. */
struct worker_limits worker_limits_from_environment(void);

#endif
