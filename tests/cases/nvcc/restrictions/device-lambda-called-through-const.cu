// build: nvcc -std=c++17 --extended-lambda
// about: A host loop calls a device lambda through a const reference, which its placeholder does not allow.
template <class Step> void repeat(int times, const Step &step) {
    while (times--) step(times);  // expect: error extended-lambda-restriction
}
void number(int *v) { repeat(4, [=] __device__(int i) { v[i] = i; }); }
