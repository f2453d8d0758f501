// Not self-contained, and at fault only for the way in which its includer uses it.
template <class Function> __device__ int apply(Function function, Sample sample) { return function(sample); }
