/* How nvcc and clang each infer spaces, what they check, and how severely: the differences between them that depend on
 * the program. The others are in `struct dialect`. All of it is constant and thread-safe. */
#ifndef XSPACED_ANALYSIS_SEMANTICS_DIALECTS_BEHAVIOUR_H
#define XSPACED_ANALYSIS_SEMANTICS_DIALECTS_BEHAVIOUR_H

#include "analysis/compilers/dialect.h"
#include "analysis/semantics/spaces/program.h"

/* The warnings that a rule stands for. */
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
    /* A function is declared again: for what it was, and what it is now. */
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
    /* The call, or the taking of an address, is of a host-only function in device code that is compiled. */
    enum reaction (*reaction_to_host_call)(struct occurrence call);
    /* The call is of a device-only function, in host code. */
    bool (*rejects_device_call)(struct occurrence call);
    /* For a capture of `this` or by reference; a NULL capture is the default `&`. */
    enum severity (*severity_of_capture)(const struct program *program, const struct node *lambda,
                                         const struct capture *capture);
    /* Under the build's flags and the program's pragmas. It is off if the compiler has no such warning. */
    enum severity (*severity_of)(const struct program *program, enum warning warning, struct place place);
    /* The user has switched the checks of this function's calls off. */
    bool (*is_exempt)(const struct program *program, const struct node *node);

    /* A sentence of Markdown on the space that the other dialect would give it; NULL if that is the same. */
    const char *(*space_elsewhere)(const struct node *node);
};

extern const struct behaviour nvcc_behaviour, clang_behaviour;

static inline const struct behaviour *behaviour_of(const struct build *build) {
    return build->dialect == DIALECT_NVCC ? &nvcc_behaviour : &clang_behaviour;
}

static inline bool is_verdict(const struct behaviour *behaviour, enum error_kind kind) {
    return behaviour->verdict_errors >> kind & 1;
}

/* Of a warning that nothing names, under -w and -Werror. */
static inline enum severity plain_warning(const struct build *build) {
    if (build->warnings_are_off) return SEVERITY_OFF;
    return build->warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING;
}

#endif
