xspaced_suite(policy analysis)
