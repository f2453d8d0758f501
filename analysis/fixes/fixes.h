/* Quick fixes. A rule offers one, and it is made only where it leaves code that the compiler accepts. */
#ifndef XSPACED_ANALYSIS_FIXES_FIXES_H
#define XSPACED_ANALYSIS_FIXES_FIXES_H

#include "analysis/model/model.h"

enum offer_kind {
    OFFER_DEVICE_SIDE,       /* makes `node` callable there too, and with it all that it calls */
    OFFER_HOST_SIDE,         /* likewise */
    OFFER_LAMBDA_ANNOTATION, /* `__device__` on `node`, a lambda that has no specifier */
    OFFER_CAPTURE_BY_VALUE,  /* in `node` */
    OFFER_COPY_OF_THIS,      /* in `node` */
    OFFER_LIBCUDACXX,        /* `cuda::std::` for `std::`: `occurrence` calls the standard library, or is inside it */
    OFFER_DOUBLE,            /* for the `long double` that is written on the line before `place` */
    OFFER_INTRINSIC,         /* for the cast that starts at `place` */
    OFFER_DEVICE_COPY,       /* that `variable` names, for the argument at `place` */
};

struct offer {
    enum offer_kind kind;
    union {
        const struct node *node; /* may be NULL */
        struct occurrence occurrence;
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
    ARRAY(struct replacement) replacements;
};

typedef ARRAY(struct patch) patch_list;

/* Adds those that the offer comes to, if any, in the model's arena. Some cost a walk over the program. */
void make_patches(const struct model *model, struct offer offer, patch_list *patches);

/* Where specifiers go in a declaration: after template headers, a linkage and standard attributes. */
uint32_t specifier_position(struct text text, struct place head);
/* The header of libcu++ that has this function of the standard library, such as `limits`; or NULL. */
const char *libcudacxx_header(const struct model *model, const struct function *function);

#endif
