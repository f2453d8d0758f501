// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, the function around an extended lambda is instantiated with a private template. Here the template is public.
template <template <class> class Layout> void prepare() { auto body = [] __device__ {}; }
struct Grid { template <class> struct Rows {}; public: void run() { prepare<Rows>(); } };
