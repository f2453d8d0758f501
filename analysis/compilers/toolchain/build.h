/* How the user's compiler builds one file: the dialect, the flags that change a rule, and the toolkit.
 * Plain data, read from a compile command. No program is ever run to learn any of it. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_BUILD_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_BUILD_H

#include "support/array.h"

/* Whose rules apply. */
enum dialect_name { DIALECT_NVCC, DIALECT_CLANG, DIALECT_COUNT };
enum gpu_language { LANGUAGE_CUDA, LANGUAGE_HIP };
/* The compiler goes over a file twice: the host pass makes the code for the CPU, and the device pass that for a GPU. */
enum pass { PASS_HOST, PASS_DEVICE, PASS_COUNT };

enum command_origin {
    COMMAND_OWN,      /* the unit's database entry, or what follows `--`: taken at its word */
    COMMAND_BORROWED, /* another GPU file's entry: the same, but it may lack include folders */
    COMMAND_GUESSED,  /* there is none, and no error may rest on what stands in for it */
};

/* Flags that a project states elsewhere than in a GPU command, in nvcc's or GCC's spelling. */
struct stated_flags {
    const char *source;    /* the file that they were read from; or, in words, what implies them */
    const char *directory; /* where relative paths start */
    string_list words;
    bool is_own; /* they are all that the project's build scripts give this very file, in a target that they show */
};

struct compile_command {
    const char *directory; /* absolute */
    string_list arguments; /* as written, response files not yet expanded; with none, the file's extension decides */
    enum command_origin origin;
    ARRAY(struct stated_flags) stated; /* for COMMAND_GUESSED; a later standard or list of architectures wins */
};

/* What a file's code has turned out to need in place of a guess. Either may be NULL. */
struct fit {
    const char *standard, *architecture;
};

/* The `dialect` setting. */
enum compiler_choice {
    COMPILER_FROM_COMMAND,
    COMPILER_NVCC,
    COMPILER_CLANG_CUDA,
    COMPILER_HIP,
    COMPILER_PLAIN_CPP, /* no setting gives this: it is for a file that is read only for its definitions */
};

/* Among extra flags, this and a folder say where the relative paths of the flags after it start. */
#define EXTRA_FLAGS_DIRECTORY "-working-directory="

/* What settings and options change about a command. A zeroed one changes nothing. */
struct build_overrides {
    enum compiler_choice compiler;
    const char *architecture;
    string_list extra_flags;
    bool no_toolkit;
    bool device_reads_host_memory;
    string_list device_memory; /* the qualified names that the setting lists */
    /* The analysis sets these for itself. */
    struct fit fit;
    const char *target; /* the one of the build's architectures to parse for; NULL for the newest */
};

struct toolkit {
    const char *root;     /* NULL when there is none, and the stand-in declarations are used */
    const char *found_by; /* in words, for `doctor` */
    int major, minor, patch;
    string_list include_directories; /* what the compiler adds by itself, in search order */
    bool precedes_system_folders;    /* the first of those comes before the command's -isystem folders */
};

struct gcc_version {
    int major, minor, patch;
};

struct host_library {
    const char *gcc_install_directory; /* such as /usr/lib/gcc/x86_64-linux-gnu/12; NULL leaves it to clang */
    const char *sysroot;               /* or NULL */
    struct gcc_version version;        /* of that GCC; zeroed if there is none */
    bool is_used_by_clang;             /* nvcc's host compiler is clang, and not that GCC */
};

typedef ARRAY(int) diagnostic_numbers;

/* The warnings of clang that rules report. */
enum clang_warning { CLANG_WARNING_THIS_CAPTURE, CLANG_WARNING_CUDA_COMPAT, CLANG_WARNING_COUNT };

/* What -Wno-NAME, -Werror=NAME and -Wno-error=NAME have said of one warning. */
struct warning_switches {
    bool is_off;
    enum { PROMOTED_BY_WERROR, PROMOTED_ALWAYS, PROMOTED_NEVER } promotion;
};

enum certainty {
    CHOICE_GIVEN,   /* by a command or a setting */
    CHOICE_STATED,  /* by the project's scripts */
    CHOICE_ASSUMED, /* by xspaced's own guess */
};

enum { MOST_ARCHITECTURES = 31 }; /* with the host, each has a bit in a set of targets */

struct architecture {
    const char *name;          /* sm_80, sm_90a, gfx90a */
    const char *assembled_for; /* by nvcc's `code=`, if that names a single GPU; or else the same as `name` */
    bool is_assembled;         /* to machine code; or else the build stops at PTX */
    bool is_verified;    /* its instructions are checked, which ptxas may also do for PTX that it does not assemble */
    bool is_placeholder; /* it stands for the build machine's GPU, which cannot be asked */
    bool is_implied;     /* by nvcc's `-arch=sm_90a`, which also compiles for plain sm_90 */
    bool has_own_flags;  /* by -Xarch_ */
};

