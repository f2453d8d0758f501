/* A listing holds the GPU sources that the index is about, each with the request that `check` would make for it, so
 * that the two share their stored reports. Making one blocks on the disk, and is done on a resolver's thread. */
#ifndef XSPACED_SERVER_LSP_LISTING_H
#define XSPACED_SERVER_LSP_LISTING_H

#include "server/project/baseline.h"
#include "server/project/project.h"
#include "server/project/sharing.h"

enum { MOST_INDEXED_SOURCES = 10000, MOST_COMMON_PREFIXES = 8 };

struct listed_source {
    const char *real_path;
    struct analysis_request request;
    const struct baseline *baseline; /* or NULL */
    uint64_t program;                /* see `program_of_resolution` */
    bool hides_problems;             /* while it is closed */
    uint64_t hash;                   /* of all the above */
};

struct listing {
    ARRAY(struct listed_source) sources;
    common_prefixes common_prefixes; /* the one with the most users comes first */
    string_list watched;             /* the paths whose change can change the listing */
    bool is_cut_short;
};

/* Returns a number that stands for the first build target of the file, or 0 if that is unknown. */
uint64_t program_of_resolution(const struct resolution *resolution);

/* Lists the sources of the projects in those folders, each once. If there are too many, it keeps those of the first
 * folder that are nearest to it. The result lives in the arena. */
struct listing list_for_index(struct project *project, struct arena *arena, const string_list *folders);

#endif
