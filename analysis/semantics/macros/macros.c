#include "analysis/semantics/macros/macros.h"

#include "analysis/compilers/headers/embedded.h"
#include "support/hash.h"
#include "support/lexer.h"

const struct directives *directives_of(struct macros *macros, const struct source_file *file) {
    void **slot = map_slot(macros->arena, &macros->directives, &file->key, sizeof file->key);
    if (*slot) return *slot;
    bool is_on_disk =
        !unsaved_file_named(macros->sources->request, file->path) && !starts_with(file->path, EMBEDDED_ROOT);
    return *slot = (void *)(is_on_disk ? scan_cache_directives(macros->scans, file->path)
                                       : scan_directives(macros->arena, sources_text(macros->sources, file->path)));
}

void scan_files(struct macros *macros, bool (*is_wanted)(const struct source_file *file, const void *context),
                const void *context, scanned_files *files) {
    if (files->count) return;
    struct map seen = {0};
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        for (const struct facts *layer = macros->facts[pass]; layer; layer = layer->below)
            array_each (file, &layer->files)
                if ((*file)->key != PREAMBLE_FILE && is_wanted(*file, context) &&
                    map_first_sight(macros->arena, &seen, &(*file)->key, sizeof(fact_key)))
                    array_push(macros->arena, files, (struct scanned_file){*file, directives_of(macros, *file)});
}

static void find_on_command_line(struct macros *macros, enum pass pass, const char *name, found_definitions *found) {
    array_each (flag, &macros->build->macros[pass]) {
        struct text text = {*flag + strlen("-D"), strlen(*flag) - strlen("-D")};
        if (!word_is_at(text, 0, name)) continue;
        found->count = 0;
        if (starts_with(*flag, "-U")) continue;
        const char *body = contains(*flag, "=") ? strchr(*flag, '=') + 1 : "1";
        struct macro_definition *definition = arena_new(macros->arena, struct macro_definition);
        *definition = (struct macro_definition){
            arena_string(macros->arena, name), {body, strlen(body)}, .has_parameters = text.bytes[strlen(name)] == '('};
        array_push(macros->arena, found, (struct found_definition){definition, NULL});
    }
}

static bool is_of_kind(const struct source_file *file, const void *is_system) {
    return file->is_system_header == *(const bool *)is_system;
}

const scanned_files *project_files_of(struct macros *macros) {
    scan_files(macros, is_of_kind, &(bool){false}, &macros->project_files);
    return &macros->project_files;
}

static void find_in_files(struct macros *macros, scanned_files *files, const char *name, found_definitions *found) {
    scan_files(macros, is_of_kind, &(bool){files == &macros->system_files}, files);
    array_each (scanned, files)
        for (const struct macro_definition *definition = map_get_string(&scanned->directives->last_definitions, name);
             definition; definition = definition->earlier)
            array_push(macros->arena, found, (struct found_definition){definition, scanned->file});
}

const found_definitions *definitions_of(struct macros *macros, enum pass pass, const char *name) {
    uint64_t key = hash_string(pass, name);
    void **slot = map_slot(macros->arena, &macros->definitions, &key, sizeof key);
    if (*slot) return *slot;
    found_definitions *found = *slot = arena_new(macros->arena, found_definitions);
    find_on_command_line(macros, pass, name, found);
    if (!found->count) find_in_files(macros, &macros->project_files, name, found);
    if (!found->count) find_in_files(macros, &macros->system_files, name, found);
    return found;
}
