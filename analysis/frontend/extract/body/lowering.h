/* The lowering of one body from cursors to operations, as it is shared by the files that each know a part of C++.
 *
 * libclang's C API does not say which expressions are read, so the consumer does: it asks for a value or an address. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_BODY_LOWERING_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_BODY_LOWERING_H

#include "analysis/frontend/extract/call_shape.h"
#include "analysis/frontend/extract/statement_tree.h"

typedef ARRAY(uint64_t) slot_list;

/* What a library's class holds: one part of a tuple, the value of an optional, or all the elements of a container. */
struct part {
    CXType type;
    uint64_t key;
};

typedef ARRAY(struct part) part_list;

/* The pointers that a type holds by value. */
struct layout {
    slot_list pointers, virtual_tables;
    enum memory_role role;
    part_list parts;
    fact_key class;          /* only if it has named pointers */
    bool is_untracked;       /* it has too many, or contains itself */
    bool has_named_pointers; /* some are members of a class that is no tuple */
};

/* To find a cursor's place is slow, so that is left until it is known which operations are kept. */
struct pending_operation {
    struct operation operation;
    CXCursor cursor;
};

typedef ARRAY(struct pending_operation) argument_list;

struct lowering {
    struct extractor *extractor;
    const struct walked_body *walked;
    struct function *function;
    const struct lambda *lambda; /* NULL unless the function is a lambda's */
    struct arena arena;
    ARRAY(struct pending_operation) operations;
    slot_list slots;
    ARRAY(struct named_pointer) named_pointers;
    struct map pointer_numbers;           /* of those, by key */
    struct map overwritten;               /* the layouts whose members have been marked */
    struct map locals, slot_ranges, uses; /* the first and the last are by node */
    bool *is_use_claimed;                 /* by the use's number: an operation carries it out */
    value_id this_variable, result_variable;
    ARRAY(struct pending_operation) names; /* those of the current statement */
    cursor_list to_destroy;                /* the locals of class type that are in scope */
    bool wants_names;
    unsigned depth;
    bool is_too_deep;
};

/* operations.c. A function that reads or offsets an address adds nothing if that is 0, and returns 0. */

/* The cursor gives the operation its place, and may be null. */
value_id emit_at(struct lowering *lowering, struct operation operation, CXCursor cursor);
value_id emit_unplaced(struct lowering *lowering, struct operation operation);
value_id emit(struct lowering *lowering, enum opcode opcode, value_id operand);
/* Returns an operation whose value has that type. */
struct operation typed(enum opcode opcode, CXType type);
value_id emit_typed(struct lowering *lowering, enum opcode opcode, CXType type, value_id a, value_id b);
value_id emit_constant(struct lowering *lowering, CXType type, int64_t constant);
value_id emit_index(struct lowering *lowering, size_t index);
/* The zero of a pointer type is the null pointer. */
value_id emit_zero(struct lowering *lowering, CXType type);
value_id emit_conversion(struct lowering *lowering, value_id value, CXType type);
value_id emit_member(struct lowering *lowering, value_id object, uint64_t key);
value_id emit_offset(struct lowering *lowering, value_id pointer, value_id index, CXType element);
/* These load and store a pointer on the lowering's own behalf, so they never fault. */
value_id emit_load(struct lowering *lowering, value_id address);
void emit_store(struct lowering *lowering, value_id target, value_id value);
/* Adds a load, a store or a copy by which the expression accesses the memory at `address`. */
value_id emit_access(struct lowering *lowering, struct operation access, value_id address, CXCursor expression);
void emit_touch(struct lowering *lowering, value_id address, enum touch touch, CXCursor expression);
void emit_forget(struct lowering *lowering, value_id address);
/* Whether the address is in a variable, or in other memory that the function made and so can always use. */
bool is_in_own_memory(const struct lowering *lowering, value_id address);
static inline struct pending_operation *emitted(const struct lowering *lowering, value_id number) {
    return &lowering->operations.items[number - 1];
}
/* Returns the number of the use that the walk listed for this cursor, or 0. An operation must carry that use out. */
uint32_t claim_use(struct lowering *lowering, CXCursor cursor);
/* Hover is told of the pointer once its statement is over, so that `cudaMalloc(&p)` shows the new memory. */
void note_name(struct lowering *lowering, value_id variable, CXCursor name);
void emit_names(struct lowering *lowering);
struct slot_range range_of_slots(struct lowering *lowering, const struct layout *layout, bool with_tables);
/* Returns false if the code is nested too deeply to go on. Otherwise `leave` must follow. */
bool enter(struct lowering *lowering);
void leave(struct lowering *lowering);
/* Returns the body in that arena, without the operations that nothing needs. */
const struct body *finish_body(struct lowering *lowering, struct arena *arena);

