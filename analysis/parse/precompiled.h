/* The precompiled headers under one pass of one file, with their facts: the toolkit's prelude, which all files with the
 * same macros share, and on it the file's leading includes. They come from the store, or are built and put there. */
#ifndef XSPACED_ANALYSIS_PARSE_PRECOMPILED_H
#define XSPACED_ANALYSIS_PARSE_PRECOMPILED_H

#include "analysis/cache/store.h"
#include "analysis/input/request.h"
#include "analysis/parse/inputs.h"
#include "analysis/parse/preamble.h"
#include "analysis/toolchain/target.h"

struct header_layer {
    struct facts *facts;    /* NULL if there is no such layer; owns the rest */
    uint64_t key, identity; /* what it is built from; and which bytes came of that */
    const char *path;
    struct input *inputs;
    uint64_t shadowing;
    bool tests_pass;
};

/* Zeroed, it is empty. Kept from one analysis of a file to the next, it saves loading the facts again. */
struct precompiled {
    struct header_layer prelude, includes;
    bool prelude_sees_project;
    /* Includes that have errors, or lead to the subject, are parsed with the file. */
    struct known_cut {
        uint64_t key;
        size_t directive; /* the first such */
    } cuts[4];
    size_t cut_count;
};

struct precompile_job {
    struct store *store;
    const struct analysis_request *request;
    struct target target;
    void (*on_compiling)(void *context);
    void *context;
    bool is_for_sketch;        /* the includes are compiled without their functions' bodies */
    uint64_t answers, unfound; /* of the survey of its includes */
};

/* Brings the layers up to date, and cuts the preamble down to what they cover. Either may be missing afterwards, if the
 * store cannot be written or a header has errors. Facts that stand on a layer die when it is replaced: see `identity`.
 */
void precompiled_update(struct precompiled *precompiled, const struct precompile_job *job, struct preamble *preamble);
/* The same, but from now on the header that has this place is parsed with the file. False if it was already. */
bool precompiled_leave_out(struct precompiled *precompiled, const struct precompile_job *job, struct preamble *preamble,
                           struct place place);
/* The topmost layer, or NULL. */
const struct header_layer *precompiled_top(const struct precompiled *precompiled);
/* Takes the layers out of the store, for libclang could not read them. */
void precompiled_discard(struct precompiled *precompiled);
void precompiled_release(struct precompiled *precompiled);

#endif
