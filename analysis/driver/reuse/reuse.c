#include "analysis/driver/reuse/reuse.h"

#include "analysis/ir/traverse.h"
#include "support/lexer.h"

static const struct function *edited_function(const struct facts *full, struct text_change change) {
    array_each (item, &full->functions) {
        struct place body = (*item)->body;
        if ((*item)->is_self_contained && is_inside(change, body))
            return change_leaves_body(full, change, body) ? NULL : *item;
    }
    return NULL;
}

bool change_is_contained(const struct facts *full, struct text_change change) {
    return is_unchanged(change) || edited_function(full, change);
}

/* Templates that are instantiated for a lambda depend on its type, though not on its body. */
static bool same_closure_type(const struct function *before, const struct function *after) {
    if (!before || !before->lambda) return true;
    const struct lambda *old = before->lambda, *new = after->lambda;
    if (before->specifiers != after->specifiers || old->call_type != new->call_type ||
        old->has_return_type != new->has_return_type || old->capture_default != new->capture_default ||
        old->captures.count != new->captures.count)
        return false;
    for (size_t index = 0; index < old->captures.count; index++)
        if (!equals(old->captures.items[index].type->spelling, new->captures.items[index].type->spelling)) return false;
    return true;
}

static bool error_recurs(const struct facts *fresh, const struct parser_error *error, struct text_change change) {
    uint32_t begin = error->place.file == change.file ? moved(change, error->place.begin) : error->place.begin;
    array_each (other, &fresh->errors)
        if (other->place.file == error->place.file && other->place.begin == begin && other->kind == error->kind)
            return true;
    return false;
}

static bool other_errors_recur(const struct facts *fresh, const struct facts *full, struct text_change change,
                               struct place edited_body) {
    array_each (error, &full->errors)
        if (!place_contains(edited_body, error->place) && !error_recurs(fresh, error, change)) return false;
    return true;
}

/* A body that gains or loses a `__COUNTER__`, for one, changes the text of all that follows it. */
static bool bodies_stand_alone(const struct facts *fresh, const struct facts *full) {
    return fresh->counter == full->counter && fresh->has_unmatched_pop == full->has_unmatched_pop &&
           !fresh->has_listed_templates && !full->has_listed_templates;
}

static bool change_stayed_contained(const struct facts *fresh, const struct facts *full, struct text_change change) {
    struct place body = {0};
    if (!bodies_stand_alone(fresh, full)) return false;
    if (!is_unchanged(change)) {
        const struct function *before = edited_function(full, change);
        const struct function *after = before ? facts_function(fresh, before->key) : NULL;
        if (!after || !after->is_self_contained || after->body.end != moved(change, before->body.end)) return false;
        /* An error in a template can take its instantiations with it. */
        if (is_pattern(after) && (before->is_damaged || after->is_damaged)) return false;
        body = before->body;
    }
    array_each (function, &fresh->functions)
        if ((*function)->lambda && !same_closure_type(facts_function(full, (*function)->key), *function)) return false;
    return other_errors_recur(fresh, full, change, body);
}

struct copier {
    struct traversal traversal;
    struct facts *fresh;
    const struct facts *full;
    struct text_change change;
    bool is_exact, restores_bodies;
    const struct function *original, *copy; /* of the function that is being copied */
};

static void *copy_block(struct traversal *traversal, const void *block, size_t size) {
    return arena_copy(&((struct copier *)traversal)->fresh->arena, block, size ? size : strlen(block));
}

static void move_place(struct traversal *traversal, struct place *place) {
    struct copier *copier = (struct copier *)traversal;
    if (place->file != copier->change.file) return;
    uint32_t length = place->end - place->begin;
    bool ends_before = place->end <= copier->change.begin;
    place->begin = moved(copier->change, place->begin);
    place->end = ends_before ? place->begin + length : moved(copier->change, place->end);
}

/* Unless the edit is inside the function, only a place outside it can change. */
static void move_relative_place(struct traversal *traversal, struct relative_place *relative) {
    struct copier *copier = (struct copier *)traversal;
    struct place place = place_in(copier->original, *relative);
    move_place(traversal, &place);
    *relative = relative_to(copier->copy, place);
}

