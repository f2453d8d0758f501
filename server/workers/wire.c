#include "server/workers/wire.h"

#include "server/workers/wire_parts.h"
#include "support/codec.h"
#include "support/hash.h"

static void code_unsaved_file(struct codec *codec, struct unsaved_file *file) {
    code_string(codec, &file->path);
    code_text(codec, &file->text);
}

static void code_rule_setting(struct codec *codec, struct rule_setting *setting) {
    code_rule(codec, &setting->rule);
    code_number(codec, &setting->severity, SEVERITY_HINT);
}

static void code_stated_flags(struct codec *codec, struct stated_flags *stated) {
    code_string(codec, &stated->source);
    code_string(codec, &stated->directory);
    code_strings(codec, &stated->words);
    code_flag(codec, &stated->is_conditional);
}

static void code_command(struct codec *codec, struct compile_command *command) {
    code_optional_string(codec, &command->directory);
    code_strings(codec, &command->arguments);
    code_number(codec, &command->origin, COMMAND_GUESSED);
    code_array(codec, &command->stated, code_stated_flags);
}

static void code_other_build(struct codec *codec, struct other_build *build) {
    code_string(codec, &build->name);
    code_command(codec, &build->command);
}

static void code_program_source(struct codec *codec, struct program_source *source) {
    code_string(codec, &source->path);
    code_command(codec, &source->command);
    code_flag(codec, &source->is_gpu_code);
}

static void code_request(struct codec *codec, struct analysis_request *request) {
    code_string(codec, &request->path);
    code_optional_string(codec, &request->unit_path);
    code_command(codec, &request->command);
    code_optional_string(codec, &request->build_name);
    code_array(codec, &request->other_builds, code_other_build);
    codec_require(codec, request->other_builds.count <= MOST_OTHER_BUILDS);
    code_number(codec, &request->also, COMPILER_HIP);
    code_number(codec, &request->overrides.compiler, COMPILER_PLAIN_CPP);
    code_optional_string(codec, &request->overrides.architecture);
    code_strings(codec, &request->overrides.extra_flags);
    code_flag(codec, &request->overrides.no_toolkit);
    code_flag(codec, &request->overrides.device_reads_host_memory);
    code_array(codec, &request->unsaved, code_unsaved_file);
    code_array(codec, &request->rule_settings, code_rule_setting);
    code_strings(codec, &request->project_folders);
    code_strings(codec, &request->library_folders);
    code_strings(codec, &request->header_roots);
    code_flag(codec, &request->show_compiler_errors);
    code_number(codec, &request->detail, DETAIL_GRAPH);
    code_number(codec, &request->scope, SCOPE_SKETCH);
    code_offset(codec, &request->cache_megabytes);
    code_offset(codec, &request->shared_directives);
    code_flag(codec, &request->wants_summary);
    code_flag(codec, &request->wants_fixes);
}

static void code_job(struct codec *codec, struct job *job) {
    code_number(codec, &job->kind, JOB_LINK);
    code_request(codec, &job->request);
    code_optional_string(codec, &job->check.summaries_folder);
    code_flag(codec, &job->check.saves_summary);
    code_flag(codec, &job->check.keeps_dependencies);
    code_text(codec, &job->link.own_report);
    code_array(codec, &job->link.other_sources, code_program_source);
    code_flag(codec, &job->is_background);
    code_flag(codec, &job->avoids_cache);
}

static void code_finding(struct codec *codec, struct finding *finding) {
    code_rule(codec, &finding->rule);
    code_finding_fields(codec, finding);
}

static void code_hover(struct codec *codec, struct hover *hover) {
    code_offset(codec, &hover->begin);
    code_offset(codec, &hover->end);
    code_offset(codec, &hover->text);
}

static void code_inlay_hint(struct codec *codec, struct inlay_hint *hint) {
    code_offset(codec, &hint->offset);
    code_space(codec, &hint->space);
    code_optional_string(codec, &hint->reason);
}

static void code_region(struct codec *codec, struct region *region) {
    code_offset(codec, &region->begin);
    code_offset(codec, &region->end);
    code_string(codec, &region->name);
    code_space(codec, &region->space);
    code_flag(codec, &region->is_lambda);
    code_flag(codec, &region->is_inferred);
}

static void code_node(struct codec *codec, struct graph_node *node) {
    code_string(codec, &node->name);
    code_span(codec, &node->span);
    code_offset(codec, &node->begin);
    code_offset(codec, &node->end);
    code_space(codec, &node->space);
}

static void code_edge(struct codec *codec, struct graph_edge *edge) {
    code_offset(codec, &edge->caller);
    code_offset(codec, &edge->callee);
    code_span(codec, &edge->span);
    code_flag(codec, &edge->is_launch);
    code_flag(codec, &edge->is_wrong_side);
}

