#include "analysis/driver/layers/precompiled.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/driver/layers/prefixes.h"
#include "analysis/driver/layers/siblings.h"
#include "analysis/frontend/arguments.h"
#include "analysis/frontend/parser.h"
#include "analysis/sources/sources.h"
#include "support/hash.h"
#include "support/path.h"
#include "support/stamp.h"

/* The state of one call of `precompiled_update`. */
struct update {
    struct arena arena;
    struct precompiled *precompiled;
    const struct pass_setup *setup;
    struct preamble *preamble;
};

static struct recipe prelude_recipe(struct update *update, unsigned parts) {
    struct recipe recipe = recipe_on(&update->arena, update->setup, NULL, parts);
    recipe_seal(&recipe, 0);
    return recipe;
}

static bool obtain_prelude(struct update *update, unsigned parts) {
    struct recipe recipe = prelude_recipe(update, parts);
    bool is_there = layer_obtain(&recipe, &update->precompiled->prelude);
    facts_free(recipe.failure);
    return is_there;
}

/* The prelude is built without the project's folders, so that it can be shared, unless one of them would change it. */
static bool update_prelude(struct update *update) {
    struct precompiled *precompiled = update->precompiled;
    const struct build *build = update->setup->target.build;
    if (!precompiled->prelude_sees_project) {
        bool is_there = obtain_prelude(update, ARGUMENTS_PRELUDE);
        if (!build->include_flags.count || (is_there && !inputs_meet_project(precompiled->prelude.facts, build)))
            return is_there;
    }
    precompiled->prelude_sees_project = true;
    return obtain_prelude(update, ARGUMENTS_PRELUDE | ARGUMENTS_INCLUDE_PATH);
}

/* The recipe has the part's directives from `first` on. Earlier ones are in the layer below, and keep their offsets. */
static struct recipe includes_recipe(struct update *update, struct preamble part, size_t first) {
    struct arena *arena = &update->arena;
    const struct pass_setup *setup = update->setup;
    const struct header_layer *below = first ? &update->precompiled->includes[0] : &update->precompiled->prelude;
    struct recipe recipe = recipe_on(arena, setup, below->facts ? below : NULL,
                                     first          ? ARGUMENTS_INCLUDE_PATH
                                     : below->facts ? ARGUMENTS_INCLUDE_PATH | ARGUMENTS_FORCED_INCLUDES
                                                    : ARGUMENTS_ALL);
    size_t end = part.directives.count;
    part.directives.count = first;
    size_t covered = preamble_text(arena, &part).length;
    part.directives.count = end;
    struct text text = preamble_text(arena, &part);
    text.bytes = memset(arena_copy(arena, text.bytes, text.length), '\n', covered);
    if (preamble_depends_on_folder(&part)) recipe.directory = path_parent(arena, setup->request->unit_path);
    recipe.unit.text = text;
    recipe.unit.path = arena_format(arena, "%s/xspaced-preamble%s.cu",
                                    recipe.directory ? recipe.directory : EMBEDDED_ROOT, first ? "-rest" : "");
    recipe.unit.skips_bodies = setup->is_for_sketch;
    recipe.unit.to_respell = setup->survey->to_respell;
    recipe.unit.excerpts = preamble_excerpts(arena, &part);
    if (recipe.unit.excerpts.parts.count) recipe.unit.excerpts.path = recipe.unit.path;
    uint64_t salt = setup->is_for_sketch;
    recipe_seal(&recipe, recipe.unit.excerpts.path ? hash_string(salt, setup->request->unit_path) : salt);
    return recipe;
}

/* Returns the index, among the file's own directives, of the one that leads to the place; or 0 if the command line or a
 * hoisted directive does. */
