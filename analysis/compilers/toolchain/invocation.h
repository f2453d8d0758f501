/* Finding the compiler in a command, behind launchers and shell syntax, and telling what it builds. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_INVOCATION_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_INVOCATION_H

#include "analysis/compilers/toolchain/build.h"
#include "analysis/compilers/toolchain/response_files.h"
#include "support/text.h"

#include <stdint.h>

enum driver {
    DRIVER_OTHER, /* g++, mpicxx, or none at all: only the flags can tell */
    DRIVER_NVCC,
    DRIVER_KOKKOS_WRAPPER, /* nvcc_wrapper */
    DRIVER_BAZEL_WRAPPER,  /* crosstool_wrapper_driver_is_not_gcc */
    DRIVER_HIPCC,
    DRIVER_CLANG,
    DRIVER_NVHPC, /* nvc++, which infers execution spaces by rules that are not known here */
};

struct invocation {
    enum driver driver;
    const char *program;     /* as written; NULL if the command has only flags */
    const char *directory;   /* after any `cd` */
    string_list assignments; /* NAME=VALUE words before the program */
    string_list arguments;   /* what follows the program, with response files expanded */
    struct response_files response_files;
};

void invocation_read(struct arena *arena, const struct compile_command *command, struct invocation *invocation);

/* The variable as the command sets it, else as our own environment does; NULL if it is unset or empty. */
const char *invocation_variable(const struct invocation *invocation, const char *name);

/* Returns false if `path` is built as plain C or C++. */
bool invocation_builds_gpu_code(const struct invocation *invocation, const char *path);
/* Returns the compiler whose rules apply, given that `path` is GPU code. It is never COMPILER_FROM_COMMAND. */
enum compiler_choice invocation_compiler(const struct invocation *invocation, const char *path);

/* Returns the GPU compiler's name if neither the name nor the flags show one whose rules are known, and otherwise
 * NULL. */
const char *invocation_unknown_compiler(struct arena *arena, const struct invocation *invocation, const char *path);

/* The hash is equal for commands that differ only in the name of their source, `path`, and in the files they write. */
uint64_t command_flags_hash(const struct compile_command *command, const char *path);

/* A quick test on a command's raw text. If false, only the file's extension can make it a GPU build. */
bool command_text_may_name_gpu(struct text text);

/* GPU sources end in .cu or .hip. */
bool path_is_gpu_source(const char *path);
/* Returns whether the path is that of a source of either kind, and so not a header. */
bool path_is_source(const char *path);
/* Host sources have an extension of C or C++. */
bool path_is_host_source(const char *path);
/* Whether the file is no source, and its name leaves open that plain C++ includes it. */
bool path_may_be_plain_header(const char *path);
/* Returns whether the extension is that of a C++, CUDA or HIP header. */
bool path_is_header(const char *path);

#endif
