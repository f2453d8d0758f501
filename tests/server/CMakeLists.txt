xspaced_suite(wire server)
foreach(suite lifecycle streams features open_headers fresh_clone recovery storm endurance)
    xspaced_suite(${suite} harness)
endforeach()
