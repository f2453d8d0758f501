/* How a framework's users write code for one side, so that a port's edits build with each of its back ends. The macros
 * for specifiers need no table: see specifier_macros.h. */
#ifndef XSPACED_ANALYSIS_DIAGNOSTICS_PORT_IDIOMS_H
#define XSPACED_ANALYSIS_DIAGNOSTICS_PORT_IDIOMS_H

#include "analysis/semantics/model/model.h"

struct idiom {
    const char *header, *macro;              /* it is in scope if that header has been read and this macro is defined */
    const char *on_host, *on_device;         /* macros that keep their argument to one side; NULL if `#if` does that */
    const char *stop;                        /* the function that ends a kernel */
    const char *print;                       /* what takes the arguments of `printf` on the device */
    const char *host_assertion, *host_abort; /* macros that only the host can run; or NULL */
    bool takes_message;                      /* `stop` does */
};

/* Returns the idiom of the framework that is in scope at the place, or NULL. */
const struct idiom *idiom_at(const struct model *model, struct place place);
/* Returns the namespace in which a framework has a function of the standard library for both sides, under the same
 * name, if that is declared before the place; or else NULL. */
const char *framework_namespace_for(const struct model *model, const struct function *function, struct place place);

#endif