struct build {
    enum dialect_name dialect;
    enum gpu_language language;
    ARRAY(struct architecture) architectures; /* all that are to be checked, the newest first; at least one */
    const char *architecture;                 /* the one that the macros and flags below are for */
    int cuda_arch;                            /* the device pass's __CUDA_ARCH__; 0 for HIP */
    const char *standard;                     /* c++17, gnu++20: always set, and one that clang accepts */
    enum certainty standard_certainty, architecture_certainty;

    bool is_guessed;                      /* if so, the next three flags are assumed, where the compiler has them */
    bool relaxed_constexpr;               /* --expt-relaxed-constexpr */
    bool extended_lambda;                 /* --extended-lambda */
    bool relocatable_device_code;         /* -rdc=true, -dc, -fgpu-rdc */
    bool is_scripted;                     /* the guess has the file's own flags, from the build scripts */
    bool scripts_relocate_device_code;    /* by those flags */
    bool link_time_optimization;          /* -dlto, -foffload-lto */
    bool is_plain_cpp;                    /* a host compiler builds it */
    bool is_c;                            /* that host compiler reads it as C */
    bool static_kernel_stubs;             /* -static-global-template-stub */
    bool per_thread_stream;               /* --default-stream per-thread */
    bool device_debug;                    /* -G, which switches the optimizer off */
    bool extensible_whole_program;        /* -ewp */
    bool omits_pass[PASS_COUNT];          /* -ptx, -cubin, --offload-device-only, --offload-host-only and their like */
    bool no_host_device_move;             /* -nohdmoveforward */
    bool no_host_device_initializer_list; /* -nohdinitlist */
    bool no_wrapper_headers;              /* -nogpuinc, -nohipwrapperinc */
    bool hip_stdpar;                      /* --hipstdpar */
    bool device_reads_host_memory;        /* by the setting, --hipstdpar, or xnack+ on every target */
    string_list device_memory;            /* the qualified names that the setting lists */
    int wavefront_size;                   /* by -mwavefrontsize64 or its negation; 0 leaves it to the architecture */
    bool no_host_device_constexpr;        /* -Xclang -fno-cuda-host-device-constexpr */
    bool host_long_double_64;             /* -mlong-double-64 reaches the host pass */
    bool cross_space_call_is_error;       /* -Werror cross-execution-space-call */
    bool captures_this_warns;             /* -Wext-lambda-captures-this */
    bool captures_this_is_error;          /* -Werror ext-lambda-captures-this */
    bool warnings_are_errors;             /* nvcc's -Werror all-warnings, clang's -Werror */
    bool warnings_are_off;                /* -w */
    diagnostic_numbers suppressed;        /* -diag-suppress, also through -Xcudafe */
    diagnostic_numbers promoted;          /* -diag-error, also through -Xcudafe */
    struct warning_switches clang_warnings[CLANG_WARNING_COUNT];

    /* Arguments for libclang, all from an allow-list, with absolute paths. */
    string_list macros[PASS_COUNT]; /* -DA=1 and -UA, in order; under nvcc, first all that nvcc itself defines */
    string_list language_flags[PASS_COUNT]; /* -f, -m and -O flags that change what is parsed */
    string_list include_flags;              /* pairs: -I, -isystem, -iquote or -idirafter, then the folder */
    string_list forced_includes;            /* of -include and --pre-include; a relative name is on the include path */

    struct toolkit toolkit;
    struct host_library host_library;
    const char *resource_directory; /* libclang's own headers are in its `include`; NULL if they are missing */

    string_list response_files; /* every one that was named, whether or not it could be read */
    string_list problems;       /* why this may not be the user's build, such as an unreadable response file */
};

/* Works out the build of `path`, entirely in the arena. It never fails: what goes wrong is put in `problems`. */
void build_resolve(struct arena *arena, const char *path, const struct compile_command *command,
                   const struct build_overrides *overrides, struct build *build);

/* A guess lets each file use the device code of others. But where the build scripts show whether it may, the link and
 * the compiler's macros go by them. */
static inline bool links_device_code(const struct build *build) {
    return build->relocatable_device_code && (!build->is_scripted || build->scripts_relocate_device_code);
}

/* Returns whether the file is one of the toolkit's headers, or of those that stand in for them. */
bool is_toolkit_file(const struct build *build, const char *path);

/* Returns the number of an nvcc diagnostic that is given by number or by name, or 0 for an unknown name. */
int nvcc_diagnostic_number(const char *word);

/* Returns `nvcc`, `clang` or `hipcc`. */
const char *compiler_name(const struct build *build);
enum compiler_choice compiler_of(const struct build *build);

/* One short line with the compiler and the rule flags in force, such as `nvcc sm_80 --extended-lambda`. */
const char *build_summary(struct arena *arena, const struct build *build);

#endif
