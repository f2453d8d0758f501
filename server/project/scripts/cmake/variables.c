/* Variables, their scopes and the cache. */
#include "server/project/scripts/cmake/interpreter.h"

#include <strings.h>

struct scope {
    struct scope *outer;
    ARRAY(struct variable *) bound;
};

/* A variable's value in one scope, which hides those in the scopes around it. */
struct binding {
    const struct scope *scope;
    const char *value, *option;
    struct binding *outer;
};

struct variable *variable_named(struct cmake *cmake, const char *name) {
    void **slot = map_slot(cmake->arena, &cmake->variables, name, strlen(name));
    if (*slot) return *slot;
    script_spend(cmake->run, 2);
    struct variable *variable = *slot = arena_new(cmake->arena, struct variable);
    variable->name = name;
    array_push(cmake->arena, &cmake->all_variables, variable);
    return variable;
}

/* A script may test a variable that it never declares, and expect the user to give it. */
static bool may_be_undeclared_option(const char *name) {
    static const char platforms[] = "WIN32 WIN64 APPLE IOS ANDROID MINGW MSYS CYGWIN BORLAND XCODE EMSCRIPTEN QNX";
    return is_name(name) && !word_starts_with_any(name, "CMAKE_ MSVC ARGV _") && !ends_with(name, "_FOUND") &&
           !word_is_among(name, platforms);
}

struct reading read_variable(struct cmake *cmake, const char *name) {
    if (!is_known(name)) return (struct reading){.value = UNKNOWN};
    struct variable *variable = map_get_string(&cmake->variables, name);
    if (!variable) return (struct reading){.option = may_be_undeclared_option(name) ? name : NULL};
    variable->growing.bytes = NULL;
    cmake->has_read_doubt |= variable->is_doubtful;
    struct reading reading = {variable->cached, variable->is_option ? variable->name : NULL, variable->setters};
    if (variable->binding && variable->binding->value) {
        reading.value = variable->binding->value;
        reading.option = variable->binding->option;
    } else if (!reading.value && !variable->is_assigned && !reading.setters.count && may_be_undeclared_option(name)) {
        reading.option = name;
    }
    if (reading.value) script_spend_bytes(cmake->run, strlen(reading.value));
    return reading;
}

const char *get_variable(struct cmake *cmake, const char *name) { return read_variable(cmake, name).value; }

const char *variable_or_empty(struct cmake *cmake, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *name = arena_vformat(cmake->arena, format, arguments);
    va_end(arguments);
    return or_empty(get_variable(cmake, name));
}

const char *defined_variables(struct cmake *cmake) {
    string_list names = {0};
    array_each (variable, &cmake->all_variables)
        if (script_spend(cmake->run, 1) && is_name((*variable)->name) && get_variable(cmake, (*variable)->name))
            array_push(cmake->arena, &names, (*variable)->name);
    cmake->has_read_doubt = false;
    string_list_sort(&names);
    return join_list(cmake->arena, names);
}

/* Returns the binding at `link` if it is the scope's, and otherwise puts a copy for the scope in front of it. */
static struct binding *bind(struct cmake *cmake, struct variable *variable, struct binding **link,
                            struct scope *scope) {
    if (*link && (*link)->scope == scope) return *link;
    struct binding *binding = arena_new(cmake->arena, struct binding);
    if (*link) *binding = **link;
    variable->growing.bytes = NULL;
    binding->scope = scope;
    binding->outer = *link;
    array_push(cmake->arena, &scope->bound, variable);
    return *link = binding;
}

static void assign(struct cmake *cmake, struct variable *variable, struct binding *binding, const char *value) {
    /* Scripts derive macros from the GPU that they detect, and any real GPU serves better than an unknown one. */
    if (value && !is_known(value) && equals(variable->name, "CMAKE_CUDA_ARCHITECTURES")) {
        value = GUESSED_CUDA_ARCHITECTURE;
        cmake->has_read_doubt = true;
    }
    const struct reading *last = &cmake->last_reading;
    bool is_copy = value && last->value && !strcasecmp(value, last->value);
    binding->value = !value || script_spend_bytes(cmake->run, strlen(value)) ? value : UNKNOWN;
    binding->option = is_copy ? last->option : NULL;
    if (is_copy && last->setters.count) variable->setters = last->setters;
    variable->is_assigned = true;
    variable->is_doubtful = cmake->has_read_doubt;
}

void set_variable(struct cmake *cmake, const char *name, const char *value) {
    struct variable *variable = variable_named(cmake, name);
    assign(cmake, variable, bind(cmake, variable, &variable->binding, cmake->scope), value);
}

