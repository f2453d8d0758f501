// build: nvcc -std=c++17
// about: A smart pointer's arrow operator is host-only.
struct Cell { int alive; };
struct CellPointer {
  Cell* raw;
  Cell* operator->() const { return raw; }
};
__global__ void revive(CellPointer cell) {
  cell->alive = 1;  // expect: error host-call-in-device-code
}
