/* Text from source files is bytes, which may or may not be UTF-8. */
#ifndef XSPACED_SUPPORT_UTF8_H
#define XSPACED_SUPPORT_UTF8_H

#include "support/buffer.h"
#include "support/text.h"

#include <stdint.h>

/* The size of the well-formed character that starts the bytes, from 1 to 4, or 0 if there is none. */
size_t utf8_character_size(const char *bytes, size_t length);
/* Returns how many of the bytes at the start are ASCII. It is far quicker than going by characters. */
size_t ascii_length(const char *bytes, size_t length);

enum { UTF8_LONGEST_CHARACTER = 4 };

/* Writes the character, and returns its size. */
size_t utf8_encode(char *bytes, uint32_t character);

/* Returns the UTF-16 code unit of the JSON escape `\uXXXX` that starts the bytes, or -1 if none does. */
long escaped_unit(const char *bytes, size_t length);

/* Appends the text, with U+FFFD for each byte that is not part of a well-formed character. */
void utf8_add_valid(struct buffer *out, struct text text);

#endif
