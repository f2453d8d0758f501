// build: nvcc -std=c++17
// about: The passes complete different instantiations of one template, which are not one type.
template <class T> struct Node { T value; };
struct Lists { Node<char> *small; Node<double> *large; };
__host__ __device__ double first(Lists lists) {
#ifdef __CUDA_ARCH__
  return lists.large->value;
#else
  return lists.small->value;
#endif
}
__global__ void read(Lists lists, double *out) { *out = first(lists); }
