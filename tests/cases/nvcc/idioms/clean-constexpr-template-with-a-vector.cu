// build: nvcc -std=c++17
// about: nvcc allows a local of a non-literal type in a template's constexpr member.
#include <vector>
template <class T> struct Sketch {
  __host__ constexpr int estimate() const {
    std::vector<int> registers(4);
    return registers.size();
  }
};
int distinct() { return Sketch<int>{}.estimate(); }
