/* Reading a command's flags. No word is passed on as it came: what reaches libclang is either rebuilt from a checked
 * value or found in the table of language_flags.c, and every other word is dropped. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_FLAGS_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_FLAGS_H

#include "analysis/compilers/toolchain/invocation.h"

enum { ON_HOST = 1 << PASS_HOST, ON_DEVICE = 1 << PASS_DEVICE, ON_BOTH = ON_HOST | ON_DEVICE };

/* A GPU that nvcc assembles PTX for. */
struct machine_code {
    const char *architecture; /* of the PTX; NULL for `-code`, which goes with any */
    const char *gpu;
};

/* What is final goes straight into `build`, whose dialect and language are already set. The rest waits here until the
 * toolkit is known. Strings are NULL until a flag sets them, and folders are absolute. */
struct flags {
    struct arena *arena;
    struct invocation *invocation;
    struct build *build;

    string_list macros[PASS_COUNT];
    string_list architectures; /* as written, but `compute_80` only if it stays PTX */
    const char *arch_option;   /* the value of nvcc's last -arch, which is also among those */
    ARRAY(struct machine_code) machine_codes;
    const char *target;                /* whose -Xarch_ flags apply; or NULL */
    string_list flagged_architectures; /* all that -Xarch_ names */
    const char *static_kernel_stubs;
    const char *standard;
    string_list stated_architectures;
    const char *stated_standard;
    const char *cuda_path, *rocm_path;
    const char *host_compiler; /* as written */
    const char *gcc_toolchain, *gcc_install_directory, *sysroot;
    bool has_code_option, has_machine_code; /* nvcc's -code, and one that names a GPU */
    bool stops_before_assembly;             /* by -ptx, -S and their like */
};

/* Reads flags as nvcc and its wrappers take them. */
void flags_read_nvcc(struct flags *flags, const string_list *words);
/* Reads flags as clang and hipcc take them. */
void flags_read_clang(struct flags *flags, const string_list *words);
/* Reads the flags that nvcc hands to GCC, which have no say in nvcc's own warnings. */
void flags_read_host_compiler(struct flags *flags, const string_list *words);

/* Reads flags for a guessed command: include folders, macros, suppressed warnings, the standard and architectures, but
 * nothing that makes the compiler stricter. The last two go to `stated_standard` and `stated_architectures`. */
void flags_read_stated(struct flags *flags, const struct stated_flags *stated);

/* Adds an -f, -m or -O flag to the given passes, if it is known to be safe and to change what is parsed. */
void flags_add_language_flag(struct flags *flags, const char *word, unsigned passes);
void flags_add_architecture(struct flags *flags, const char *name);
/* `all` removes every one. */
void flags_remove_architecture(struct flags *flags, const char *name);
/* Sets the standard, if it is one of C++. */
void flags_set_standard(struct flags *flags, const char *name);

/* Appends what nvcc itself defines. `build` has its toolkit and architecture. */
void nvcc_add_macros(const struct flags *flags, const char *architecture_list);

#endif
