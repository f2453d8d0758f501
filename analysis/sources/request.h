/* What to analyse, and how to present it. Plain data, owned by whoever made it. */
#ifndef XSPACED_ANALYSIS_SOURCES_REQUEST_H
#define XSPACED_ANALYSIS_SOURCES_REQUEST_H

#include "analysis/compilers/toolchain/build.h"
#include "analysis/report/rule.h"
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
    DETAIL_LINK,     /* no analysis: what linking an editor's report with the other files of its program finds */
};

/* With the first build and that of `also`, each has a bit in a finding's set of builds. */
enum { MOST_OTHER_BUILDS = 30 };

/* The same unit's command in another entry, of the same compilation database or of another. */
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
    string_list library_folders;              /* and so is one inside these */
    string_list header_roots;                 /* where a missing header is looked for, the likeliest first */
    bool show_compiler_errors;
    enum report_detail detail;
    uint32_t cache_megabytes; /* 0 for the usual size */
    /* Outside an editor, only so many of the unit's leading directives are worth precompiling: other files have them
     * too. */
    uint32_t shared_directives;
    bool wants_summary;           /* for linking */
    bool wants_only_first_target; /* for an editor, which asks for the rest once it has shown that */
    bool wants_only_stored;       /* an empty report will do, if the cache has none */
    bool is_background;           /* so it gives way to other work */
    bool wants_fixes;             /* for `check --fix`: those of every finding, but none that only silences it */
    bool wants_dependencies;      /* which `check` otherwise goes without */
    const char *summaries_folder; /* has saved reports besides the cache's; or NULL */
    bool saves_summary;           /* this report is to be saved there */
    /* For DETAIL_LINK. */
    struct text own_report; /* as a worker sent it */
    program_sources other_sources;
    bool wants_only_sketch;     /* for an editor that is waiting on a long analysis of an earlier text */
    bool plain_parse;           /* no precompiled header and no reuse: what every shortcut is tested against */
    bool assumes_slow_parses;   /* takes the shortcuts that only those are worth, so that small files can test them */
    unsigned family_order_seed; /* unless it is 0, the rules run in a shuffled order, which must change nothing */
};

static inline uint64_t request_cache_capacity(const struct analysis_request *request) {
    return request->cache_megabytes ? UINT64_C(1000000) * request->cache_megabytes : STORE_CAPACITY;
}

#endif
