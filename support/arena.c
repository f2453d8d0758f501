#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 2048, LARGEST_SHARED_BLOCK_SIZE = 256 * 1024, USUAL_TEXT_SIZE = 512 };

struct arena_block {
    struct arena_block *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

static void *or_abort(void *memory) {
    if (memory) return memory;
    fputs("xspaced: out of memory\n", stderr);
    abort();
}

void *must_calloc(size_t size) { return or_abort(calloc(1, size ? size : 1)); }
void *must_realloc(void *memory, size_t size) { return or_abort(realloc(memory, size ? size : 1)); }
char *must_strdup(const char *string) { return or_abort(strdup(string)); }

static struct arena_block *add_block(struct arena *arena, size_t needed) {
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_SIZE;
    if (size > LARGEST_SHARED_BLOCK_SIZE) size = LARGEST_SHARED_BLOCK_SIZE;
    if (size < needed) size = needed;
    struct arena_block *block = must_calloc(sizeof *block + size);
    block->size = size;
    block->older = arena->newest;
    arena->newest = block;
    return block;
}

void *arena_alloc(struct arena *arena, size_t size) {
    if (size > SIZE_MAX / 4) return or_abort(NULL);
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) block = add_block(arena, size);
    void *memory = block->bytes + block->used;
    block->used += size;
    return memory;
}

char *arena_copy(struct arena *arena, const void *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    if (length) memcpy(copy, bytes, length);
    return copy;
}

char *arena_string(struct arena *arena, const char *string) {
    return string ? arena_copy(arena, string, strlen(string)) : NULL;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments) {
    char room[USUAL_TEXT_SIZE];
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(room, sizeof room, format, first_try);
    va_end(first_try);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    if (size <= sizeof room) return arena_copy(arena, room, size - 1);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_adopt(struct arena *arena, struct arena *other) {
    struct arena_block **end = &other->newest;
    while (*end) end = &(*end)->older;
    *end = arena->newest;
    *arena = *other;
    *other = (struct arena){0};
}

void arena_release(struct arena *arena) {
    while (arena->newest) {
        struct arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
