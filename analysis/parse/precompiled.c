#include "analysis/parse/precompiled.h"

#include "analysis/facts/codec.h"
#include "analysis/headers/embedded.h"
#include "analysis/input/sources.h"
#include "analysis/parse/arguments.h"
#include "analysis/parse/parser.h"
#include "support/hash.h"
#include "support/path.h"

#include <stdlib.h>

struct recipe {
    const struct precompile_job *job;
    struct arena *arena;
    struct unit unit;
    const char *directory; /* searched for quoted includes; or NULL */
    bool sees_project;
    uint64_t key;
    struct facts *failure; /* the facts of a build that had errors */
};

struct stored_summary {
    uint64_t shadowing;
    bool tests_pass;
};

static void release_layer(struct header_layer *layer) {
    facts_free(layer->facts);
    *layer = (struct header_layer){0};
}

static uint64_t shadowing_of(const struct recipe *recipe, const struct facts *facts) {
    return recipe->sees_project ? inputs_shadowing(facts, recipe->job->target.build, recipe->directory) : 0;
}

static void decode_layer(const struct recipe *recipe, const struct store_entry *entry, struct header_layer *layer) {
    struct codec codec = {.rest = entry->metadata};
    release_layer(layer);
    struct facts *facts = facts_decode(&codec, recipe->unit.below);
    if (!facts) return;
    const struct stored_summary *summary = code_block(&codec, NULL, sizeof *summary);
    *layer =
        (struct header_layer){facts, recipe->key, entry->payload_hash, arena_string(&facts->arena, entry->payload_path),
                              .inputs = code_block(&codec, NULL, facts->files.count * sizeof(struct input))};
    if (summary && layer->inputs) {
        layer->shadowing = summary->shadowing;
        layer->tests_pass = summary->tests_pass;
    } else {
        release_layer(layer);
    }
}

static bool find_layer(const struct recipe *recipe, struct header_layer *layer) {
    struct store_entry entry;
    if (!store_find(recipe->job->store, recipe->arena, recipe->key, &entry)) return false;
    if (layer->key != recipe->key || layer->identity != entry.payload_hash) decode_layer(recipe, &entry, layer);
    return layer->facts && inputs_are_current(layer->facts, layer->inputs) &&
           shadowing_of(recipe, layer->facts) == layer->shadowing;
}

