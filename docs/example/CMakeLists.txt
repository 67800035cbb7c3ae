cmake_minimum_required(VERSION 4.4)
project(catalogue LANGUAGES CXX)

if(FTPROVE_URL)
  include(FetchContent)
  FetchContent_Declare(ftprove GIT_REPOSITORY ${FTPROVE_URL} GIT_TAG ${FTPROVE_COMMIT})
  FetchContent_MakeAvailable(ftprove)
else()
  find_package(ftprove 0.1 REQUIRED)
endif()

add_executable(catalogue catalogue.cc)
target_link_libraries(catalogue PRIVATE ftprove::readers)
