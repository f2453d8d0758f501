#include "server/fixing/splices.h"

#include "support/buffer.h"

/* Returns the index of the first splice that ends at the offset or later, or else the count. */
static size_t first_reaching(const splice_list *splices, size_t offset) {
    size_t low = 0, high = splices->count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (splices->items[middle].end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool splices_touch(const splice_list *splices, struct splice splice) {
    size_t index = first_reaching(splices, splice.begin);
    return index < splices->count && splices->items[index].begin <= splice.end;
}

bool splices_have(const splice_list *splices, struct splice splice) {
    for (size_t index = first_reaching(splices, splice.begin);
         index < splices->count && splices->items[index].begin <= splice.begin; index++) {
        const struct splice *other = &splices->items[index];
        if (other->begin == splice.begin && other->end == splice.end && equals(other->replacement, splice.replacement))
            return true;
    }
    return false;
}

void splices_add(struct arena *arena, splice_list *splices, struct splice splice) {
    if (splices_have(splices, splice)) return;
    size_t index = first_reaching(splices, splice.begin);
    while (index < splices->count && splices->items[index].begin <= splice.begin) index++;
    array_push(arena, splices, splice);
    memmove(splices->items + index + 1, splices->items + index, (splices->count - index - 1) * sizeof splice);
    splices->items[index] = splice;
}

struct text spliced_part(struct arena *arena, struct text text, size_t begin, size_t end, const splice_list *splices) {
    struct buffer result = {0};
    array_each (splice, splices) {
        buffer_add(&result, text.bytes + begin, splice->begin - begin);
        buffer_add_string(&result, splice->replacement);
        begin = splice->end;
    }
    buffer_add(&result, text.bytes + begin, end - begin);
    size_t length = result.length;
    return (struct text){buffer_finish(&result, arena), length};
}

struct text spliced_text(struct arena *arena, struct text text, const splice_list *splices) {
    return spliced_part(arena, text, 0, text.length, splices);
}

size_t offset_before_splices(struct splice_cursor *cursor, size_t offset) {
    if (offset < cursor->new_offset) *cursor = (struct splice_cursor){.splices = cursor->splices};
    for (; cursor->splices && cursor->next < cursor->splices->count; cursor->next++) {
        const struct splice *splice = &cursor->splices->items[cursor->next];
        size_t begin = cursor->new_offset + (splice->begin - cursor->old_offset);
        size_t end = begin + strlen(splice->replacement);
        if (offset < begin) break;
        if (offset < end) return splice->begin;
        cursor->old_offset = splice->end;
        cursor->new_offset = end;
    }
    return cursor->old_offset + (offset - cursor->new_offset);
}
