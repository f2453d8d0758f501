/* The `string` command. An unknown part of a text passes through what copies it, and makes anything that is measured or
 * searched for unknown. */
#include "server/project/scripts/cmake/interpreter.h"

#include <ctype.h>

const struct regex *compiled_regex(struct cmake *cmake, const char *pattern) {
    void **slot = map_slot(cmake->arena, &cmake->regexes, pattern, strlen(pattern));
    return *slot ? *slot : (*slot = (void *)regex_compile(cmake->run, pattern));
}

static const char *text_of_group(struct cmake *cmake, struct text group) {
    return arena_copy(cmake->arena, group.bytes, group.length);
}

static void set_groups(struct cmake *cmake, const struct regex_match *match) {
    static const char *const names[REGEX_GROUPS] = {"CMAKE_MATCH_0", "CMAKE_MATCH_1", "CMAKE_MATCH_2", "CMAKE_MATCH_3",
                                                    "CMAKE_MATCH_4", "CMAKE_MATCH_5", "CMAKE_MATCH_6", "CMAKE_MATCH_7",
                                                    "CMAKE_MATCH_8", "CMAKE_MATCH_9"};
    int last = 0;
    for (int group = 0; group < REGEX_GROUPS; group++) {
        if (match->groups[group].length) last = group;
        if (match->groups[group].length || map_get_string(&cmake->variables, names[group]))
            set_variable(cmake, names[group], text_of_group(cmake, match->groups[group]));
    }
    set_number(cmake, "CMAKE_MATCH_COUNT", last);
    script_spend(cmake->run, 2);
}

bool match_regex(struct cmake *cmake, const char *pattern, const char *text) {
    struct regex_match match;
    bool is_found = regex_find(cmake->run, compiled_regex(cmake, pattern), text, &match);
    set_groups(cmake, &match);
    return is_found;
}

/* Finds the next match that is not empty, and moves the text past it. */
static bool next_match(struct cmake *cmake, const struct regex *regex, const char **text, struct regex_match *match) {
    if (!**text || !regex_find(cmake->run, regex, *text, match) || !match->groups[0].length) return false;
    set_groups(cmake, match);
    *text = match->groups[0].bytes + match->groups[0].length;
    return true;
}

static void add_replacement(struct buffer *out, const char *replacement, const struct regex_match *match) {
    for (const char *at = replacement; *at && out->length <= SCRIPT_VALUE_LIMIT; at++) {
        bool is_escaped = *at == '\\' && at[1];
        at += is_escaped;
        if (is_escaped && isdigit((unsigned char)*at))
            buffer_add(out, match->groups[*at - '0'].bytes, match->groups[*at - '0'].length);
        else
            buffer_add(out, is_escaped && *at == 'n' ? "\n" : at, 1);
    }
}

const char *replace_regex(struct cmake *cmake, const char *pattern, const char *replacement, const char *text) {
    if (!is_known(pattern) || equals(text, UNKNOWN)) return UNKNOWN;
    const struct regex *regex = compiled_regex(cmake, pattern);
    struct buffer out = {0};
    struct regex_match match;
    for (const char *copied = text; next_match(cmake, regex, &text, &match); copied = text) {
        buffer_add(&out, copied, (size_t)(match.groups[0].bytes - copied));
        add_replacement(&out, replacement, &match);
        script_spend_bytes(cmake->run, strlen(replacement));
    }
    buffer_add_string(&out, text);
    return finish_text(cmake, &out);
}

static const char *concatenate(struct cmake *cmake, string_list arguments, size_t first) {
    return join_with(cmake->arena, words_from(arguments, first), "");
}

static void handle_regex(struct cmake *cmake, string_list arguments) {
    const char *mode = word_at(arguments, 0), *pattern = word_at(arguments, 1);
    if (equals(mode, "REPLACE")) {
        set_variable(cmake, word_at(arguments, 3),
                     replace_regex(cmake, pattern, word_at(arguments, 2), concatenate(cmake, arguments, 4)));
        return;
    }
    const char *text = concatenate(cmake, arguments, 3);
    string_list found = {0};
    struct regex_match match = {0};
    if (!is_known(pattern) || !is_known(text)) {
        for (int group = 0; group < REGEX_GROUPS; group++) match.groups[group] = as_text(UNKNOWN);
        array_push(cmake->arena, &found, UNKNOWN);
        text = "";
    }
    set_groups(cmake, &match);
    const struct regex *regex = compiled_regex(cmake, pattern);
    while ((!found.count || equals(mode, "MATCHALL")) && next_match(cmake, regex, &text, &match))
        array_push(cmake->arena, &found, text_of_group(cmake, match.groups[0]));
    set_variable(cmake, word_at(arguments, 2), join_list(cmake->arena, found));
}

static const char *replace_plain(struct cmake *cmake, const char *old, const char *replacement, const char *text) {
    if (!is_known(old)) return UNKNOWN;
    struct buffer out = {0};
    for (const char *found; *old && out.length <= SCRIPT_VALUE_LIMIT && (found = strstr(text, old));
         text = found + strlen(old)) {
        buffer_add(&out, text, (size_t)(found - text));
        buffer_add_string(&out, replacement);
    }
    buffer_add_string(&out, text);
    return finish_text(cmake, &out);
}

