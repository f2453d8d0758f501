#include "analysis/ir/address_flow.h"

/* What is known of one operation's value. For a variable or a temporary, it is about what that holds. */
struct trace {
    value_id origin;      /* the operation that names the variable or function which it comes from; or 0 */
    value_id alternative; /* of an origin: the one that the other arm of a conditional expression gives; or 0 */
    bool is_indirect;     /* it has been in a local variable on its way */
    bool is_read;         /* something uses it, other than to write through it */
};

static void find_reads(const struct body *body, struct trace *traces) {
    for (value_id number = (value_id)body->operations.count; number > 0; number--) {
        const struct operation *operation = operation_at(body, number);
        enum opcode opcode = operation->opcode;
        bool writes = opcode == OP_STORE || opcode == OP_COPY || operation->touch == TOUCH_WRITE;
        bool loads_variable = opcode == OP_LOAD && declares_variable(operation_at(body, operation->a)->opcode);
        if (loads_variable || opcode == OP_MEMBER || opcode == OP_OFFSET)
            traces[operation->a].is_read |= traces[number].is_read;
        else if (!writes && opcode != OP_NAME)
            traces[operation->a].is_read = true;
        traces[operation->b].is_read = true;
    }
}

static struct reference_facts *reference_at(struct function *function, const struct body *body, value_id origin) {
    return &function->uses.items[operation_at(body, origin)->use - 1].reference;
}

static void trace_store(struct function *function, const struct body *body, struct trace *traces,
                        const struct operation *store) {
    struct trace *target = &traces[store->a], value = traces[store->b];
    enum opcode opcode = store->a ? operation_at(body, store->a)->opcode : OP_UNKNOWN;
    if (opcode == OP_TEMPORARY && value.origin) {
        /* A conditional expression stores each of its arms in one temporary. */
        value_id last = value.origin;
        while (traces[last].alternative) last = traces[last].alternative;
        if (target->origin < last) traces[last].alternative = target->origin;
        *target = (struct trace){value.origin, .is_indirect = value.is_indirect};
    } else if (declares_variable(opcode)) {
        bool is_address =
            value.origin && !value.is_indirect && reference_at(function, body, value.origin)->access == ACCESS_ADDRESS;
        target->origin = is_address ? value.origin : 0;
        target->is_indirect = true;
        for (value_id origin = target->origin; origin && opcode == OP_LOCAL; origin = traces[origin].alternative)
            reference_at(function, body, origin)->is_unread = !target->is_read;
    }
}

static void trace_call(struct function *function, const struct body *body, struct trace *traces,
                       const struct operation *call) {
    for (uint32_t input = 0; input < call->argument_count; input++) {
        value_id value = (call - call->argument_count + input)->a;
        for (value_id origin = traces[value].origin; origin && call->use; origin = traces[origin].alternative) {
            struct reference_facts *reference = reference_at(function, body, origin);
            if (reference->is_launch_argument) continue;
            reference->receiver = function->uses.items[call->use - 1].target;
            reference->is_launch_argument = call->opcode == OP_LAUNCH;
            if (!traces[value].is_indirect && input >= INPUT_FIRST_PARAMETER)
                reference->received_as = parameter_at(input - INPUT_FIRST_PARAMETER);
        }
    }
}

/* Whatever is given a variable's own address may change what the variable holds. */
static void forget_escaping_variables(const struct body *body, struct trace *traces,
                                      const struct operation *operation) {
    bool is_access = operation->opcode == OP_LOAD || operation->opcode == OP_STORE || operation->opcode == OP_NAME;
    const value_id operands[] = {is_access ? 0 : operation->a, operation->b};
    for (size_t index = 0; index < COUNT_OF(operands); index++)
        if (operands[index] && declares_variable(operation_at(body, operands[index])->opcode))
            traces[operands[index]].origin = 0;
}

void trace_addresses(struct arena *scratch, struct function *function, const struct body *body) {
    struct trace *traces = arena_alloc(scratch, (body->operations.count + 1) * sizeof *traces);
    find_reads(body, traces);
    for (value_id number = 1; number <= body->operations.count; number++) {
        const struct operation *operation = operation_at(body, number);
        forget_escaping_variables(body, traces, operation);
        switch (operation->opcode) {
        case OP_PARAMETER:
            if (operation->key >= INPUT_FIRST_PARAMETER && !traces[number].is_read)
                function->unread_parameters |= parameter_at(operation->key - INPUT_FIRST_PARAMETER);
            break;
        case OP_GLOBAL:
        case OP_FUNCTION: traces[number].origin = operation->use ? number : 0; break;
        case OP_MEMBER:
        case OP_OFFSET:
        case OP_CONVERT:
        case OP_LOAD:
            /* What is loaded through a local pointer is no longer the address. */
            if (operation->opcode == OP_LOAD && operation->may_fault && traces[operation->a].is_indirect) break;
            traces[number].origin = traces[operation->a].origin;
            traces[number].is_indirect = traces[operation->a].is_indirect;
            break;
        case OP_STORE: trace_store(function, body, traces, operation); break;
        case OP_CALL:
        case OP_LAUNCH: trace_call(function, body, traces, operation); break;
        default: break;
        }
    }
}
