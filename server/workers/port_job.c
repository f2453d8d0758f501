#include "server/workers/port_job.h"

#include "analysis/compilers/toolchain/invocation.h"
#include "analysis/diagnostics/link/source_search.h"
#include "analysis/report/porting.h"
#include "analysis/sources/sources.h"
#include "support/path.h"

/* A source that defines some of the functions that the port reaches. */
struct definer {
    const struct program_source *source;
    bool is_relocatable;
};

struct port_job {
    struct analyzer *analyzer;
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
    return analyzer_run(port->analyzer, &request, NULL);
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

/* Several programs of one project often define the same function, and the subject's own is most likely the nearest. */
static int compare_distances(const void *one, const void *other, void *subject) {
    const struct program_source *a = one, *b = other;
    int order = compare_numbers(path_distance(subject, a->path), path_distance(subject, b->path));
    if (!order) order = strcmp(a->path, b->path);
    return order ? order : b->is_gpu_code - a->is_gpu_code;
}

/* Follows the calls that have not been looked for yet. Returns false if there are none. */
static bool follow_outside_calls(struct port_job *port, struct report *report) {
    struct sought_names sought = {&port->arena, .hash = 0};
    string_list wanted = {0};
    array_each (outside, &report->porting->outside_functions) {
        if (!map_first_sight(&port->arena, &port->sought, outside->link_name, strlen(outside->link_name))) continue;
        seek_name(&sought, outside->name, MENTION_DEFINES_FUNCTION);
        array_push(&port->arena, &wanted, outside->link_name);
    }
    program_sources found = search_sources(&port->search, &sought, &port->job->link.other_sources);
    if (found.count)
        qsort_r(found.items, found.count, sizeof *found.items, compare_distances, (void *)port->job->request.path);
    array_each (source, &found) {
        array_retain(name, &wanted, !map_get_string(&port->definers, *name));
        /* A C file cannot become GPU code as it is. */
        if (!wanted.count || equals(path_extension(source->path), ".c")) continue;
        if (port->analysed_sources++ == MOST_SOURCES_PORTED) return false;
        struct report *other = analyse(port, source, wanted);
        note_gap(port, other);
        if (other->porting && other->porting->defined_names.count) {
            note_definitions(port, source, other->porting);
            merge_porting(report, other);
        }
        report_free(other);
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

struct report *port_report(struct analyzer *analyzer, const struct job *job, const struct analysis_listener *listener) {
    struct port_job port = {analyzer, job, listener, .search = {.request = &job->request}};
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
    source_search_release(&port.search);
    arena_release(&port.arena);
    return report;
}
