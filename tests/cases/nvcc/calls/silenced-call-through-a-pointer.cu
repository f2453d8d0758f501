// build: nvcc -std=c++17
// about: The kernel reaches the dropped call only through a pointer that it reads at run time.
void log_step();
#pragma nv_exec_check_disable
__host__ __device__ void step() { log_step(); } // expect: hazard silenced-host-call
#pragma nv_exec_check_disable
__host__ __device__ void spare_step() { log_step(); }
__device__ void (*hook)() = step, (*spare)() = spare_step;
__global__ void advance() { hook(); }
