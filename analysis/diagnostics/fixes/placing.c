/* Putting a table, or a call, on the side that needs it. */
#include "analysis/diagnostics/fixes/editing.h"

#include "analysis/semantics/model/variables.h"

enum { CONSTANT_MEMORY_SIZE = 64 * 1024 };

static bool is_only_read_by_device(const struct model *model, const struct variable *variable) {
    const struct program *programs[] = {model->host, model->device};
    for (size_t index = 0; index < COUNT_OF(programs); index++)
        array_each (node, &programs[index]->nodes)
            array_each (use, &(*node)->function->uses)
                if (use->kind == USE_VARIABLE && use->target == variable->key && is_evaluated(use) &&
                    (!has_device_side((*node)->compiled_as) || has_host_side((*node)->compiled_as) ||
                     is_write(use->reference.access)))
                    return false;
    return true;
}

void offer_constant_memory(const struct model *model, patch_list *patches, struct occurrence read) {
    const struct variable *variable = facts_variable(read.program->facts, read.use->target);
    if (!variable || variable->place.file != model->subject) return;
    bool is_global = variable->scope == SCOPE_NAMESPACE && !variable->is_thread_local;
    bool is_small_table =
        variable->is_array && variable->element == ELEMENT_SCALAR && variable->size <= CONSTANT_MEMORY_SIZE;
    bool is_constant = variable->has_written_initializer && has_constant_initializer(read.program, variable);
    if (!is_global || !is_small_table || !is_constant || !is_only_read_by_device(model, variable)) return;
    struct place head = variable->declaration;
    if (!declares_one_variable(text_at(model, head), head)) return;
    struct patch patch = {.needs_gpu_compiler = true};
    if (variable->link_name) patch.side_effect = "so that other files' host code can no longer use it";
    replace_text(model, &patch, head, head.begin, head.begin, "__constant__ ");
    add_patch(model, patches, patch, arena_format(model->arena, "Make '%s' __constant__", variable->name));
}

/* Whether a statement of the body may begin here: one that no `if` hangs on, outside the arguments of any macro. */
static bool begins_statement(struct text text, struct place body, uint32_t offset) {
    uint32_t last = body.begin, at = body.begin;
    for (; at < offset;
         at = byte_at(text, at) == '(' ? skip_blanks(text, skip_brackets(text, at)) : next_token(text, at))
        last = at;
    return at == offset && strchr(";{}", byte_at(text, last));
}

/* Goes back over `a::`, `b.` and `c->` in the text, since a call that clang rejects has no expression to ask. */
static uint32_t start_of_call(struct text text, uint32_t name) {
    while (name && (is_identifier_byte(byte_at(text, name - 1)) || strchr(":.->", byte_at(text, name - 1)))) name--;
    return name;
}

void offer_guard(const struct model *model, patch_list *patches, const struct node *caller, struct place callee_name,
                 enum pass pass) {
    if (!caller || caller->compiled_as != SPACE_HOST_DEVICE || caller->lambda ||
        !place_contains(caller->function->body, callee_name))
        return;
    struct text text = text_at(model, callee_name);
    uint32_t call = start_of_call(text, callee_name.begin), arguments = next_token(text, callee_name.begin);
    if (byte_at(text, arguments) == '<') arguments = skip_blanks(text, skip_brackets(text, arguments));
    if (byte_at(text, arguments) != '(') return;
    uint32_t start = line_start(text, call), semicolon = skip_blanks(text, skip_brackets(text, arguments)),
             end = logical_line_end(text, semicolon);
    /* A directive needs lines of its own. */
    if (skip_blanks(text, start) != call || byte_at(text, semicolon) != ';' || next_token(text, semicolon) < end ||
        !begins_statement(text, caller->function->body, call))
        return;
    const char *test =
        arena_format(model->arena, "%s %s", pass == PASS_HOST ? "#ifndef" : "#ifdef", device_pass_macro(model->build));
    struct patch patch = {.side_effect = pass == PASS_HOST ? "so that the device skips its work"
                                                           : "so that the host skips its work"};
    replace_text(model, &patch, callee_name, start, start,
                 arena_format(model->arena, "%s%s", test, line_break_of(text)));
    replace_text(model, &patch, callee_name, end, end, arena_format(model->arena, "%s#endif", line_break_of(text)));
    add_patch(
        model, patches, patch,
        arena_format(model->arena, "Call it only on the %s, under %s", pass == PASS_HOST ? "host" : "device", test));
}
