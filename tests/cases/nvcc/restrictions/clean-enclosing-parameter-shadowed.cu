// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a member typedef hides the template parameter by which nvcc names the function around the lambda. Here they have two names.
template <class> struct Stage { typedef void Item; void prepare(); };
template <> struct Stage<void> {};
template <class T> void Stage<T>::prepare() { auto body = [] __host__ __device__ { return 4; }; }
void run() { Stage<int>().prepare(); }
