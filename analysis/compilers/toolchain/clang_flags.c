/* The options of clang and hipcc, and the part of them that GCC shares. */
#include "analysis/compilers/toolchain/flags.h"

#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/file.h"

#include <ctype.h>

enum meaning {
    MACRO,
    INCLUDE_FOLDER,
    FORCED_INCLUDE,
    STANDARD,
    ARCHITECTURE,
    NO_ARCHITECTURE,
    CUDA_PATH,
    ROCM_PATH,
    GCC_TOOLCHAIN,
    GCC_INSTALL_DIRECTORY,
    SYSROOT,
    IGNORED,
};

struct option {
    const char *name;
    enum meaning meaning;
    const char *spelling; /* for libclang */
};

/* The options that have a value. A name comes before any that it begins with. */
static const struct option options[] = {
    {"-D", MACRO, "-D"},
    {"--define-macro", MACRO, "-D"},
    {"-U", MACRO, "-U"},
    {"--undefine-macro", MACRO, "-U"},
    {"-I", INCLUDE_FOLDER, "-I"},
    {"--include-directory", INCLUDE_FOLDER, "-I"},
    {"-isystem-after", INCLUDE_FOLDER, "-idirafter"},
    {"-isystem", INCLUDE_FOLDER, "-isystem"},
    {"-cxx-isystem", INCLUDE_FOLDER, "-isystem"},
    {"-iquote", INCLUDE_FOLDER, "-iquote"},
    {"-idirafter", INCLUDE_FOLDER, "-idirafter"},
    {"-include-pch", IGNORED, NULL},
    {"-include", FORCED_INCLUDE, NULL},
    {"--include", FORCED_INCLUDE, NULL},
    {"-imacros", FORCED_INCLUDE, NULL},
    {"-std=", STANDARD, NULL},
    {"--std", STANDARD, NULL},
    {"--offload-arch", ARCHITECTURE, NULL},
    {"--cuda-gpu-arch", ARCHITECTURE, NULL},
    {"--amdgpu-target", ARCHITECTURE, NULL},
    {"--no-offload-arch", NO_ARCHITECTURE, NULL},
    {"--no-cuda-gpu-arch", NO_ARCHITECTURE, NULL},
    {"--cuda-path", CUDA_PATH, NULL},
    {"--rocm-path", ROCM_PATH, NULL},
    {"--hip-path", ROCM_PATH, NULL},
    {"--gcc-toolchain", GCC_TOOLCHAIN, NULL},
    {"--gcc-install-dir", GCC_INSTALL_DIRECTORY, NULL},
    {"--sysroot", SYSROOT, NULL},
    {"-isysroot", SYSROOT, NULL},
};

/* The word after one of these options is its value, even if it looks like a flag. */
static const char dropped_with_value[] = "-o -MF -MT -MQ -MJ -mllvm -Xlinker -Xassembler -Xanalyzer -Xcuda-ptxas "
                                         "-Xcuda-fatbinary -Xoffload-linker -Xopenmp-target -load --param";

/* The flags, taken out of any -Xarch_host, -Xclang or -Wp that they came in. */
struct unwrapped {
    string_list words;
    ARRAY(unsigned) passes; /* of each word */
};

static void add_unwrapped(struct arena *arena, struct unwrapped *unwrapped, const char *word, unsigned passes) {
    array_push(arena, &unwrapped->words, word);
    array_push(arena, &unwrapped->passes, passes);
}

/* The passes that the flag after `-Xarch_NAME` is for. */
static unsigned passes_named(struct flags *flags, const char *name) {
    if (equals(name, "host")) return ON_HOST;
    if (!architecture_is_name(name)) return ON_DEVICE;
    array_push(flags->arena, &flags->flagged_architectures, name);
    return flags->target && architecture_matches(name, flags->target) ? ON_DEVICE : 0;
}

static struct unwrapped unwrap(struct flags *flags, const string_list *words) {
    struct arena *arena = flags->arena;
    struct unwrapped unwrapped = {0};
    struct word_cursor cursor = {words, 0};
    for (const char *word = words_take(&cursor); word; word = words_take(&cursor)) {
        unsigned passes = ON_BOTH;
        if (starts_with(word, "-Xarch_")) {
            passes = passes_named(flags, word + strlen("-Xarch_"));
            word = words_take(&cursor);
        } else if (word_is_among(word, "-Xclang -Xpreprocessor")) {
            word = words_take(&cursor);
        }
        if (!word) break;
        if (!passes) continue;
        if (starts_with(word, "-Xclang=")) word += strlen("-Xclang=");
        if (starts_with(word, "-Wp,")) {
            string_list items = words_split_list(arena, word + strlen("-Wp,"));
            array_each (item, &items) add_unwrapped(arena, &unwrapped, *item, passes);
        } else {
            add_unwrapped(arena, &unwrapped, word, passes);
        }
    }
    return unwrapped;
}

