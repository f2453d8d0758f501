// build: nvcc -std=c++17
// about: A kernel's template argument is a function type that names a private class.
template <class T> __global__ void take() {}
class Queue { struct Item {}; public: void run() { take<void (*)(Item)><<<1, 1>>>(); } };  // expect: error invalid-kernel-template-argument
