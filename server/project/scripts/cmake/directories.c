/* The start of a run, `add_subdirectory`, and the commands that apply to a whole directory. */
#include "server/project/scripts/cmake/targets.h"

#include "support/path.h"

static void set_current_directory(struct cmake *cmake, struct directory *directory) {
    cmake->directory = directory;
    cmake->has_read_doubt = false;
    set_variable(cmake, "CMAKE_CURRENT_SOURCE_DIR", directory->source);
    set_variable(cmake, "CMAKE_CURRENT_BINARY_DIR", directory->binary);
}

static void keep_variable(struct cmake *cmake, const char *name) {
    put_property(cmake, &cmake->directory->final_variables, name, get_variable(cmake, name));
}

static void keep_final_variables(struct cmake *cmake) {
    static const char *const languages[] = {"C", "CXX", "CUDA", "HIP"};
    const char *build_type = upper_case(cmake->arena, variable_or_empty(cmake, "CMAKE_BUILD_TYPE"));
    keep_variable(cmake, "CMAKE_BUILD_TYPE");
    keep_variable(cmake, "CMAKE_INCLUDE_CURRENT_DIR");
    keep_variable(cmake, "CMAKE_HIP_PLATFORM");
    for (size_t index = 0; index < COUNT_OF(languages); index++) {
        const char *flags = arena_format(cmake->arena, "CMAKE_%s_FLAGS", languages[index]);
        keep_variable(cmake, flags);
        keep_variable(cmake, arena_format(cmake->arena, "%s_%s", flags, build_type));
        keep_variable(cmake, arena_format(cmake->arena, "CMAKE_%s_COMPILER", languages[index]));
    }
}

static struct directory *new_directory(struct cmake *cmake, const char *source, const char *binary) {
    static const char *const inherited[] = {"INCLUDE_DIRECTORIES", "COMPILE_DEFINITIONS", "COMPILE_OPTIONS",
                                            "LINK_LIBRARIES",      "RULE_LAUNCH_COMPILE", SYSTEM_FOLDERS,
                                            DEFINITION_FLAGS};
    struct directory *directory = arena_new(cmake->arena, struct directory), *parent = cmake->directory;
    *directory =
        (struct directory){source, binary, path_resolve(cmake->arena, source, "CMakeLists.txt"), .parent = parent};
    array_push(cmake->arena, &cmake->directories, directory);
    put_property(cmake, &directory->properties, "SOURCE_DIR", source);
    put_property(cmake, &directory->properties, "BINARY_DIR", binary);
    if (!parent) return directory;
    put_property(cmake, &directory->properties, "PARENT_DIRECTORY", parent->source);
    append_property(cmake, &parent->properties, "SUBDIRECTORIES", source);
    for (size_t index = 0; index < COUNT_OF(inherited); index++)
        put_property(cmake, &directory->properties, inherited[index],
                     map_get_string(&parent->properties, inherited[index]));
    return directory;
}

void enter_directory(struct cmake *cmake, const char *source, const char *binary) {
    if (!script_read(cmake->run, path_resolve(cmake->arena, source, "CMakeLists.txt"))) {
        if (cmake->command) script_note_absence(cmake->run, ABSENT_FOLDER, source, cmake->command->place);
        return;
    }
    struct directory *directory = new_directory(cmake, source, binary);
    script_add_folder(cmake->run, source);
    push_scope(cmake);
    set_current_directory(cmake, directory);
    run_script(cmake, directory->script);
    keep_final_variables(cmake);
    directory->unlisted = new_unlisted_target(cmake);
    pop_scope(cmake);
    cmake->directory = directory->parent;
}

static void handle_add_subdirectory(struct cmake *cmake, string_list arguments) {
    const char *source = source_path(cmake, word_at(arguments, 0)), *binary = word_at(arguments, 1);
    if (!*binary || word_is_among(binary, "EXCLUDE_FROM_ALL SYSTEM"))
        binary = path_relative(cmake->arena, cmake->directory->source, source);
    if (!equals(source, cmake->directory->source)) enter_directory(cmake, source, binary_path(cmake, binary));
}

static void add_folders(struct cmake *cmake, struct map *properties, string_list options, const char *folders) {
    (has_keyword(options, "BEFORE") ? prepend_property : append_property)(cmake, properties, "INCLUDE_DIRECTORIES",
                                                                          folders);
    if (has_keyword(options, "SYSTEM")) append_property(cmake, properties, SYSTEM_FOLDERS, folders);
}

