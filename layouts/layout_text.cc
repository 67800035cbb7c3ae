// The part of layout_file.h that writes.
#include <absl/strings/str_split.h>

#include "layouts/layout_file.h"

namespace ftprove {
namespace {

std::string AnchorName(const Anchor& anchor) {
  return anchor.element ? absl::StrFormat("%s[%d]", anchor.name, *anchor.element) : anchor.name;
}

const char* SideOf(const Anchor& anchor) { return anchor.is_after ? "after" : "before"; }

// No name needs escaping: see AdmitChange().
std::string ChangeText(const LayoutChange& change) {
  using enum LayoutChange::Kind;
  std::string text = absl::StrFormat("[[change]]\n%s = \"%s\"\n",
                                     kChangeKeys[static_cast<size_t>(change.kind)], change.path());
  if (change.kind == kInsert || change.kind == kWiden)
    absl::StrAppendFormat(&text, "type = \"%s\"\n", TypeText(change.field));
  if (change.none) absl::StrAppendFormat(&text, "none = 0x%X\n", *change.none);
  if (!change.anchor.name.empty())
    absl::StrAppendFormat(&text, "%s = \"%s\"\n", SideOf(change.anchor), AnchorName(change.anchor));
  if (!change.adds_section()) return text;
  text += "fields = [\n";
  for (const NamedType& field : change.section_fields)
    absl::StrAppendFormat(&text, "  { name = \"%s\", type = \"%s\" },\n", field.name,
                          TypeText(field));
  return text + "]\n";
}

}  // namespace

std::string LayoutFileText(const LayoutFile& file,
                           std::span<const std::vector<std::string>> comments) {
  const Format& format = file.layout->format();
  const auto version_text = format.guided->versions->text;
  std::string text =
      absl::StrFormat("schema = %d\nformat = \"%s\"\n", kLayoutFileSchema, format.name);
  if (format.guided->version_at) text += "version = " + version_text(file.version) + "\n";
  if (file.based_on != file.version) text += "based_on = " + version_text(file.based_on) + "\n";
  for (size_t index = 0; index < file.layout->changes().size(); ++index) {
    text += '\n';
    if (index < comments.size()) {
      for (const std::string& comment : comments[index]) text += CommentText(comment);
    }
    text += ChangeText(file.layout->changes()[index]);
  }
  return text;
}

std::string CommentText(std::string_view comment) {
  constexpr size_t kWidth = 100;
  std::string text;
  std::string line = "#";
  for (const absl::string_view word : absl::StrSplit(std::string(comment), ' ')) {
    if (line.size() > 1 && line.size() + word.size() >= kWidth)
      text += std::exchange(line, "#") + "\n";
    line.append(" ").append(word.data(), word.size());
  }
  return text + line + "\n";
}

std::string DescribeChange(const LayoutChange& change) {
  using enum LayoutChange::Kind;
  if (change.kind == kRemove) return change.path() + " removed";
  if (change.kind == kWiden) return change.path() + " widened to " + TypeText(change.field);
  const Anchor& anchor = change.anchor;
  if (change.adds_section()) {
    return absl::StrFormat("a %s %s %s", kChangeKeys[static_cast<size_t>(change.kind)],
                           SideOf(anchor), anchor.name);
  }
  if (anchor.name.empty()) return TypeText(change.field) + " at the end of " + change.record;
  return absl::StrFormat("%s %s %s.%s", TypeText(change.field), SideOf(anchor), change.record,
                         AnchorName(anchor));
}

std::string TypeText(const NamedType& field) {
  const std::string name(TypeName(field.type));
  return field.count > 1 ? absl::StrFormat("%s[%d]", name, field.count) : name;
}

}  // namespace ftprove
