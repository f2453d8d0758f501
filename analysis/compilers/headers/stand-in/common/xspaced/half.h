// Macros that declare a 16-bit floating type H and its pair H2: half and bfloat16 have the same families.
#pragma once
#pragma clang system_header

#include <xspaced/intrinsics.h>

// `lead` opens each declaration: its spaces, and `friend` inside a class.
#define XSPACED_HALF_BINARY_OPERATORS(lead, H)                                                                         \
    lead H operator+(const H &, const H &);                                                                            \
    lead H operator-(const H &, const H &);                                                                            \
    lead H operator*(const H &, const H &);                                                                            \
    lead H operator/(const H &, const H &);                                                                            \
    lead bool operator==(const H &, const H &);                                                                        \
    lead bool operator!=(const H &, const H &);                                                                        \
    lead bool operator<(const H &, const H &);                                                                         \
    lead bool operator>(const H &, const H &);                                                                         \
    lead bool operator<=(const H &, const H &);                                                                        \
    lead bool operator>=(const H &, const H &);
#define XSPACED_HALF_OPERATORS(lead, H)                                                                                \
    XSPACED_HALF_BINARY_OPERATORS(lead, H)                                                                             \
    lead H &operator+=(H &, const H &);                                                                                \
    lead H &operator-=(H &, const H &);                                                                                \
    lead H &operator*=(H &, const H &);                                                                                \
    lead H &operator/=(H &, const H &);                                                                                \
    lead H &operator++(H &);                                                                                           \
    lead H &operator--(H &);                                                                                           \
    lead H operator++(H &, int);                                                                                       \
    lead H operator--(H &, int);                                                                                       \
    lead H operator+(const H &);                                                                                       \
    lead H operator-(const H &);

#define XSPACED_HALF_INTEGER(spaces, H, word, name, T)                                                                 \
    spaces H __##name##2##word##_rn(T), __##name##2##word##_rz(T), __##name##2##word##_ru(T),                          \
        __##name##2##word##_rd(T);                                                                                     \
    spaces T __##word##2##name##_rz(H);                                                                                \
    __device__ T __##word##2##name##_rn(H), __##word##2##name##_ru(H), __##word##2##name##_rd(H);

#define XSPACED_HALF_ARITHMETIC(spaces, H, H2, name)                                                                   \
    spaces H __h##name(H, H), __h##name##_rn(H, H), __h##name##_sat(H, H);                                             \
    spaces H2 __h##name##2(H2, H2), __h##name##2_rn(H2, H2), __h##name##2_sat(H2, H2);

#define XSPACED_HALF_COMPARISON(spaces, H, H2, name)                                                                   \
    spaces bool __h##name(H, H), __h##name##u(H, H), __hb##name##2(H2, H2), __hb##name##u2(H2, H2);                    \
    spaces H2 __h##name##2(H2, H2), __h##name##u2(H2, H2);

#define XSPACED_HALF_MATH(H, H2, name)                                                                                 \
    __device__ H h##name(H);                                                                                           \
    __device__ H2 h2##name(H2);

