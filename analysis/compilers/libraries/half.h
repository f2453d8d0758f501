/* The intrinsics of `half` and `bfloat16`. Types are given by their spelling, and results live in the arena. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_HALF_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_HALF_H

#include "support/arena.h"

#include <stdbool.h>

/* Returns whether the type is a single `half` or `bfloat16` that has intrinsics. */
bool is_narrow_type(const char *type);
bool is_pair_type(const char *type);
bool is_number_type(const char *type);

/* Returns the intrinsic that converts between the two types, such as `__float2half`, or NULL. */
const char *half_intrinsic(struct arena *arena, const char *from, const char *to);
/* Returns the intrinsic for the operator that `symbol` starts with, such as `__hadd2`, or NULL. */
const char *half_operator_intrinsic(struct arena *arena, const char symbol[2], bool is_unary, const char *type);
/* Describes the intrinsic's rounding, as in `rounds down` or `is exact`. */
const char *rounding_of(const char *intrinsic);
/* The macro that takes the type's `OPERATORS` or `CONVERSIONS` away. `runtime` is `CUDA` or `HIP`. */
const char *half_switch_macro(struct arena *arena, const char *runtime, const char *type, const char *feature);

#endif
