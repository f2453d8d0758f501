xspaced_suite(store analysis Threads::Threads)
xspaced_suite(shadowing scratch)
