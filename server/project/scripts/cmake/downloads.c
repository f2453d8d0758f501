/* The commands that fetch other projects. Nothing is fetched: one is used only if it is already on the disk. */
#include "server/project/scripts/cmake/targets.h"

#include "support/path.h"

static const char *declared_folder_name(struct cmake *cmake, const char *name) {
    return arena_format(cmake->arena, "folder of download %s", lower_case(cmake->arena, name));
}

static void handle_declare(struct cmake *cmake, string_list arguments) {
    if (has_keyword(arguments, "SOURCE_DIR"))
        declare_option(cmake, declared_folder_name(cmake, word_at(arguments, 0)),
                       binary_path(cmake, word_after(arguments, "SOURCE_DIR")));
}

static void make_available(struct cmake *cmake, const char *name, bool enters) {
    struct arena *arena = cmake->arena;
    const char *lower = lower_case(arena, name);
    const char *stem = arena_format(arena, "%s/_deps/%s", variable_or_empty(cmake, "CMAKE_BINARY_DIR"), lower);
    const char *source = variable_or_empty(cmake, "FETCHCONTENT_SOURCE_DIR_%s", upper_case(arena, name));
    if (!*source) source = variable_or_empty(cmake, "%s", declared_folder_name(cmake, name));
    source = source_path(cmake, *source ? source : arena_format(arena, "%s-src", stem));
    const char *binary = arena_format(arena, "%s-build", stem), *mark = arena_format(arena, "%s_POPULATED", lower);
    if (get_variable(cmake, mark)) return;
    declare_option(cmake, mark, "TRUE");
    declare_option(cmake, arena_format(arena, "%s_SOURCE_DIR", lower), source);
    declare_option(cmake, arena_format(arena, "%s_BINARY_DIR", lower), binary);
    if (!script_path_exists(cmake->run, source))
        script_note_absence(cmake->run, ABSENT_DOWNLOAD, name, cmake->command->place);
    else if (enters && script_path_exists(cmake->run, path_resolve(arena, source, "CMakeLists.txt")))
        enter_directory(cmake, source, binary);
}

static void handle_make_available(struct cmake *cmake, string_list arguments) {
    array_each (name, &arguments) make_available(cmake, *name, true);
}

static void handle_populate(struct cmake *cmake, string_list arguments) {
    make_available(cmake, word_at(arguments, 0), false);
}

/* CPM takes a name, or an address such as `gh:owner/name@1.0`. */
static void handle_add_package(struct cmake *cmake, string_list arguments) {
    const char *name =
        has_keyword(arguments, "NAME") ? word_after(arguments, "NAME") : path_name(word_at(arguments, 0));
    make_available(cmake, arena_copy(cmake->arena, name, strcspn(name, "@#")), true);
}

static void handle_external_project(struct cmake *cmake, string_list arguments) {
    add_target(cmake, word_at(arguments, 0), "UTILITY", (string_list){0});
    script_note_absence(cmake->run, ABSENT_DOWNLOAD, word_at(arguments, 0), cmake->command->place);
}

const struct builtin download_commands[] = {
    {"fetchcontent_declare", handle_declare},
    {"fetchcontent_makeavailable", handle_make_available},
    {"fetchcontent_populate", handle_populate},
    {"cpmaddpackage cpmfindpackage rapids_cpm_find", handle_add_package},
    {"externalproject_add", handle_external_project},
    {0},
};
