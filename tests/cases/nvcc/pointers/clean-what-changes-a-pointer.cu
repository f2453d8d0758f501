// build: nvcc -std=c++17 --extended-lambda
// about: Correct programs in which a pointer once had the other side's memory, or might have.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <tuple>
#include <vector>
struct Mesh { int count; float *areas; };
__global__ void clear(float *cells) { *cells = 0; }
__global__ void clear_mesh(const Mesh *mesh) { *mesh->areas = 0; }
__global__ void clear_copy(Mesh mesh) { *mesh.areas = 0; }
__global__ void adopt(Mesh *mesh, float *areas) { mesh->areas = areas; }
__global__ void repoint(Mesh mesh, float *areas) { mesh.areas = areas; *mesh.areas = 0; }
template <bool Writes> __global__ void maybe(float *cells) { if (Writes) *cells = 0; }
template <class Body> __global__ void each(Body body) { body(); }
float *on_device() { float *cells; cudaMalloc(&cells, 64); return cells; }
float *on_host() { return new float[16](); }
Mesh *upload(const Mesh &mesh) { Mesh *copy; cudaMalloc(&copy, sizeof mesh); cudaMemcpy(copy, &mesh, sizeof mesh, cudaMemcpyHostToDevice); return copy; }
void pin(void *block) { cudaHostRegister(block, 64, cudaHostRegisterDefault); }
void clear_if(float *cells, bool on_gpu) { if (!on_gpu) return; clear<<<1, 1>>>(cells); }
enum class Side { host, device };
void print_if(const float *cells, Side side) { if (side == Side::host) srand(*cells); }
void move_deeply(float *&cells, int depth) { if (depth) move_deeply(cells, depth - 1); else cells = on_device(); }
struct Mover { virtual void move(float *&) {} };
struct ToDevice : Mover { void move(float *&cells) override { cells = on_device(); } };
struct Mirror {
  float *cells;
  Mirror() : cells(on_host()) {}
  Mirror(const Mirror &) : cells(on_device()) {}
};
struct Holder { Mirror mirror; };
union Handle { float *host; float *device; };
struct Unified { void *operator new(size_t size) { void *block; cudaMallocManaged(&block, size); return block; } float value; };

void patched_after_the_copy() {
  Mesh *mesh = upload(Mesh{1, on_host()});
  float *areas = on_device();
  cudaMemcpy(&mesh->areas, &areas, sizeof areas, cudaMemcpyHostToDevice);
  clear_mesh<<<1, 1>>>(mesh);
}
void patched_by_a_kernel() { Mesh *mesh = upload(Mesh{1, on_host()}); adopt<<<1, 1>>>(mesh, on_device()); clear_mesh<<<1, 1>>>(mesh); }
void patched_in_the_kernel() { repoint<<<1, 1>>>(Mesh{1, on_host()}, on_device()); }
void swapped_for_the_copy() {
  Mesh mesh{1, on_host()};
  float *areas = on_device();
  std::swap(mesh.areas, areas);
  Mesh *copy = upload(mesh);
  std::swap(mesh.areas, areas);
  clear_mesh<<<1, 1>>>(copy);
  *mesh.areas = 1;
}
void through_an_alias() { Mesh mesh{1, on_host()}, *alias = &mesh; alias->areas = on_device(); clear_copy<<<1, 1>>>(mesh); }
void through_either_alias() { Mesh a{1, on_host()}, b = a; for (Mesh *mesh : {&a, &b}) mesh->areas = on_device(); clear_copy<<<1, 1>>>(a); }
void through_a_container() { Mesh mesh{1, on_host()}; std::vector<Mesh *> all; all.push_back(&mesh); all[0]->areas = on_device(); clear_copy<<<1, 1>>>(mesh); }
void by_a_callback() { float *cells = on_host(); std::function<void()> move = [&] { cells = on_device(); }; move(); clear<<<1, 1>>>(cells); }
void by_a_later_callback() { float *cells; std::function<void()> move = [&] { cells = on_device(); }; cells = on_host(); move(); clear<<<1, 1>>>(cells); }
void by_an_algorithm() { float *rows[2] = {on_host(), on_host()}; std::generate(rows, rows + 2, on_device); clear<<<1, 1>>>(rows[0]); }
void by_a_tie() { float *cells = on_host(); int count; std::tie(cells, count) = std::make_tuple(on_device(), 1); clear<<<1, 1>>>(cells); }
void by_a_binding() { Mesh mesh{1, on_host()}; auto &[count, areas] = mesh; areas = on_device(); clear_copy<<<count, 1>>>(mesh); }
void by_memcpy() { Mesh mesh{1, on_host()}, other{1, on_device()}; memcpy(&mesh, &other, sizeof mesh); clear_copy<<<1, 1>>>(mesh); }
void by_recursion() { float *cells = on_host(); move_deeply(cells, 3); clear<<<1, 1>>>(cells); }
void by_a_virtual_call() { float *cells = on_host(); ToDevice mover; static_cast<Mover &>(mover).move(cells); clear<<<1, 1>>>(cells); }
void by_a_members_copy() { Holder holder, copy = holder; clear<<<1, 1>>>(copy.mirror.cells); }
void by_a_union() { Handle handle; handle.device = on_host(); handle.host = on_device(); clear<<<1, 1>>>(handle.device); }
void by_a_range_for() { float *rows[2] = {on_host(), on_host()}; for (float *&row : rows) row = on_device(); clear<<<1, 1>>>(rows[1]); }
void in_a_later_iteration() { float *cells = on_host(); for (int step = 0; step < 2; step++) { if (step) clear<<<1, 1>>>(cells); cells = on_device(); } }
void before_a_break() { float *cells = on_host(); while (true) { cells = on_device(); if (rand() >= 0) break; cells = on_host(); } clear<<<1, 1>>>(cells); }
void before_a_goto() { float *cells = on_device(); if (rand() >= 0) goto launch; cells = on_host(); launch: clear<<<1, 1>>>(cells); }
void before_a_throw() { float *cells = on_host(); try { cells = on_device(); throw 1; } catch (int) { clear<<<1, 1>>>(cells); } }
void in_another_case() { float *cells = on_device(); switch (rand() < 0) { case 1: cells = on_host(); break; default: clear<<<1, 1>>>(cells); } }
void one_of_each() { float *both[2] = {on_host(), on_device()}; *both[0] = 1; clear<<<1, 1>>>(both[1]); }
void smart_pointer_reset() { std::shared_ptr<float> cells(new float); cells.reset(on_device(), cudaFree); clear<<<1, 1>>>(cells.get()); }
void registered_by_a_helper() { float *cells = on_host(); pin(cells); clear<<<1, 1>>>(cells); }
void own_allocation() { clear<<<1, 1>>>(&(new Unified)->value); }
void chosen_by_flags() { clear_if(on_host(), false); print_if(on_device(), Side::device); }
void never_compiled() { maybe<false><<<1, 1>>>(on_host()); }
void lambda_for_either_side() {
  float *cells = on_host();
  auto body = [=] __host__ __device__ { *cells = 0; };
  auto run = [](bool on_gpu, auto body) { if (on_gpu) each<<<1, 1>>>(body); else body(); };
  run(false, body);
}
