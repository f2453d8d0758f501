// build: nvcc -std=c++17 --extended-lambda
// about: The function around an extended lambda is instantiated with a private template.
template <template <class> class Layout> void prepare() { auto body = [] __device__ {}; }  // gap: missed error
class Grid { template <class> struct Rows {}; public: void run() { prepare<Rows>(); } };
