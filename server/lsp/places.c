#include "server/lsp/places.h"

#include "support/file.h"
#include "support/uri.h"

struct places places_of(const struct server *server, const struct document *subject, const struct report *report) {
    return (struct places){.server = server, .subject = subject, .report = report};
}

void places_release(struct places *places) {
    array_each (place, &places->all) source_release(&(*place)->disk);
    arena_release(&places->arena);
}

/* If the editor came to the subject through a linked folder, it knows the subject's neighbours that way too. */
static const char *as_editor_spells_it(struct arena *arena, const struct document *subject, const char *path) {
    size_t spelt = strlen(subject->path), real = strlen(subject->real_path), spelt_root = spelt, real_root = real;
    while (spelt > 0 && real > 0 && subject->path[--spelt] == subject->real_path[--real]) {
        if (subject->path[spelt] != '/') continue;
        /* The link itself may have the same name as its target. */
        const char *folder = arena_copy(arena, subject->path, spelt);
        if (spelt == 0 || !equals(real_path_of(arena, folder), arena_copy(arena, subject->real_path, real))) break;
        spelt_root = spelt;
        real_root = real;
    }
    if (strncmp(path, subject->real_path, real_root) != 0 || path[real_root] != '/') return path;
    return arena_format(arena, "%.*s%s", (int)spelt_root, subject->path, path + real_root);
}

/* Without a subject, any document that the editor came to through a link shows how it spells paths. */
static const char *uri_of_closed_file(struct places *places, const char *path) {
    const struct document *linked = places->subject;
    documents_each (document, &places->server->documents)
        if (!linked && !equals(document->path, document->real_path)) linked = document;
    bool is_linked = linked && !equals(linked->path, linked->real_path);
    return uri_from_path(&places->arena, is_linked ? as_editor_spells_it(&places->arena, linked, path) : path);
}

static void read_from_disk(struct places *places, struct place *place, const char *path) {
    place->uri = uri_of_closed_file(places, path);
    struct arena scratch = {0};
    struct text text;
    if (file_read(&scratch, path, FRAME_BODY_LIMIT, &text) == 0) {
        place->skipped = bom_size(text);
        source_replace(&place->disk, 0, 0, text_without_bom(text));
        place->source = &place->disk;
    }
    arena_release(&scratch);
}

const struct place *places_path(struct places *places, const char *path) {
    void **slot = map_slot(&places->arena, &places->by_path, path, strlen(path));
    if (*slot) return *slot;
    struct place *place = *slot = arena_new(&places->arena, struct place);
    array_push(&places->arena, &places->all, place);
    const struct document *subject = places->subject;
    bool is_subject = subject && equals(path, subject->path);
    place->real_path = is_subject ? subject->real_path : real_path_of(&places->arena, path);
    place->document = is_subject ? subject : document_for_file(&places->server->documents, place->real_path);
    if (place->document) {
        place->uri = place->document->uri;
        place->source = &place->document->source;
    } else {
        read_from_disk(places, place, path);
    }
    return place;
}

const struct place *places_file(struct places *places, uint32_t file) {
    bool is_subject = places->subject && file == SUBJECT_FILE;
    return places_path(places, is_subject ? places->subject->path : places->report->files.items[file]);
}

static size_t offset_in(const struct place *place, uint32_t offset) {
    return offset > place->skipped ? offset - place->skipped : 0;
}

json_t *place_range(const struct places *places, const struct place *place, uint32_t begin, uint32_t end) {
    return range_json(place->source ? place->source : &place->disk, places->server->client.can.encoding,
                      (struct extent){offset_in(place, begin), offset_in(place, end)});
}

json_t *places_range(struct places *places, struct span span) {
    return place_range(places, places_file(places, span.file), span.begin, span.end);
}

json_t *place_location(const struct places *places, const struct place *place, uint32_t begin, uint32_t end) {
    return json_pack("{ss so}", "uri", place->uri, "range", place_range(places, place, begin, end));
}

uint32_t place_line(const struct place *place, uint32_t offset) {
    return source_position(place->source, ENCODING_UTF8, offset_in(place, offset)).line;
}
