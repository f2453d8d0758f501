/* Works out each source's compiler and flags from its target's properties, as CMake's generators do. */
#include "server/project/scripts/cmake/targets.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "support/path.h"

#include <ctype.h>

/* The command line of one target's sources of one language. */
struct command_line {
    struct compilation compilation;
    struct arena *arena;
    target_list linked;
    string_list words;
};

static const char *own_property(const struct command_line *line, const char *format, const char *language) {
    return property_of(&line->compilation.target->properties, arena_format(line->arena, "%s%s", language, format));
}

static const char *final_variable(const struct command_line *line, const char *name) {
    return property_of(&line->compilation.target->directory->final_variables, name);
}

static string_list gather(const struct command_line *line, const char *name) {
    return gather_property(&line->compilation, line->compilation.target, line->linked, name);
}

static void add_word(struct command_line *line, const char *prefix, const char *word) {
    array_push(line->arena, &line->words, arena_format(line->arena, "%s%s", prefix, word));
}

/* Each item is a piece of a shell's command line. */
static void add_pieces(struct command_line *line, const char *list) {
    string_list pieces = evaluate_list(&line->compilation, list);
    array_each (piece, &pieces) words_split_string(line->arena, *piece, &line->words);
}

static void add_definitions(struct command_line *line, string_list definitions) {
    remove_duplicates(line->arena, &definitions);
    array_each (definition, &definitions) add_word(line, starts_with(*definition, "-D") ? "" : "-D", *definition);
}

static void add_options(struct command_line *line, string_list options) {
    remove_duplicates(line->arena, &options);
    array_each (option, &options) {
        if (starts_with(*option, "SHELL:"))
            words_split_string(line->arena, *option + strlen("SHELL:"), &line->words);
        else
            add_word(line, "", *option);
    }
}

static string_list resolve_paths(const struct command_line *line, string_list paths) {
    array_each (path, &paths) *path = path_resolve(line->arena, line->compilation.target->directory->source, *path);
    remove_duplicates(line->arena, &paths);
    return paths;
}

static void add_folders(struct command_line *line) {
    const struct directory *directory = line->compilation.target->directory;
    if (!is_false_constant(final_variable(line, "CMAKE_INCLUDE_CURRENT_DIR"))) {
        add_word(line, "-I", directory->binary);
        add_word(line, "-I", directory->source);
    }
    string_list system = gather(line, SYSTEM_FOLDERS);
    array_each (other, &line->linked) {
        if (!(*other)->is_imported && is_false_constant(property_of(&(*other)->properties, "SYSTEM"))) continue;
        string_list passed =
            gather_property(&line->compilation, *other, (target_list){0}, "INTERFACE_INCLUDE_DIRECTORIES");
        array_each (folder, &passed) array_push(line->arena, &system, *folder);
    }
    system = resolve_paths(line, system);
    string_list folders = resolve_paths(line, gather(line, "INCLUDE_DIRECTORIES"));
    if (!script_spend(line->compilation.cmake->run, folders.count * system.count / 16)) return;
    for (int is_system = 0; is_system < 2; is_system++)
        array_each (folder, &folders) {
            if (string_list_has(&system, *folder) != is_system) continue;
            if (is_system) add_word(line, "", "-isystem");
            add_word(line, is_system ? "" : "-I", *folder);
        }
}

/* Returns the year's last two digits, or 0 if the compiler's default is left alone. */
static int standard_of(const struct command_line *line, const char *language) {
    enum { DEFAULT_STANDARD = 17, OLDEST_STANDARD = 98 };
    int standard = (int)strtol(own_property(line, "_STANDARD", language), NULL, 10);
    const char *prefix = arena_format(line->arena, "%s_std_", lower_case(line->arena, language));
    string_list features = gather(line, "COMPILE_FEATURES");
    array_each (feature, &features) {
        int least = starts_with(*feature, prefix) ? (int)strtol(*feature + strlen(prefix), NULL, 10) : 0;
        if (least % OLDEST_STANDARD > (standard ? standard % OLDEST_STANDARD : DEFAULT_STANDARD)) standard = least;
    }
    return standard;
}

static void add_standard(struct command_line *line) {
    const char *language = line->compilation.language, *extensions = own_property(line, "_EXTENSIONS", language);
    int standard = standard_of(line, language);
    if (!standard) standard = standard_of(line, "CXX");
    bool is_strict = equals(language, "CUDA") || (*extensions && is_false_constant(extensions));
    if (standard && !equals(language, "C"))
        add_word(line, is_strict ? "-std=c++" : "-std=gnu++", arena_format(line->arena, "%02d", standard));
}

