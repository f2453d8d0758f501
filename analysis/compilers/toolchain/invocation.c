#include "analysis/compilers/toolchain/invocation.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/hash.h"
#include "support/path.h"

#include <stdlib.h>

static const char launchers[] = "ccache sccache distcc icecc buildcache env time nice cmake kokkos_launch_compiler";

/* Whether a program's name is `stem`, give or take a target before it and a version after it. */
static bool is_named(const char *name, const char *stem) {
    const char *at = strstr(name, stem);
    if (!at || (at != name && at[-1] != '-')) return false;
    const char *rest = at + strlen(stem);
    rest += strspn(rest, "+-.0123456789");
    return !*rest || word_is_among(rest, "exe bin pl sh");
}

static enum driver driver_named(const char *program) {
    const char *backslash = strrchr(program, '\\');
    const char *name = path_name(backslash ? backslash + 1 : program);
    if (is_named(name, "nvcc")) return DRIVER_NVCC;
    if (is_named(name, "nvcc_wrapper")) return DRIVER_KOKKOS_WRAPPER;
    if (starts_with(name, "crosstool_wrapper_driver")) return DRIVER_BAZEL_WRAPPER;
    if (is_named(name, "nvc") || is_named(name, "pgc")) return DRIVER_NVHPC;
    if (is_named(name, "hipcc")) return DRIVER_HIPCC;
    return is_named(name, "clang") || is_named(name, "amdclang") ? DRIVER_CLANG : DRIVER_OTHER;
}

static bool is_assignment(const char *word) {
    size_t length = strcspn(word, "=/-");
    return length > 0 && word[length] == '=';
}

static bool is_option(const char *word) { return word[0] == '-' || word[0] == '@'; }

/* Returns the index of the compiler in one simple command, or the count of words if there are only flags. A known
 * compiler may stand behind any launcher, but behind options only if that launcher is known too. */
static size_t find_program(const string_list *words) {
    size_t first_unknown = words->count;
    /* Kokkos's launcher names nvcc_wrapper first, but runs it only for the files that depend on Kokkos. */
    bool skips_wrapper = false;
    for (size_t index = 0; index < words->count; index++) {
        const char *word = words->items[index];
        if (is_option(word) && (index == 0 || first_unknown < index)) break;
        if (is_option(word) || is_assignment(word)) continue;
        if (skips_wrapper) {
            skips_wrapper = false;
        } else if (word_is_among(path_name(word), launchers)) {
            skips_wrapper = ends_with(word, "kokkos_launch_compiler") && !string_list_has(words, "-DKOKKOS_DEPENDENCE");
        } else if (driver_named(word) != DRIVER_OTHER) {
            return index;
        } else if (first_unknown == words->count) {
            first_unknown = index;
        }
    }
    return first_unknown;
}

static string_list slice(const string_list *words, size_t begin, size_t end) {
    return begin < end ? (string_list){words->items + begin, end - begin, end - begin} : (string_list){0};
}

static bool compiles(const string_list *words) {
    size_t program = find_program(words);
    return (program < words->count && driver_named(words->items[program]) != DRIVER_OTHER) ||
           string_list_has(words, "-c");
}

/* Picks from `cd build && a && b` the first command that compiles, or else the last. */
static string_list choose_simple_command(struct arena *arena, const string_list *words, const char **directory) {
    string_list simple = {0};
    for (size_t begin = 0, end = 0; begin < words->count; begin = ++end) {
        while (end < words->count && !word_is_among(words->items[end], "&& || ; |")) end++;
        simple = slice(words, begin, end);
        if (simple.count == 2 && equals(simple.items[0], "cd"))
            *directory = disk_resolve(arena, *directory, simple.items[1]);
        else if (compiles(&simple))
            break;
    }
    return simple;
}

void invocation_read(struct arena *arena, const struct compile_command *command, struct invocation *invocation) {
    *invocation = (struct invocation){.directory = command->directory ? command->directory : "/"};
    string_list words = choose_simple_command(arena, &command->arguments, &invocation->directory);
    size_t program = find_program(&words);
    if (program < words.count) {
        invocation->program = words.items[program];
        invocation->driver = driver_named(invocation->program);
        for (size_t index = 0; index < program; index++)
            if (is_assignment(words.items[index])) array_push(arena, &invocation->assignments, words.items[index]);
        words = slice(&words, program + 1, words.count);
    }
    invocation->response_files = (struct response_files){.arena = arena, .directory = invocation->directory};
    invocation->arguments = response_files_expand(&invocation->response_files, &words);
}

