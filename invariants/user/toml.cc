#include "invariants/user/toml.h"

#include <absl/strings/str_replace.h>

#include <ranges>

#include "readers/core/signatures.h"

namespace ftprove {
namespace {

// The parser recurses once for each dot of a key, with no limit of its own.
void RefuseEndlessKeys(std::string_view text) {
  constexpr ptrdiff_t kMostDots = 1000;
  for (uint32_t number = 1; const auto line : std::views::split(text, '\n')) {
    if (std::ranges::count(line, '.') > kMostDots)
      throw Mistake{number, "the line is too long; break it up"};
    ++number;
  }
}

// toml++ 3.3 and 3.4 have undefined behaviour if a character from U+00A1 to U+0499, such as a Greek
// letter, stands where white space may. So the parser gets stand-ins for them: the same numbers in
// plane 13, which Unicode leaves empty.
class StandIns {
 public:
  StandIns() {
    for (int lead = 0xC2; lead <= 0xD2; ++lead) {  // Their first bytes in UTF-8.
      const std::string own(1, static_cast<char>(lead));
      const std::string moved{'\xF3', '\x90', static_cast<char>(lead - 0x40)};
      forth_.emplace_back(own, moved);
      back_.emplace_back(moved, own);
    }
  }

  std::string Inserted(std::string_view text) const {
    return absl::StrReplaceAll(std::string(text), forth_);
  }

  std::string Removed(std::string_view text) const {
    return absl::StrReplaceAll(std::string(text), back_);
  }

  // Without recursion, since dotted keys nest deeply.
  void RemoveFrom(toml::table& document) const {
    for (std::vector<toml::node*> waiting = {&document}; !waiting.empty();) {
      toml::node& node = *waiting.back();
      waiting.pop_back();
      if (auto* text = node.as_string()) text->get() = Removed(text->get());
      if (toml::array* array = node.as_array()) {
        for (toml::node& element : *array) waiting.push_back(&element);
      }
      if (toml::table* table = node.as_table()) {
        RemoveFromKeys(*table);
        for (auto&& [key, value] : *table) waiting.push_back(&value);
      }
    }
  }

 private:
  void RemoveFromKeys(toml::table& table) const {
    std::vector<toml::key> changed;
    for (const auto& [key, value] : table) {
      if (Removed(key) != key.str()) changed.push_back(key);
    }
    for (const toml::key& key : changed) {
      table.insert(Removed(key), std::move(table.at(key)));
      table.erase(key);
    }
  }

  std::vector<std::pair<std::string, std::string>> forth_;
  std::vector<std::pair<std::string, std::string>> back_;
};

}  // namespace

toml::table ParseToml(std::string_view text) {
  if (const std::optional<std::string> why = WhyNotText(text)) throw Mistake{1, *why};
  RefuseEndlessKeys(text);
  const StandIns stand_ins;
  try {
    toml::table document = toml::parse(stand_ins.Inserted(text));
    stand_ins.RemoveFrom(document);
    return document;
  } catch (const toml::parse_error& error) {
    throw Mistake{error.source().begin.line,
                  "it is not TOML: " + stand_ins.Removed(error.description())};
  }
}

}  // namespace ftprove
