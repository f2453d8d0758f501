/* What CMake would learn of the machine and its compilers, and the commands that enable a language. */
#include "server/project/scripts/cmake/interpreter.h"

#include "support/path.h"

#include <sys/utsname.h>

#define CMAKE_VERSION "3.31.0"

static const struct build *installed_build(struct cmake *cmake, enum gpu_language language) {
    if (cmake->installed[language]) return cmake->installed[language];
    struct build *build = arena_new(cmake->arena, struct build);
    build_resolve(cmake->arena, language == LANGUAGE_HIP ? "/a.hip" : "/a.cu", &(struct compile_command){0},
                  &(struct build_overrides){0}, build);
    return cmake->installed[language] = build;
}

struct gpu_toolkit describe_toolkit(struct cmake *cmake, enum gpu_language language) {
    const struct toolkit *toolkit = &installed_build(cmake, language)->toolkit;
    bool is_hip = language == LANGUAGE_HIP;
    if (!toolkit->root)
        return (struct gpu_toolkit){is_hip ? "/opt/rocm" : "/usr/local/cuda", is_hip ? "6.4.0" : "13.0.0", false};
    return (struct gpu_toolkit){
        toolkit->root, arena_format(cmake->arena, "%d.%d.%d", toolkit->major, toolkit->minor, toolkit->patch), true};
}

void describe_machine(struct cmake *cmake) {
    static const char *const facts[][2] = {
        {"UNIX", "1"},
        {"LINUX", "1"},
        {"CMAKE_HOST_UNIX", "1"},
        {"CMAKE_HOST_LINUX", "1"},
        {"CMAKE_SYSTEM_NAME", "Linux"},
        {"CMAKE_HOST_SYSTEM_NAME", "Linux"},
        {"CMAKE_SYSTEM", "Linux"},
        {"CMAKE_SIZEOF_VOID_P", "8"},
        {"CMAKE_CROSSCOMPILING", "FALSE"},
        {"CMAKE_GENERATOR", "Unix Makefiles"},
        {"CMAKE_COMMAND", "cmake"},
        {"CMAKE_VERSION", CMAKE_VERSION},
        {"CMAKE_MAJOR_VERSION", "3"},
        {"CMAKE_MINOR_VERSION", "31"},
        {"CMAKE_PATCH_VERSION", "0"},
        {"CMAKE_SHARED_LIBRARY_PREFIX", "lib"},
        {"CMAKE_STATIC_LIBRARY_PREFIX", "lib"},
        {"CMAKE_SHARED_LIBRARY_SUFFIX", ".so"},
        {"CMAKE_STATIC_LIBRARY_SUFFIX", ".a"},
        {"CMAKE_INSTALL_INCLUDEDIR", "include"},
        {"CMAKE_INSTALL_LIBDIR", "lib"},
        {"CMAKE_INSTALL_PREFIX", "/usr/local"},
    };
    for (size_t index = 0; index < COUNT_OF(facts); index++) set_variable(cmake, facts[index][0], facts[index][1]);
    struct utsname system;
    const char *processor = uname(&system) ? UNKNOWN : arena_string(cmake->arena, system.machine);
    set_variable(cmake, "CMAKE_SYSTEM_PROCESSOR", processor);
    set_variable(cmake, "CMAKE_HOST_SYSTEM_PROCESSOR", processor);
    set_variable(cmake, "CMAKE_LIBRARY_ARCHITECTURE", arena_format(cmake->arena, "%s-linux-gnu", processor));
}

static const char *usual_compiler(struct cmake *cmake, const char *language) {
    if (equals(language, "CUDA"))
        return path_resolve(cmake->arena, describe_toolkit(cmake, LANGUAGE_CUDA).root, "bin/nvcc");
    if (equals(language, "HIP"))
        return path_resolve(cmake->arena, describe_toolkit(cmake, LANGUAGE_HIP).root, "llvm/bin/clang++");
    return equals(language, "CXX") ? "/usr/bin/c++" : "/usr/bin/cc";
}

/* CMake's own variables hold for the whole build, whichever scope enables the language. */
static void declare_for(struct cmake *cmake, const char *language, const char *suffix, const char *value) {
    const char *name = arena_format(cmake->arena, "CMAKE_%s_%s", language, suffix);
    declare_option(cmake, name, value);
    variable_named(cmake, name)->is_option = false;
}

static void identify_compiler(struct cmake *cmake, const char *language) {
    const char *program = path_name(variable_or_empty(cmake, "CMAKE_%s_COMPILER", language));
    struct gcc_version gcc = installed_build(cmake, LANGUAGE_CUDA)->host_library.version;
    const char *id = "GNU", *version = arena_format(cmake->arena, "%d.%d.%d", gcc.major, gcc.minor, gcc.patch);
    if (contains(program, "clang") || contains(program, "hipcc")) {
        id = "Clang";
        version = "22.0.0";
    } else if (equals(language, "CUDA")) {
        id = "NVIDIA";
        version = describe_toolkit(cmake, LANGUAGE_CUDA).version;
    }
    declare_for(cmake, language, "COMPILER_ID", id);
    declare_for(cmake, language, "COMPILER_VERSION", version);
    if (equals(id, "GNU") && equals(language, "CXX")) declare_for(cmake, "COMPILER", "IS_GNUCXX", "1");
}

