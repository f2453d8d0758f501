/* What one run of libclang is given. It borrows all that it points to. */
#ifndef XSPACED_ANALYSIS_EXTRACT_UNIT_H
#define XSPACED_ANALYSIS_EXTRACT_UNIT_H

#include "analysis/facts/facts.h"
#include "analysis/input/request.h"
#include "analysis/toolchain/target.h"

enum unit_mode {
    UNIT_FULL,
    UNIT_WITHOUT_INSTANTIATION, /* function templates keep their declarations, and get no bodies */
    UNIT_PRECOMPILE,
};

struct unit {
    const struct analysis_request *request; /* for its unsaved files, which precompiling leaves out */
    struct target target;
    enum unit_mode mode;
    const char *path;
    struct text text;
    struct unsaved_file overlay; /* a header with other text than the request gives it; or no path */
    string_list arguments;
    const char *precompiled_path; /* to start from, or NULL */
    const struct facts *below;    /* that header's facts */
    bool skips_bodies;            /* when precompiling, for a sketch */
    const char *output_path;      /* when precompiling */
    /* Of an earlier text of the file, to guess from. Only their numbers are read. */
    closure_questions earlier_questions;
};

#endif
