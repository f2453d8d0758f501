/* The commands that declare targets and add to them, those of FindCUDA and FindHIP among them. */
#include "server/project/scripts/cmake/targets.h"

struct target *find_target(struct cmake *cmake, const char *name) {
    return map_get_string(&cmake->targets_by_name, name);
}

const char *absolute_paths(struct cmake *cmake, string_list items) {
    string_list paths = list_items(cmake->arena, join_list(cmake->arena, items));
    long open_expressions = 0;
    array_each (path, &paths) {
        const char *item = *path;
        if (!open_expressions && *item != '/' && !starts_with(item, "$<") && script_spend(cmake->run, 1))
            *path = arena_format(cmake->arena, "%s/%s", cmake->directory->source, item);
        for (; *item; item++) open_expressions += starts_with(item, "$<") - (*item == '>' && open_expressions);
    }
    return join_list(cmake->arena, paths);
}

static struct target *new_target(struct cmake *cmake, const char *name, const char *type) {
    static const char *const from_variables[] = {
        "CXX_STANDARD",   "CUDA_STANDARD",      "HIP_STANDARD",      "CXX_EXTENSIONS",
        "HIP_EXTENSIONS", "CUDA_ARCHITECTURES", "HIP_ARCHITECTURES", "CUDA_SEPARABLE_COMPILATION"};
    static const char *const from_directory[] = {"INCLUDE_DIRECTORIES", "COMPILE_OPTIONS", "LINK_LIBRARIES",
                                                 "SOURCE_DIR",          "BINARY_DIR",      SYSTEM_FOLDERS};
    struct target *target = arena_new(cmake->arena, struct target);
    *target = (struct target){name, cmake->directory, .place = {cmake->directory->script, 1}};
    if (cmake->command) target->place = cmake->command->place;
    script_spend(cmake->run, COUNT_OF(from_variables) + COUNT_OF(from_directory));
    put_property(cmake, &target->properties, "NAME", name);
    put_property(cmake, &target->properties, "TYPE", type);
    if (equals(type, "INTERFACE_LIBRARY")) return target;
    for (size_t index = 0; index < COUNT_OF(from_variables); index++)
        put_property(cmake, &target->properties, from_variables[index],
                     get_variable(cmake, arena_format(cmake->arena, "CMAKE_%s", from_variables[index])));
    for (size_t index = 0; index < COUNT_OF(from_directory); index++)
        put_property(cmake, &target->properties, from_directory[index],
                     map_get_string(&cmake->directory->properties, from_directory[index]));
    return target;
}

struct target *add_target(struct cmake *cmake, const char *name, const char *type, string_list sources) {
    struct target *target = new_target(cmake, name, type);
    put_property(cmake, &target->properties, "SOURCES", sources.count ? join_list(cmake->arena, sources) : NULL);
    cmake->source_commands += sources.count > 0;
    map_put_string(cmake->arena, &cmake->targets_by_name, name, target);
    array_push(cmake->arena, &cmake->targets, target);
    array_push(cmake->arena, &cmake->directory->targets, target);
    append_property(cmake, &cmake->directory->properties, "BUILDSYSTEM_TARGETS", name);
    return target;
}

struct target *import_target(struct cmake *cmake, const char *name) {
    struct target *target = find_target(cmake, name);
    if (target) return target;
    target = new_target(cmake, name, "INTERFACE_LIBRARY");
    target->is_imported = true;
    put_property(cmake, &target->properties, "IMPORTED", "TRUE");
    map_put_string(cmake->arena, &cmake->targets_by_name, name, target);
    return target;
}

