#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ftprove {

struct FileType;
struct Item;

enum class Answer : uint8_t { kNo, kCannotTell, kYes };

constexpr Answer YesIf(bool condition) { return condition ? Answer::kYes : Answer::kNo; }

// Those files of one type that a claim is about, such as the worlds among the .pvs files. An item
// of which there is no telling leaves the claim unchecked.
struct Role {
  const FileType* type;
  std::string_view name;  // It follows "there is no ".
  // Each is null if every file of the type passes. `by_content` also gets items that are not whole.
  bool (*by_key)(std::string_view key) = nullptr;
  Answer (*by_content)(const Item& item) = nullptr;
  bool stays_with_track = false;  // It is about the worlds or companions of a track.
  bool needs_content = true;      // Or else it is enough that the file is there.
  bool in_track_archive = false;  // It is about entries of a track's archives, and no loose file.
  bool needs_index = false;       // It is about archives whose entries have their names.

  bool is_of_track() const { return stays_with_track || in_track_archive; }

  // As far as its name tells, so it need not have been read.
  bool MayHave(const Item& item) const;
  Answer Has(const Item& item) const;
  // For an item that is not whole, or of which there is no telling.
  std::string WhyUnread(const Item& item) const;
};

}  // namespace ftprove
