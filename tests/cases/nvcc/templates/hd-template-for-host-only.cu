// build: nvcc -std=c++17
// about: A host-device template warns even when only the host instantiates it.
struct Logger { void put(int v); };
template <class Sink> __host__ __device__ void emit(Sink& sink, int v) {
  sink.put(v);  // expect: warning host-call-in-host-device-code
}
void report(Logger& logger) { emit(logger, 3); }  // allow
