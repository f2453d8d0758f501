#include "analysis/fixes/editing.h"

/* Some fixes cost a walk over the program. */
enum { MOST_FINDINGS_WITH_FIXES = 200 };

bool wants_fixes(const struct check *check, const struct finding *finding) {
    return finding && check->request->detail == DETAIL_EDITOR &&
           check->report->findings.count <= MOST_FINDINGS_WITH_FIXES;
}

void add_edit(struct check *check, struct fix *fix, struct place place, uint32_t begin, uint32_t end,
              const char *text) {
    place.begin = begin;
    place.end = end;
    struct edit edit = {span_of(check, place), arena_string(&check->report->arena, text)};
    array_each (earlier, &fix->edits)
        if (earlier->span.file == edit.span.file && earlier->span.begin == begin) return;
    array_push(&check->report->arena, &fix->edits, edit);
}

void add_fix(struct check *check, struct finding *finding, struct fix fix, const char *title) {
    array_each (edit, &fix.edits)
        if (!is_users_file(check->ownership, check->report->files.items[edit->span.file])) return;
    fix.title = arena_string(&check->report->arena, title);
    if (fix.edits.count) array_push(&check->report->arena, &finding->fixes, fix);
}
