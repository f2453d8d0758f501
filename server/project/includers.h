/* Finding a source file that includes a header, by following #include lines. */
#ifndef XSPACED_SERVER_PROJECT_INCLUDERS_H
#define XSPACED_SERVER_PROJECT_INCLUDERS_H

#include "analysis/sources/includes/scan_cache.h"
#include "server/project/database.h"

/* Past either limit, the search gives up. Work is counted in names looked up, and a look at the disk counts as ten. */
enum { INCLUDER_CANDIDATES_LIMIT = 4096, INCLUDER_WORK_LIMIT = 4000000 };
enum { INCLUDER_EVIDENCE_LIMIT = 2048 };

/* This caches scans of files and answers for headers, until a file that they rest on changes. A zeroed one is empty. */
struct includers {
    struct arena arena;
    struct scan_cache scans;
    struct map answers;
    size_t weight; /* roughly, the items allocated */
};

void includers_release(struct includers *includers);

struct includer {
    const char *path;          /* NULL if there is none */
    const struct entry *entry; /* NULL if it was found without a database */
    /* The files whose #include lines lead to the header; with no includer, the nearest files and folders that were
     * searched. */
    string_list evidence;
};

/* The nearest GPU source of the database that includes the header, or with no database the nearest in the folders
 * around it. The result is valid until the next call. */
struct includer includers_find(struct includers *includers, const char *header, struct database *database,
                               const struct build_overrides *overrides);

/* The scan is empty if the file cannot be read, and is valid until the next call. */
const struct source_scan *includers_scan(struct includers *includers, const char *path);

#endif
