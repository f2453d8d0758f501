/* CMake's values, which are all strings: how they read as lists, truths and versions. Results are in the arena, or
 * point into what was given. */
#ifndef XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_VALUES_H
#define XSPACED_SERVER_PROJECT_SCRIPTS_CMAKE_VALUES_H

#include "support/array.h"
#include "support/text.h"

/* Appends the items of a list, leaving out the empty ones. The list may be NULL. */
void split_list(struct arena *arena, const char *list, string_list *items);
string_list list_items(struct arena *arena, const char *list);
string_list list_items_with_empty(struct arena *arena, const char *list);
const char *join_with(struct arena *arena, string_list items, const char *separator);
const char *join_list(struct arena *arena, string_list items);
const char *join_two(struct arena *arena, const char *first, const char *separator, const char *second);
/* Joins two lists, either of which may be empty or NULL. */
const char *concatenate_lists(struct arena *arena, const char *first, const char *second);
/* Keeps the first of each set of equal items. */
void remove_duplicates(struct arena *arena, string_list *items);

/* Returns an empty string past the end, so that a command with too few arguments does no harm. */
static inline const char *word_at(string_list words, size_t index) {
    return index < words.count ? words.items[index] : "";
}
static inline const char *last_word(string_list words) { return word_at(words, words.count - 1); }
/* The words from `first` up to, but not including, `end`. Pushing to the result leaves the original alone. */
string_list words_between(string_list words, size_t first, size_t end);
static inline string_list words_from(string_list words, size_t first) {
    return words_between(words, first, words.count);
}
/* Returns the index of the first word that is among the keywords, or else the count. */
size_t find_keyword(string_list words, const char *keywords);
static inline bool has_keyword(string_list words, const char *keywords) {
    return find_keyword(words, keywords) < words.count;
}
/* Returns the word after the keyword, or an empty string. */
static inline const char *word_after(string_list words, const char *keyword) {
    return word_at(words, find_keyword(words, keyword) + 1);
}
/* Returns the words that follow each occurrence of one of `wanted`, up to the next of the keywords. */
string_list words_under(struct arena *arena, string_list words, const char *wanted, const char *keywords);

/* NULL counts as false. */
bool is_false_constant(const char *value);
bool is_true_constant(const char *value);
/* Returns a negative number, zero or a positive number, as `strcmp` does. */
int compare_versions(const char *one, const char *other);
/* The relation is LESS, EQUAL, GREATER_EQUAL or the like. */
bool order_satisfies(int order, const char *relation);
bool is_name(const char *text);

static inline const char *or_empty(const char *value) { return value ? value : ""; }
char *lower_case(struct arena *arena, const char *text);
char *upper_case(struct arena *arena, const char *text);
const char *strip_space(struct arena *arena, const char *text);
const char *make_c_identifier(struct arena *arena, const char *text);

#endif
