/* The side of a member or a global variable, from all the stores to it in any order. This serves where the flow of a
 * function does not tell, as for a member in a method, or after a call into unknown code.
 *
 * A copy of a whole object is no store, since each member gets what the same member had. An address that is lost from
 * sight counts as a store of unknown memory. */
#include "analysis/semantics/memory/interpreter.h"

enum { MOST_SOURCES = 32 };

static struct store_set *store_set_of(struct mapping *mapping, const struct function *function,
                                      const struct named_pointer *named) {
    void **slot = map_slot(mapping->arena, &mapping->store_sets, &named->key, sizeof named->key);
    if (!*slot) {
        struct store_set *set = *slot = arena_new(mapping->arena, struct store_set);
        set->named = named;
        set->contents = (struct memory){MEMORY_ELSEWHERE, SOURCE_STORED, place_in(function, named->place), named->name,
                                        .giver.stores = set};
        array_push(mapping->arena, &mapping->map.store_sets, set);
    }
    struct store_set *set = *slot;
    set->is_unknown |= named->is_overwritten;
    return set;
}

void find_store_sets(struct frame *frame) {
    array_push(&frame->scratch, &frame->store_sets, NULL);
    array_each (named, &frame->body->named_pointers)
        array_push(&frame->scratch, &frame->store_sets, store_set_of(frame->mapping, frame->node->function, named));
}

void lose_sight_of(struct pointer address) {
    if (address.stores) address.stores->is_unknown = true;
}

const struct memory *memory_of(struct pointer pointer) {
    const struct object *object = pointer.object;
    if (object && object->memory.kind) return &object->memory;
    return object && object->loaded_from ? &object->loaded_from->contents : NULL;
}

void note_store(struct frame *frame, struct pointer address, struct pointer value) {
    struct store_set *set = address.stores;
    if (!set || set->is_unknown || value.is_null || frame->in_fixpoint_round) return;
    const struct memory *memory = memory_of(value);
    set->is_unknown = !memory;
    if (memory) array_push(frame->arena, &set->sources, memory);
}

struct pointer as_loaded_from(struct frame *frame, struct pointer value, struct store_set *set) {
    if (!set || value.is_null || value.stores) return value;
    if (!value.object) {
        void **slot = map_slot(&frame->scratch, &frame->stored_objects, &set->named->key, sizeof(fact_key));
        if (!*slot) *slot = new_object(frame, (struct memory){.source = SOURCE_STORED}).object;
        value.object = *slot;
        value.object->is_vague = true;
    }
    if (!value.object->loaded_from) value.object->loaded_from = set;
    return value;
}

/* Any file may call a function that this one has no use for, such as an inline setter for both sides. */
static void distrust_body(struct mapping *mapping, const struct function *function) {
    const struct body *body = function->lowered_body;
    for (value_id number = 1; number <= body->operations.count && body->named_pointers.count; number++) {
        const struct operation *operation = operation_at(body, number);
        if (!may_name_pointer(operation->opcode) || !operation->named_pointer) continue;
        struct store_set *set =
            store_set_of(mapping, function, &body->named_pointers.items[operation->named_pointer - 1]);
        set->is_unknown |=
            number == body->operations.count || operation[1].opcode != OP_LOAD || operation[1].a != number;
    }
}

static bool is_interpreted(const struct mapping *mapping, const struct function *function) {
    return map_get(&mapping->summaries[PASS_HOST], &function->key, sizeof(fact_key)) ||
           map_get(&mapping->summaries[PASS_DEVICE], &function->key, sizeof(fact_key));
}

/* What the functions of a unit show of the stores that were not interpreted. */
struct unseen_code {
    struct map classes; /* by key, those that have a method in another file, or are given to a function there */
    bool has_main, calls_other_file;
    bool is_lost; /* the parser has lost some code */
};

static struct unseen_code survey_unseen_code(struct mapping *mapping) {
    struct unseen_code unseen = {.is_lost = mapping->programs[PASS_HOST]->facts->is_supposed};
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        array_each (node, &mapping->programs[pass]->nodes) {
            const struct function *function = (*node)->function;
            unseen.is_lost |= (*node)->is_users && (function->is_damaged || function->has_gap);
            if (function->lowered_body && !is_interpreted(mapping, function)) distrust_body(mapping, function);
            if (!function->link_name) continue;
            unseen.has_main |= function->has_body && equals(function->link_name, "main");
            unseen.calls_other_file |=
                !function->has_body && (is_reached(*node, REACH_HOST) || is_reached(*node, REACH_DEVICE));
            if (!function->has_body && function->kind != FUNCTION_FREE)
                map_first_sight(mapping->arena, &unseen.classes, &function->operand_class, sizeof(fact_key));
        }
    array_each (shared, &mapping->map.shared_classes)
        map_first_sight(mapping->arena, &unseen.classes, &shared->class, sizeof shared->class);
    return unseen;
}

