// build: nvcc -std=c++17 -arch=sm_80
// about: Comments, labels and declarations are no instructions, and a macro may complete an opcode.
#define FROM "f32"
#define SYNC "sync."
__global__ void remarked() { asm volatile("// not yet; fence.proxy.async;\n/* elect.sync; */ bar.sync 0;"); }
__global__ void labelled() { asm volatile("{ .reg .f16x2 pair; bra mapa; mapa: }"); }
__global__ void convert(unsigned short *to, float f) { asm("cvt.rn.bf16." FROM " %0, %1;" : "=h"(*to) : "f"(f)); }
__global__ void joined(unsigned short *to, float f) { asm("cvt.rn.bf16" "." FROM " %0, %1;" : "=h"(*to) : "f"(f)); }
#define DOT_SYNC ".sync"
__global__ void shuffle(int *p) { asm("shfl" DOT_SYNC ".up.b32 %0, %0, 1, 0, -1;" : "+r"(*p)); }
__global__ void shuffle_down(int *p) { asm("shfl." SYNC "down.b32 %0, %0, 1, 31, -1;" : "+r"(*p)); }
__device__ void uncalled() { asm volatile("fence.proxy.async;"); }
