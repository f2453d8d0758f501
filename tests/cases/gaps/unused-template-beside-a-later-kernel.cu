// build: nvcc -std=c++17
// about: To find a kernel that follows its launch, templates are read only when they are instantiated.
__device__ int mix(int v);
template <class T> int unused(T) { return mix(1); } // gap: missed error
namespace post {
template <class Item> void send(Item item) { frank<<<1, 1>>>(item); }
struct Letter {};
template <class Item> __global__ void frank(Item) {}
}
void start() { post::send(post::Letter{}); }
