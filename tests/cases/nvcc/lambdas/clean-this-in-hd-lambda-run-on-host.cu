// build: nvcc -std=c++17 --extended-lambda
// about: A host-device lambda that holds this is only ever run by the host.
template <class Body> void serial_for(int n, Body body) {
  for (int i = 0; i < n; ++i) body(i);
}
struct Field {
  float cells[8];
  void clear() { serial_for(8, [=] __host__ __device__ (int i) { cells[i] = 0; }); }
};
void run(Field& field) { field.clear(); }
