#include "analysis/diagnostics/wording/faults.h"

#include "analysis/compilers/libraries/names.h"
#include "analysis/diagnostics/wording/memory.h"
#include "analysis/diagnostics/wording/wording.h"

const char *fault_subject(const struct model *model, const struct memory_fault *fault) {
    const char *text = quoted_source(model, fault->place);
    if (fault->form == AT_CALL) return "a global pointer leads to";
    if (fault->form == AT_RETURN) return arena_format(model->arena, "%s leads to", text ? text : "the result");
    if (fault->form == AT_HOLDER)
        return arena_format(model->arena, "%s holds a pointer to",
                            fault->callee && fault->callee->lambda ? "this lambda"
                            : text                                 ? text
                                                                   : "this argument");
    bool is_object = fault->form == AT_ACCESS || fault->is_bound;
    return arena_format(model->arena, "%s %s", text ? text : "this", is_object ? "is in" : "points to");
}

static const char *verb_of(const struct need *need) {
    if (need->library) return need->touch == TOUCH_WRITE ? "writes to" : "uses";
    return need->touch == TOUCH_WRITE ? "writes to" : "reads";
}

/* Names the function that uses the memory. If that is a library's, it names the one that the user called. */
static const char *actor_of(const struct model *model, const struct memory_fault *fault) {
    if (!fault->need.node->is_users && fault->callee) return quoted(model, fault->callee);
    if (fault->need.library) return arena_format(model->arena, "'%s'", public_name(model, fault->need.library->name));
    return fault->need.node->space == SPACE_KERNEL ? describe(model, fault->need.node)
                                                   : quoted(model, fault->need.node);
}

static const char *virtual_table_message(const struct model *model, const struct memory_fault *fault) {
    const char *text = quoted_source(model, fault->place);
    return arena_format(
        model->arena, "%s %s that the host built, so its virtual table is the host's, and %s fails at %s",
        text ? text : "this", fault->form == AT_COPY ? "is copied from an object" : "leads to an object",
        actor_of(model, fault), fault->need.touch == TOUCH_CALL ? "a virtual call" : "its virtual base");
}

static const char *symbol_message(const struct model *model, const struct memory_fault *fault) {
    enum memory_source source = fault->memory.source;
    return arena_format(model->arena, "%s needs a device variable, and fails on %s", actor_of(model, fault),
                        source == SOURCE_LITERAL     ? "a string"
                        : source == SOURCE_TEMPORARY ? "a pointer, which it takes for the variable"
                                                     : "one of the host's");
}

const char *fault_ending(const struct model *model, const struct memory_fault *fault) {
    const struct need *need = &fault->need;
    const char *actor = actor_of(model, fault);
    if (need->kind == NEED_HOST_ACCESS || need->kind == NEED_DEVICE_ACCESS)
        return arena_format(model->arena, "%s %s it on the %s", actor, verb_of(need),
                            need->kind == NEED_HOST_ACCESS ? "host" : "device");
    if (need->kind == NEED_DEVICE_CODE) return arena_format(model->arena, "%s calls it on the device", actor);
    if (need->kind == NEED_DEVICE_ARGUMENT)
        return arena_format(model->arena, "%s fails, since %s device memory there", actor,
                            need->is_end_of_copy ? "its kind names" : "it needs");
    return arena_format(model->arena, "%s cannot free that", need->library ? actor : "'delete'");
}

const char *fault_message(const struct model *model, const struct memory_fault *fault) {
    if (fault->memory.source == SOURCE_VIRTUAL_TABLE) return virtual_table_message(model, fault);
    if (fault->need.kind == NEED_DEVICE_SYMBOL) return symbol_message(model, fault);
    return arena_format(model->arena, "%s %s, and %s", fault_subject(model, fault), memory_words(model, &fault->memory),
                        fault_ending(model, fault));
}

