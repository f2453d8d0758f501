// build: nvcc -std=c++17 --extended-lambda
// about: The placeholder names the function around the lambda, whose parameter brings another namespace into a lookup.
namespace mesh { struct Grid {}; template <class T> void submit(T); }
namespace queue {
template <class T> int submit(T) { return 0; }
template <class T> void post(T task) { submit(task); }  // gap: missed error
}
void refine(mesh::Grid) { queue::post([] __device__ {}); }
