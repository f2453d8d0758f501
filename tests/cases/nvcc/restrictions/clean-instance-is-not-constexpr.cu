// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: In the faulty twin, a constexpr template is instantiated for a type that is not literal, so the relaxed flag does not cover it. Here the type is literal.
struct Lease { int days; };
template <class T> constexpr int days_of(T lease) { return lease.days; }
__global__ void read(Lease *lease, int *out) { *out = days_of(*lease); }
