// Math as nvcc has it: the C library's own functions, redeclared for both sides. clang brings headers for its own.
#pragma once
#pragma clang system_header

#include <cmath>
#include <cstdlib>
#include <math.h>

// libstdc++'s float overloads join them. Its templates for integers do not, so `std::sqrt(2)` is host-only.
#ifdef __GLIBCXX__
#define XSPACED_STD(...)                                                                                               \
    namespace std {                                                                                                    \
    __host__ __device__ __VA_ARGS__;                                                                                   \
    }
#else
#define XSPACED_STD(...)
#endif

// In a signature, `real` is the floating type.
#define XSPACED_C_MATH(spaces, name, signature)                                                                        \
    extern "C" spaces signature(double, name) noexcept;                                                                \
    extern "C" spaces signature(float, name##f) noexcept;
#define XSPACED_MATH(name, signature)                                                                                  \
    XSPACED_C_MATH(__host__ __device__, name, signature) XSPACED_STD(constexpr signature(float, name))
#define XSPACED_MATH_WITH_OUTPUT(name, signature)                                                                      \
    XSPACED_C_MATH(__host__ __device__, name, signature) XSPACED_STD(signature(float, name))
#define XSPACED_EXTRA_MATH(name, signature)                                                                            \
    XSPACED_C_MATH(__host__ __device__, name, signature) __host__ __device__ signature(float, name);

#define XSPACED_UNARY(real, name) real name(real)
#define XSPACED_BINARY(real, name) real name(real, real)
#define XSPACED_TERNARY(real, name) real name(real, real, real)
#define XSPACED_QUATERNARY(real, name) real name(real, real, real, real)
#define XSPACED_TO_INT(real, name) int name(real)
#define XSPACED_TO_LONG(real, name) long name(real)
#define XSPACED_TO_LONG_LONG(real, name) long long name(real)
#define XSPACED_BY_INT(real, name) real name(real, int)
#define XSPACED_BY_LONG(real, name) real name(real, long)
#define XSPACED_OF_ORDER(real, name) real name(int, real)
#define XSPACED_OF_TEXT(real, name) real name(const char *)
#define XSPACED_OF_ARRAY(real, name) real name(int, const real *)
#define XSPACED_EXPONENT_OUT(real, name) real name(real, int *)
#define XSPACED_WHOLE_OUT(real, name) real name(real, real *)
#define XSPACED_QUOTIENT_OUT(real, name) real name(real, real, int *)
#define XSPACED_PAIR_OUT(real, name) void name(real, real *, real *)

// clang-format off
// The user's command may define this name too.
#pragma push_macro("X")
#define X(name) XSPACED_MATH(name, XSPACED_UNARY)
X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(erf) X(erfc) X(exp) X(exp2) X(expm1)
X(fabs) X(floor) X(lgamma) X(log) X(log10) X(log1p) X(log2) X(logb) X(nearbyint) X(rint) X(round) X(sin) X(sinh) X(sqrt)
X(tan) X(tanh) X(tgamma) X(trunc)
#undef X
#define X(name) XSPACED_MATH(name, XSPACED_BINARY)
X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
#undef X
#define X(name) XSPACED_EXTRA_MATH(name, XSPACED_UNARY)
X(cospi) X(erfcinv) X(erfcx) X(erfinv) X(exp10) X(j0) X(j1) X(normcdf) X(normcdfinv) X(rcbrt) X(rsqrt) X(sinpi) X(y0)
X(y1)
#pragma pop_macro("X")
    // clang-format on
    XSPACED_MATH(fma, XSPACED_TERNARY) XSPACED_MATH(ilogb, XSPACED_TO_INT) XSPACED_MATH(lrint, XSPACED_TO_LONG)
        XSPACED_MATH(lround, XSPACED_TO_LONG) XSPACED_MATH(llrint, XSPACED_TO_LONG_LONG) XSPACED_MATH(
            llround, XSPACED_TO_LONG_LONG) XSPACED_MATH(ldexp, XSPACED_BY_INT) XSPACED_MATH(scalbn, XSPACED_BY_INT)
            XSPACED_MATH(scalbln, XSPACED_BY_LONG) XSPACED_MATH_WITH_OUTPUT(frexp, XSPACED_EXPONENT_OUT)
                XSPACED_MATH_WITH_OUTPUT(modf, XSPACED_WHOLE_OUT) XSPACED_MATH_WITH_OUTPUT(remquo, XSPACED_QUOTIENT_OUT)
                    XSPACED_EXTRA_MATH(sincos, XSPACED_PAIR_OUT) XSPACED_EXTRA_MATH(sincospi, XSPACED_PAIR_OUT)
                        XSPACED_EXTRA_MATH(jn, XSPACED_OF_ORDER) XSPACED_EXTRA_MATH(yn, XSPACED_OF_ORDER)
                            XSPACED_C_MATH(__host__ __device__, nan, XSPACED_OF_TEXT)
                                XSPACED_C_MATH(__device__, cyl_bessel_i0, XSPACED_UNARY)
                                    XSPACED_C_MATH(__device__, cyl_bessel_i1, XSPACED_UNARY)
                                        XSPACED_C_MATH(__device__, fdivide, XSPACED_BINARY)
                                            XSPACED_C_MATH(__device__, rhypot, XSPACED_BINARY)
                                                XSPACED_C_MATH(__device__, norm3d, XSPACED_TERNARY)
                                                    XSPACED_C_MATH(__device__, rnorm3d, XSPACED_TERNARY)
                                                        XSPACED_C_MATH(__device__, norm4d, XSPACED_QUATERNARY)
                                                            XSPACED_C_MATH(__device__, rnorm4d, XSPACED_QUATERNARY)
                                                                XSPACED_C_MATH(__device__, norm, XSPACED_OF_ARRAY)
                                                                    XSPACED_C_MATH(__device__, rnorm, XSPACED_OF_ARRAY)

                                                                        extern "C" {
    __host__ __device__ int abs(int) noexcept;
    __host__ __device__ long labs(long) noexcept;
    __host__ __device__ long long llabs(long long) noexcept;
}
XSPACED_STD(long abs(long))
XSPACED_STD(long long abs(long long))
XSPACED_STD(constexpr float abs(float))
XSPACED_STD(constexpr double abs(double))

#define XSPACED_CLASSIFY(name) XSPACED_STD(constexpr bool name(float), name(double), name(long double))
XSPACED_CLASSIFY(isfinite)
XSPACED_CLASSIFY(isinf)
XSPACED_CLASSIFY(isnan)
XSPACED_CLASSIFY(signbit)

__host__ __device__ double copysign(double, float), copysign(float, double);
#if defined(__GLIBCXX__) && _GLIBCXX_RELEASE < 15
namespace std {
template <class T, class U> __host__ __device__ constexpr typename __gnu_cxx::__promote_2<T, U>::__type pow(T, U);
}
#endif
