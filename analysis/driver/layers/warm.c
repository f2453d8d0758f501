#include "analysis/driver/layers/warm.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/driver/reuse/text_change.h"
#include "analysis/frontend/arguments.h"
#include "support/buffer.h"
#include "support/directive.h"
#include "support/hash.h"

uint64_t interface_hash(const struct facts *facts, fact_key file, struct text text) {
    struct arena scratch = {0};
    struct map bodies = {0};
    array_each (item, &facts->functions) {
        struct function *function = *item;
        if (function->body.file == file && has_opaque_body(function) && !is_instantiation(function) &&
            byte_at(text, function->body.begin) == '{' && !body_changes_macros(text, function->body))
            *map_slot(&scratch, &bodies, &function->body.begin, sizeof(uint32_t)) = function;
    }
    uint64_t hash = 0;
    for (uint32_t at = skip_blanks(text, 0), end; at < text.length; at = skip_blanks(text, end)) {
        const struct function *function = map_get(&bodies, &at, sizeof at);
        end = function ? function->body.end : skip_token_or_directive(text, at);
        hash = hash_bytes(hash, text.bytes + at, function ? 1 : end - at);
    }
    arena_release(&scratch);
    return hash;
}

/* Returns false if the text includes a file, which could then not be included again. */
static bool find_changed_macros(struct arena *arena, struct text text, string_list *names) {
    for (struct directive directive = {0}; next_directive(text, &directive);) {
        if (is_inclusion(directive.kind)) return false;
        uint32_t name = directive.operand;
        if (changes_macro(directive.kind))
            array_push(arena, names, arena_copy(arena, text.bytes + name, identifier_end(text, name) - name));
    }
    return true;
}

/* A namespace does not keep such a function apart from the real one. */
static bool is_defined_with_c_linkage(const struct function *function) {
    return function->body.file && function->link_name && equals(function->link_name, unqualified_name(function));
}

struct text warm_text(struct arena *arena, const struct facts *facts, struct text remainder) {
    string_list macros = {0}, renamed = {0};
    /* The answers about the traits of the text's lambdas would stay declared. */
    if (facts->closure_questions.count || !find_changed_macros(arena, remainder, &macros)) return (struct text){"", 0};
    array_each (function, &facts->functions)
        if (is_defined_with_c_linkage(*function)) {
            array_push(arena, &renamed, (*function)->link_name);
            array_push(arena, &macros, (*function)->link_name);
        }
    struct buffer text = {0};
    array_each (name, &macros) buffer_format(&text, "#pragma push_macro(\"%s\")\n", *name);
    array_each (name, &renamed) buffer_format(&text, "#define %s __xspaced_warm_%s\n", *name, *name);
    buffer_add_string(&text, "namespace __xspaced_warm {\n");
    remainder = text_without_bom(remainder);
    buffer_add(&text, remainder.bytes, remainder.length);
    buffer_add_string(&text, "\n\n}\n");
    array_each (name, &macros) buffer_format(&text, "#pragma pop_macro(\"%s\")\n", *name);
    size_t length = text.length;
    return (struct text){buffer_finish(&text, arena), length};
}

static uint64_t record_key(const struct analysis_request *request, enum pass pass) {
    return hash_string(hash_string(hash_string(pass, "warm"), request->path), request->unit_path);
}

/* A file has one warm layer at a time, so its text is not in the key. */
static struct recipe warm_recipe(struct arena *arena, const struct pass_setup *setup,
                                 const struct header_layer *below) {
    struct recipe recipe = recipe_on(arena, setup, below, ARGUMENTS_INCLUDE_PATH);
    recipe.sees_project = false;
    recipe.unit.mode = UNIT_WARM;
    recipe.unit.path = EMBEDDED_ROOT "/warm.cu";
    recipe_seal(&recipe, record_key(setup->request, setup->target.pass));
    return recipe;
}

bool warm_build(struct warm *warm, const struct pass_setup *setup, const struct header_layer *below,
                const struct unit *base, struct text text) {
    struct arena arena = {0};
    struct recipe recipe = warm_recipe(&arena, setup, below);
    recipe.unit.text = text;
    recipe.unit.excerpts = base->excerpts;
    layer_release(&warm->layer);
    store_remove(recipe.key);
    bool is_built = layer_obtain(&recipe, &warm->layer);
    facts_free(recipe.failure);
    arena_release(&arena);
    return is_built;
}

static bool is_same_use(const struct use *one, const struct use *other) {
    return one->kind == other->kind && one->target == other->target && one->evaluation == other->evaluation &&
           one->constancy == other->constancy && one->is_dead == other->is_dead &&
           one->is_constant == other->is_constant;
}

static bool is_same_summary(const struct function *one, const struct function *other) {
    if (!other || one->has_body != other->has_body || one->specifiers != other->specifiers ||
        one->template_role != other->template_role || one->uses.count != other->uses.count)
        return false;
    for (size_t index = 0; index < one->uses.count; index++)
        if (!is_same_use(&one->uses.items[index], &other->uses.items[index])) return false;
    return true;
}

bool warm_is_proven(const struct facts *warmed, const struct facts *cold) {
    array_each (function, &cold->functions)
        if (!is_same_summary(*function, facts_function(warmed, (*function)->key))) return false;
    return warmed->errors.count == cold->errors.count;
}

struct record {
    uint64_t below, key, identity, interface;
    double cold_seconds;
};

void warm_publish(const struct warm *warm, const struct pass_setup *setup, const struct header_layer *below) {
    struct record record = {layer_version(below), warm->layer.key, warm->layer.identity, warm->interface,
                            warm->cold_seconds};
    store_put_record(setup->store, record_key(setup->request, setup->target.pass),
                     (struct text){(const char *)&record, sizeof record});
}

static const struct record *find_record(struct arena *arena, const struct analysis_request *request, enum pass pass) {
    struct text text;
    bool is_found = store_find_record(arena, record_key(request, pass), &text) && text.length == sizeof(struct record);
    return is_found ? (const void *)text.bytes : NULL;
}

void warm_update(struct warm *warm, const struct pass_setup *setup, const struct header_layer *below) {
    struct arena arena = {0};
    const struct record *record = find_record(&arena, setup->request, setup->target.pass);
    bool is_there = record && below && record->below == layer_version(below);
    if (is_there) {
        struct recipe recipe = warm_recipe(&arena, setup, below);
        is_there = layer_find(&recipe, &warm->layer) && warm->layer.identity == record->identity;
        warm->interface = record->interface;
        warm->cold_seconds = record->cold_seconds;
    }
    if (!is_there) layer_release(&warm->layer);
    arena_release(&arena);
}

void warm_discard(struct warm *warm) {
    if (warm->layer.facts) store_remove(warm->layer.key);
    layer_release(&warm->layer);
}
