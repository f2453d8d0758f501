/* One analysis of a file under one build: build -> targets -> their facts -> the model -> findings and hovers.
 * With a guessed command it may take several. Private to the pipeline. */
#ifndef XSPACED_ANALYSIS_DRIVER_ATTEMPT_H
#define XSPACED_ANALYSIS_DRIVER_ATTEMPT_H

#include "analysis/driver/analysis.h"
#include "analysis/driver/fitting.h"
#include "analysis/driver/parse/passes.h"

/* What all of an analyzer's files share. */
struct common_state {
    struct analyzer_options options;
    struct store *store;
    struct scan_cache scans;
    struct header_index index;
    struct shortcut_counts shortcuts;
    struct read_files {
        struct arena arena;
        struct map seen;
        string_list paths;
        bool are_all; /* nothing else went into the report */
    } read;           /* by the attempts of the latest run */
};

/* What makes the next parse of a file quick. Zeroed, it is empty. */
struct parse_memory {
    struct pass_state passes[PASS_COUNT];
    struct ownership ownership;
    bool passes_differed;
};

/* What the file's code has shown about its flags. */
struct lessons {
    struct fit fit;
    struct flag_need need;
    string_list include_flags; /* for headers that only the parser saw to be missing */
};

/* All of it is borrowed. The sources' arena holds what an attempt allocates. */
struct attempt_input {
    struct common_state *common;
    struct parse_memory *memory;
    struct sources *sources;
    const struct analysis_listener *listener; /* or NULL */
    struct lessons lessons;
    const char *architecture;       /* to parse for, if it is not the newest; then only findings are wanted */
    const struct facts *host_facts; /* of an attempt for another architecture, to do without a host pass; or NULL */
    bool lacks_source;              /* the subject is a header that is sketched without the source that includes it */
};

struct attempt {
    struct report *report; /* the caller's to free; NULL if the unit does not include the subject */
    struct build build;
    unsigned covered;               /* the set of targets that it stands for */
    const struct facts *host_facts; /* NULL if it had no host pass. Valid until the memory is next used */
    struct survey survey;
    struct misfit misfit;       /* if the build is guessed, or for a sketch */
    string_list header_folders; /* the project's that have a header which is missing */
    double first_answer_time;   /* by `system_seconds`; 0 if it gave none */
    bool has_compiled_headers;
    bool has_errors; /* of any kind, in the device's pass */
};

struct attempt attempt_analysis(const struct attempt_input *input);
/* A first answer from headers whose functions' bodies are skipped. Its report is NULL if there is none to give. Its
 * memory must be kept for sketches alone. */
struct attempt attempt_sketch(const struct attempt_input *input, enum sketch_depth depth);
void parse_memory_release(struct parse_memory *memory);

#endif
