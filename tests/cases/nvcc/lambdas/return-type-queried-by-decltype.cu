// build: nvcc -std=c++17 --extended-lambda
// about: decltype of a call to a device lambda gives the host the placeholder's type.
template <class F> int result_size(F f) { return sizeof(decltype(f())); }  // allow
int bytes() { return result_size([] __device__ { return 1.0; }); }  // expect: hazard device-lambda-result-on-host
