// build: nvcc -std=c++17
// about: sizeof does not evaluate its operand, but a template argument in it is evaluated.
constexpr int width() { return 2; }
template <int N> struct Row { int cells[N]; };
__global__ void measure(int *v) { *v = sizeof(Row<width()>); } // expect: error constexpr-call-across-spaces
