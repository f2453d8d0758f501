/* What nvcc and clang each check, when, and how severely. Outside this folder and toolchain/, no code asks which
 * compiler it has: it asks for the one behaviour that it depends on. All of it is constant and thread-safe. */
#ifndef XSPACED_ANALYSIS_DIALECTS_DIALECT_H
#define XSPACED_ANALYSIS_DIALECTS_DIALECT_H

#include "analysis/spaces/program.h"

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

struct dialect {
    unsigned rules; /* a rule applies if its `dialects` has this bit */

    /* libclang has other rules, and so parses for the host with the specifiers as annotations: see parse/arguments.c.
     */
    bool is_imitated;
    /* A bit for each `enum error_kind` that is the compiler's own verdict. Rules derive the others from the facts. */
    unsigned verdict_errors;

    /* Its C++ */
    bool overloads_on_space;         /* or else it adds the specifiers of a function's declarations up */
    bool has_extended_lambdas;       /* and only those go from host code to a kernel */
    bool looks_operators_up_late;    /* when it instantiates a template */
    bool elides_returned_locals;     /* and does not look at the copy that it saves */
    bool folds_dead_operands;        /* of `?:`, `&&` and `||`, before it checks device code */
    bool copies_constants_to_device; /* or else it only folds their values */
    bool has_libcudacxx;

    /* What its device code lacks */
    bool lacks_nothrow_new, lacks_complex;
    bool narrows_long_double; /* to a `double`, in the host's layout */

    /* What it checks */
    bool checks_unused_bodies;          /* every one that it reads or instantiates; or else those that it emits */
    bool skips_unused_device_templates; /* its device pass does not even parse their bodies */
    bool rejects_rtti, rejects_discarded_exceptions;
    bool rejects_host_address_in_initializer; /* of a variable in device memory */
    bool rejects_renamed_kernel;              /* one with other template arguments in the two passes */
    bool warns_of_device_variables;           /* in host code, outside templates and initialisers */
    bool lets_host_name_device_entities;      /* `threadIdx`, or a device function's address, until they fail */

    /* What it links */
    bool has_host_stubs;          /* a device function has a symbol on the host too */
    bool keeps_variables_private; /* without separate compilation, it defines an `extern` one, and refuses an `inline`
                                     one */
    bool has_gnu_device_linkage;  /* weak symbols, aliases and asm labels mean on the device what they do on the host */
    bool
        drops_unnamed_kernels; /* its device linker removes those that no host code names, before it resolves symbols */
    bool emits_unused_code;    /* static kernels and variables */
    const char *separate_compilation; /* the flag */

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

    /* For hover, each a sentence of Markdown */
    const char *why_constexpr_is_host_only;
    /* The space that the other dialect would give it; NULL if that is the same. */
    const char *(*space_elsewhere)(const struct node *node);
};

extern const struct dialect nvcc_dialect, clang_dialect;

static inline const struct dialect *dialect_of(const struct build *build) {
    return build->dialect == DIALECT_NVCC ? &nvcc_dialect : &clang_dialect;
}

static inline bool is_verdict(const struct dialect *dialect, enum error_kind kind) {
    return dialect->verdict_errors >> kind & 1;
}

/* Of a warning that nothing names, under -w and -Werror. */
static inline enum severity plain_warning(const struct build *build) {
    if (build->warnings_are_off) return SEVERITY_OFF;
    return build->warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING;
}

#endif
