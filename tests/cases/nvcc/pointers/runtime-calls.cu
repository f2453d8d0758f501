// build: nvcc -std=c++17
// about: Copies, symbols and deallocators, with the wrong memory and the right.
#include <cstdlib>
#include <vector>
__constant__ int limit;
int host_limit;
int *on_device() { int *cell; cudaMalloc(&cell, 64); return cell; }
int *pinned() { int *cell; cudaMallocHost(&cell, 64); return cell; }
int *managed() { int *cell; cudaMallocManaged(&cell, 64); return cell; }
void upload(int *to, const int *from) { cudaMemcpy(to, from, 4, cudaMemcpyHostToDevice); }
void release(void *block) { if (block) cudaFree(block); }
template <class T> void set_symbol(T &symbol, const T &value) { cudaMemcpyToSymbol(symbol, &value, sizeof value); }

void swapped_in_wrapper() { int value = 1; upload(&value, on_device()); } // expect: hazard wrong-side-argument
void download_from_host() { std::vector<int> from(1); cudaMemcpyAsync(on_device(), from.data(), 4, cudaMemcpyDeviceToHost); } // expect: hazard wrong-side-argument
void address_of_pointer() { int *to = on_device(), value = 1; cudaMemcpy(&to, &value, 4, cudaMemcpyHostToDevice); } // expect: hazard wrong-side-argument
void pitched() { int rows[4]; cudaMemcpy2D(rows, 8, on_device(), 8, 8, 2, cudaMemcpyDeviceToDevice); } // expect: hazard wrong-side-argument
void host_variable() { set_symbol(host_limit, 1); } // expect: hazard wrong-side-argument
void heap_to_runtime() { release(malloc(4)); } // expect: hazard wrong-deallocator
void pinned_to_free() { cudaFree(pinned()); } // expect: hazard wrong-deallocator
void managed_to_free_host() { cudaFreeHost(managed()); } // expect: hazard wrong-deallocator
void managed_to_delete() { delete[] managed(); } // expect: hazard wrong-deallocator

void device_memory_at_the_host_end() { upload(on_device(), on_device()); }
void shared_memory_at_the_device_end() { int value = 1; upload(pinned(), &value); upload(managed(), &value); }
void any_kind() { int value; cudaMemcpy(&value, on_device(), 4, cudaMemcpyDefault); }
void symbol_by_name() { set_symbol(limit, 1); }
void symbol_by_untyped_address() { int value = 1; cudaMemcpyToSymbol((const void *)&limit, &value, 4); }
void right_deallocators() { release(on_device()); release(managed()); release(nullptr); cudaFreeHost(pinned()); }
