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
/* The `enum library_trait`s of a name that is in no namespace. */
unsigned traits_by_spelling(CXCursor cursor);
/* A declaration as clang prints it, without its body or initialiser. */
const char *printed_head(struct arena *arena, CXCursor declaration);

/* The node behind a cursor, as a key for maps. Cursors for one node can differ in what else they hold. */
const void *node_of(CXCursor cursor);

static inline bool is_null(CXCursor cursor) { return clang_isInvalid(cursor.kind); }
bool is_function(CXCursor cursor);
/* A copy or move constructor. */
bool copies_object(CXCursor function);
bool is_record(CXCursor cursor);
bool is_class_template(CXCursor cursor);
/* A template, or anything inside one. */
bool is_dependent_declaration(CXCursor declaration);
/* The nearest function around a declaration, or a null cursor. */
CXCursor enclosing_function(CXCursor declaration);
bool is_hidden_member(CXCursor declaration);
/* The template that a function finally comes from, or a null cursor. */
CXCursor pattern_of(CXCursor function);

bool is_template_parameter(CXCursor cursor);
/* `auto` or `decltype(auto)`, with no trailing type. */
bool has_deduced_result(CXCursor function);
bool has_same_parameters(CXCursor one, CXCursor other);
/* libclang's own function crashes on an invalid type. */
CXType without_reference(CXType type);
bool is_at(CXCursor cursor, CXSourceLocation location);

/* A null cursor unless the declaration is a lambda's class. */
CXCursor closure_call_operator(CXCursor record);
/* The same for a type, or a reference to one. */
CXCursor lambda_of_type(CXType type);

/* A null cursor if the member has none. */
CXCursor default_member_initializer(CXCursor field);

CXCursor first_child(CXCursor parent);
CXCursor last_child(CXCursor parent);
/* A template's parameter in an instantiation. Its child is the argument. */
bool is_substitution(CXCursor expression);
/* As a variable, a member, an element or a pointee does. */
bool names_object(CXCursor expression);
/* Without implicit conversions, parentheses and substitutions. */
CXCursor strip_expression(CXCursor expression);

CXType canonical_type_of(CXCursor cursor);
bool is_array_type(CXType type);
/* Canonical, and without array bounds. */
CXType element_type(CXType type);
bool is_reference_type(CXType type);
bool is_same_class(CXType one, CXType other);

enum folding { NOT_CONSTANT, CONSTANT_INTEGER, CONSTANT_OTHER };

/* Evaluates an expression or a variable. `value` is set for an integer. */
enum folding fold(CXCursor cursor, int64_t *value);

#endif
