// build: nvcc -std=c++17
// about: the call links to that stub, and the program ends with status 1
unsigned swap_halves(unsigned word); // allow
int main() { return swap_halves(0) * 0; } // expect: hazard device-function-runs-on-host
