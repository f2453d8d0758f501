/* How nvcc and clang each infer spaces, what they check, and how severely: the differences between them that depend on
 * the program. The others are in `struct dialect`. All of it is constant and thread-safe. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_DIALECTS_BEHAVIOUR_H
#define XSPACED_ANALYSIS_SEMANTICS_DIALECTS_BEHAVIOUR_H

#include "analysis/compilers/dialect.h"
#include "analysis/semantics/spaces/program.h"

/* The compilers' warnings that rules report. */
enum warning {
    WARNING_HOST_CALL,
    WARNING_HOST_MEMBER_CALL,
    WARNING_CONSTEXPR_CALL,
    WARNING_CONSTEXPR_MEMBER_CALL,
    WARNING_HOST_VARIABLE_READ,
    WARNING_HOST_VARIABLE_WRITE,
    WARNING_HOST_VARIABLE_ADDRESS,
    WARNING_DEVICE_VARIABLE_READ,
    WARNING_DEVICE_VARIABLE_WRITE,
    WARNING_SHARED_VARIABLE_ADDRESS,
    WARNING_VARIABLE_GAINS_SPACE,
    WARNING_VARIABLE_LOSES_SPACE,
    WARNING_LOCAL_TYPE_ARGUMENT,
    WARNING_WRITE_TO_PART_OF_CONSTANT,
    WARNING_SHARED_CONSTRUCTOR,
    WARNING_LONG_DOUBLE,
    WARNING_THIS_CAPTURE,
    WARNING_SPECIFIER_AFTER_PARAMETERS,
    WARNING_IGNORED_MEMORY_SPACE,
    WARNING_SPECIFIER_ON_DEFAULTED,
    WARNING_INLINE_KERNEL,
    WARNING_EXTERN_VARIABLE,
    WARNING_UNDEFINED_KERNEL_TEMPLATE,
    /* These are for a redeclaration, and are named after the function's earlier space and its new one. */
    WARNING_HOST_NOW_DEVICE,
    WARNING_HOST_NOW_HOST_DEVICE,
    WARNING_DEVICE_NOW_PLAIN,
    WARNING_DEVICE_NOW_HOST,
    WARNING_DEVICE_NOW_HOST_DEVICE,
    WARNING_COUNT,
};

/* What a compiler does about a call to the wrong side. */
enum reaction { REACTION_NONE, REACTION_WARNING, REACTION_ERROR };

struct behaviour {
    /* A bit for each `enum error_kind` that is the compiler's own verdict. Rules derive the others from the facts. */
    unsigned verdict_errors;

    struct space_rules spaces;
    /* Device code that is compiled calls a host-only function, or takes its address. This says how the compiler
     * reacts. */
    enum reaction (*reaction_to_host_call)(struct occurrence call);
    /* Host code calls a device-only function. This says whether the compiler rejects that. */
    bool (*rejects_device_call)(struct occurrence call);
    /* Rates a capture of `this` or by reference. A NULL capture stands for the default `&`. */
    enum severity (*severity_of_capture)(const struct program *program, const struct node *lambda,
                                         const struct capture *capture);
    /* Rates a warning under the build's flags and the program's pragmas. It is off if the compiler has no such
     * warning. */
    enum severity (*severity_of)(const struct program *program, enum warning warning, struct place place);
    /* Says whether the user has switched off the checks of this function's calls. */
    bool (*is_exempt)(const struct program *program, const struct node *node);

    /* Says in Markdown which space the other dialect would give the function. Returns NULL if it is the same. */
    const char *(*space_elsewhere)(const struct node *node);
};

extern const struct behaviour nvcc_behaviour, clang_behaviour;

static inline const struct behaviour *behaviour_of(const struct build *build) {
    return build->dialect == DIALECT_NVCC ? &nvcc_behaviour : &clang_behaviour;
}

static inline bool is_verdict(const struct behaviour *behaviour, enum error_kind kind) {
    return behaviour->verdict_errors >> kind & 1;
}

/* Returns the severity, under -w and -Werror, of a warning that no other flag names. */
static inline enum severity plain_warning(const struct build *build) {
    if (build->warnings_are_off) return SEVERITY_OFF;
    return build->warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING;
}

#endif
