// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, the placeholder names the function around the lambda, whose parameter brings another namespace into a lookup. Here the call is qualified.
namespace mesh { struct Grid {}; template <class T> void submit(T); }
namespace queue {
template <class T> int submit(T) { return 0; }
template <class T> void post(T task) { queue::submit(task); }
}
void refine(mesh::Grid) { queue::post([] __device__ {}); }
