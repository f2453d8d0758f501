// build: nvcc -std=c++17 --extended-lambda
// about: The capture is at fault, and not the host function that also destroys such an object.
template <class T> struct Store { ~Store() { size = 0; } T size; };
struct Stock : Store<int> {};
template <class Body> __global__ void run(Body body) { body(); } // allow
void bystander() { Stock spare{}; }
void count(int *out) { // allow
    Stock stock{};
    run<<<1, 1>>>([out, stock] __device__ { *out = stock.size; }); // expect: error host-call-in-device-code
}
