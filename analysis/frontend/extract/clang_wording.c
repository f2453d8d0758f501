#include "analysis/frontend/extract/clang_wording.h"

#include "analysis/compilers/libraries/names.h"
#include "support/lexer.h"

#include <stdlib.h>

/* A message matches if it has both parts. The first match counts. */
struct wording {
    const char *part, *other_part;
    int meaning;
};

static const struct wording error_kinds[] = {
    {"' file not found", "", ERROR_MISSING_HEADER},
    {"cannot open file", "", ERROR_MISSING_HEADER},
    {"PCH file", "", ERROR_PRECOMPILED_HEADER},
    {"AST file", "", ERROR_PRECOMPILED_HEADER},
    {"precompiled ", "", ERROR_PRECOMPILED_HEADER},
    {"reference to __global__ function", "", ERROR_DEVICE_LAUNCH},
    {"device-side kernel call", "", ERROR_DEVICE_LAUNCH},
    {"kernel launch from __device__", "", ERROR_DEVICE_LAUNCH},
    {"reference to __host__ variable", "", ERROR_HOST_VARIABLE},
    {"reference to __", " function '", ERROR_WRONG_SIDE_CALL},
    {"call to global function", "not configured", ERROR_KERNEL_NOT_LAUNCHED},
    {"kernel call to non-global function", "", ERROR_NOT_A_KERNEL},
    {"cannot use 'throw' in __", "", ERROR_EXCEPTION},
    {"cannot use 'try' in __", "", ERROR_EXCEPTION},
    {"kernel function", "", ERROR_KERNEL_DECLARATION},
    {"'global'", "attributes are not compatible", ERROR_KERNEL_DECLARATION},
    {"attribute only applies to kernel", "", ERROR_KERNEL_DECLARATION},
    {"cannot overload __", "", ERROR_SPACE_CONFLICT},
    {"without __host__ or __device__ attributes cannot overload", "", ERROR_SPACE_CONFLICT},
    {"redefinition of '", "", ERROR_REDEFINITION},
    {"class member cannot be redeclared", "", ERROR_REDEFINITION},
    {"constructor cannot be redeclared", "", ERROR_REDEFINITION},
    {"marked 'override' hides virtual member function", "", ERROR_HIDDEN_OVERRIDE},
    {"initialization is not supported for __", "", ERROR_DEVICE_INITIALIZER},
    {"__shared__ local variables not allowed", "", ERROR_MEMORY_SPACE},
    {"__shared__ variable", "cannot be 'extern'", ERROR_MEMORY_SPACE},
    {"'shared'", "attributes are not compatible", ERROR_MEMORY_SPACE},
    {"are not allowed on non-static local variables", "", ERROR_MEMORY_SPACE},
    {"within a __", "may be marked 'static'", ERROR_MEMORY_SPACE},
    {"capture host variable", "", ERROR_REFERENCE_CAPTURE},
    {"cannot use variable-length arrays in __", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"thread-local storage is not supported", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"CUDA device code does not support", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"CUDA does not support global", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"deduction guides may only be annotated", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"type support, but target 'nvptx", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"type support, but target 'amdgcn", "", ERROR_UNSUPPORTED_ON_DEVICE},
    {"__grid_constant__ is only allowed", "", ERROR_KERNEL_DECLARATION},
    {"variables must use default address space", "", ERROR_MEMORY_SPACE},
};

static const struct wording clues[] = {
    {"undeclared identifier '__", "", CLUE_OTHER_ARCHITECTURE},
    {"redefinition of '__", "", CLUE_OTHER_ARCHITECTURE},
    {"needs target feature", "", CLUE_OTHER_ARCHITECTURE},
    {"'atomic", "", CLUE_OTHER_ARCHITECTURE},
    {"nvcuda", "", CLUE_OTHER_ARCHITECTURE},
    {"cooperative_groups", "", CLUE_OTHER_ARCHITECTURE},
    {"namespace 'cuda", "", CLUE_OTHER_STANDARD | CLUE_OTHER_ARCHITECTURE},
    {"no ", " 'std", CLUE_OTHER_STANDARD},
    {"C++", "", CLUE_OTHER_STANDARD},
    {"'auto' not allowed", "", CLUE_OTHER_STANDARD},
};