static size_t directive_leading_to(const struct update *update, const struct facts *facts, struct place place) {
    const struct preamble *preamble = update->preamble;
    array_each (directive, &preamble->directives)
        if (directive->is_code && place.file == file_key(update->setup->request->unit_path) &&
            place.begin <= directive->end)
            return (size_t)(directive - preamble->directives.items) - preamble->hoisted_count;
    place = place_seen_from(facts, place, PREAMBLE_FILE);
    size_t index = place.file == PREAMBLE_FILE ? preamble_directive_at(preamble, place.begin) : 0;
    return index < preamble->hoisted_count ? 0 : index - preamble->hoisted_count;
}

/* Finds the first directive that leads to the subject or to an unsaved header, since those must be parsed afresh, or
 * returns SIZE_MAX. The layer has just been found current, so its files can be told by their fingerprints. */
static size_t first_live_directive(struct update *update, const struct header_layer *layer) {
    const struct analysis_request *request = update->setup->request;
    struct map unsaved = {0};
    array_each (file, &request->unsaved) {
        uint64_t status = stamp_fingerprint(stamp_take(file->path));
        *map_slot(&update->arena, &unsaved, &status, sizeof status) = file;
    }
    uint64_t subject = stamp_fingerprint(stamp_take(request->path));
    uint64_t unit = stamp_fingerprint(stamp_take(request->unit_path));
    size_t first = SIZE_MAX;
    for (size_t index = 0; index < layer->facts->files.count; index++) {
        const struct source_file *file = layer->facts->files.items[index];
        struct input input = layer->inputs[index];
        if (!input.status) continue;
        const struct unsaved_file *open = map_get(&unsaved, &input.status, sizeof input.status);
        if (!open && !file->is_system_header)
            array_each (other, &request->unsaved) open = equals(other->path, file->path) ? other : open;
        if (input.status != subject && input.status != unit && !equals(file->path, request->path) &&
            !(open && hash_bytes(0, open->text.bytes, open->text.length) != input.content))
            continue;
        size_t directive = directive_leading_to(update, layer->facts, (struct place){.file = file->key});
        if (directive < first) first = directive;
    }
    return first;
}

/* A header that appears may mend the error that a cut is for. */
static uint64_t cut_key(const struct update *update) {
    return hash_number(update->precompiled->includes_key, update->setup->survey->unfound);
}

static size_t remember_cut(const struct update *update, size_t directive) {
    struct precompiled *precompiled = update->precompiled;
    precompiled->cuts[precompiled->cut_count++ % COUNT_OF(precompiled->cuts)] =
        (struct known_cut){cut_key(update), directive};
    return directive;
}

/* Returns the first directive that a current layer cannot have, or SIZE_MAX if it can stay. */
static size_t cut_for_live_files(struct update *update, const struct header_layer *layer) {
    size_t live = first_live_directive(update, layer);
    /* Each save of the subject would outdate this layer, only for it to be built and cut again. */
    return facts_file(layer->facts, file_key(update->setup->request->path)) ? remember_cut(update, live) : live;
}

/* Does the same for a layer that may have to be built, and may fail to be. */
static size_t try_layer(struct update *update, struct recipe recipe, struct header_layer *layer) {
    if (layer_obtain(&recipe, layer)) return cut_for_live_files(update, layer);
    size_t first = recipe.failure && may_lack_pushed_macro(recipe.failure) ? 0 : SIZE_MAX;
    if (recipe.failure)
        array_each (error, &recipe.failure->errors) {
            size_t directive = directive_leading_to(update, recipe.failure, error->place);
            if (directive < first && !error_can_be_precompiled(recipe.failure, error)) first = directive;
        }
    facts_free(recipe.failure);
    return first == SIZE_MAX ? 0 : remember_cut(update, first);
}

/* A layer that is being built counts too, since waiting for the rest of it is quicker than building another. */
static bool is_stored(struct update *update, const struct preamble *part) {
    uint64_t key = includes_recipe(update, *part, 0).key;
    return store_has(key) || store_is_being_written(key);
}

/* The list lasts as long as the preamble, which may come to borrow from it. */
static prefix_list list_prefixes(struct update *update) {
    struct sources sources = {.arena = update->preamble->arena, .request = update->setup->request};
    return prefixes_of(&sources, update->setup->target.build, update->preamble);
}

