#include "server/lsp/places.h"

#include "support/file.h"
#include "support/uri.h"

struct places places_of(const struct server *server, const struct document *subject, const struct report *report) {
    struct places places = {.server = server, .subject = subject, .report = report};
    places.files = arena_alloc(&places.arena, report->files.count * sizeof *places.files);
    places.files[SUBJECT_FILE] = (struct place){
        .uri = subject->uri, .real_path = subject->real_path, .document = subject, .source = &subject->source};
    return places;
}

void places_release(struct places *places) {
    for (size_t index = 0; index < places->report->files.count; index++) source_release(&places->files[index].disk);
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

static void read_from_disk(struct places *places, struct place *place, const char *path) {
    const struct document *subject = places->subject;
    bool is_linked = !equals(subject->path, subject->real_path);
    place->uri = uri_from_path(&places->arena, is_linked ? as_editor_spells_it(&places->arena, subject, path) : path);
    struct text text;
    if (file_read(&places->arena, path, FRAME_BODY_LIMIT, &text) != 0) return;
    place->skipped = bom_size(text);
    source_replace(&place->disk, 0, 0, text_without_bom(text));
    place->source = &place->disk;
}

const struct place *places_file(struct places *places, uint32_t file) {
    struct place *place = &places->files[file];
    if (place->uri) return place;
    const char *path = places->report->files.items[file];
    place->real_path = real_path_of(&places->arena, path);
    place->document = document_for_file(&places->server->documents, place->real_path);
    if (place->document) {
        place->uri = place->document->uri;
        place->source = &place->document->source;
    } else {
        read_from_disk(places, place, path);
    }
    return place;
}

json_t *places_range(struct places *places, struct span span) {
    const struct place *place = places_file(places, span.file);
    struct extent extent = {span.begin > place->skipped ? span.begin - place->skipped : 0,
                            span.end > place->skipped ? span.end - place->skipped : 0};
    return range_json(place->source ? place->source : &place->disk, places->server->client.can.encoding, extent);
}
