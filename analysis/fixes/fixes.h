/* Quick fixes, each offered only where it leaves code that the compiler accepts.
 * All accept a NULL finding, and do nothing unless the report is for an editor. */
#ifndef XSPACED_ANALYSIS_FIXES_FIXES_H
#define XSPACED_ANALYSIS_FIXES_FIXES_H

#include "analysis/rules/check.h"

/* Makes a function of the user's callable on that side too, and with it all that it calls. */
void offer_specifiers(struct check *check, struct finding *finding, const struct node *callee,
                      enum execution_space side);
/* `__device__` on a lambda that has no specifier. */
void offer_lambda_annotation(struct check *check, struct finding *finding, const struct node *lambda);
void offer_capture_by_value(struct check *check, struct finding *finding, const struct node *lambda);
void offer_copy_of_this(struct check *check, struct finding *finding, const struct node *lambda);
/* `cuda::std::` for `std::`, with its include. The occurrence calls the standard library, or is inside it. */
void offer_libcudacxx(struct check *check, struct finding *finding, struct occurrence occurrence);
/* `double` for the `long double` that is written on the line before this place. */
void offer_double(struct check *check, struct finding *finding, struct place place);
/* The intrinsic for the cast that starts here. */
void offer_intrinsic(struct check *check, struct finding *finding, struct place cast, const char *intrinsic);

/* Where specifiers go in a declaration: after template headers, a linkage and standard attributes. */
uint32_t specifier_position(struct text text, struct place head);
/* The header of libcu++ that has this function of the standard library, such as `limits`; or NULL. */
const char *libcudacxx_header(const struct check *check, const struct function *function);

#endif