static struct copier copier_between(const struct facts *full, struct facts *fresh, struct text_change change) {
    return (struct copier){{copy_block, move_place, move_relative_place}, fresh, full, change, .is_exact = true};
}

/* Guesses at an instantiation whose template was edited. It keeps what it did on the other lines, and on the edited
 * ones gets the calls that depend on no parameter. */
static void patch_from_template(struct copier *copier, struct function *function) {
    struct text_change change = copier->change;
    struct place lines = {change.file, line_start(change.before, change.begin),
                          moved(change, line_end(change.before, change.old_end)) + 1, false};
    size_t kept = 0;
    array_each (use, &function->uses)
        if (!place_contains(lines, place_in(function, use->site))) function->uses.items[kept++] = *use;
    function->uses.count = kept;
    /* The uses have new numbers now, so the operations can no longer point to them. */
    if (function->lowered_body)
        array_each (operation, &function->lowered_body->operations) operation->use = 0;
    const struct function *pattern = facts_function(copier->fresh, function->pattern);
    if (!pattern) return;
    array_each (use, &pattern->uses) {
        if (use->kind != USE_CALL || use->call.is_dependent || use->in_if_constexpr ||
            !place_contains(lines, place_in(pattern, use->site)))
            continue;
        struct use copy = *use;
        copy.place = relative_to(function, place_in(pattern, use->place));
        copy.site = relative_to(function, place_in(pattern, use->site));
        copy.expression = relative_to(function, place_in(pattern, use->expression));
        copy.call.arguments.count = 0;
        array_push(&copier->fresh->arena, &function->uses, copy);
    }
}

static struct function *replace_function(struct copier *copier, const struct function *old) {
    struct function *copy = map_get(&copier->fresh->functions_by_key, &old->key, sizeof old->key);
    if (copy) {
        /* The copying may have visited the function already, while it had no uses. */
        *copy = *old;
        array_push(&copier->fresh->arena, &copier->fresh->functions, copy);
    } else {
        copy = facts_add_function(copier->fresh, old);
    }
    copier->original = old;
    copier->copy = copy;
    traverse_function(&copier->traversal, copy);
    return copy;
}

static void copy_function(struct copier *copier, fact_key key) {
    const struct function *known = facts_function(copier->fresh, key);
    /* The compiler writes a defaulted member's body only once it is used. */
    bool may_lack_body = known && (is_instantiation(known) || (copier->restores_bodies && is_defaulted(known)));
    if (!key || (known && (known->has_body || !may_lack_body))) return;
    const struct function *old = facts_function(copier->full, key);
    const struct function *pattern = old ? facts_function(copier->full, old->pattern) : NULL;
    bool is_edited = old && touches(copier->change, old->extent) &&
                     !(pattern && pattern->is_self_contained && is_inside(copier->change, pattern->body));
    if (!old || is_edited) copier->is_exact = false;
    if (!old || (known && !old->has_body) || (is_edited && !is_inside(copier->change, old->body))) return;
    struct function *copy = replace_function(copier, old);
    if (is_edited) patch_from_template(copier, copy);
}

static void replace_variable(struct copier *copier, const struct variable *old) {
    struct variable *copy = map_get(&copier->fresh->variables_by_key, &old->key, sizeof old->key);
    if (copy) *copy = *old;
    traverse_variable(&copier->traversal, copy ? copy : facts_add_variable(copier->fresh, old));
    copy_function(copier, old->initializer);
}

static void copy_variable(struct copier *copier, fact_key key) {
    const struct variable *old = facts_variable(copier->full, key);
    const struct variable *known = facts_variable(copier->fresh, key);
    /* Only a full parse instantiates the initializer of a class template's static member. */
    if (old && (!known || (old->scope == SCOPE_CLASS && old->initializer && !known->initializer)))
        replace_variable(copier, old);
}

static void copy_what_it_uses(struct copier *copier, const struct function *function) {
    if (function->pattern) copy_function(copier, function->pattern);
    array_each (use, &function->uses) {
        if (use->kind == USE_VARIABLE) copy_variable(copier, use->target);
        if (is_among(use, FUNCTION_USES) && (!is_pattern(function) || copier->restores_bodies))
            copy_function(copier, use->target);
    }
}

