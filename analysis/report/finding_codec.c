#include "analysis/report/finding_codec.h"

/* The codec's context while a finding is copied. */
struct transfer {
    struct report *to;
    const struct report *from;
};

struct span copy_span(struct report *report, const struct report *from, struct span span) {
    if (span.file != SUBJECT_FILE) span.file = report_file(report, from->files.items[span.file]);
    return span;
}

void code_span(struct codec *codec, struct span *span) {
    if (codec->is_copying) {
        const struct transfer *transfer = codec->context;
        *span = copy_span(transfer->to, transfer->from, *span);
        return;
    }
    code_offset(codec, &span->file);
    codec_require(codec, span->file < ((const struct report *)codec->context)->files.count);
    code_offset(codec, &span->begin);
    code_offset(codec, &span->end);
}

void code_note(struct codec *codec, struct note *note) {
    code_span(codec, &note->span);
    code_string(codec, &note->message);
    code_number(codec, &note->position, AFTER_THE_FINDING);
}

void code_edit(struct codec *codec, struct edit *edit) {
    code_span(codec, &edit->span);
    code_string(codec, &edit->replacement);
}

static void code_fix(struct codec *codec, struct fix *fix) {
    code_string(codec, &fix->title);
    code_number(codec, &fix->safety, FIX_SAFE_ON_PROOF);
    code_array(codec, &fix->edits, code_edit);
}

void code_finding_fields(struct codec *codec, struct finding *finding) {
    code_number(codec, &finding->severity, SEVERITY_HINT);
    code_span(codec, &finding->span);
    code_span(codec, &finding->lead);
    code_span(codec, &finding->origin);
    code_number(codec, &finding->targets, UINT32_MAX);
    code_number(codec, &finding->builds, UINT32_MAX);
    code_number(codec, &finding->source, FINDING_SOURCE_COUNT - 1);
    code_string(codec, &finding->message);
    code_number(codec, &finding->advice_at, finding->message ? (uint32_t)strlen(finding->message) : 0);
    code_array(codec, &finding->notes, code_note);
    code_array(codec, &finding->fixes, code_fix);
    code_strings(codec, &finding->missing_flags);
    code_strings(codec, &finding->grounds);
    code_flag(codec, &finding->is_reached_by_kernel);
}

struct finding copy_finding(struct report *report, const struct report *from, const struct finding *finding) {
    struct finding copy = *finding;
    struct codec codec = {.is_copying = true, .arena = &report->arena, .context = &(struct transfer){report, from}};
    code_finding_fields(&codec, &copy);
    return copy;
}
