#include "sample/editor.h"

#include <cmath>
#include <stdexcept>

#include "readers/core/path.h"

namespace ftprove::sample {
namespace {

void AddToCount(FileBytes& file, const EntryPlace& entry, ptrdiff_t change) {
  if (entry.count_size == 0) return;
  uint32_t count = 0;
  std::memcpy(&count, &file[entry.count_at], entry.count_size);
  count += static_cast<uint32_t>(change);
  std::memcpy(&file[entry.count_at], &count, entry.count_size);
}

void Replace(FileBytes& file, size_t begin, size_t end, const FileBytes& bytes) {
  const auto at = file.erase(file.begin() + static_cast<ptrdiff_t>(begin),
                             file.begin() + static_cast<ptrdiff_t>(end));
  file.insert(at, bytes.begin(), bytes.end());
}

class PlaceFinder final : public PathObserver {
 public:
  PlaceFinder(const uint8_t* file, std::string_view path) : file_(file), path_(path) {}

  bool Wants(std::string_view section) override { return path_.starts_with(section); }

  void Enter(const Scope& scope) override {
    PathObserver::Enter(scope);
    counts_.push_back(scope.count);
    if (scope.starts_with_count() && Path(kCountName) == path_)
      found = {OffsetOf(scope.at), scope.count.size == sizeof(uint16_t) ? Type::kU16 : Type::kU32};
  }

  void Leave(const uint8_t* end) override {
    PathObserver::Leave(end);
    counts_.pop_back();
  }

  void BeginEntry(uint32_t index, const uint8_t* at) override {
    PathObserver::BeginEntry(index, at);
    if (Path() != path_) return;
    const Count count = counts_.back();
    found = {
        OffsetOf(at), {}, {OffsetOf(at), 0, count.size > 0 ? OffsetOf(count.at) : 0, count.size}};
  }

  void EndEntry(const uint8_t* end) override {
    if (found && Path() == path_) found->extent.end = OffsetOf(end);
    PathObserver::EndEntry(end);
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    for (size_t element = 0; element < field.count; ++element) {
      if (Path(field.name, ShownElement(field, element)) == path_)
        found = {OffsetOf(record) + field.OffsetOf(element), field.type};
    }
  }

  void String(std::string_view name, Text text, const uint8_t* /*end*/) override {
    const size_t begin = OffsetOf(AsBytes(text).data());
    if (Path(name) == path_)
      found = {OffsetOf(text.at),
               Type::kText,
               {begin, begin + text.size(), OffsetOf(text.at), begin - OffsetOf(text.at)}};
  }

  void Payload(std::string_view name, Bytes payload) override {
    if (Path(name) == path_) found = {OffsetOf(payload.data()), Type::kU8};
  }

  void Padding(Bytes zeros) override { Payload(kPaddingName, zeros); }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    const std::string table = Path() + "[";
    if (!path_.starts_with(table)) return;
    const std::string_view rest = path_.substr(table.size());
    if (const uint32_t index = ParseDecimal(rest.substr(0, rest.find(']'))).value_or(count);
        index < count)
      Row(layout, index, first);
  }

  std::optional<Editor::Place> found;

 private:
  size_t OffsetOf(const uint8_t* at) const { return static_cast<size_t>(at - file_); }

  const uint8_t* file_;
  std::string_view path_;
  std::vector<Count> counts_;
};

}  // namespace

void DuplicateEntry(FileBytes& file, const EntryPlace& entry) {
  AddToCount(file, entry, 1);
  const Bytes copy = Bytes(file).subspan(entry.begin, entry.end - entry.begin);
  Replace(file, entry.end, entry.end, {copy.begin(), copy.end()});
}

void EraseEntry(FileBytes& file, const EntryPlace& entry) {
  AddToCount(file, entry, -1);
  Replace(file, entry.begin, entry.end, {});
}

Editor::Place Editor::Find(std::string_view path) const {
  PlaceFinder finder(file_.data(), path);
  format_.observe(file_, finder, {});
  if (!finder.found) throw std::invalid_argument("the file has no " + std::string(path));
  return *finder.found;
}

double Editor::Get(std::string_view path) const {
  const Place place = Find(path);
  return WithType(place.type, [&]<class T>(T /*zero*/) -> double {
    if constexpr (std::is_same_v<T, Half>) {
      return Load<T>(&file_[place.offset]).ToFloat();
    } else {
      return static_cast<double>(Load<T>(&file_[place.offset]));
    }
  });
}

const Editor& Editor::Set(std::string_view path, double value) const {
  const Place place = Find(path);
  WithType(place.type, [&]<class T>(T stored) {
    if constexpr (std::is_same_v<T, Half>) {
      stored = ToHalf(static_cast<float>(value));
    } else if constexpr (std::is_same_v<T, float>) {
      stored = static_cast<float>(value);
    } else {
      stored = static_cast<T>(static_cast<int64_t>(value));
    }
    std::memcpy(&file_[place.offset], &stored, sizeof stored);
  });
  return *this;
}

const Editor& Editor::SetText(std::string_view path, std::string_view text) const {
  const EntryPlace old = Find(path).extent;
  AddToCount(file_, old, std::ssize(text) - static_cast<ptrdiff_t>(old.end - old.begin));
  Replace(file_, old.begin, old.count_size > 0 ? old.end : old.begin + text.size(),
          {text.begin(), text.end()});
  return *this;
}

const Editor& Editor::Duplicate(std::string_view entry) const {
  DuplicateEntry(file_, Find(entry).extent);
  return *this;
}

const Editor& Editor::Erase(std::string_view entry) const {
  EraseEntry(file_, Find(entry).extent);
  return *this;
}

}  // namespace ftprove::sample
