/* A layer is one precompiled header with its facts. It is found in the store, or built and put there. */
#ifndef XSPACED_ANALYSIS_DRIVER_LAYERS_LAYER_H
#define XSPACED_ANALYSIS_DRIVER_LAYERS_LAYER_H

#include "analysis/driver/cache/store.h"
#include "analysis/driver/layers/inputs.h"
#include "analysis/driver/options.h"
#include "analysis/frontend/extract/unit.h"
#include "analysis/sources/includes/survey.h"

/* A zeroed one stands for no layer. */
struct header_layer {
    struct facts *facts;    /* owns the rest */
    uint64_t key, identity; /* what it is built from; and which bytes came of that */
    const char *path;
    struct input *inputs;
    uint64_t shadowing;
    bool has_arch_conditional;
};

/* What one pass of an attempt is parsed with. All of it is borrowed. */
struct pass_setup {
    struct store *store;
    const struct analysis_request *request;
    struct target target;
    void (*on_compiling)(void *context, const struct facts *below); /* `below` is NULL for the lowest layer */
    void *context;
    bool is_for_sketch; /* the includes are compiled without their functions' bodies */
    const struct survey *survey;
    struct analyzer_options options;
};

struct recipe {
    const struct pass_setup *setup;
    struct arena *arena;
    struct unit unit;
    const char *directory; /* searched for quoted includes; or NULL */
    bool sees_project;
    uint64_t key;
    struct facts *failure; /* of a build whose errors cannot be precompiled; the caller's to free */
};

/* Starts a recipe for an empty text on `below`, which may be NULL. `parts` are those of `parser_arguments`. */
struct recipe recipe_on(struct arena *arena, const struct pass_setup *setup, const struct header_layer *below,
                        unsigned parts);
/* Makes the recipe's key from its unit, as that now is, and from `salt`. */
void recipe_seal(struct recipe *recipe, uint64_t salt);

/* These say whether the layer is now the recipe's, and up to date. Facts that stand on it die when it is replaced. */
bool layer_find(const struct recipe *recipe, struct header_layer *layer);
bool layer_obtain(struct recipe *recipe, struct header_layer *layer);

/* The version changes whenever the layer's facts may. It is 0 for no layer. */
uint64_t layer_version(const struct header_layer *layer);
void layer_release(struct header_layer *layer);

#endif
