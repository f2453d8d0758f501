/* Quick fixes. A rule offers one, and it is made only where it leaves code that the compiler accepts. Each says how
 * safe it is as far as this unit shows; server/fixing/ asks the same of the rest of the project. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_FIXES_FIXES_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_FIXES_FIXES_H

#include "analysis/semantics/model/model.h"

enum offer_kind {
    OFFER_DEVICE_SIDE,     /* makes `node` and all that it calls callable on the device too */
    OFFER_HOST_SIDE,       /* does the same for the host */
    OFFER_DEVICE_CALLER,   /* `__device__` or `__global__` on `caller`, if it is device code that lost its specifier */
    OFFER_SAME_SPECIFIERS, /* on the two declarations of one function that have these `names` */
    OFFER_MATCHING_OVERRIDE, /* the same specifiers on `override` and `base` */
    OFFER_LAMBDA_ANNOTATION, /* `__device__` on `node`, a lambda that has no specifier */
    OFFER_CAPTURE_BY_VALUE,  /* in `node` */
    OFFER_COPY_OF_THIS,      /* in `node` */
    OFFER_LIBCUDACXX,        /* `cuda::std::` for `std::`: `occurrence` calls the standard library, or is inside it */
    OFFER_DOUBLE,            /* for the `long double` that is written on the line before `place` */
    OFFER_INTRINSIC,         /* for the cast that starts at `place` */
    OFFER_KERNEL,            /* `__global__` on `node`, which is launched */
    OFFER_CONSTANT_MEMORY,   /* for the host variable that `occurrence` reads */
    OFFER_HOST_GUARD,        /* a test of the pass around the call at `callee_name`, so that only that side has it */
    OFFER_DEVICE_GUARD,
    OFFER_DEVICE_COPY, /* that `variable` names, for the argument at `place` */
    OFFER_WAIT,        /* for the earlier work of `order_fault` */
    OFFER_STREAM,      /* for its launch */
};

struct offer {
    enum offer_kind kind;
    union {
        const struct node *node; /* may be NULL */
        struct occurrence occurrence;
        struct place names[2];
        const struct order_fault *order_fault;
        struct {
            const struct node *override, *base;
        };
        struct {
            const struct node *caller; /* may be NULL */
            const struct node *callee; /* may be NULL */
            struct place callee_name;
        };
        struct {
            struct place place;
            const char *intrinsic; /* may be NULL */
            struct place variable; /* may be nowhere */
        };
    };
};

struct replacement {
    struct place place;
    const char *text;
};

struct patch {
    const char *title;
    const char *macro;       /* the first of the project's that it writes in place of specifiers; or NULL */
    const char *side_effect; /* what else it changes, as the end of its title; NULL if it is safe */
    bool needs_gpu_compiler; /* it writes what a plain C++ compiler does not know */
    bool is_port;
    bool cuts_directive; /* if so, the patch cannot be made */
    ARRAY(struct replacement) replacements;
};

typedef ARRAY(struct patch) patch_list;

/* Adds the offer's patches, if any, in the model's arena. Some cost a walk over the program. */
void make_patches(const struct model *model, struct offer offer, patch_list *patches);

enum fix_safety safety_of(const struct patch *patch);

/* Whether the error says that a function of this one's name is launched, though it is no kernel. */
bool may_be_launched_at(const struct parser_error *error, const struct function *function);

/* What has been read of one body, so that many questions about it take one reading. It starts zeroed. */
struct statement_heads {
    ARRAY(uint32_t) ends; /* of each thing that a statement can follow */
    uint32_t read_to;
};

/* Returns where the statement that holds the offset starts, after any `if (...)`, `else` or label that it hangs on. */
uint32_t statement_start(struct arena *arena, struct statement_heads *heads, struct text text, struct place body,
                         uint32_t offset);
/* Where specifiers go in a declaration: after template headers, a linkage and standard attributes. */
uint32_t specifier_position(struct text text, struct place head);
/* Returns the libcu++ header, such as `limits`, that has this function of the standard library, or NULL. */
const char *libcudacxx_header(const struct model *model, const struct function *function);
/* Returns the libcu++ name to write in the function's place. For a member, that is its class's. */
const char *libcudacxx_name(const struct model *model, const struct function *function);

#endif
