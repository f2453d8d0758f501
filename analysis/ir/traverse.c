#include "analysis/ir/traverse.h"

#include <string.h>

static void *block(struct traversal *traversal, const void *bytes, size_t size) {
    return bytes ? traversal->on_block(traversal, bytes, size) : NULL;
}

static void string(struct traversal *traversal, const char **text) { *text = block(traversal, *text, 0); }

static void place(struct traversal *traversal, struct place *where) {
    if (traversal->on_place) traversal->on_place(traversal, where);
}

static void relative_place(struct traversal *traversal, struct relative_place *where) {
    if (traversal->on_relative_place) traversal->on_relative_place(traversal, where);
}

#define items_of(traversal, array)                                                                                     \
    do {                                                                                                               \
        (array)->items =                                                                                               \
            (array)->count ? block(traversal, (array)->items, (array)->count * sizeof *(array)->items) : NULL;         \
        (array)->capacity = 0;                                                                                         \
    } while (0)

static void unnameable(struct traversal *traversal, struct unnameable *type) {
    string(traversal, &type->type);
    place(traversal, &type->place);
}

static void type_facts(struct traversal *traversal, const struct type_facts **pointer) {
    struct type_facts *type = block(traversal, *pointer, sizeof *type);
    *pointer = type;
    if (!type) return;
    string(traversal, &type->spelling);
    string(traversal, &type->polymorphic);
    string(traversal, &type->long_double);
    place(traversal, &type->long_double_place);
    items_of(traversal, &type->layout);
    array_each (entry, &type->layout) {
        string(traversal, &entry->record);
        string(traversal, &entry->member);
        string(traversal, &entry->type);
        place(traversal, &entry->place);
    }
    items_of(traversal, &type->unnameables);
    array_each (part, &type->unnameables) unnameable(traversal, part);
}

static void lambda_facts(struct traversal *traversal, const struct lambda **pointer) {
    struct lambda *lambda = block(traversal, *pointer, sizeof *lambda);
    *pointer = lambda;
    if (!lambda) return;
    relative_place(traversal, &lambda->introducer);
    relative_place(traversal, &lambda->signature);
    items_of(traversal, &lambda->captures);
    array_each (capture, &lambda->captures) {
        string(traversal, &capture->name);
        relative_place(traversal, &capture->place);
        type_facts(traversal, &capture->type);
    }
    items_of(traversal, &lambda->unnameable_types);
    array_each (type, &lambda->unnameable_types) unnameable(traversal, type);
    items_of(traversal, &lambda->late_captures);
    array_each (capture, &lambda->late_captures) {
        string(traversal, &capture->name);
        relative_place(traversal, &capture->place);
    }
}

static void signature_facts(struct traversal *traversal, const struct signature **pointer) {
    struct signature *signature = block(traversal, *pointer, sizeof *signature);
    *pointer = signature;
    if (!signature) return;
    string(traversal, &signature->launch_bound);
    items_of(traversal, &signature->parameters);
    array_each (parameter, &signature->parameters) {
        string(traversal, &parameter->name);
        place(traversal, &parameter->place);
        type_facts(traversal, &parameter->type);
    }
    items_of(traversal, &signature->unnameable_arguments);
    array_each (argument, &signature->unnameable_arguments) unnameable(traversal, argument);
    items_of(traversal, &signature->unnameable_types);
    array_each (type, &signature->unnameable_types) unnameable(traversal, type);
}

static void half_cast_facts(struct traversal *traversal, const struct half_cast **pointer) {
    struct half_cast *cast = block(traversal, *pointer, sizeof *cast);
    *pointer = cast;
    if (!cast) return;
    string(traversal, &cast->from);
    string(traversal, &cast->to);
    string(traversal, &cast->intrinsic);
}

