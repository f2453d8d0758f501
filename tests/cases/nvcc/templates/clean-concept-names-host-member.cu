// build: nvcc -std=c++20
// about: A requires-expression does not call what it names.
template <class T> concept Printable = requires(T v) { v.print(); };
struct Cell {
  int value;
  void print() const;
};
template <Printable T> __global__ void reset(T* cell) {
  if constexpr (requires { cell->print(); }) cell->value = 0;
}
void run(Cell* cell) { reset<<<1, 1>>>(cell); }