/* Returns the longest prefix that the store has a layer for, or an empty one. */
static struct prefix stored_prefix(struct update *update) {
    prefix_list prefixes = list_prefixes(update);
    array_each (prefix, &prefixes)
        if (is_stored(update, &prefix->preamble)) return *prefix;
    return (struct prefix){0};
}

/* Returns what is to be a layer of its own, or an empty prefix if all the directives are to be in one. */
static struct prefix choose_prefix(struct update *update) {
    const struct analysis_request *request = update->setup->request;
    if (request->shared_directives || is_stored(update, update->preamble)) return (struct prefix){0};
    struct prefix prefix = stored_prefix(update);
    if (prefix.hash || request->detail != DETAIL_EDITOR) return prefix;
    prefix_list prefixes = list_prefixes(update);
    const struct prefix *common = prefix_shared_with_siblings(update->setup, &prefixes);
    bool is_part =
        common && (common->enclosing.count || common->preamble.directives.count < update->preamble->directives.count);
    return is_part ? *common : (struct prefix){0};
}

/* A file keeps to its prefix when a longer one is stored, since a change would rebuild all that stands on it. */
static struct prefix recall_prefix(struct update *update) {
    prefix_list prefixes = update->precompiled->prefix_hash ? list_prefixes(update) : (prefix_list){0};
    array_each (prefix, &prefixes)
        if (prefix->hash == update->precompiled->prefix_hash) return *prefix;
    return (struct prefix){0};
}

/* Returns false if the file must do without the prefix. */
static bool hoist(struct update *update, const struct prefix *prefix) {
    struct precompiled *precompiled = update->precompiled;
    struct header_layer *layer = &precompiled->includes[0];
    struct recipe recipe = includes_recipe(update, prefix->preamble, 0);
    bool is_there = layer_obtain(&recipe, layer);
    facts_free(recipe.failure);
    if (!is_there) return false;
    uint64_t version = layer_version(layer);
    array_each (header, &prefix->enclosing)
        version = hash_string(hash_string(version, header->path), header->guard ? header->guard : "");
    if (version != precompiled->hoisted_version && !prefix_can_be_hoisted(prefix, layer->facts, update->setup->request))
        return false;
    precompiled->hoisted_version = version;
    preamble_hoist(update->preamble, &prefix->preamble);
    return true;
}

/* Returns the first directive that the layers cannot have, or SIZE_MAX if they cover the whole preamble. */
static size_t try_includes(struct update *update) {
    struct precompiled *precompiled = update->precompiled;
    struct preamble *preamble = update->preamble;
    uint64_t key = includes_recipe(update, *preamble, 0).key, last_key = precompiled->includes_key;
    precompiled->includes_key = key;
    for (size_t index = 0; index < COUNT_OF(precompiled->cuts); index++)
        if (precompiled->cuts[index].key == cut_key(update)) {
            precompiled->includes_key = last_key;
            return precompiled->cuts[index].directive;
        }
    struct prefix prefix = key == last_key ? recall_prefix(update) : choose_prefix(update);
    if (prefix.enclosing.count && !hoist(update, &prefix)) prefix = (struct prefix){0};
    precompiled->prefix_hash = prefix.hash;
    size_t shared = prefix.preamble.directives.count;
    struct header_layer *first = &precompiled->includes[0];
    size_t cut = prefix.enclosing.count
                     ? cut_for_live_files(update, first)
                     : try_layer(update, includes_recipe(update, shared ? prefix.preamble : *preamble, 0), first);
    if (shared && cut == SIZE_MAX) {
        struct recipe rest = includes_recipe(update, *preamble, shared);
        if (update->setup->request->detail == DETAIL_EDITOR || store_has(rest.key))
            return try_layer(update, rest, &precompiled->includes[1]);
        preamble_cut_before(preamble, shared);
    }
    layer_release(&precompiled->includes[1]);
    return cut;
}

