/* Values as bytes, in the machine's own order, for another run of the same executable. Each type has one function that
 * writes, reads and copies it, so the three cannot drift apart. Writing never stores through its pointers. Reading
 * trusts nothing, and leaves strings pointing into the input. Copying takes a value that has been assigned from
 * another, and moves all that it points to into the arena. */
#ifndef XSPACED_SUPPORT_CODEC_H
#define XSPACED_SUPPORT_CODEC_H

#include "support/array.h"
#include "support/buffer.h"
#include "support/text.h"

#include <stdint.h>

struct codec {
    struct buffer *out; /* NULL unless writing */
    bool is_copying;
    struct text rest;
    struct arena *arena; /* for the arrays and blocks that are read or copied */
    const void *context; /* for the caller's own use */
    bool failed;         /* once set, everything reads as zero */
};

/* Fails the reading unless the condition holds. */
void codec_require(struct codec *codec, bool condition);

/* These return the value that was written, or read. */
uint32_t code_value(struct codec *codec, uint32_t value, uint32_t largest);
/* Codes the count of an array. Each item must take at least four bytes, which bounds what a false count can
 * allocate. */
size_t code_count(struct codec *codec, size_t count);
/* Plain memory. What is read is a copy with a NUL after it, or NULL on failure; it must have the size that is given,
 * unless that is 0. Writing and copying return NULL. */
void *code_block(struct codec *codec, const void *block, size_t size);

void code_offset(struct codec *codec, uint32_t *offset);
void code_key(struct codec *codec, uint64_t *key);
void code_flag(struct codec *codec, bool *flag);
void code_text(struct codec *codec, struct text *text);
void code_optional_string(struct codec *codec, const char **string);
void code_string(struct codec *codec, const char **string);
void code_strings(struct codec *codec, string_list *strings);

/* Codes an integer, a boolean or an enumeration. */
#define code_number(codec, field, largest)                                                                             \
    do {                                                                                                               \
        uint32_t value_ = code_value(codec, *(field), largest);                                                        \
        if (!(codec)->out) *(field) = value_;                                                                          \
    } while (0)

/* Returns the room for the items of an array that is being read or copied. */
void *codec_new_items(struct codec *codec, const void *items, size_t size);

#define code_array(codec, array, code_item)                                                                            \
    do {                                                                                                               \
        size_t count_ = code_count(codec, (array)->count);                                                             \
        if (!(codec)->out && count_ > 0) {                                                                             \
            (array)->items =                                                                                           \
                codec_new_items(codec, (const void *)(array)->items, count_ * sizeof(__typeof__(*(array)->items)));    \
            (array)->count = count_;                                                                                   \
        }                                                                                                              \
        if (!(codec)->out) (array)->capacity = count_;                                                                 \
        for (size_t index_ = 0; (array)->items && index_ < count_ && !(codec)->failed; index_++)                       \
            code_item(codec, &(array)->items[index_]);                                                                 \
    } while (0)

#endif
