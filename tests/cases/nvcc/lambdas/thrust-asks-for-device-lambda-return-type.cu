// build: nvcc -std=c++17 --extended-lambda
// about: transform_reduce needs the return type on the host, and libcu++ refuses to guess it.
#include <thrust/execution_policy.h>
#include <thrust/transform_reduce.h>
int total(const int *v, int n) {
  return thrust::transform_reduce(thrust::device, v, v + n, [] __device__(int x) { return x * x; }, 0, cuda::std::plus<int>{});  // expect: error device-lambda-result-on-host
}
