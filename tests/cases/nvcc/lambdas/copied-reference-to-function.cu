// build: nvcc -std=c++17 --extended-lambda
// about: A copy of a reference to a function is no capture by reference, but it is the host's address.
__host__ __device__ void chime() {}
template <class Job> __global__ void once(Job job) { job(); }
void implicit(void (&job)()) { once<<<1, 1>>>([=] __device__ { job(); }); }
void listed(void (&job)()) { once<<<1, 1>>>([job] __device__ { job(); }); }
void first() { implicit(chime); } // expect: hazard host-function-pointer
void second() { listed(chime); } // expect: hazard host-function-pointer