static const struct wording suspicions[] = {
    {"loop to follow '#pragma", "", SUSPECT_LOOP_PRAGMA},
    {"; must be positive", "", SUSPECT_LOOP_PRAGMA},
    {"directives '#pragma unroll", "", SUSPECT_LOOP_PRAGMA},
    {"variable-sized object may not", "", SUSPECT_NVCC_ACCEPTS},
    {"ordered comparison between pointer and zero", "", SUSPECT_NVCC_ACCEPTS},
    {"arithmetic on ", " to void", SUSPECT_NVCC_ACCEPTS},
    {"cast from pointer to smaller type", "", SUSPECT_POINTER_CAST},
    {"call to function 'operator", "neither visible in the template definition", SUSPECT_NVCC_ACCEPTS},
    {"operator '=' is ambiguous", "and 'void')", SUSPECT_BRACED_ASSIGNMENT},
    {"use 'template' keyword to treat", "", SUSPECT_NVCC_ACCEPTS},
    {"no member named", ">'", SUSPECT_UNUSED_TEMPLATE},
    {"cannot assign to non-static data member", "", SUSPECT_UNUSED_TEMPLATE},
    {"cannot be implicitly captured", "", SUSPECT_CAPTURE},
    {"declared in enclosing", "", SUSPECT_CAPTURE},
    {"expected ')'", "", SUSPECT_MISSING_PARENTHESIS},
    {"missing 'typename' prior to dependent type name", "", SUSPECT_MISSING_TYPENAME},
    {"non-static member function must be called", "", SUSPECT_MISSING_TEMPLATE},
    {"reference to overloaded function could not be resolved", "", SUSPECT_MISSING_TEMPLATE},
    {"missing 'template' keyword prior to", "", SUSPECT_MISSING_TEMPLATE},
    {"variable of non-literal type", "in a constexpr function", SUSPECT_NEVER_CONSTEXPR},
    {"constant expression", "", SUSPECT_NOT_CONSTANT},
    {"expected", "", SUSPECT_SYNTAX},
    {"undeclared", "", SUSPECT_SYNTAX},
    {"to unary expression", "", SUSPECT_UNARY_OPERATOR},
    {"cannot increment value", "", SUSPECT_UNARY_OPERATOR},
    {"cannot decrement value", "", SUSPECT_UNARY_OPERATOR},
    {"indirection requires pointer operand", "", SUSPECT_UNARY_OPERATOR},
    {"no suitable member 'operator delete", "", SUSPECT_OPERATOR_DELETE},
    {"no matching ", "", SUSPECT_NO_MATCH},
    {"no viable overloaded '='", "", SUSPECT_NO_MATCH},
    {"no viable overloaded", "", SUSPECT_NO_OPERATOR},
    {"cannot find suitable getter for property", "", SUSPECT_FOLLOW_ON},
    {"redeclaration of '", "with a different type", SUSPECT_OTHER_TYPE},
    {"cannot assign to variable '", "", SUSPECT_CONSTANT_WRITE},
};

static const struct wording note_meanings[] = {
    {"not viable: call to __global__", "", MEANS_KERNEL_CANDIDATE},
    {"not viable: call to __", "", MEANS_WRONG_SIDE_CANDIDATE},
    {"target attributes do not match", "", MEANS_OTHER_SPECIFIERS},
    {"inferred target collision", "", MEANS_SPACE_COLLISION},
    {"not viable: no known conversion from", "", MEANS_UNCONVERTIBLE_CANDIDATE},
    {"candidate ", "", MEANS_OTHER_CANDIDATE},
    {"in instantiation of", "", MEANS_INSTANTIATION},
    {"called by", "", MEANS_CALLED_BY},
    {"in implicit", "", MEANS_LEADS_THERE},
    {"in defaulted", "", MEANS_LEADS_THERE},
    {"with unknown value cannot be used in a constant", "", MEANS_UNKNOWN_OBJECT},
    {"initializer of '", "is not a constant expression", MEANS_UNKNOWN_OBJECT},
    {"use of 'this' pointer is only allowed", "", MEANS_UNKNOWN_OBJECT},
    {"read of non-constexpr variable", "", MEANS_NOT_CONSTEXPR_VARIABLE},
    {"non-constexpr ", "", MEANS_NOT_CONSTEXPR_FUNCTION},
    {"outside the valid range of values", "", MEANS_NVCC_ACCEPTS},
    {"jump bypasses variable initialization", "", MEANS_NVCC_ACCEPTS},
    {"declared here", "", MEANS_DECLARATION},
    {"declared const here", "", MEANS_DECLARATION},
    {"previous ", "", MEANS_DECLARATION},
};

