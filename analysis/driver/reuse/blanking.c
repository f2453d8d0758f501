#include "analysis/driver/reuse/blanking.h"

#include "support/directive.h"

bool change_leaves_body(const struct facts *full, struct text_change change, struct place body) {
    if (change.may_reach_beyond || body_changes_macros(change.before, body)) return true;
    /* Code outside any function has no extent, and may be anywhere. */
    array_each (function, &full->functions)
        if (change.moves_lines && (*function)->depends_on_line &&
            (!(*function)->extent.file || (*function)->extent.begin >= body.end))
            return true;
    return false;
}

const struct function *opaque_function_around(const struct facts *full, struct text_change change) {
    const struct function *outermost = NULL;
    array_each (function, &full->functions)
        if (is_inside(change, (*function)->body) && !is_instantiation(*function) &&
            (!outermost || (*function)->body.begin < outermost->body.begin))
            outermost = *function;
    if (!outermost || !has_opaque_body(outermost)) return NULL;
    return change_leaves_body(full, change, outermost->body) ? NULL : outermost;
}

static bool is_always_compiled(const struct function *function) {
    return function->template_role == NO_TEMPLATE && !is_discardable(function);
}

/* Collects the functions that lead to the edited one, and so have it instantiated or compiled for their side. */
static struct map find_callers(struct arena *arena, const struct facts *full, const struct function *edited) {
    struct map callers = {0}, found = {0};
    function_list queue = {0};
    if (is_always_compiled(edited)) return found;
    array_each (function, &full->functions) {
        if (place_contains(edited->extent, (*function)->place)) array_push(arena, &queue, *function);
        array_each (use, &(*function)->uses) {
            if (!is_among(use, FUNCTION_USES)) continue;
            void **slot = map_slot(arena, &callers, &use->target, sizeof use->target);
            if (!*slot) *slot = arena_new(arena, function_list);
            array_push(arena, (function_list *)*slot, *function);
        }
    }
    for (size_t next = 0; next < queue.count; next++) {
        const function_list *users = map_get(&callers, &queue.items[next]->key, sizeof(fact_key));
        for (size_t index = 0; users && index < users->count; index++) {
            const struct function *user = users->items[index];
            void **slot = map_slot(arena, &found, &user->key, sizeof user->key);
            if (!*slot && !is_always_compiled(user)) array_push(arena, &queue, user);
            *slot = (void *)user;
        }
    }
    return found;
}

/* The parser reports errors and pragmas only as it reads the body. */
static bool has_errors_or_pragmas(const struct facts *full, struct place extent) {
    array_each (error, &full->errors) {
        if (place_contains(extent, error->place)) return true;
        array_each (note, &error->notes)
            if (place_contains(extent, note->place)) return true;
    }
    array_each (pragma, &full->pragmas)
        if (place_contains(extent, pragma->place)) return true;
    return false;
}

static struct place body_now(const struct function *function, struct text_change change) {
    struct place body = function->body;
    if (body.file != change.file) return body;
    return (struct place){body.file, moved(change, body.begin), moved(change, body.end), false};
}

/* A body can be blanked if its braces are written out, and nothing in it changes how the text after it is read. */
static bool can_blank(struct text text, struct place body) {
    if (byte_at(text, body.begin) != '{' || byte_at(text, body.end - 1) != '}' || body_changes_macros(text, body))
        return false;
    long depth = 0;
    for (struct directive directive = {.end = body.begin}; next_directive(text_slice(text, 0, body.end), &directive);) {
        bool ends_branch = directive.kind == DIRECTIVE_ELSE || directive.kind == DIRECTIVE_ENDIF;
        if (!depth && (ends_branch || directive.kind == DIRECTIVE_ERROR)) return false;
        depth += nesting_change(directive.kind);
    }
    return depth == 0;
}

struct blanking plan_blanking(struct arena *arena, const struct facts *full, struct text_change change, fact_key unit,
                              struct text text) {
    struct blanking blanking = {.edited = full->has_listed_templates ? NULL : opaque_function_around(full, change)};
    if (!blanking.edited) return blanking;
    struct map callers = find_callers(arena, full, blanking.edited);
    array_each (item, &full->functions) {
        const struct function *function = *item;
        bool has_plain_body = function->is_self_contained && function->has_statements && function->body.file == unit;
        /* Whether a constructor or destructor is empty decides how clang treats a variable of its class. */
        if (!has_plain_body || function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR)
            continue;
        bool leads_to_edit = function == blanking.edited || map_get(&callers, &function->key, sizeof function->key);
        if (!leads_to_edit && !has_errors_or_pragmas(full, function->extent) &&
            can_blank(text, body_now(function, change)))
            array_push(arena, &blanking.blanked, function);
    }
    return blanking;
}

double share_left_by(const struct blanking *blanking, const struct facts *full) {
    struct arena arena = {0};
    struct map seen = {0};
    function_list queue = {0};
    size_t all = 0, left = 0;
    array_each (function, &blanking->blanked) map_first_sight(&arena, &seen, &(*function)->key, sizeof(fact_key));
    array_each (item, &full->functions) {
        const struct function *function = *item;
        all += function->has_body && is_instantiation(function);
        bool is_root = function->template_role == NO_TEMPLATE || function->template_role == EXPLICIT_INSTANTIATION;
        if (is_root && !function->enclosing && map_first_sight(&arena, &seen, &function->key, sizeof(fact_key)))
            array_push(&arena, &queue, function);
    }
    for (size_t next = 0; next < queue.count; next++) {
        const struct function *function = queue.items[next];
        left += function->has_body && is_instantiation(function);
        array_each (use, &function->uses) {
            const struct function *target = map_get(&full->functions_by_key, &use->target, sizeof(fact_key));
            if (target && map_first_sight(&arena, &seen, &target->key, sizeof(fact_key)))
                array_push(&arena, &queue, target);
        }
    }
    arena_release(&arena);
    return all ? (double)left / (double)all : 0;
}

void blank_bodies(const struct blanking *blanking, struct text_change change, char *bytes) {
    array_each (function, &blanking->blanked) {
        struct place body = body_now(*function, change);
        for (uint32_t at = body.begin + 1; at + 1 < body.end; at++)
            if (bytes[at] != '\n' && bytes[at] != '\r') bytes[at] = ' ';
    }
}

bool edit_stayed_inside(const struct blanking *blanking, struct text_change change, const struct facts *facts) {
    const struct function *after = facts_function(facts, blanking->edited->key);
    return after && after->body.end == moved(change, blanking->edited->body.end);
}
