// build: nvcc -std=c++17
// about: Function pointers and virtual tables work only on the side that made them.
#include <new>
__host__ __device__ int next(int value) { return value + 1; }
__device__ int (*device_next)(int) = next;
struct Step { int (*function)(int); };
struct Shape { __host__ __device__ virtual int sides() const { return 0; } int size = 1; };
struct Square final : Shape { __host__ __device__ int sides() const override { return 4; } };
__global__ void apply(Step step, int *out) { *out = step.function(1); }
__global__ void count(const Shape *shape, int *out) { *out = shape->sides(); }
__global__ void count_square(const Square *square, int *out) { *out = square->sides(); }
__global__ void read_size(const Shape *shape, int *out) { *out = shape->size; }
__global__ void build(Shape *shape) { new (shape) Shape; }
int *cell() { int *block; cudaMalloc(&block, sizeof(int)); return block; }
template <class T> T *built_in_managed() { void *block; cudaMallocManaged(&block, sizeof(T)); return new (block) T; }

void in_a_member() { apply<<<1, 1>>>(Step{next}, cell()); } // expect: hazard host-function-pointer
void managed_object() { count<<<1, 1>>>(built_in_managed<Shape>(), cell()); } // expect: hazard polymorphic-kernel-argument

void fetched_from_the_device() { Step step{next}; cudaMemcpyFromSymbol(&step.function, device_next, sizeof step.function); apply<<<1, 1>>>(step, cell()); }
void final_class() { count_square<<<1, 1>>>(built_in_managed<Square>(), cell()); }
void only_its_data() { read_size<<<1, 1>>>(built_in_managed<Shape>(), cell()); }
void built_again_on_the_device() { Shape *shape = built_in_managed<Shape>(); build<<<1, 1>>>(shape); count<<<1, 1>>>(shape, cell()); }