/* Returns 0 if no row matches. */
static int meaning_among(const struct wording *table, size_t count, const char *message) {
    for (size_t index = 0; index < count; index++)
        if (contains(message, table[index].part) && contains(message, table[index].other_part))
            return table[index].meaning;
    return 0;
}

#define meaning_of(table, message) meaning_among(table, COUNT_OF(table), message)

/* Lists the types that a message quotes, in order. An alias is replaced by the type that it stands for. */
static string_list quoted_types(struct arena *arena, const char *message) {
    string_list types = {0};
    for (const char *open = message; (open = strchr(open, '\'')) && strchr(open + 1, '\'');
         open = strchr(open + 1, '\'') + 1) {
        const char *type = arena_copy(arena, open + 1, strcspn(open + 1, "'"));
        bool is_alias = open - message > 4 && starts_with(open - strlen("aka "), "aka ");
        if (is_alias && types.count) types.count--;
        if (is_identifier_byte(*type)) array_push(arena, &types, type);
    }
    return types;
}

static enum space_conflict conflict_in(const char *message) {
    if (contains(message, "constexpr function")) return CONFLICT_WITH_CONSTEXPR;
    if (contains(message, "no function template matches") || starts_with(message, "explicit instantiation of"))
        return CONFLICT_WITH_TEMPLATE;
    return contains(message, "out-of-line definition") ? CONFLICT_WITH_DECLARATION : CONFLICT_OF_OVERLOADS;
}

/* The types of a call that matches nothing are in its notes. */
static struct sought_name sought_in(struct arena *arena, const char *message, const char *subject) {
    static const char *const unknown[] = {"use of undeclared identifier", "no member named", "no template named",
                                          "no type named", "unknown type name"};
    if (!subject) return (struct sought_name){0};
    for (size_t index = 0; index < COUNT_OF(unknown); index++)
        if (starts_with(message, unknown[index])) return (struct sought_name){subject, NULL};
    if (starts_with(message, "no matching function for call to")) return (struct sought_name){subject, ""};
    if (!starts_with(message, "implicit instantiation of undefined template")) return (struct sought_name){0};
    char *name = arena_copy(arena, subject, strcspn(subject, "<"));
    return (struct sought_name){strrchr(name, ':') ? strrchr(name, ':') + 1 : name, subject + strlen(name)};
}

/* Only libcu++'s own assertion about lambdas is told by its words, and that only if it is about a lambda. */
static struct error_reading read_users_message(const char *message, bool is_assertion) {
    bool refuses_lambda = is_assertion && contains(message, "Attempt to use an extended __device__ lambda");
    return (struct error_reading){.kind = refuses_lambda ? ERROR_CLOSURE_ASSERTION : ERROR_OTHER,
                                  .clues = CLUE_OTHER_STANDARD | CLUE_OTHER_ARCHITECTURE,
                                  .is_users = true};
}

struct error_reading read_error_message(struct arena *arena, const char *message, const char *category) {
    bool is_assertion = starts_with(message, "static assertion failed");
    if (is_assertion || is_error_directive_category(category)) return read_users_message(message, is_assertion);
    /* The reason that the user gave for a deleted or unavailable function follows a colon. */
    const char *reason = strstr(message, ": ");
    if (reason) message = arena_copy(arena, message, (size_t)(reason - message));
    const char *quote = strchr(message, '\'');
    const char *subject = quote ? arena_copy(arena, quote + 1, strcspn(quote + 1, "'")) : NULL;
    enum error_kind kind = (enum error_kind)meaning_of(error_kinds, message);
    /* The preprocessor knows no spaces, and its words may be those of a `#pragma GCC error`. */
    if (kind != ERROR_MISSING_HEADER && equals(category, "Lexical or Preprocessor Issue"))
        return read_users_message(message, false);
    return (struct error_reading){
        .kind = kind,
        .suspicion = kind == ERROR_OTHER ? (enum suspicion)meaning_of(suspicions, message) : SUSPECT_NOTHING,
        .clues = (unsigned)meaning_of(clues, message),
        .subject = subject,
        .sought = sought_in(arena, message, subject),
        .wrong_side = {contains(message, "reference to __host__"), .is_constructor = contains(message, "constructor")},
        .conflict = conflict_in(message),
        .kernel_returns_value = contains(message, "void return"),
        .initializes_shared = !starts_with(message, "dynamic"),
        .is_users = reason != NULL,
    };
}