/* Scripts build long lists item by item, and a copy for each item would cost the square of the length. */
void append_to_variable(struct cmake *cmake, const char *name, const char *separator, const char *added) {
    struct variable *variable = variable_named(cmake, name);
    struct binding *binding = bind(cmake, variable, &variable->binding, cmake->scope);
    struct growing_text *text = &variable->growing;
    bool is_unshared = text->bytes && text->bytes == binding->value;
    const char *old = is_unshared ? text->bytes : variable_or_empty(cmake, "%s", name);
    if (!*old) {
        set_variable(cmake, name, added);
        return;
    }
    size_t length = is_unshared ? text->length : strlen(old), needed = length + strlen(separator) + strlen(added);
    if (!is_unshared || needed > text->capacity) {
        if (!script_spend_bytes(cmake->run, needed)) return;
        text->capacity = is_unshared ? 2 * needed : needed;
        text->bytes = memcpy(arena_alloc(cmake->arena, text->capacity + 1), old, length);
    }
    stpcpy(stpcpy(text->bytes + length, separator), added);
    text->length = needed;
    *binding = (struct binding){binding->scope, text->bytes, .outer = binding->outer};
    variable->is_doubtful |= cmake->has_read_doubt;
}

void set_in_parent_scope(struct cmake *cmake, const char *name, const char *value) {
    if (!cmake->scope->outer) return;
    struct variable *variable = variable_named(cmake, name);
    /* The current scope goes on seeing the old value. */
    struct binding *own = bind(cmake, variable, &variable->binding, cmake->scope);
    assign(cmake, variable, bind(cmake, variable, &own->outer, cmake->scope->outer), value);
}

void set_prefixed(struct cmake *cmake, const char *prefix, const char *suffix, const char *value) {
    set_variable(cmake, arena_format(cmake->arena, "%s%s", prefix, suffix), value);
}

void set_number(struct cmake *cmake, const char *name, long long number) {
    set_variable(cmake, name, arena_format(cmake->arena, "%lld", number));
}

void set_guess(struct cmake *cmake, const char *name, const char *value) {
    set_variable(cmake, name, value);
    variable_named(cmake, name)->is_doubtful = true;
}

void set_version(struct cmake *cmake, const char *name, const char *version) {
    static const char *const suffixes[] = {"_MAJOR", "_MINOR", "_PATCH", "_TWEAK"};
    set_variable(cmake, name, version);
    const char *rest = version;
    for (size_t index = 0; index < COUNT_OF(suffixes); index++) {
        size_t length = strcspn(rest, ".");
        set_prefixed(cmake, name, suffixes[index],
                     is_known(version) ? arena_copy(cmake->arena, rest, length) : UNKNOWN);
        rest += length + (rest[length] == '.');
    }
}

void push_scope(struct cmake *cmake) {
    struct scope *scope = arena_new(cmake->arena, struct scope);
    scope->outer = cmake->scope;
    cmake->scope = scope;
}

void pop_scope(struct cmake *cmake) {
    array_each (variable, &cmake->scope->bound) (*variable)->binding = (*variable)->binding->outer;
    cmake->scope = cmake->scope->outer;
}

/* Only the variables that say where things are installed are read, so that no script can copy a secret into a report.
 */
const char *environment_variable(struct cmake *cmake, const char *name) {
    const char *set_by_script = get_variable(cmake, arena_format(cmake->arena, "ENV{%s}", name));
    if (set_by_script) return set_by_script;
    const char *ending = strrchr(name, '_');
    return word_is_among(ending ? ending + 1 : name, "PATH HOME ROOT DIR PREFIX") ? getenv(name) : NULL;
}

void declare_option(struct cmake *cmake, const char *name, const char *value) {
    struct variable *variable = variable_named(cmake, name);
    if (!variable->cached) {
        variable->cached = value;
        variable->is_doubtful = cmake->has_read_doubt;
    }
    variable->is_option = variable->is_assigned = true;
}

static void set_cache_entry(struct cmake *cmake, const char *name, const char *value, bool is_forced) {
    struct variable *variable = variable_named(cmake, name);
    if (cmake->cache_hides_variables && variable->binding && (is_forced || !variable->cached))
        set_variable(cmake, name, NULL);
    if (!is_forced) {
        declare_option(cmake, name, value);
        return;
    }
    variable->is_option &= variable->cached && equals(variable->cached, value);
    variable->cached = value;
    variable->is_assigned = true;
    variable->is_doubtful = cmake->has_read_doubt;
}

static void handle_set(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0);
    string_list values = words_from(arguments, 1);
    bool is_forced = equals(last_word(values), "FORCE");
    size_t cache = values.count - 3 - is_forced;
    if (equals(word_at(values, cache), "CACHE")) {
        set_cache_entry(cmake, name, join_list(cmake->arena, words_between(values, 0, cache)),
                        is_forced || equals(word_at(values, cache + 1), "INTERNAL"));
        return;
    }
    bool is_for_parent = equals(last_word(values), "PARENT_SCOPE");
    values.count -= is_for_parent;
    (is_for_parent ? set_in_parent_scope : set_variable)(cmake, name,
                                                         values.count ? join_list(cmake->arena, values) : NULL);
}

