/* What nvlink refuses of a program's device variables: files that disagree about one, and too much constant memory. */
#include "analysis/compilers/toolchain/gpu_limits.h"
#include "analysis/diagnostics/link/linkage.h"
#include "analysis/diagnostics/rules/rules.h"
#include "support/text.h"

#include <inttypes.h>

const struct rule rule_mismatched_device_variable = {
    .name = "mismatched-device-variable",
    .kind = RULE_VERDICT,
    .dialects = FOR_NVCC,
    .severity = SEVERITY_ERROR,
    .is_link_verdict = true,
    .summary = "Two files of one program give a device variable different sizes or memory spaces.",
    .explanation =
        "nvlink then stops with \"Size doesn't match\" or \"Memory space doesn't match\", and names no line. "
        "Declare the variable once, in a header that the file with its definition includes too, and build "
        "both files with the same values of the macros that its type depends on.",
    .command = "nvcc -rdc=true",
    .flagged = "extern __device__ float weights[8];\n"
               "__global__ void weigh(float *v) { *v *= weights[threadIdx.x]; }\n",
    .accepted = "extern __device__ float weights[16];\n"
                "__global__ void weigh(float *v) { *v *= weights[threadIdx.x]; }\n",
    .other_file = "__device__ float weights[16];\n",
};

static const char *specifier_of(enum symbol_memory memory) {
    return memory == IN_CONSTANT_MEMORY ? "__constant__" : memory == IN_MANAGED_MEMORY ? "__managed__" : "__device__";
}

void judge_variable_agreement(const struct linked_symbol *variable, const struct linked_symbol *definition) {
    const struct symbol *own = variable->symbol, *defined = definition->symbol;
    if (!own->memory || !defined->memory || (own->is_sole && defined->is_sole)) return;
    struct finding *finding = NULL;
    const char *where = unit_name(definition->unit);
    const char *advice = "so the link fails: give both files one declaration, from a header";
    if (own->memory != defined->memory)
        finding = link_flag(variable->unit, &rule_mismatched_device_variable, own->site,
                            "'%s' is %s in %s, and %s in %s, %s", own->name, specifier_of(own->memory),
                            unit_name(variable->unit), specifier_of(defined->memory), where, advice);
    else if (own->bytes && defined->bytes && own->bytes != defined->bytes)
        finding = link_flag(variable->unit, &rule_mismatched_device_variable, own->site,
                            "'%s' has %" PRIu32 " bytes in %s, and %" PRIu32 " in %s, %s", own->name, own->bytes,
                            unit_name(variable->unit), defined->bytes, where, advice);
    link_note(variable->unit, finding, definition->unit, defined->site.span, "it is defined here");
}

static bool is_constant_definition(const struct symbol *symbol) {
    return symbol->memory == IN_CONSTANT_MEMORY && symbol->has_device_code;
}

/* nvlink removes a variable that neither host code nor a kernel that it keeps has a use for. */
static bool is_used(const struct program_link *linkage, const struct linked_symbol *variable) {
    return variable->symbol->is_used_on_host || (variable->kernel && is_kept_kernel(linkage, variable->kernel->symbol));
}

/* nvlink crashes if it must remove constants to make room while one that it keeps has internal linkage. */
static bool can_remove_constants(const struct program_link *linkage) {
    array_each (each, &linkage->present)
        if (is_constant_definition((*each)->symbol) && !(*each)->symbol->link_name && is_used(linkage, *each))
            return false;
    return true;
}

typedef ARRAY(const struct linked_symbol *) linked_symbols;

static void flag_constant_memory(struct program_link *linkage, const linked_symbols *constants, uint64_t total) {
    enum { MOST_VARIABLES_NOTED = 8 };
    const struct linked_symbol *largest = constants->items[0], *told = NULL;
    array_each (each, constants) {
        if ((*each)->symbol->bytes >= largest->symbol->bytes) largest = *each;
        if ((*each)->unit->is_subject && (!told || (*each)->symbol->bytes >= told->symbol->bytes)) told = *each;
    }
    if (!told || !largest->symbol->site.span.end) return;
    /* The finding is the same whichever of the files is asked about, so that a baseline holds it for all. */
    struct finding *finding =
        link_flag(told->unit, &rule_too_much_static_memory, told->symbol->site,
                  "the files of this program have %" PRIu64 " bytes of constant memory, %" PRIu32
                  " of them for '%s', and the limit for all of them together is %d: make it __device__ instead",
                  total, largest->symbol->bytes, largest->symbol->name, CONSTANT_LIMIT);
    if (!finding) return;
    finding->span = link_span(told->unit, largest->unit, largest->symbol->site.span);
    array_each (each, constants)
        if (*each != largest && finding->notes.count < MOST_VARIABLES_NOTED)
            link_note(told->unit, finding, (*each)->unit, (*each)->symbol->site.span,
                      arena_format(&linkage->arena, "'%s' has %" PRIu32 " bytes in %s", (*each)->symbol->name,
                                   (*each)->symbol->bytes, unit_name((*each)->unit)));
}

void link_constant_memory(struct program_link *linkage) {
    linked_symbols constants = {0};
    struct map counted = {0};
    uint64_t total = 0;
    bool can_remove = can_remove_constants(linkage);
    array_each (each, &linkage->present) {
        const char *name = (*each)->symbol->link_name;
        bool takes_room = is_constant_definition((*each)->symbol) && (!can_remove || is_used(linkage, *each));
        if (!takes_room || (name && !map_first_sight(&linkage->arena, &counted, name, strlen(name)))) continue;
        array_push(&linkage->arena, &constants, *each);
        total += (*each)->symbol->bytes;
    }
    /* A file that has too much by itself has a finding of its own. */
    if (total > CONSTANT_LIMIT && constants.items[0]->unit != (*array_last(&constants))->unit)
        flag_constant_memory(linkage, &constants, total);
}
