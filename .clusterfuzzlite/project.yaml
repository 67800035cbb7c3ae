language: c++
# The system's libraries are not instrumented, which rules out MemorySanitizer.
sanitizers:
  - address
  - undefined
base_os_version: ubuntu-24-04
