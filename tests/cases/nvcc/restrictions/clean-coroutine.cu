// build: nvcc -std=c++20
// about: In the faulty twin, a device function is a coroutine. Here a host function is.
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend(), final_suspend() noexcept;
        void return_void(), unhandled_exception();
    };
};
Task idle() { co_return; }