/* An editor will ask again and again. For anyone else, a layer that only this file uses costs more than it saves. */
static bool keep_what_is_shared(struct update *update) {
    const struct analysis_request *request = update->setup->request;
    if (request->detail == DETAIL_EDITOR) return true;
    struct recipe whole = includes_recipe(update, *update->preamble, 0);
    if (layer_find(&whole, &update->precompiled->includes[0])) return true;
    if (!request->shared_directives) return stored_prefix(update).hash != 0;
    preamble_cut_before(update->preamble, request->shared_directives);
    return update->preamble->directives.count > 0;
}

/* A sketch does not wait for a prelude to be compiled with its bodies: its first layer holds that too. */
static bool does_without_prelude(struct update *update) {
    const struct precompiled *precompiled = update->precompiled;
    if (!update->setup->is_for_sketch || precompiled->prelude.facts || !update->preamble->directives.count)
        return false;
    return precompiled->includes[0].facts || !store_has(prelude_recipe(update, ARGUMENTS_PRELUDE).key) ||
           is_stored(update, update->preamble) || stored_prefix(update).hash;
}

void precompiled_update(struct precompiled *precompiled, const struct pass_setup *setup, struct preamble *preamble) {
    static const struct preamble nothing;
    struct update update = {.precompiled = precompiled, setup, preamble};
    preamble_hoist(preamble, &nothing);
    preamble_resolve(preamble, setup->request);
    bool is_wanted = (does_without_prelude(&update) || update_prelude(&update)) &&
                     (preamble->directives.count || setup->target.build->forced_includes.count) &&
                     keep_what_is_shared(&update);
    for (size_t cut; is_wanted && (cut = try_includes(&update)) != SIZE_MAX;) {
        preamble_hoist(preamble, &nothing);
        preamble_cut_before(preamble, cut);
        is_wanted = preamble->directives.count > 0;
    }
    if (!is_wanted) {
        layer_release(&precompiled->includes[1]);
        layer_release(&precompiled->includes[0]);
        preamble_cut_before(preamble, 0);
    }
    arena_release(&update.arena);
}

bool precompiled_leave_out(struct precompiled *precompiled, const struct pass_setup *setup, struct preamble *preamble,
                           struct place place) {
    if (!precompiled->includes[0].facts) return false;
    const struct facts *facts = precompiled_top(precompiled)->facts;
    if (!facts_file(facts, place.file)) return false;
    struct update update = {.precompiled = precompiled, setup, preamble};
    remember_cut(&update, directive_leading_to(&update, facts, place));
    precompiled_update(precompiled, setup, preamble);
    return true;
}

const struct header_layer *precompiled_top(const struct precompiled *precompiled) {
    if (precompiled->includes[0].facts) return &precompiled->includes[precompiled->includes[1].facts != NULL];
    return precompiled->prelude.facts ? &precompiled->prelude : NULL;
}

struct excerpts precompiled_excerpts(struct arena *arena, const struct precompiled *precompiled,
                                     const struct preamble *preamble) {
    struct excerpts excerpts = preamble_excerpts(arena, preamble);
    if (excerpts.parts.count && precompiled->includes[0].facts)
        excerpts.path = facts_file(precompiled_top(precompiled)->facts, PREAMBLE_FILE)->path;
    return excerpts;
}

void precompiled_discard(struct precompiled *precompiled) {
    const struct header_layer *layers[] = {&precompiled->includes[1], &precompiled->includes[0], &precompiled->prelude};
    for (size_t index = 0; index < COUNT_OF(layers); index++)
        if (layers[index]->facts) store_remove(layers[index]->key);
    precompiled_release(precompiled);
}

void precompiled_release(struct precompiled *precompiled) {
    layer_release(&precompiled->includes[1]);
    layer_release(&precompiled->includes[0]);
    layer_release(&precompiled->prelude);
    *precompiled = (struct precompiled){0};
}
