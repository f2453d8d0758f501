#include "server/cli/commands.h"

#include "protocol/json.h"
#include "server/cli/characters.h"
#include "server/cli/runner.h"
#include "server/cli/subject.h"
#include "support/path.h"

static struct location place_of(struct atlas *atlas, const struct report *report, const struct region *region) {
    return atlas_place(atlas, report, (struct span){SUBJECT_FILE, region->begin, region->end});
}

static const char *kind_of(const struct region *region) { return region->is_lambda ? "lambda" : "function"; }

static void print_table(struct atlas *atlas, const struct report *report) {
    paint(stdout, TONE_STRONG, "%-12s %-12s %-9s %-9s %s", "LINES", "SPACE", "INFERRED", "KIND", "NAME");
    putchar('\n');
    array_each (region, &report->regions) {
        struct location place = place_of(atlas, report, region);
        const char *lines = arena_format(atlas->arena, "%u", place.begin.line);
        if (place.end.line > place.begin.line) lines = arena_format(atlas->arena, "%s-%u", lines, place.end.line);
        paint(stdout, TONE_PLAIN, "%-12s %-12s %-9s %-9s %s", lines, space_name(region->space),
              region->is_inferred ? "yes" : "no", kind_of(region), region->name);
        putchar('\n');
    }
}

static void print_ranges(struct results *results, const struct report *report) {
    json_t *ranges = json_array();
    array_each (region, &report->regions) {
        json_t *range = json_pack("{s:o, s:s, s:s, s:b}", "name", json_text(region->name), "kind", kind_of(region),
                                  "space", space_name(region->space), "inferred", region->is_inferred);
        struct location place = place_of(&results->atlas, report, region);
        json_object_update_new(range, json_of_extent(&place));
        json_array_append_new(ranges, range);
    }
    const char *path = atlas_path(&results->atlas, report->files.items[SUBJECT_FILE]);
    print_json(json_pack("{s:i, s:o, s:o, s:b, s:b, s:b, s:o}", "version", 1, "path", json_text(path), "build",
                         report->build ? json_text(report->build) : json_null(), "standIns", report->used_stand_ins,
                         "guessed", report->is_guessed, "complete", results_are_complete(results), "ranges", ranges));
}

/* Graphviz reads backslash escapes and HTML entities even in a quoted label. */
static const char *dot_text(struct arena *arena, const char *text) {
    struct buffer escaped = {0};
    for (const char *at = harmless(arena, text); *at; at++) {
        if (*at == '"' || *at == '\\') buffer_add_byte(&escaped, '\\');
        buffer_add_byte(&escaped, *at);
        if (*at == '&') buffer_add_string(&escaped, "amp;");
    }
    return buffer_finish(&escaped, arena);
}

/* These are the editors' colours, made light enough to write on. */
static const char *fill_of(enum execution_space space) {
    switch (space) {
    case SPACE_DEVICE: return "#b2dbbd";
    case SPACE_HOST_DEVICE: return "#b1d2f7";
    case SPACE_KERNEL: return "#dcc6ef";
    default: return "#e0d1bc";
    }
}

struct drawing {
    struct atlas *atlas;
    const struct report *report;
    struct map nodes, edges;
    ARRAY(struct graph_call *) calls; /* the first between each two nodes, whose numbers stand for its ends */
    uint32_t node_count;
};

static const char *label_of(struct drawing *drawing, const struct graph_function *function) {
    const char *name = function->name;
    if (function->traits & TRAIT_LAMBDA) {
        struct location place =
            atlas_place(drawing->atlas, &(struct report){.files = drawing->report->graph.files}, function->span);
        name = arena_format(drawing->atlas->arena, "lambda at %s:%u", path_name(place.path), place.begin.line);
    }
    return arena_format(drawing->atlas->arena, "%s\\n%s", dot_text(drawing->atlas->arena, name),
                        space_name(function->space));
}

