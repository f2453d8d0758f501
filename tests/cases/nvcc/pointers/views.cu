// build: nvcc -std=c++17 --extended-lambda
// about: A view's type names its memory space, or has a default that its accessor checks. This stands in for Kokkos.
namespace Kokkos {
struct HostSpace {};
struct CudaSpace {};
struct CudaUVMSpace {};
template <class Space> __host__ __device__ void check_access() {}
template <class T, class... Properties> struct View {
  T *cells;
  __host__ __device__ T *data() const { return cells; }
  __host__ __device__ T &operator()(int index) const { check_access<CudaSpace>(); return cells[index]; }
};
template <class Body> __global__ void kernel(Body body) { body(threadIdx.x); }
template <class Body> void parallel_for(int count, Body body) { kernel<<<1, count>>>(body); }
}
using Kokkos::View;
float read_default(View<float> view) { return view(0); } // expect: hazard device-memory-in-host-code
float read_device(View<float, Kokkos::CudaSpace> view) { return view(0); } // expect: hazard device-memory-in-host-code
float read_others(View<float, Kokkos::HostSpace> host, View<float, Kokkos::CudaUVMSpace> managed) { return host(0) + managed(0); }
void fill(View<float, Kokkos::HostSpace> host, View<float> device) {
  Kokkos::parallel_for(4, [=] __host__ __device__(int index) {
    device(index) = 1;
    host(index) = 1; // expect: hazard host-memory-in-device-code
  });
}
struct Sum { View<float, Kokkos::HostSpace> value; __device__ float &reference() const { return *value.data(); } };
__device__ void add(const Sum &sum) { sum.reference() += 1; }
__global__ void reduce(float *out) { float local = 0; add(Sum{{&local}}); *out = local; }
