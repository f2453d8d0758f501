#include "server/workers/port_job.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/diagnostics/link/source_search.h"
#include "analysis/report/porting.h"
#include "analysis/sources/sources.h"
#include "support/lexer.h"
#include "support/path.h"
#include "support/system.h"

/* A source that defines some of the functions that the port reaches. */
struct definer {
    const struct program_source *source;
    bool is_relocatable;
};

struct port_job {
    struct analyzer *analyzer;
    struct content_hashes *hashes;
    const struct job *job;
    const struct analysis_listener *listener;
    struct arena arena;
    struct source_search search;
    ARRAY(struct program_source) sources; /* the definers' */
    struct map definers;                  /* by link name */
    struct map sought;                    /* the link names that have been looked for */
    string_list defined_names, plain_files;
    string_list gaps; /* a message for each other source that was not fully analysed */
    size_t analysed_sources;
};

void borrow_gpu_command(struct arena *arena, struct analysis_request *request, const struct program_source *lender) {
    struct build lenders, own;
    build_resolve(arena, lender->path, &lender->command, &request->overrides, &lenders);
    request->overrides.compiler = compiler_of(&lenders);
    if (request->command.arguments.count) {
        build_resolve(arena, request->unit_path, &request->command,
                      &(struct build_overrides){COMPILER_PLAIN_CPP, .no_toolkit = true}, &own);
        array_unshare(arena, &request->overrides.extra_flags);
        string_list_add_copies(arena, &request->overrides.extra_flags, &own.include_flags);
        string_list_add_copies(arena, &request->overrides.extra_flags, &own.macros[PASS_HOST]);
    }
    request->command = lender->command;
    if (request->command.origin == COMMAND_OWN) request->command.origin = COMMAND_BORROWED;
}

/* `source` is NULL for the subject. The caller frees the report. */
static struct report *analyse(struct port_job *port, const struct program_source *source, string_list link_names) {
    struct analysis_request request = port->job->request;
    request.detail = DETAIL_GRAPH;
    request.wants_summary = false;
    if (source) {
        request.path = request.unit_path = source->path;
        request.command = source->command;
        request.port = (struct port_query){0};
        struct program_source subject = {port->job->request.unit_path, port->job->request.command, true};
        if (!source->is_gpu_code || !source->command.arguments.count)
            borrow_gpu_command(&port->arena, &request, &subject);
        /* The queue then allows for a long job. */
        port->listener->on_compiling_headers(port->listener->context);
    }
    request.port.link_names = link_names;
    request.port.plain_files = port->plain_files;
    struct analysis_listener listener = {.on_plan = port->listener->on_plan, .context = port->listener->context};
    return stored_or_new_report(port->analyzer, port->hashes, &(struct job){JOB_CHECK, .request = request}, &listener);
}

static void note_definitions(struct port_job *port, const struct program_source *source,
                             const struct porting *porting) {
    struct definer *definer = arena_new(&port->arena, struct definer);
    *definer = (struct definer){source, !porting->separate_compilation_flag};
    string_list_add_copies(&port->arena, &port->defined_names, &porting->defined_names);
    array_each (name, &porting->defined_names) map_put_string(&port->arena, &port->definers, *name, definer);
    array_each (known, &port->sources)
        if (equals(known->path, source->path)) return;
    array_push(&port->arena, &port->sources, *source);
}

static void add_gap(struct report *report, const char *message) {
    array_push(&report->arena, &report->porting->gaps, (struct note){report->porting->span, message, OFF_THE_PATH});
}

static void note_gap(struct port_job *port, const struct report *other) {
    const struct finding *gap = report_first_gap(other);
    if (!gap) return;
    const char *message = arena_format(&port->arena, "'%s' may define a callee, and was not fully analysed: %s",
                                       path_name(other->files.items[SUBJECT_FILE]), gap->message);
    if (!string_list_has(&port->gaps, message)) array_push(&port->arena, &port->gaps, message);
}

typedef ARRAY(struct outside_function) wanted_functions;

/* Returns the sources that may define any of the functions. */
static program_sources possible_definers(struct port_job *port, const wanted_functions *wanted,
                                         const program_sources *sources) {
    struct sought_names sought = {&port->arena, .hash = 0};
    array_each (function, wanted) seek_name(&sought, function->name, MENTION_DEFINES_FUNCTION);
    return search_sources(&port->search, &sought, sources);
}

