// Makes the preprocessor pass for the GCC that nvcc preprocesses with, so that libraries take the build's branches.
#ifndef XSPACED_GCC_PRELUDE
#define XSPACED_GCC_PRELUDE
#pragma clang system_header

// The C and C++ libraries choose their builtins and types here, once, and must do that for the parser that reads them.
#if __has_include(<features.h>)
#include <features.h>
#endif
#if __has_include(<bits/floatn.h>)
#include <bits/floatn.h>
#endif
#if __has_include(<bits/c++config.h>)
#include <bits/c++config.h>
#endif

#undef __clang__
#undef __clang_major__
#undef __clang_minor__
#undef __clang_patchlevel__
#undef __clang_version__
#undef __llvm__
#undef __LITTLE_ENDIAN__
#undef __FLOAT128__
#undef __NO_MATH_INLINES

#undef __GNUC__
#define __GNUC__ XSPACED_GCC_MAJOR
#undef __GNUG__
#define __GNUG__ XSPACED_GCC_MAJOR
#undef __GNUC_MINOR__
#define __GNUC_MINOR__ XSPACED_GCC_MINOR
#undef __GNUC_PATCHLEVEL__
#define __GNUC_PATCHLEVEL__ XSPACED_GCC_PATCH
#undef __VERSION__
#define __VERSION__ XSPACED_GCC_VERSION
#undef __GNUC_GNU_INLINE__
#define __GNUC_STDC_INLINE__ 1
#define __FLOAT_WORD_ORDER__ __BYTE_ORDER__
#define __WCHAR_MIN__ (-__WCHAR_MAX__ - 1)

// clang announces the features of later standards that it allows in earlier ones.
#if __cplusplus < 202002L
#undef __cpp_constexpr_in_decltype
#undef __cpp_impl_destroying_delete
#endif
#if __cplusplus <= 202002L
#undef __cpp_named_character_escapes
#undef __cpp_static_call_operator
#endif
#undef __cpp_deleted_function
#undef __cpp_pack_indexing
#undef __cpp_placeholder_variables
#undef __cpp_trivial_relocatability
#undef __cpp_variadic_friend
#undef __cpp_static_assert
#undef __cpp_structured_bindings
#if __cplusplus >= 201703L
#define __cpp_static_assert 201411L
#define __cpp_structured_bindings 201606L
#else
#define __cpp_static_assert 200410L
#endif

// What code that takes this for GCC may then use.
#define __builtin_va_arg_pack() 0
#define __builtin_va_arg_pack_len() 0
#define __builtin_shuffle(vector, ...) (vector)

#endif
