/* The warm layer: a precompiled header, on top of the file's includes, of all that an earlier text made the libraries
 * instantiate. That text is in it, in a namespace of its own. Where it cannot be, the layer still saves the work that
 * clang puts off to the end of a unit, such as the virtual members of every class template that the headers use.
 *
 * A declaration of the file's can change what a library's template does. So a layer is used only once it has given the
 * facts of a parse without it, and only while the file's interface stays the same. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_WARM_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_WARM_H

#include "analysis/driver/layers/layer.h"

/* A zeroed one stands for no layer. */
struct warm {
    struct header_layer layer;
    uint64_t interface;
    double cold_seconds; /* the time that an edit would take without the layer */
};

/* Hashes a file's interface: its tokens outside the bodies that nothing can depend on. `facts` are of this text. */
uint64_t interface_hash(const struct facts *facts, fact_key file, struct text text);

/* Gives the text to put in the namespace, in the arena; it is empty if the code cannot go there. `facts` are those of
 * `remainder`, which is what the includes have left of the file. */
struct text warm_text(struct arena *arena, const struct facts *facts, struct text remainder);
/* Replaces the layer with one that is yet to be proven. `base` is a unit on `below`. */
bool warm_build(struct warm *warm, const struct pass_setup *setup, const struct header_layer *below,
                const struct unit *base, struct text text);
/* Says whether `warmed` has all that `cold` has of the same text. */
bool warm_is_proven(const struct facts *warmed, const struct facts *cold);
/* Lets later analyses of the file find the layer. */
void warm_publish(const struct warm *warm, const struct pass_setup *setup, const struct header_layer *below);

/* Loads the layer that was last published for this file, if that stands on `below`, or else releases the layer. */
void warm_update(struct warm *warm, const struct pass_setup *setup, const struct header_layer *below);
/* Takes the layer out of the store. */
void warm_discard(struct warm *warm);

#endif
