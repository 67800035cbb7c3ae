#pragma once

#include "base/platform.h"
#include "sample/install.h"

namespace ftprove::test {

// A new folder that is removed again, with all that is in it. Names are UTF-8, and relative to it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  fs::path Path(std::string_view name) const { return root_ / PathFromText(name); }
  std::string Name(std::string_view name) const { return TextOf(Path(name)); }

  // Each makes the folders that it needs, and returns the full name of what it wrote.
  std::string Write(std::string_view name, Bytes contents) const;
  std::string Write(std::string_view name, std::string_view text) const {
    return Write(name, AsBytes(text));
  }
  // `hole` zero bytes lie between the two, and take no room.
  std::string WriteWithHole(std::string_view name, Bytes before, uint64_t hole, Bytes after) const;
  std::string WriteAll(std::string_view folder, const sample::Files& files) const;

  std::string Read(std::string_view name) const;

 private:
  fs::path root_;
};

// Throws if the file cannot be read.
std::string ReadWhole(const fs::path& path);

}  // namespace ftprove::test
