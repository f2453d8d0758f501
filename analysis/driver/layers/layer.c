#include "analysis/driver/layers/layer.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/frontend/arguments.h"
#include "analysis/frontend/parser.h"
#include "analysis/ir/codec.h"
#include "support/hash.h"

struct stored_summary {
    uint64_t shadowing;
    bool has_arch_conditional;
};

void layer_release(struct header_layer *layer) {
    facts_free(layer->facts);
    *layer = (struct header_layer){0};
}

static uint64_t shadowing_of(const struct recipe *recipe, const struct facts *facts) {
    return inputs_shadowing(facts, recipe->setup->target.build, recipe->sees_project, recipe->directory);
}

static void decode_layer(const struct recipe *recipe, const struct store_entry *entry, struct header_layer *layer) {
    struct codec codec = {.rest = entry->metadata};
    layer_release(layer);
    struct facts *facts = facts_decode(&codec, recipe->unit.below);
    if (!facts) return;
    facts->is_warm = recipe->unit.mode == UNIT_WARM;
    const struct stored_summary *summary = code_block(&codec, NULL, sizeof *summary);
    *layer =
        (struct header_layer){facts, recipe->key, entry->payload_hash, arena_string(&facts->arena, entry->payload_path),
                              .inputs = code_block(&codec, NULL, facts->files.count * sizeof(struct input))};
    if (summary && layer->inputs) {
        layer->shadowing = summary->shadowing;
        layer->has_arch_conditional = summary->has_arch_conditional;
    } else {
        layer_release(layer);
    }
}

static bool is_current(const struct recipe *recipe, const struct header_layer *layer) {
    return layer->facts && inputs_are_current(layer->facts, layer->inputs) &&
           shadowing_of(recipe, layer->facts) == layer->shadowing;
}

bool layer_find(const struct recipe *recipe, struct header_layer *layer) {
    if (layer->facts && layer->key == recipe->key && store_keep(recipe->setup->store, layer->key, layer->identity)) {
        layer->facts->below = recipe->unit.below; /* which may have been loaded anew */
        return is_current(recipe, layer);
    }
    struct arena scratch = {0};
    struct store_entry entry;
    bool is_stored = store_find(recipe->setup->store, &scratch, recipe->key, &entry);
    if (is_stored) decode_layer(recipe, &entry, layer);
    arena_release(&scratch);
    return is_stored && is_current(recipe, layer);
}

static bool build_layer(struct recipe *recipe, struct store_write *write, struct header_layer *layer) {
    struct timespec began;
    clock_gettime(CLOCK_REALTIME, &began);
    recipe->unit.output_path = store_write_path(write);
    struct facts *facts = unit_parse(&recipe->unit);
    struct inputs_summary found = {0};
    const struct input *inputs = facts ? inputs_record(recipe->arena, facts, &recipe->unit, began, &found) : NULL;
    if (!facts || !can_be_precompiled(&recipe->unit, facts) || found.is_outdated) {
        recipe->failure = facts;
        store_abandon(write);
        return false;
    }
    struct stored_summary *summary = arena_new(recipe->arena, struct stored_summary);
    summary->shadowing = shadowing_of(recipe, facts);
    summary->has_arch_conditional = found.has_arch_conditional;
    struct buffer metadata = {0};
    struct codec codec = {.out = &metadata};
    facts_encode(&codec, facts);
    code_block(&codec, summary, sizeof *summary);
    code_block(&codec, inputs, facts->files.count * sizeof *inputs);
    facts_free(facts);
    struct store_entry entry;
    if (store_commit(write, recipe->arena, (struct text){metadata.bytes, metadata.length}, &entry))
        decode_layer(recipe, &entry, layer);
    buffer_release(&metadata);
    return layer->facts != NULL;
}

bool layer_obtain(struct recipe *recipe, struct header_layer *layer) {
    if (layer_find(recipe, layer)) return true;
    if (recipe->setup->on_compiling) recipe->setup->on_compiling(recipe->setup->context, recipe->unit.below);
    struct store_write *write = store_begin(recipe->setup->store, recipe->key);
    if (write && layer_find(recipe, layer)) {
        store_abandon(write);
        return true;
    }
    layer_release(layer);
    return write && build_layer(recipe, write, layer);
}

uint64_t layer_version(const struct header_layer *layer) {
    return layer && layer->facts ? hash_number(layer->key, layer->identity) | 1 : 0;
}

struct recipe recipe_on(struct arena *arena, const struct pass_setup *setup, const struct header_layer *below,
                        unsigned parts) {
    uint64_t parser = hash_string(hash_number(facts_format(), parser_environment()), parser_version(arena));
    return (struct recipe){setup, arena, .sees_project = parts & ARGUMENTS_INCLUDE_PATH,
                           .key = below ? layer_version(below) : parser,
                           .unit = {.request = setup->request,
                                    .target = setup->target,
                                    .mode = UNIT_PRECOMPILE,
                                    .path = EMBEDDED_ROOT "/prelude.cu",
                                    .text = {"", 0},
                                    .arguments = parser_arguments(arena, setup->target, parts),
                                    .precompiled_path = below ? below->path : NULL,
                                    .below = below ? below->facts : NULL}};
}

void recipe_seal(struct recipe *recipe, uint64_t salt) {
    uint64_t key = hash_number(recipe->key, salt);
    array_each (argument, &recipe->unit.arguments) key = hash_string(key, *argument);
    recipe->key = hash_bytes(hash_string(key, recipe->unit.path), recipe->unit.text.bytes, recipe->unit.text.length);
}
