#include "analysis/sources/includes/installed.h"

#include "analysis/compilers/toolchain/python.h"
#include "analysis/compilers/toolchain/words.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

/* Each list has single spaces between its words. */
static const struct library {
    const char *headers;    /* how their names start */
    const char *folders;    /* under a prefix, where `*` is the name of the machine's multiarch folder */
    bool is_python_package; /* its folders are under `site-packages`, and it needs Python's headers */
} libraries[] = {
    {"Python.h structmember.h boost/python", "", true},
    {"pybind11/", "pybind11/include", true},
    {"nanobind/", "nanobind/include", true},
    {"numpy/", "numpy/_core/include numpy/core/include", true},
    {"Eigen/ unsupported/Eigen/", "include/eigen3", false},
    {"opencv2/", "include/opencv4", false},
    {"hdf5.h H5Cpp.h", "include/hdf5/serial", false},
    {"mpi.h", "include/*/mpi include/openmpi lib64/openmpi/include", false},
};

struct search {
    struct arena *arena;
    struct build *build;
    string_list prefixes;
    const char *header;
};

static void add_folder(struct search *search, const char *flag, const char *folder) {
    if (!folder || string_list_has(&search->build->include_flags, folder)) return;
    array_push(search->arena, &search->build->include_flags, flag);
    array_push(search->arena, &search->build->include_flags, folder);
}

static bool take_folder_under(struct search *search, const char *base, const struct library *library) {
    struct arena *arena = search->arena;
    string_list names = {0};
    words_split_string(arena, library->folders, &names);
    array_each (name, &names) {
        const char *star = strchrnul(*name, '*');
        const char *start = path_resolve(arena, base, arena_copy(arena, *name, (size_t)(star - *name)));
        string_list folders = *star ? disk_list(arena, start, "") : (string_list){&start, .count = 1};
        array_each (each, &folders) {
            const char *folder = arena_format(arena, "%s%s", *each, *star ? star + 1 : "");
            if (!file_is_regular(path_resolve(arena, folder, search->header))) continue;
            add_folder(search, "-isystem", folder);
            return true;
        }
    }
    return false;
}

/* Returns the prefix that has the library, or NULL. */
static const char *take_library(struct search *search, const struct library *library) {
    array_each (prefix, &search->prefixes) {
        string_list bases = library->is_python_package ? python_package_folders(search->arena, *prefix)
                                                       : (string_list){prefix, .count = 1};
        array_each (base, &bases)
            if (take_folder_under(search, *base, library)) return *prefix;
    }
    return NULL;
}

/* Python's headers come from the package's environment, or else from the likeliest one that has packages at all. */
static void take_python(struct search *search, const char *prefix) {
    for (size_t index = 0; !prefix; index++)
        if (index + 1 == search->prefixes.count ||
            python_package_folders(search->arena, search->prefixes.items[index]).count)
            prefix = search->prefixes.items[index];
    /* Some have names as common as object.h, which must hide no other header. */
    add_folder(search, "-idirafter", python_headers(search->arena, prefix));
}

void add_installed_libraries(struct arena *arena, const string_list *missing, const string_list *roots,
                             struct build *build) {
    struct search search = {.arena = arena, .build = build};
    for (const struct library *library = libraries; library < libraries + COUNT_OF(libraries); library++) {
        search.header = NULL;
        array_each (name, missing)
            if (!search.header && word_starts_with_any(*name, library->headers)) search.header = *name;
        if (!search.header) continue;
        if (!search.prefixes.count) {
            search.prefixes = python_prefixes(arena, roots);
            array_push(arena, &search.prefixes, "/usr");
        }
        const char *prefix = take_library(&search, library);
        if (library->is_python_package) take_python(&search, prefix);
    }
}