static void drop_repeats(struct facts *facts) {
    struct map seen = {0};
    size_t kept = 0;
    array_each (function, &facts->functions)
        if (map_first_sight(&facts->arena, &seen, &(*function)->key, sizeof(fact_key)))
            facts->functions.items[kept++] = *function;
    facts->functions.count = kept;
}

static void copy_variables_of_instantiations(struct copier *copier) {
    array_each (variable, &copier->full->variables) {
        const struct function *owner = facts_function(copier->fresh, (*variable)->owner);
        if (owner && is_instantiation(owner) && !touches(copier->change, (*variable)->place))
            copy_variable(copier, (*variable)->key);
    }
}

/* A layer may ask for an instantiation that only the end of the unit makes. */
static bool was_asked_for_by_headers(const struct copier *copier, const struct function *old) {
    return old->has_body && facts_function(headers_under(copier->fresh), old->key);
}

static bool copy_instantiations(struct copier *copier) {
    struct facts *fresh = copier->fresh;
    array_each (file, &copier->full->files)
        if (!facts_file(fresh, (*file)->key)) traverse_file(&copier->traversal, facts_add_file(fresh, *file));
    array_each (old, &copier->full->functions)
        if ((*old)->template_role == EXPLICIT_INSTANTIATION || was_asked_for_by_headers(copier, *old))
            copy_function(copier, (*old)->key);
    for (size_t next = 0; next < fresh->functions.count;) {
        while (next < fresh->functions.count) copy_what_it_uses(copier, fresh->functions.items[next++]);
        copy_variables_of_instantiations(copier);
    }
    drop_repeats(fresh);
    return copier->is_exact;
}

bool reuse_instantiations(struct facts *fresh, const struct facts *full, struct text_change change) {
    struct copier copier = copier_between(full, fresh, change);
    copier.is_exact = change_stayed_contained(fresh, full, change);
    return copy_instantiations(&copier);
}

static bool has_pragma_in(const struct facts *facts, struct place body) {
    array_each (pragma, &facts->pragmas)
        if (place_contains(body, pragma->place)) return true;
    return false;
}

/* An error stands alone if no other function's body can have led to it. */
static bool stands_alone(const struct parser_error *error) {
    array_each (note, &error->notes)
        if (note->role != NOTE_OTHER) return false;
    return error->kind == ERROR_OTHER;
}

/* Returns false if the errors of the unit's rest may have changed, or if cutting the rest off has made one. */
static bool copy_later_errors(struct copier *copier, const struct function *before, const struct function *after) {
    struct facts *fresh = copier->fresh;
    size_t expected = 0, found = 0;
    array_each (error, &fresh->errors) found += !place_contains(after->body, error->place);
    array_each (error, &copier->full->errors) {
        if (place_contains(before->body, error->place)) continue;
        if (error_recurs(fresh, error, copier->change)) {
            expected++;
            continue;
        }
        if (!stands_alone(error)) return false;
        array_push(&fresh->arena, &fresh->errors, *error);
        traverse_error(&copier->traversal, array_last(&fresh->errors));
    }
    return found == expected;
}

/* A function is written out if its own text makes it, and not some use of it. */
static bool is_written_out(const struct facts *full, const struct function *function) {
    const struct function *around = facts_function(full, function->enclosing);
    const struct variable *variable = facts_variable(full, function->enclosing);
    if (variable) around = facts_function(full, variable->owner);
    return !is_instantiation(function) && !is_implicit(function) && !(around && is_instantiation(around));
}

/* Returns false if the edited text is more than one function, as in a header that is included twice. */
static bool copy_all_but(struct copier *copier, const struct function *edited) {
    array_each (item, &copier->full->functions) {
        const struct function *old = *item, *known = facts_function(copier->fresh, old->key);
        if (old == edited || place_contains(edited->body, old->place) || !is_written_out(copier->full, old)) continue;
        if (touches(copier->change, old->extent)) return false;
        if (!known || !known->has_body || old->has_body) replace_function(copier, old);
    }
    array_each (old, &copier->full->variables) {
        const struct function *owner = facts_function(copier->full, (*old)->owner);
        if (!place_contains(edited->extent, (*old)->place) && !(owner && is_instantiation(owner)))
            replace_variable(copier, *old);
    }
    copier->fresh->pragmas.count = 0;
    array_each (pragma, &copier->full->pragmas) {
        array_push(&copier->fresh->arena, &copier->fresh->pragmas, *pragma);
        move_place(&copier->traversal, &array_last(&copier->fresh->pragmas)->place);
    }
    return true;
}

