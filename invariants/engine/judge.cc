#include "invariants/engine/judge.h"

#include "base/safe_text.h"

namespace ftprove {

void Census::Set(std::string_view name, Value value) const {
  constexpr size_t kLongest = 400;
  if (auto* text = std::get_if<std::string>(&value)) *text = SafeText(text->substr(0, kLongest));
  figures_.push_back({scope_, SafeText(name.substr(0, kLongest)), {}, std::move(value)});
}

}  // namespace ftprove
