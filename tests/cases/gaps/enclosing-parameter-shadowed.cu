// build: nvcc -std=c++17 --extended-lambda
// about: A member typedef hides the template parameter by which nvcc names the function around the lambda.
template <class> struct Stage { typedef void Item; void prepare(); };
template <> struct Stage<void> {};
template <class Item> void Stage<Item>::prepare() { auto body = [] __host__ __device__ { return 4; }; }  // gap: missed error
void run() { Stage<int>().prepare(); }