static const char *skip_identifier(const char *at) {
    if (isdigit((unsigned char)*at)) return at;
    while (isalnum((unsigned char)*at) || *at == '_' || *at == '$') at++;
    return at;
}

/* Returns the end of a macro's `(a, b, ...)`, or NULL if the list is malformed. */
static const char *skip_parameters(const char *at) {
    if (at[1] == ')') return at + 2;
    do {
        const char *parameter = at + 1 + strspn(at + 1, " ");
        at = skip_identifier(parameter);
        if (starts_with(at, "...")) return at[3] == ')' ? at + 4 : NULL;
        if (at == parameter) return NULL;
        at += strspn(at, " ");
    } while (*at == ',');
    return *at == ')' ? at + 1 : NULL;
}

static bool is_valid_macro(const char *flag, const char *macro) {
    const char *end = skip_identifier(macro);
    if (end == macro || (starts_with(macro, "defined") && end == macro + strlen("defined"))) return false;
    if (equals(flag, "-U")) return !*end;
    if (*end == '(') end = skip_parameters(end);
    return end && (!*end || *end == '=' || *end == ' ');
}

static void add_macro(struct flags *flags, const char *flag, const char *macro, unsigned passes) {
    macro += strspn(macro, " ");
    /* As in the compilers, a definition ends with its line. */
    const char *word = arena_format(flags->arena, "%s%.*s", flag, (int)strcspn(macro, "\r\n"), macro);
    if (!is_valid_macro(flag, word + strlen(flag))) return;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (passes & 1U << pass) array_push(flags->arena, &flags->macros[pass], word);
}

void flags_add_architecture(struct flags *flags, const char *name) {
    enum { ARCHITECTURES_LIMIT = 256 }; /* more than there are, and it keeps the removals cheap */
    if (flags->architectures.count < ARCHITECTURES_LIMIT) array_push(flags->arena, &flags->architectures, name);
}

void flags_remove_architecture(struct flags *flags, const char *name) {
    array_retain(item, &flags->architectures, !equals(*item, name) && !equals(name, "all"));
}

static const char *locate(const struct flags *flags, const char *path) {
    return disk_resolve(flags->arena, flags->invocation->directory, path);
}

/* A compiler looks in its working directory, then along the include path. clang pastes the name into an #include. */
static void add_forced_include(struct flags *flags, const char *name) {
    const char *path = locate(flags, name);
    if (!file_is_regular(path) && !strchr("/.-@", name[0])) path = name;
    if (!strpbrk(path, "\"\r\n")) array_push(flags->arena, &flags->build->forced_includes, path);
}

static void apply(struct flags *flags, const struct option *option, const char *value, unsigned passes) {
    struct arena *arena = flags->arena;
    switch (option->meaning) {
    case MACRO: add_macro(flags, option->spelling, value, passes); break;
    case INCLUDE_FOLDER:
        array_push(arena, &flags->build->include_flags, option->spelling);
        array_push(arena, &flags->build->include_flags, locate(flags, value));
        break;
    case FORCED_INCLUDE: add_forced_include(flags, value); break;
    case STANDARD: flags_set_standard(flags, value); break;
    case ARCHITECTURE: {
        string_list names = words_split_list(arena, value);
        array_each (name, &names) flags_add_architecture(flags, *name);
        break;
    }
    case NO_ARCHITECTURE: flags_remove_architecture(flags, value); break;
    case CUDA_PATH: flags->cuda_path = locate(flags, value); break;
    case ROCM_PATH: flags->rocm_path = locate(flags, value); break;
    case GCC_TOOLCHAIN: flags->gcc_toolchain = locate(flags, value); break;
    case GCC_INSTALL_DIRECTORY: flags->gcc_install_directory = locate(flags, value); break;
    case SYSROOT: flags->sysroot = locate(flags, value); break;
    case IGNORED: break;
    }
}

static bool read_option_with_value(struct flags *flags, const char *word, struct word_cursor *cursor, unsigned passes) {
    for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
        if (!starts_with(word, option->name)) continue;
        const char *rest = word + strlen(option->name);
        if (option->name[1] == '-' && *rest && *rest != '=') continue;
        const char *value = *rest ? rest + (*rest == '=') : words_take(cursor);
        if (value && *value) apply(flags, option, value, passes);
        return true;
    }
    return false;
}

/* For these flags only the macro is defined. They change no verdict, and libclang would need a runtime for some, or
 * hide code behind them. */
