/* The user's text as characters. It is read as UTF-8, and a byte that is not UTF-8 as Latin-1. */
#ifndef XSPACED_SERVER_CLI_CHARACTERS_H
#define XSPACED_SERVER_CLI_CHARACTERS_H

#include "support/buffer.h"

#include <jansson.h>
#include <stdint.h>

/* Moves `at`, which must be before `end`, past the character. */
uint32_t next_character(const char **at, const char *end);
/* Moves `at` past `most` characters, or to `end` if that comes first. Returns how many it passed. */
size_t skip_characters(const char **at, const char *end, size_t most);

/* Appends the character as UTF-8. It is written as `<U+001B>` if it could move the cursor, hide or reorder what is
 * shown, or complete a command to a CI service at the end of the buffer. */
void add_harmless(struct buffer *buffer, uint32_t character);
/* Returns how many terminal columns `add_harmless` takes for the character. */
unsigned character_width(uint32_t character);
/* Returns the text with every character put through `add_harmless`. */
const char *harmless(struct arena *arena, const char *text);

/* Prints the value on standard output, in ASCII so that it is harmless, and takes over the reference. */
void print_json(json_t *value);

#endif
