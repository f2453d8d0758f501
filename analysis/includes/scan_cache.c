#include "analysis/includes/scan_cache.h"

#include "support/file.h"

enum { WEIGHT_LIMIT = 500000, SOURCE_SIZE_LIMIT = 16 << 20 };

struct scanned {
    struct stamp stamp;
    struct source_scan scan;
};

const struct source_scan *scan_cache_get(struct scan_cache *cache, const char *path, struct stamp stamp) {
    void **slot = map_slot(&cache->arena, &cache->scans, path, strlen(path));
    struct scanned *scanned = *slot;
    if (scanned && stamp_holds(scanned->stamp, stamp)) return &scanned->scan;
    *slot = scanned = arena_new(&cache->arena, struct scanned);
    scanned->stamp = stamp;
    struct arena scratch = {0};
    struct text text;
    if (file_read(&scratch, path, SOURCE_SIZE_LIMIT, &text) == 0) scanned->scan = source_scan(&cache->arena, text);
    arena_release(&scratch);
    cache->weight += 1 + scanned->scan.includes.count;
    return &scanned->scan;
}

void scan_cache_trim(struct scan_cache *cache) {
    if (cache->weight > WEIGHT_LIMIT) scan_cache_release(cache);
}

void scan_cache_release(struct scan_cache *cache) {
    arena_release(&cache->arena);
    *cache = (struct scan_cache){0};
}
