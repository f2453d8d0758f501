// build: nvcc -std=c++20
// about: A device function is a coroutine.
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend(), final_suspend() noexcept;
        void return_void(), unhandled_exception();
    };
};
__device__ Task idle() { co_return; }  // expect: error unsupported-in-device-code
