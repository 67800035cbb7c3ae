#include "invariants/user/project_file.h"

#include "invariants/user/toml.h"

namespace ftprove {
namespace {

std::string ReadPath(const toml::node& node) {
  std::string path = ReadString(node);
  // TOML makes a tab of the \t in "D:\temp".
  if (std::ranges::any_of(AsBytes(path), [](uint8_t byte) { return byte < ' '; }))
    Refuse(node, "the path has a control character; put a path with \\ in single quotes");
  return path == "-" ? "./-" : path;
}

// One value may stand without brackets.
std::vector<std::string> ReadEach(const toml::node* node, std::string (*read)(const toml::node&)) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {read(*node)};
  std::vector<std::string> values;
  for (const toml::node& element : *node->as_array()) values.push_back(read(element));
  return values;
}

// An id without quotes is a table for each of its dots.
std::map<std::string, std::string> ReadReasons(const toml::node& top) {
  constexpr size_t kLongestId = 1000;
  if (!top.is_table()) Refuse(top, "expected a table [known-broken] of lines ID = \"reason\"");
  std::map<std::string, std::string> reasons;
  for (std::vector waiting = {std::pair(std::string(), top.as_table())}; !waiting.empty();) {
    const auto [prefix, table] = std::move(waiting.back());
    waiting.pop_back();
    for (const auto& [key, value] : *table) {
      const std::string id = prefix + std::string(key.str());
      if (id.size() > kLongestId) Refuse(value, "the id is too long");
      if (value.is_table()) {
        waiting.emplace_back(id + ".", value.as_table());
      } else if (!reasons.emplace(id, ReadString(value)).second) {
        Refuse(value, Quoted(id) + " is given twice");
      }
    }
  }
  return reasons;
}

ProjectOptions ReadProject(std::string_view text) {
  const toml::table document = ParseToml(text);
  RefuseUnknownKeys(document,
                    std::array{"install", "claims", "layout", "assume-version", "known-broken"});
  ProjectOptions options;
  if (const toml::node* install = document.get("install")) options.install = ReadPath(*install);
  options.claims_files = ReadEach(document.get("claims"), ReadPath);
  options.layout_files = ReadEach(document.get("layout"), ReadPath);
  options.assumed_versions = ReadEach(document.get("assume-version"), ReadString);
  if (const toml::node* known = document.get("known-broken"))
    options.known_broken = ReadReasons(*known);
  return options;
}

}  // namespace

absl::StatusOr<ProjectOptions> ParseProjectFile(std::string_view text) {
  try {
    return ReadProject(text);
  } catch (Mistake& mistake) {
    if (mistake.message.contains("escape sequence") || mistake.message.contains("unicode scalar"))
      mistake.message += "; put a path with \\ in single quotes";
    return mistake.AsStatus();
  }
}

}  // namespace ftprove
