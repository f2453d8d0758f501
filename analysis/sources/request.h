/* What to analyse, and how to present it. Plain data, owned by whoever made it. */
#ifndef XSPACED_ANALYSIS_SOURCES_REQUEST_H
#define XSPACED_ANALYSIS_SOURCES_REQUEST_H

#include "analysis/compilers/toolchain/build.h"
#include "analysis/report/rule.h"
#include "analysis/sources/script_gaps.h"
#include "support/text.h"

#include <stdint.h>

#define STORE_CAPACITY (UINT64_C(1000) * 1000 * 1000)

struct unsaved_file {
    const char *path;
    struct text text;
};

typedef ARRAY(struct unsaved_file) unsaved_file_list;

struct rule_setting {
    const struct rule *rule;
    enum severity severity;
};

enum report_detail {
    DETAIL_FINDINGS, /* for `check` */
    DETAIL_EDITOR,   /* also hovers, hints, regions and fixes; and more edits are expected */
    DETAIL_GRAPH,    /* regions and the call graph, for `spaces` */
};

/* How much of an analysis is wanted. */
enum analysis_scope {
    SCOPE_ALL_TARGETS,
    SCOPE_FIRST_TARGET, /* an editor shows that one before it asks for the rest */
    SCOPE_SKETCH,       /* an editor is still waiting for a long analysis of an earlier text */
};

/* These builds, the first one and that of `also` each need a bit in a finding's set of builds. */
enum { MOST_OTHER_BUILDS = 30 };

/* Another build is the same unit's command in another entry, of this compilation database or of another. */
struct other_build {
    const char *name; /* that database's folder, or the entry's build target */
    struct compile_command command;
};

/* A source of the build target that a unit belongs to. */
struct program_source {
    const char *path;
    struct compile_command command;
    bool is_gpu_code;
};
typedef ARRAY(struct program_source) program_sources;

/* Asks what keeps a function off the GPU. A zeroed query asks nothing. */
struct port_query {
    const char *name; /* as a user writes it; or NULL */
    const char *path; /* of a file that names or holds the function at `offset`; or NULL */
    uint32_t offset;
    /* These functions are ported wherever they are defined. With no name or path, those that the unit defines are
     * meant. */
    string_list link_names;
    string_list plain_files; /* those that a plain C++ compiler reads too, and must still accept after the edits */
};

static inline bool asks_for_port(const struct port_query *query) {
    return query->name || query->path || query->link_names.count;
}

struct analysis_request {
    const char *path;      /* absolute: the file that the report is about */
    const char *unit_path; /* the file to parse: `path`, or for a header a source file that includes it */
    struct compile_command command;
    struct build_overrides overrides;
    const char *build_name; /* like those of the others; NULL if there are none */
    ARRAY(struct other_build) other_builds;
    enum compiler_choice also;                /* whose rules to check the command under as well */
    unsaved_file_list unsaved;                /* any other file is read from the disk */
    ARRAY(struct rule_setting) rule_settings; /* a later one wins */
    string_list project_folders;              /* a header outside them all is a library's; empty if they are unknown */
    string_list library_folders;              /* a header inside these is a library's too */
    string_list header_roots;                 /* where a missing header is looked for, the likeliest first */
    struct script_gaps script_gaps;           /* empty unless the command is guessed */
    bool show_compiler_errors;
    enum report_detail detail;
    enum analysis_scope scope;
    uint32_t cache_megabytes; /* 0 for the usual size */
    /* Other files begin with so many of the unit's leading directives too, so those get one layer. If this is 0, the
     * cache shows what is shared. */
    uint32_t shared_directives;
    struct port_query port;
    bool wants_summary; /* for linking */
    bool wants_fixes;   /* for `check --fix`: those of every finding, but none that only silences it */
};

static inline uint64_t request_cache_capacity(const struct analysis_request *request) {
    return request->cache_megabytes ? UINT64_C(1000000) * request->cache_megabytes : STORE_CAPACITY;
}

#endif
