/* Small questions about cursors and types that libclang's C API does not answer in one call. */
#ifndef XSPACED_ANALYSIS_FRONTEND_EXTRACT_CURSORS_H
#define XSPACED_ANALYSIS_FRONTEND_EXTRACT_CURSORS_H

#include "support/arena.h"

#include <clang-c/Index.h>
#include <stdbool.h>
#include <stdint.h>

/* Copies the string into the arena, and disposes of it. */
const char *take_string(struct arena *arena, CXString string);
uint64_t hash_and_dispose(uint64_t seed, CXString string);
bool is_named(CXCursor cursor, const char *name);
/* Returns the library traits of the cursor's name, taken as a name in no namespace. */
unsigned traits_by_spelling(CXCursor cursor);
/* A declaration as clang prints it, without its body or initialiser. */
const char *printed_head(struct arena *arena, CXCursor declaration);

/* The node behind a cursor, as a key for maps. Cursors for one node can differ in what else they hold. */
const void *node_of(CXCursor cursor);

static inline bool is_null(CXCursor cursor) { return clang_isInvalid(cursor.kind); }
bool is_function(CXCursor cursor);
/* Returns whether the function is a copy or move constructor. */
bool copies_object(CXCursor function);
bool is_record(CXCursor cursor);
bool is_class_template(CXCursor cursor);
/* Returns whether the declaration is a template, or is inside one. */
bool is_dependent_declaration(CXCursor declaration);
/* The nearest function around a declaration, or a null cursor. */
CXCursor enclosing_function(CXCursor declaration);
bool is_hidden_member(CXCursor declaration);
bool is_in_inline_unnamed_namespace(CXCursor declaration);
/* The template that a function finally comes from, or a null cursor. */
CXCursor pattern_of(CXCursor function);

bool is_template_parameter(CXCursor cursor);
/* Returns whether the result type is `auto` or `decltype(auto)`, with no trailing type. */
bool has_deduced_result(CXCursor function);
bool has_same_parameters(CXCursor one, CXCursor other);
/* libclang's own function crashes on an invalid type. */
CXType without_reference(CXType type);
bool is_at(CXCursor cursor, CXSourceLocation location);

/* Returns a null cursor unless the declaration is a lambda's class. */
CXCursor closure_call_operator(CXCursor record);
/* Returns the call operator of a closure type, or of a reference to one, and otherwise a null cursor. */
CXCursor lambda_of_type(CXType type);

/* Returns a null cursor if the member has no initializer. */
CXCursor default_member_initializer(CXCursor field);

CXCursor first_child(CXCursor parent);
CXCursor last_child(CXCursor parent);
/* A substitution stands for a template's parameter in an instantiation. Its child is the argument. */
bool is_substitution(CXCursor expression);
/* Returns whether the expression names an object: a variable, a member, an element or a pointee. */
bool names_object(CXCursor expression);
/* Strips implicit conversions, parentheses and substitutions. */
CXCursor strip_expression(CXCursor expression);

CXType canonical_type_of(CXCursor cursor);
bool is_array_type(CXType type);
/* Returns the canonical type without its array bounds. */
CXType element_type(CXType type);
bool is_reference_type(CXType type);
bool is_same_class(CXType one, CXType other);

enum folding { NOT_CONSTANT, CONSTANT_INTEGER, CONSTANT_OTHER };

/* Evaluates an expression or a variable. `value` is set for an integer. */
enum folding fold(CXCursor cursor, int64_t *value);

#endif