static void add_architectures(struct command_line *line) {
    const char *list = own_property(line, "_ARCHITECTURES", line->compilation.language);
    string_list names = evaluate_list(&line->compilation, list);
    array_each (name, &names) {
        const char *number = arena_copy(line->arena, *name, strcspn(*name, "-"));
        if (starts_with(*name, "gfx")) add_word(line, "--offload-arch=", *name);
        if (isdigit((unsigned char)**name))
            add_word(line, "-gencode=",
                     arena_format(line->arena, "arch=compute_%s,code=%s_%s", number,
                                  ends_with(*name, "-virtual") ? "compute" : "sm", number));
    }
}

/* The flags that CMake gives a language of its own, and that FindCUDA and FindHIP know nothing of. */
static void add_language_flags(struct command_line *line) {
    const struct target *target = line->compilation.target;
    const char *language = line->compilation.language;
    const char *flags = arena_format(line->arena, "CMAKE_%s_FLAGS", language);
    const char *build_type = upper_case(line->arena, final_variable(line, "CMAKE_BUILD_TYPE"));
    add_pieces(line, final_variable(line, flags));
    add_pieces(line, final_variable(line, arena_format(line->arena, "%s_%s", flags, build_type)));
    add_architectures(line);
    add_standard(line);
    if (equals(language, "CUDA") && !is_false_constant(own_property(line, "_SEPARABLE_COMPILATION", language)))
        add_word(line, "", "-rdc=true");
    add_pieces(line, property_of(&target->directory->properties, DEFINITION_FLAGS));
    add_pieces(line, property_of(&target->properties, "COMPILE_FLAGS"));
    add_options(line, gather(line, "COMPILE_OPTIONS"));
}

static void add_target_flags(struct command_line *line, const char *module_flags) {
    const struct target *target = line->compilation.target;
    string_list definitions =
        evaluate_list(&line->compilation, property_of(&target->directory->properties, "COMPILE_DEFINITIONS"));
    string_list own = gather(line, "COMPILE_DEFINITIONS");
    array_each (definition, &own) array_push(line->arena, &definitions, *definition);
    const char *symbol = map_get_string(&target->properties, "DEFINE_SYMBOL");
    if (!symbol) symbol = arena_format(line->arena, "%s_EXPORTS", make_c_identifier(line->arena, target->name));
    bool exports = word_is_among(property_of(&target->properties, "TYPE"), "SHARED_LIBRARY MODULE_LIBRARY") ||
                   !is_false_constant(property_of(&target->properties, "ENABLE_EXPORTS"));
    if (*symbol && exports) array_push(line->arena, &definitions, symbol);
    add_definitions(line, definitions);
    add_folders(line);
    if (module_flags)
        add_pieces(line, module_flags);
    else
        add_language_flags(line);
}

/* Returns false if the source has no flags of its own. */
static bool add_source_flags(struct command_line *line, const struct map *properties) {
    size_t before = line->words.count;
    line->words.capacity = 0;
    add_definitions(line, evaluate_list(&line->compilation, property_of(properties, "COMPILE_DEFINITIONS")));
    string_list folders = evaluate_list(&line->compilation, property_of(properties, "INCLUDE_DIRECTORIES"));
    array_each (folder, &folders) add_word(line, "-I", *folder);
    add_pieces(line, property_of(properties, "COMPILE_FLAGS"));
    add_options(line, evaluate_list(&line->compilation, property_of(properties, "COMPILE_OPTIONS")));
    return line->words.count > before;
}

/* A C++ source is GPU code if its compiler, that one's launcher or its flags make it so. */
static enum compiler_choice compiler_for_cpp(const struct command_line *line, const char *program, string_list flags) {
    const struct target *target = line->compilation.target;
    const char *launcher = map_get_string(&target->properties, "RULE_LAUNCH_COMPILE");
    if (!launcher) launcher = map_get_string(&target->directory->properties, "RULE_LAUNCH_COMPILE");
    if (!launcher) launcher = property_of(global_properties(line->compilation.cmake), "RULE_LAUNCH_COMPILE");
    struct compile_command command = {.directory = target->directory->binary};
    words_split_string(line->arena, launcher, &command.arguments);
    array_push(line->arena, &command.arguments, program);
    array_each (flag, &flags) array_push(line->arena, &command.arguments, *flag);
    struct invocation invocation;
    invocation_read(line->arena, &command, &invocation);
    return invocation_builds_gpu_code(&invocation, "a.cpp") ? invocation_compiler(&invocation, "a.cpp")
                                                            : COMPILER_PLAIN_CPP;
}

static enum compiler_choice compiler_for(const struct command_line *line, string_list flags) {
    const char *language = line->compilation.language;
    const char *program = final_variable(line, arena_format(line->arena, "CMAKE_%s_COMPILER", language));
    if (equals(language, "CXX")) return compiler_for_cpp(line, program, flags);
    if (equals(language, "CUDA")) return contains(path_name(program), "clang") ? COMPILER_CLANG_CUDA : COMPILER_NVCC;
    if (!equals(language, "HIP")) return COMPILER_PLAIN_CPP;
    return equals(final_variable(line, "CMAKE_HIP_PLATFORM"), "nvidia") ? COMPILER_NVCC : COMPILER_HIP;
}

