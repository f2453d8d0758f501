/* The commands that set and get properties, of any kind of thing. */
#include "server/project/scripts/cmake/targets.h"

typedef ARRAY(struct map *) property_sets;

void put_property(struct cmake *cmake, struct map *properties, const char *name, const char *value) {
    /* A run that has stopped still keeps what it needs for its results. */
    script_spend_bytes(cmake->run, SCRIPT_BYTES_PER_STEP + strlen(or_empty(value)));
    if (value || map_get_string(properties, name)) map_put_string(cmake->arena, properties, name, (void *)value);
}

void append_property(struct cmake *cmake, struct map *properties, const char *name, const char *items) {
    if (*items)
        put_property(cmake, properties, name, concatenate_lists(cmake->arena, property_of(properties, name), items));
}

void prepend_property(struct cmake *cmake, struct map *properties, const char *name, const char *items) {
    if (*items)
        put_property(cmake, properties, name, concatenate_lists(cmake->arena, items, property_of(properties, name)));
}

static struct map *properties_of(struct cmake *cmake, const char *kind, const char *name) {
    const char *key = arena_format(cmake->arena, "%s\n%s", kind, name);
    void **slot = map_slot(cmake->arena, &cmake->entities, key, strlen(key));
    script_spend(cmake->run, 4);
    return *slot ? *slot : (*slot = arena_new(cmake->arena, struct map));
}

struct map *global_properties(struct cmake *cmake) { return properties_of(cmake, "GLOBAL", ""); }

struct map *source_properties(struct cmake *cmake, const struct directory *directory, const char *path) {
    return properties_of(cmake, directory->binary, path);
}

static struct directory *find_directory(struct cmake *cmake, const char *name) {
    const char *path = source_path(cmake, name);
    script_spend(cmake->run, cmake->directories.count / 16);
    array_each (directory, &cmake->directories)
        if (equals((*directory)->source, path) || equals((*directory)->binary, path)) return *directory;
    return NULL;
}

static property_sets select_sources(struct cmake *cmake, string_list words) {
    size_t end = find_keyword(words, "DIRECTORY TARGET_DIRECTORY");
    ARRAY(struct directory *) directories = {0};
    if (end == words.count) array_push(cmake->arena, &directories, cmake->directory);
    for (size_t index = end + 1; index < words.count; index++) {
        const struct target *target = find_target(cmake, words.items[index]);
        struct directory *directory = target && !equals(words.items[end], "DIRECTORY")
                                          ? target->directory
                                          : find_directory(cmake, words.items[index]);
        if (directory) array_push(cmake->arena, &directories, directory);
    }
    property_sets sets = {0};
    array_each (directory, &directories)
        for (size_t index = 0; index < end && script_spend(cmake->run, 1); index++)
            array_push(cmake->arena, &sets,
                       source_properties(cmake, *directory, source_path(cmake, words.items[index])));
    return sets;
}

/* Leaves out the targets and directories that do not exist. */
static property_sets select_entities(struct cmake *cmake, const char *kind, string_list names) {
    if (equals(kind, "SOURCE")) return select_sources(cmake, names);
    property_sets sets = {0};
    for (size_t index = 0; index < names.count || (!index && word_is_among(kind, "GLOBAL DIRECTORY")); index++) {
        const char *name = word_at(names, index);
        struct target *target = equals(kind, "TARGET") ? find_target(cmake, name) : NULL;
        struct directory *directory = !equals(kind, "DIRECTORY") ? NULL
                                      : *name                    ? find_directory(cmake, name)
                                                                 : cmake->directory;
        if (target) array_push(cmake->arena, &sets, &target->properties);
        if (directory) array_push(cmake->arena, &sets, &directory->properties);
        if (!word_is_among(kind, "TARGET DIRECTORY")) array_push(cmake->arena, &sets, properties_of(cmake, kind, name));
    }
    return sets;
}

static void set_cache_property(struct cmake *cmake, const char *entry, const char *name, const char *value) {
    if (equals(name, "VALUE")) variable_named(cmake, entry)->cached = value;
    if (equals(name, "STRINGS")) offer_values(cmake, entry, list_items(cmake->arena, value));
}

