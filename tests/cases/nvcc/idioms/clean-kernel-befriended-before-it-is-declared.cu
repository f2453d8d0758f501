// build: nvcc -std=c++17
// about: A class template may befriend a kernel template that is declared later, without __global__.
template <class T> class Cell {
  T value = 1;
  template <class U> friend void peek(U *);
};
template <class U> __global__ void peek(U *out) { *out = Cell<U>{}.value; }
void run(int *out) { peek<<<1, 1>>>(out); }