static const char *deallocator_for(const struct model *model, const struct memory *memory) {
    if (memory->kind == MEMORY_ELSEWHERE) return "free it with the counterpart of its allocator";
    if (memory->source == SOURCE_NEW) return "use delete";
    if (memory->source != SOURCE_CALL) return "leave out the call";
    if (memory->kind == MEMORY_HOST || memory->kind == MEMORY_REGISTERED) return "use free";
    return arena_format(model->arena, "use %s",
                        runtime_name(model, memory->kind == MEMORY_PINNED ? "FreeHost" : "Free"));
}

const char *virtual_table_advice(const struct model *model, const struct type_facts *type) {
    if (!type || !*type->polymorphic) return "construct the object on the device";
    return arena_format(model->arena, "construct its member '%s', which has that table, on the device",
                        type->polymorphic);
}

/* Returns the type of the kernel's one polymorphic parameter, or NULL unless there is exactly one. */
static const struct type_facts *polymorphic_parameter(const struct node *callee) {
    const struct type_facts *found = NULL;
    if (callee && callee->function->signature)
        array_each (parameter, &callee->function->signature->parameters) {
            if (found && parameter->type->polymorphic) return NULL;
            if (parameter->type->polymorphic) found = parameter->type;
        }
    return found;
}

/* The user does not choose the allocator of such memory. */
static bool is_allocated_by_others(const struct memory *memory) {
    return memory->source == SOURCE_CONTAINER || memory->source == SOURCE_FRAMEWORK || memory->source == SOURCE_SETTING;
}

const char *fault_advice(const struct model *model, const struct memory_fault *fault) {
    const char *copy = quoted_source(model, fault->device_copy);
    bool is_thrusts = fault->need.library && fault->need.library->library & LIBRARY_MAY_OWN_RESOURCES &&
                      !(fault->need.library->library & LIBRARY_STANDARD);
    if (fault->caller.file)
        return fault->form == AT_RETURN ? "return the copy that was made for the host" : CAPTURE_ADVICE;
    switch (fault->need.kind) {
    case NEED_HOST_ACCESS:
        if (fault->need.is_scalar) return "pass a host scalar, or set the handle's pointer mode to the device";
        if (is_thrusts) return "pass thrust::device as the first argument";
        if (fault->memory.source == SOURCE_TENSOR) return "take a copy with cpu() first";
        return is_allocated_by_others(&fault->memory)
                   ? "copy it to the host first"
                   : arena_format(model->arena, "copy it with %s, or allocate it with %s",
                                  runtime_name(model, "Memcpy"), runtime_name(model, "MallocManaged"));
    case NEED_DEVICE_ACCESS:
        if (fault->need.reference.file) return "take the kernel's parameter by value";
        if (fault->need.is_scalar) return "pass device memory, or set the handle's pointer mode to the host";
        if (copy && is_in_scope(model, fault->device_copy, fault->place))
            return arena_format(model->arena, "pass its copy %s", copy);
        if (fault->memory.source == SOURCE_TENSOR) return "make it on the GPU, or move it there with cuda()";
        if (fault->memory.source == SOURCE_CONTAINER) return "copy it to the device first";
        return arena_format(model->arena, "give the device a copy, or allocate it with %s",
                            runtime_name(model, "MallocManaged"));
    case NEED_DEVICE_CODE:
        return fault->memory.source == SOURCE_FUNCTION
                   ? "pass a functor, or take the address in device code"
                   : virtual_table_advice(model, polymorphic_parameter(fault->callee));
    case NEED_DEVICE_ARGUMENT:
        if (fault->need.is_end_of_copy)
            return arena_format(model->arena, "check the order of the pointers, or use %s",
                                runtime_name(model, "MemcpyDefault"));
        return "pass device memory";
    case NEED_DEVICE_SYMBOL: return "name the variable itself, with no & or quotes";
    default: return deallocator_for(model, &fault->memory);
    }
}

const char *stores_note(struct arena *arena, const char *name) {
    return arena_format(arena, "it comes from here, and no store to '%s' gives other memory", name);
}
