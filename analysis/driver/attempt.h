/* One analysis of a file under one build: build -> targets -> their facts -> the model -> findings and hovers.
 * A request takes several attempts if its flags are guessed, or if it has other targets. Private to the driver. */
#ifndef XSPACED_ANALYSIS_DRIVER_ATTEMPT_H
#define XSPACED_ANALYSIS_DRIVER_ATTEMPT_H

#include "analysis/driver/analysis.h"
#include "analysis/driver/fitting.h"
#include "analysis/driver/parse/passes.h"

#include <stdatomic.h>

/* What all of an analyzer's files share. The last two members are about its latest request. */
struct common_state {
    struct analyzer_options options;
    struct store *store;
    struct scan_cache scans;
    struct header_index index;
    struct shortcut_counts shortcuts;
    atomic_bool has_compiled_headers;
    struct read_files {
        struct arena arena;
        struct map seen;
        struct analysis_inputs inputs;
        bool are_all; /* nothing else went into the report */
    } read;
};

/* What makes the next parse of a file quick. A zeroed one is empty. */
struct parse_history {
    struct pass_history passes[PASS_COUNT];
    struct ownership ownership;
    bool passes_differed;
};

/* The flags that the file's code has shown itself to need, where no command gives them. */
struct inferred_flags {
    struct fit fit;
    struct flag_need need;
    string_list include_flags; /* for headers that only the parser saw to be missing */
    string_list macros;        /* `-D` flags */
};

enum sketch_time {
    NO_SKETCH,
    SKETCH_FIRST,    /* before the analysis of an edit */
    SKETCH_MEANWHILE /* while the precompiled headers of a file that was just opened are loaded or built */
};

/* The parses to make for one text, as plan.h chooses them. */
struct plan {
    enum sketch_time sketch;
    bool defers_host_pass;
    bool steps[PASS_COUNT][STEP_COUNT];
};

/* All of it is borrowed. The sources' arena holds what an attempt allocates. */
struct attempt_input {
    struct common_state *common;
    struct parse_history *history;
    struct sources *sources;
    const struct analysis_listener *listener;
    bool gives_first_answers; /* to the listener */
    enum text_state text_state;
    struct inferred_flags inferred;
    const char *architecture;       /* the one to parse for, if not the newest; then only findings are wanted */
    const struct facts *host_facts; /* from an attempt for another architecture, to save a host pass; or NULL */
    struct report *first_report;    /* of that attempt, to whose summary this one adds; or NULL */
    bool lacks_source;              /* the subject is a header that is sketched without the source that includes it */
};

struct attempt {
    struct report *report; /* the caller's to free; NULL if the unit does not include the subject */
    struct build build;
    unsigned covered;               /* the set of targets that the attempt stands for */
    const struct facts *host_facts; /* NULL if there was no host pass; valid until the history is next used */
    struct survey survey;
    struct misfit misfit;       /* measured only if the command is not the file's own, or for a sketch */
    string_list header_folders; /* the project's folders that have a missing header */
    double first_answer_time;   /* by `system_seconds`; 0 if there was no first answer */
    bool has_errors;            /* the device pass had an error of any kind */
};

/* An attempt that is under way. It is in the sources' arena. */
struct attempt_state;

/* These two carry out all of the plan but its sketch. Between them the precompiled headers are brought up to date on
 * other threads, and the caller may make a sketch. */
struct attempt_state *attempt_begin(const struct attempt_input *input, struct plan plan);
struct attempt attempt_finish(struct attempt_state *state);
/* Keeps the passes off one core until `attempt_finish`, so that a sketch can have it. */
void attempt_leave_core_free(struct attempt_state *state);
/* Waits until it is known whether most of the headers have to be compiled. */
bool attempt_compiles_headers(struct attempt_state *state);
/* Says whether the layers hold most of the unit's headers. Ask only once the function above has returned false. */
bool attempt_holds_most_headers(const struct attempt_state *state);
bool attempt_has_few_headers(const struct attempt_state *state);

/* These give a sketch for the caller to free, or NULL if there is none to give. The first stands on the attempt's own
 * precompiled headers, and waits for them. The others skip the bodies in headers, and need a history that is kept for
 * sketches alone: the second precompiles them that way, and the third saves nothing where it can. */
struct report *attempt_sketch_own(struct attempt_state *state);
struct report *attempt_sketch_on_layers(const struct attempt_input *input);
struct report *attempt_sketch_by_skimming(const struct attempt_input *input);
/* Gives the listener a first answer, while the passes may be telling it something too. */
void send_first_answer(const struct analysis_listener *listener, const struct report *report);
void parse_history_release(struct parse_history *history);

#endif