// `word` is the type's name inside its intrinsics. `spaces` are those of the functions that CUDA has on both sides
// and HIP on the device alone.
// clang-format off
#define XSPACED_HALF_FUNCTIONS(spaces, H, H2, word)                                                                    \
    __host__ __device__ H __float2##word(float), __float2##word##_rn(float), __float2##word##_rz(float),               \
        __float2##word##_ru(float), __float2##word##_rd(float), __double2##word(double), __low2##word(H2),             \
        __high2##word(H2);                                                                                             \
    __host__ __device__ float __##word##2float(H), __low2float(H2), __high2float(H2);                                  \
    __host__ __device__ float2 __##word##22float2(H2);                                                                 \
    __host__ __device__ H2 __float2##word##2_rn(float), __floats2##word##2_rn(float, float),                           \
        __float22##word##2_rn(float2), __##word##2##word##2(H), __halves2##word##2(H, H), make_##word##2(H, H),        \
        __low2##word##2(H2), __high2##word##2(H2), __lows2##word##2(H2, H2), __highs2##word##2(H2, H2),                \
        __lowhigh2highlow(H2);                                                                                         \
    spaces short __##word##_as_short(H);                                                                               \
    spaces unsigned short __##word##_as_ushort(H);                                                                     \
    spaces H __short_as_##word(short), __ushort_as_##word(unsigned short);                                             \
    XSPACED_HALF_INTEGER(spaces, H, word, short, short) XSPACED_HALF_INTEGER(spaces, H, word, ushort, unsigned short)  \
    XSPACED_HALF_INTEGER(spaces, H, word, int, int) XSPACED_HALF_INTEGER(spaces, H, word, uint, unsigned)              \
    XSPACED_HALF_INTEGER(spaces, H, word, ll, long long) XSPACED_HALF_INTEGER(spaces, H, word, ull, unsigned long long)\
    XSPACED_HALF_ARITHMETIC(spaces, H, H2, add) XSPACED_HALF_ARITHMETIC(spaces, H, H2, sub)                            \
    XSPACED_HALF_ARITHMETIC(spaces, H, H2, mul)                                                                        \
    spaces H __hdiv(H, H), __hneg(H), __habs(H), __hmin(H, H), __hmax(H, H), __hmin_nan(H, H), __hmax_nan(H, H);       \
    spaces H2 __h2div(H2, H2), __hneg2(H2), __habs2(H2), __hmin2(H2, H2), __hmax2(H2, H2), __hisnan2(H2);              \
    spaces bool __hisnan(H);                                                                                           \
    spaces int __hisinf(H);                                                                                            \
    XSPACED_HALF_COMPARISON(spaces, H, H2, eq) XSPACED_HALF_COMPARISON(spaces, H, H2, ne)                              \
    XSPACED_HALF_COMPARISON(spaces, H, H2, lt) XSPACED_HALF_COMPARISON(spaces, H, H2, le)                              \
    XSPACED_HALF_COMPARISON(spaces, H, H2, gt) XSPACED_HALF_COMPARISON(spaces, H, H2, ge)                              \
    __device__ H __hfma(H, H, H), __hfma_sat(H, H, H), __hfma_relu(H, H, H), atomicAdd(H *, H);                        \
    __device__ H2 __hfma2(H2, H2, H2), __hfma2_sat(H2, H2, H2), __hfma2_relu(H2, H2, H2), atomicAdd(H2 *, H2);         \
    XSPACED_HALF_MATH(H, H2, ceil) XSPACED_HALF_MATH(H, H2, floor) XSPACED_HALF_MATH(H, H2, rint)                      \
    XSPACED_HALF_MATH(H, H2, trunc) XSPACED_HALF_MATH(H, H2, sin) XSPACED_HALF_MATH(H, H2, cos)                        \
    XSPACED_HALF_MATH(H, H2, tanh) XSPACED_HALF_MATH(H, H2, exp) XSPACED_HALF_MATH(H, H2, exp2)                        \
    XSPACED_HALF_MATH(H, H2, exp10) XSPACED_HALF_MATH(H, H2, log) XSPACED_HALF_MATH(H, H2, log2)                       \
    XSPACED_HALF_MATH(H, H2, log10) XSPACED_HALF_MATH(H, H2, rcp) XSPACED_HALF_MATH(H, H2, sqrt)                       \
    XSPACED_HALF_MATH(H, H2, rsqrt) XSPACED_SHUFFLES(H) XSPACED_SHUFFLES(H2)
// clang-format on

#define XSPACED_HALF_RAW(H)                                                                                            \
    struct alignas(2) H##_raw {                                                                                        \
        unsigned short x;                                                                                              \
    };                                                                                                                 \
    struct alignas(4) H##2_raw { unsigned short x, y; };

// The members that no macro switches off. Only the raw form makes a constant.
#define XSPACED_HALF_STORAGE(H)                                                                                        \
  protected:                                                                                                           \
    unsigned short __x;                                                                                                \
                                                                                                                       \
  public:                                                                                                              \
    H() = default;                                                                                                     \
    __host__ __device__ constexpr H(const H##_raw &raw) : __x(raw.x) {}                                                \
    __host__ __device__ H &operator=(const H##_raw &);                                                                 \
    __host__ __device__ volatile H &operator=(const H##_raw &) volatile;                                               \
    __host__ __device__ operator H##_raw() const;                                                                      \
    __host__ __device__ operator H##_raw() const volatile;

#define XSPACED_HALF_PAIR(H)                                                                                           \
    H x, y;                                                                                                            \
    H##2() = default;                                                                                                  \
    __host__ __device__ constexpr H##2(const H &x, const H &y) : x(x), y(y) {}                                         \
    __host__ __device__ H##2(const H##2_raw &);                                                                        \
    __host__ __device__ operator H##2_raw() const;

// CUDA converts to and from each arithmetic type, which is what makes `half * float` ambiguous.
#define XSPACED_HALF_BOTH_WAYS(H, T)                                                                                   \
    __host__ __device__ H(T);                                                                                          \
    __host__ __device__ H &operator=(T);                                                                               \
    __host__ __device__ operator T() const;
#define XSPACED_CUDA_HALF_CONVERSIONS(H, Other)                                                                        \
    XSPACED_HALF_BOTH_WAYS(H, float)                                                                                   \
    XSPACED_HALF_BOTH_WAYS(H, short)                                                                                   \
    XSPACED_HALF_BOTH_WAYS(H, unsigned short)                                                                          \
    XSPACED_HALF_BOTH_WAYS(H, int)                                                                                     \
    XSPACED_HALF_BOTH_WAYS(H, unsigned)                                                                                \
    XSPACED_HALF_BOTH_WAYS(H, long long)                                                                               \
    XSPACED_HALF_BOTH_WAYS(H, unsigned long long)                                                                      \
    __host__ __device__ explicit H(Other);                                                                             \
    __host__ __device__ H(double);                                                                                     \
    __host__ __device__ H(long);                                                                                       \
    __host__ __device__ H(unsigned long);                                                                              \
    __host__ __device__ H &operator=(double);                                                                          \
    __host__ __device__ operator char() const;                                                                         \
    __host__ __device__ operator signed char() const;                                                                  \
    __host__ __device__ operator unsigned char() const;                                                                \
    __host__ __device__ operator long() const;                                                                         \
    __host__ __device__ operator unsigned long() const;                                                                \
    __host__ __device__ constexpr operator bool() const { return __x & 0x7fff; }
