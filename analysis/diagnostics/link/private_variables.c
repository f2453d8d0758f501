/* Device variables that one file sets and another reads, each its own. */
#include "analysis/diagnostics/link/linkage.h"
#include "analysis/diagnostics/rules/rules.h"

const struct rule rule_private_device_variable = {
    .name = "private-device-variable",
    .kind = RULE_HAZARD,
    .dialects = FOR_BOTH,
    .severity = SEVERITY_WARNING,
    .summary = "One file sets a device variable, and another reads its own copy, which nothing sets.",
    .explanation = "A `static` variable exists once for each file, and without separate compilation so does any other. "
                   "Set it in the file that reads it, pass the value as an argument, or declare it `extern` and build "
                   "with `-rdc=true` (`-fgpu-rdc`).",
    .command = "nvcc",
    .flagged = "static __constant__ float gain;\n"
               "__global__ void amplify(float *out) { *out *= gain; }\n",
    .accepted = "__global__ void amplify(float *out, float gain) { *out *= gain; }\n",
    .other_file = "static __constant__ float gain;\n"
                  "void set_gain(float value) { cudaMemcpyToSymbol(gain, &value, sizeof value); }\n",
};

struct setter {
    const struct link_unit *unit;
    const struct private_variable *variable;
};

static const char *declaration_key(struct arena *arena, const struct link_unit *unit,
                                   const struct private_variable *variable) {
    return arena_format(arena, "%s %u %s", variable->name, variable->declaration.begin,
                        unit->report->files.items[variable->declaration.file]);
}

void link_private_variables(struct program_link *linkage) {
    struct arena *arena = &linkage->arena;
    struct map setters = {0};
    array_each (unit, linkage->units)
        array_each (variable, &unit->report->summary.private_variables) {
            if (!variable->first_write.span.end) continue;
            void *setter = arena_copy(arena, &(struct setter){unit, variable}, sizeof(struct setter));
            map_put_string(arena, &setters, variable->name, setter);
            map_put_string(arena, &setters, declaration_key(arena, unit, variable), setter);
        }
    array_each (unit, linkage->units)
        array_each (variable, &unit->report->summary.private_variables) {
            /* A copy is matched by its declaration. Failing that, the name is enough for one that has no
             * initializer. */
            const struct setter *setter = map_get_string(&setters, declaration_key(arena, unit, variable));
            if (!setter && !variable->has_initializer) setter = map_get_string(&setters, variable->name);
            if (!setter) continue;
            struct finding *finding =
                link_flag(unit, &rule_private_device_variable, variable->first_read,
                          "%s reads a '%s' of its own, which nothing sets; %s sets only that file's: "
                          "pass the value as an argument, or set it in both",
                          unit_name(unit), variable->name, unit_name(setter->unit));
            link_note(unit, finding, setter->unit, setter->variable->first_write.span, "the other copy is set here");
            link_note(unit, finding, unit, variable->declaration, "each file that has this declaration has its own");
        }
}
