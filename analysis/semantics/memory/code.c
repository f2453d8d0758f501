/* Pointers to functions, each of which may be any of a few, as an entry in a table of kernels is. */
#include "analysis/semantics/memory/interpreter.h"

enum { MOST_FUNCTIONS = 64 };

static bool has_function(const function_keys *functions, fact_key key) {
    array_each (each, functions)
        if (*each == key) return true;
    return false;
}

struct pointer join_code(struct frame *frame, struct pointer one, struct pointer other) {
    function_keys functions = one.object->functions;
    functions.capacity = 0; /* The list is shared, so the first push must copy it. */
    array_each (key, &other.object->functions)
        if (!has_function(&functions, *key)) array_push(frame->arena, &functions, *key);
    if (functions.count == one.object->functions.count) return one;
    if (functions.count > MOST_FUNCTIONS) return (struct pointer){0};
    struct pointer either = new_object(frame, one.object->memory);
    either.object->functions = functions;
    return either;
}

static bool keeps_first_value(struct mapping *mapping, fact_key key) {
    return facts_variable(mapping->programs[PASS_HOST]->facts, key)->is_const || !is_named_on_host(mapping, key);
}

struct pointer code_in_global(struct frame *frame, const struct object *global, uint64_t slot) {
    const struct summary *summary = summary_of(frame, initializer_of(frame->mapping, frame->pass, global->key));
    if (!summary) return (struct pointer){0};
    array_each (item, &summary->outputs) {
        const struct cell *cell = *item;
        const struct object *code = cell->at_exits.object;
        if (cell->object->key != global->key || cell->slot != slot || !code || !code->functions.count ||
            !keeps_first_value(frame->mapping, global->key))
            continue;
        struct pointer copy = new_object(frame, code->memory);
        copy.object->functions = code->functions;
        return copy;
    }
    return (struct pointer){0};
}

void apply_needs_of_code(struct frame *frame, const struct object *code, struct call call) {
    size_t mark = frame->path_needs.count;
    ARRAY(struct alternative) alternatives = {0};
    frame->collects_needs = true;
    array_each (key, &code->functions) {
        struct callee callee = function_with(frame->mapping, *key);
        const struct summary *summary = summary_of(frame, callee);
        call.callee = callee.node;
        if (summary) apply_needs(frame, &call, summary, false);
        array_push(&frame->scratch, &alternatives, take_alternative(frame, mark));
    }
    frame->collects_needs = false;
    if (!alternatives.count) return;
    array_each (need, &array_last(&alternatives)->needs) array_push(&frame->scratch, &frame->path_needs, *need);
    for (size_t index = alternatives.count - 1; index-- > 0;) merge_alternative(frame, alternatives.items[index]);
    path_needs shared = take_alternative(frame, mark).needs;
    array_each (need, &shared) require(frame, need->pointer, need->need, need->site);
}
