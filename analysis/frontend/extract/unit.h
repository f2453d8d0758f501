/* What one run of libclang is given. It borrows all that it points to. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_UNIT_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_UNIT_H

#include "analysis/compilers/headers/embedded.h"
#include "analysis/compilers/toolchain/target.h"
#include "analysis/ir/facts.h"
#include "analysis/sources/request.h"
#include "support/map.h"

enum unit_mode {
    UNIT_FULL,
    /* This leaves out the work that clang keeps for the end of a unit: the virtual members of class templates, and what
     * the layers asked for before it was defined. Under PyTorch's headers that takes over a second. */
    UNIT_WITH_OWN_INSTANTIATIONS,
    UNIT_WITHOUT_INSTANTIATION, /* function templates keep their declarations, and get no bodies */
    UNIT_PRECOMPILE,
    UNIT_WARM, /* a full parse that is saved as a warm layer */
};

/* Code of the file to analyse that has been copied into the text of a precompiled header. */
struct excerpt {
    uint32_t begin, end; /* in that text */
    uint32_t origin;     /* in the file */
};

struct excerpts {
    const char *path; /* the path of the file that they come from; NULL if there are none */
    ARRAY(struct excerpt) parts;
};

/* Directives that are read ahead of a unit's text, with the bodies in all that they include skipped. */
struct skimmed_includes {
    struct text text;                   /* its bytes are NULL if the unit skims nothing */
    const struct map *non_system_files; /* a set of paths; libclang takes all skimmed files for system headers */
};

#define SKIMMED_PATH EMBEDDED_ROOT "/skimmed.h"

struct unit {
    const struct analysis_request *request; /* for its unsaved files, which precompiling leaves out */
    struct target target;
    enum unit_mode mode;
    const char *path;
    struct text text;
    struct unsaved_file overlay; /* a header with other text than the request gives it; or no path */
    string_list arguments;
    const char *precompiled_path;    /* to start from, or NULL */
    const struct facts *below;       /* that header's facts */
    bool skips_bodies;               /* when precompiling, for a sketch */
    bool is_for_sketch;              /* a sketch follows no pointers */
    struct skimmed_includes skimmed; /* only for a sketch */
    const char *output_path;         /* when precompiling */
    struct excerpts excerpts;        /* in this unit, or in one below it */
    string_list to_respell;          /* headers that are known to need `respell_for_clang` */
    /* These come from an earlier text of the file, to guess the answers from. Only their numbers are read. */
    closure_questions earlier_questions;
};

static inline bool skims_includes(const struct unit *unit) { return unit->skimmed.text.bytes != NULL; }

#endif