const char *invocation_variable(const struct invocation *invocation, const char *name) {
    const char *value = getenv(name);
    size_t length = strlen(name);
    array_each (assignment, &invocation->assignments) {
        if (starts_with(*assignment, name) && (*assignment)[length] == '=') value = *assignment + length + 1;
    }
    return value && *value ? value : NULL;
}

/* What the arguments give away about the compiler behind a wrapper. */
struct clues {
    const char *language; /* of -x; empty if there is none */
    bool nvcc_spelling;   /* a flag that only nvcc has, but that says nothing of the language */
    bool nvhpc_gpu_flag;
    bool nvcc_flag, clang_cuda_flag, hip_flag, hip_input, host_only;
    const char *hip_platform; /* that a macro names; or NULL */
};

static bool is_nvcc_flag(const char *word) {
    return word_starts_with_any(word, "-gencode --generate-code -arch=sm_ -arch=compute_ --gpu-architecture --expt- "
                                      "-expt- --extended-lambda -extended-lambda -nvcc_options -Xcudafe");
}

static bool has_nvcc_spelling(const char *word) {
    return word_starts_with_any(word, "-Xcompiler --compiler-options -ccbin -rdc --relocatable-device-code "
                                      "-forward-unknown -Xptxas -lineinfo --use_fast_math") ||
           word_is_among(word, "-dc --device-c -arch -arch=native -arch=all -arch=all-major");
}

static const char *language_named(const char *word, struct word_cursor *cursor) {
    if (equals(word, "-x") || equals(word, "--x") || equals(word, "--language")) return words_take(cursor);
    if (starts_with(word, "-x=") || starts_with(word, "--x=") || starts_with(word, "--language="))
        return strchr(word, '=') + 1;
    return word_is_among(word, "-xcu -xcuda -xhip -xc -xc++") ? word + 2 : NULL;
}

static const char *platform_of_macro(const char *definition) {
    if (starts_with(definition, "__HIP_PLATFORM_NVIDIA__") || starts_with(definition, "__HIP_PLATFORM_NVCC__"))
        return "nvidia";
    return starts_with(definition, "__HIP_PLATFORM_AMD__") || starts_with(definition, "__HIP_PLATFORM_HCC__") ? "amd"
                                                                                                              : NULL;
}

static struct clues gather_clues(const struct invocation *invocation) {
    struct clues clues = {.language = ""};
    struct word_cursor cursor = {&invocation->arguments, 0};
    for (const char *word = words_take(&cursor); word; word = words_take(&cursor)) {
        if (word[0] != '-') {
            clues.hip_input |= ends_with(word, ".hip");
            continue;
        }
        const char *language = language_named(word, &cursor);
        if (language && !equals(language, "none")) clues.language = language;
        clues.nvcc_flag |= is_nvcc_flag(word);
        clues.nvcc_spelling |= has_nvcc_spelling(word);
        clues.nvhpc_gpu_flag |=
            word_is_among(word, "-cuda -Mcuda -stdpar -stdpar=gpu") || starts_with(word, "-stdpar=gpu,");
        clues.clang_cuda_flag |= starts_with(word, "--cuda-gpu-arch=sm_") || starts_with(word, "--offload-arch=sm_");
        clues.hip_flag |= starts_with(word, "--") && contains(word, "=gfx");
        const char *macro = equals(word, "-D") ? words_peek(&cursor) : starts_with(word, "-D") ? word + 2 : NULL;
        if (macro && platform_of_macro(macro)) clues.hip_platform = platform_of_macro(macro);
        clues.host_only |= equals(word, "--host-only");
    }
    return clues;
}

bool path_is_host_source(const char *path) { return word_is_among(path_extension(path), ".cpp .cc .cxx .c++ .C .c"); }

bool path_is_gpu_source(const char *path) { return word_is_among(path_extension(path), ".cu .hip"); }

bool path_may_be_plain_header(const char *path) { return !path_is_source(path) && !ends_with(path, ".cuh"); }

bool path_is_source(const char *path) { return path_is_gpu_source(path) || path_is_host_source(path); }

bool path_is_header(const char *path) {
    return word_is_among(path_extension(path), ".cuh .h .hpp .hh .hxx .h++ .H .inl .inc .ipp .tpp .tcc .txx");
}

/* Other vendors' compilers take CUDA sources under a language of their own, as with `-x maca`. */
static bool is_foreign_language(struct clues clues, const char *path) {
    return *clues.language && path_is_gpu_source(path) && !starts_with(clues.language, "c++") &&
           !word_is_among(clues.language, "c cu cuda hip rocm");
}

