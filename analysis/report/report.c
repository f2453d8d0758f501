#include "analysis/report/report.h"

#include "support/text.h"

#include <stdlib.h>

struct report *report_new(const char *path) {
    struct report *report = must_calloc(sizeof *report);
    report_file(report, path);
    return report;
}

struct report *report_of_failure(const char *path, const char *message) {
    struct report *report = report_new(path);
    struct finding finding = {
        .rule = &rule_incomplete_analysis,
        .severity = SEVERITY_WARNING,
        .message = arena_string(&report->arena, message),
    };
    array_push(&report->arena, &report->findings, finding);
    return report;
}

struct report *report_view(const struct report *report) {
    struct report *view = must_calloc(sizeof *view);
    *view = *report;
    view->arena = (struct arena){0};
    array_unshare(&view->arena, &view->files);
    array_unshare(&view->arena, &view->findings);
    return view;
}

void report_free(struct report *report) {
    if (!report) return;
    arena_release(&report->arena);
    free(report);
}

const struct finding *report_first_gap(const struct report *report) {
    array_each (finding, &report->findings)
        if (finding->rule->marks_gap) return finding;
    return NULL;
}

const struct hover *report_hover_at(const struct report *report, size_t offset) {
    const struct hover *inside = NULL, *before = NULL;
    array_each (hover, &report->hovers) {
        if (hover->begin > offset) break;
        if (hover->end == offset) before = hover;
        if (hover->end > offset && (!inside || hover->end - hover->begin < inside->end - inside->begin)) inside = hover;
    }
    return inside ? inside : before;
}

uint32_t report_file(struct report *report, const char *path) {
    for (uint32_t index = 0; index < report->files.count; index++)
        if (equals(report->files.items[index], path)) return index;
    array_push(&report->arena, &report->files, arena_string(&report->arena, path));
    return (uint32_t)report->files.count - 1;
}

const char *space_name(enum execution_space space) {
    switch (space) {
    case SPACE_DEVICE: return "device";
    case SPACE_HOST_DEVICE: return "host-device";
    case SPACE_KERNEL: return "kernel";
    default: return "host";
    }
}

const char *space_specifiers(enum execution_space space) {
    switch (space) {
    case SPACE_DEVICE: return "__device__";
    case SPACE_HOST_DEVICE: return "__host__ __device__";
    case SPACE_KERNEL: return "__global__";
    default: return "__host__";
    }
}

const char *severity_name(enum severity severity) {
    static const char *const names[] = {"off", "error", "warning", "information", "hint"};
    return names[severity];
}
