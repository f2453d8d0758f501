#include "server/cli/commands.h"

#include "protocol/json.h"
#include "server/cli/characters.h"
#include "server/cli/runner.h"
#include "server/cli/subject.h"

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

/* Each node also names its space, and each red edge is labelled, so nothing rests on colour alone. */
static void print_graph(struct atlas *atlas, const struct report *report) {
    printf("digraph spaces {\n"
           "    graph [label=\"%s\\n%s\", labelloc=t, rankdir=LR, fontname=sans];\n"
           "    node [shape=box, style=\"filled,rounded\", fontname=sans];\n"
           "    edge [fontname=sans, fontsize=10];\n",
           dot_text(atlas->arena, atlas_path(atlas, report->files.items[SUBJECT_FILE])),
           dot_text(atlas->arena, report->build ? report->build : ""));
    array_each (node, &report->nodes)
        printf("    n%td [label=\"%s\\n%s\", fillcolor=\"%s\"];\n", node - report->nodes.items,
               dot_text(atlas->arena, node->name), space_name(node->space), fill_of(node->space));
    array_each (edge, &report->edges) {
        printf("    n%u -> n%u", edge->caller, edge->callee);
        if (edge->is_wrong_side)
            printf(" [label=\"wrong side\", color=red, fontcolor=red, style=%s]", edge->is_launch ? "dashed" : "bold");
        else if (edge->is_launch)
            fputs(" [label=launch, style=dashed]", stdout);
        puts(";");
    }
    puts("}");
}

static void mention_gaps(const struct results *results) {
    array_each (finding, &results->findings)
        if (finding->rule->marks_gap)
            say(TONE_WARNING, "%s:%u:%u: %s [%s]", finding->place.path, finding->place.begin.line,
                finding->place.begin.column, finding->message, finding->rule->name);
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
    struct report *report = run_one_job(&(struct job){JOB_ANALYSIS, .request = resolution.request});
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
