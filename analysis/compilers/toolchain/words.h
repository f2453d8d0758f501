/* Cutting text into the words of a command. Nothing is expanded, and an unclosed quote runs to the end. */
#ifndef XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_WORDS_H
#define XSPACED_ANALYSIS_COMPILERS_TOOLCHAIN_WORDS_H

#include "support/array.h"
#include "support/text.h"

/* Appends the words that a POSIX shell would see. NUL counts as white space. */
void words_split(struct arena *arena, struct text text, string_list *words);
void words_split_string(struct arena *arena, const char *string, string_list *words);
/* Appends one flag as people write it in a list: "-isystem third party" is two words, but "-Ithird party" and "-DA=b c"
 * are one. */
void words_split_flag(struct arena *arena, const char *flag, string_list *words);

/* The items of a list as nvcc reads it: commas separate, except inside double quotes, which are kept, and a backslash
 * escapes a comma, a quote or itself. Empty items are left out. */
string_list words_split_list(struct arena *arena, const char *list);

/* Returns the word itself, or a quoted copy if a shell would read it as anything else. */
const char *word_for_shell(struct arena *arena, const char *word);
/* Returns the text that `words_split` would cut into these words. */
const char *words_join(struct arena *arena, const string_list *words);

/* A position in a list of words. */
struct word_cursor {
    const string_list *words;
    size_t next;
};

/* These return NULL at the end of the list. */
const char *words_peek(const struct word_cursor *cursor);
const char *words_take(struct word_cursor *cursor);

/* Whether `word` is in a list that is written with single spaces between its words. */
bool word_is_among(const char *word, const char *list);
/* The prefixes are a list of the same form. */
bool word_starts_with_any(const char *word, const char *prefixes);
/* Returns whether the word is one to nine decimal digits, so that it fits an int. */
bool word_is_number(const char *word);

#endif