bool invocation_builds_gpu_code(const struct invocation *invocation, const char *path) {
    struct clues clues = gather_clues(invocation);
    if (is_foreign_language(clues, path)) return true;
    if (invocation->driver == DRIVER_NVHPC && clues.nvhpc_gpu_flag && path_is_host_source(path)) return true;
    if (*clues.language) return word_is_among(clues.language, "cu cuda hip rocm");
    if (path_is_gpu_source(path)) return true;
    if (!word_is_among(path_extension(path), ".cpp .cc .cxx .C .c++")) return false;
    switch (invocation->driver) {
    case DRIVER_KOKKOS_WRAPPER: return !clues.host_only;
    case DRIVER_HIPCC: return true;
    /* An MPI wrapper around nvcc_wrapper or hipcc, unless the GPU is named for OpenMP's sake. */
    case DRIVER_OTHER:
        return clues.nvcc_flag || (clues.hip_flag && !string_list_has(&invocation->arguments, "-fopenmp"));
    default: return false;
    }
}

/* hipcc runs nvcc when the HIP platform is NVIDIA's. */
static bool hipcc_runs_nvcc(const struct invocation *invocation, struct clues clues) {
    const char *platform = clues.hip_platform ? clues.hip_platform : invocation_variable(invocation, "HIP_PLATFORM");
    return !clues.hip_flag && (clues.nvcc_flag || (platform && word_is_among(platform, "nvidia nvcc")));
}

enum compiler_choice invocation_compiler(const struct invocation *invocation, const char *path) {
    enum driver driver = invocation->driver;
    if (driver == DRIVER_NVCC || driver == DRIVER_KOKKOS_WRAPPER) return COMPILER_NVCC;
    struct clues clues = gather_clues(invocation);
    if (driver == DRIVER_HIPCC) return hipcc_runs_nvcc(invocation, clues) ? COMPILER_NVCC : COMPILER_HIP;
    if (word_is_among(clues.language, "hip rocm") || clues.hip_flag) return COMPILER_HIP;
    if (!*clues.language && (clues.hip_input || ends_with(path, ".hip"))) return COMPILER_HIP;
    if (driver == DRIVER_CLANG) return COMPILER_CLANG_CUDA;
    if (driver == DRIVER_BAZEL_WRAPPER || clues.nvcc_flag) return COMPILER_NVCC;
    return clues.clang_cuda_flag || equals(clues.language, "cuda") ? COMPILER_CLANG_CUDA : COMPILER_NVCC;
}

const char *invocation_unknown_compiler(struct arena *arena, const struct invocation *invocation, const char *path) {
    if (!invocation->program) return NULL;
    const char *name = path_name(invocation->program);
    struct clues clues = gather_clues(invocation);
    if (is_foreign_language(clues, path)) return arena_format(arena, "%s -x %s", name, clues.language);
    if (invocation->driver != DRIVER_OTHER) return invocation->driver == DRIVER_NVHPC ? name : NULL;
    /* These names stand for whichever compiler is installed, so there the language tells. */
    bool is_generic = word_is_among(name, "cc c++ CC") || starts_with(name, "mpi");
    bool is_told_by_flags = clues.nvcc_flag || clues.nvcc_spelling || clues.clang_cuda_flag ||
                            equals(clues.language, "cu") || (is_generic && *clues.language);
    return is_told_by_flags || invocation_compiler(invocation, path) == COMPILER_HIP ? NULL : name;
}

uint64_t command_flags_hash(const struct compile_command *command, const char *path) {
    struct arena scratch = {0};
    struct invocation invocation;
    invocation_read(&scratch, command, &invocation);
    uint64_t hash = hash_string(hash_string(0, invocation.directory), invocation.program ? invocation.program : "");
    array_each (assignment, &invocation.assignments) hash = hash_string(hash, *assignment);
    struct word_cursor cursor = {&invocation.arguments, 0};
    for (const char *word; (word = words_take(&cursor));) {
        if (word_is_among(word, "-o --output-file -MF -MT -MQ --dependency-output --dependency-target-name"))
            words_take(&cursor);
        else if (is_option(word) || !equals(path_name(word), path_name(path)))
            hash = hash_string(hash, word);
    }
    array_each (stated, &command->stated)
        array_each (word, &stated->words) hash = hash_string(hash, *word);
    arena_release(&scratch);
    return hash_string(hash, path_extension(path));
}

bool command_text_may_name_gpu(struct text text) {
    /* Every clue above, and every way to name a response file, holds one of these. */
    static const char *const parts[] = {"-x",       "--language",     "nvcc",   "hipcc",         "=gfx",
                                        "-gencode", "-generate-code", "-arch=", "-architecture", "expt-",
                                        "-lambda",  "-Xcudafe",       "-optf",  "options-file",  "@",
                                        "-cuda",    "-Mcuda",         "-stdpar"};
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        if (memmem(text.bytes, text.length, parts[index], strlen(parts[index]))) return true;
    return false;
}
