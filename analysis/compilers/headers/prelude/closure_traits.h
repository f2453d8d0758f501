// nvcc's three traits of closure types. C++ cannot see a lambda's specifiers, so a parse only guesses, and leaves each
// question in the tree. analysis/frontend/amendments.c then declares the true answers, and the file is parsed again.
#pragma clang system_header

typedef unsigned long long __xspaced_number;
template <__xspaced_number> struct __xspaced_key {};

// The amendments overload this on a closure's size and identity. The answer is the array's length, less one.
char (&__xspaced_closure_traits(...))[1];

template <class T> constexpr const char *__xspaced_name() { return __PRETTY_FUNCTION__; }
template <class T> constexpr const char *__xspaced_type_name() {
    return __xspaced_name<T>() + sizeof "const char *__xspaced_name() [T = " - 1;
}
constexpr __xspaced_number __xspaced_hash(const char *text, __xspaced_number length) {
    return length == 1 ? *text
                       : (__xspaced_hash(text, length / 2) * 1099511628211ULL + length) * 31 +
                             __xspaced_hash(text + length / 2, length - length / 2);
}
template <class T> constexpr __xspaced_number __xspaced_name_hash() {
    return __xspaced_hash(__xspaced_name<T>(), __builtin_strlen(__xspaced_name<T>()));
}

// A closure's name holds its place, which all the lambdas of one macro call share: so the signature counts too.
template <class T, class Call = decltype(&T::operator())> constexpr __xspaced_number __xspaced_identity(int) {
    return __xspaced_name_hash<Call>();
}
template <class T> constexpr __xspaced_number __xspaced_identity(long) { return __xspaced_name_hash<T>(); }

template <class T, __xspaced_number Size, __xspaced_number Identity, __xspaced_number Guess>
constexpr int __xspaced_closure_question() { return Guess; }

template <class T, bool IsClass = __is_class(T)> struct __xspaced_is_local_closure { static constexpr bool value = false; };
template <class T> struct __xspaced_is_local_closure<T, true> {
    static constexpr bool value = __builtin_strncmp(__xspaced_type_name<T>(), "(lambda at ", 11) == 0;
};

template <class T, bool IsClosure = __xspaced_is_local_closure<T>::value> struct __xspaced_closure {
    static constexpr int traits = 0;
};
template <class T> struct __xspaced_closure<T, true> {
    static constexpr __xspaced_number identity = __xspaced_identity<T>(0);
    static constexpr int traits = __xspaced_closure_question<
        T, sizeof(T), identity, sizeof __xspaced_closure_traits(__xspaced_key<sizeof(T)>(), __xspaced_key<identity>()) - 1>();
};

// The bits are those of `enum closure_trait`.
template <int Trait, class T> struct __xspaced_closure_trait {
    static constexpr bool value = (__xspaced_closure<__remove_cv(T)>::traits & Trait) != 0;
};
#define __nv_is_extended_device_lambda_closure_type(...) (::__xspaced_closure_trait<1, __VA_ARGS__>::value)
#define __nv_is_extended_host_device_lambda_closure_type(...) (::__xspaced_closure_trait<2, __VA_ARGS__>::value)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) (::__xspaced_closure_trait<4, __VA_ARGS__>::value)
