// build: nvcc -std=c++17
// about: Constant arguments do not fold a call whose code needs the host, unless its path avoids that.
int seed(), fallback(int), bump();
void note(int);
template <class T> struct Counter { T value = seed(); }; // expect: error host-call-in-device-code
template <class T> __device__ constexpr T noted(T v) { if (v) note(v); return v; } // expect: error host-call-in-device-code
template <class T> struct Offset { T value; __device__ constexpr Offset(T v) : value(v + bump()) {} }; // expect: error host-call-in-device-code
__device__ constexpr int checked(int v) { return v > 0 ? v : fallback(v); }
__global__ void count(int *out) { // allow
    Counter<int> counter; // allow
    *out = counter.value + noted(1) + Offset<int>(2).value + checked(3);
}
