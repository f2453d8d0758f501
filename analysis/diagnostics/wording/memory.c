#include "analysis/diagnostics/wording/memory.h"

#include "support/lexer.h"

enum { LONGEST_SOURCE_SHOWN = 48 };

const char *memory_kind_words(enum memory_kind kind) {
    switch (kind) {
    case MEMORY_HOST: return "host memory";
    case MEMORY_DEVICE: return "device memory";
    case MEMORY_MANAGED: return "managed memory";
    case MEMORY_PINNED: return "pinned memory";
    case MEMORY_REGISTERED: return "registered memory";
    case MEMORY_HOST_CODE: return "host code";
    default: return "memory of an unknown side";
    }
}

const char *public_name(const struct model *model, const char *name) {
    static const char *const suffixes[] = {"_v2", "_ptds", "_ptsz", "_spt"};
    for (size_t index = 0; index < COUNT_OF(suffixes); index++)
        if (ends_with(name, suffixes[index]))
            return arena_copy(model->arena, name, strlen(name) - strlen(suffixes[index]));
    return name;
}

const char *memory_words(const struct model *model, const struct memory *memory) {
    const char *kind = memory_kind_words(memory->kind), *container = NULL;
    switch (memory->source) {
    case SOURCE_PARAMETER:
    case SOURCE_LOCAL:
    case SOURCE_TEMPORARY: return memory->kind == MEMORY_HOST && !memory->name ? "the host's stack" : kind;
    case SOURCE_GLOBAL: return arena_format(model->arena, "%s, the variable '%s'", kind, memory->name);
    case SOURCE_LITERAL: return arena_format(model->arena, "%s, a literal", kind);
    case SOURCE_NEW: return arena_format(model->arena, "%s from new", kind);
    case SOURCE_CALL: return arena_format(model->arena, "%s from %s", kind, public_name(model, memory->name));
    case SOURCE_CONTAINER:
        container = is_users(model, memory->place) ? quoted_source(model, memory->place) : NULL;
        return arena_format(model->arena, "%s, the elements of %s", kind, container ? container : "a container");
    case SOURCE_TENSOR:
        return arena_format(model->arena, "%s, a %s tensor's", kind, memory->kind == MEMORY_DEVICE ? "GPU" : "CPU");
    case SOURCE_FRAMEWORK:
        container = quoted_source(model, memory->place);
        return container ? arena_format(model->arena, "%s from %s", kind, container) : kind;
    case SOURCE_SETTING: return arena_format(model->arena, "%s, as the setting deviceMemory says", kind);
    case SOURCE_FUNCTION: return arena_format(model->arena, "the host's code for '%s'", memory->name);
    default: return kind;
    }
}

const char *runtime_name(const struct model *model, const char *name) {
    return arena_format(model->arena, "%s%s", model->build->language == LANGUAGE_HIP ? "hip" : "cuda", name);
}

const char *short_source(const struct model *model, struct place place) {
    if (!is_non_system(place) || place.end <= place.begin || place.end - place.begin > LONGEST_SOURCE_SHOWN)
        return NULL;
    struct text text = text_slice(text_at(model, place), place.begin, place.end);
    const char *source = arena_copy(model->arena, text.bytes, text.length);
    return *source && !strpbrk(source, "\r\n") ? source : NULL;
}

const char *quoted_source(const struct model *model, struct place place) {
    const char *source = short_source(model, place);
    return source ? arena_format(model->arena, "'%s'", source) : NULL;
}

bool is_in_scope(const struct model *model, struct place variable, struct place use) {
    if (!variable.file || variable.file != use.file || variable.end > use.begin) return false;
    struct text text = text_at(model, variable);
    int depth = 0;
    for (uint32_t at = variable.begin; at < use.begin && at < text.length && depth >= 0; at = next_token(text, at))
        depth += (text.bytes[at] == '{') - (text.bytes[at] == '}');
    return depth >= 0;
}
