#pragma once

#include "layouts/changed_layout.h"

namespace ftprove {

inline constexpr int kLayoutFileSchema = 1;
// By LayoutChange::Kind.
inline constexpr std::array kChangeKeys = {"insert", "remove", "widen", "block", "table"};

// What a layout file says: that files of one version have a known layout with some changes.
struct LayoutFile {
  std::string name;  // Without its folder.
  uint32_t version = 0;
  uint32_t based_on = 0;  // A version whose layout is known. It is `version` if that is one.
  std::shared_ptr<const ChangedLayout> layout;

  // Whether the file has its format and version.
  bool IsFor(const Format& format, Bytes file) const;
  ReadOptions options() const { return {AssumedVersion{version, based_on, "a layout file"}}; }
};

// The TOML. Each change may have some comments before it, by its position.
std::string LayoutFileText(const LayoutFile& file,
                           std::span<const std::vector<std::string>> comments = {});
// As lines that start with #.
std::string CommentText(std::string_view comment);
// "u32 before parent", for a comment.
std::string DescribeChange(const LayoutChange& change);
// "u32", "f32[3]"
std::string TypeText(const NamedType& field);

// Nothing if the file is too short to have one.
std::optional<uint32_t> VersionOf(const Format& format, Bytes file);

// The one of `offered` that the file is to be read under, or null for the known layout. Of several
// layouts for its version, it takes the one that reads furthest, and then the one with the fewest
// findings. The known layout wins a tie, and then the earlier.
const LayoutFile* ChooseLayoutFile(const Format& format, Bytes file, const ReadOptions& options,
                                   std::span<const LayoutFile> offered);

}  // namespace ftprove
