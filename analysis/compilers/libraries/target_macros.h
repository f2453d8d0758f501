/* The macros by which code tells its targets apart, and what each target makes of them. Thread-safe. */
#ifndef XSPACED_ANALYSIS_COMPILERS_LIBRARIES_TARGET_MACROS_H
#define XSPACED_ANALYSIS_COMPILERS_LIBRARIES_TARGET_MACROS_H

#include "analysis/compilers/toolchain/target.h"
#include "support/text.h"
#include <stdint.h>

/* A target, or a made-up one, as the preprocessor sees it. */
struct viewpoint {
    enum pass pass;
    const char *architecture;
    int cuda_arch; /* 0 where `__CUDA_ARCH__` is not defined */
};

struct viewpoint viewpoint_of(struct target target);

static inline const char *device_pass_macro(const struct build *build) {
    return build->language == LANGUAGE_HIP ? "__HIP_DEVICE_COMPILE__" : "__CUDA_ARCH__";
}

struct target_macro {
    bool is_defined;
    int64_t value;
};

/* Returns false unless the name is a macro that depends on the target. */
bool read_target_macro(const struct build *build, struct viewpoint viewpoint, const char *name,
                       struct target_macro *macro);
/* Whether code that has this word may differ from one architecture to another. */
bool names_architecture(struct text word);
/* Whether the compiler may define a macro of that name by itself, though nothing above knows of it. */
bool may_be_predefined(const char *name);

#endif