static bool read_macro_switch(struct flags *flags, const char *word, unsigned passes) {
    bool is_gcc = flags->build->dialect == DIALECT_NVCC;
    /* clang keeps OpenMP off the GPU. */
    if (equals(word, "-fopenmp") || starts_with(word, "-fopenmp=")) {
        add_macro(flags, "-D", "_OPENMP=201511", is_gcc ? passes : passes & ON_HOST);
        if (is_gcc) add_macro(flags, "-D", "_REENTRANT", passes);
    } else if (equals(word, "-pthread")) {
        add_macro(flags, "-D", "_REENTRANT", passes);
    } else if (is_gcc && starts_with(word, "-fsanitize=")) {
        string_list kinds = words_split_list(flags->arena, word + strlen("-fsanitize="));
        if (string_list_has(&kinds, "address")) add_macro(flags, "-D", "__SANITIZE_ADDRESS__", passes);
        if (string_list_has(&kinds, "thread")) add_macro(flags, "-D", "__SANITIZE_THREAD__", passes);
    } else {
        return false;
    }
    return true;
}

static void read_switch(struct flags *flags, const char *word, unsigned passes) {
    struct build *build = flags->build;
    if (word_is_among(word, "-fgpu-rdc -fcuda-rdc -fno-gpu-rdc -fno-cuda-rdc")) {
        build->relocatable_device_code = !starts_with(word, "-fno-");
    } else if (equals(word, "-fno-cuda-host-device-constexpr")) {
        build->no_host_device_constexpr = true;
    } else if (starts_with(word, "-mlong-double-")) {
        if (passes & ON_HOST) build->host_long_double_64 = equals(word, "-mlong-double-64");
    } else if (!read_macro_switch(flags, word, passes)) {
        flags_add_language_flag(flags, word, passes);
    }
}

static void read_offload_switch(struct build *build, const char *word) {
    bool is_device_only = word_is_among(word, "--offload-device-only --cuda-device-only --genco");
    bool is_host_only = word_is_among(word, "--offload-host-only --cuda-host-only");
    if (is_device_only || is_host_only || word_is_among(word, "--offload-host-device --cuda-compile-host-device")) {
        build->omits_pass[PASS_HOST] = is_device_only;
        build->omits_pass[PASS_DEVICE] = is_host_only;
    }
    if (word_is_among(word, "-nogpuinc -nocudainc --no-offload-inc -nohipwrapperinc --offload-inc"))
        build->no_wrapper_headers = !equals(word, "--offload-inc");
    if (word_is_among(word, "-mwavefrontsize64 -mno-wavefrontsize64"))
        build->wavefront_size = starts_with(word, "-mno-") ? 32 : 64;
    build->hip_stdpar |= equals(word, "--hipstdpar");
}

static void read_warning_switch(struct build *build, const char *word) {
    static const char *const names[CLANG_WARNING_COUNT] = {[CLANG_WARNING_THIS_CAPTURE] = "gpu-maybe-wrong-side",
                                                           [CLANG_WARNING_CUDA_COMPAT] = "cuda-compat"};
    if (word_is_among(word, "-Werror -Wno-error")) build->warnings_are_errors = equals(word, "-Werror");
    if (equals(word, "-w")) build->warnings_are_off = true;
    if (!starts_with(word, "-W")) return;
    bool is_negated = starts_with(word, "-Wno-");
    const char *name = word + strlen(is_negated ? "-Wno-" : "-W");
    bool is_promotion = starts_with(name, "error=");
    if (is_promotion) name += strlen("error=");
    for (size_t index = 0; index < CLANG_WARNING_COUNT; index++) {
        struct warning_switches *switches = &build->clang_warnings[index];
        if (!equals(name, names[index]) && !equals(word, "-Wno-everything")) continue;
        if (is_promotion) switches->promotion = is_negated ? PROMOTED_NEVER : PROMOTED_ALWAYS;
        if (!is_promotion || !is_negated) switches->is_off = is_negated;
    }
}

static void read_words(struct flags *flags, const string_list *words, enum dialect_name speaker) {
    struct unwrapped unwrapped = unwrap(flags, words);
    struct word_cursor cursor = {&unwrapped.words, 0};
    while (cursor.next < unwrapped.passes.count) {
        unsigned passes = unwrapped.passes.items[cursor.next];
        const char *word = words_take(&cursor);
        if (word[0] != '-' || read_option_with_value(flags, word, &cursor, passes)) continue;
        if (word_is_among(word, dropped_with_value)) {
            words_take(&cursor);
            continue;
        }
        if (speaker == DIALECT_CLANG) {
            read_warning_switch(flags->build, word);
            read_offload_switch(flags->build, word);
            flags->stops_before_assembly |= word_is_among(word, "-S -emit-llvm");
            flags->build->link_time_optimization |= starts_with(word, "-foffload-lto");
        }
        read_switch(flags, word, passes);
    }
}

void flags_read_clang(struct flags *flags, const string_list *words) { read_words(flags, words, DIALECT_CLANG); }

void flags_read_host_compiler(struct flags *flags, const string_list *words) { read_words(flags, words, DIALECT_NVCC); }
