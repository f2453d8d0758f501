#include "server/project/scripts/cmake/values.h"

#include "analysis/compilers/toolchain/words.h"
#include "support/lexer.h"
#include "support/map.h"

#include <ctype.h>
#include <strings.h>

/* A semicolon separates nothing if it is escaped or stands in square brackets. */
static void split(struct arena *arena, const char *list, bool keeps_empty, string_list *items) {
    if (!list || !*list) return;
    char *item = arena_string(arena, list), *out = item;
    long brackets = 0;
    for (const char *at = list;; at++) {
        brackets += (*at == '[') - (*at == ']');
        if (*at && (*at != ';' || brackets)) {
            at += at[0] == '\\' && at[1] == ';';
            *out++ = *at;
            continue;
        }
        *out++ = '\0';
        if (*item || keeps_empty) array_push(arena, items, item);
        if (!*at) return;
        item = out;
    }
}

void split_list(struct arena *arena, const char *list, string_list *items) { split(arena, list, false, items); }

string_list list_items(struct arena *arena, const char *list) {
    string_list items = {0};
    split(arena, list, false, &items);
    return items;
}

string_list list_items_with_empty(struct arena *arena, const char *list) {
    string_list items = {0};
    split(arena, list, true, &items);
    return items;
}

const char *join_with(struct arena *arena, string_list items, const char *separator) {
    if (items.count < 2) return word_at(items, 0);
    size_t length = 1;
    array_each (item, &items) length += strlen(*item) + strlen(separator);
    char *joined = arena_alloc(arena, length), *end = joined;
    array_each (item, &items) end = stpcpy(item == items.items ? end : stpcpy(end, separator), *item);
    return joined;
}

const char *join_list(struct arena *arena, string_list items) { return join_with(arena, items, ";"); }

const char *join_two(struct arena *arena, const char *first, const char *separator, const char *second) {
    return join_with(arena, (string_list){(const char *[]){first, second}, 2, 0}, separator);
}

const char *concatenate_lists(struct arena *arena, const char *first, const char *second) {
    if (!first || !*first) return or_empty(second);
    return second && *second ? join_two(arena, first, ";", second) : first;
}

void remove_duplicates(struct arena *arena, string_list *items) {
    if (items->count < 2) return;
    struct arena scratch = {0};
    struct map seen = {0};
    array_unshare(arena, items);
    array_retain(item, items, map_first_sight(&scratch, &seen, *item, strlen(*item)));
    arena_release(&scratch);
}

string_list words_between(string_list words, size_t first, size_t end) {
    if (end > words.count) end = words.count;
    return first < end ? (string_list){words.items + first, end - first, 0} : (string_list){0};
}

size_t find_keyword(string_list words, const char *keywords) {
    size_t index = 0;
    while (index < words.count && !word_is_among(words.items[index], keywords)) index++;
    return index;
}

string_list words_under(struct arena *arena, string_list words, const char *wanted, const char *keywords) {
    string_list found = {0};
    bool is_under = false;
    array_each (word, &words) {
        if (word_is_among(*word, wanted) || word_is_among(*word, keywords))
            is_under = word_is_among(*word, wanted);
        else if (is_under)
            array_push(arena, &found, *word);
    }
    return found;
}

static bool is_any_of(const char *value, const char *const *constants) {
    while (*constants && strcasecmp(value, *constants) != 0) constants++;
    return *constants != NULL;
}

bool is_false_constant(const char *value) {
    static const char *const constants[] = {"", "0", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND", NULL};
    return !value || is_any_of(value, constants) || ends_with(value, "-NOTFOUND");
}

bool is_true_constant(const char *value) {
    static const char *const constants[] = {"1", "ON", "YES", "TRUE", "Y", NULL};
    return value && is_any_of(value, constants);
}

int compare_versions(const char *one, const char *other) {
    while (isdigit((unsigned char)*one) || isdigit((unsigned char)*other)) {
        char *one_end, *other_end;
        int order = compare_numbers(strtoull(one, &one_end, 10), strtoull(other, &other_end, 10));
        if (order) return order;
        one = one_end + (*one_end == '.');
        other = other_end + (*other_end == '.');
    }
    return 0;
}

bool order_satisfies(int order, const char *relation) {
    return order ? starts_with(relation, order < 0 ? "LESS" : "GREATER") : ends_with(relation, "EQUAL");
}

bool is_name(const char *text) {
    if (!*text || isdigit((unsigned char)*text)) return false;
    while (is_identifier_byte(*text)) text++;
    return !*text;
}

char *lower_case(struct arena *arena, const char *text) {
    char *copy = arena_string(arena, text);
    for (char *letter = copy; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    return copy;
}

char *upper_case(struct arena *arena, const char *text) {
    char *copy = arena_string(arena, text);
    for (char *letter = copy; *letter; letter++) *letter = (char)toupper((unsigned char)*letter);
    return copy;
}

const char *strip_space(struct arena *arena, const char *text) {
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1])) length--;
    return arena_copy(arena, text, length);
}

const char *make_c_identifier(struct arena *arena, const char *text) {
    char *copy = arena_format(arena, "%s%s", isdigit((unsigned char)*text) ? "_" : "", text);
    for (char *letter = copy; *letter; letter++)
        if (ispunct((unsigned char)*letter) || isspace((unsigned char)*letter)) *letter = '_';
    return copy;
}