/* The flags of these modules are those that their variables hold when the target is declared. */
static void give_findcuda_flags(struct cmake *cmake, struct target *target, string_list options) {
    struct arena *arena = cmake->arena;
    const char *build_type = upper_case(arena, variable_or_empty(cmake, "CMAKE_BUILD_TYPE"));
    const char *host = is_false_constant(get_variable(cmake, "CUDA_PROPAGATE_HOST_FLAGS"))
                           ? ""
                           : arena_format(arena, "%s %s", variable_or_empty(cmake, "CMAKE_CXX_FLAGS"),
                                          variable_or_empty(cmake, "CMAKE_CXX_FLAGS_%s", build_type));
    bool is_separable = !is_false_constant(get_variable(cmake, "CUDA_SEPARABLE_COMPILATION"));
    put_property(cmake, &target->properties, FINDCUDA_FLAGS,
                 arena_format(arena, "-DNVCC;%s;%s;%s;%s;%s", host, variable_or_empty(cmake, "CUDA_NVCC_FLAGS"),
                              variable_or_empty(cmake, "CUDA_NVCC_FLAGS_%s", build_type), join_list(arena, options),
                              is_separable ? "-rdc=true" : ""));
    prepend_property(cmake, &target->properties, "INCLUDE_DIRECTORIES",
                     variable_or_empty(cmake, "CUDA_NVCC_INCLUDE_DIRS_USER"));
}

static void give_findhip_flags(struct cmake *cmake, struct target *target, string_list options) {
    put_property(cmake, &target->properties, FINDHIP_FLAGS,
                 arena_format(cmake->arena, "%s;%s;%s", variable_or_empty(cmake, "HIP_HIPCC_FLAGS"),
                              variable_or_empty(cmake, "HIP_CLANG_FLAGS"),
                              join_list(cmake->arena, words_under(cmake->arena, options, "HIPCC_OPTIONS CLANG_OPTIONS",
                                                                  "NVCC_OPTIONS"))));
}

struct target *new_unlisted_target(struct cmake *cmake) {
    struct target *target = new_target(cmake, "", "EXECUTABLE");
    for (const struct directory *directory = cmake->directory; directory; directory = directory->parent)
        append_property(cmake, &target->properties, "LINK_LIBRARIES",
                        property_of(&directory->properties, "BUILDSYSTEM_TARGETS"));
    if (get_variable(cmake, "CUDA_NVCC_FLAGS")) give_findcuda_flags(cmake, target, (string_list){0});
    return target;
}

static const char *type_of_target(struct cmake *cmake, const char *keyword) {
    if (ends_with(cmake->name, "executable")) return "EXECUTABLE";
    if (!word_is_among(keyword, "STATIC SHARED MODULE OBJECT INTERFACE"))
        keyword = is_false_constant(get_variable(cmake, "BUILD_SHARED_LIBS")) ? "STATIC" : "SHARED";
    return arena_format(cmake->arena, "%s_LIBRARY", keyword);
}

static void handle_add_target(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0);
    if (equals(word_at(arguments, 1), "ALIAS")) {
        map_put_string(cmake->arena, &cmake->targets_by_name, name, find_target(cmake, word_at(arguments, 2)));
        return;
    }
    if (has_keyword(words_between(arguments, 1, 3), "IMPORTED")) {
        import_target(cmake, name);
        return;
    }
    size_t first = 1, options = find_keyword(arguments, "OPTIONS HIPCC_OPTIONS CLANG_OPTIONS NVCC_OPTIONS");
    while (word_is_among(word_at(arguments, first),
                         "STATIC SHARED MODULE OBJECT INTERFACE WIN32 MACOSX_BUNDLE EXCLUDE_FROM_ALL"))
        first++;
    struct target *target =
        add_target(cmake, name, type_of_target(cmake, word_at(arguments, 1)), words_between(arguments, first, options));
    if (starts_with(cmake->name, "cuda_")) give_findcuda_flags(cmake, target, words_from(arguments, options + 1));
    if (starts_with(cmake->name, "hip_")) give_findhip_flags(cmake, target, words_from(arguments, options));
}

/* These compile sources to files that the script then uses as it likes, so their target is not known. */
static void handle_cuda_compile(struct cmake *cmake, string_list arguments) {
    size_t output = equals(cmake->name, "cuda_wrap_srcs") ? 2 : 0, options = find_keyword(arguments, "OPTIONS");
    struct target *target = add_target(cmake, "", "OBJECT_LIBRARY", words_between(arguments, output + 1, options));
    give_findcuda_flags(cmake, target, words_from(arguments, options + 1));
    set_variable(cmake, word_at(arguments, output), binary_path(cmake, "generated.o"));
}

static void handle_cuda_include_directories(struct cmake *cmake, string_list arguments) {
    const char *name = "CUDA_NVCC_INCLUDE_DIRS_USER";
    set_variable(cmake, name,
                 concatenate_lists(cmake->arena, get_variable(cmake, name), absolute_paths(cmake, arguments)));
}

