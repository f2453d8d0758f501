#include "analysis/compilers/libraries/arch_conditionals.h"

#include "analysis/compilers/libraries/names.h"
#include "support/lexer.h"

/* These are parts of names, since each stands for a family of macros that grows with every toolkit. */
bool text_has_arch_conditional(struct text text) {
    static const char *const macros[] = {"__CUDA_ARCH", "CUDA_DOUBLE_MATH_FUNCTIONS",
                                         "_TARGET(",    "_TARGET (",
                                         "NV_IS_",      "NV_TARGET_",
                                         "PTX_ARCH",    "_DEVICE_CODE",
                                         "_HOST_CODE",  "_CCCL_",
                                         "_CG_",        "_LIBCUDACXX_",
                                         "THRUST_CDP"};
    for (size_t index = 0; index < COUNT_OF(macros); index++)
        if (text_contains(text, macros[index])) return true;
    return false;
}

bool text_uses_parallel_algorithms(struct text text) {
    char name[64];
    for (uint32_t at = skip_blanks(text, 0); at < text.length; at = next_token(text, at)) {
        uint32_t end = identifier_end(text, at);
        bool is_folder = byte_at(text, end) == '/' && byte_at(text, at - 1) == '<';
        bool is_qualified = byte_at(text, end) == ':' && byte_at(text, end + 1) == ':';
        if (is_qualified) end = identifier_end(text, end + 2);
        if (!(is_folder || is_qualified) || end - at >= sizeof name) continue;
        memcpy(name, text.bytes + at, end - at);
        name[end - at] = '\0';
        if (library_traits(name) & LIBRARY_RUNS_KERNELS) return true;
    }
    return false;
}
