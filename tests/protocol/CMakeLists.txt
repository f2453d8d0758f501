foreach(suite frame rpc position history uri markdown)
    xspaced_suite(${suite} protocol)
endforeach()