/* Returns whether the text has the name of the class or namespace that the function is declared in, if there is one. */
static bool names_scope_of(struct arena *arena, struct text text, const char *function) {
    const char *scope = function, *name = function;
    for (const char *colons; (colons = strstr(name, "::")); name = colons + strlen("::")) scope = name;
    return scope == name || text_contains(text, copy_identifier(arena, as_text(scope), 0));
}

/* Many sources may define a function with a name such as `data`, or include a header that does. */
static bool is_likely_definer(const struct port_job *port, const wanted_functions *wanted, const char *path) {
    struct arena scratch = {0};
    struct text text = sources_text(&(struct sources){.arena = &scratch, .request = &port->job->request}, path);
    struct sought_names sought = {&scratch, .hash = 0};
    array_each (function, wanted)
        if (names_scope_of(&scratch, text, function->name))
            seek_name(&sought, function->name, MENTION_DEFINES_FUNCTION);
    bool is_likely = mentions_in(&sought, text) != 0;
    arena_release(&scratch);
    return is_likely;
}

struct candidate {
    struct program_source *source;
    unsigned long distance; /* from the subject */
    bool is_likely;
};

/* Several programs of one project often define the same function, and the subject's own is most likely the nearest. */
static int compare_candidates(const void *one, const void *other) {
    const struct candidate *a = one, *b = other;
    int order = compare_numbers(a->distance, b->distance);
    if (!order) order = b->is_likely - a->is_likely;
    if (!order) order = strcmp(a->source->path, b->source->path);
    return order ? order : b->source->is_gpu_code - a->source->is_gpu_code;
}

/* Analyses the source, and takes the functions that it defines off the list. */
static void follow_into(struct port_job *port, const struct program_source *source, wanted_functions *wanted,
                        struct report *report) {
    string_list link_names = {0};
    array_each (function, wanted) array_push(&port->arena, &link_names, function->link_name);
    struct report *other = analyse(port, source, link_names);
    note_gap(port, other);
    if (other->porting && other->porting->defined_names.count) {
        note_definitions(port, source, other->porting);
        merge_porting(report, other);
    }
    report_free(other);
    array_retain(function, wanted, !map_get_string(&port->definers, function->link_name));
}

/* Follows the calls that have not been looked for yet. Returns false if there are none. */
static bool follow_outside_calls(struct port_job *port, struct report *report) {
    wanted_functions wanted = {0};
    array_each (outside, &report->porting->outside_functions)
        if (map_first_sight(&port->arena, &port->sought, outside->link_name, strlen(outside->link_name)))
            array_push(&port->arena, &wanted, *outside);
    program_sources found = possible_definers(port, &wanted, &port->job->link.other_sources);
    ARRAY(struct candidate) candidates = {0};
    /* A C file cannot become GPU code as it is. */
    array_each (source, &found)
        if (!equals(path_extension(source->path), ".c"))
            array_push(&port->arena, &candidates,
                       (struct candidate){source, path_distance(port->job->request.path, source->path),
                                          is_likely_definer(port, &wanted, source->path)});
    array_sort(&candidates, compare_candidates);
    array_each (candidate, &candidates) {
        if (!possible_definers(port, &wanted, &(program_sources){candidate->source, 1, 0}).count) continue;
        if (port->analysed_sources++ == MOST_SOURCES_PORTED) return false;
        follow_into(port, candidate->source, &wanted, report);
    }
    return found.count > 0;
}

static bool is_read_as_plain_cpp(struct port_job *port, const program_sources *plain_sources, const char *path) {
    /* Where the include folders of a source are not known, it may read any header that is not plainly CUDA. */
    array_each (source, plain_sources)
        if (!source->command.arguments.count && path_may_be_plain_header(path)) return true;
    struct sought_names sought = {&port->arena, .hash = 0};
    seek_header(&sought, path);
    return search_sources(&port->search, &sought, plain_sources).count > 0;
}

