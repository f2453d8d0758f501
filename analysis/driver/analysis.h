/* The whole pipeline behind one call. It runs libclang, which can crash or hang on bad input, so the server calls it
 * only in worker processes. */
#ifndef XSPACED_ANALYSIS_DRIVER_ANALYSIS_H
#define XSPACED_ANALYSIS_DRIVER_ANALYSIS_H

#include "analysis/driver/options.h"
#include "analysis/report/report.h"
#include "analysis/sources/includes/header_choice.h"
#include "analysis/sources/includes/shadowing.h"
#include "analysis/sources/request.h"

/* An analyzer remembers a few recent files, so that the next edit to one is quick. Use it from one thread at a time. */
struct analyzer;

/* Any callback may be NULL. They borrow their arguments and never overlap, but may run on another thread. */
struct analysis_listener {
    void (*on_compiling_headers)(void *context);
    void (*on_preliminary_report)(void *context, const struct report *report);
    /* Gets the parses that an attempt is about to make, as one line of text. */
    void (*on_plan)(void *context, const char *path, const char *plan);
    void *context;
};

struct analyzer *analyzer_new(void);
void analyzer_free(struct analyzer *analyzer);
/* The options start zeroed, and the caller may change them between runs. */
struct analyzer_options *analyzer_options(struct analyzer *analyzer);

/* The complete report, which the caller frees. A failure is a report too, with an `incomplete-analysis` finding.
 * `listener` may be NULL. */
struct report *analyzer_run(struct analyzer *analyzer, const struct analysis_request *request,
                            const struct analysis_listener *listener);

/* What an analysis of a request starts from, besides the contents of its files. Stored reports are keyed by it. */
struct analysis_context {
    uint64_t hash; /* of the build, the parser, and where the unit's includes lead */
    struct search_path search_path;
    struct header_finder finder;
    struct build build; /* the first one */
};

/* The context borrows the analyzer and the request, and the rest of it is in the arena. */
struct analysis_context analyzer_context(struct analyzer *analyzer, struct arena *arena,
                                         const struct analysis_request *request);

/* What went into a report besides its context. */
struct analysis_inputs {
    string_list paths;           /* of every file that was read; empty if the inputs are not all known */
    string_list missing_headers; /* as their #include lines name them */
    string_list traced_headers;  /* in pairs: an includer, and a missing header whose origin was sought */
    string_list sought_macros;   /* in the build scripts */
};

/* Returns the latest run's inputs. They are valid until the next run. */
const struct analysis_inputs *analyzer_inputs(const struct analyzer *analyzer);
/* Searches the project again for the inputs' traced headers and sought macros, and returns a hash of what it finds. */
uint64_t analysis_hash_searches(const struct analysis_context *context, const struct analysis_inputs *inputs);
struct store *analyzer_store(const struct analyzer *analyzer);

/* Directives that a unit begins with, itself or by way of its first header, and that a layer could hold. */
struct shared_prefix {
    uint64_t key;     /* the same for all units that could stand on that layer */
    struct text text; /* a unit that has only this text has only that layer */
    uint32_t directive_count;
    bool is_hoisted; /* the directives are a header's */
};

typedef ARRAY(struct shared_prefix) shared_prefixes;

/* Lists the unit's prefixes in the arena, the longest first. The last is empty, and stands for the toolkit's prelude.
 * It runs no parser. */
shared_prefixes analysis_prefixes(struct arena *arena, const struct analysis_request *request);

/* How many passes have taken each shortcut, so that a test can tell that it has tried one. */
struct shortcut_counts {
    unsigned skipped_passes;        /* the device pass stood for the host pass */
    unsigned precompiled_includes;  /* the file's own includes were in a layer */
    unsigned shared_includes;       /* the first of them were in a layer that other files can use */
    unsigned warm_layers;           /* what an earlier text instantiated was precompiled */
    unsigned shortened_units;       /* a header's source was parsed only as far as the header */
    unsigned reused_instantiations; /* no full parse was needed */
    unsigned blanked_bodies;        /* the full parse left out what the edit could not change */
    unsigned parsed_architectures;  /* this is no shortcut: each attempt counts once */
    unsigned sketches;              /* first answers from headers without their bodies */
};

struct shortcut_counts analyzer_shortcuts(const struct analyzer *analyzer);

/* The build that an analysis starts with, derived include folders and all. It runs no parser. In the arena. */
struct build analysis_first_build(struct arena *arena, const struct analysis_request *request);
/* What libclang is given for one pass, precompiled headers aside. In the arena. */
string_list analysis_parser_arguments(struct arena *arena, const struct build *build, enum pass pass);
const char *analysis_libclang_version(struct arena *arena);

#endif
