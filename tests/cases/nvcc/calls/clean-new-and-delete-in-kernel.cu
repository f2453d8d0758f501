// build: nvcc -std=c++17
// about: Plain, array and placement new all work in device code.
#include <new>
struct Node {
  int key;
  __device__ explicit Node(int k = 0) : key(k) {}
  __device__ ~Node() { key = -1; }
};
__global__ void churn(void* storage, int* out) {
  Node* one = new Node(3);
  Node* many = new Node[4];
  Node* placed = new (storage) Node(5);
  *out = one->key + many[1].key + placed->key;
  placed->~Node();
  delete[] many;
  delete one;
}
