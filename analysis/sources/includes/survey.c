#include "analysis/sources/includes/survey.h"

#include "analysis/sources/includes/folder_listing.h"
#include "analysis/sources/includes/installed.h"
#include "analysis/sources/ownership.h"
#include "analysis/sources/sources.h"
#include "support/disk.h"
#include "support/hash.h"
#include "support/path.h"

enum { WALKS_LIMIT = 8 };

/* A probe holds what is known of one path, so that a survey looks at the disk only once for it. */
struct probe {
    const char *path;
    struct stamp stamp;
    struct map children;
    struct folder_listing listing;
    struct probe *folder; /* the folder that it was found in */
    const struct source_scan *scan;
    unsigned last_walk;              /* the last walk that queued it, or noted its absence */
    ARRAY(struct probe *) includers; /* those that include it whatever the macros are */
    bool leads_to_subject;
};

struct include_folder {
    struct probe *probe;
    bool serves_quotes_only, is_system;
};

struct step {
    struct probe *file;
    bool is_system;
};

struct surveyor {
    const struct header_finder *finder;
    struct arena *arena;
    struct scan_cache *scans;
    struct build *build;
    struct probe root;
    struct map unsaved;          /* the request's files, by identity */
    struct ownership *ownership; /* NULL if libraries are entered too */
    size_t given_flags;          /* how many of the build's include flags were not derived */
    struct map queued;           /* files, by identity and walk */
    struct map derivations;      /* the names for which a folder has been sought */

    /* These belong to the current walk. */
    unsigned walk;
    ARRAY(struct include_folder) folders;
    ARRAY(struct step) steps;
    struct survey survey;
    string_list missing; /* the names that no folder has */
    bool has_derived;
};

static struct probe *child_of(struct surveyor *surveyor, struct probe *folder, const char *name, size_t length) {
    void **slot = map_slot(surveyor->arena, &folder->children, name, length);
    if (*slot) return *slot;
    struct probe *child = *slot = arena_new(surveyor->arena, struct probe);
    child->path = disk_resolve(surveyor->arena, folder->path, arena_copy(surveyor->arena, name, length));
    child->stamp = stamp_take(child->path);
    child->folder = folder;
    return child;
}

/* Returns the probe of the path, or that of its first component which does not exist. */
static struct probe *descend(struct surveyor *surveyor, struct probe *folder, const char *name) {
    struct probe *probe = *name == '/' ? &surveyor->root : folder;
    for (size_t length; probe->stamp.identity && *(name += strspn(name, "/")); name += length) {
        length = strcspn(name, "/");
        if (probe->stamp.is_regular) return probe->folder;
        probe = child_of(surveyor, probe, name, length);
    }
    return probe;
}

static struct probe *try_folder(struct surveyor *surveyor, struct probe *folder, bool is_system, const char *name) {
    string_list *sought = &surveyor->survey.sought;
    bool notes_absence = !is_system && sought->count < SOUGHT_PATHS_LIMIT;
    if (!notes_absence && listing_lacks(&folder->listing, name)) return NULL;
    struct probe *probe = descend(surveyor, folder, name);
    if (probe->stamp.is_regular) return probe;
    listing_note_miss(surveyor->arena, &folder->listing, folder->path);
    if (!probe->stamp.identity && notes_absence && probe->last_walk != surveyor->walk) {
        probe->last_walk = surveyor->walk;
        array_push(surveyor->arena, sought, probe->path);
    }
    return NULL;
}

struct lookup {
    struct step found;                   /* its file is NULL if there is none */
    const struct include_folder *folder; /* NULL if it is beside its includer */
};

static struct lookup look_up(struct surveyor *surveyor, struct step from, struct include include) {
    struct probe *file =
        include.is_quoted ? try_folder(surveyor, from.file->folder, from.is_system, include.name) : NULL;
    if (file) return (struct lookup){{file, from.is_system}, NULL};
    array_each (folder, &surveyor->folders) {
        if (folder->serves_quotes_only && !include.is_quoted) continue;
        file = try_folder(surveyor, folder->probe, from.is_system || folder->is_system, include.name);
        if (file) return (struct lookup){{file, from.is_system || folder->is_system}, folder};
    }
    return (struct lookup){0};
}

/* Lists the include folders in the order in which the compiler searches them. */
static void list_folders(struct surveyor *surveyor) {
    static const char *const kinds[] = {"-iquote", "-I", "-isystem", "-idirafter"};
    const string_list *flags = &surveyor->build->include_flags;
    surveyor->folders.count = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (size_t index = 1; index < flags->count; index += 2) {
            const char *path = flags->items[index];
            if (!equals(flags->items[index - 1], kinds[kind])) continue;
            if (is_toolkit_file(surveyor->build, arena_format(surveyor->arena, "%s/", path))) continue;
            array_push(surveyor->arena, &surveyor->folders,
                       (struct include_folder){descend(surveyor, &surveyor->root, path), kind == 0, kind > 1});
        }
}

