/* Scans of saved files, each kept until its file changes. One thread at a time. */
#ifndef XSPACED_ANALYSIS_SOURCES_INCLUDES_SCAN_CACHE_H
#define XSPACED_ANALYSIS_SOURCES_INCLUDES_SCAN_CACHE_H

#include "analysis/sources/includes/directives.h"
#include "analysis/sources/includes/source_scan.h"
#include "support/map.h"
#include "support/stamp.h"

/* A zeroed cache is empty. */
struct scan_cache {
    struct arena arena;
    struct map scans, directives;
    size_t weight; /* roughly, the items allocated */
};

/* `stamp` is the file's, just taken. The scan is empty if the file cannot be read, and valid until the next trim. */
const struct source_scan *scan_cache_get(struct scan_cache *cache, const char *path, struct stamp stamp);
/* Returns the file's directives, which are also valid until the next trim. */
const struct directives *scan_cache_directives(struct scan_cache *cache, const char *path);
/* Outdated scans stay in the arena, so past a limit this drops them all. */
void scan_cache_trim(struct scan_cache *cache);
void scan_cache_release(struct scan_cache *cache);

#endif
