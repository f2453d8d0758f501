/* The precompiled headers under one pass of one file, with their facts: the toolkit's prelude, which all files with the
 * same macros share, and on it the file's leading includes. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_PRECOMPILED_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_PRECOMPILED_H

#include "analysis/driver/layers/layer.h"
#include "analysis/driver/layers/preamble.h"

/* A zeroed one is empty. Kept from one analysis of a file to the next, it saves loading the facts again. */
struct precompiled {
    struct header_layer prelude;
    struct header_layer includes[2]; /* if there are two, the first has those that other files begin with too */
    uint64_t prefix_hash;            /* of the directives in the first of two; else 0 */
    uint64_t hoisted_version;        /* of the last layer that was found fit to be hoisted, with what encloses it */
    uint64_t includes_key;           /* the key that all the directives would have in one layer */
    bool prelude_sees_project;
    /* Includes that are missing, or lead to the subject, are parsed with the file. */
    struct known_cut {
        uint64_t key;
        size_t directive; /* the index of the first such include */
    } cuts[4];
    size_t cut_count;
};

/* Brings the layers up to date, and cuts the preamble down to what they cover. Any may be missing afterwards, as when
 * the store cannot be written. */
void precompiled_update(struct precompiled *precompiled, const struct pass_setup *setup, struct preamble *preamble);
/* Does the same, but from now on the header that has this place is parsed with the file. Returns
 * false if it was parsed with the file already. */
bool precompiled_leave_out(struct precompiled *precompiled, const struct pass_setup *setup, struct preamble *preamble,
                           struct place place);
/* Returns the topmost layer, or NULL. */
const struct header_layer *precompiled_top(const struct precompiled *precompiled);
/* Lists the file's code that is in the layers, for a unit that stands on them. */
struct excerpts precompiled_excerpts(struct arena *arena, const struct precompiled *precompiled,
                                     const struct preamble *preamble);
/* Takes the layers out of the store, for libclang could not read them. */
void precompiled_discard(struct precompiled *precompiled);
void precompiled_release(struct precompiled *precompiled);

#endif
