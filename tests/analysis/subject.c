#include "tests/analysis/subject.h"

#include "analysis/compilers/toolchain/words.h"
#include "analysis/ide/reach_text.h"
#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>

static struct analyzer *analyzer;
static ARRAY(struct report *) reports;
static const char *latest_first_answer;
static bool has_skipped;

int subject_set_up(void **state) {
    analyzer = analyzer_new();
    return scratch_set_up(state);
}

int subject_tear_down(void **state) {
    array_each (report, &reports) report_free(*report);
    memset(&reports, 0, sizeof reports);
    analyzer_free(analyzer);
    return scratch_tear_down(state);
}

int exit_status(int failures) { return !failures && has_skipped ? 77 : failures; }

void skip_for_want_of_toolkit(void) {
    has_skipped = true;
    skip();
}

void set_unsaved(struct analysis_request *request, const char *name, const char *text) {
    struct unsaved_file unsaved = {scratch_path(name), {text, strlen(text)}};
    array_each (file, &request->unsaved)
        if (equals(file->path, unsaved.path)) {
            *file = unsaved;
            return;
        }
    array_push(&scratch_arena, &request->unsaved, unsaved);
}

struct analysis_request request_for(struct compiler compiler, const char *text) {
    const char *name = starts_with(compiler.command, "hipcc") ? "main.hip" : "main.cu";
    if (compiler.needs_toolkit && !build_with(name, compiler.command, NULL).toolkit.root) skip_for_want_of_toolkit();
    struct analysis_request request = {.path = scratch_path(name),
                                       .unit_path = scratch_path(name),
                                       .command.directory = scratch_root,
                                       .overrides.no_toolkit = !compiler.needs_toolkit,
                                       .detail = DETAIL_EDITOR};
    words_split_string(&scratch_arena, compiler.command, &request.command.arguments);
    set_unsaved(&request, name, text);
    return request;
}

static void keep_first_answer(void *context, const struct report *report) {
    (void)context;
    assert_true(report->is_preliminary);
    latest_first_answer = findings_text(report);
}

static const struct report *analyse_by(struct analyzer *by, const struct analysis_request *request) {
    latest_first_answer = NULL;
    array_push(&scratch_arena, &reports,
               analyzer_run(by, request, &(struct analysis_listener){.on_preliminary_report = keep_first_answer}));
    return *array_last(&reports);
}

const struct report *analyse(const struct analysis_request *request) { return analyse_by(analyzer, request); }

static const struct report *analyse_with(const struct analysis_request *request, struct analyzer_options options) {
    struct analyzer *other = analyzer_new();
    *analyzer_options(other) = options;
    const struct report *report = analyse_by(other, request);
    struct shortcut_counts taken = analyzer_shortcuts(other),
                           none = {.parsed_architectures = taken.parsed_architectures};
    analyzer_free(other);
    if (options.plain_parse) assert_memory_equal(&taken, &none, sizeof taken);
    return report;
}

const struct report *analyse_afresh(const struct analysis_request *request) {
    return analyse_with(request, *test_options());
}

const struct report *analyse_plainly(struct analysis_request request) {
    struct analyzer_options options = *test_options();
    options.plain_parse = true;
    return analyse_with(&request, options);
}

struct analyzer_options *test_options(void) { return analyzer_options(analyzer); }

const char *first_answer(void) { return latest_first_answer; }

struct shortcut_counts shortcuts_taken(void) { return analyzer_shortcuts(analyzer); }

const struct report *analyse_text(struct compiler compiler, const char *text) {
    struct analysis_request request = request_for(compiler, text);
    return analyse(&request);
}

struct mark {
    uint32_t begin, end;
    string_list parts;
};

typedef ARRAY(struct mark) mark_list;

static string_list split_parts(const char *label) {
    string_list parts = {0};
    for (const char *bar; (bar = strstr(label, " | ")); label = bar + 3)
        array_push(&scratch_arena, &parts, arena_copy(&scratch_arena, label, (size_t)(bar - label)));
    array_push(&scratch_arena, &parts, label);
    return parts;
}

static mark_list read_marks(const char *text) {
    mark_list marks = {0};
    size_t code = 0;
    for (size_t line = 0, length; text[line]; line += length + (text[line + length] != 0)) {
        length = strcspn(text + line, "\n");
        size_t column = strspn(text + line, "/ "), carets = strspn(text + line + column, "^");
        if (!starts_with(text + line, "//") || !carets) {
            code = line;
            continue;
        }
        size_t label = column + carets + 1;
        struct mark mark = {(uint32_t)(code + column), (uint32_t)(code + column + carets),
                            split_parts(arena_copy(&scratch_arena, text + line + label, length - label))};
        array_push(&scratch_arena, &marks, mark);
    }
    return marks;
}

static bool mark_matches(const struct mark *mark, struct span span, const char *name, const char *shown) {
    if (span.file != SUBJECT_FILE || span.begin != mark->begin || span.end != mark->end ||
        !equals(mark->parts.items[0], name))
        return false;
    for (size_t index = 1; index < mark->parts.count; index++) {
        const char *part = mark->parts.items[index];
        if (*part == '!' ? contains(shown, part + 1) : !contains(shown, part)) return false;
    }
    return true;
}

static bool has_marked(const struct report *report, const struct mark *mark) {
    array_each (finding, &report->findings) {
        if (mark_matches(mark, finding->lead, finding->rule->name, finding->message)) return true;
        array_each (note, &finding->notes)
            if (mark_matches(mark, note->span, "note", note->message)) return true;
    }
    return false;
}

