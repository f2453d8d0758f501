#include "server/workers/wire_parts.h"

#include "analysis/diagnostics/rules/table.h"
#include "analysis/semantics/memory/memory.h"

void code_space(struct codec *codec, enum execution_space *space) { code_number(codec, space, SPACE_KERNEL); }

void code_rule(struct codec *codec, const struct rule **rule) {
    const char *name = *rule ? (*rule)->name : NULL;
    code_string(codec, &name);
    if (!codec->out && name) *rule = rule_named(name);
    codec_require(codec, *rule != NULL);
}

static void code_site(struct codec *codec, struct site *site) {
    code_span(codec, &site->span);
    code_span(codec, &site->lead);
}

static void code_symbol(struct codec *codec, struct symbol *symbol) {
    code_optional_string(codec, &symbol->link_name);
    code_string(codec, &symbol->name);
    code_site(codec, &symbol->site);
    code_offset(codec, &symbol->line);
    code_space(codec, &symbol->space);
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
}

void code_summary(struct codec *codec, struct unit_summary *summary) {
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
}

static void code_key(struct codec *codec, uint64_t *key) {
    const uint64_t *read = code_block(codec, key, sizeof *key);
    if (read) *key = *read;
}

static void code_device_template(struct codec *codec, struct device_template *each) {
    code_string(codec, &each->name);
    code_span(codec, &each->span);
    code_flag(codec, &each->is_kernel);
    code_flag(codec, &each->is_instantiated);
}

void code_tally(struct codec *codec, struct tally *tally) {
    code_array(codec, &tally->kernels, code_key);
    code_array(codec, &tally->templates, code_device_template);
}