static void handle_unset(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0), *where = word_at(arguments, 1);
    if (equals(where, "CACHE"))
        variable_named(cmake, name)->cached = NULL;
    else
        (equals(where, "PARENT_SCOPE") ? set_in_parent_scope : set_variable)(cmake, name, NULL);
}

static void declare_switch(struct cmake *cmake, const char *name, const char *value) {
    const struct variable *variable = variable_named(cmake, name);
    if (variable->binding && variable->binding->value) return;
    declare_option(cmake, name, !is_known(value) ? value : is_false_constant(value) ? "OFF" : "ON");
    /* A generator expression may be all that tests it. */
    if (is_false_constant(variable->cached))
        script_offer(cmake->run, only_choice(cmake, name, "ON").items, &(string_list){0});
}

static void handle_option(struct cmake *cmake, string_list arguments) {
    declare_switch(cmake, word_at(arguments, 0), word_at(arguments, 2));
}

static void handle_dependent_option(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0), *value = word_at(arguments, 2);
    bool is_available = true;
    alternatives setters = only_choice(cmake, name, "ON");
    string_list conditions = list_items(cmake->arena, word_at(arguments, 3));
    array_each (condition, &conditions) {
        struct commands test = cmake_parse(cmake->arena, "", arena_format(cmake->arena, "test(%s\n)", *condition));
        if (test.first == test.end) continue;
        struct verdict verdict = judge_condition(cmake, test.first);
        if (!verdict.holds) setters = combine_alternatives(cmake, verdict.flips, setters);
        is_available &= verdict.holds;
    }
    cmake->last_reading = (struct reading){0};
    if (is_available) {
        declare_switch(cmake, name, value);
        return;
    }
    set_variable(cmake, name, word_at(arguments, 4));
    variable_named(cmake, name)->setters = setters;
}

struct keyword {
    enum { TAKES_NOTHING, TAKES_ONE, TAKES_MANY } arity;
    const char *name;
    string_list values;
    bool is_given;
};

/* With PARSE_ARGV, each argument of the function stays one, whatever it holds. */
static string_list arguments_to_parse(struct cmake *cmake, string_list *arguments) {
    string_list words = {0};
    if (!equals(word_at(*arguments, 0), "PARSE_ARGV")) {
        for (size_t index = 4; index < arguments->count; index++)
            split_list(cmake->arena, arguments->items[index], &words);
        return words;
    }
    unsigned long count = strtoul(variable_or_empty(cmake, "ARGC"), NULL, 10);
    for (unsigned long index = strtoul(word_at(*arguments, 1), NULL, 10); index < count; index++) {
        if (!script_spend(cmake->run, 1)) break;
        array_push(cmake->arena, &words, variable_or_empty(cmake, "ARGV%lu", index));
    }
    *arguments = words_from(*arguments, 2);
    return words;
}

static void handle_parse_arguments(struct cmake *cmake, string_list arguments) {
    struct arena *arena = cmake->arena;
    string_list words = arguments_to_parse(cmake, &arguments), unparsed = {0};
    struct map by_name = {0};
    ARRAY(struct keyword *) keywords = {0};
    for (int arity = TAKES_NOTHING; arity <= TAKES_MANY; arity++) {
        string_list names = list_items(arena, word_at(arguments, 1 + (size_t)arity));
        array_each (name, &names) {
            array_push(arena, &keywords, arena_new(arena, struct keyword));
            **array_last(&keywords) = (struct keyword){arity, .name = *name};
            map_put_string(arena, &by_name, *name, *array_last(&keywords));
        }
    }
    struct keyword *open = NULL;
    array_each (word, &words) {
        struct keyword *keyword = map_get_string(&by_name, *word);
        if (keyword) {
            keyword->is_given = true;
            if (keyword->arity == TAKES_ONE) keyword->values.count = 0;
            open = keyword->arity == TAKES_NOTHING ? NULL : keyword;
            continue;
        }
        array_push(arena, open ? &open->values : &unparsed, *word);
        if (open && open->arity == TAKES_ONE) open = NULL;
    }
    /* One doubtful argument says nothing against the others. */
    cmake->has_read_doubt = false;
    const char *prefix = arena_format(arena, "%s_", word_at(arguments, 0));
    array_each (item, &keywords) {
        const struct keyword *keyword = *item;
        const char *value = keyword->values.count ? join_list(arena, keyword->values) : NULL;
        if (keyword->arity == TAKES_NOTHING) value = keyword->is_given ? "TRUE" : "FALSE";
        if (script_spend(cmake->run, 1)) set_prefixed(cmake, prefix, keyword->name, value);
    }
    set_prefixed(cmake, prefix, "UNPARSED_ARGUMENTS", unparsed.count ? join_list(arena, unparsed) : NULL);
}

const struct builtin variable_commands[] = {
    {"set", handle_set},
    {"unset", handle_unset},
    {"option", handle_option},
    {"cmake_dependent_option", handle_dependent_option},
    {"cmake_parse_arguments", handle_parse_arguments},
    {0},
};