static bool is_open(const struct mapping *mapping, const struct unseen_code *unseen, const struct store_set *set) {
    const struct named_pointer *named = set->named;
    bool is_in_source = set->contents.place.file == mapping->unit.source;
    /* Such a file is a whole program, as far as can be told with no link. */
    if (!mapping->unit.is_linked && unseen->has_main && !unseen->calls_other_file) return false;
    if (named->class && map_get(&unseen->classes, &named->class, sizeof named->class)) return true;
    if (named->visibility != VISIBLE_TO_LINKER) return named->visibility == VISIBLE_WITH_CLASS && !is_in_source;
    /* With no link to ask, a variable that no header declares is the file's own if that calls no other. */
    const struct variable *variable = facts_variable(mapping->programs[PASS_HOST]->facts, named->key);
    return mapping->unit.is_linked || unseen->calls_other_file || !is_in_source || !variable ||
           variable->form != VARIABLE_DEFINED;
}

static void add_source(struct arena *arena, struct store_set *set, const struct memory *memory) {
    array_each (source, &set->sources)
        if ((*source)->kind == memory->kind && (*source)->giver.function == memory->giver.function &&
            (*source)->giver.stores == memory->giver.stores && (*source)->giver.input == memory->giver.input &&
            (*source)->giver.path == memory->giver.path)
            return;
    set->is_unknown |=
        !(is_data(memory->kind) || memory->kind == MEMORY_ELSEWHERE) || set->sources.count == MOST_SOURCES;
    if (!set->is_unknown && memory != &set->contents) array_push(arena, &set->sources, memory);
}

/* Adds the sources of the members and variables that are assigned to this one, at any remove. */
static void add_assigned_sources(struct arena *arena, struct store_set *set) {
    for (size_t index = 0; index < set->sources.count && !set->is_unknown; index++) {
        const struct store_set *assigned = set->sources.items[index]->giver.stores;
        if (!assigned) continue;
        set->is_unknown |= assigned->is_unknown;
        set->may_be_pinned |= assigned->may_be_pinned;
        array_each (source, &assigned->sources) add_source(arena, set, *source);
    }
}

void settle_store_sets(struct mapping *mapping) {
    struct unseen_code unseen = survey_unseen_code(mapping);
    array_each (item, &mapping->map.store_sets) {
        struct store_set *set = *item;
        set->is_open = is_open(mapping, &unseen, set);
        set->is_unknown |= unseen.is_lost || !is_users_place(mapping->programs[PASS_HOST]->facts,
                                                             mapping->unit.ownership, set->contents.place);
        set->may_be_pinned |= mapping->registers_memory;
        memory_list stored = set->sources;
        set->sources = (memory_list){0};
        array_each (memory, &stored) add_source(mapping->arena, set, *memory);
    }
    array_each (set, &mapping->map.store_sets) add_assigned_sources(mapping->arena, *set);
    array_each (item, &mapping->map.store_sets) {
        struct store_set *set = *item;
        array_retain(source, &set->sources, !(*source)->giver.stores || (*source)->giver.stores->is_open);
    }
}

const struct memory *stored_memory(const struct store_set *set) {
    const struct memory *known = NULL;
    array_each (source, &set->sources) {
        if ((*source)->kind == MEMORY_ELSEWHERE) continue;
        if (known) return NULL;
        known = *source;
    }
    bool is_unknown = set->is_unknown || (known && known->kind == MEMORY_HOST && set->may_be_pinned);
    return is_unknown ? NULL : known;
}

bool depends_on_other_files(const struct store_set *set) {
    bool has_known_source = false, has_other_source = set->is_open;
    array_each (source, &set->sources) {
        has_known_source |= (*source)->kind != MEMORY_ELSEWHERE;
        has_other_source |= (*source)->kind == MEMORY_ELSEWHERE;
    }
    return has_other_source && !set->is_unknown && (!has_known_source || stored_memory(set));
}
