#include "support/array.h"

#include <string.h>

void *array_make_room(struct arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (items && count < *capacity) return items;
    *capacity = count ? count * 2 : 2;
    void *moved = arena_alloc(arena, *capacity * item_size);
    if (items) memcpy(moved, items, count * item_size);
    return moved;
}

size_t count_offsets_up_to(const uint32_t *offsets, size_t count, size_t offset) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (offsets[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool string_lists_equal(const string_list *one, const string_list *other) {
    for (size_t index = 0; index < one->count && index < other->count; index++)
        if (strcmp(one->items[index], other->items[index]) != 0) return false;
    return one->count == other->count;
}

void string_list_add_copies(struct arena *arena, string_list *list, const string_list *other) {
    array_each (string, other) array_push(arena, list, arena_string(arena, *string));
}

bool string_list_has(const string_list *list, const char *string) {
    array_each (item, list)
        if (strcmp(*item, string) == 0) return true;
    return false;
}

static int compare_strings(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void string_list_sort(string_list *list) { array_sort(list, compare_strings); }
