/* The commands that look for packages, headers, libraries and programs on this machine. */
#include "server/project/scripts/cmake/interpreter.h"

#include "support/path.h"

static const char search_keywords[] =
    "NAMES HINTS PATHS PATH_SUFFIXES DOC REQUIRED QUIET COMPONENTS OPTIONAL_COMPONENTS CONFIG NO_MODULE MODULE EXACT "
    "NAMES_PER_DIR NO_DEFAULT_PATH NO_CACHE NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_SYSTEM_ENVIRONMENT_PATH "
    "NO_CMAKE_SYSTEM_PATH NO_CMAKE_FIND_ROOT_PATH GLOBAL";

static void add_from_environment(struct cmake *cmake, const char *name, string_list *folders) {
    const char *at = or_empty(environment_variable(cmake, name));
    for (size_t length; *(at += strspn(at, ":")); at += length)
        array_push(cmake->arena, folders, arena_copy(cmake->arena, at, length = strcspn(at, ":")));
}

static void add_hints(struct cmake *cmake, string_list hints, string_list *folders) {
    for (size_t index = 0; index < hints.count; index++) {
        if (equals(hints.items[index], "ENV"))
            add_from_environment(cmake, word_at(hints, ++index), folders);
        else
            split_list(cmake->arena, hints.items[index], folders);
    }
}

static void add_prefixes(struct cmake *cmake, string_list *prefixes) {
    split_list(cmake->arena, get_variable(cmake, "CMAKE_PREFIX_PATH"), prefixes);
    add_from_environment(cmake, "CMAKE_PREFIX_PATH", prefixes);
    add_from_environment(cmake, "CONDA_PREFIX", prefixes);
    split_list(cmake->arena, "/usr/local;/usr", prefixes);
}

/* Lists the folders that exist, of each of `subfolders` in each of `folders`. */
static string_list existing_subfolders(struct cmake *cmake, string_list folders, string_list subfolders) {
    string_list existing = {0};
    array_each (folder, &folders)
        array_each (subfolder, &subfolders) {
            if (!script_spend(cmake->run, 1)) return existing;
            const char *path = path_resolve(cmake->arena, source_path(cmake, *folder), *subfolder);
            if (script_path_exists(cmake->run, path)) array_push(cmake->arena, &existing, path);
        }
    return existing;
}

/* `kind` is `include`, `lib` or `bin`. */
static void add_system_folders(struct cmake *cmake, const char *kind, string_list *folders) {
    string_list prefixes = {0};
    add_prefixes(cmake, &prefixes);
    const char *subfolders = arena_format(cmake->arena, "%s;%s64;%s/%s", kind, kind, kind,
                                          variable_or_empty(cmake, "CMAKE_LIBRARY_ARCHITECTURE"));
    string_list found = existing_subfolders(cmake, prefixes, list_items(cmake->arena, subfolders));
    array_each (folder, &found) array_push(cmake->arena, folders, *folder);
    if (equals(kind, "bin")) add_from_environment(cmake, "PATH", folders);
}

/* Returns the first of the names that one of the folders has, as a path, or NULL. */
static const char *find_in(struct cmake *cmake, string_list folders, string_list names, const char **holder) {
    array_each (name, &names)
        array_each (folder, &folders) {
            if (!script_spend(cmake->run, 1)) return NULL;
            const char *path = path_resolve(cmake->arena, source_path(cmake, *folder), *name);
            *holder = *folder;
            if (script_path_exists(cmake->run, path)) return path;
        }
    return NULL;
}

const char *find_system_header(struct cmake *cmake, const char *names) {
    string_list folders = {0};
    add_system_folders(cmake, "include", &folders);
    return find_in(cmake, folders, list_items(cmake->arena, names), &(const char *){NULL});
}

static string_list library_names(struct arena *arena, string_list names) {
    string_list files = {0};
    array_each (name, &names)
        split_list(arena, arena_format(arena, "lib%s.so;lib%s.a;%s", *name, *name, *name), &files);
    return files;
}