struct note_reading read_note_message(struct arena *arena, const char *message) {
    struct note_reading reading = {.meaning = (enum note_meaning)meaning_of(note_meanings, message),
                                   .candidate_is_host = contains(message, "call to __host__"),
                                   .is_implicit_constructor = contains(message, "constructor (the implicit "),
                                   .is_default_constructor = contains(message, "(the implicit default constructor)")};
    /* A near match that differs in a parameter or a qualifier says so. */
    if (equals(message, "member declaration nearly matches")) reading.meaning = MEANS_OTHER_SPECIFIERS;
    if (starts_with(message, "in file included")) reading.meaning = MEANS_INCLUSION;
    reading.names_half_type = reading.meaning == MEANS_NOT_CONSTEXPR_FUNCTION && names_half_type(message);
    if (reading.meaning != MEANS_UNCONVERTIBLE_CANDIDATE) return reading;
    string_list types = quoted_types(arena, message);
    const char *position = strstr(strrchr(message, '\'') ? strrchr(message, '\'') : message, " for ");
    reading.from = types.count >= 2 ? types.items[0] : "";
    reading.to = types.count >= 2 ? types.items[1] : "";
    reading.argument = position ? (unsigned)strtoul(position + strlen(" for "), NULL, 10) : 0;
    return reading;
}

bool names_half_type(const char *words) {
    struct text text = as_text(words);
    for (uint32_t at = 0, end; at < text.length; at = end + 1) {
        char word[32] = "";
        end = identifier_end(text, at);
        if (end - at < sizeof word) memcpy(word, words + at, end - at);
        unsigned traits = library_traits(word);
        if (traits & (LIBRARY_HALF | LIBRARY_BFLOAT16) && !(traits & LIBRARY_ALIAS) && !starts_with(words + end, " *"))
            return true;
    }
    return false;
}

bool message_names_type(const char *message, const char *spelling) { return contains(message, spelling); }

bool tells_of_unmatched_pop(const char *warning) { return starts_with(warning, "pragma pop_macro could not pop"); }

const char *assigned_type(struct arena *arena, const char *message) { return quoted_types(arena, message).items[0]; }

bool is_error_directive_category(const char *category) { return equals(category, "User-Defined Issue"); }

bool is_assembly_category(const char *category) { return equals(category, "Inline Assembly Issue"); }

void read_half_error(struct arena *arena, struct parser_error *error, bool is_known) {
    enum { UNRELATED = 0, FIRST_FORM };
    static const struct wording forms[] = {
        {"constant expression", "", FIRST_FORM + HALF_NOT_CONSTANT},
        {"operator '='", "", FIRST_FORM + HALF_CONVERSION},
        {"unary", "", FIRST_FORM + HALF_UNARY_OPERATOR},
        {"crement value", "", FIRST_FORM + HALF_UNARY_OPERATOR},
        {"incompatible operand", "", FIRST_FORM + HALF_CONVERSION},
        {"operand", "", FIRST_FORM + HALF_BINARY_OPERATOR},
        {"ambiguous", "", FIRST_FORM + HALF_CONVERSION},
        {"no viable", "", FIRST_FORM + HALF_CONVERSION},
        {"no matching conversion", "", FIRST_FORM + HALF_CONVERSION},
        {"cannot convert", "", FIRST_FORM + HALF_CONVERSION},
        {"incompatible type", "", FIRST_FORM + HALF_CONVERSION},
        {"is not contextually", "", FIRST_FORM + HALF_CONVERSION},
    };
    const char *message = error->message;
    int form = meaning_of(forms, message);
    if (form == UNRELATED || !(is_known || names_half_type(message))) return;
    string_list types = quoted_types(arena, message);
    struct half_error half = {.form = (enum half_error_form)(form - FIRST_FORM),
                              .is_ambiguous = contains(message, "ambiguous"),
                              .is_cast = contains(message, "cast") || contains(message, "cannot convert")};
    if (half.form != HALF_NOT_CONSTANT && types.count < (half.form == HALF_UNARY_OPERATOR ? 1U : 2U))
        half.form = HALF_UNKNOWN_TYPES;
    if (half.form != HALF_NOT_CONSTANT && half.form != HALF_UNKNOWN_TYPES) {
        bool is_assignment = contains(message, "operator '='") || starts_with(message, "assigning to");
        half.from = types.items[is_assignment];
        half.to = half.form == HALF_CONVERSION ? types.items[!is_assignment] : *array_last(&types);
    }
    error->kind = ERROR_HALF;
    error->half = half;
}