void expect_marked_findings(const struct report *report, const char *text) {
    mark_list marks = read_marks(text);
    size_t findings = 0, missing = 0;
    array_each (mark, &marks) {
        findings += !equals(mark->parts.items[0], "note");
        if (has_marked(report, mark)) continue;
        fprintf(stderr, "missing at %u-%u: %s\n", mark->begin, mark->end, joined(&mark->parts));
        missing++;
    }
    if (!missing && findings == report->findings.count) return;
    fprintf(stderr, "%s\ngives\n%s", text, findings_text(report));
    fail();
}

void expect_findings(struct compiler compiler, const char *text) {
    expect_marked_findings(analyse_text(compiler, text), text);
}

static const char *without_link(void *context, const char *label, const char *file, uint32_t offset) {
    (void)context;
    (void)file;
    (void)offset;
    return label;
}

/* Returns the text of each of the report's hovers. */
static string_list hover_texts(const struct report *report) {
    struct project_graph *graph = project_graph_new();
    struct graph_unit unit = project_graph_add(graph, &report->graph, 0);
    struct reach_writer writer = {graph, &scratch_arena, report->files.items[SUBJECT_FILE], .link = without_link};
    string_list texts = {0};
    array_each (hover, &report->hovers) {
        const char *text = report->hover_texts.items[hover->text];
        struct known_function *function = graph_unit_find(&unit, hover->function);
        array_push(&scratch_arena, &texts, function ? hover_with_reach(&writer, text, function) : text);
    }
    project_graph_remove(graph, &unit);
    project_graph_free(graph);
    return texts;
}

const char *hover_text(const struct report *report, const struct hover *hover) {
    return hover_texts(report).items[hover - report->hovers.items];
}

static bool shows_marked_hover(const struct report *report, const struct mark *mark) {
    const struct hover *innermost = NULL;
    array_each (hover, &report->hovers)
        if (hover->begin <= mark->begin && mark->begin < hover->end) innermost = hover;
    if (!innermost && equals(mark->parts.items[0], "none")) return true;
    struct hover hover = innermost ? *innermost : (struct hover){0};
    const char *shown = innermost ? without_links(hover_text(report, innermost)) : "";
    size_t length = strcspn(shown, "\n");
    while (length && shown[length - 1] == ' ') length--;
    if (mark_matches(mark, (struct span){SUBJECT_FILE, hover.begin, hover.end},
                     arena_copy(&scratch_arena, shown, length), shown))
        return true;
    fprintf(stderr, "expected at %u-%u: %s\nfound at %u-%u: %s\n\n", mark->begin, mark->end, joined(&mark->parts),
            hover.begin, hover.end, shown);
    return false;
}

void expect_hovers(struct compiler compiler, const char *text) {
    const struct report *report = analyse_text(compiler, text);
    mark_list marks = read_marks(text);
    size_t shown = 0;
    array_each (mark, &marks) shown += shows_marked_hover(report, mark);
    assert_int_not_equal(marks.count, 0);
    assert_int_equal(shown, marks.count);
}

static void add_span(struct buffer *text, const struct report *report, struct span span) {
    buffer_format(text, "%s:%u-%u ", scratch_abridge(report->files.items[span.file]), span.begin, span.end);
}

const char *findings_text(const struct report *report) {
    struct buffer text = {0};
    array_each (finding, &report->findings) {
        add_span(&text, report, finding->span);
        buffer_format(&text, "(lead %u-%u) %s %s: %s\n", finding->lead.begin, finding->lead.end,
                      severity_name(finding->severity), finding->rule->name, finding->message);
        array_each (note, &finding->notes) {
            add_span(&text, report, note->span);
            buffer_format(&text, "note: %s\n", note->message);
        }
        array_each (fix, &finding->fixes) {
            array_each (edit, &fix->edits) add_span(&text, report, edit->span);
            buffer_format(&text, "fix: %s\n", fix->title);
        }
    }
    return buffer_finish(&text, &scratch_arena);
}

const char *report_text(const struct report *report) {
    struct buffer text = {0};
    buffer_add_string(&text, findings_text(report));
    string_list texts = hover_texts(report);
    array_each (shown, &texts) {
        const struct hover *hover = &report->hovers.items[shown - texts.items];
        size_t start = text.length;
        buffer_format(&text, "%u-%u hover: %s\n", hover->begin, hover->end, *shown);
        for (size_t at = start; at + 1 < text.length; at++)
            if (text.bytes[at] == '\n') text.bytes[at] = '/';
    }
    array_each (hint, &report->inlay_hints)
        buffer_format(&text, "%u hint: %s %s\n", hint->offset, space_name(hint->space), hint->reason);
    array_each (region, &report->regions)
        buffer_format(&text, "%u-%u region: %s %s\n", region->begin, region->end, region->name,
                      space_name(region->space));
    return buffer_finish(&text, &scratch_arena);
}

void record_program(const char *command, const char *verdict, const char *text) {
    static bool has_recorded;
    const char *path = getenv("XSPACED_PROGRAMS");
    if (!path) return;
    FILE *file = fopen(path, has_recorded ? "ae" : "we");
    if (!file) abort();
    has_recorded = true;
    fprintf(file, "%s\n%s\n%s\f", verdict, command, text);
    assert_int_equal(fclose(file), 0);
}

const char *spliced(const char *text, size_t offset, size_t length, const char *replacement) {
    return arena_format(&scratch_arena, "%.*s%s%s", (int)offset, text, replacement, text + offset + length);
}

const char *without_links(const char *markdown) {
    for (const char *close; (close = strstr(markdown, "`](file://"));) {
        const char *open = close;
        while (!starts_with(open, "[`")) open--;
        markdown = spliced(markdown, (size_t)(open - markdown), (size_t)(strchr(close, ')') + 1 - open),
                           arena_copy(&scratch_arena, open + 1, (size_t)(close - open)));
    }
    return markdown;
}