static const char *search_for_file(struct cmake *cmake, string_list arguments) {
    struct arena *arena = cmake->arena;
    bool is_library = equals(cmake->name, "find_library"), is_program = equals(cmake->name, "find_program");
    string_list head = words_between(arguments, 0, find_keyword(arguments, search_keywords));
    string_list names =
        head.count ? words_between(head, 0, 1) : words_under(arena, arguments, "NAMES", search_keywords);
    string_list folders = {0}, suffixes = words_under(arena, arguments, "PATH_SUFFIXES", search_keywords);
    add_hints(cmake, words_from(head, 1), &folders);
    add_hints(cmake, words_under(arena, arguments, "HINTS PATHS", search_keywords), &folders);
    if (!has_keyword(arguments, "NO_DEFAULT_PATH"))
        add_system_folders(cmake, is_library ? "lib" : is_program ? "bin" : "include", &folders);
    /* A file can be checked with no GPU compiler installed, so scripts must find one. */
    if (is_program && has_keyword(names, "nvcc"))
        return path_resolve(arena, describe_toolkit(cmake, LANGUAGE_CUDA).root, "bin/nvcc");
    array_push(arena, &suffixes, "");
    const char *holder, *path = find_in(cmake, existing_subfolders(cmake, folders, suffixes),
                                        is_library ? library_names(arena, names) : names, &holder);
    return path && equals(cmake->name, "find_path") ? holder : path;
}

static void handle_find_file(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0);
    if (!is_false_constant(get_variable(cmake, name))) return;
    const char *path = search_for_file(cmake, words_from(arguments, 1));
    struct variable *variable = variable_named(cmake, name);
    variable->cached = path ? path : arena_format(cmake->arena, "%s-NOTFOUND", name);
    variable->is_option = false;
    set_variable(cmake, name, variable->cached);
}

static const char *find_configuration_script(struct cmake *cmake, const char *name, string_list arguments) {
    static const char *const parents[] = {"lib/cmake/", "lib64/cmake/", "share/cmake/", "share/"};
    struct arena *arena = cmake->arena;
    const char *lower = lower_case(arena, name), *root = arena_format(arena, "%s_ROOT", name);
    string_list prefixes = list_items(arena, variable_or_empty(cmake, "%s_DIR", name)),
                subfolders = list_items(arena, ".;cmake");
    split_list(arena, get_variable(cmake, root), &prefixes);
    add_from_environment(cmake, root, &prefixes);
    add_from_environment(cmake, arena_format(arena, "%s_DIR", name), &prefixes);
    add_hints(cmake, words_under(arena, arguments, "HINTS PATHS", search_keywords), &prefixes);
    if (!has_keyword(arguments, "NO_DEFAULT_PATH")) add_prefixes(cmake, &prefixes);
    for (int is_lower = 0; is_lower < 2; is_lower++) {
        const char *folder = is_lower ? lower : name;
        for (size_t index = 0; index < COUNT_OF(parents); index++)
            array_push(arena, &subfolders, arena_format(arena, "%s%s", parents[index], folder));
        split_list(arena,
                   arena_format(arena, "share/%s/cmake;lib/%s/cmake/%s", folder,
                                variable_or_empty(cmake, "CMAKE_LIBRARY_ARCHITECTURE"), folder),
                   &subfolders);
    }
    return find_in(cmake, existing_subfolders(cmake, prefixes, subfolders),
                   list_items(arena, arena_format(arena, "%sConfig.cmake;%s-config.cmake", name, lower)),
                   &(const char *){NULL});
}

static void set_found(struct cmake *cmake, const char *name, bool is_found) {
    set_prefixed(cmake, name, "_FOUND", is_found ? "TRUE" : "FALSE");
    set_prefixed(cmake, upper_case(cmake->arena, name), "_FOUND", is_found ? "TRUE" : "FALSE");
}