/* layouts.c */

const struct layout *layout_of(struct extractor *extractor, CXType type);
static inline bool has_slots(const struct layout *layout) {
    return layout->pointers.count || layout->virtual_tables.count || layout->is_untracked;
}
static inline enum memory_role role_of(struct lowering *lowering, CXType type) {
    return type.kind == CXType_Record ? layout_of(lowering->extractor, type)->role : ROLE_NONE;
}
static inline bool is_tensor(struct lowering *lowering, CXCursor name) {
    return role_of(lowering, without_reference(canonical_type_of(name))) == ROLE_TENSOR;
}
/* Whether a member that holds pointers has a copy constructor of its own. */
bool is_copied_by_members_code(struct extractor *extractor, CXType type);
/* Whether the type itself has one, or such a member. */
bool has_own_copy(struct extractor *extractor, CXType type);
/* Returns the OP_MEMBER of a field, without its operand. */
struct operation member_operation(struct extractor *extractor, CXCursor field);
bool is_in_virtual_base(struct extractor *extractor, CXType object, CXType part);
/* libclang gives a parameter that is written as an array, and what is deduced from one, the array's type. */
bool is_pointer_variable(CXCursor declaration);
bool may_be_pointer(CXType type);
/* A pointer to an incomplete class is a handle, as a stream is. */
bool is_handle_or_code(CXType pointer);
/* Returns ROLE_HOST_SPACE or ROLE_DEVICE_SPACE for a container's elements, or another role if they are in neither. */
enum memory_role space_of_elements(struct extractor *extractor, CXType container, CXCursor accessor);

/* named_pointers.c */

/* Returns the member's or the variable's number among the body's named pointers, or 0 if it is none. */
uint32_t number_named_pointer(struct lowering *lowering, CXCursor declaration);
/* These say that the body may store anything to the member, or to any member inside the type. */
void overwrite_member(struct lowering *lowering, CXCursor field);
void overwrite_members(struct lowering *lowering, CXType type);
/* The cast makes an object of one type look like one of the other. */
void note_reinterpretation(struct lowering *lowering, CXCursor cast, CXType from, CXType to);
/* A library's code makes an object of the type from that many arguments. */
void note_forwarded_construction(struct lowering *lowering, CXType type, size_t argument_count);

/* expressions.c */

typedef value_id lower_function(struct lowering *lowering, CXCursor expression);

/* Returns the expression's value. That of an array, a function or an object of a class is its address. */
value_id lower_value(struct lowering *lowering, CXCursor expression);
/* Returns the address of the object that the expression names, or else of a temporary that holds its value. */
value_id lower_address(struct lowering *lowering, CXCursor expression);
void lower_discarded(struct lowering *lowering, CXCursor expression);
/* Lowers a construct that is not understood, which may do anything to its operands. */
value_id lower_unknown(struct lowering *lowering, CXCursor expression);
/* Returns the expression without the parentheses, conversions and casts around it. */
CXCursor innermost(CXCursor expression);
/* A default argument has no operands, and only a constant one can be seen. */
static inline bool is_default_argument(CXCursor expression) {
    return expression.kind == CXCursor_UnexposedExpr && is_null(first_child(expression));
}
bool gives_reference(CXCursor call);
/* Returns the expression's type before any implicit conversion. */
static inline CXType written_type(CXCursor expression) { return canonical_type_of(strip_expression(expression)); }
/* Returns the expression's own type if it is no pointer. */
CXType pointee_of(CXCursor pointer);

enum { MOST_OPERANDS = 3 };

struct operands {
    CXCursor items[MOST_OPERANDS];
    size_t count;
};

struct operands operands_of(CXCursor expression);

/* operators.c */

/* These return false if the expression is no operator that names an object, or none that computes a value. */
bool lower_object_operator(struct lowering *lowering, CXCursor expression, value_id *address);
bool lower_value_operator(struct lowering *lowering, CXCursor expression, value_id *value);
/* `lower` lowers each arm of the conditional expression. */
value_id lower_choice(struct lowering *lowering, CXCursor choice, lower_function *lower);

