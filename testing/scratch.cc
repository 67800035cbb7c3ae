#include "testing/scratch.h"

#include <fstream>

#include "files/load.h"

namespace ftprove::test {

Scratch::Scratch() {
  do {
    root_ =
        fs::temp_directory_path() / absl::StrFormat("ftprove-test-%08x", std::random_device()());
  } while (!fs::create_directory(root_));
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Scratch::Write(std::string_view name, Bytes contents) const {
  fs::create_directories(Path(name).parent_path());
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(Path(name), std::ios::binary);
  out << AsText(contents);
  out.close();
  return Name(name);
}

std::string Scratch::WriteWithHole(std::string_view name, Bytes before, uint64_t hole,
                                   Bytes after) const {
  Write(name, before);
  fs::resize_file(Path(name), before.size() + hole);
  std::ofstream(Path(name), std::ios::binary | std::ios::app) << AsText(after);
  return Name(name);
}

std::string Scratch::WriteAll(std::string_view folder, const sample::Files& files) const {
  for (const auto& [path, contents] : files) Write(std::string(folder) + "/" + path, contents);
  return Name(folder);
}

std::string Scratch::Read(std::string_view name) const { return ReadWhole(Path(name)); }

std::string ReadWhole(const fs::path& path) {
  return std::string(AsText(LoadFile(path).value().bytes()));
}

}  // namespace ftprove::test
