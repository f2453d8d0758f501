/* The user's text as characters. It is read as UTF-8, and a byte that is not UTF-8 as Latin-1. */
#ifndef XSPACED_SERVER_CLI_CHARACTERS_H
#define XSPACED_SERVER_CLI_CHARACTERS_H

#include "support/buffer.h"

#include <jansson.h>
#include <stdint.h>

/* Moves `at`, which must be before `end`, past the character. */
uint32_t next_character(const char **at, const char *end);

/* Appends it as UTF-8, or as `<U+001B>` if it could move the cursor, hide or reorder what is shown, or turn what the
 * buffer ends in into a command to a CI service. */
void add_harmless(struct buffer *buffer, uint32_t character);
/* The terminal columns that `add_harmless` takes for it. */
unsigned character_width(uint32_t character);
/* Every character through `add_harmless`. */
const char *harmless(struct arena *arena, const char *text);

/* Prints the value in ASCII, which is harmless too, on standard output, and takes the reference. */
void print_json(json_t *value);

#endif