/* Prints the function's node if it is new, and returns its number. Functions with the same label share one. */
static uint32_t draw_node(struct drawing *drawing, uint32_t index) {
    const struct graph_function *function = &drawing->report->graph.functions.items[index];
    const char *label = label_of(drawing, function);
    void **slot = map_slot(drawing->atlas->arena, &drawing->nodes, label, strlen(label));
    if (!*slot) {
        *slot = arena_copy(drawing->atlas->arena, &drawing->node_count, sizeof drawing->node_count);
        printf("    n%u [label=\"%s\", fillcolor=\"%s\"];\n", drawing->node_count++, label, fill_of(function->space));
    }
    return *(const uint32_t *)*slot;
}

static void add_edge(struct drawing *drawing, struct graph_call call) {
    struct arena *arena = drawing->atlas->arena;
    call.caller = draw_node(drawing, call.caller);
    call.callee = draw_node(drawing, call.callee);
    const uint32_t ends[] = {call.caller, call.callee};
    void **slot = map_slot(arena, &drawing->edges, ends, sizeof ends);
    if (!*slot) array_push(arena, &drawing->calls, *slot = arena_copy(arena, &call, sizeof call));
    ((struct graph_call *)*slot)->is_wrong_side |= call.is_wrong_side;
}

static bool is_drawn(const struct graph_function *function) {
    return function->span.file == SUBJECT_FILE && !(function->traits & (TRAIT_UNWRITTEN | TRAIT_UNDEFINED));
}

/* Each node also names its space, and each red edge is labelled, so nothing rests on colour alone. */
static void print_graph(struct atlas *atlas, const struct report *report) {
    printf("digraph spaces {\n"
           "    graph [label=\"%s\\n%s\", labelloc=t, rankdir=LR, fontname=sans];\n"
           "    node [shape=box, style=\"filled,rounded\", fontname=sans];\n"
           "    edge [fontname=sans, fontsize=10];\n",
           dot_text(atlas->arena, atlas_path(atlas, report->files.items[SUBJECT_FILE])),
           dot_text(atlas->arena, report->build ? report->build : ""));
    const struct call_graph *graph = &report->graph;
    struct drawing drawing = {atlas, .report = report};
    array_each (function, &graph->functions)
        if (is_drawn(function)) draw_node(&drawing, (uint32_t)(function - graph->functions.items));
    array_each (call, &graph->calls)
        if (is_drawn(&graph->functions.items[call->caller]) && call->kind <= CALL_IS_LAUNCH) add_edge(&drawing, *call);
    array_each (call, &drawing.calls) {
        bool is_launch = (*call)->kind == CALL_IS_LAUNCH;
        printf("    n%u -> n%u", (*call)->caller, (*call)->callee);
        if ((*call)->is_wrong_side)
            printf(" [label=\"wrong side\", color=red, fontcolor=red, style=%s]", is_launch ? "dashed" : "bold");
        else if (is_launch)
            fputs(" [label=launch, style=dashed]", stdout);
        puts(";");
    }
    puts("}");
}

enum exit_status command_spaces(struct arena *arena, const struct options *options) {
    struct resolution resolution;
    if (!resolve_only_subject(arena, options, &resolution)) return EXIT_TROUBLE;
    struct results results = {.atlas = {.arena = arena, .root = options->directory}};
    add_resolution_problems(&results, options, &resolution);
    if (!resolution.is_gpu_code) {
        say(TONE_ERROR, "%s: %s", atlas_path(&results.atlas, resolution.request.path), not_gpu_code);
        return EXIT_TROUBLE;
    }

    resolution.request.detail = DETAIL_GRAPH;
    struct report *report = run_one_job(&(struct job){JOB_CHECK, resolution.request, .check.keeps_graph = true});
    results_add_report(&results, report);
    mention_stand_ins(&results, options);
    if (options->format == FORMAT_DOT)
        print_graph(&results.atlas, report);
    else if (options->format == FORMAT_JSON)
        print_ranges(&results, report);
    else
        print_table(&results.atlas, report);
    mention_gaps(&results);
    report_free(report);
    atlas_release(&results.atlas);
    return results_are_complete(&results) ? EXIT_CLEAN : EXIT_TROUBLE;
}
