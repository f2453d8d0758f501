// build: nvcc -std=c++17 --extended-lambda
// about: A device lambda captures an object whose copy constructor is host-only, and Thrust copies the lambda on the device.
#include <memory>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>
struct Lookup {
  std::shared_ptr<int*> owner;
  int* table;
  explicit Lookup(int* memory) : owner(std::make_shared<int*>(memory)), table(memory) {}
  Lookup(const Lookup& other) : owner(other.owner), table(*other.owner) {}
};

int main() {
  int *table, *out, last = 0;
  cudaMalloc(&table, sizeof(int));
  cudaMalloc(&out, 4 * sizeof(int));
  cudaMemset(table, 0, sizeof(int));
  cudaMemset(out, 0, 4 * sizeof(int));
  Lookup lookup(table);
  thrust::counting_iterator<int> first(0);
  auto shifted = [lookup] __device__(int i) -> int { return lookup.table[0] + i; }; // expect: warning host-call-in-host-device-code
  thrust::transform(thrust::device, first, first + 4, out, shifted); // allow
  return cudaMemcpy(&last, out + 3, sizeof last, cudaMemcpyDeviceToHost) != cudaSuccess || last != 3;
}
