#include "server/workers/wire.h"

#include "analysis/diagnostics/rules/table.h"
#include "analysis/report/finding_codec.h"
#include "analysis/report/porting.h"
#include "analysis/semantics/memory/memory.h"
#include "support/codec.h"
#include "support/hash.h"

static void code_space(struct codec *codec, enum execution_space *space) { code_number(codec, space, SPACE_KERNEL); }

static void code_rule(struct codec *codec, const struct rule **rule) {
    const char *name = *rule ? (*rule)->name : NULL;
    code_string(codec, &name);
    if (!codec->out && name) *rule = rule_named(name);
    codec_require(codec, *rule != NULL);
}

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
    code_flag(codec, &stated->is_own);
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

static void code_script_place(struct codec *codec, struct script_place *place) {
    code_optional_string(codec, &place->path);
    code_offset(codec, &place->line);
}

static void code_absence(struct codec *codec, struct absence *absence) {
    code_number(codec, &absence->kind, ABSENT_GENERATED);
    code_string(codec, &absence->name);
    code_script_place(codec, &absence->place);
}

static void code_uncertain_macro(struct codec *codec, struct uncertain_macro *macro) {
    code_string(codec, &macro->name);
    code_script_place(codec, &macro->place);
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
    code_strings(codec, &request->overrides.device_memory);
    code_array(codec, &request->unsaved, code_unsaved_file);
    code_array(codec, &request->rule_settings, code_rule_setting);
    code_strings(codec, &request->project_folders);
    code_strings(codec, &request->library_folders);
    code_strings(codec, &request->header_roots);
    code_array(codec, &request->script_gaps.absences, code_absence);
    code_array(codec, &request->script_gaps.uncertain_macros, code_uncertain_macro);
    code_optional_string(codec, &request->script_gaps.limit);
    code_flag(codec, &request->show_compiler_errors);
    code_number(codec, &request->detail, DETAIL_GRAPH);
    code_number(codec, &request->scope, SCOPE_SKETCH);
    code_offset(codec, &request->cache_megabytes);
    code_offset(codec, &request->shared_directives);
    code_optional_string(codec, &request->port.name);
    code_optional_string(codec, &request->port.path);
    code_strings(codec, &request->port.link_names);
    code_offset(codec, &request->port.offset);
    code_strings(codec, &request->port.plain_files);
    code_flag(codec, &request->wants_summary);
    code_flag(codec, &request->wants_fixes);
}

static void code_job(struct codec *codec, struct job *job) {
    code_number(codec, &job->kind, JOB_LINK);
    code_request(codec, &job->request);
    code_optional_string(codec, &job->check.summaries_folder);
    code_flag(codec, &job->check.saves_summary);
    code_flag(codec, &job->check.keeps_dependencies);
    code_flag(codec, &job->check.keeps_graph);
    code_text(codec, &job->link.own_report);
    code_array(codec, &job->link.other_sources, code_program_source);
    code_flag(codec, &job->is_background);
    code_flag(codec, &job->avoids_cache);
}

static void code_site(struct codec *codec, struct site *site) {
    code_span(codec, &site->span);
    code_span(codec, &site->lead);
}

static void code_symbol(struct codec *codec, struct symbol *symbol) {
    code_optional_string(codec, &symbol->link_name);
    code_string(codec, &symbol->name);
    code_site(codec, &symbol->site);
    code_space(codec, &symbol->space);
    code_flag(codec, &symbol->is_method);
    code_flag(codec, &symbol->has_host_code);
    code_flag(codec, &symbol->has_device_code);
    code_flag(codec, &symbol->has_host_stub);
    code_flag(codec, &symbol->is_sole);
    code_flag(codec, &symbol->is_droppable);
    code_flag(codec, &symbol->is_named);
    code_offset(codec, &symbol->variant);
    code_number(codec, &symbol->memory, IN_MANAGED_MEMORY);
    code_offset(codec, &symbol->bytes);
    code_flag(codec, &symbol->is_used_on_host);
}

static void code_linked_architecture(struct codec *codec, struct linked_architecture *architecture) {
    code_string(codec, &architecture->name);
    code_offset(codec, &architecture->variant);
}

static void code_symbol_index(struct codec *codec, uint32_t *index) {
    code_offset(codec, index);
    codec_require(codec, *index < ((const struct report *)codec->context)->summary.symbols.count);
}

static void code_symbol_use(struct codec *codec, struct symbol_use *use) {
    code_symbol_index(codec, &use->user);
    code_symbol_index(codec, &use->used);
    code_site(codec, &use->site);
    code_flag(codec, &use->is_on_device);
}