static void find_plain_files(struct port_job *port, const struct report *report) {
    const struct analysis_request *request = &port->job->request;
    /* The subject is built as GPU code whatever else the project says, unless its query says that it is plain. */
    bool is_subject_plain = request->port.plain_files.count > 0;
    program_sources plain_sources = {0};
    array_each (source, &port->job->link.other_sources)
        if (!source->is_gpu_code && (is_subject_plain || !is_same_file(source->path, request->unit_path)))
            array_push(&port->arena, &plain_sources, *source);
    /* The declarations of a function that another source defines have not been edited yet. */
    bool *is_edited = arena_alloc(&port->arena, report->files.count * sizeof *is_edited);
    array_each (edit, &report->porting->edits) is_edited[edit->span.file] = true;
    array_each (outside, &report->porting->outside_functions) is_edited[outside->declaration.file] = true;
    array_each (path, &report->files)
        if (is_edited[path - report->files.items] && is_read_as_plain_cpp(port, &plain_sources, *path))
            array_push(&port->arena, &port->plain_files, arena_string(&port->arena, *path));
}

/* Returns NULL if the call needs nothing but the edits. */
static const char *remedy_for_call(struct arena *arena, const struct porting *porting, const struct definer *definer) {
    if (!definer) return "keep this on the host, or define the function in a header";
    if (!definer->source->is_gpu_code)
        return "move the definition to a header, or build that file as GPU code, with separate compilation";
    if (porting->separate_compilation_flag)
        return arena_format(arena, "move the definition to a header, or build with %s",
                            porting->separate_compilation_flag);
    return definer->is_relocatable ? NULL
                                   : "move the definition to a header, or build that file with separate compilation";
}

static void judge_outside_calls(const struct port_job *port, struct report *report) {
    struct arena *arena = &report->arena;
    array_each (outside, &report->porting->outside_functions) {
        const struct definer *definer = map_get_string(&port->definers, outside->link_name);
        const char *remedy = remedy_for_call(arena, report->porting, definer);
        const char *problem =
            definer ? arena_format(arena, "%s, which is defined in %s'%s'", outside->deed,
                                   definer->source->is_gpu_code ? "" : "the plain C++ of ",
                                   path_name(definer->source->path))
                    : arena_format(arena, "%s, for which no definition was found in the project's C++", outside->deed);
        if (remedy)
            array_push(arena, &report->porting->obstacles,
                       (struct port_obstacle){outside->call, OBSTACLE_LEFT, DEFINED_ELSEWHERE, problem, remedy});
    }
    report->porting->outside_functions.count = 0;
    array_each (gap, &port->gaps) add_gap(report, arena_string(arena, *gap));
    if (port->analysed_sources > MOST_SOURCES_PORTED)
        add_gap(report, arena_format(arena, "it leads to more than %d sources, and only those were searched",
                                     MOST_SOURCES_PORTED));
}

/* What is written at a declaration depends on where its definition is, and on who reads its file. The first analyses
 * only find that out. */
static struct report *analyse_again(struct port_job *port) {
    struct report *report = analyse(port, NULL, port->defined_names);
    array_each (source, &port->sources) {
        struct report *other = analyse(port, source, port->defined_names);
        if (report->porting && other->porting) merge_porting(report, other);
        report_free(other);
    }
    return report;
}

struct report *port_report(struct content_hashes *hashes, const struct job *job,
                           const struct analysis_listener *listener) {
    /* A port asks about each source several times. With an analyzer of its own it parses each only once, and the
     * worker's analyzer keeps what the editor's next edit needs. */
    struct port_job port = {analyzer_new(), hashes, job, listener, .search = {.request = &job->request}};
    *analyzer_options(port.analyzer) =
        (struct analyzer_options){.plain_parse = job->avoids_cache, .keeps_all_facts = true};
    string_list_add_copies(&port.arena, &port.plain_files, &job->request.port.plain_files);
    struct report *report = analyse(&port, NULL, (string_list){0});
    if (report->porting && report->porting->name) {
        while (follow_outside_calls(&port, report)) continue;
        if (report->porting->needs_gpu_compiler || port.sources.count) find_plain_files(&port, report);
    }
    if (port.sources.count || port.plain_files.count > job->request.port.plain_files.count) {
        report_free(report);
        report = analyse_again(&port);
    }
    if (report->porting) {
        judge_outside_calls(&port, report);
        sort_porting(report);
    }
    analyzer_free(port.analyzer);
    source_search_release(&port.search);
    arena_release(&port.arena);
    system_trim_heap();
    return report;
}
