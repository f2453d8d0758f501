// build: nvcc -std=c++17
// about: In the faulty twin, a kernel's template argument is a function type that names a private class. Here the class is public.
template <class T> __global__ void take() {}
struct Queue { struct Item {}; public: void run() { take<void (*)(Item)><<<1, 1>>>(); } };
