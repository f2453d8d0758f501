xspaced_suite(settings server scratch)
xspaced_suite(database server scratch)
xspaced_suite(resolution server scratch)
