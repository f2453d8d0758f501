#include "server/workers/limits.h"

#include <inttypes.h>
#include <stdlib.h>

/* AddressSanitizer's shadow memory and quarantine count as resident, and it slows the parser's allocations. */
#ifdef __SANITIZE_ADDRESS__
#define SANITIZER_FACTOR 2
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZER_FACTOR 2
#endif
#endif
#ifndef SANITIZER_FACTOR
#define SANITIZER_FACTOR 1
#endif

enum {
    DEADLINE_MS = 600000 * SANITIZER_FACTOR,
    STALL_MS = 10000,
    MEMORY_MB = 4096 * SANITIZER_FACTOR,
    SMALLEST_MEMORY_MB = 1024,
    OUTDATED_STALL_MS = 500,
    OUTDATED_DEADLINE_MS = 5000,
    OUTDATED_HEADERS_DEADLINE_MS = 180000, /* compiled headers are of use to the next job too */
};

static uint64_t from_environment(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    if (!text) return fallback;
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    return value > 0 && *end == '\0' ? (uint64_t)value : fallback;
}

/* The defaults follow the memory of a small machine or container, where the kernel would otherwise choose what to kill.
 */
struct worker_limits worker_limits_from_environment(void) {
    uint64_t machine_mb = uv_get_total_memory() >> 20, container_mb = uv_get_constrained_memory() >> 20;
    if (container_mb > 0 && container_mb < machine_mb) machine_mb = container_mb;
    uint64_t memory_mb = machine_mb / 2 < MEMORY_MB ? machine_mb / 2 : MEMORY_MB;
    return (struct worker_limits){
        .deadline_ms = from_environment("XSPACED_DEADLINE_MS", DEADLINE_MS),
        .stall_ms = from_environment("XSPACED_STALL_MS", STALL_MS),
        .memory_mb =
            from_environment("XSPACED_MEMORY_MB", memory_mb < SMALLEST_MEMORY_MB ? SMALLEST_MEMORY_MB : memory_mb),
        .total_memory_mb = from_environment("XSPACED_TOTAL_MEMORY_MB", machine_mb ? machine_mb / 4 * 3 : UINT64_MAX),
    };
}

const char *passed_limit(struct arena *arena, const struct worker_limits *limits, struct process_usage usage) {
    if (usage.resident_mb > limits->memory_mb)
        return arena_format(arena, "the parser passed its memory limit of %" PRIu64 " MB", limits->memory_mb);
    /* On an overloaded machine a sound parse can take any time, so it must have had the processor for that long too. */
    if (usage.elapsed_ms > limits->deadline_ms && usage.worked_ms > limits->deadline_ms)
        return arena_format(arena, "the parser passed its time limit of %g s", (double)limits->deadline_ms / 1000);
    if (usage.stalled_ms <= limits->stall_ms) return NULL;
    return arena_format(arena, "the parser hung for %g s, as it does on an #include of a pipe or a device",
                        (double)limits->stall_ms / 1000);
}

const char *passed_outdated_limit(struct process_usage usage, bool compiles_headers) {
    uint64_t deadline_ms = compiles_headers ? OUTDATED_HEADERS_DEADLINE_MS : OUTDATED_DEADLINE_MS;
    bool is_stuck = usage.stalled_ms > OUTDATED_STALL_MS || usage.elapsed_ms > deadline_ms;
    return is_stuck ? "it changed during a long parse" : NULL;
}
