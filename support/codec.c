#include "support/codec.h"

enum { NULL_STRING = 0 }; /* Any other string starts with its length plus one. */

void codec_require(struct codec *codec, bool condition) {
    if (!codec->out && !codec->is_copying && !condition) codec->failed = true;
}

static const char *take(struct codec *codec, size_t length) {
    codec_require(codec, length <= codec->rest.length);
    if (codec->failed) return NULL;
    const char *bytes = codec->rest.bytes;
    codec->rest = (struct text){bytes + length, codec->rest.length - length};
    return bytes;
}

uint32_t code_value(struct codec *codec, uint32_t value, uint32_t largest) {
    if (codec->out) buffer_add(codec->out, &value, sizeof value);
    if (codec->out || codec->is_copying) return value;
    const char *bytes = take(codec, sizeof value);
    if (bytes) memcpy(&value, bytes, sizeof value);
    codec_require(codec, value <= largest);
    return codec->failed ? 0 : value;
}

size_t code_count(struct codec *codec, size_t count) {
    return code_value(codec, (uint32_t)count, (uint32_t)(codec->rest.length / sizeof(uint32_t)));
}

void *code_block(struct codec *codec, const void *block, size_t size) {
    size_t length = code_value(codec, (uint32_t)size, UINT32_MAX);
    if (codec->out) buffer_add(codec->out, block, size);
    if (codec->out || codec->is_copying) return NULL;
    codec_require(codec, size == 0 || length == size);
    const char *bytes = take(codec, length);
    return bytes ? arena_copy(codec->arena, bytes, length) : NULL;
}

void *codec_new_items(struct codec *codec, const void *items, size_t size) {
    void *room = arena_alloc(codec->arena, size);
    return codec->is_copying ? memcpy(room, items, size) : room;
}

void code_offset(struct codec *codec, uint32_t *offset) { code_number(codec, offset, UINT32_MAX); }

void code_key(struct codec *codec, uint64_t *key) {
    uint64_t low = code_value(codec, (uint32_t)*key, UINT32_MAX), high = code_value(codec, *key >> 32, UINT32_MAX);
    if (!codec->out) *key = high << 32 | low;
}

void code_flag(struct codec *codec, bool *flag) { code_number(codec, flag, 1); }

/* The NUL travels too, so that what is read can stay where it is. */
static void code_bytes(struct codec *codec, const char **bytes, size_t length) {
    if (codec->out) {
        buffer_add(codec->out, *bytes, length);
        buffer_add_byte(codec->out, '\0');
    } else if (codec->is_copying) {
        *bytes = arena_copy(codec->arena, *bytes, length);
    } else {
        const char *taken = take(codec, length + 1);
        codec_require(codec, taken && taken[length] == '\0');
        *bytes = codec->failed ? NULL : taken;
    }
}

void code_text(struct codec *codec, struct text *text) {
    code_number(codec, &text->length, UINT32_MAX);
    code_bytes(codec, &text->bytes, text->length);
}

void code_optional_string(struct codec *codec, const char **string) {
    uint32_t size = code_value(codec, *string ? (uint32_t)strlen(*string) + 1 : NULL_STRING, UINT32_MAX);
    if (size != NULL_STRING) code_bytes(codec, string, size - 1);
}

void code_string(struct codec *codec, const char **string) {
    code_optional_string(codec, string);
    codec_require(codec, *string != NULL);
}

void code_strings(struct codec *codec, string_list *strings) { code_array(codec, strings, code_string); }
