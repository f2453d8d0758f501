// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A constexpr template is instantiated for a type that is not literal, so the relaxed flag does not cover it.
struct Lease { int days; __host__ __device__ ~Lease() {} };
template <class T> constexpr int days_of(T lease) { return lease.days; }
__global__ void read(Lease *lease, int *out) { *out = days_of(*lease); }  // expect: error host-call-in-device-code