static void handle_set_property(struct cmake *cmake, string_list arguments) {
    size_t mark = find_keyword(arguments, "PROPERTY");
    string_list head = words_between(arguments, 1, mark), values = words_from(arguments, mark + 2);
    const char *kind = word_at(arguments, 0), *name = word_at(arguments, mark + 1);
    const char *value = join_list(cmake->arena, values);
    if (equals(kind, "CACHE")) set_cache_property(cmake, word_at(head, 0), name, value);
    size_t mode = find_keyword(head, "APPEND APPEND_STRING");
    property_sets sets = select_entities(cmake, kind, words_between(head, 0, mode));
    array_each (set, &sets) {
        if (!script_spend(cmake->run, 1)) break;
        if (equals(word_at(head, mode), "APPEND"))
            append_property(cmake, *set, name, value);
        else if (mode < head.count)
            put_property(cmake, *set, name, arena_format(cmake->arena, "%s%s", property_of(*set, name), value));
        else
            put_property(cmake, *set, name, values.count ? value : NULL);
    }
}

/* The commands for one kind of thing have that kind in their names. */
static const char *kind_of_command(const char *name) {
    return contains(name, "target")      ? "TARGET"
           : contains(name, "source")    ? "SOURCE"
           : contains(name, "directory") ? "DIRECTORY"
                                         : "GLOBAL";
}

static void handle_set_properties(struct cmake *cmake, string_list arguments) {
    size_t mark = find_keyword(arguments, "PROPERTIES");
    property_sets sets = select_entities(cmake, kind_of_command(cmake->name), words_between(arguments, 0, mark));
    array_each (set, &sets)
        for (size_t index = mark + 1; index + 1 < arguments.count && script_spend(cmake->run, 1); index += 2)
            put_property(cmake, *set, arguments.items[index], arguments.items[index + 1]);
}

/* Returns NULL if the property is not set. */
static const char *read_property(struct cmake *cmake, const char *kind, string_list names, const char *name) {
    const char *first = word_at(names, 0);
    if (equals(kind, "VARIABLE")) return get_variable(cmake, name);
    if (equals(kind, "CACHE") && word_is_among(name, "VALUE TYPE")) {
        const char *value = variable_named(cmake, first)->cached;
        return value && equals(name, "TYPE") ? "STRING" : value;
    }
    if (equals(name, "VARIABLES")) return defined_variables(cmake);
    if (equals(name, "ENABLED_LANGUAGES")) return join_list(cmake->arena, cmake->languages);
    const struct target *target = equals(name, "ALIASED_TARGET") ? find_target(cmake, first) : NULL;
    if (target && !equals(target->name, first)) return target->name;
    property_sets sets = select_entities(cmake, kind, names);
    return sets.count ? map_get_string(sets.items[0], name) : NULL;
}

static void handle_get_property(struct cmake *cmake, string_list arguments) {
    size_t mark = find_keyword(arguments, "PROPERTY");
    const char *value =
        read_property(cmake, word_at(arguments, 1), words_between(arguments, 2, mark), word_at(arguments, mark + 1));
    if (word_is_among(word_at(arguments, mark + 2), "SET DEFINED")) value = value ? "1" : "0";
    set_variable(cmake, word_at(arguments, 0), value);
}

static void handle_get_named_property(struct cmake *cmake, string_list arguments) {
    const char *kind = kind_of_command(cmake->name), *variable = word_at(arguments, 0);
    string_list names = words_between(arguments, 1, arguments.count - 1);
    if (equals(kind, "DIRECTORY")) names = words_between(names, 1, 2);
    const char *value =
        read_property(cmake, has_keyword(arguments, "DEFINITION") ? "VARIABLE" : kind, names, last_word(arguments));
    if (!value && equals(kind, "TARGET")) value = arena_format(cmake->arena, "%s-NOTFOUND", variable);
    set_variable(cmake, variable, value ? value : equals(kind, "SOURCE") ? "NOTFOUND" : "");
}

const struct builtin property_commands[] = {
    {"set_property", handle_set_property},
    {"set_target_properties set_source_files_properties set_directory_properties", handle_set_properties},
    {"get_property", handle_get_property},
    {"get_target_property get_source_file_property get_directory_property get_cmake_property",
     handle_get_named_property},
    {0},
};