static bool run_package_script(struct cmake *cmake, const char *name, const char *script, string_list arguments) {
    const char *asker = get_variable(cmake, "CMAKE_FIND_PACKAGE_NAME");
    const char *running = arena_format(cmake->arena, "running %s", script);
    if (get_variable(cmake, running)) return false;
    string_list components =
        words_under(cmake->arena, arguments, "COMPONENTS REQUIRED OPTIONAL_COMPONENTS", search_keywords);
    set_variable(cmake, "CMAKE_FIND_PACKAGE_NAME", name);
    set_prefixed(cmake, name, "_FIND_COMPONENTS", join_list(cmake->arena, components));
    if (!starts_with(path_name(script), "Find")) set_found(cmake, name, true);
    set_variable(cmake, running, "TRUE");
    run_script(cmake, script);
    set_variable(cmake, running, NULL);
    set_variable(cmake, "CMAKE_FIND_PACKAGE_NAME", asker);
    /* Some modules only declare targets, and never say whether they found anything. */
    return !get_variable(cmake, arena_format(cmake->arena, "%s_FOUND", name)) ||
           !is_false_constant(variable_or_empty(cmake, "%s_FOUND", name)) ||
           !is_false_constant(variable_or_empty(cmake, "%s_FOUND", upper_case(cmake->arena, name)));
}

static bool look_for_package(struct cmake *cmake, const char *name, string_list arguments) {
    if (provide_known_package(cmake, name, has_keyword(arguments, "REQUIRED"))) return true;
    const char *script = has_keyword(arguments, "CONFIG NO_MODULE")
                             ? NULL
                             : find_module(cmake, arena_format(cmake->arena, "Find%s", name));
    if (!script) script = find_configuration_script(cmake, name, arguments);
    if (script) return run_package_script(cmake, name, script, arguments);
    /* CMake's own modules are not read. Most of them look for a header that is named after the package. */
    const char *lower = lower_case(cmake->arena, name);
    if (equals(name, "OpenGL")) lower = "gl";
    return find_system_header(cmake, arena_format(cmake->arena, "%s.h;%s;%s;GL/%s.h", lower, lower, name, lower));
}

static void handle_find_package(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0), *version = arena_format(cmake->arena, "%s_VERSION", name);
    bool is_found = look_for_package(cmake, name, words_from(arguments, 1));
    if (!is_found) script_note_absence(cmake->run, ABSENT_PACKAGE, name, cmake->command->place);
    /* No build gets past a required package without it. */
    is_found |= has_keyword(arguments, "REQUIRED");
    cmake->has_read_doubt = false;
    set_found(cmake, name, is_found);
    if (is_found && !get_variable(cmake, version)) set_version(cmake, version, UNKNOWN);
}

static void handle_standard_arguments(struct cmake *cmake, string_list arguments) {
    static const char keywords[] = "FOUND_VAR VERSION_VAR HANDLE_COMPONENTS HANDLE_VERSION_RANGE CONFIG_MODE "
                                   "NAME_MISMATCHED REASON_FAILURE_MESSAGE FAIL_MESSAGE";
    string_list required = has_keyword(arguments, "REQUIRED_VARS") || has_keyword(arguments, keywords)
                               ? words_under(cmake->arena, arguments, "REQUIRED_VARS", keywords)
                               : words_from(arguments, 2);
    bool is_found = true;
    array_each (name, &required) is_found &= !is_false_constant(get_variable(cmake, *name));
    set_found(cmake, word_at(arguments, 0), is_found);
}

static void handle_pkg_config(struct cmake *cmake, string_list arguments) {
    set_prefixed(cmake, word_at(arguments, 0), "_FOUND", has_keyword(arguments, "REQUIRED") ? "1" : UNKNOWN);
}

const struct builtin package_commands[] = {
    {"find_package find_dependency", handle_find_package},
    {"find_path find_file find_library find_program", handle_find_file},
    {"find_package_handle_standard_args", handle_standard_arguments},
    {"pkg_check_modules pkg_search_module", handle_pkg_config},
    {0},
};
