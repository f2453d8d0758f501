/* The warm layer: a precompiled header, on top of the file's includes, of all that an earlier text made the libraries
 * instantiate. That text is in it, in a namespace of its own. Where it cannot be, the layer still saves the work that
 * clang puts off to the end of a unit, such as the virtual members of every class template that the headers use.
 *
 * A declaration of the file's can change what a library's template does. So a layer is used only once it has given the
 * facts of a parse without it, and only while the file's `outline` stays the same. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_WARM_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_WARM_H

#include "analysis/driver/layers/layer.h"

/* Zeroed, there is none. */
struct warm {
    struct header_layer layer;
    uint64_t interface;
    double cold_seconds; /* that an edit took without it */
};

/* A hash of the file's tokens outside the bodies that nothing can depend on. `facts` are of this text. */
uint64_t interface_hash(const struct facts *facts, fact_key file, struct text text);

/* The text to put in the namespace; empty if it cannot go there. `facts` are those of `remainder`, which is what the
 * includes have left of the file. In the arena. */
struct text warm_text(struct arena *arena, const struct facts *facts, struct text remainder);
/* Replaces the layer with one that is yet to be proven. `base` is a unit on `below`. */
bool warm_build(struct warm *warm, const struct pass_setup *setup, const struct header_layer *below,
                const struct unit *base, struct text text);
/* Whether `warmed` says all that `cold` does of the same text. */
bool warm_is_proven(const struct facts *warmed, const struct facts *cold);
/* Lets later analyses of the file find it. */
void warm_publish(const struct warm *warm, const struct pass_setup *setup, const struct header_layer *below);

/* Takes up the one that was last published for this file, if it stands on `below`; else releases it. */
void warm_update(struct warm *warm, const struct pass_setup *setup, const struct header_layer *below);
/* Whether one seems to be in the store for this file, whatever its includes now are. */
bool warm_is_stored(const struct analysis_request *request);
/* Takes it out of the store. */
void warm_discard(struct warm *warm);

#endif
