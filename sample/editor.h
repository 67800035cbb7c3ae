#pragma once

#include "readers/core/format.h"
#include "sample/writer.h"

namespace ftprove::sample {

// An entry of a list in a file, by offsets.
struct EntryPlace {
  size_t begin = 0;
  size_t end = 0;
  size_t count_at = 0;
  size_t count_size = 0;  // 0 if the list has no count.
};

// These keep the list's own count in step, and nothing else.
void DuplicateEntry(FileBytes& file, const EntryPlace& entry);
void EraseEntry(FileBytes& file, const EntryPlace& entry);

// Changes a file by the paths that findings use, such as "transforms[3].zero". A path that the file
// does not have throws std::invalid_argument.
class Editor {
 public:
  Editor(const Format& format, FileBytes& file) : format_(format), file_(file) {}

  size_t OffsetOf(std::string_view path) const { return Find(path).offset; }
  double Get(std::string_view path) const;

  const Editor& Set(std::string_view path, double value) const;
  // For a string that follows its length. Any other keeps its size.
  const Editor& SetText(std::string_view path, std::string_view text) const;
  const Editor& Duplicate(std::string_view entry) const;
  const Editor& Erase(std::string_view entry) const;

  struct Place {
    size_t offset = 0;
    Type type = Type::kU32;
    EntryPlace extent =
        {};  // Of an entry, or of the characters of a string with its length as count.
  };

 private:
  Place Find(std::string_view path) const;

  const Format& format_;
  FileBytes& file_;
};

}  // namespace ftprove::sample