static void handle_custom(struct cmake *cmake, string_list arguments) {
    static const char keywords[] = "COMMAND DEPENDS MAIN_DEPENDENCY IMPLICIT_DEPENDS WORKING_DIRECTORY COMMENT DEPFILE "
                                   "VERBATIM APPEND USES_TERMINAL COMMAND_EXPAND_LISTS SOURCES";
    if (equals(cmake->name, "add_custom_target")) add_target(cmake, word_at(arguments, 0), "UTILITY", (string_list){0});
    string_list outputs = words_under(cmake->arena, arguments, "OUTPUT BYPRODUCTS", keywords);
    array_each (output, &outputs)
        if (may_be_header(*output))
            script_note_absence(cmake->run, ABSENT_GENERATED, binary_path(cmake, *output), cmake->command->place);
}

static const char scopes[] = "PRIVATE PUBLIC INTERFACE LINK_PRIVATE LINK_PUBLIC LINK_INTERFACE_LIBRARIES";

/* Adds to the property, to its INTERFACE_ twin, or to both. */
static void add_in_scope(struct cmake *cmake, struct target *target, const char *scope, const char *name,
                         const char *items, bool prepends) {
    __auto_type add = prepends ? prepend_property : append_property;
    if (!contains(scope, "INTERFACE")) add(cmake, &target->properties, name, items);
    if (!contains(scope, "PRIVATE"))
        add(cmake, &target->properties, arena_format(cmake->arena, "INTERFACE_%s", name), items);
}

/* The base folders of a set of headers are include folders. */
static void add_file_set(struct cmake *cmake, struct target *target, const char *scope, string_list items) {
    string_list bases = words_under(cmake->arena, items, "BASE_DIRS", "FILES TYPE FILE_SET");
    add_in_scope(cmake, target, scope, "INCLUDE_DIRECTORIES",
                 bases.count ? absolute_paths(cmake, bases) : cmake->directory->source, false);
}

static void add_items(struct cmake *cmake, struct target *target, string_list options, const char *scope,
                      string_list items) {
    const char *name = upper_case(cmake->arena, cmake->name + strlen("target_"));
    if (equals(word_at(items, 0), "FILE_SET")) {
        add_file_set(cmake, target, scope, items);
        return;
    }
    cmake->source_commands += equals(name, "SOURCES");
    const char *list = word_is_among(name, "SOURCES INCLUDE_DIRECTORIES") ? absolute_paths(cmake, items)
                                                                          : join_list(cmake->arena, items);
    add_in_scope(cmake, target, scope, name, list, has_keyword(options, "BEFORE"));
    if (has_keyword(options, "SYSTEM")) add_in_scope(cmake, target, scope, SYSTEM_FOLDERS, list, false);
}

static void handle_target_command(struct cmake *cmake, string_list arguments) {
    struct target *target = find_target(cmake, word_at(arguments, 0));
    /* A command that is not known here may have declared it. */
    if (!target) target = add_target(cmake, word_at(arguments, 0), "STATIC_LIBRARY", (string_list){0});
    string_list rest = words_from(arguments, 1), options = words_between(rest, 0, find_keyword(rest, scopes));
    if (equals(cmake->name, "target_link_libraries")) add_items(cmake, target, (string_list){0}, "PUBLIC", options);
    for (rest = words_from(rest, options.count); rest.count && script_spend(cmake->run, 1 + options.count);) {
        size_t end = 1 + find_keyword(words_from(rest, 1), scopes);
        add_items(cmake, target, options, rest.items[0], words_between(rest, 1, end));
        rest = words_from(rest, end);
    }
}

const struct builtin target_commands[] = {
    {"add_executable add_library cuda_add_executable cuda_add_library hip_add_executable hip_add_library",
     handle_add_target},
    {"cuda_compile cuda_compile_ptx cuda_compile_fatbin cuda_compile_cubin cuda_wrap_srcs", handle_cuda_compile},
    {"cuda_include_directories", handle_cuda_include_directories},
    {"add_custom_target add_custom_command", handle_custom},
    {"target_sources target_include_directories target_compile_definitions target_compile_options "
     "target_compile_features target_link_libraries",
     handle_target_command},
    {0},
};
