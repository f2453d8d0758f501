#include "analysis/compilers/toolchain/build.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/compilers/toolchain/architecture.h"
#include "analysis/compilers/toolchain/host_library.h"
#include "analysis/compilers/toolchain/resource_directory.h"
#include "analysis/compilers/toolchain/toolkit.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/buffer.h"
#include "support/disk.h"
#include "support/path.h"

static void append(struct arena *arena, string_list *list, const string_list *more) {
    array_each (item, more) array_push(arena, list, *item);
}

static void append_variable(const struct flags *flags, string_list *words, const char *name) {
    const char *value = invocation_variable(flags->invocation, name);
    string_list more = {0};
    if (value) words_split_string(flags->arena, value, &more);
    more = response_files_expand(&flags->invocation->response_files, &more);
    append(flags->arena, words, &more);
}

static void read_in_syntax_of(struct flags *flags, enum compiler_choice compiler, const string_list *words) {
    if (compiler == COMPILER_NVCC)
        flags_read_nvcc(flags, words);
    else
        flags_read_clang(flags, words);
}

static void read_command(struct flags *flags, enum compiler_choice compiler) {
    string_list words = {0};
    if (compiler == COMPILER_NVCC) append_variable(flags, &words, "NVCC_PREPEND_FLAGS");
    append(flags->arena, &words, &flags->invocation->arguments);
    if (compiler == COMPILER_NVCC) append_variable(flags, &words, "NVCC_APPEND_FLAGS");
    if (compiler == COMPILER_HIP && flags->invocation->driver == DRIVER_HIPCC)
        append_variable(flags, &words, "HIPCC_COMPILE_FLAGS_APPEND");
    read_in_syntax_of(flags, compiler, &words);
}

/* The compiler searches these after the command's own folders. An empty name is its working directory. */
static void add_folders_of_variable(const struct flags *flags, const char *name, const char *flag) {
    const char *folders = invocation_variable(flags->invocation, name);
    for (size_t length; folders; folders = folders[length] ? folders + length + 1 : NULL) {
        length = strcspn(folders, ":");
        array_push(flags->arena, &flags->build->include_flags, flag);
        array_push(flags->arena, &flags->build->include_flags,
                   path_resolve(flags->arena, flags->invocation->directory,
                                length ? arena_copy(flags->arena, folders, length) : "."));
    }
}

/* The `dialect` setting can leave flags of the other compiler behind. */
static void forget_foreign_flags(struct build *build) {
    if (build->dialect == DIALECT_NVCC) {
        build->no_host_device_constexpr = build->no_wrapper_headers = build->hip_stdpar = false;
        build->omits_pass[PASS_DEVICE] = false;
        return;
    }
    build->relaxed_constexpr = build->extended_lambda = build->cross_space_call_is_error = false;
    build->captures_this_warns = build->captures_this_is_error = false;
    build->extensible_whole_program = build->no_host_device_move = build->no_host_device_initializer_list = false;
    build->suppressed.count = build->promoted.count = 0;
}

/* The real headers and the stand-ins do not mix. */
static void drop_toolkit_folders(struct arena *arena, string_list *include_flags) {
    string_list kept = {0};
    for (size_t index = 1; index < include_flags->count; index += 2) {
        if (toolkit_owns_folder(arena, include_flags->items[index])) continue;
        array_push(arena, &kept, include_flags->items[index - 1]);
        array_push(arena, &kept, include_flags->items[index]);
    }
    *include_flags = kept;
}

/* nvcc names its headers' folder with -I, which GCC ignores for a folder that the command also gives with -isystem. */
static bool names_as_system_folder(const struct build *build) {
    const string_list *flags = &build->include_flags, *own = &build->toolkit.include_directories;
    for (size_t index = 1; own->count && index < flags->count; index += 2)
        if (equals(flags->items[index - 1], "-isystem") && disk_same_file(flags->items[index], own->items[0]))
            return true;
    return false;
}

static void find_toolkit(const struct flags *flags) {
    struct build *build = flags->build;
    build->toolkit = toolkit_find(flags, build->language);
    build->toolkit.precedes_system_folders = build->dialect == DIALECT_NVCC && !names_as_system_folder(build);
    if (flags->invocation->driver != DRIVER_HIPCC || build->dialect != DIALECT_NVCC) return;
    struct toolkit hip = toolkit_find(flags, LANGUAGE_HIP);
    append(flags->arena, &build->toolkit.include_directories, &hip.include_directories);
}

/* nvcc's default standard is that of its host compiler. */
static const char *default_standard(const struct build *build) {
    int gcc = build->dialect == DIALECT_NVCC ? build->host_library.version.major : 0;
    if (gcc >= 16) return "gnu++20";
    return gcc && gcc < 11 && toolkit_cuda_version(&build->toolkit) < 1300 ? "gnu++14" : "gnu++17";
}

