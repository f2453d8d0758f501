/* JSON as editors really send it, and text from source files on its way into JSON. */
#ifndef XSPACED_PROTOCOL_JSON_H
#define XSPACED_PROTOCOL_JSON_H

#include "support/buffer.h"
#include "support/text.h"

#include <jansson.h>

/* Parses a message that may hold NUL, a byte order mark, stray bytes, lone surrogates or huge integers. jansson would
 * refuse it whole, and an edit would be lost. Each repair keeps the text's length in UTF-16. NULL if it is not JSON. */
json_t *json_parse_leniently(struct text text, json_error_t *error);
/* Appends compact JSON. False if the value cannot be encoded. */
bool json_write(struct buffer *out, const json_t *value);

/* A JSON string, whatever the bytes: those that are not UTF-8 become U+FFFD. */
json_t *json_text(const char *string);

/* The member at a path such as `textDocument.uri`, or NULL. `value` may be NULL. */
json_t *json_at(const json_t *value, const char *path);
/* Returns NULL unless the value is a string without NUL. */
const char *json_c_string(const json_t *value);
bool json_is_word(const json_t *value, const char *word);
bool json_has_word(const json_t *array, const char *word);
/* Takes `1.0` too, and saturates. False for anything but a whole number. */
bool json_whole_number(const json_t *value, json_int_t *number);

#endif
