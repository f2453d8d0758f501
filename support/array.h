/* The one growable array. Its items live in an arena, so it is never freed by itself, and a push may move them.
 * A zeroed array is empty. The macros evaluate their array argument more than once. */
#ifndef XSPACED_SUPPORT_ARRAY_H
#define XSPACED_SUPPORT_ARRAY_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        __typeof__(type) *items;                                                                                       \
        size_t count, capacity;                                                                                        \
    }

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof(__typeof__((fixed_array)[0])))

/* The item is evaluated first, so computing it may itself push to the array. */
#define array_push(arena, array, ...)                                                                                  \
    __extension__({                                                                                                    \
        __typeof__(*(array)->items) pushed_ = (__VA_ARGS__);                                                           \
        (array)->items = array_make_room(arena, (void *)(array)->items, (array)->count, &(array)->capacity,            \
                                         sizeof(__typeof__(pushed_)));                                                 \
        (array)->items[(array)->count++] = pushed_;                                                                    \
        (void)0;                                                                                                       \
    })

/* Moves the items to memory of their own, so that changing them leaves alone the array that this one was copied from.
 */
#define array_unshare(arena, array)                                                                                    \
    ((array)->capacity = 0, (array)->items = array_make_room(arena, (void *)(array)->items, (array)->count,            \
                                                             &(array)->capacity, sizeof(__typeof__(*(array)->items))))

#define array_last(array) (&(array)->items[(array)->count - 1])

/* Declares `item` as a pointer to each item in turn. The array must not grow meanwhile. */
#define array_each(item, array)                                                                                        \
    for (__typeof__(*(array)->items) *(item) = (array)->items; (item) && (item) != (array)->items + (array)->count;    \
         (item)++)

/* Keeps, in their order, the items for which the condition holds. `item` points to each in turn. */
#define array_retain(item, array, condition)                                                                           \
    do {                                                                                                               \
        size_t kept_ = 0;                                                                                              \
        array_each (item, array)                                                                                       \
            if (condition) (array)->items[kept_++] = *(item);                                                          \
        (array)->count = kept_;                                                                                        \
    } while (0)

/* Returns the items, moved if need be so that one more fits. Only the macros above call this. */
void *array_make_room(struct arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* `compare` is a comparison for `qsort`, which itself must not be given the null items of an empty array. */
#define array_sort(array, compare)                                                                                     \
    ((array)->count ? qsort((void *)(array)->items, (array)->count, sizeof(__typeof__(*(array)->items)), compare)      \
                    : (void)0)

/* Orders two numbers as a comparison for `qsort` must. */
static inline int compare_numbers(uint64_t one, uint64_t other) { return (one > other) - (one < other); }

/* Returns how many of the offsets, which must be in order, are not past this one. */
size_t count_offsets_up_to(const uint32_t *offsets, size_t count, size_t offset);

typedef ARRAY(const char *) string_list;

bool string_list_has(const string_list *list, const char *string);
bool string_lists_equal(const string_list *one, const string_list *other);
/* Appends a copy, in the arena, of each of the other list's strings. */
void string_list_add_copies(struct arena *arena, string_list *list, const string_list *other);
/* Sorts the strings by their bytes, whatever the locale is. */
void string_list_sort(string_list *list);

#endif