static void add_macros(const struct flags *flags, const char *architecture_list) {
    struct build *build = flags->build;
    bool is_hipcc = flags->invocation->driver == DRIVER_HIPCC;
    if (build->dialect == DIALECT_NVCC) nvcc_add_macros(flags, architecture_list);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (build->language == LANGUAGE_HIP)
            array_push(flags->arena, &build->macros[pass], "-D__HIP_PLATFORM_AMD__");
        else if (is_hipcc)
            array_push(flags->arena, &build->macros[pass], "-D__HIP_PLATFORM_NVIDIA__");
        if (build->dialect == DIALECT_CLANG && build->relocatable_device_code && !links_device_code(build))
            array_push(flags->arena, &build->macros[pass], "-U__CLANG_RDC__");
        append(flags->arena, &build->macros[pass], &flags->macros[pass]);
    }
}

static void read_extra_flags(struct flags *flags, enum compiler_choice compiler, const string_list *extra_flags) {
    struct invocation *invocation = flags->invocation;
    const char *directory = invocation->directory;
    struct word_cursor cursor = {extra_flags, 0};
    while (words_peek(&cursor)) {
        if (starts_with(words_peek(&cursor), EXTRA_FLAGS_DIRECTORY))
            invocation->directory = path_resolve(flags->arena, directory, strchr(words_take(&cursor), '=') + 1);
        string_list words = {0};
        while (words_peek(&cursor) && !starts_with(words_peek(&cursor), EXTRA_FLAGS_DIRECTORY))
            array_push(flags->arena, &words, arena_string(flags->arena, words_take(&cursor)));
        invocation->response_files.directory = invocation->directory;
        words = response_files_expand(&invocation->response_files, &words);
        read_in_syntax_of(flags, compiler, &words);
    }
    invocation->directory = directory;
}

static void assume_permissive_flags(struct flags *flags, const struct compile_command *command) {
    struct build *build = flags->build;
    build->is_guessed = build->extended_lambda = build->relaxed_constexpr = build->relocatable_device_code = true;
    array_each (stated, &command->stated) flags_read_stated(flags, stated);
}

/* Only what no setting has given is guessed. */
static void guess_standard_and_architecture(struct flags *flags, const struct build_overrides *overrides) {
    struct build *build = flags->build;
    if (!flags->standard) {
        build->standard_certainty = flags->stated_standard ? CHOICE_STATED : CHOICE_ASSUMED;
        flags->standard = overrides->fit.standard ? overrides->fit.standard : flags->stated_standard;
    }
    if (flags->architectures.count || overrides->architecture) return;
    build->architecture_certainty = flags->stated_architectures.count ? CHOICE_STATED : CHOICE_ASSUMED;
    if (overrides->fit.architecture)
        flags_add_architecture(flags, overrides->fit.architecture);
    else if (flags->stated_architectures.count)
        flags->architectures = flags->stated_architectures;
    else
        flags_add_architecture(flags, architecture_to_assume(build));
}

static void note_unknown_compiler(const struct flags *flags, const char *path) {
    const char *name = invocation_unknown_compiler(flags->arena, flags->invocation, path);
    if (!name) return;
    array_push(flags->arena, &flags->build->problems,
               arena_format(flags->arena,
                            "the rules of the GPU compiler '%s' are not known, so those of %s stood in: if it follows "
                            "nvcc's, clang's or hipcc's, say so with the setting 'dialect'",
                            name, compiler_name(flags->build)));
}

