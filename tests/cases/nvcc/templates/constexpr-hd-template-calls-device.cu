// build: nvcc -std=c++17
// about: A constexpr host-device template is checked when it is instantiated, unlike any other.
struct Lane { __device__ int id() const { return 1; } };
template <class T> constexpr __host__ __device__ int id_of(T t) { return t.id(); }  // expect: error device-call-in-host-code
__global__ void read(int *out) { *out = id_of(Lane{}); }  // allow