static void handle_include_directories(struct cmake *cmake, string_list arguments) {
    size_t first = 0;
    while (word_is_among(word_at(arguments, first), "AFTER BEFORE SYSTEM")) first++;
    string_list options = words_between(arguments, 0, first);
    const char *folders = absolute_paths(cmake, words_from(arguments, first));
    add_folders(cmake, &cmake->directory->properties, options, folders);
    array_each (target, &cmake->directory->targets)
        if (script_spend(cmake->run, 1)) add_folders(cmake, &(*target)->properties, options, folders);
}

static void handle_add_to_directory(struct cmake *cmake, string_list arguments) {
    const char *name = upper_case(cmake->arena, cmake->name + (starts_with(cmake->name, "add_") ? strlen("add_") : 0));
    append_property(cmake, &cmake->directory->properties, name, join_list(cmake->arena, arguments));
}

/* A word that is one whole definition becomes one. Any other is a piece of the command line. */
static void handle_definitions(struct cmake *cmake, string_list arguments) {
    struct map *properties = &cmake->directory->properties;
    array_each (word, &arguments) {
        bool is_definition = starts_with(*word, "-D") && strcspn(*word, " ") >= strcspn(*word, "=");
        const char *name = is_definition ? "COMPILE_DEFINITIONS" : DEFINITION_FLAGS;
        const char *added = *word + (is_definition ? strlen("-D") : 0);
        string_list items = list_items(cmake->arena, property_of(properties, name));
        array_retain(item, &items, !equals(*item, added));
        if (equals(cmake->name, "add_definitions")) array_push(cmake->arena, &items, added);
        put_property(cmake, properties, name, join_list(cmake->arena, items));
        if (!script_spend(cmake->run, 1 + (items.count / 4))) return;
    }
}

/* If the user has configured a build, then the options of that build are the defaults. */
static void read_cache_file(struct cmake *cmake, const char *binary) {
    const struct script_file *file = script_read(cmake->run, path_resolve(cmake->arena, binary, "CMakeCache.txt"));
    const char *own_mark = arena_format(cmake->arena, "\nCMAKE_HOME_DIRECTORY:INTERNAL=%s\n", cmake->run->folder);
    if (!file || !contains(file->text.bytes, own_mark)) return;
    size_t length;
    for (const char *at = file->text.bytes; *(at += strspn(at, "\n")); at += length) {
        char *name = arena_copy(cmake->arena, at, length = strcspn(at, "\n"));
        char *type = strchr(name, ':'), *value = type ? strchr(type, '=') : NULL;
        if (!value) continue;
        *type++ = *value++ = '\0';
        if (is_name(name) && !word_is_among(type, "INTERNAL STATIC") && !ends_with(value, "NOTFOUND"))
            declare_option(cmake, name, value);
    }
}

const struct builtin directory_commands[] = {
    {"add_subdirectory", handle_add_subdirectory},
    {"include_directories", handle_include_directories},
    {"add_compile_definitions add_compile_options link_libraries", handle_add_to_directory},
    {"add_definitions remove_definitions", handle_definitions},
    {0},
};

void interpret_cmake(struct script_run *run) {
    static const struct builtin *const tables[] = {
        variable_commands, control_commands,   string_commands,   list_commands,      arithmetic_commands,
        file_commands,     path_commands,      template_commands, directory_commands, target_commands,
        property_commands, toolchain_commands, package_commands,  probe_commands,     download_commands};
    struct cmake cmake = {.run = run, .arena = run->scratch};
    for (size_t index = 0; index < COUNT_OF(tables); index++) define_builtins(&cmake, tables[index]);
    push_scope(&cmake);
    const char *binary = path_resolve(cmake.arena, run->folder, "build");
    array_each (choice, &run->configuration->choices)
        if (!choice->is_assumption) declare_option(&cmake, choice->name, choice->value);
    read_cache_file(&cmake, binary);
    describe_machine(&cmake);
    set_variable(&cmake, "CMAKE_SOURCE_DIR", run->folder);
    set_variable(&cmake, "CMAKE_HOME_DIRECTORY", run->folder);
    set_variable(&cmake, "CMAKE_BINARY_DIR", binary);
    enter_directory(&cmake, run->folder, binary);
    run->configuration->is_fragment = !get_variable(&cmake, "CMAKE_PROJECT_NAME");
    script_begin_results(run);
    report_compilations(&cmake);
}
