/* A report says what an analysis found, by byte offset, and is all that the editor and the command line show.
 * Everything that it points to, rules aside, lives in its arena. Text from the source is not escaped, and may not be
 * valid UTF-8; only hover text is Markdown. */
#ifndef XSPACED_ANALYSIS_REPORT_REPORT_H
#define XSPACED_ANALYSIS_REPORT_REPORT_H

#include "analysis/compilers/toolchain/build.h"
#include "analysis/report/call_graph.h"
#include "analysis/report/rule.h"
#include "analysis/report/tally.h"
#include "analysis/report/unit_summary.h"
#include "support/array.h"

#include <stdint.h>

/* This says where a note is on the path of calls that goes through its finding's span. */
enum path_position { OFF_THE_PATH, BEFORE_THE_FINDING, AFTER_THE_FINDING };

struct note {
    struct span span;
    const char *message;
    enum path_position position;
};

struct edit {
    struct span span;
    const char *replacement;
};

/* A safe fix cannot change what correct code does on either side, and cannot break another file. One analysis sees only
 * its own unit, so some are safe on a condition that the project must meet. */
enum fix_safety {
    FIX_UNSAFE,           /* its title says what else changes */
    FIX_SAFE,             /* if the files that include what it edits still build */
    FIX_SAFE_IN_GPU_CODE, /* and if none of them is plain C++ */
    FIX_SAFE_ON_PROOF,    /* it removes an ignore comment, which no build, architecture or includer may need */
};

struct fix {
    const char *title;
    enum fix_safety safety;
    ARRAY(struct edit) edits; /* never overlapping, and possibly in several files */
};

/* This says which step of the work has made a finding. An editor takes the steps one after the other. */
enum finding_source { FOUND_IN_FIRST_TARGET, FOUND_IN_OTHER_TARGET, FOUND_BY_LINKING, FINDING_SOURCE_COUNT };

struct finding {
    const struct rule *rule;
    enum severity severity;
    struct span span;   /* in the user's own code, which may be a project header */
    struct span lead;   /* where the subject file leads there: `span` itself if that is in the subject file */
    struct span origin; /* for ignore comments: the fault's own place in a library; else empty */
    unsigned targets; /* a bit for each of the report's that it holds for; 0 for a notice about no parse, or for another
                         build's */
    unsigned builds;  /* while several are merged, a bit for each that has it */
    enum finding_source source;
    const char *message;
    uint32_t advice_at; /* where the message goes on to the way out; 0 if it does not */
    ARRAY(struct note) notes;
    ARRAY(struct fix) fixes;   /* the best first: the first that is safe is the preferred one */
    string_list missing_flags; /* for a gap: each would cure it, as `-I/FOLDER` or `-DONE -DOTHER` */
    string_list grounds;       /* for `check`: the files whose declarations and macros it rests on */
    bool is_reached_by_kernel;
};

/* Hovers, hints and regions are all in the subject file. Where hovers nest, the innermost one is meant. */
struct hover {
    uint32_t begin, end;
    uint32_t text;     /* an index into the report's hover texts */
    uint64_t function; /* the key of the function that it describes, or 0; the text does not say what reaches that */
};

struct inlay_hint {
    uint32_t offset;
    enum execution_space space;
    const char *reason;
};

/* A region is the definition of a function or a lambda. */
struct region {
    uint32_t begin, end;
    const char *name;
    enum execution_space space;
    bool is_lambda, is_inferred;
};

typedef ARRAY(struct region) region_list;

/* A place in the subject from which a host function can be ported to the GPU: its name, or a finding that calls it. */
struct port_site {
    struct span span;
    struct span function; /* its name, in one of its declarations */
    const char *name;     /* in quotes */
    bool is_finding;
    bool has_fix; /* the finding's own fixes do all that a port of the whole project would */
};

/* A target is one compilation of the file. */
struct report_target {
    enum dialect_name dialect;
    enum pass pass;
    const char *architecture;
};

/* The damage says where the ordinary C++ errors are. */
struct damage {
    uint32_t loose_errors;     /* those that no body of the subject confines */
    ARRAY(struct span) bodies; /* the outermost ones that hold the others */
};

struct report {
    struct arena arena;
    string_list files;        /* absolute paths */
    string_list dependencies; /* project headers and response files whose change outdates the report */
    string_list sought;   /* for an editor: other paths whose change does; for a folder, an entry's coming or going */
    const char *build;    /* see `build_summary`; NULL if the analysis never got that far */
    const char *standard; /* likewise */
    ARRAY(struct report_target) targets;
    bool used_stand_ins;   /* there was no toolkit */
    bool is_guessed;       /* there was no command */
    bool is_saved;         /* in the request's folder of summaries: put there, or else found there or in the cache */
    bool is_preliminary;   /* a quick first answer, which may lack findings: the complete one follows */
    bool is_sketch;        /* a first answer that knows no header's bodies and no instantiation */
    uint32_t parse_errors; /* ordinary C++ errors, around which nothing is known */
    struct damage damage;
    bool lacks_targets;          /* only the first was asked for, and others can differ */
    struct unit_summary summary; /* if the request asked for it */
    struct tally tally;
    ARRAY(struct finding) findings; /* in order of file path and offset */
    ARRAY(struct hover) hovers;     /* in order of `begin` */
    string_list hover_texts;
    ARRAY(struct inlay_hint) inlay_hints;
    ARRAY(struct port_site) port_sites;
    struct porting *porting; /* if the request has a port query, and the file could be parsed; see porting.h */
    region_list regions;
    region_list branches; /* those parts of host-device functions that only one side compiles; they have no names */
    struct call_graph graph;
    ARRAY(struct span)
    used_ignores; /* the rules' names in those ignore comments of other files that silence a finding */
};

/* Returns an empty report on the file. The caller frees it. */
struct report *report_new(const char *path);
/* Returns a report whose one finding is an `incomplete-analysis` warning at the start of the file. */
struct report *report_of_failure(const char *path, const char *message);
/* Returns a report that borrows from this one, and must not be read after it is freed. Files and findings can
 * be added to the view or changed in it without touching the original. The caller frees the view. */
struct report *report_view(const struct report *report);
void report_free(struct report *report);

/* The first finding which says that some code went unchecked, or NULL if there is none. */
const struct finding *report_first_gap(const struct report *report);

/* Returns the innermost hover at the offset; or else one that ends there, since the cursor rests at the end of a name
 * that has been typed; or NULL. */
const struct hover *report_hover_at(const struct report *report, size_t offset);

/* Returns the file's index in the report, and adds the file if it is new. */
uint32_t report_file(struct report *report, const char *path);

/* Returns `host`, `device`, `host-device` or `kernel`, as JSON output and the editors name the spaces. */
const char *space_name(enum execution_space space);
/* Returns `__host__`, `__device__`, `__host__ __device__` or `__global__`. */
const char *space_specifiers(enum execution_space space);
/* Returns `off`, `error`, `warning`, `information` or `hint`. */
const char *severity_name(enum severity severity);

#endif
