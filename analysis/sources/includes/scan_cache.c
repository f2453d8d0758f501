#include "analysis/sources/includes/scan_cache.h"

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

struct scanned_directives {
    struct stamp stamp;
    const struct directives *directives;
};

const struct directives *scan_cache_directives(struct scan_cache *cache, const char *path) {
    void **slot = map_slot(&cache->arena, &cache->directives, path, strlen(path));
    struct scanned_directives *scanned = *slot;
    struct stamp stamp = stamp_take(path);
    if (scanned && stamp_holds(scanned->stamp, stamp)) return scanned->directives;
    struct arena scratch = {0};
    struct text text = {"", 0};
    file_read(&scratch, path, SOURCE_SIZE_LIMIT, &text);
    *slot = scanned = arena_new(&cache->arena, struct scanned_directives);
    *scanned = (struct scanned_directives){stamp, scan_directives(&cache->arena, text)};
    arena_release(&scratch);
    cache->weight += 1 + scanned->directives->definitions.count + scanned->directives->branches.count;
    return scanned->directives;
}

void scan_cache_trim(struct scan_cache *cache) {
    if (cache->weight > WEIGHT_LIMIT) scan_cache_release(cache);
}

void scan_cache_release(struct scan_cache *cache) {
    arena_release(&cache->arena);
    *cache = (struct scan_cache){0};
}
