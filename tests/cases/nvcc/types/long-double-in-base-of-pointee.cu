// build: nvcc -std=c++17
// about: The long double is in a base of what the parameter points to.
struct Sum { long double total; };  // allow
struct Account : Sum { int entries; };  // allow
__global__ void count(const Account* accounts, int* out) {  // expect: hazard long-double-crosses-boundary
  *out = accounts[1].entries;  // allow
}
void run(const Account* accounts, int* out) { count<<<1, 1>>>(accounts, out); }  // allow
