/* What a project's build scripts build under one choice of options, whatever language they are written in.
 * It is plain data. The model that it belongs to owns all of it, and every path in it is absolute. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_CONFIGURATION_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_CONFIGURATION_H

#include "analysis/compilers/toolchain/build.h"
#include "analysis/sources/script_gaps.h"
#include "support/map.h"
#include "support/text.h"

/* A value that the user could give, as in `cmake -DNAME=VALUE` or `make NAME=VALUE`. */
struct choice {
    const char *name, *value;
    bool is_assumption; /* it is no option, but the outcome of a test that only running something could decide */
};

typedef ARRAY(struct choice) choice_list;

/* Choices that would take the scripts down a branch that they did not take. */
struct lead {
    choice_list choices;
    string_list mentions; /* the words in that branch, which may name sources and folders */
    bool averts_error;
};

/* One compilation. A file that two targets compile has two. */
struct built_source {
    const char *path;
    enum compiler_choice compiler;   /* COMPILER_PLAIN_CPP if it is not built as GPU code */
    const char *directory;           /* where relative paths in the flags start */
    string_list flags;               /* in nvcc's or GCC's spelling, without those whose value is unknown */
    const char *script;              /* that declares it */
    struct built_target *target;     /* NULL if the scripts do not show what it is linked into */
    bool is_built_by_custom_command; /* so that no compilation database has it */
};

typedef ARRAY(struct built_source *) built_sources;

/* A program or a library. */
struct built_target {
    const char *name;
    const char *path; /* stands for the target, and names no file; it ends in the name */
    const struct configuration *configuration;
    built_sources sources;
    string_list links; /* the names of the targets and libraries that it links */
};

/* A file that the scripts would write, as CMake's `configure_file` does. */
struct generated_file {
    const char *path;
    struct text text;
};

struct configuration {
    choice_list choices; /* those that differ from the defaults */
    ARRAY(struct built_target *) targets;
    built_sources sources;   /* in the scripts' order; each is on the disk */
    struct map by_path;      /* to a file's first compilation as GPU code, or else to its first */
    size_t gpu_source_count; /* among `sources` */
    /* What a GPU source would get in a folder where no target lists it. The `path` of each is that folder's script. */
    built_sources fallbacks;
    ARRAY(struct generated_file) generated;
    ARRAY(struct absence) absences;
    ARRAY(struct uncertain_macro) uncertain_macros;
    bool uses_torch;   /* the scripts ask for PyTorch, whose own flags are not among the sources' */
    const char *limit; /* in words, the limit that cut the interpretation short; or NULL */

    /* These guide the search for the options under which a file is built. */
    ARRAY(struct lead *) leads;
    string_list folders; /* whose scripts were entered */
    bool is_fragment;    /* the top script is written to be entered from another */
    bool enables_gpu;    /* the scripts ask for a GPU compiler */
    unsigned errors;     /* how often the scripts would have stopped the build with a message */
    size_t steps;
};

static inline bool is_built_for_gpu(const struct built_source *source) {
    return source && source->compiler != COMPILER_PLAIN_CPP;
}

#endif
