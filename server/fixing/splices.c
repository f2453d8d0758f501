#include "server/fixing/splices.h"

#include "support/buffer.h"

bool is_same_splice(struct splice one, struct splice other) {
    return one.begin == other.begin && one.end == other.end && equals(one.replacement, other.replacement);
}

void splices_add(struct arena *arena, splice_list *splices, struct splice splice) {
    array_each (other, splices)
        if (is_same_splice(*other, splice)) return;
    array_push(arena, splices, splice);
    for (struct splice *at = array_last(splices); at > splices->items && at[-1].begin > splice.begin; at--) {
        at[0] = at[-1];
        at[-1] = splice;
    }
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

size_t offset_before_splices(const splice_list *splices, size_t offset) {
    array_each (splice, splices) {
        size_t length = strlen(splice->replacement);
        if (offset < splice->begin) break;
        if (offset < splice->begin + length) return splice->begin;
        offset = offset - length + (splice->end - splice->begin);
    }
    return offset;
}
