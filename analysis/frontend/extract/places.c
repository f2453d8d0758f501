/* Files and locations. */
#include "analysis/frontend/extract/extractor.h"

#include "analysis/compilers/headers/embedded.h"
#include "support/disk.h"
#include "support/path.h"

#include <ctype.h>

static const char *plain_path(struct extractor *extractor, const char *name) {
    const struct analysis_request *request = extractor->unit->request;
    if (equals(name, extractor->unit->path) || starts_with(name, EMBEDDED_ROOT)) return name;
    const char *path =
        contains(name, "/.") || name[0] != '/'
            ? disk_resolve(&extractor->scratch, path_parent(&extractor->scratch, request->unit_path), name)
            : name;
    bool is_header = !equals(request->path, request->unit_path);
    return is_header && is_same_file(path, request->path) ? request->path : path;
}

static struct source_file *file_of(struct extractor *extractor, CXFile file) {
    void **slot = map_slot(&extractor->scratch, &extractor->files, (const void *)&file, sizeof file);
    if (*slot) return *slot;
    const char *path = plain_path(extractor, take_string(&extractor->scratch, clang_getFileName(file)));
    const char *excerpted = extractor->unit->excerpts.path;
    fact_key key = equals(path, extractor->unit->path)    ? extractor->main_file
                   : excerpted && equals(path, excerpted) ? PREAMBLE_FILE
                                                          : file_key(path);
    const struct source_file *known = facts_file(extractor->facts, key);
    if (known && key != extractor->main_file) return *slot = arena_copy(&extractor->scratch, known, sizeof *known);
    struct source_file added = {.key = key, .path = arena_string(extractor->arena, path)};
    return *slot = facts_add_file(extractor->facts, &added);
}

struct place place_at(struct extractor *extractor, CXSourceLocation location) {
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    if (!file) return (struct place){0};
    const struct source_file *source = file_of(extractor, file);
    fact_key key = source->key;
    /* The parser is given a little more than the text. */
    struct text main_text = extractor->unit->text;
    if (key == extractor->main_file && offset > main_text.length)
        offset = main_text.length ? line_end(main_text, line_start(main_text, (uint32_t)main_text.length - 1)) : 0;
    array_each (excerpt, &extractor->unit->excerpts.parts)
        if (key == PREAMBLE_FILE && excerpt->begin <= offset && offset <= excerpt->end) {
            offset += excerpt->origin - excerpt->begin;
            return (struct place){extractor->excerpted_file, offset, offset, false};
        }
    bool is_ours = key == extractor->main_file || key == extractor->subject_file;
    bool is_system = !is_ours && (skims_includes(extractor->unit) ? source->is_system_header
                                                                  : clang_Location_isInSystemHeader(location));
    return (struct place){key, offset, offset, is_system};
}

struct text text_of(struct extractor *extractor, struct place place) {
    if (place.file && place.file == extractor->excerpted_file)
        return sources_text(&extractor->sources, extractor->unit->request->unit_path);
    if (place.file == extractor->main_file) return extractor->unit->text;
    const struct source_file *file = facts_file(extractor->facts, place.file);
    return file ? sources_text(&extractor->sources, file->path) : (struct text){"", 0};
}

struct text spelled_text(struct extractor *extractor, CXSourceLocation location, uint32_t *offset) {
    CXFile file = NULL;
    clang_getSpellingLocation(location, &file, NULL, NULL, offset);
    return text_of(extractor, (struct place){.file = file ? file_of(extractor, file)->key : 0});
}

static uint32_t token_end(struct text text, uint32_t begin, const char *name) {
    size_t length = strlen(name);
    if (length > 0 && begin + length <= text.length && memcmp(text.bytes + begin, name, length) == 0 &&
        !(is_identifier_byte(name[length - 1]) && is_identifier_byte(byte_at(text, begin + (uint32_t)length))))
        return begin + (uint32_t)length;
    if (starts_with(name, "operator") && ispunct((unsigned char)name[strlen("operator")]))
        return token_end(text, begin, name + strlen("operator"));
    return skip_token(text, begin);
}