static void describe_standards(struct cmake *cmake, const char *language) {
    static const char *const years[] = {"11", "14", "17", "20", "23"};
    struct arena *arena = cmake->arena;
    string_list features = {0};
    for (size_t index = 0; index < COUNT_OF(years); index++) {
        const char *year = years[index], *versioned = arena_format(arena, "%s%s", language, year);
        array_push(arena, &features, arena_format(arena, "%s_std_%s", lower_case(arena, language), year));
        declare_for(cmake, versioned, "STANDARD_COMPILE_OPTION", arena_format(arena, "-std=c++%s", year));
        declare_for(cmake, versioned, "EXTENSION_COMPILE_OPTION", arena_format(arena, "-std=gnu++%s", year));
    }
    declare_for(cmake, language, "COMPILE_FEATURES", join_list(arena, features));
}

static void enable_language(struct cmake *cmake, const char *language) {
    if (!word_is_among(language, "C CXX CUDA HIP Fortran ASM") || string_list_has(&cmake->languages, language)) return;
    array_push(cmake->arena, &cmake->languages, language);
    cmake->has_read_doubt = false;
    declare_for(cmake, language, "COMPILER", usual_compiler(cmake, language));
    declare_for(cmake, language, "COMPILER_LOADED", "1");
    declare_for(cmake, language, "COMPILER_WORKS", "TRUE");
    declare_for(cmake, language, "STANDARD_DEFAULT", "17");
    declare_for(cmake, language, "STANDARD_COMPUTED_DEFAULT", "17");
    declare_for(cmake, language, "FLAGS", "");
    declare_for(cmake, language, "FLAGS_DEBUG", "-g");
    declare_for(cmake, language, "FLAGS_RELEASE", "-O3 -DNDEBUG");
    declare_for(cmake, language, "FLAGS_RELWITHDEBINFO", "-O2 -g -DNDEBUG");
    declare_for(cmake, language, "FLAGS_MINSIZEREL", "-Os -DNDEBUG");
    declare_for(cmake, "BUILD", "TYPE", "");
    describe_standards(cmake, language);
    identify_compiler(cmake, language);
    if (!word_is_among(language, "CUDA HIP")) return;
    cmake->run->configuration->enables_gpu = true;
    declare_for(cmake, language, "ARCHITECTURES",
                equals(language, "HIP") ? GUESSED_HIP_ARCHITECTURE : GUESSED_CUDA_ARCHITECTURE);
    if (equals(language, "HIP")) {
        declare_for(cmake, language, "PLATFORM", "amd");
        return;
    }
    struct gpu_toolkit toolkit = describe_toolkit(cmake, LANGUAGE_CUDA);
    declare_for(cmake, language, "COMPILER_TOOLKIT_ROOT", toolkit.root);
    declare_for(cmake, language, "COMPILER_TOOLKIT_VERSION", toolkit.version);
    declare_for(cmake, language, "TOOLKIT_INCLUDE_DIRECTORIES", path_resolve(cmake->arena, toolkit.root, "include"));
}

static void handle_enable_language(struct cmake *cmake, string_list arguments) {
    array_each (language, &arguments) enable_language(cmake, *language);
}

static void handle_check_language(struct cmake *cmake, string_list arguments) {
    const char *language = word_at(arguments, 0);
    bool is_there = equals(language, "HIP") ? describe_toolkit(cmake, LANGUAGE_HIP).is_installed
                                            : word_is_among(language, "C CXX CUDA");
    if (is_there) declare_for(cmake, language, "COMPILER", usual_compiler(cmake, language));
}

static void describe_project(struct cmake *cmake, const char *prefix, string_list arguments) {
    set_prefixed(cmake, prefix, "_SOURCE_DIR", source_path(cmake, ""));
    set_prefixed(cmake, prefix, "_BINARY_DIR", binary_path(cmake, ""));
    set_prefixed(cmake, prefix, "_IS_TOP_LEVEL", equals(source_path(cmake, ""), cmake->run->folder) ? "ON" : "OFF");
    set_prefixed(cmake, prefix, "_DESCRIPTION", word_after(arguments, "DESCRIPTION"));
    if (has_keyword(arguments, "VERSION"))
        set_version(cmake, arena_format(cmake->arena, "%s_VERSION", prefix), word_after(arguments, "VERSION"));
}

static void handle_project(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0);
    string_list rest = words_from(arguments, 1);
    if (equals(source_path(cmake, ""), cmake->run->folder)) {
        variable_named(cmake, "CMAKE_PROJECT_NAME")->cached = name;
        describe_project(cmake, "CMAKE_PROJECT", rest);
    }
    set_variable(cmake, "PROJECT_NAME", name);
    describe_project(cmake, "PROJECT", rest);
    describe_project(cmake, name, rest);
    /* These two are in the cache, so other directories see them too. */
    declare_option(cmake, arena_format(cmake->arena, "%s_SOURCE_DIR", name), source_path(cmake, ""));
    declare_option(cmake, arena_format(cmake->arena, "%s_BINARY_DIR", name), binary_path(cmake, ""));
    bool names_languages = has_keyword(rest, "C CXX CUDA HIP Fortran ASM NONE LANGUAGES");
    handle_enable_language(cmake, names_languages ? rest : list_items(cmake->arena, "C;CXX"));
}

static void handle_minimum_required(struct cmake *cmake, string_list arguments) {
    const char *versions = word_after(arguments, "VERSION"), *range = strstr(versions, "...");
    cmake->cache_hides_variables = compare_versions(range ? range + strlen("...") : versions, "3.21") < 0;
    set_variable(cmake, "CMAKE_MINIMUM_REQUIRED_VERSION", versions);
}

const struct builtin toolchain_commands[] = {
    {"project", handle_project},
    {"enable_language", handle_enable_language},
    {"check_language", handle_check_language},
    {"cmake_minimum_required", handle_minimum_required},
    {0},
};
