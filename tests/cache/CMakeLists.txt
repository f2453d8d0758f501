xspaced_suite(store analysis Threads::Threads)