/* The index of the folder among the derived include flags; 0 if it is not there. */
static size_t derived_position(const struct surveyor *surveyor, const char *folder) {
    const string_list *flags = &surveyor->build->include_flags;
    for (size_t index = surveyor->given_flags + 1; index < flags->count; index += 2)
        if (equals(flags->items[index], folder)) return index;
    return 0;
}

/* `rival` is NULL, or a derived folder that the new one must come before. */
static void add_folder(struct surveyor *surveyor, const char *folder, bool is_quoted, const char *rival) {
    string_list *flags = &surveyor->build->include_flags;
    size_t position = derived_position(surveyor, folder),
           rival_position = rival ? derived_position(surveyor, rival) : 0;
    if (!position && flags->count - surveyor->given_flags >= (size_t)2 * DERIVED_FOLDERS_LIMIT) return;
    const char *flag = flag_for_folder(surveyor->arena, folder, is_quoted);
    if (!position) {
        array_push(surveyor->arena, flags, flag);
        array_push(surveyor->arena, flags, folder);
        position = flags->count - 1;
    } else if (!is_quoted) {
        flags->items[position - 1] = flag;
    }
    if (rival_position && rival_position < position) {
        const char *moved[] = {flags->items[position - 1], folder};
        const char **first = flags->items + rival_position - 1;
        memmove((void *)(first + 2), (const void *)first, (position - rival_position) * sizeof *first);
        memcpy((void *)first, (const void *)moved, sizeof moved);
    }
    surveyor->has_derived = true;
    list_folders(surveyor);
}

/* Derives a folder for a header that was not found. A header that the unit itself names also gets a nearer folder than
 * one that was derived for another header. */
static bool derive_folder(struct surveyor *surveyor, struct step from, struct include include, struct lookup lookup) {
    const char *rival = lookup.folder ? lookup.folder->probe->path : NULL;
    bool is_in_unit = from.file == surveyor->steps.items[0].file;
    if (lookup.found.file && !(rival && is_in_unit && derived_position(surveyor, rival))) return false;
    uint64_t key = hash_string(include.is_quoted, include.name);
    if (!map_first_sight(surveyor->arena, &surveyor->derivations, &key, sizeof key)) return false;
    string_list folders = folders_for_include(surveyor->finder, surveyor->build, from.file->path, include);
    if (folders.count != 1 || (rival && equals(folders.items[0], rival))) return false;
    add_folder(surveyor, folders.items[0], include.is_quoted, rival);
    return true;
}

static void queue(struct surveyor *surveyor, struct step step) {
    if (step.file->last_walk == surveyor->walk || surveyor->steps.count >= SURVEY_FILES_LIMIT) return;
    step.file->last_walk = surveyor->walk;
    /* Headers that include each other through `..` or a link have ever longer names. */
    uint64_t key = hash_number(step.file->stamp.identity, surveyor->walk);
    if (map_first_sight(surveyor->arena, &surveyor->queued, &key, sizeof key))
        array_push(surveyor->arena, &surveyor->steps, step);
}

static void follow(struct surveyor *surveyor, struct step from, struct include include) {
    enum command_origin origin = surveyor->finder->request->command.origin;
    struct lookup lookup = look_up(surveyor, from, include);
    if (origin != COMMAND_OWN && derive_folder(surveyor, from, include, lookup))
        lookup = look_up(surveyor, from, include);
    if (!lookup.found.file) {
        surveyor->survey.unfound += hash_string(0, include.name);
        array_push(surveyor->arena, &surveyor->missing, include.name);
        return;
    }
    surveyor->survey.found += hash_string(0, lookup.found.file->path);
    if (!include.is_optional) array_push(surveyor->arena, &lookup.found.file->includers, from.file);
    if (surveyor->ownership && !is_users_file(surveyor->ownership, lookup.found.file->path)) return;
    if (!lookup.found.is_system || origin == COMMAND_GUESSED) queue(surveyor, lookup.found);
}

static const struct source_scan *scan_text(struct arena *arena, struct text text) {
    struct source_scan *scan = arena_new(arena, struct source_scan);
    *scan = source_scan(arena, text);
    return scan;
}

static const struct source_scan *scan_of(struct surveyor *surveyor, struct probe *file) {
    if (file->scan) return file->scan;
    const struct unsaved_file *unsaved = map_get(&surveyor->unsaved, &file->stamp.identity, sizeof(uint64_t));
    file->scan =
        unsaved ? scan_text(surveyor->arena, unsaved->text) : scan_cache_get(surveyor->scans, file->path, file->stamp);
    return file->scan;
}