static bool build_layer(struct recipe *recipe, struct store_write *write, struct header_layer *layer) {
    const struct precompile_job *job = recipe->job;
    if (job->on_compiling) job->on_compiling(job->context);
    struct timespec began;
    clock_gettime(CLOCK_REALTIME, &began);
    recipe->unit.output_path = store_write_path(write);
    struct facts *facts = unit_parse(&recipe->unit);
    struct inputs_summary found = {0};
    const struct input *inputs = facts ? inputs_record(recipe->arena, facts, job->target.build, began, &found) : NULL;
    if (!facts || facts->errors.count || found.is_outdated) {
        recipe->failure = facts;
        store_abandon(write);
        return false;
    }
    struct stored_summary *summary = arena_new(recipe->arena, struct stored_summary);
    summary->shadowing = shadowing_of(recipe, facts);
    summary->tests_pass = found.tests_pass;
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

static uint64_t key_of(const struct recipe *recipe, const struct header_layer *below) {
    uint64_t key =
        below ? hash_number(below->key, below->identity) : hash_string(facts_format(), parser_version(recipe->arena));
    array_each (argument, &recipe->unit.arguments) key = hash_string(key, *argument);
    return hash_bytes(hash_string(key, recipe->unit.path), recipe->unit.text.bytes, recipe->unit.text.length);
}

static bool obtain_layer(struct recipe *recipe, struct header_layer *layer) {
    if (find_layer(recipe, layer)) return true;
    struct store_write *write = store_begin(recipe->job->store, recipe->key);
    if (write && find_layer(recipe, layer)) {
        store_abandon(write);
        return true;
    }
    release_layer(layer);
    return write && build_layer(recipe, write, layer);
}

static struct recipe recipe_for(struct arena *arena, const struct precompile_job *job, unsigned parts) {
    return (struct recipe){job, arena, .sees_project = parts & ARGUMENTS_INCLUDE_PATH,
                           .unit = {.request = job->request,
                                    .target = job->target,
                                    .mode = UNIT_PRECOMPILE,
                                    .path = EMBEDDED_ROOT "/prelude.cu",
                                    .text = {"", 0},
                                    .arguments = parser_arguments(arena, job->target, parts)}};
}

static bool obtain_prelude(struct arena *arena, const struct precompile_job *job, unsigned parts,
                           struct header_layer *layer) {
    struct recipe recipe = recipe_for(arena, job, parts);
    recipe.key = key_of(&recipe, NULL);
    bool is_there = obtain_layer(&recipe, layer);
    facts_free(recipe.failure);
    return is_there;
}

/* It is built without the project's folders, so that it can be shared, unless one of them would change it. */
static bool update_prelude(struct arena *arena, struct precompiled *precompiled, const struct precompile_job *job) {
    struct header_layer *prelude = &precompiled->prelude;
    if (!precompiled->prelude_sees_project) {
        if (obtain_prelude(arena, job, ARGUMENTS_PRELUDE, prelude) &&
            !inputs_shadowing(prelude->facts, job->target.build, NULL))
            return true;
        if (!job->target.build->include_flags.count) return false;
    }
    precompiled->prelude_sees_project = true;
    return obtain_prelude(arena, job, ARGUMENTS_PRELUDE | ARGUMENTS_INCLUDE_PATH, prelude);
}

static struct recipe includes_recipe(struct arena *arena, const struct precompiled *precompiled,
                                     const struct precompile_job *job, const struct preamble *preamble) {
    const struct header_layer *below = precompiled->prelude.facts ? &precompiled->prelude : NULL;
    struct recipe recipe =
        recipe_for(arena, job, below ? ARGUMENTS_INCLUDE_PATH | ARGUMENTS_FORCED_INCLUDES : ARGUMENTS_ALL);
    recipe.unit.text = preamble_text(arena, preamble);
    if (directives_depend_on_folder(recipe.unit.text)) recipe.directory = path_parent(arena, job->request->unit_path);
    recipe.unit.path =
        arena_format(arena, "%s/xspaced-preamble.cu", recipe.directory ? recipe.directory : EMBEDDED_ROOT);
    recipe.unit.precompiled_path = precompiled->prelude.path;
    recipe.unit.below = precompiled->prelude.facts;
    recipe.unit.skips_bodies = job->is_for_sketch;
    recipe.key = hash_number(hash_number(key_of(&recipe, below), job->answers), job->is_for_sketch);
    return recipe;
}

/* The directive that leads to the place; 0 if the command line does. */
static size_t directive_leading_to(const struct facts *facts, const struct preamble *preamble, struct place place) {
    place = place_seen_from(facts, place, PREAMBLE_FILE);
    return place.file == PREAMBLE_FILE ? preamble_directive_at(preamble, place.begin) : 0;
}

static bool is_being_edited(const struct analysis_request *request, const char *path, uint64_t on_disk) {
    const struct unsaved_file *unsaved = request_unsaved_file(request, path);
    return is_same_file(path, request->path) || is_same_file(path, request->unit_path) ||
           (unsaved && hash_bytes(0, unsaved->text.bytes, unsaved->text.length) != on_disk);
}

/* The subject and unsaved headers must be parsed afresh. SIZE_MAX if the layer has none of them. */
static size_t first_live_directive(struct arena *arena, const struct header_layer *layer,
                                   const struct analysis_request *request, const struct preamble *preamble) {
    struct map names = {0};
    const char *paths[] = {request->path, request->unit_path};
    for (size_t index = 0; index < COUNT_OF(paths); index++)
        map_put_string(arena, &names, path_name(paths[index]), &names);
    array_each (file, &request->unsaved) map_put_string(arena, &names, path_name(file->path), &names);
    size_t first = SIZE_MAX;
    for (size_t index = 0; index < layer->facts->files.count; index++) {
        const struct source_file *file = layer->facts->files.items[index];
        bool may_be = !file->is_system_header || map_get_string(&names, path_name(file->path));
        if (file->key == PREAMBLE_FILE || !may_be ||
            !is_being_edited(request, file->path, layer->inputs[index].content))
            continue;
        size_t directive = directive_leading_to(layer->facts, preamble, (struct place){.file = file->key});
        if (directive < first) first = directive;
    }
    return first;
}

/* A header that appears may mend the error that a cut is for. */
static uint64_t cut_key(const struct precompile_job *job, uint64_t layer_key) {
    return hash_number(layer_key, job->unfound);
}

static void remember_cut(struct precompiled *precompiled, uint64_t key, size_t directive) {
    precompiled->cuts[precompiled->cut_count++ % COUNT_OF(precompiled->cuts)] = (struct known_cut){key, directive};
}

/* SIZE_MAX if the layer covers the whole preamble; else the first directive that it cannot have. */
static size_t try_includes(struct arena *arena, struct precompiled *precompiled, const struct precompile_job *job,
                           const struct preamble *preamble) {
    struct recipe recipe = includes_recipe(arena, precompiled, job, preamble);
    for (size_t index = 0; index < COUNT_OF(precompiled->cuts); index++)
        if (precompiled->cuts[index].key == cut_key(job, recipe.key)) return precompiled->cuts[index].directive;
    if (obtain_layer(&recipe, &precompiled->includes)) {
        size_t live = first_live_directive(arena, &precompiled->includes, job->request, preamble);
        /* Each save of the subject would outdate this layer, only for it to be built and cut again. */
        if (facts_file(precompiled->includes.facts, file_key(job->request->path)))
            remember_cut(precompiled, cut_key(job, recipe.key), live);
        return live;
    }
    if (!recipe.failure || !recipe.failure->errors.count) {
        facts_free(recipe.failure);
        return 0;
    }
    size_t first = SIZE_MAX;
    array_each (error, &recipe.failure->errors) {
        size_t directive = directive_leading_to(recipe.failure, preamble, error->place);
        if (directive < first) first = directive;
    }
    facts_free(recipe.failure);
    remember_cut(precompiled, cut_key(job, recipe.key), first);
    return first;
}

/* Whether all of the preamble is in the store as it is. */
static bool has_includes(struct arena *arena, struct precompiled *precompiled, const struct precompile_job *job,
                         const struct preamble *preamble) {
    struct recipe recipe = includes_recipe(arena, precompiled, job, preamble);
    return find_layer(&recipe, &precompiled->includes);
}

/* An editor will ask again and again. For anyone else, a layer that only this file uses costs more than it saves. */
static bool keep_what_is_shared(struct arena *arena, struct precompiled *precompiled, const struct precompile_job *job,
                                struct preamble *preamble) {
    if (job->request->detail == DETAIL_EDITOR || has_includes(arena, precompiled, job, preamble)) return true;
    preamble_cut_before(preamble, job->request->shared_directives);
    return preamble->directives.count > 0;
}

/* A sketch does not wait for a prelude to be compiled with its bodies: it has one layer that holds both. */
static bool does_without_prelude(struct arena *arena, struct precompiled *precompiled, const struct precompile_job *job,
                                 const struct preamble *preamble) {
    if (!job->is_for_sketch || precompiled->prelude.facts || !preamble->directives.count) return false;
    if (has_includes(arena, precompiled, job, preamble)) return true;
    struct recipe recipe = recipe_for(arena, job, ARGUMENTS_PRELUDE);
    struct store_entry entry;
    return !store_find(job->store, arena, key_of(&recipe, NULL), &entry);
}

void precompiled_update(struct precompiled *precompiled, const struct precompile_job *job, struct preamble *preamble) {
    struct arena arena = {0};
    bool has_base =
        does_without_prelude(&arena, precompiled, job, preamble) || update_prelude(&arena, precompiled, job);
    /* The prelude may have been loaded anew. If it has changed, so has the key of what stands on it. */
    if (precompiled->includes.facts) precompiled->includes.facts->below = precompiled->prelude.facts;
    bool is_wanted = has_base && (preamble->directives.count || job->target.build->forced_includes.count) &&
                     keep_what_is_shared(&arena, precompiled, job, preamble);
    for (size_t cut; is_wanted && (cut = try_includes(&arena, precompiled, job, preamble)) != SIZE_MAX;) {
        preamble_cut_before(preamble, cut);
        is_wanted = preamble->directives.count > 0;
    }
    if (!is_wanted) {
        release_layer(&precompiled->includes);
        preamble_cut_before(preamble, 0);
    }
    arena_release(&arena);
}

bool precompiled_leave_out(struct precompiled *precompiled, const struct precompile_job *job, struct preamble *preamble,
                           struct place place) {
    const struct header_layer *includes = &precompiled->includes;
    if (!includes->facts || !facts_file(includes->facts, place.file)) return false;
    remember_cut(precompiled, cut_key(job, includes->key), directive_leading_to(includes->facts, preamble, place));
    precompiled_update(precompiled, job, preamble);
    return true;
}

const struct header_layer *precompiled_top(const struct precompiled *precompiled) {
    if (precompiled->includes.facts) return &precompiled->includes;
    return precompiled->prelude.facts ? &precompiled->prelude : NULL;
}

void precompiled_discard(struct precompiled *precompiled) {
    if (precompiled->includes.facts) store_remove(precompiled->includes.key);
    if (precompiled->prelude.facts) store_remove(precompiled->prelude.key);
    precompiled_release(precompiled);
}

void precompiled_release(struct precompiled *precompiled) {
    release_layer(&precompiled->includes);
    release_layer(&precompiled->prelude);
    *precompiled = (struct precompiled){0};
}
