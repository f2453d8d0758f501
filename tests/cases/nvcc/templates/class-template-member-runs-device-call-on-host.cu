// build: nvcc -std=c++17
// about: A class template's member makes a dependent device call, and the host runs it.
struct Reader { __device__ float read(int i) const { return i; } };  // allow
template <class Source> struct Sampler {
  Source source;
  __host__ __device__ float at(int i) const { return source.read(i); }  // expect: hazard device-function-runs-on-host
};
float preview() { return Sampler<Reader>{}.at(0); }  // allow
