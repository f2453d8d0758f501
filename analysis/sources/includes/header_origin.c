#include "analysis/sources/includes/header_origin.h"

#include "analysis/compilers/libraries/packages.h"
#include "analysis/sources/script_words.h"
#include "support/disk.h"
#include "support/file.h"
#include "support/path.h"

#include <ctype.h>

struct missing_header {
    const struct header_finder *finder;
    struct arena *arena;
    const struct build *build;
    const char *includer, *name;
    const struct package *package; /* NULL if it is of no known one */
};

/* Compares only the letters, whatever their case, so that `Eigen` is `eigen3`. Each name ends at any of its stops. */
static bool have_same_letters(const char *one, const char *stops, const char *other) {
    const char *end = one + strcspn(one, stops);
    for (size_t matched = 0;; one++, other++, matched++) {
        while (one < end && !isalpha((unsigned char)*one)) one++;
        while (*other && !isalpha((unsigned char)*other)) other++;
        if (one == end || !*other) return one == end && !*other && matched > 1;
        if (tolower((unsigned char)*one) != tolower((unsigned char)*other)) return false;
    }
}

/* Returns whether the header's package, one of its folders, or the start of its own name is called so. */
static bool is_named_after(const struct missing_header *header, const char *name) {
    if (header->package && have_same_letters(header->package->name, "", name)) return true;
    for (const char *part = header->name; *part; part += strcspn(part, "/"), part += *part == '/')
        if (have_same_letters(part, "/.", name) || (part == header->name && have_same_letters(part, "/._-", name)))
            return true;
    return false;
}

static bool is_sought_in(const struct missing_header *header, const char *folder) {
    struct arena *arena = header->arena;
    const string_list *flags = &header->build->include_flags;
    for (size_t index = 1; index < flags->count; index += 2)
        if (!path_is_inside(flags->items[index], folder) &&
            path_is_inside(path_resolve(arena, flags->items[index], header->name), folder))
            return true;
    return path_is_inside(path_resolve(arena, path_parent(arena, header->includer), header->name), folder);
}

static bool is_on_include_path(const struct missing_header *header, const char *folder) {
    array_each (flag, &header->build->include_flags)
        if (path_is_inside(*flag, folder)) return true;
    return false;
}

/* Adds the folders of the root's `.gitmodules` that are empty. */
static void add_unfetched_submodules(struct arena *arena, const char *root, string_list *folders) {
    const char *text = disk_read_start(arena, path_resolve(arena, root, ".gitmodules"), SEARCHED_SCRIPT_SIZE_LIMIT);
    for (; text && *(text += strspn(text, " \t\r\n")); text += strcspn(text, "\n")) {
        if (!starts_with(text, "path") || text[strlen("path") + strspn(text + strlen("path"), " \t")] != '=') continue;
        const char *value = strchr(text, '=') + 1;
        value += strspn(value, " \t\"");
        size_t length = strcspn(value, "\"\r\n");
        while (length && isblank((unsigned char)value[length - 1])) length--;
        const char *folder = path_resolve(arena, root, arena_copy(arena, value, length));
        if (path_is_inside(folder, root) && !disk_list(arena, folder, "").count) array_push(arena, folders, folder);
    }
}

/* An include folder in an empty submodule may as well be for another header, so that is the weakest sign. */
static struct header_origin find_submodule(const struct missing_header *header) {
    string_list folders = {0};
    array_each (root, &header->finder->request->header_roots) add_unfetched_submodules(header->arena, *root, &folders);
    struct header_origin origin = {0};
    array_each (folder, &folders) {
        if (is_sought_in(header, *folder) || is_named_after(header, path_name(*folder)))
            return (struct header_origin){ORIGIN_SUBMODULE, .name = *folder};
        if (!origin.kind || is_on_include_path(header, *folder))
            origin = (struct header_origin){ORIGIN_SUBMODULE, *folder, .is_doubtful = true};
    }
    return origin;
}

static const char *find_template(const struct missing_header *header) {
    /* Each row has an ending of the header's name, and what stands in its place in the name of its source. */
    static const char *const endings[][2] = {{"", ".in"},
                                             {"", ".cmake"},
                                             {"", ".cmake.in"},
                                             {"", ".cmakein"},
                                             {"", ".meson"},
                                             {"", ".template"},
                                             {"", ".tpl"},
                                             {"", ".j2"},
                                             {".h", ".in.h"},
                                             {".hpp", ".in.hpp"},
                                             {".h", ".in"},
                                             {".pb.h", ".proto"},
                                             {".grpc.pb.h", ".proto"},
                                             {"_generated.h", ".fbs"}};
    const char *name = path_name(header->name);
    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        if (!ends_with(name, endings[index][0])) continue;
        const char *source = arena_format(header->arena, "%.*s%s", (int)(strlen(name) - strlen(endings[index][0])),
                                          name, endings[index][1]);
        string_list folders = likeliest_folders(header->finder, header->includer, source);
        if (folders.count) return path_resolve(header->arena, folders.items[0], source);
    }
    return NULL;
}

/* Without a match, this gives the first package, folder or download that the scripts lack, as a doubtful origin. */
static struct header_origin find_absence(const struct missing_header *header) {
    static const enum origin_kind kinds[] = {[ABSENT_PACKAGE] = ORIGIN_PACKAGE,
                                             [ABSENT_FOLDER] = ORIGIN_EMPTY_FOLDER,
                                             [ABSENT_DOWNLOAD] = ORIGIN_DOWNLOAD,
                                             [ABSENT_GENERATED] = ORIGIN_GENERATED};
    struct header_origin first = {0};
    array_each (absence, &header->finder->request->script_gaps.absences) {
        struct header_origin origin = {kinds[absence->kind], absence->name, absence->place,
                                       .remedy = header->package ? header->package->remedy : NULL};
        if (origin.kind == ORIGIN_GENERATED ? equals(path_name(absence->name), path_name(header->name))
                                            : is_named_after(header, path_name(absence->name)))
            return origin;
        origin.is_doubtful = true;
        if (origin.kind != ORIGIN_GENERATED && !first.kind) first = origin;
    }
    return first;
}

struct header_origin origin_of_header(const struct header_finder *finder, const struct build *build,
                                      const char *includer, const char *name) {
    struct arena *arena = finder->arena;
    const struct package *package = package_of_header(name);
    struct missing_header header = {finder, arena, build, includer, name, package};
    string_list folders = likeliest_folders(finder, includer, name);
    if (folders.count) return (struct header_origin){ORIGIN_FOLDERS, .folders = folders};
    struct header_origin submodule = find_submodule(&header), absence = find_absence(&header);
    if (submodule.kind && !submodule.is_doubtful) return submodule;
    const char *template = find_template(&header);
    if (template && !package) return (struct header_origin){ORIGIN_TEMPLATE, .name = template};
    if (package && package->folder && file_is_regular(path_resolve(arena, package->folder, name))) {
        array_push(arena, &folders, package->folder);
        return (struct header_origin){ORIGIN_FOLDERS, .folders = folders};
    }
    if (absence.kind && !absence.is_doubtful) return absence;
    if (package) return (struct header_origin){ORIGIN_PACKAGE, package->name, .remedy = package->remedy};
    if (is_header_of_a_toolkit(name)) return (struct header_origin){.kind = ORIGIN_TOOLKIT};
    struct script_mention mention = find_in_scripts(arena, finder->request, path_name(name));
    if (mention.place.path)
        return (struct header_origin){ORIGIN_GENERATED, .place = mention.place, .is_doubtful = true};
    return submodule.kind ? submodule : absence;
}