static struct built_source describe(const struct command_line *line) {
    const struct target *target = line->compilation.target;
    string_list flags = script_keep_flags(line->compilation.cmake->run, &line->words, target->place);
    return (struct built_source){
        .compiler = compiler_for(line, flags), target->directory->binary, flags, target->directory->script};
}

/* Returns NULL for a file that is not compiled. */
static const char *language_of(const struct target *target, const char *path, const struct map *properties) {
    if (!is_false_constant(property_of(properties, "HEADER_FILE_ONLY"))) return NULL;
    if (map_get_string(&target->properties, FINDHIP_FLAGS) &&
        (ends_with(path, ".cu") || !is_false_constant(property_of(properties, "HIP_SOURCE_PROPERTY_FORMAT"))))
        return "HIP";
    if (map_get_string(&target->properties, FINDCUDA_FLAGS) && *property_of(properties, "CUDA_SOURCE_PROPERTY_FORMAT"))
        return "CUDA";
    const char *language = property_of(properties, "LANGUAGE"), *extension = path_extension(path);
    if (*language) return word_is_among(language, "C CXX CUDA HIP") ? language : NULL;
    if (path_is_gpu_source(path)) return equals(extension, ".cu") ? "CUDA" : "HIP";
    return equals(extension, ".c") ? "C" : path_is_host_source(path) ? "CXX" : NULL;
}

/* What a target's sources of one language share. */
struct shared_command {
    struct command_line line;
    struct built_source source;
    bool is_compiled; /* CMake passes over the sources of a language that is not enabled */
};

static struct shared_command *shared_command_for(struct cmake *cmake, struct target *target, const char *language) {
    struct shared_command *shared = arena_new(cmake->arena, struct shared_command);
    struct command_line *line = &shared->line;
    *line = (struct command_line){{cmake, target, language}, .arena = cmake->arena};
    line->linked = linked_targets(&line->compilation, target, "LINK_LIBRARIES");
    const char *module_flags = equals(language, "CUDA")  ? map_get_string(&target->properties, FINDCUDA_FLAGS)
                               : equals(language, "HIP") ? map_get_string(&target->properties, FINDHIP_FLAGS)
                                                         : NULL;
    add_target_flags(line, module_flags);
    shared->source = describe(line);
    shared->source.is_built_by_custom_command = module_flags != NULL;
    shared->is_compiled = module_flags || string_list_has(&cmake->languages, language);
    return shared;
}

static struct built_target *declare_target(const struct command_line *line) {
    const struct target *target = line->compilation.target;
    struct script_run *run = line->compilation.cmake->run;
    if (!*target->name) return NULL;
    struct built_target *built = script_add_target(run, target->name);
    string_list links = evaluate_list(&line->compilation, property_of(&target->properties, "LINK_LIBRARIES"));
    string_list_add_copies(run->arena, &built->links, &links);
    return built;
}

static void report_target(struct cmake *cmake, struct target *target) {
    struct command_line any = {{cmake, target, "CXX"}, .arena = cmake->arena};
    any.linked = linked_targets(&any.compilation, target, "LINK_LIBRARIES");
    string_list paths = resolve_paths(&any, gather(&any, "SOURCES"));
    struct built_target *built = declare_target(&any);
    struct map by_language = {0};
    array_each (path, &paths) {
        const struct map *properties = source_properties(cmake, target->directory, *path);
        const char *language = language_of(target, *path, properties);
        if (!language || !script_path_exists(cmake->run, *path)) continue;
        void **slot = map_slot(cmake->arena, &by_language, language, strlen(language));
        const struct shared_command *shared = *slot ? *slot : (*slot = shared_command_for(cmake, target, language));
        struct command_line line = shared->line;
        struct built_source source = add_source_flags(&line, properties) ? describe(&line) : shared->source;
        source.path = *path;
        source.is_built_by_custom_command = shared->source.is_built_by_custom_command;
        source.target = shared->is_compiled ? built : NULL;
        if (!shared->is_compiled) source.compiler = COMPILER_PLAIN_CPP;
        script_add_source(cmake->run, source);
    }
}

static void report_fallback(struct cmake *cmake, const struct directory *directory) {
    bool is_hip = string_list_has(&cmake->languages, "HIP") && !string_list_has(&cmake->languages, "CUDA");
    struct built_source fallback = shared_command_for(cmake, directory->unlisted, is_hip ? "HIP" : "CUDA")->source;
    fallback.path = directory->script;
    script_add_fallback(cmake->run, fallback);
}

void report_compilations(struct cmake *cmake) {
    array_each (target, &cmake->targets)
        if (!word_is_among(property_of(&(*target)->properties, "TYPE"), "INTERFACE_LIBRARY UTILITY"))
            report_target(cmake, *target);
    array_each (directory, &cmake->directories)
        if (script_spend(cmake->run, 1)) report_fallback(cmake, *directory);
    report_written_headers(cmake);
}
