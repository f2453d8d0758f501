// build: nvcc -std=c++17 -arch=sm_80
// about: An instruction may follow a brace, a label, a predicate or a comment.
__global__ void spin(unsigned at) { asm volatile("{\n.reg .pred done;\nAGAIN:\nmbarrier.try_wait.parity.shared.b64 done, [%0], 0;\n@!done bra AGAIN;\n}" ::"r"(at)); } // expect: error unavailable-on-target
__global__ void braced() { asm volatile("{fence.proxy.async;}" ::: "memory"); } // expect: error unavailable-on-target
__global__ void guarded(int on) { asm volatile("{ .reg .pred %%on; setp.ne.u32 %%on, %0, 0; HERE: @!%%on griddepcontrol.wait; }" ::"r"(on)); } // expect: error unavailable-on-target
__global__ void remarked() { asm volatile("// first; then\n/* ; */ barrier.cluster.arrive;"); } // expect: error unavailable-on-target
