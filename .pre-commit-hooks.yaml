# Hooks for pre-commit. They run the xspaced that is on PATH, once for all files, since it is parallel by itself.
- id: xspaced
  name: xspaced
  description: Check CUDA and HIP code for faults between host and device.
  entry: xspaced check
  language: system
  files: &sources \.(cu|cuh|hip|cc|cpp|cxx|h|hh|hpp|hxx|inl)$
  require_serial: true

- id: xspaced-fix
  name: xspaced --fix
  description: The same, after making the safe fixes.
  entry: xspaced check --fix
  language: system
  files: *sources
  require_serial: true
