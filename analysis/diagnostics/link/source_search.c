#include "analysis/diagnostics/link/source_search.h"

#include "analysis/sources/sources.h"
#include "support/file.h"

/* A file; or one macro of a command, as a file that only defines it. */
struct read_file {
    struct outlined_file outlined; /* a command's macro has no path */
    const struct directives *directives;
    uint64_t identity;
    unsigned reader_count;
    bool is_read_by_subject;
    const struct reader *last_reader; /* that was compared with the subject */
    uint64_t searched_for;            /* the hash of what was sought */
    unsigned mentions;
};

typedef ARRAY(struct read_file *) read_files;

/* A source, with all that it may read. */
struct reader {
    struct read_file *source;
    read_files files;
};

static struct read_file *add_file(struct source_search *search, const char *key, struct text text) {
    struct read_file *file = arena_new(&search->arena, struct read_file);
    *file = (struct read_file){.outlined.code = text, .directives = scan_directives(&search->arena, text)};
    array_each (macro, &file->directives->definitions) array_push(&search->arena, &search->macros, *macro);
    map_put_string(&search->arena, &search->files, key, file);
    return file;
}

static struct read_file *file_of(struct source_search *search, const struct probed_file *probed) {
    struct read_file *file = map_get_string(&search->files, probed->path);
    if (file) return file;
    const struct unsaved_file *unsaved = map_get(&search->unsaved, &probed->stamp.identity, sizeof(uint64_t));
    struct text text = unsaved ? unsaved->text : (struct text){"", 0};
    if (!unsaved) file_read(&search->arena, probed->path, LARGEST_SOURCE_FILE, &text);
    file = add_file(search, probed->path, text_without_bom(text));
    file->identity = probed->stamp.identity;
    file->outlined.path = probed->path;
    if (map_first_sight(&search->arena, &search->identities, &file->identity, sizeof file->identity))
        array_push(&search->arena, &search->read, file);
    return file;
}

/* The flag is -DNAME, -DNAME=VALUE or -UNAME. */
static struct read_file *file_of_macro(struct source_search *search, const char *flag) {
    struct read_file *file = map_get_string(&search->files, flag);
    if (file) return file;
    const char *name = flag + strlen("-D"), *value = name + strcspn(name, "=");
    const char *line =
        arena_format(&search->arena, "#define %.*s %s", (int)(value - name), name, value + (*value == '='));
    return add_file(search, flag, as_text(line));
}

static struct reader *reader_of(struct source_search *search, const char *path, const struct compile_command *command) {
    void **slot = map_slot(&search->arena, &search->readers, path, strlen(path));
    if (*slot) return *slot;
    struct reader *reader = *slot = arena_new(&search->arena, struct reader);
    struct include_node *source = include_graph_add_source(&search->graph, path, command, &search->request->overrides);
    array_each (flag, &source->macros) array_push(&search->arena, &reader->files, file_of_macro(search, *flag));
    include_walk_begin(&search->graph, source);
    for (const struct include_node *node; (node = include_walk_next(&search->graph));)
        array_push(&search->arena, &reader->files, file_of(search, node->file));
    array_each (file, &reader->files) (*file)->reader_count++;
    reader->source = file_of(search, source->file);
    return reader;
}

static void add_tester(struct source_search *search, struct read_file *file, struct text condition) {
    for (uint32_t at = skip_blanks(condition, 0); at < condition.length; at = next_token(condition, at)) {
        void **slot = map_slot(&search->arena, &search->testers, condition.bytes + at, skip_token(condition, at) - at);
        if (!*slot) *slot = arena_new(&search->arena, read_files);
        array_push(&search->arena, (read_files *)*slot, file);
    }
}