/* variables.c */

/* libclang exposes neither a structured binding nor its names. */
static inline bool is_binding(CXCursor declaration) { return declaration.kind == CXCursor_UnexposedDecl; }
value_id declare_variable(struct lowering *lowering, CXCursor declaration, struct operation operation);
/* Returns 0 unless the function that is being lowered declares the variable. */
value_id own_variable_of(const struct lowering *lowering, CXCursor declaration);
value_id address_of_variable(struct lowering *lowering, CXCursor declaration, CXCursor name);
value_id this_pointer(struct lowering *lowering);
/* `object` is null for an implicit `this`. */
value_id address_of_object(struct lowering *lowering, CXCursor object);
/* Returns the expression before the `.` or `->`, which is null for an implicit `this`. */
CXCursor object_of(CXCursor member);
value_id address_of_member(struct lowering *lowering, CXCursor member);
/* Returns the address of the member itself, even if it is a reference. */
value_id address_of_field(struct lowering *lowering, value_id object, CXCursor field);
void lower_closure(struct lowering *lowering, value_id closure, CXCursor expression);

/* builtins.c */

/* Returns 0 unless the expression reads `threadIdx.x` or its like. */
value_id lower_coordinate(struct lowering *lowering, CXCursor expression);
/* Whether the expression is a default argument, and the callee's parameter at that position has a null pointer. */
bool defaults_to_null(CXCursor callee, int position, CXCursor expression);

/* objects.c */

bool is_built_by_constructor(struct extractor *extractor, CXType type);
void initialize(struct lowering *lowering, value_id target, CXType type, CXCursor expression);
void initialize_variable(struct lowering *lowering, value_id variable, CXCursor declaration);
/* The type may also be a scalar's. */
void copy_object(struct lowering *lowering, value_id target, value_id source, CXType type, CXCursor expression);
void lower_member_initializers(struct lowering *lowering);
/* Destroys the locals in `to_destroy` from that index on, or the last 64 of them. */
void lower_destructions(struct lowering *lowering, size_t first);
value_id lower_new(struct lowering *lowering, CXCursor expression);

/* calls.c */

struct call_shape call_shape_of(struct lowering *lowering, CXCursor expression);
/* These count only the written arguments, without a method's object. */
static inline int parameter_count(const struct call_shape *call) {
    return call->argument_count - call->first_parameter;
}
static inline CXCursor argument_at(const struct call_shape *call, int index) {
    return clang_Cursor_getArgument(call->cursor, (unsigned)(call->first_parameter + index));
}
/* Returns the call's value, or the address that it refers to. An object of a class is made at `result`. */
value_id lower_call(struct lowering *lowering, CXCursor expression, value_id result);
/* Does the same with no regard for what libraries are known to do, and with the object's address given. */
value_id lower_plain_call(struct lowering *lowering, const struct call_shape *call, value_id object, value_id result);
/* Does the same for a free function. `lowered` has a bit for each argument that has been lowered already. */
value_id lower_rest_of_call(struct lowering *lowering, const struct call_shape *call, uint32_t lowered,
                            value_id result);
/* Calls the constructor or destructor that the use names, or an unknown one if the use is 0. */
void emit_implicit_call(struct lowering *lowering, uint32_t use, value_id object, CXType type, CXCursor cursor);
/* Adds the calls among these uses that no operation carries out, such as a temporary's destructor, with no arguments.
 */
void emit_unclaimed_calls(struct lowering *lowering, size_t first_use, size_t end_use);
/* These make the arguments of a call that is not written, and add it. */
struct operation describe_argument(struct lowering *lowering, enum argument_mode mode, value_id address,
                                   CXType pointee);
struct pending_operation describe_result(struct lowering *lowering, const struct call_shape *call, value_id result);
value_id emit_with_arguments(struct lowering *lowering, struct operation call, const argument_list *arguments,
                             CXCursor cursor);
