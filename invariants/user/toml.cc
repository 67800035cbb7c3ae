#include "invariants/user/toml.h"

#include <utf8cpp/utf8.h>

#include <ranges>

#include "base/safe_text.h"
#include "readers/core/signatures.h"

namespace ftprove {
namespace {

void RefuseWhatIsNotUtf8(std::string_view text) {
  if (const std::optional<std::string> why = WhyNotText(text)) throw Mistake{1, *why};
  if (const size_t invalid = utf8::find_invalid(text); invalid != std::string_view::npos) {
    throw Mistake{static_cast<uint32_t>(1 + std::ranges::count(text.substr(0, invalid), '\n')),
                  "it is not in UTF-8; save it as that"};
  }
}

// The parser recurses once for each dot of a key, with no limit of its own.
void RefuseEndlessKeys(std::string_view text) {
  constexpr ptrdiff_t kMostDots = 1000;
  for (uint32_t number = 1; const auto line : std::views::split(text, '\n')) {
    if (std::ranges::count(line, '.') > kMostDots)
      throw Mistake{number, "the line is too long; break it up"};
    ++number;
  }
}

// toml++ 3.3 and 3.4 have undefined behaviour when they ask whether some characters of plane 0 are
// white space: Greek letters and hiragana, for two. So the parser gets stand-ins for all that are
// not ASCII: the same numbers in plane 13, which Unicode leaves empty.
constexpr char32_t kStandInPlane = 0xD0000;

std::string MovedBetweenPlanes(std::string_view text, char32_t from, char32_t to) {
  std::u32string characters = utf8::utf8to32(utf8::replace_invalid(text));
  for (char32_t& each : characters) {
    const char32_t number = each - from;
    if (number >= 0x80 && number <= 0xFFFF && (number < 0xD800 || number > 0xDFFF))
      each = to + number;
  }
  return utf8::utf32to8(characters);
}

std::string WithStandIns(std::string_view text) {
  return MovedBetweenPlanes(text, 0, kStandInPlane);
}

std::string WithoutStandIns(std::string_view text) {
  return MovedBetweenPlanes(text, kStandInPlane, 0);
}

void RestoreKeys(toml::table& table) {
  std::vector<toml::key> changed;
  for (const auto& [key, value] : table) {
    if (WithoutStandIns(key) != key.str()) changed.push_back(key);
  }
  for (const toml::key& key : changed) {
    table.insert(WithoutStandIns(key), std::move(table.at(key)));
    table.erase(key);
  }
}

// Without recursion, since dotted keys nest deeply.
void RestoreText(toml::table& document) {
  for (std::vector<toml::node*> waiting = {&document}; !waiting.empty();) {
    toml::node& node = *waiting.back();
    waiting.pop_back();
    if (auto* text = node.as_string()) text->get() = WithoutStandIns(text->get());
    if (toml::array* array = node.as_array()) {
      for (toml::node& element : *array) waiting.push_back(&element);
    }
    if (toml::table* table = node.as_table()) {
      RestoreKeys(*table);
      for (auto&& [key, value] : *table) waiting.push_back(&value);
    }
  }
}

}  // namespace

toml::table ParseToml(std::string_view text) {
  RefuseWhatIsNotUtf8(text);
  RefuseEndlessKeys(text);
  if (utf8::starts_with_bom(text)) text.remove_prefix(sizeof utf8::bom);
  try {
    toml::table document = toml::parse(WithStandIns(text));
    RestoreText(document);
    return document;
  } catch (const toml::parse_error& error) {
    throw Mistake{error.source().begin.line,
                  "it is not TOML: " + WithoutStandIns(error.description())};
  }
}

void Refuse(const toml::node& where, std::string message) {
  throw Mistake{where.source().begin.line, std::move(message)};
}

std::string ReadString(const toml::node& node) {
  if (!node.is_string() || node.as_string()->get().empty())
    Refuse(node, "expected some text in quotes");
  return node.as_string()->get();
}

int64_t ReadInteger(const toml::node& node, int64_t lowest, int64_t highest,
                    std::string_view subject) {
  if (!node.is_integer() || node.as_integer()->get() < lowest ||
      node.as_integer()->get() > highest) {
    Refuse(node,
           absl::StrFormat("%s takes a whole number from %d to %d", subject, lowest, highest));
  }
  return node.as_integer()->get();
}

const toml::node& Required(const toml::table& table, std::string_view key, std::string_view owner) {
  const toml::node* node = table.get(key);
  if (node == nullptr) Refuse(table, absl::StrFormat("%s has no %s", owner, key));
  return *node;
}

std::string Chosen(const toml::node& where, std::string word, std::string_view what,
                   std::span<const std::string> choices) {
  if (!std::ranges::contains(choices, word))
    Refuse(where, absl::StrFormat("there is no %s %s; the nearest is %s", what, Quoted(word),
                                  Nearest(word, choices)));
  return word;
}

absl::Status Mistake::AsStatus() const {
  return absl::InvalidArgumentError(absl::StrFormat("line %d: %s", line, SafeText(message)));
}

}  // namespace ftprove
