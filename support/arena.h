/* Memory that is released in one step. Allocation never fails: running out of memory ends the process.
 * A zeroed arena is empty and ready for use. One thread at a time. */
#ifndef XSPACED_SUPPORT_ARENA_H
#define XSPACED_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

struct arena {
    struct arena_block *newest;
};

/* The memory is zeroed, and aligned for any type. */
void *arena_alloc(struct arena *arena, size_t size) __attribute__((returns_nonnull));
#define arena_new(arena, type) ((type *)arena_alloc(arena, sizeof(type)))

/* The copy has a NUL after it. */
char *arena_copy(struct arena *arena, const void *bytes, size_t length) __attribute__((returns_nonnull));
/* Returns NULL if the string is NULL. */
char *arena_string(struct arena *arena, const char *string);
char *arena_format(struct arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3), returns_nonnull));
char *arena_vformat(struct arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

/* Makes all of the other arena's memory this one's, and leaves the other empty. */
void arena_adopt(struct arena *arena, struct arena *other);
/* Frees everything, and leaves the arena empty. */
void arena_release(struct arena *arena);

/* These give heap memory for what outlives any arena, and also end the process if there is none. The caller frees
 * it. */
void *must_calloc(size_t size) __attribute__((returns_nonnull));
void *must_realloc(void *memory, size_t size) __attribute__((returns_nonnull));
char *must_strdup(const char *string) __attribute__((returns_nonnull));

#endif
