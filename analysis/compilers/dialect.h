/* The ways in which nvcc and clang differ, as plain data. Code outside compilers/ and semantics/dialects/ never asks
 * which compiler it has: it asks for the one difference that it depends on. */
#ifndef XSPACED_ANALYSIS_COMPILERS_DIALECT_H
#define XSPACED_ANALYSIS_COMPILERS_DIALECT_H

#include "analysis/compilers/toolchain/build.h"

/* The bits of a rule's `dialects`. */
enum { FOR_NVCC = 1, FOR_CLANG = 2, FOR_BOTH = FOR_NVCC | FOR_CLANG };

struct dialect {
    unsigned rules; /* a rule applies if its `dialects` has this bit */

    /* libclang has other rules, so it parses for the host with the specifiers as annotations: see
     * frontend/arguments.c. */
    bool is_imitated;

    /* The C++ that the compiler accepts. */
    bool overloads_on_space;         /* if not, it unites the specifiers of a function's declarations */
    bool has_extended_lambdas;       /* only such lambdas can go from host code to a kernel */
    bool looks_operators_up_late;    /* when it instantiates a template */
    bool elides_returned_locals;     /* it does not check the copy that this saves */
    bool folds_dead_operands;        /* of `?:`, `&&` and `||`, before it checks device code */
    bool copies_constants_to_device; /* if not, it only folds their values */
    bool has_libcudacxx;

    /* What the compiler's device code lacks. */
    bool lacks_nothrow_new, lacks_complex;
    bool narrows_long_double; /* to a `double`, in the host's layout */

    /* What the compiler checks. */
    bool checks_unused_bodies;          /* all that it reads or instantiates; if not, only those that it emits */
    bool skips_unused_device_templates; /* its device pass does not even parse their bodies */
    bool rejects_rtti, rejects_discarded_exceptions;
    bool rejects_host_address_in_initializer; /* of a variable in device memory */
    bool rejects_renamed_kernel;              /* one with other template arguments in the two passes */
    bool warns_of_device_variables;           /* in host code, outside templates and initialisers */
    bool lets_host_name_device_entities;      /* `threadIdx`, or a device function's address, until they fail */

    /* How the compiler links. */
    bool has_host_stubs; /* a device function has a symbol on the host too */
    /* Without separate compilation, it takes an `extern` variable for a definition, and refuses an `inline` one. */
    bool keeps_variables_private;
    bool has_gnu_device_linkage; /* weak symbols, aliases and asm labels mean on the device what they do on the host */
    bool drops_unnamed_kernels;  /* its device linker first removes the kernels that no host code names */
    bool emits_unused_code;      /* static kernels and variables */
    bool compares_linked_variables;    /* their sizes and spaces, and it adds up their constant memory */
    bool assembles_uncalled_functions; /* if they are neither inline nor static, also without separate compilation */
    const char *separate_compilation;  /* the flag that turns separate compilation on */

    const char *why_constexpr_is_host_only; /* for hover, a sentence of Markdown */
};

const struct dialect *dialect_of(const struct build *build);

#endif