struct place token_place(struct extractor *extractor, CXSourceLocation location, const char *name) {
    struct place place = place_at(extractor, location);
    for (const char *colons; (colons = strstr(name, "::")) && !starts_with(name, "operator");) name = colons + 2;
    /* A library's text is not worth reading for this. */
    place.end = is_non_system(place) ? token_end(text_of(extractor, place), place.begin, name)
                                     : place.begin + (uint32_t)strlen(name);
    return place;
}

struct place extent_of(struct extractor *extractor, CXCursor cursor) {
    CXSourceRange range = clang_getCursorExtent(cursor);
    struct place extent = place_at(extractor, clang_getRangeStart(range));
    struct place end = place_at(extractor, clang_getRangeEnd(range));
    if (end.file == extent.file && end.begin > extent.begin)
        extent.end = end.begin;
    else if (is_non_system(extent))
        extent.end = skip_token(text_of(extractor, extent), extent.begin);
    return extent;
}

bool is_non_system_cursor(struct extractor *extractor, CXCursor cursor) {
    return is_non_system(place_at(extractor, clang_getCursorLocation(cursor)));
}

/* A library finds its quoted includes beside itself, whatever the include path. */
static const char *searched_name(struct extractor *extractor, struct place at, const char *path) {
    struct text text = text_of(extractor, at);
    char open = byte_at(text, at.begin);
    if (open != '<' && open != '"') return path_name(path);
    if (open == '"' && at.in_system_header) return NULL;
    struct text line = text_slice(text, at.begin + 1, line_end(text, at.begin));
    char *name = arena_copy(extractor->arena, line.bytes, line.length);
    name[strcspn(name, ">\"")] = '\0';
    return name;
}

/* libclang looks for a file's own location among all that it has read, so one file answers for its folder. */
static bool is_in_system_folder(struct extractor *extractor, CXFile file, const char *path) {
    static const bool answers[] = {false, true};
    void **slot = map_slot(&extractor->scratch, &extractor->system_folders, path, (size_t)(path_name(path) - path));
    if (!*slot)
        *slot = (void *)&answers[clang_Location_isInSystemHeader(
                                     clang_getLocationForOffset(extractor->parsed, file, 0)) != 0];
    return *(const bool *)*slot;
}

static bool is_system_header(struct extractor *extractor, CXFile included, const struct source_file *file) {
    const struct unit *unit = extractor->unit;
    if (file->key == extractor->subject_file) return false;
    if (skims_includes(unit))
        return file->key != PREAMBLE_FILE && !map_get_string(unit->skimmed.non_system_files, file->path);
    return file->included_at.in_system_header || starts_with(file->path, EMBEDDED_ROOT) ||
           is_in_system_folder(extractor, included, file->path);
}

static void add_inclusion(CXFile included, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    struct extractor *extractor = data;
    struct source_file *file = file_of(extractor, included);
    if (file->key == extractor->main_file || file->included_at.file) return;
    struct place at = depth ? place_at(extractor, stack[0]) : (struct place){0};
    if (is_non_system(at)) at.end = line_end(text_of(extractor, at), at.begin);
    file->included_at = at;
    if (extractor->unit->mode == UNIT_PRECOMPILE && at.file) {
        file->included_as = searched_name(extractor, at, file->path);
        file->has_include_guard = clang_isFileMultipleIncludeGuarded(extractor->parsed, included);
    }
    file->is_system_header = is_system_header(extractor, included, file);
}

void extract_inclusions(struct extractor *extractor) {
    clang_getInclusions(extractor->parsed, add_inclusion, extractor);
}

static enum CXChildVisitResult push_child(CXCursor child, CXCursor parent, CXClientData data) {
    (void)parent;
    struct extractor *extractor = data;
    array_push(&extractor->scratch, &extractor->children, child);
    return CXChildVisit_Continue;
}

struct children push_children(struct extractor *extractor, CXCursor parent) {
    size_t first = extractor->children.count;
    clang_visitChildren(parent, push_child, extractor);
    return (struct children){first, extractor->children.count - first};
}

CXCursor child_at(const struct extractor *extractor, struct children children, size_t index) {
    return index < children.count ? extractor->children.items[children.first + index] : clang_getNullCursor();
}

void pop_children(struct extractor *extractor, struct children children) { extractor->children.count = children.first; }
