#include "support/array.h"

#include <stdlib.h>
#include <string.h>

void *array_make_room(struct arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (items && count < *capacity) return items;
    *capacity = count ? count * 2 : 2;
    void *moved = arena_alloc(arena, *capacity * item_size);
    if (items) memcpy(moved, items, count * item_size);
    return moved;
}

bool string_list_has(const string_list *list, const char *string) {
    array_each (item, list)
        if (strcmp(*item, string) == 0) return true;
    return false;
}

static int compare_strings(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void string_list_sort(string_list *list) {
    if (list->count > 1) qsort((void *)list->items, list->count, sizeof *list->items, compare_strings);
}