/* Returns a null cursor for an implicit `this`, and if the call has no object. */
CXCursor object_of_call(const struct call_shape *call);
/* Returns NULL if the callee is trivial, or is called through a pointer. */
const struct function *function_called(struct lowering *lowering, const struct call_shape *call);
static inline bool has_memory_role(const struct function *function) {
    return function && function->library & LIBRARY_HAS_MEMORY_ROLE;
}
/* Whether it is compile-time arithmetic on types with no pointers. Some libraries have tens of thousands of those. */
bool is_pointerless_constexpr(struct extractor *extractor, CXCursor declaration, const struct function *function);

/* library_calls.c */

/* Returns false if the call is none of a container's, a wrapped pointer's or an algorithm's. */
bool lower_library_call(struct lowering *lowering, const struct call_shape *call, value_id result, value_id *given);
/* Whether the type is a `std::unique_ptr` with the usual deleter. */
bool deletes_its_pointee(struct lowering *lowering, CXType type);
/* Returns the address of what a pointer, an array, a container or a wrapped pointer points to or holds. */
value_id lower_elements(struct lowering *lowering, CXCursor expression);

/* Does the same for the object at an address. The accessor is the method that is called on it, and may be null. */
value_id elements_at(struct lowering *lowering, value_id object, CXType type, CXCursor expression, CXCursor accessor);
/* Makes the pointer the call's result, which is a pointer, a reference, or a wrapped pointer at `result`. */
value_id give_pointer(struct lowering *lowering, const struct call_shape *call, value_id pointer, value_id result);
/* Lowers the call's written arguments from `first` on, for their effects alone. */
void lower_other_arguments(struct lowering *lowering, const struct call_shape *call, int first);

/* tensors.c */

/* Returns false if the call is none that makes, moves, tests or looks into a tensor or its options. */
bool lower_tensor_call(struct lowering *lowering, const struct call_shape *call, value_id result, value_id *given);

/* declared_memory.c. Each returns the address that it is given, as device memory if a row of the table says so. */

/* It also marks a wrapped pointer at `result`. */
value_id with_declared_result(struct lowering *lowering, const struct call_shape *call, value_id given,
                              value_id result);
/* The pointer has been read from what the expression names. */
value_id with_declared_variable(struct lowering *lowering, CXCursor name, value_id pointer);
value_id with_declared_range(struct lowering *lowering, CXCursor range, value_id elements);

/* containers.c */

/* Whether the type is a library's tuple, optional or container, with pointers inside that are followed. */
static inline bool has_followed_parts(const struct layout *layout) { return layout->parts.count && has_slots(layout); }

struct method_object {
    value_id address;
    CXType type;
    value_id result; /* where the call makes an object of a class; or 0 */
};

/* Returns the written arguments, without a method's object. */
cursor_list arguments_of(struct lowering *lowering, const struct call_shape *call);
void assign_unknown(struct lowering *lowering, value_id target, CXType type);
/* These do what a library's code does to make an object of any type. */
void construct_by_default(struct lowering *lowering, value_id target, CXType type);
void construct_from(struct lowering *lowering, value_id target, CXType type, cursor_list arguments);
void copy_as_library(struct lowering *lowering, value_id target, value_id source, CXType type, CXCursor expression);
/* Gives the call's arguments to the class's constructor. Returns false, and adds nothing, unless just one fits them. */
bool emplace(struct lowering *lowering, const struct call_shape *call, value_id target, CXType type);
/* Only a map whose pointers are followed counts. */
bool is_map(struct lowering *lowering, CXType type);
/* Returns the address that a subscript of the map gives. */
value_id value_in_map(struct lowering *lowering, value_id entries, CXType map);
/* The object has followed parts, and the method does more than give its elements. */
value_id lower_container_method(struct lowering *lowering, const struct call_shape *call, struct method_object object);

/* tuples.c */

/* For a reference, this returns what it refers to. */
value_id address_of_part(struct lowering *lowering, value_id tuple, CXType type, size_t index);
void assign_tuple(struct lowering *lowering, value_id target, CXType type, CXCursor expression);
/* These return false, and add nothing, if the arguments are not understood. */
bool construct_tuple(struct lowering *lowering, value_id target, CXType type, cursor_list arguments);
bool lower_tuple_function(struct lowering *lowering, const struct call_shape *call, enum memory_role role,
                          value_id result, value_id *given);
/* Declares the names of a structured binding, whose own variable has its value. Each holds an address. */
void bind_names(struct lowering *lowering, value_id variable, CXCursor declaration);

/* statements.c */

void lower_statement(struct lowering *lowering, const struct statement *statement);

#endif
