#include "analysis/sources/includes/header_choice.h"

#include "analysis/compilers/headers/embedded.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/file.h"
#include "support/path.h"

#include <stdlib.h>

enum { COMPARED_SIZE_LIMIT = 16 << 20 };

/* Projects carry headers of these names for other platforms. */
static const char libc_headers[] =
    "alloca.h assert.h complex.h ctype.h dirent.h dlfcn.h endian.h errno.h fcntl.h features.h fenv.h float.h getopt.h "
    "inttypes.h limits.h locale.h malloc.h math.h pthread.h sched.h setjmp.h signal.h stdarg.h stdbool.h stddef.h "
    "stdint.h stdio.h stdlib.h string.h strings.h time.h unistd.h wchar.h wctype.h";

struct choice {
    const char *folder, *path;
    unsigned long ranks[3]; /* lower is likelier, and an earlier one counts for more */
};

static int compare_ranks(const struct choice *one, const struct choice *other) {
    for (size_t index = 0; index < COUNT_OF(one->ranks); index++)
        if (one->ranks[index] != other->ranks[index]) return one->ranks[index] < other->ranks[index] ? -1 : 1;
    return 0;
}

static int likeliest_first(const void *left, const void *right) {
    const struct choice *one = left, *other = right;
    int order = compare_ranks(one, other);
    return order ? order : strcmp(one->folder, other->folder);
}

static bool have_same_text(const char *path, const char *other) {
    struct arena scratch = {0};
    struct text first, second;
    bool is_same = file_read(&scratch, path, COMPARED_SIZE_LIMIT, &first) == 0 &&
                   file_read(&scratch, other, COMPARED_SIZE_LIMIT, &second) == 0 && text_equals(first, second);
    arena_release(&scratch);
    return is_same;
}

string_list likeliest_folders(const struct header_finder *finder, const char *includer, const char *name) {
    struct arena *arena = finder->arena;
    while (starts_with(name, "./")) name += 2;
    string_list holders = header_index_find(finder->index, &finder->request->header_roots, name), folders = {0};
    ARRAY(struct choice) choices = {0};
    array_each (folder, &holders) {
        const char *path = path_resolve(arena, *folder, name);
        if (!file_is_regular(path) || equals(path, includer)) continue;
        array_push(arena, &choices,
                   (struct choice){*folder,
                                   path,
                                   {path_distance(includer, path), path_distance(finder->request->unit_path, path),
                                    !word_is_among(path_name(*folder), "include inc Include")}});
    }
    array_sort(&choices, likeliest_first);
    array_each (choice, &choices) {
        if (compare_ranks(choice, choices.items) != 0 || folders.count == HEADER_CHOICES_LIMIT) break;
        if (!folders.count || !have_same_text(choices.items[0].path, choice->path))
            array_push(arena, &folders, arena_string(arena, choice->folder));
    }
    return folders;
}

static bool is_in_folder(struct arena *arena, const char *folder, const char *name) {
    return folder && file_is_regular(arena_format(arena, "%s/%s", folder, name));
}

static bool is_toolkits(struct arena *arena, const struct build *build, const char *name) {
    array_each (folder, &build->toolkit.include_directories)
        if (!equals(*folder, "/usr/include") && is_in_folder(arena, *folder, name)) return true;
    const char *ending = arena_format(arena, "/%s", name);
    for (size_t index = 0; index < embedded_header_count; index++) {
        const char *path = embedded_headers[index].path;
        if (starts_with(path, EMBEDDED_ROOT "/stand-in/") && ends_with(path, ending)) return true;
    }
    return false;
}

/* The C++ standard headers are known by having no extension. */
static bool is_standard(const char *name) {
    return (!strchr(name, '/') && !*path_extension(name)) || word_is_among(name, libc_headers) ||
           starts_with(name, "sys/");
}

static bool is_systems(struct arena *arena, const struct build *build, const char *name) {
    const char *sysroot = build->host_library.sysroot ? build->host_library.sysroot : "";
    return is_in_folder(arena, arena_format(arena, "%s/usr/include", sysroot), name) ||
           is_in_folder(arena, build->resource_directory, arena_format(arena, "include/%s", name));
}

string_list folders_for_include(const struct header_finder *finder, const struct build *build, const char *includer,
                                struct include include) {
    struct arena *arena = finder->arena;
    if (is_standard(include.name)) return (string_list){0};
    bool is_provided =
        is_toolkits(arena, build, include.name) || (!include.is_quoted && is_systems(arena, build, include.name));
    if (is_provided && !strchr(include.name, '/')) return (string_list){0};
    string_list folders = likeliest_folders(finder, includer, include.name);
    /* A library's own sources mean their own headers, though it is installed too. */
    if (is_provided && folders.count && !path_is_inside(includer, folders.items[0])) folders.count = 0;
    return folders;
}

const char *flag_for_folder(struct arena *arena, const char *folder, bool is_quoted) {
    if (is_quoted) return "-iquote";
    string_list names = {0};
    words_split_string(arena, libc_headers, &names);
    array_each (name, &names)
        if (is_in_folder(arena, folder, *name)) return "-idirafter";
    return "-I";
}
