// build: nvcc -std=c++17
// about: A function-local type is hidden inside another template's arguments.
template <class T> struct Box { T value; };
template <class T> __global__ void clear(T* v) { *v = T{}; }  // allow
void run(void* storage) {
  struct Cell { int alive; };
  clear<<<1, 1>>>(static_cast<Box<Cell>*>(storage));  // expect: error invalid-kernel-template-argument
}