void build_resolve(struct arena *arena, const char *path, const struct compile_command *command,
                   const struct build_overrides *overrides, struct build *build) {
    struct compile_command copy = {.directory = command->directory ? command->directory : path_parent(arena, path)};
    /* The words are copied so that nothing in the build points outside its arena. */
    string_list_add_copies(arena, &copy.arguments, &command->arguments);
    struct invocation invocation;
    invocation_read(arena, &copy, &invocation);
    enum compiler_choice written = invocation_compiler(&invocation, path);
    enum compiler_choice chosen = overrides->compiler == COMPILER_FROM_COMMAND ? written : overrides->compiler;
    *build = (struct build){.dialect = chosen == COMPILER_NVCC ? DIALECT_NVCC : DIALECT_CLANG,
                            .language = chosen == COMPILER_HIP ? LANGUAGE_HIP : LANGUAGE_CUDA,
                            .is_plain_cpp = chosen == COMPILER_PLAIN_CPP};
    struct flags flags = {.arena = arena, .invocation = &invocation, .build = build, .target = overrides->target};
    if (command->origin == COMMAND_GUESSED) assume_permissive_flags(&flags, command);
    read_command(&flags, invocation.program && !build->is_plain_cpp ? written : chosen);
    read_extra_flags(&flags, chosen, &overrides->extra_flags);
    forget_foreign_flags(build);

    build->omits_pass[PASS_DEVICE] |= build->is_plain_cpp;
    bool has_cpp_driver = invocation.program && contains(path_name(invocation.program), "++");
    build->is_c = build->is_plain_cpp && equals(path_extension(path), ".c") && !has_cpp_driver;
    if (!overrides->no_toolkit) find_toolkit(&flags);
    add_folders_of_variable(&flags, "CPATH", "-I");
    add_folders_of_variable(&flags, "CPLUS_INCLUDE_PATH", "-isystem");
    if (!build->toolkit.root) drop_toolkit_folders(arena, &build->include_flags);
    build->host_library = host_library_find(&flags);
    build->resource_directory = resource_directory_find(arena);
    if (build->is_guessed) guess_standard_and_architecture(&flags, overrides);
    build->standard = flags.standard ? flags.standard : default_standard(build);
    add_macros(&flags, architecture_choose(&flags, overrides->architecture));
    build->device_reads_host_memory |= overrides->device_reads_host_memory || build->hip_stdpar;
    string_list_add_copies(arena, &build->device_memory, &overrides->device_memory);
    build->response_files = invocation.response_files.paths;
    append(arena, &build->problems, &invocation.response_files.problems);
    if (overrides->compiler == COMPILER_FROM_COMMAND) note_unknown_compiler(&flags, path);
    build->static_kernel_stubs = flags.static_kernel_stubs ? equals(flags.static_kernel_stubs, "true")
                                                           : toolkit_cuda_version(&build->toolkit) >= 1300;
    if (overrides->target || !build->architectures.items[0].has_own_flags) return;
    /* The -Xarch_ flags depend on which architecture is newest, which is known only now, so the command is read
     * again. */
    struct build_overrides for_newest = *overrides;
    for_newest.target = build->architecture;
    build_resolve(arena, path, command, &for_newest, build);
}

const char *compiler_name(const struct build *build) {
    if (build->dialect == DIALECT_NVCC) return "nvcc";
    return build->language == LANGUAGE_HIP ? "hipcc" : "clang";
}

enum compiler_choice compiler_of(const struct build *build) {
    if (build->dialect == DIALECT_NVCC) return COMPILER_NVCC;
    return build->language == LANGUAGE_HIP ? COMPILER_HIP : COMPILER_CLANG_CUDA;
}

const char *build_summary(struct arena *arena, const struct build *build) {
    bool is_nvcc = build->dialect == DIALECT_NVCC;
    const struct {
        bool is_set;
        const char *spelling;
    } rule_flags[] = {
        {build->extended_lambda, "--extended-lambda"},
        {build->relaxed_constexpr, "--expt-relaxed-constexpr"},
        {build->relocatable_device_code, is_nvcc ? "-rdc=true" : "-fgpu-rdc"},
        {build->extensible_whole_program, "-ewp"},
        {build->omits_pass[PASS_HOST], is_nvcc ? "-ptx" : "--offload-device-only"},
        {build->omits_pass[PASS_DEVICE], "--offload-host-only"},
        {build->no_host_device_move, "-nohdmoveforward"},
        {build->no_host_device_initializer_list, "-nohdinitlist"},
        {build->hip_stdpar, "--hipstdpar"},
        {build->no_host_device_constexpr, "-fno-cuda-host-device-constexpr"},
        {build->host_long_double_64, "-mlong-double-64"},
        {build->cross_space_call_is_error, "-Werror=cross-execution-space-call"},
        {build->captures_this_warns && !build->captures_this_is_error, "-Wext-lambda-captures-this"},
        {build->captures_this_is_error, "-Werror=ext-lambda-captures-this"},
        {build->warnings_are_errors, is_nvcc ? "-Werror=all-warnings" : "-Werror"},
        {build->warnings_are_off, "-w"},
    };
    struct buffer summary = {0};
    buffer_add_string(&summary, compiler_name(build));
    for (size_t index = build->architectures.count; index-- > 0;)
        buffer_format(&summary, " %s", build->architectures.items[index].name);
    for (size_t index = 0; index < COUNT_OF(rule_flags); index++)
        if (rule_flags[index].is_set) buffer_format(&summary, " %s", rule_flags[index].spelling);
    return buffer_finish(&summary, arena);
}

bool is_toolkit_file(const struct build *build, const char *path) {
    array_each (folder, &build->toolkit.include_directories)
        if (starts_with(path, *folder) && path[strlen(*folder)] == '/') return true;
    return starts_with(path, EMBEDDED_ROOT);
}