static void code_dropped_call(struct codec *codec, struct dropped_call *call) {
    code_symbol_index(codec, &call->caller);
    code_site(codec, &call->site);
    code_string(codec, &call->callee);
}

static void code_private_variable(struct codec *codec, struct private_variable *variable) {
    code_string(codec, &variable->name);
    code_span(codec, &variable->declaration);
    code_flag(codec, &variable->has_initializer);
    code_site(codec, &variable->first_write);
    code_site(codec, &variable->first_read);
}

static void code_port(struct codec *codec, struct pointer_port *port) {
    code_optional_string(codec, &port->link_name);
    code_offset(codec, &port->input);
    code_key(codec, &port->path);
    code_number(codec, &port->kind, PORT_OF_VARIABLE);
}

static void code_supply(struct codec *codec, struct supply *supply) {
    code_port(codec, &supply->port);
    code_number(codec, &supply->kind, MEMORY_ELSEWHERE);
    code_string(codec, &supply->words);
    code_span(codec, &supply->span);
}

static void code_demand(struct codec *codec, struct demand *demand) {
    code_port(codec, &demand->port);
    code_number(codec, &demand->need, NEED_COUNT - 1);
    code_rule(codec, &demand->rule);
    code_string(codec, &demand->words);
    code_string(codec, &demand->advice);
    code_span(codec, &demand->span);
    code_site(codec, &demand->capture);
    code_string(codec, &demand->capture_subject);
}

static void code_port_supply(struct codec *codec, struct port_supply *each) {
    code_port(codec, &each->port);
    code_supply(codec, &each->supply);
}

static void code_port_demand(struct codec *codec, struct port_demand *each) {
    code_port(codec, &each->port);
    code_demand(codec, &each->demand);
}

static void code_handover(struct codec *codec, struct handover *handover) {
    code_site(codec, &handover->site);
    code_string(codec, &handover->subject);
    code_supply(codec, &handover->supply);
    code_demand(codec, &handover->demand);
    code_flag(codec, &handover->is_bound);
    code_flag(codec, &handover->is_buffer);
}

static void code_class_taker(struct codec *codec, struct class_taker *taker) {
    code_string(codec, &taker->link_name);
    code_offset(codec, &taker->class);
}

static void code_summary(struct codec *codec, struct unit_summary *summary) {
    code_flag(codec, &summary->is_whole);
    code_flag(codec, &summary->is_relocatable);
    code_flag(codec, &summary->is_plain_cpp);
    code_flag(codec, &summary->may_register_memory);
    code_array(codec, &summary->architectures, code_linked_architecture);
    code_array(codec, &summary->symbols, code_symbol);
    code_array(codec, &summary->uses, code_symbol_use);
    code_array(codec, &summary->dropped_calls, code_dropped_call);
    code_array(codec, &summary->private_variables, code_private_variable);
    code_array(codec, &summary->supplies, code_port_supply);
    code_array(codec, &summary->demands, code_port_demand);
    code_array(codec, &summary->handovers, code_handover);
    code_array(codec, &summary->class_takers, code_class_taker);
}

static void code_device_template(struct codec *codec, struct device_template *each) {
    code_string(codec, &each->name);
    code_span(codec, &each->span);
    code_flag(codec, &each->is_kernel);
    code_flag(codec, &each->is_instantiated);
}

static void code_tally(struct codec *codec, struct tally *tally) {
    code_array(codec, &tally->kernels, code_key);
    code_array(codec, &tally->templates, code_device_template);
}

static void code_finding(struct codec *codec, struct finding *finding) {
    code_rule(codec, &finding->rule);
    code_finding_fields(codec, finding);
}

static void code_hover(struct codec *codec, struct hover *hover) {
    code_offset(codec, &hover->begin);
    code_offset(codec, &hover->end);
    code_offset(codec, &hover->text);
    code_key(codec, &hover->function);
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

static void code_editor_detail(struct codec *codec, struct report *report) {
    code_array(codec, &report->hovers, code_hover);
    code_strings(codec, &report->hover_texts);
    array_each (hover, &report->hovers) codec_require(codec, hover->text < report->hover_texts.count);
    code_array(codec, &report->inlay_hints, code_inlay_hint);
    code_array(codec, &report->port_sites, code_port_site);
    code_porting(codec, &report->porting);
    code_array(codec, &report->regions, code_region);
    code_array(codec, &report->branches, code_region);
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
    code_call_graph(codec, &report->graph);
    code_array(codec, &report->used_ignores, code_span);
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