static void use_facts(struct traversal *traversal, struct use *use) {
    relative_place(traversal, &use->place);
    relative_place(traversal, &use->site);
    relative_place(traversal, &use->expression);
    if (use->kind == USE_SHARED_ALLOCATION || use->kind == USE_TYPE) type_facts(traversal, &use->type);
    if (use->kind == USE_HALF_CAST) half_cast_facts(traversal, &use->half_cast);
    if (use->kind == USE_INSTRUCTION) string(traversal, &use->instruction);
    if (use->kind == USE_GAP) string(traversal, &use->gap.cause);
    if (!is_among(use, CALLING_USES)) return;
    string(traversal, &use->call.member);
    items_of(traversal, &use->call.arguments);
    array_each (argument, &use->call.arguments) {
        relative_place(traversal, &argument->place);
        string(traversal, &argument->name);
    }
}

static void body_facts(struct traversal *traversal, const struct body **pointer) {
    struct body *body = block(traversal, *pointer, sizeof *body);
    *pointer = body;
    if (!body) return;
    items_of(traversal, &body->operations);
    array_each (operation, &body->operations) relative_place(traversal, &operation->place);
    items_of(traversal, &body->slots);
    items_of(traversal, &body->named_pointers);
    array_each (named, &body->named_pointers) {
        string(traversal, &named->name);
        relative_place(traversal, &named->place);
    }
}

void traverse_file(struct traversal *traversal, struct source_file *file) {
    string(traversal, &file->path);
    string(traversal, &file->included_as);
    string(traversal, &file->instantiations);
    string(traversal, &file->queries);
    place(traversal, &file->included_at);
}

void traverse_function(struct traversal *traversal, struct function *function) {
    string(traversal, &function->name);
    string(traversal, &function->link_name);
    string(traversal, &function->template_arguments);
    string(traversal, &function->holder);
    place(traversal, &function->place);
    place(traversal, &function->extent);
    place(traversal, &function->body);
    lambda_facts(traversal, &function->lambda);
    signature_facts(traversal, &function->signature);
    items_of(traversal, &function->overridden);
    items_of(traversal, &function->declarations);
    array_each (declaration, &function->declarations) {
        place(traversal, &declaration->name);
        place(traversal, &declaration->head);
        place(traversal, &declaration->kernel_attribute);
    }
    items_of(traversal, &function->conditions);
    items_of(traversal, &function->uses);
    array_each (use, &function->uses) use_facts(traversal, use);
    body_facts(traversal, &function->lowered_body);
}

void traverse_variable(struct traversal *traversal, struct variable *variable) {
    string(traversal, &variable->name);
    string(traversal, &variable->link_name);
    place(traversal, &variable->place);
    place(traversal, &variable->declaration);
    type_facts(traversal, &variable->type);
    place(traversal, &variable->space_change.place);
    items_of(traversal, &variable->unnameable_arguments);
    array_each (argument, &variable->unnameable_arguments) unnameable(traversal, argument);
}

void traverse_error(struct traversal *traversal, struct parser_error *error) {
    place(traversal, &error->place);
    place(traversal, &error->origin);
    string(traversal, &error->message);
    string(traversal, &error->subject);
    if (error->kind == ERROR_WRONG_SIDE_CALL) string(traversal, &error->wrong_side.member);
    string(traversal, &error->sought.name);
    string(traversal, &error->sought.types);
    items_of(traversal, &error->notes);
    array_each (note, &error->notes) {
        place(traversal, &note->place);
        string(traversal, &note->message);
    }
    if (error->kind != ERROR_HALF) return;
    string(traversal, &error->half.from);
    string(traversal, &error->half.to);
}

struct arena_traversal {
    struct traversal traversal;
    struct arena *arena;
};

static void *copy_to_arena(struct traversal *traversal, const void *bytes, size_t size) {
    return arena_copy(((struct arena_traversal *)traversal)->arena, bytes, size ? size : strlen(bytes));
}

void add_copy_of_error(struct facts *facts, const struct parser_error *error) {
    struct arena_traversal copier = {{.on_block = copy_to_arena}, &facts->arena};
    array_push(&facts->arena, &facts->errors, *error);
    traverse_error(&copier.traversal, array_last(&facts->errors));
}