static const char *repeat(struct cmake *cmake, const char *text, long count) {
    struct buffer out = {0};
    while (*text && count-- > 0 && out.length <= SCRIPT_VALUE_LIMIT) buffer_add_string(&out, text);
    return finish_text(cmake, &out);
}

static long find_text(struct cmake *cmake, const char *text, const char *part, bool takes_last) {
    const char *found = strstr(text, part);
    for (const char *later; takes_last && found && *found && script_spend_bytes(cmake->run, strlen(part)) &&
                            (later = strstr(found + 1, part));)
        found = later;
    return found ? found - text : -1;
}

static const char *substring(struct cmake *cmake, const char *text, long first, long length) {
    if (first < 0 || (size_t)first > strlen(text)) return UNKNOWN;
    return arena_copy(cmake->arena, text + first, strnlen(text + first, length < 0 ? SIZE_MAX : (size_t)length));
}

static const char *compare_strings(const char *relation, const char *one, const char *other) {
    int order = strcmp(one, other);
    return (equals(relation, "NOTEQUAL") ? order != 0 : order_satisfies(order, relation)) ? "1" : "0";
}

static const char *strip_expressions(struct arena *arena, const char *text) {
    char *stripped = arena_string(arena, text), *out = stripped;
    for (long depth = 0; *text; text++) {
        depth += starts_with(text, "$<");
        if (!depth) *out++ = *text;
        depth -= *text == '>' && depth;
    }
    *out = '\0';
    return join_list(arena, list_items(arena, stripped));
}

/* These give their result in the last argument, but for FIND, which may have REVERSE after that. */
static const char *derive(struct cmake *cmake, const char *verb, string_list arguments) {
    struct arena *arena = cmake->arena;
    const char *text = word_at(arguments, 0), *second = word_at(arguments, 1), *third = word_at(arguments, 2);
    if (equals(verb, "TOUPPER")) return upper_case(arena, text);
    if (equals(verb, "TOLOWER")) return lower_case(arena, text);
    if (equals(verb, "STRIP")) return strip_space(arena, text);
    if (equals(verb, "MAKE_C_IDENTIFIER")) return make_c_identifier(arena, text);
    if (equals(verb, "GENEX_STRIP")) return strip_expressions(arena, text);
    if (!is_known(text) || !is_known(second) || !is_known(third)) return UNKNOWN;
    if (equals(verb, "LENGTH")) return arena_format(arena, "%zu", strlen(text));
    if (equals(verb, "FIND")) return arena_format(arena, "%ld", find_text(cmake, text, second, arguments.count > 3));
    if (equals(verb, "SUBSTRING")) return substring(cmake, text, strtol(second, NULL, 10), strtol(third, NULL, 10));
    if (equals(verb, "REPEAT")) return repeat(cmake, text, strtol(second, NULL, 10));
    if (equals(verb, "COMPARE")) return compare_strings(text, second, third);
    if (equals(verb, "ASCII") && arguments.count == 2) return arena_format(arena, "%c", (char)strtol(text, NULL, 10));
    return UNKNOWN;
}

static void handle_string(struct cmake *cmake, string_list all) {
    const char *verb = word_at(all, 0);
    string_list arguments = words_from(all, 1);
    const char *first = word_at(arguments, 0), *second = word_at(arguments, 1);
    if (equals(verb, "REGEX")) {
        handle_regex(cmake, arguments);
    } else if (equals(verb, "REPLACE")) {
        set_variable(cmake, word_at(arguments, 2),
                     replace_plain(cmake, first, second, concatenate(cmake, arguments, 3)));
    } else if (equals(verb, "APPEND")) {
        append_to_variable(cmake, first, "", concatenate(cmake, arguments, 1));
    } else if (equals(verb, "PREPEND")) {
        set_variable(
            cmake, first,
            join_two(cmake->arena, concatenate(cmake, arguments, 1), "", variable_or_empty(cmake, "%s", first)));
    } else if (equals(verb, "CONCAT")) {
        set_variable(cmake, first, concatenate(cmake, arguments, 1));
    } else if (equals(verb, "JOIN")) {
        if (script_spend_bytes(cmake->run, strlen(first) * arguments.count))
            set_variable(cmake, second, join_with(cmake->arena, words_from(arguments, 2), first));
    } else if (equals(verb, "CONFIGURE")) {
        set_variable(cmake, second, configure_text(cmake, first, words_from(arguments, 2)));
    } else if (word_is_among(verb, "TIMESTAMP UUID JSON MD5") || starts_with(verb, "SHA")) {
        set_variable(cmake, first, UNKNOWN);
    } else {
        set_variable(cmake, equals(verb, "FIND") ? word_at(arguments, 2) : last_word(arguments),
                     derive(cmake, verb, arguments));
    }
}

static void handle_separate_arguments(struct cmake *cmake, string_list arguments) {
    const char *name = word_at(arguments, 0);
    string_list words = {0};
    words_split_string(cmake->arena, arguments.count > 2 ? last_word(arguments) : variable_or_empty(cmake, "%s", name),
                       &words);
    set_variable(cmake, name, join_list(cmake->arena, words));
}

const struct builtin string_commands[] = {
    {"string", handle_string},
    {"separate_arguments", handle_separate_arguments},
    {0},
};
