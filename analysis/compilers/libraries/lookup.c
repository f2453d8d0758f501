/* Expands the tables of names.c, memory_table.c and effect_table.c into a map, and looks names up in it. */
#include "analysis/compilers/libraries/table.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/map.h"
#include "support/path.h"

#include <pthread.h>

struct entry {
    unsigned traits;
    libcudacxx_headers counterparts;
    struct memory_use memory;
    struct effect effect;
    enum remedy remedy;
};

/* These are the expanded tables. A scope's key ends in `::`. */
static struct arena arena;
static struct map entries;

/* The `,` or `}` that ends the alternative which starts here. */
static const char *alternative_end(const char *at) {
    for (int depth = 0; depth > 0 || (*at != ',' && *at != '}'); at++) depth += (*at == '{') - (*at == '}');
    return at;
}

static void add_expansions(struct arena *scratch, const char *pattern, string_list *names) {
    const char *open = strchr(pattern, '{'), *close = open;
    if (!open) {
        array_push(scratch, names, pattern);
        return;
    }
    while (*close != '}' || close == open) close = alternative_end(close + 1);
    size_t head = (size_t)(open - pattern), tail = strlen(close + 1);
    for (const char *at = open; at != close; at = alternative_end(at + 1)) {
        size_t middle = (size_t)(alternative_end(at + 1) - at - 1);
        char *expanded = arena_alloc(scratch, head + middle + tail + 1);
        memcpy(expanded, pattern, head);
        memcpy(expanded + head, at + 1, middle);
        memcpy(expanded + head + middle, close + 1, tail + 1);
        add_expansions(scratch, expanded, names);
    }
}

string_list expand_names(struct arena *scratch, const char *pattern) {
    string_list names = {0};
    add_expansions(scratch, pattern, &names);
    return names;
}

static struct entry *entry_for(const char *name) {
    void **slot = map_slot(&arena, &entries, name, strcspn(name, "*"));
    if (!*slot) *slot = arena_new(&arena, struct entry);
    return *slot;
}

static void write_tables_out(void) {
    struct arena scratch = {0};
    for (const struct library_row *row = library_table; row != library_table + library_row_count; row++) {
        string_list names = expand_names(&scratch, row->names);
        array_each (name, &names) {
            struct entry *entry = entry_for(*name);
            entry->traits |= row->traits;
            if (row->remedy) entry->remedy = row->remedy;
            if (row->counterpart.name) array_push(&arena, &entry->counterparts, row->counterpart);
        }
    }
    for (const struct memory_row *row = memory_table; row != memory_table + memory_row_count; row++) {
        string_list names = expand_names(&scratch, row->names);
        array_each (name, &names) {
            struct entry *entry = entry_for(*name);
            entry->traits |= LIBRARY_HAS_MEMORY_ROLE;
            entry->memory = row->use;
        }
    }
    for (const struct effect_row *row = effect_table; row != effect_table + effect_row_count; row++) {
        string_list names = expand_names(&scratch, row->names);
        array_each (name, &names) entry_for(*name)->effect = row->effect;
    }
    arena_release(&scratch);
}

/* Returns the name's own entry, merged with those of the scopes around it. */
static struct entry look_up(const char *name, size_t length) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, write_tables_out);
    struct entry found = {0};
    for (size_t end = 1; end <= length; end++) {
        bool ends_scope = end > 1 && name[end - 1] == ':' && name[end - 2] == ':';
        const struct entry *entry = ends_scope || end == length ? map_get(&entries, name, end) : NULL;
        if (!entry) continue;
        found.traits |= entry->traits;
        found.memory = entry->memory;
        if (entry->effect.kind) found.effect = entry->effect;
        if (entry->remedy) found.remedy = entry->remedy;
        if (entry->counterparts.count) found.counterparts = entry->counterparts;
    }
    return found;
}

unsigned library_traits(const char *name) {
    /* Each instruction of x86 has a builtin, and those are too many for the table. */
    return starts_with(name, "__builtin_ia32_") ? LIBRARY_HOST_ONLY_BUILTIN : look_up(name, strlen(name)).traits;
}

unsigned library_traits_of_declaration(const char *name, bool in_system_header) {
    return in_system_header || builtin_name(name) || strchr(name, ':') ? library_traits(name) : 0;
}

unsigned library_traits_of_type(const char *spelling) {
    if (starts_with(spelling, "const ")) spelling += strlen("const ");
    return ends_with(spelling, "*") ? 0 : look_up(spelling, strcspn(spelling, "<[ ")).traits;
}

libcudacxx_headers library_counterparts(const char *name) { return look_up(name, strlen(name)).counterparts; }

enum remedy library_remedy(const char *name) { return look_up(name, strlen(name)).remedy; }

struct effect library_effect(const char *name) { return look_up(name, strlen(name)).effect; }

struct memory_use library_memory_use(const char *name) { return look_up(name, strlen(name)).memory; }

struct memory_use project_memory_use(const string_list *device_memory, const char *name) {
    return string_list_has(device_memory, name)
               ? (struct memory_use){ROLE_DEVICE_MEMORY, .side = SIDE_DEVICE_BY_SETTING}
               : library_memory_use(name);
}

const char *builtin_name(const char *name) {
    return starts_with(name, "__builtin_") ? name + strlen("__builtin_") : NULL;
}

bool is_atomic_builtin(const char *name) { return starts_with(name, "__atomic_") || starts_with(name, "__sync_"); }

/* The functions for `long double` end in `l`, and have no device overload. */
bool is_overloaded_math_function(const char *name, const char *header_path) {
    return word_is_among(path_name(header_path), "mathcalls.h cmath") &&
           (!ends_with(name, "l") || ends_with(name, "ceil"));
}
