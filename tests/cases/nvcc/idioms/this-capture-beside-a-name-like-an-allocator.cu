// build: nvcc -std=c++17 --extended-lambda
// about: a function of the user's whose name ends like a runtime call registers nothing
template <class F> __global__ void run(F body) { body(); }
struct Pump {
    int rate;
    void go(int *out) { run<<<1, 1>>>([=] __device__ { *out = rate; }); } // expect: hazard host-this-capture
};
void logHostRegister(Pump *) {}
int main() {
    Pump pump{3};
    int *out;
    cudaMalloc(&out, sizeof(int));
    logHostRegister(&pump);
    pump.go(out); // allow
    return cudaDeviceSynchronize() != cudaSuccess;
}
