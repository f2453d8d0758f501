/* The families of rules. Each is a file that defines its rules and one function, and calls no other family. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_RULES_FAMILIES_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_RULES_FAMILIES_H

#include "analysis/diagnostics/findings/check.h"
#include "analysis/diagnostics/rules/rules.h"

/* The families are in order of precedence. The flag says that a family's findings come from comparing the two
 * passes. */
#define EACH_FAMILY(FAMILY)                                                                                            \
    FAMILY(notices, false)                                                                                             \
    FAMILY(declarations, false)                                                                                        \
    FAMILY(kernels, false)                                                                                             \
    FAMILY(lambdas, false)                                                                                             \
    FAMILY(placeholders, false)                                                                                        \
    FAMILY(captures, false)                                                                                            \
    FAMILY(calls, false)                                                                                               \
    FAMILY(constexpr_differences, true)                                                                                \
    FAMILY(constexpr, false)                                                                                           \
    FAMILY(silent_calls, false)                                                                                        \
    FAMILY(device_features, false)                                                                                     \
    FAMILY(restricted_constructs, false)                                                                               \
    FAMILY(variable_uses, false)                                                                                       \
    FAMILY(variable_declarations, false)                                                                               \
    FAMILY(half, false)                                                                                                \
    FAMILY(boundary, true)                                                                                             \
    FAMILY(pointers, true)                                                                                             \
    FAMILY(launches, true)                                                                                             \
    FAMILY(streams, true)                                                                                              \
    FAMILY(threads, false)                                                                                             \
    FAMILY(passes, true)                                                                                               \
    FAMILY(availability, false)                                                                                        \
    FAMILY(linking, false)                                                                                             \
    FAMILY(static_memory, false)                                                                                       \
    FAMILY(arch_conditionals, true)                                                                                    \
    FAMILY(constants, true)

#define DECLARE_FAMILY(name, compares_sides) void check_##name(struct check *check);
EACH_FAMILY(DECLARE_FAMILY)
#undef DECLARE_FAMILY

/* Adds every rule's findings to the report, and the answer to any port query. Unless the seed is 0, the families run in
 * a shuffled order. */
void add_findings(const struct model *model, unsigned seed, struct report *report);

#endif
