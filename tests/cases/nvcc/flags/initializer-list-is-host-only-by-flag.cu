// build: nvcc -nohdinitlist
// about: -nohdinitlist leaves the members of std::initializer_list host-only.
#include <initializer_list>
__device__ int count(const std::initializer_list<int> &values) { return values.size(); } // expect: error constexpr-call-across-spaces
