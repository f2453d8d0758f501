#include "server/workers/limits.h"

#include <stdlib.h>
#include <uv.h>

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
};

static uint64_t from_environment(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    if (!text) return fallback;
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    return value > 0 && *end == '\0' ? (uint64_t)value : fallback;
}

/* On a small machine, or in a small container, the kernel would otherwise choose what to kill. */
static uint64_t default_memory_mb(void) {
    uint64_t available = uv_get_total_memory(), constrained = uv_get_constrained_memory();
    if (constrained > 0 && constrained < available) available = constrained;
    uint64_t half = available >> 21;
    if (half < SMALLEST_MEMORY_MB) return SMALLEST_MEMORY_MB;
    return half < MEMORY_MB ? half : MEMORY_MB;
}

struct worker_limits worker_limits_from_environment(void) {
    return (struct worker_limits){
        .deadline_ms = from_environment("XSPACED_DEADLINE_MS", DEADLINE_MS),
        .stall_ms = from_environment("XSPACED_STALL_MS", STALL_MS),
        .memory_mb = from_environment("XSPACED_MEMORY_MB", default_memory_mb()),
    };
}
