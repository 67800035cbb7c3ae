#include "sample/new_layout.h"

#include "readers/core/guided_walker.h"
#include "readers/core/path.h"
#include "readers/core/schema.h"

namespace ftprove::sample {
namespace {

class FieldCollector final : public PathObserver {
 public:
  explicit FieldCollector(std::string_view only) : only_(only) {}

  bool Wants(std::string_view section) override {
    return only_.empty() || IsWithin(only_, section);
  }

  void Enter(const Scope& scope) override {
    PathObserver::Enter(scope);
    starts_.push_back(scope.at);
  }

  void Leave(const uint8_t* end) override {
    Add(FieldPath(), std::nullopt, 0, {starts_.back(), end});
    starts_.pop_back();
    PathObserver::Leave(end);
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    const std::string path = FieldPath(field.name);
    for (size_t element = 0; element < field.count; ++element)
      Add(path, field.type, element, {record + field.OffsetOf(element), field.size});
  }

  void String(std::string_view name, Text text, const uint8_t* end) override {
    Add(FieldPath(name), Type::kText, 0, {text.at, end});
  }

  std::map<std::string, FieldPlaces> fields;

 private:
  void Add(const std::string& path, std::optional<Type> type, size_t element, Bytes place) {
    if (!only_.empty() && path != only_) return;
    FieldPlaces& field = fields[path];
    field.type = type;
    if (element == field.elements.size()) field.elements.emplace_back();
    field.elements[element].push_back(place);
  }

  std::string_view only_;
  std::vector<const uint8_t*> starts_;
};

}  // namespace

std::map<std::string, FieldPlaces> PlacesOfFields(const Format& format, Bytes file) {
  FieldCollector collector({});
  format.observe(file, collector, {});
  return std::move(collector.fields);
}

Places AllOf(const FieldPlaces& field) {
  Places all;
  for (const Places& places : field.elements) all.insert(all.end(), places.begin(), places.end());
  std::ranges::sort(all, {}, &Bytes::data);
  return all;
}

Places PlacesOf(const Format& format, Bytes file, const std::string& path) {
  FieldCollector collector(path);
  format.observe(file, collector, {});
  return collector.fields.empty() ? Places() : std::move(collector.fields[path].elements.front());
}

FileBytes ReplaceEach(Bytes file, const Places& places,
                      absl::FunctionRef<FileBytes(Bytes)> replace) {
  Writer out;
  const uint8_t* done = file.data();
  for (const Bytes place : places) {
    out.Raw({done, place.data()}).Raw(replace(place));
    done = place.data() + place.size();
  }
  return std::move(out.Raw({done, file.data() + file.size()}).bytes);
}

void RaiseVersion(const Format& format, FileBytes& file) {
  ++file.at(format.guided->version_at.value());
}

}  // namespace ftprove::sample