static void code_editor_detail(struct codec *codec, struct report *report) {
    code_array(codec, &report->hovers, code_hover);
    code_strings(codec, &report->hover_texts);
    array_each (hover, &report->hovers) codec_require(codec, hover->text < report->hover_texts.count);
    code_array(codec, &report->inlay_hints, code_inlay_hint);
    code_array(codec, &report->regions, code_region);
    code_array(codec, &report->branches, code_region);
}

static void code_graph(struct codec *codec, struct report *report) {
    code_array(codec, &report->nodes, code_node);
    code_array(codec, &report->edges, code_edge);
    array_each (edge, &report->edges)
        codec_require(codec, edge->caller < report->nodes.count && edge->callee < report->nodes.count);
}

static void code_target(struct codec *codec, struct report_target *target) {
    code_number(codec, &target->dialect, DIALECT_COUNT - 1);
    code_number(codec, &target->pass, PASS_COUNT - 1);
    code_string(codec, &target->architecture);
}

static void code_report(struct codec *codec, struct report *report) {
    code_strings(codec, &report->files);
    codec->context = report;
    codec_require(codec, report->files.count > SUBJECT_FILE);
    code_strings(codec, &report->dependencies);
    code_strings(codec, &report->sought);
    code_optional_string(codec, &report->build);
    code_optional_string(codec, &report->standard);
    code_array(codec, &report->targets, code_target);
    code_flag(codec, &report->used_stand_ins);
    code_flag(codec, &report->is_guessed);
    code_flag(codec, &report->is_saved);
    code_flag(codec, &report->is_preliminary);
    code_flag(codec, &report->is_sketch);
    code_offset(codec, &report->parse_errors);
    code_offset(codec, &report->damage.loose_errors);
    code_array(codec, &report->damage.bodies, code_span);
    code_flag(codec, &report->lacks_targets);
    code_summary(codec, &report->summary);
    code_tally(codec, &report->tally);
    code_array(codec, &report->findings, code_finding);
    code_editor_detail(codec, report);
    code_graph(codec, report);
}

/* Returns where the message starts, for `end_message`. */
static size_t begin_message(struct buffer *out, enum wire_kind kind) {
    struct wire_header header = {.kind = kind};
    buffer_add(out, &header, sizeof header);
    return out->length - sizeof header;
}

static void end_message(struct buffer *out, size_t start) {
    size_t size = out->length - start - sizeof(struct wire_header);
    uint32_t length = size > UINT32_MAX ? UINT32_MAX : (uint32_t)size;
    memcpy(out->bytes + start + offsetof(struct wire_header, length), &length, sizeof length);
}

void wire_write_job(struct buffer *out, const struct job *job) {
    size_t start = begin_message(out, WIRE_JOB);
    struct job copy = *job;
    code_job(&(struct codec){.out = out}, &copy);
    end_message(out, start);
}

void wire_write_compiling_headers(struct buffer *out) { begin_message(out, WIRE_COMPILING_HEADERS); }

void wire_write_report(struct buffer *out, const struct report *report) {
    size_t start = begin_message(out, WIRE_REPORT);
    struct report copy = *report;
    code_report(&(struct codec){.out = out}, &copy);
    end_message(out, start);
}

struct text wire_payload(const struct buffer *message) {
    return (struct text){message->bytes + sizeof(struct wire_header), message->length - sizeof(struct wire_header)};
}

bool wire_read_job(struct arena *arena, struct text payload, struct job *job) {
    struct codec codec = {.rest = payload, .arena = arena};
    *job = (struct job){0};
    code_job(&codec, job);
    return !codec.failed && codec.rest.length == 0;
}

struct job *wire_copy_job(struct arena *arena, struct job job) {
    struct job *copy = arena_new(arena, struct job);
    *copy = job;
    code_job(&(struct codec){.is_copying = true, .arena = arena}, copy);
    return copy;
}

uint64_t wire_hash_request(uint64_t seed, struct analysis_request request) {
    struct buffer bytes = {0};
    code_request(&(struct codec){.out = &bytes}, &request);
    uint64_t hash = hash_bytes(seed, bytes.bytes, bytes.length);
    buffer_release(&bytes);
    return hash;
}

struct text wire_summary_of(struct arena *arena, const struct report *report) {
    struct buffer bytes = {0};
    struct report part = {
        .files = report->files, .build = report->build, .summary = report->summary, .findings = report->findings};
    code_report(&(struct codec){.out = &bytes}, &part);
    size_t length = bytes.length;
    return (struct text){buffer_finish(&bytes, arena), length};
}

struct report *wire_read_report(struct text payload) {
    struct report *report = must_calloc(sizeof *report);
    payload.bytes = arena_copy(&report->arena, payload.bytes, payload.length);
    struct codec codec = {.rest = payload, .arena = &report->arena};
    code_report(&codec, report);
    if (!codec.failed && codec.rest.length == 0) return report;
    report_free(report);
    return NULL;
}