static void walk_from(struct surveyor *surveyor, struct probe *unit) {
    surveyor->walk++;
    surveyor->survey = (struct survey){0};
    surveyor->has_derived = false;
    surveyor->steps.count = surveyor->missing.count = 0;
    struct step start = {unit, false};
    array_push(surveyor->arena, &surveyor->steps, start);
    array_each (name, &surveyor->build->forced_includes)
        follow(surveyor, start, (struct include){*name, .is_quoted = true});
    for (size_t next = 0; next < surveyor->steps.count; next++) {
        struct step step = surveyor->steps.items[next];
        const struct source_scan *scan = scan_of(surveyor, step.file);
        array_each (include, &scan->includes) follow(surveyor, step, *include);
        array_each (query, &scan->queries) {
            const struct probe *answer = look_up(surveyor, step, *query).found.file;
            if (answer && !step.is_system) array_push(surveyor->arena, &surveyor->survey.sought, answer->path);
        }
        if (scan->needs_respelling && next > 0)
            array_push(surveyor->arena, &surveyor->survey.to_respell, step.file->path);
        if (step.is_system) continue;
        map_put_string(surveyor->arena, &surveyor->survey.non_system_files, step.file->path, step.file);
        surveyor->survey.has_cpp20_keyword |= scan->has_cpp20_keyword;
        surveyor->survey.has_arch_conditional |= scan->has_arch_conditional;
    }
    surveyor->survey.file_count = surveyor->steps.count;
}

static const char *find_way_to_subject(struct surveyor *surveyor) {
    struct probe *subject = map_get_string(&surveyor->survey.non_system_files, surveyor->finder->request->path);
    struct step unit = surveyor->steps.items[0];
    if (!subject || subject == unit.file) return NULL;
    ARRAY(struct probe *) leading = {0};
    array_push(surveyor->arena, &leading, subject);
    for (size_t next = 0; next < leading.count; next++) {
        struct probe *file = leading.items[next];
        if (file->leads_to_subject) continue;
        file->leads_to_subject = true;
        array_each (includer, &file->includers) array_push(surveyor->arena, &leading, *includer);
    }
    array_each (include, &unit.file->scan->includes) {
        const struct probe *file = include->is_optional ? NULL : look_up(surveyor, unit, *include).found.file;
        if (file && file->leads_to_subject) return arena_string(surveyor->arena, include->name);
    }
    return NULL;
}

/* The unit may be an unsaved text that has no file yet. */
static struct probe *probe_unit(struct surveyor *surveyor, const struct analysis_request *request) {
    struct probe *unit = arena_new(surveyor->arena, struct probe);
    *unit =
        (struct probe){request->unit_path, stamp_take(request->unit_path),
                       .folder = descend(surveyor, &surveyor->root, path_parent(surveyor->arena, request->unit_path))};
    const struct unsaved_file *unsaved = request_unsaved_file(request, request->unit_path);
    if (unsaved) unit->scan = scan_text(surveyor->arena, unsaved->text);
    return unit;
}

static struct survey survey_unit(const struct header_finder *finder, struct scan_cache *scans, struct build *build,
                                 struct ownership *ownership) {
    struct surveyor surveyor = {finder,
                                finder->arena,
                                scans,
                                build,
                                {.path = "/", .stamp = stamp_take("/")},
                                .ownership = ownership,
                                .given_flags = build->include_flags.count};
    surveyor.unsaved = unsaved_by_identity(finder->arena, finder->request);
    scan_cache_trim(scans);
    list_folders(&surveyor);
    struct probe *unit = probe_unit(&surveyor, finder->request);
    /* A new folder can serve a name that came before it. */
    do walk_from(&surveyor, unit);
    while (surveyor.has_derived && surveyor.walk < WALKS_LIMIT);
    surveyor.survey.way_to_subject = find_way_to_subject(&surveyor);
    /* The walks do not see these folders, so the project's own header of a name always wins. */
    if (finder->request->command.origin != COMMAND_OWN)
        add_installed_libraries(finder->arena, &surveyor.missing, &finder->request->header_roots, build);
    return surveyor.survey;
}

struct survey survey_includes(const struct header_finder *finder, struct scan_cache *scans, struct build *build) {
    return survey_unit(finder, scans, build, NULL);
}

struct survey survey_users_includes(const struct header_finder *finder, struct scan_cache *scans, struct build *build) {
    struct ownership ownership = {0};
    ownership_begin(&ownership, finder->request);
    struct survey survey = survey_unit(finder, scans, build, &ownership);
    arena_release(&ownership.arena);
    return survey;
}
