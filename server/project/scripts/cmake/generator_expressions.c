/* Generator expressions, and the usage requirements that targets pass on through their links. */
#include "server/project/scripts/cmake/targets.h"

#include <strings.h>

static const char *truth(bool holds) { return holds ? "1" : "0"; }

static bool is_among_parameters(string_list parameters, const char *value) {
    array_each (parameter, &parameters)
        if (!strcasecmp(*parameter, value)) return true;
    return false;
}

static const char *read_target_property(const struct compilation *compilation, string_list parameters) {
    struct cmake *cmake = compilation->cmake;
    struct target *target = parameters.count > 1 ? find_target(cmake, parameters.items[0]) : compilation->target;
    if (!target) return UNKNOWN;
    const char *name = last_word(parameters);
    bool is_interface = starts_with(name, "INTERFACE_");
    const char *plain = name + (is_interface ? strlen("INTERFACE_") : 0);
    if (!word_is_among(plain, "INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES SOURCES"))
        return property_of(&target->properties, name);
    if (target->is_being_read) return "";
    target->is_being_read = true;
    target_list linked =
        linked_targets(compilation, target, is_interface ? "INTERFACE_LINK_LIBRARIES" : "LINK_LIBRARIES");
    string_list items = gather_property(compilation, target, linked, name);
    target->is_being_read = false;
    return join_list(cmake->arena, items);
}

/* Returns NULL if the name is not that of a question about the build. */
static const char *query_build(const struct compilation *compilation, const char *name, string_list parameters) {
    struct cmake *cmake = compilation->cmake;
    const char *fact = NULL;
    if (equals(name, "COMPILE_LANG_AND_ID"))
        return truth(
            equals(word_at(parameters, 0), compilation->language) &&
            string_list_has(&parameters, variable_or_empty(cmake, "CMAKE_%s_COMPILER_ID", compilation->language)));
    if (equals(name, "TARGET_PROPERTY")) return read_target_property(compilation, parameters);
    if (equals(name, "TARGET_EXISTS")) return truth(find_target(cmake, word_at(parameters, 0)));
    if (equals(name, "TARGET_NAME_IF_EXISTS"))
        return find_target(cmake, word_at(parameters, 0)) ? word_at(parameters, 0) : "";
    if (word_is_among(name, "CONFIG CONFIGURATION"))
        fact = property_of(&compilation->target->directory->final_variables, "CMAKE_BUILD_TYPE");
    if (equals(name, "COMPILE_LANGUAGE")) fact = compilation->language;
    if (equals(name, "PLATFORM_ID")) fact = "Linux";
    if (ends_with(name, "_COMPILER_ID") || ends_with(name, "_COMPILER_VERSION"))
        fact = variable_or_empty(cmake, "CMAKE_%s", name);
    return fact && parameters.count ? truth(is_among_parameters(parameters, fact)) : fact;
}

/* Returns NULL if the name is not that of a test. */
static const char *apply_test(struct arena *arena, const char *name, string_list parameters) {
    const char *first = word_at(parameters, 0), *second = word_at(parameters, 1);
    if (equals(name, "BOOL")) return truth(!is_false_constant(first));
    if (equals(name, "NOT")) return truth(equals(first, "0"));
    if (equals(name, "AND")) return truth(!string_list_has(&parameters, "0"));
    if (equals(name, "OR")) return truth(string_list_has(&parameters, "1"));
    if (equals(name, "STREQUAL")) return truth(equals(first, second));
    if (equals(name, "EQUAL")) return truth(strtoll(first, NULL, 0) == strtoll(second, NULL, 0));
    if (starts_with(name, "VERSION_"))
        return truth(order_satisfies(compare_versions(first, second), name + strlen("VERSION_")));
    if (!equals(name, "IN_LIST")) return NULL;
    string_list items = list_items_with_empty(arena, second);
    return truth(string_list_has(&items, first));
}

static const char *apply_to_text(const struct compilation *compilation, const char *name, string_list parameters,
                                 const char *content) {
    struct cmake *cmake = compilation->cmake;
    if (equals(name, "COMMA")) return ",";
    if (equals(name, "SEMICOLON")) return ";";
    if (equals(name, "ANGLE-R")) return ">";
    if (equals(name, "QUOTE")) return "\"";
    if (equals(name, "LOWER_CASE")) return lower_case(cmake->arena, content);
    if (equals(name, "UPPER_CASE")) return upper_case(cmake->arena, content);
    if (equals(name, "MAKE_C_IDENTIFIER")) return make_c_identifier(cmake->arena, content);
    if (word_is_among(name, "GENEX_EVAL TARGET_GENEX_EVAL")) return evaluate_text(compilation, last_word(parameters));
    string_list items = list_items(cmake->arena, word_at(parameters, 0));
    const char *separator = join_with(cmake->arena, words_from(parameters, 1), ",");
    if (equals(name, "JOIN") && script_spend_bytes(cmake->run, items.count * strlen(separator)))
        return join_with(cmake->arena, items, separator);
    if (equals(name, "FILTER")) filter_items(cmake, &items, word_at(parameters, 1), word_at(parameters, 2));
    return word_is_among(name, "FILTER REMOVE_DUPLICATES") ? join_list(cmake->arena, items) : UNKNOWN;
}

