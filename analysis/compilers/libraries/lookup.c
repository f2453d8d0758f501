/* Expands the table of names.c into a map, and looks names up in it. */
#include "analysis/compilers/libraries/table.h"

#include "support/map.h"
#include "support/path.h"

#include <pthread.h>

struct entry {
    unsigned traits;
    libcudacxx_headers counterparts;
    struct memory_use memory;
    enum remedy remedy;
};

/* This is the expanded table. A scope's key ends in `::`. */
static struct arena arena;
static struct map entries;

static void add_name(const char *name, const struct library_row *row) {
    void **slot = map_slot(&arena, &entries, name, strcspn(name, "*"));
    if (!*slot) *slot = arena_new(&arena, struct entry);
    struct entry *entry = *slot;
    entry->traits |= row->traits | (row->memory.role ? LIBRARY_HAS_MEMORY_ROLE : 0);
    if (row->memory.role) entry->memory = row->memory;
    if (row->remedy) entry->remedy = row->remedy;
    if (row->counterpart.name) array_push(&arena, &entry->counterparts, row->counterpart);
}

/* The `,` or `}` that ends the alternative which starts here. */
static const char *alternative_end(const char *at) {
    for (int depth = 0; depth > 0 || (*at != ',' && *at != '}'); at++) depth += (*at == '{') - (*at == '}');
    return at;
}

static void add_names(struct arena *scratch, const char *names, const struct library_row *row) {
    const char *open = strchr(names, '{'), *close = open;
    if (!open) {
        add_name(names, row);
        return;
    }
    while (*close != '}' || close == open) close = alternative_end(close + 1);
    for (const char *at = open; at != close; at = alternative_end(at + 1))
        add_names(scratch,
                  arena_format(scratch, "%.*s%.*s%s", (int)(open - names), names,
                               (int)(alternative_end(at + 1) - at - 1), at + 1, close + 1),
                  row);
}

static void write_table_out(void) {
    struct arena scratch = {0};
    for (size_t index = 0; index < library_row_count; index++)
        add_names(&scratch, library_table[index].names, &library_table[index]);
    arena_release(&scratch);
}

/* Returns the name's own entry, merged with those of the scopes around it. */
static struct entry look_up(const char *name, size_t length) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, write_table_out);
    struct entry found = {0};
    for (size_t end = 1; end <= length; end++) {
        bool ends_scope = end > 1 && name[end - 1] == ':' && name[end - 2] == ':';
        const struct entry *entry = ends_scope || end == length ? map_get(&entries, name, end) : NULL;
        if (!entry) continue;
        found.traits |= entry->traits;
        found.memory = entry->memory;
        if (entry->remedy) found.remedy = entry->remedy;
        if (entry->counterparts.count) found.counterparts = entry->counterparts;
    }
    return found;
}

unsigned library_traits(const char *name) { return look_up(name, strlen(name)).traits; }

unsigned library_traits_of_declaration(const char *name, bool in_system_header) {
    return in_system_header || builtin_name(name) || strchr(name, ':') ? library_traits(name) : 0;
}

unsigned library_traits_of_type(const char *spelling) {
    if (starts_with(spelling, "const ")) spelling += strlen("const ");
    return ends_with(spelling, "*") ? 0 : look_up(spelling, strcspn(spelling, "<[ ")).traits;
}

libcudacxx_headers library_counterparts(const char *name) { return look_up(name, strlen(name)).counterparts; }

enum remedy library_remedy(const char *name) { return look_up(name, strlen(name)).remedy; }

struct memory_use library_memory_use(const char *name) { return look_up(name, strlen(name)).memory; }

const char *builtin_name(const char *name) {
    return starts_with(name, "__builtin_") ? name + strlen("__builtin_") : NULL;
}

bool is_atomic_builtin(const char *name) { return starts_with(name, "__atomic_") || starts_with(name, "__sync_"); }

/* The functions for `long double` end in `l`, and have no device overload. */
bool is_overloaded_math_function(const char *name, const char *header_path) {
    return equals(path_name(header_path), "mathcalls.h") && (!ends_with(name, "l") || equals(name, "ceil"));
}
