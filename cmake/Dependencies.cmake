find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET yaml-cpp pugixml libzstd libpcre2-8 spdlog)
find_path(RAPIDJSON_INCLUDE rapidjson/reader.h REQUIRED)
find_path(CLI11_INCLUDE CLI/CLI.hpp REQUIRED)

add_library(squall_dependencies INTERFACE)
target_include_directories(squall_dependencies SYSTEM INTERFACE
                           ${RAPIDJSON_INCLUDE} ${CLI11_INCLUDE})
target_link_libraries(squall_dependencies INTERFACE
                      PkgConfig::libraries Boost::headers OpenSSL::SSL Threads::Threads)
