// build: nvcc -std=c++17
// about: The member of a partial specialisation has no annotation.
template <class T> struct Zero { __device__ static T get() { return T(0); } };
template <class T> struct Zero<T*> { static T* get() { return nullptr; } };
template <class T> __global__ void reset(T* v) {
  *v = Zero<T>::get();  // expect: error host-call-in-device-code
}
void run(int* a, int** b) {
  reset<<<1, 1>>>(a);
  reset<<<1, 1>>>(b);  // allow
}
