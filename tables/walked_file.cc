#include "tables/walked_file.h"

#include "layouts/changed_walk.h"

namespace ftprove {
namespace {

class NameCollector final : public Observer {
 public:
  explicit NameCollector(std::string_view section) : section_(section) {}

  bool Wants(std::string_view section) override { return section == section_; }

  void String(std::string_view name, Text text, const uint8_t* /*end*/) override {
    if (name == "name") names.push_back(text);
  }

  std::vector<std::string_view> names;

 private:
  std::string_view section_;
};

}  // namespace

void WalkedFile::Observe(Observer& observer) const {
  if (layout == nullptr) return format.observe(bytes, observer, options);
  ObserveChanged(*layout, bytes, options, observer);
}

NameLookup WalkedFile::Names() const {
  if (format.names == nullptr) return nullptr;
  if (layout == nullptr) return format.names(bytes, options);
  NameCollector collector(format.guided->names_section);
  Observe(collector);
  return LookupByIndex(std::move(collector.names));
}

const uint8_t* WalkedFile::EndOf(std::string_view section) const {
  const auto known = std::ranges::find(sections, section, &Section::name);
  return known != sections.end() ? bytes.data() + known->offset + known->size : nullptr;
}

Schema WalkedFile::MakeSchema() const {
  return layout != nullptr ? layout->MakeSchema() : SchemaOf(format);
}

}  // namespace ftprove
