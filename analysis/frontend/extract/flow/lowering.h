/* From one body's cursors to its flow. Shared by the files that each know a part of C++.
 *
 * The C API does not say which expressions are read, so the consumer does: it asks for a value or for an address. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_FLOW_LOWERING_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_FLOW_LOWERING_H

#include "analysis/frontend/extract/call_shape.h"

typedef ARRAY(uint64_t) slot_list;

/* The pointers that a type holds by value. */
struct layout {
    slot_list pointers, virtual_tables;
    enum memory_role role;
    bool is_untracked; /* it has too many */
};

struct placed_step {
    struct flow_step step;
    CXCursor cursor; /* where it is; finding that is slow, so it is left for the steps that are kept */
};

struct lowering {
    struct extractor *extractor;
    struct function *function;
    CXCursor definition;
    const struct lambda *lambda; /* if the function is one's */
    struct arena arena;
    ARRAY(struct placed_step) steps;
    slot_list slots;
    struct map locals, slot_ranges;
    step_number this_variable, result_variable;
    ARRAY(struct placed_step) names; /* in the statement so far */
    cursor_list to_destroy;          /* the locals in scope that hold pointers */
    bool wants_names;
    unsigned depth;
    bool is_too_deep;
};

/* steps.c. Those that take an address add nothing if it is 0. */

step_number emit(struct lowering *lowering, struct flow_step step, CXCursor cursor);
step_number emit_plain(struct lowering *lowering, enum step_kind kind);
/* A step that needs only an address. */
step_number emit_on(struct lowering *lowering, enum step_kind kind, step_number from);
step_number emit_member(struct lowering *lowering, step_number object, uint64_t key);
step_number emit_offset(struct lowering *lowering, step_number pointer, CXType element);
void emit_store(struct lowering *lowering, step_number target, step_number value);
/* Or in other memory that the function made itself, and so can always use. */
bool is_in_variable(const struct lowering *lowering, step_number address);
void emit_touch(struct lowering *lowering, step_number address, enum touch touch, CXCursor expression);
/* Hover is told of the pointer once its statement is over, so that `cudaMalloc(&p)` shows the new memory. */
void note_name(struct lowering *lowering, step_number variable, CXCursor name);
void emit_names(struct lowering *lowering);
struct slot_range range_of_slots(struct lowering *lowering, const struct layout *layout, bool with_tables);
/* False if the code is nested too deeply to go on. Otherwise `leave` must follow. */
bool enter(struct lowering *lowering);
void leave(struct lowering *lowering);
/* In the facts' arena, without the steps that nothing needs. */
const struct flow *finish_flow(struct lowering *lowering);

/* layouts.c */

const struct layout *layout_of(struct extractor *extractor, CXType type);
static inline bool has_slots(const struct layout *layout) {
    return layout->pointers.count || layout->virtual_tables.count || layout->is_untracked;
}
/* Whether a member that holds pointers has a copy constructor of its own. */
bool is_copied_by_members_code(struct extractor *extractor, CXType type);
uint64_t member_key(CXCursor field);
bool is_in_virtual_base(struct extractor *extractor, CXType object, CXType part);
/* libclang gives a parameter that is written as an array, and what is deduced from one, the array's type. */
bool is_pointer_variable(CXCursor declaration);
bool may_be_pointer(CXType type);
/* The side of a container's elements, as ROLE_HOST_SPACE or ROLE_DEVICE_SPACE; another role if it is neither. */
enum memory_role space_of_elements(struct extractor *extractor, CXType container, CXCursor accessor);

/* expressions.c */

/* The pointer that the expression gives; 0 if it is no pointer. */
step_number lower_value(struct lowering *lowering, CXCursor expression);
/* Of the object that it names, or else of a temporary that holds its value. */
step_number lower_address(struct lowering *lowering, CXCursor expression);
void lower_discarded(struct lowering *lowering, CXCursor expression);
/* Without the parentheses, conversions and casts around it. */
CXCursor innermost(CXCursor expression);
/* Whatever it does, it may do to its operands. */
step_number lower_unknown(struct lowering *lowering, CXCursor expression);
bool gives_reference(CXCursor call);
/* Of a pointer; any other expression's own type. */
CXType pointee_of(CXCursor pointer);

/* variables.c */

step_number declare_variable(struct lowering *lowering, CXCursor declaration, struct flow_step step);
step_number address_of_variable(struct lowering *lowering, CXCursor declaration, CXCursor name);
step_number this_pointer(struct lowering *lowering);
/* `object` is null for an implicit `this`. */
step_number address_of_object(struct lowering *lowering, CXCursor object);
/* The expression before the `.` or `->`; null for an implicit `this`. */
CXCursor object_of(CXCursor member);
step_number address_of_member(struct lowering *lowering, CXCursor member);
/* The member itself, even if it is a reference. */
step_number address_of_field(struct lowering *lowering, step_number object, CXCursor field);
void lower_closure(struct lowering *lowering, step_number closure, CXCursor expression);

/* objects.c */

void initialize(struct lowering *lowering, step_number target, CXType type, CXCursor expression);
void initialize_variable(struct lowering *lowering, step_number variable, CXCursor declaration);
void copy_object(struct lowering *lowering, step_number target, step_number source, CXType type, CXCursor expression);
void lower_member_initializers(struct lowering *lowering);
/* Of the locals in `to_destroy` from that index on. */
void lower_destructions(struct lowering *lowering, size_t first);
step_number lower_new(struct lowering *lowering, CXCursor expression);

/* calls.c */

/* The pointer or the reference that it gives. An object is made at `result`. */
step_number lower_call(struct lowering *lowering, CXCursor expression, step_number result);
/* As `lower_call`, with no regard for what libraries are known to do, and with the object's address given. */
step_number lower_plain_call(struct lowering *lowering, const struct call_shape *call, step_number object,
                             step_number result);
/* The same for a free function, some of whose arguments have been lowered: one bit for each. */
step_number lower_rest_of_call(struct lowering *lowering, const struct call_shape *call, uint32_t lowered,
                               step_number result);
struct call_shape call_shape_of(struct lowering *lowering, CXCursor expression);
/* Null for an implicit `this`, and if it has none. */
CXCursor object_of_call(const struct call_shape *call);
/* NULL if it is trivial, or called through a pointer. */
const struct function *function_called(struct lowering *lowering, const struct call_shape *call);
static inline bool has_memory_role(const struct function *function) {
    return function && function->library & LIBRARY_HAS_MEMORY_ROLE;
}
/* Compile-time arithmetic on types with no pointers, of which some libraries have tens of thousands. */
bool is_beside_pointers(struct extractor *extractor, CXCursor declaration, const struct function *function);

/* library_calls.c */

/* False if the call is none of a container's, a wrapped pointer's or an algorithm's. */
bool lower_library_call(struct lowering *lowering, const struct call_shape *call, step_number result,
                        step_number *given);
/* Whether it is a `std::unique_ptr` with the usual deleter. */
bool deletes_its_pointee(struct lowering *lowering, CXType type);
/* What a pointer, an array, a container or a wrapped pointer points to or holds. */
step_number lower_elements(struct lowering *lowering, CXCursor expression);

/* statements.c */

void lower_statement(struct lowering *lowering, CXCursor statement);
/* Opens a STEP_IF. */
void lower_condition(struct lowering *lowering, CXCursor condition);

#endif