static void read_subject(struct source_search *search) {
    search->graph = (struct include_graph){&search->arena, &search->scans, .skips_system_headers = true};
    array_each (file, &search->request->unsaved) {
        uint64_t identity = include_graph_probe(&search->graph, file->path)->stamp.identity;
        if (identity) *map_slot(&search->arena, &search->unsaved, &identity, sizeof identity) = file;
    }
    search->subject = reader_of(search, search->request->unit_path, &search->request->command);
    array_each (file, &search->subject->files) {
        (*file)->is_read_by_subject = true;
        array_each (branch, &(*file)->directives->branches) add_tester(search, *file, (*branch)->condition);
    }
}

/* Returns whether a file that only the subject, or only the reader, includes can change what their shared headers
 * define. */
static bool configures_shared_file(const struct source_search *search, const struct sought_names *sought,
                                   const struct reader *reader, const struct read_file *file) {
    array_each (macro, &file->directives->definitions) {
        if (map_get_string(&sought->macro_mentions, (*macro)->name) ||
            map_get_string(&sought->macro_aliases, (*macro)->name))
            return true;
        const read_files *testers = map_get_string(&search->testers, (*macro)->name);
        if (testers)
            array_each (tester, testers)
                if ((*tester)->last_reader == reader) return true;
    }
    return false;
}

static bool reads_like_subject(const struct source_search *search, const struct sought_names *sought,
                               const struct reader *reader) {
    array_each (file, &reader->files) (*file)->last_reader = reader;
    array_each (file, &reader->files)
        if (!(*file)->is_read_by_subject && configures_shared_file(search, sought, reader, *file)) return false;
    array_each (file, &search->subject->files)
        if ((*file)->last_reader != reader && configures_shared_file(search, sought, reader, *file)) return false;
    return true;
}

static bool is_wanted(struct source_search *search, const struct sought_names *sought, const struct reader *reader) {
    unsigned in_shared_files = 0;
    array_each (item, &reader->files) {
        struct read_file *file = *item;
        if (file->searched_for != sought->hash)
            file->mentions =
                (file->is_read_by_subject ? mentions_in_shared_header : mentions_in)(sought, file->outlined.code);
        file->searched_for = sought->hash;
        if (file->mentions & MENTION_USES || (file->mentions && !file->is_read_by_subject)) return true;
        in_shared_files |= file->mentions;
        array_each (header, &sought->headers)
            if (file->identity && file->identity == include_graph_probe(&search->graph, *header)->stamp.identity)
                return true;
    }
    return in_shared_files && !reads_like_subject(search, sought, reader);
}

program_sources search_sources(struct source_search *search, struct sought_names *sought,
                               const program_sources *candidates) {
    program_sources found = {0};
    if (!sought->hash || !candidates->count) return found;
    if (sought->seeks_everything) return *candidates;
    if (!search->subject) read_subject(search);
    array_each (source, candidates) reader_of(search, source->path, &source->command);
    seek_through_macros(sought, &search->macros);
    array_each (source, candidates)
        if (is_wanted(search, sought, reader_of(search, source->path, &source->command)))
            array_push(sought->arena, &found, *source);
    return found;
}

struct outline *outline_of_sources(struct source_search *search, const program_sources *sources) {
    if (search->outline) return search->outline;
    struct outline *outline = search->outline = arena_new(&search->arena, struct outline);
    *outline = (struct outline){&search->arena, .device_memory = &search->request->overrides.device_memory};
    if (!search->subject) read_subject(search);
    search->subject->source->outlined.is_private = true;
    array_each (source, sources) {
        struct outlined_file *file = &reader_of(search, source->path, &source->command)->source->outlined;
        file->is_private = true;
        file->is_plain_source = !source->is_gpu_code;
    }
    array_each (macro, &search->macros) outline_add_macro(outline, *macro);
    array_each (file, &search->read) {
        (*file)->outlined.is_private |= (*file)->reader_count == 1;
        outline_add_file(outline, &(*file)->outlined);
    }
    return outline;
}

void source_search_release(struct source_search *search) {
    scan_cache_release(&search->scans);
    arena_release(&search->arena);
}
