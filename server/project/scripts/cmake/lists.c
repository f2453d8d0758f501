/* The `list` command. An unknown item may stand for any number of items, so it makes lengths and positions unknown. */
#include "server/project/scripts/cmake/interpreter.h"

#include "support/system.h"

/* A negative index counts from the end. The result is past the end if the index is out of range. */
static size_t position_of(string_list items, const char *index) {
    long number = strtol(index, NULL, 10);
    return !is_known(index) ? SIZE_MAX : number < 0 ? items.count + (size_t)number : (size_t)number;
}

static const char *select_items(struct cmake *cmake, string_list items, string_list indices) {
    string_list selected = {0};
    array_each (index, &indices) {
        size_t position = position_of(items, *index);
        array_push(cmake->arena, &selected, position < items.count ? items.items[position] : UNKNOWN);
        if (!script_spend_bytes(cmake->run, strlen(last_word(selected)))) return UNKNOWN;
    }
    return join_list(cmake->arena, selected);
}

static const char *inspect(struct cmake *cmake, const char *verb, const char *list, string_list arguments) {
    string_list items = list_items_with_empty(cmake->arena, list);
    const char *first = word_at(arguments, 0);
    script_spend(cmake->run, items.count / 8);
    if (equals(verb, "JOIN"))
        return script_spend_bytes(cmake->run, strlen(first) * items.count) ? join_with(cmake->arena, items, first)
                                                                           : UNKNOWN;
    if (equals(verb, "GET")) return select_items(cmake, items, words_between(arguments, 0, arguments.count - 1));
    if (equals(verb, "FIND"))
        array_each (item, &items)
            if (equals(*item, first) && is_known(first)) return arena_format(cmake->arena, "%td", item - items.items);
    if (!is_known(list) || !is_known(first)) return UNKNOWN;
    if (equals(verb, "FIND")) return "-1";
    if (equals(verb, "LENGTH")) return arena_format(cmake->arena, "%zu", items.count);
    string_list rest = words_from(items, position_of(items, first));
    return join_list(cmake->arena, words_between(rest, 0, (size_t)strtol(word_at(arguments, 1), NULL, 10)));
}

void filter_items(struct cmake *cmake, string_list *items, const char *mode, const char *pattern) {
    const struct regex *regex = compiled_regex(cmake, pattern);
    array_retain(item, items,
                 !is_known(*item) ||
                     regex_find(cmake->run, regex, *item, &(struct regex_match){0}) == equals(mode, "INCLUDE"));
}

static const char *transformed(struct cmake *cmake, const char *item, string_list action) {
    const char *verb = word_at(action, 0), *operand = word_at(action, 1);
    if (equals(verb, "APPEND")) return arena_format(cmake->arena, "%s%s", item, operand);
    if (equals(verb, "PREPEND")) return arena_format(cmake->arena, "%s%s", operand, item);
    if (equals(verb, "REPLACE")) return replace_regex(cmake, operand, word_at(action, 2), item);
    if (equals(verb, "TOUPPER")) return upper_case(cmake->arena, item);
    if (equals(verb, "TOLOWER")) return lower_case(cmake->arena, item);
    return equals(verb, "STRIP") ? strip_space(cmake->arena, item) : item;
}

static bool is_selected(struct cmake *cmake, string_list items, size_t position, string_list selector) {
    const char *kind = word_at(selector, 0);
    if (equals(kind, "REGEX"))
        return regex_find(cmake->run, compiled_regex(cmake, word_at(selector, 1)), items.items[position],
                          &(struct regex_match){0});
    if (equals(kind, "FOR")) {
        size_t first = position_of(items, word_at(selector, 1)), step = strtoul(word_at(selector, 3), NULL, 10);
        return position >= first && position <= position_of(items, word_at(selector, 2)) &&
               (!step || (position - first) % step == 0);
    }
    for (size_t index = 1; index < selector.count; index++)
        if (position_of(items, selector.items[index]) == position) return true;
    return !selector.count;
}

static void transform(struct cmake *cmake, string_list items, string_list arguments) {
    arguments = words_between(arguments, 0, find_keyword(arguments, "OUTPUT_VARIABLE"));
    string_list selector = words_from(arguments, find_keyword(arguments, "AT FOR REGEX"));
    for (size_t position = 0; position < items.count && script_spend(cmake->run, arguments.count); position++) {
        if (is_selected(cmake, items, position, selector))
            items.items[position] = transformed(cmake, items.items[position], arguments);
        script_spend_bytes(cmake->run, strlen(items.items[position]));
    }
}