bool reuse_rest_of_unit(struct facts *fresh, const struct facts *full, struct text_change change) {
    const struct function *before = edited_function(full, change);
    const struct function *after = before ? facts_function(fresh, before->key) : NULL;
    if (!after || after->declarations.count != before->declarations.count || full->closure_questions.count ||
        fresh->closure_questions.count || has_pragma_in(full, before->body) || has_pragma_in(fresh, after->body))
        return false;
    struct copier copier = copier_between(full, fresh, change);
    copier.restores_bodies = true;
    return copy_later_errors(&copier, before, after) && change_stayed_contained(fresh, full, change) &&
           copy_all_but(&copier, before) && copy_instantiations(&copier);
}

static bool is_in_blanked_body(const struct blanking *blanking, struct place place) {
    array_each (function, &blanking->blanked)
        if (place_contains((*function)->body, place)) return true;
    return false;
}

/* Restores the variables of the functions that have been copied, and the initializers of all variables. */
static void restore_variables(struct copier *copier, const struct blanking *blanking, size_t first_copy) {
    struct arena scratch = {0};
    struct map copied = {0};
    for (size_t index = first_copy; index < copier->fresh->functions.count; index++)
        *map_slot(&scratch, &copied, &copier->fresh->functions.items[index]->key, sizeof(fact_key)) = copier;
    array_each (item, &copier->full->variables) {
        const struct variable *variable = *item;
        if (map_get(&copied, &variable->owner, sizeof variable->owner) || is_in_blanked_body(blanking, variable->place))
            copy_variable(copier, variable->key);
        if (variable->initializer && facts_variable(copier->fresh, variable->key))
            copy_function(copier, facts_variable(copier->fresh, variable->key)->initializer);
    }
    arena_release(&scratch);
}

/* Returns whether clang may have put the function's body off to the end of the unit. It does so for virtual members,
 * and for an instantiation that a layer asked for before the unit defined its template. */
static bool may_wait_for_end(const struct facts *fresh, const struct function *function) {
    if (!function || function->has_body) return false;
    const struct function *pattern = map_get(&fresh->functions_by_key, &function->pattern, sizeof(fact_key));
    return function->is_virtual || (pattern && pattern->has_body);
}

static void restore_end_of_unit(struct copier *copier) {
    struct facts *fresh = copier->fresh;
    for (size_t index = 0, count = fresh->functions.count; index < count; index++) {
        const struct function *function = fresh->functions.items[index];
        array_each (use, &function->uses)
            if (!is_pattern(function) && is_among(use, FUNCTION_USES) && is_evaluated(use) &&
                may_wait_for_end(fresh, facts_function(fresh, use->target)))
                copy_function(copier, use->target);
    }
    array_each (old, &copier->full->functions)
        if (was_asked_for_by_headers(copier, *old)) copy_function(copier, (*old)->key);
}

bool reuse_bodies(struct facts *fresh, const struct facts *full, struct text_change change,
                  const struct blanking *blanking) {
    if (!edit_stayed_inside(blanking, change, fresh) || !bodies_stand_alone(fresh, full) ||
        !other_errors_recur(fresh, full, change, blanking->edited->body))
        return false;
    struct copier copier = copier_between(full, fresh, change);
    copier.restores_bodies = true;
    size_t first_copy = fresh->functions.count;
    restore_end_of_unit(&copier);
    array_each (function, &blanking->blanked) {
        if (!facts_function(fresh, (*function)->key)) return false;
        replace_function(&copier, *function);
    }
    /* The blanked bodies also held lambdas, and the initializers of static variables. */
    array_each (function, &full->functions)
        if (is_in_blanked_body(blanking, (*function)->place)) replace_function(&copier, *function);
    for (size_t next = first_copy; next < fresh->functions.count;) {
        while (next < fresh->functions.count) copy_what_it_uses(&copier, fresh->functions.items[next++]);
        restore_variables(&copier, blanking, first_copy);
    }
    drop_repeats(fresh);
    return copier.is_exact;
}
