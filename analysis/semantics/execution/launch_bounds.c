/* The number that a kernel's `__launch_bounds__` stands for. */
#include "analysis/semantics/execution/run.h"

#include "analysis/compilers/toolchain/gpu_limits.h"
#include "support/buffer.h"
#include "support/lexer.h"

#include <ctype.h>

enum { DEEPEST_MACRO = 4, LONGEST_BOUND = 512 };

/* Returns NULL unless exactly one variable outside functions has the name, in whichever scope, and it is a constant. */
static const struct variable *constant_named(const struct program *program, const char *name) {
    const struct variable *found = NULL;
    array_each (item, &program->variables) {
        const char *own = strrchr((*item)->name, ':');
        if ((*item)->owner || !equals(own ? own + 1 : (*item)->name, name)) continue;
        if (found) return NULL;
        found = *item;
    }
    return found && found->has_value && found->is_const ? found : NULL;
}

/* Writes the text with numbers in place of its names. Returns false if one of them is not known. */
static bool substitute(struct executor *executor, struct text text, unsigned depth, struct buffer *out) {
    const struct program *device = executor->programs[PASS_DEVICE];
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = next_token(text, at)) {
        const char *token = arena_copy(&executor->scratch, text.bytes + at, skip_token(text, at) - at);
        if (!is_identifier_byte(*token) || isdigit((unsigned char)*token)) {
            buffer_add_string(out, token);
            continue;
        }
        const struct variable *constant = constant_named(device, token);
        const struct macro_definition *macro =
            constant ? NULL : live_definition(executor->macros, viewpoint_of(device->target), token).definition;
        if (constant)
            buffer_format(out, "(%lld)", (long long)constant->value);
        else if (!macro || macro->has_parameters || depth == DEEPEST_MACRO || out->length > LONGEST_BOUND ||
                 !substitute(executor, macro->body, depth + 1, out))
            return false;
    }
    return true;
}

static int64_t evaluate_bound(struct executor *executor, const char *bound) {
    struct buffer numbers = {0};
    bool is_known = substitute(executor, (struct text){bound, strlen(bound)}, 0, &numbers);
    const char *expression = buffer_finish(&numbers, &executor->scratch);
    struct viewpoint viewpoint = viewpoint_of(executor->programs[PASS_DEVICE]->target);
    struct macro_value value =
        is_known ? evaluate(executor->macros, viewpoint, (struct text){expression, strlen(expression)})
                 : (struct macro_value){0};
    return value.is_known && value.number > 0 && value.number < MOST_THREADS_IN_BLOCK ? value.number
                                                                                      : MOST_THREADS_IN_BLOCK;
}

int64_t most_threads_of(struct executor *executor, const struct node *kernel) {
    const struct signature *signature = kernel ? kernel->function->signature : NULL;
    if (!signature || !signature->launch_bound) return MOST_THREADS_IN_BLOCK;
    const char *bound = signature->launch_bound;
    void **slot = map_slot(&executor->scratch, &executor->launch_bounds, bound, strlen(bound));
    if (!*slot) *slot = arena_copy(&executor->scratch, &(int64_t){evaluate_bound(executor, bound)}, sizeof(int64_t));
    return *(const int64_t *)*slot;
}