static void reverse(string_list items) {
    for (size_t low = 0; 2 * low < items.count; low++) {
        const char *item = items.items[low];
        items.items[low] = items.items[items.count - 1 - low];
        items.items[items.count - 1 - low] = item;
    }
}

static int compare_naturally(const void *one, const void *other) {
    return system_compare_versions(*(const char *const *)one, *(const char *const *)other);
}

static void sort(string_list *items, string_list options) {
    if (has_keyword(options, "NATURAL"))
        array_sort(items, compare_naturally);
    else
        string_list_sort(items);
    if (has_keyword(options, "DESCENDING")) reverse(*items);
}

static void pop(struct cmake *cmake, string_list *items, bool from_front, string_list names) {
    for (size_t index = 0; index == 0 || index < names.count; index++) {
        const char *item = !items->count ? NULL : from_front ? items->items[0] : last_word(*items);
        if (names.count) set_variable(cmake, names.items[index], item);
        *items = from_front ? words_from(*items, 1) : words_between(*items, 0, items->count - 1);
    }
}

static void insert(struct cmake *cmake, string_list *items, string_list arguments) {
    size_t position = position_of(*items, word_at(arguments, 0));
    string_list after = words_from(*items, position);
    *items = words_between(*items, 0, position);
    array_push(cmake->arena, items, join_list(cmake->arena, words_from(arguments, 1)));
    array_each (item, &after) array_push(cmake->arena, items, *item);
}

static void remove_items(struct cmake *cmake, string_list *items, string_list unwanted) {
    struct map set = {0};
    script_spend(cmake->run, unwanted.count + 4);
    array_each (item, &unwanted) map_put_string(cmake->arena, &set, *item, item);
    array_retain(item, items, !map_get_string(&set, *item));
}

static void remove_positions(string_list *items, string_list indices) {
    array_each (index, &indices)
        if (position_of(*items, *index) < items->count) items->items[position_of(*items, *index)] = NULL;
    array_retain(item, items, *item);
}

static const char *edit(struct cmake *cmake, const char *verb, const char *list, string_list arguments) {
    string_list items = list_items_with_empty(cmake->arena, list);
    script_spend(cmake->run, items.count / 4);
    if (equals(verb, "REMOVE_ITEM")) remove_items(cmake, &items, arguments);
    if (equals(verb, "REMOVE_AT")) remove_positions(&items, arguments);
    if (equals(verb, "REMOVE_DUPLICATES")) remove_duplicates(cmake->arena, &items);
    if (equals(verb, "FILTER")) filter_items(cmake, &items, word_at(arguments, 0), word_at(arguments, 2));
    if (equals(verb, "TRANSFORM")) transform(cmake, items, arguments);
    if (equals(verb, "INSERT")) insert(cmake, &items, arguments);
    if (equals(verb, "REVERSE")) reverse(items);
    if (equals(verb, "SORT")) sort(&items, arguments);
    if (starts_with(verb, "POP_")) pop(cmake, &items, equals(verb, "POP_FRONT"), arguments);
    return join_list(cmake->arena, items);
}

static void handle_list(struct cmake *cmake, string_list all) {
    struct arena *arena = cmake->arena;
    const char *verb = word_at(all, 0), *name = word_at(all, 1);
    string_list arguments = words_from(all, 2);
    if (equals(verb, "APPEND")) {
        if (arguments.count) append_to_variable(cmake, name, ";", join_list(arena, arguments));
        return;
    }
    const char *list = get_variable(cmake, name);
    if (equals(verb, "PREPEND")) {
        if (arguments.count) set_variable(cmake, name, concatenate_lists(arena, join_list(arena, arguments), list));
    } else if (word_is_among(verb, "LENGTH GET JOIN SUBLIST FIND")) {
        set_variable(cmake, last_word(arguments), inspect(cmake, verb, or_empty(list), arguments));
    } else if (has_keyword(arguments, "OUTPUT_VARIABLE")) {
        set_variable(cmake, word_after(arguments, "OUTPUT_VARIABLE"), edit(cmake, verb, list, arguments));
    } else if (list || equals(verb, "INSERT")) {
        set_variable(cmake, name, edit(cmake, verb, list, arguments));
    }
}

const struct builtin list_commands[] = {{"list", handle_list}, {0}};
