#include "explore/dump.h"

#include <charconv>
#include <cmath>
#include <vector>

#include "base/digest.h"
#include "readers/core/record.h"

namespace ftprove {
namespace {

// A JSON library would build each record as a tree first, which is ten times too slow for this.
class JsonText {
 public:
  explicit JsonText(absl::FunctionRef<void(std::string_view)> write) : write_(write) {}

  // Makes room for any one field. The last byte stays, since Close() may take it back.
  void Reserve() {
    if (static_cast<size_t>(end_ - buffer_.data()) <= kPiece) return;
    const char last = *--end_;
    Flush();
    Put(last);
  }

  void Flush() { write_({buffer_.data(), std::exchange(end_, buffer_.data())}); }

  void Put(char c) { *end_++ = c; }
  void Put(std::string_view text) { end_ = std::copy(text.begin(), text.end(), end_); }

  // Each value is followed by a comma, which closing its parent takes back.
  void Close(char bracket) {
    end_ -= end_[-1] == ',' ? 1 : 0;
    Put(bracket);
    Put(',');
  }

  void EndLine() { end_[-1] = '\n'; }

  void Key(std::string_view name) {
    Reserve();
    Put('"');
    Put(name);
    Put("\":");
  }

  template <class T>
  void Number(T value) {
    if constexpr (std::is_same_v<T, Half>) {
      PutHalf(value);
    } else if constexpr (std::is_same_v<T, uint64_t>) {
      Put(absl::StrFormat("\"0x%016X\"",
                          value));  // Too large for the numbers of most JSON readers.
    } else if (std::is_integral_v<T> || std::isfinite(static_cast<float>(value))) {
      end_ = std::to_chars(end_, end_ + kLongestNumber, value).ptr;
    } else {
      Put('"' + FloatText(static_cast<float>(value)) + '"');
    }
    Put(',');
  }

  // Unless the text is UTF-8, a byte that is not ASCII becomes the character with that number, so
  // nothing is lost.
  void String(std::string_view text, bool is_utf8 = false) {
    Put('"');
    while (!text.empty()) {
      Reserve();
      Character next{static_cast<uint8_t>(text.front()), 1};
      if (is_utf8) next = FirstCharacter(text).value_or(next);
      if (next.code == '"' || next.code == '\\') Put('\\');
      if (next.size == 1 && IsPrintable(static_cast<uint8_t>(next.code))) {
        Put(text.front());
      } else if (next.size > 1 && !next.is_harmful()) {
        Put(text.substr(0, next.size));
      } else {
        Put(absl::StrFormat("\\u%04X", next.code));
      }
      text.remove_prefix(next.size);
    }
    Put("\",");
  }

 private:
  static constexpr size_t kPiece = size_t{1} << 16;
  static constexpr size_t kLongestNumber = 24;

  struct HalfText {
    std::array<char, 15> text;
    uint8_t size;
  };

  void PutHalf(Half half) {
    HalfText& known = halves_[half.bits];
    if (known.size == 0) {
      const char* start = end_;
      Number(half.ToFloat());
      known.size = static_cast<uint8_t>(--end_ - start);
      std::copy_n(start, known.size, known.text.begin());
      return;
    }
    std::memcpy(end_, &known, sizeof known);
    end_ += known.size;
  }

  absl::FunctionRef<void(std::string_view)> write_;
  std::vector<char> buffer_ = std::vector<char>(2 * kPiece);
  char* end_ = buffer_.data();
  std::vector<HalfText> halves_ = std::vector<HalfText>(size_t{1} << 16);
};

struct PastTheLimit {};

class Dumper final : public Observer {
 public:
  Dumper(const WalkedFile& file, std::string_view only, size_t limit, JsonText& out)
      : file_(file.bytes.data()),
        has_utf8_(file.format.has_utf8),
        only_(only),
        limit_(limit),
        names_(file.Names()),
        out_(out) {}

  bool Wants(std::string_view section) override {
    const bool wanted = only_.empty() || section == only_;
    found_section |= wanted;
    return wanted;
  }

  void Enter(const Scope& scope) override {
    if (depth_++ > 0) {
      out_.Key(scope.name);
      Open('[', ']');
      return;
    }
    line_start_ = absl::StrFormat(R"({"section":"%s","index":)", scope.name);
    if (!scope.is_list) BeginEntry(0, scope.at);
  }

  void Leave(const uint8_t* /*end*/) override {
    if (!open_.empty()) Close();
    --depth_;
  }

  void BeginEntry(uint32_t index, const uint8_t* at) override {
    out_.Reserve();
    if (open_.empty()) {
      if (static_cast<size_t>(at - file_) >= limit_) throw PastTheLimit{};
      out_.Put(line_start_);
      out_.Number(index);
      open_.push_back('}');
    } else {
      Open('{', '}');
    }
    out_.Put("\"offset\":");
    out_.Number(static_cast<uint32_t>(at - file_));
  }

  void EndEntry(const uint8_t* /*end*/) override { Close(); }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    out_.Key(field.name);
    PutValue(field, record);
    if (field.resolves_as.empty()) return;
    out_.Key(field.resolves_as);
    if (const auto name = names_(field.BitsAt(record + field.offset), kLongestResolvedName)) {
      out_.String(*name);
    } else {
      out_.Put("null,");
    }
  }

  void String(std::string_view name, Text text, const uint8_t* /*end*/) override {
    out_.Key(name);
    out_.String(text, has_utf8_ && IsUtf8(text));
  }

  void Payload(std::string_view name, Bytes payload) override {
    out_.Key(name);
    out_.Number(Digest(payload));
  }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    for (uint32_t index = 0; index < count; ++index) {
      const uint8_t* record = first + index * layout.size;
      if (depth_ > 1 && layout.fields.size() == 1) {
        out_.Reserve();
        PutValue(layout.fields[0], record);
        continue;
      }
      if (depth_ > 1) {
        Open('{', '}');
      } else {
        BeginEntry(index, record);
      }
      for (const FieldInfo& field : layout.fields) Value(field, record);
      Close();
    }
  }

  void Stopped(const Stop& /*stop*/) override {
    if (open_.empty()) return;
    while (open_.size() > 1) Close();
    out_.Put("\"incomplete\":true,");
    Close();
  }

  bool found_section = false;

 private:
  void Open(char bracket, char closing) {
    out_.Put(bracket);
    open_.push_back(closing);
  }

  void Close() {
    out_.Close(open_.back());
    open_.pop_back();
    if (open_.empty()) out_.EndLine();
  }

  void PutValue(const FieldInfo& field, const uint8_t* record) {
    if (field.count > 1) out_.Put('[');
    WithType(field.type, [&]<class T>(T /*zero*/) {
      for (size_t element = 0; element < field.count; ++element)
        out_.Number(Load<T>(record + field.OffsetOf(element)));
    });
    if (field.count > 1) out_.Close(']');
  }

  const uint8_t* file_;
  bool has_utf8_;
  std::string_view only_;
  size_t limit_;
  NameLookup names_;
  JsonText& out_;
  std::string line_start_;
  std::vector<char> open_;
  size_t depth_ = 0;
};

}  // namespace

bool Dump(const WalkedFile& file, std::string_view section,
          absl::FunctionRef<void(std::string_view)> write, size_t limit) {
  JsonText out(write);
  Dumper dumper(file, section, limit, out);
  try {
    file.Observe(dumper);
  } catch (const PastTheLimit&) {  // NOLINT(bugprone-empty-catch): it only ends the walk.
  }
  out.Flush();
  return dumper.found_section;
}

}  // namespace ftprove
