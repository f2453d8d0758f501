// build: nvcc -std=c++17
// about: The host call comes from a macro's expansion.
void fail_with(const char* what, int line);
#define REQUIRE(condition) \
  do { if (!(condition)) fail_with(#condition, __LINE__); } while (0)
__global__ void divide(int* v, int by) {
  REQUIRE(by != 0);  // expect: error host-call-in-device-code
  *v /= by;
}