/* What stands under an unknown condition is left out, and any macro in it is uncertain. */
static const char *leave_out(const struct compilation *compilation, string_list parameters) {
    struct cmake *cmake = compilation->cmake;
    string_list items = list_items(cmake->arena, join_list(cmake->arena, parameters));
    array_each (item, &items)
        script_doubt_macro(cmake->run, *item + (starts_with(*item, "-D") ? strlen("-D") : 0),
                           compilation->target->place);
    return "";
}

static const char *apply(const struct compilation *compilation, const char *name, string_list parameters) {
    struct arena *arena = compilation->cmake->arena;
    const char *content = join_with(arena, parameters, ","), *first = word_at(parameters, 0);
    if (word_is_among(name, "1 BUILD_INTERFACE BUILD_LOCAL_INTERFACE COMPILE_ONLY TARGET_NAME SHELL_PATH"))
        return content;
    if (!is_known(name) || (equals(name, "IF") && !is_known(first))) return leave_out(compilation, parameters);
    if (equals(name, "IF")) return word_at(parameters, equals(first, "1") ? 1 : 2);
    if (word_is_among(name, "LINK_LIBRARY LINK_GROUP")) return join_list(arena, words_from(parameters, 1));
    const char *result = apply_test(arena, name, parameters);
    if (!result) result = query_build(compilation, name, parameters);
    if (!result) return apply_to_text(compilation, name, parameters, content);
    bool is_settled = (equals(name, "AND") && equals(result, "0")) || (equals(name, "OR") && equals(result, "1"));
    return is_known(content) || is_settled ? result : UNKNOWN;
}

struct expression_reader {
    const struct compilation *compilation;
    const char *at;
    bool is_skipping; /* in a part whose value is not used */
};

static const char *read_until(struct expression_reader *reader, const char *stops);

/* The reader is just past `$<`. */
static const char *read_expression(struct expression_reader *reader) {
    struct cmake *cmake = reader->compilation->cmake;
    const char *name = read_until(reader, ":>");
    bool was_skipping = reader->is_skipping;
    bool is_empty = reader->is_skipping |= word_is_among(name, "0 INSTALL_INTERFACE LINK_ONLY TARGET_OBJECTS");
    string_list parameters = {0};
    while (*reader->at && *reader->at++ != '>') array_push(cmake->arena, &parameters, read_until(reader, ",>"));
    reader->is_skipping = was_skipping;
    return is_empty ? "" : apply(reader->compilation, name, parameters);
}

static const char *read_until(struct expression_reader *reader, const char *stops) {
    struct cmake *cmake = reader->compilation->cmake;
    if (!script_enter(cmake->run)) return reader->at = "";
    struct buffer out = {0};
    while (*reader->at && !strchr(stops, *reader->at) && out.length <= SCRIPT_VALUE_LIMIT) {
        if (starts_with(reader->at, "$<")) {
            reader->at += strlen("$<");
            buffer_add_string(&out, read_expression(reader));
        } else {
            buffer_add_byte(&out, *reader->at++);
        }
    }
    script_leave(cmake->run);
    return finish_text(cmake, &out);
}

const char *evaluate_text(const struct compilation *compilation, const char *text) {
    if (!script_spend_bytes(compilation->cmake->run, strlen(text))) return "";
    return contains(text, "$<") ? read_until(&(struct expression_reader){compilation, text, false}, "") : text;
}

string_list evaluate_list(const struct compilation *compilation, const char *text) {
    string_list items = list_items(compilation->cmake->arena, evaluate_text(compilation, text));
    script_spend(compilation->cmake->run, 1 + (items.count / 4));
    return items;
}

static void add_linked(const struct compilation *compilation, const struct target *target, const char *property,
                       struct map *seen, target_list *linked) {
    struct cmake *cmake = compilation->cmake;
    if (!script_enter(cmake->run)) return;
    string_list names = evaluate_list(compilation, property_of(&target->properties, property));
    array_each (name, &names) {
        struct target *other = find_target(cmake, *name);
        if (!other || !map_first_sight(cmake->arena, seen, other->name, strlen(other->name))) continue;
        array_push(cmake->arena, linked, other);
        add_linked(compilation, other, "INTERFACE_LINK_LIBRARIES", seen, linked);
    }
    script_leave(cmake->run);
}

target_list linked_targets(const struct compilation *compilation, const struct target *target, const char *property) {
    struct map seen = {0};
    target_list linked = {0};
    script_spend(compilation->cmake->run, 4);
    map_first_sight(compilation->cmake->arena, &seen, target->name, strlen(target->name));
    add_linked(compilation, target, property, &seen, &linked);
    return linked;
}

string_list gather_property(const struct compilation *compilation, const struct target *target, target_list linked,
                            const char *name) {
    struct arena *arena = compilation->cmake->arena;
    const char *passed = starts_with(name, "INTERFACE_") ? name : arena_format(arena, "INTERFACE_%s", name);
    string_list items = evaluate_list(compilation, property_of(&target->properties, name));
    array_each (other, &linked) {
        string_list more = evaluate_list(compilation, property_of(&(*other)->properties, passed));
        array_each (item, &more) array_push(arena, &items, *item);
    }
    return items;
}
