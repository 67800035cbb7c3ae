#include "layouts/translation.h"

namespace ftprove {
namespace {

bool HasOneAllowedValue(const Outline& outline, const LayoutChange& change) {
  return std::ranges::any_of(outline.steps, [&](const Step& step) {
    return step.record == change.record &&
           std::ranges::any_of(step.fields, [&](const FieldInfo& field) {
             return field.name == change.field.name && field.allowed_count == 1;
           });
  });
}

// Passes a reader's findings on at other offsets, and drops some.
class MovingSink final : public Sink {
 public:
  using Place = absl::FunctionRef<std::optional<size_t>(const Rule&, size_t)>;

  MovingSink(Sink& sink, Place place) : sink_(sink), place_(place) {}

  void Report(const Rule& rule, size_t offset, Describe describe) override {
    if (const std::optional<size_t> real = place_(rule, offset))
      sink_.Report(rule, *real, describe);
  }
  void Stopped(const Stop& its_stop) override { stop = its_stop; }
  RuleCounts* counts() override { return sink_.counts(); }

  std::optional<Stop> stop;

 private:
  Sink& sink_;
  Place place_;
};

}  // namespace

// What is the same in both layouts is copied in long stretches, when something else comes up.
class Translation::Writer final : public ShapeVisitor {
 public:
  Writer(Translation& out, const ChangedLayout& to) : out_(out), to_(to), done_(out.file_.data()) {
    const ChangedLayout& from = out.from_;
    out.conversions_.resize(from.outline().steps.size());
    for (const Step& step : from.outline().steps) {
      for (const Piece& piece : to.ShapeOf(step).pieces) {
        if (Differs(from.ShapeOf(step)))
          out.conversions_[step.number].emplace_back(from.ShapeOf(step), piece);
      }
    }
    const bool may_grow =
        !to.changes().empty() ||
        std::ranges::contains(from.changes(), LayoutChange::Kind::kRemove, &LayoutChange::kind);
    out.buffer_.Resize(out.file_.size() + (may_grow ? out.file_.size() / 4 : 0));
  }

  const uint8_t* StartSection(const Step& section, const uint8_t* at) override {
    if (!IsLeftOut(section)) return nullptr;
    CopyUpTo(at);
    is_in_left_out_section = true;
    return nullptr;
  }

  void EndSection(const Step& /*section*/, Bytes bytes) override {
    if (std::exchange(is_in_left_out_section, false)) done_ = bytes.data() + bytes.size();
  }

  void Read(const Shape& shape, const uint8_t* at, std::span<const Bytes> pieces) override {
    if (shape.step->number == Step::kAdded || shape.is_changed) NoteNewTexts(shape, pieces);
    if (!Differs(shape)) return;
    CopyUpTo(at);
    for (const Conversion& conversion : out_.conversions_[shape.step->number]) {
      for (const Conversion::Move& move : conversion.moves)
        AddStretch(out_.size_ + move.to, pieces[move.piece].data() + move.from);
      if (conversion.piece->is_text()) {
        WriteText(conversion, shape, pieces);
      } else if (uint8_t* room = Append(conversion.blank.size())) {
        conversion.Apply(pieces, room, [&](const Element& element) { NoteMisfit(shape, element); });
      }
    }
    for (const Bytes piece : pieces) done_ += piece.size();
  }

  void Rows(const Shape& shape, const uint8_t* first, uint32_t count) override {
    if (!Differs(shape) || count == 0) return;
    CopyUpTo(first);
    const Conversion& conversion = out_.conversions_[shape.step->number].front();
    const size_t size = shape.pieces.front().layout.size;
    AddStretch(out_.size_, first, &conversion, size);
    uint8_t* room = Append(count * conversion.blank.size());
    for (size_t index = 0; room != nullptr && index < count; ++index) {
      const Bytes row(first + index * size, size);
      conversion.Apply({&row, 1}, room + index * conversion.blank.size(),
                       [&](const Element& element) { NoteMisfit(shape, element); });
    }
    done_ += count * size;
  }

  void CopyUpTo(const uint8_t* end) {
    if (end == done_) return;
    AddStretch(out_.size_, done_);
    if (uint8_t* room = Append(static_cast<size_t>(end - done_))) std::copy(done_, end, room);
    done_ = end;
  }

  bool is_in_left_out_section = false;

 private:
  bool Differs(const Shape& shape) const {
    return shape.step->number != Step::kAdded && &shape != &to_.ShapeOf(*shape.step);
  }

  bool IsLeftOut(const Step& section) const {
    return section.number == Step::kAdded &&
           !std::ranges::contains(to_.changes(), section.record, &LayoutChange::record);
  }

  void AddStretch(size_t offset, const uint8_t* real, const Conversion* rows = nullptr,
                  size_t row_size = 0) {
    const Stretch next{static_cast<uint32_t>(offset),
                       static_cast<uint32_t>(real - out_.file_.data()), rows, row_size};
    if (!out_.stretches_.empty() && rows == nullptr) {
      const Stretch& last = out_.stretches_.back();
      if (last.rows == nullptr && last.offset - last.real_offset == next.offset - next.real_offset)
        return;
    }
    out_.stretches_.push_back(next);
  }

  // Null if the translation would be larger than any file that is read.
  uint8_t* Append(size_t size) {
    const size_t needed = out_.size_ + size;
    gives_up |= needed > kMaxFileSize;
    if (gives_up) return nullptr;
    if (needed > out_.buffer_.bytes().size()) {
      Buffer larger(std::min<size_t>(2 * needed, kMaxFileSize));
      std::ranges::copy(out_.bytes(), larger.writable().begin());
      out_.buffer_ = std::move(larger);
    }
    return out_.buffer_.writable().data() + std::exchange(out_.size_, needed);
  }

  void WriteText(const Conversion& conversion, const Shape& shape, std::span<const Bytes> pieces) {
    std::string_view text;
    for (const Conversion::Move& move : conversion.moves)
      text = CharactersOf(shape.pieces[move.piece], pieces[move.piece]);
    const size_t length_size = conversion.blank.size();
    const size_t length = text.size();
    uint8_t* room = Append(std::max<size_t>(length_size, 1) + length);
    if (room == nullptr) return;
    std::memcpy(room, &length, length_size);
    std::ranges::copy(text, room + length_size);
    if (length_size == 0) room[length] = 0;
  }

  void NoteNewTexts(const Shape& shape, std::span<const Bytes> pieces) {
    for (size_t index = 0; index < pieces.size(); ++index) {
      const Piece& piece = shape.pieces[index];
      if (!piece.is_text() || !piece.fields.front().is_added) continue;
      const std::string_view text = CharactersOf(piece, pieces[index]);
      if (!IsPrintable(text)) out_.unprintable_texts_.push_back({text, pieces[index].data()});
    }
  }

  void NoteMisfit(const Shape& shape, const Element& element) {
    if (misfit_fields_.insert(element.field).second)
      out_.misfits_.insert(shape.step->PathOf(*element.field));
  }

  Translation& out_;
  const ChangedLayout& to_;
  const uint8_t* done_;  // The file is written up to here.
  std::set<const FieldInfo*> misfit_fields_;
};

Translation::Translation(const ChangedLayout& from, Bytes file, const ReadOptions& options,
                         const ChangedLayout* to)
    : from_(from), file_(file) {
  const ChangedLayout known(from.outline(), {});
  Writer writer(*this, to != nullptr ? *to : known);
  end_ = WalkChanged(from, file, options, &writer);
  if (!writer.is_in_left_out_section) writer.CopyUpTo(file.data() + end_.read);
  if (!writer.gives_up) return;
  end_.stop = {0, end_.stop ? end_.stop->section : end_.sections.back().name,
               "in the known layout the file would be over 2 GiB"};
  end_.stop_rule = from.format().guided->rules.layout;
}

size_t Translation::RealOffset(size_t offset) const {
  const auto after = std::ranges::upper_bound(stretches_, offset, {}, &Stretch::offset);
  if (after == stretches_.begin()) return 0;
  const Stretch& stretch = *std::prev(after);
  size_t inside = offset - stretch.offset;
  if (stretch.rows != nullptr) {
    const size_t size = stretch.rows->blank.size();
    inside = inside / size * stretch.real_row_size + stretch.rows->SourceOffset(inside % size);
  }
  return std::min(stretch.real_offset + inside, file_.size() - 1);
}

std::string Translation::WhyNotChecked(std::string_view fields) const {
  for (const std::string& path : misfits_) {
    if (Reads(fields, path)) return path + " has values that its known type cannot hold";
  }
  return WhyFieldIsGone(from_, fields);
}

// A constant that is gone has its one value in bytes(), so its rule finds only what is real.
bool Translation::HasFalseFindings(const Rule& rule) const {
  const auto is_read = [&](std::string_view path) { return Reads(rule.fields, path); };
  return std::ranges::any_of(misfits_, is_read) ||
         std::ranges::any_of(from_.changes(), [&](const LayoutChange& change) {
           return change.kind == LayoutChange::Kind::kRemove && is_read(change.path()) &&
                  !HasOneAllowedValue(from_.outline(), change);
         });
}

void Translation::Check(Sink& sink, absl::FunctionRef<void(Bytes, Sink&)> read) const {
  const WalkRules rules = from_.format().guided->rules;
  std::vector<const Rule*> silenced;
  std::ranges::copy_if(from_.format().rules, std::back_inserter(silenced),
                       [this](const Rule* rule) { return HasFalseFindings(*rule); });
  // The reader stops where bytes() ends, but only the walk of the file knows why.
  if (end_.stop) silenced.push_back(rules.layout);
  const auto place = [&](const Rule& rule, size_t offset) -> std::optional<size_t> {
    if (std::ranges::contains(silenced, &rule)) return std::nullopt;
    const size_t real = RealOffset(offset);
    if (&rule == end_.stop_rule && real == end_.stop->offset) return std::nullopt;
    return real;
  };
  MovingSink moving(sink, place);
  read(bytes(), moving);

  for (const Text& text : unprintable_texts_) {
    sink.Report(*rules.strings, static_cast<size_t>(text.at - file_.data()),
                [&] { return DescribeUnprintable(text); });
  }
  for (const Section& section : end_.sections) sink.Located(section);
  if (!end_.stop) {
    if (moving.stop)
      sink.Stopped({RealOffset(moving.stop->offset), moving.stop->section, moving.stop->reason});
    return;
  }
  sink.Report(*end_.stop_rule, end_.stop->offset, [this] { return end_.stop->reason; });
  sink.Stopped(*end_.stop);
}

std::string WhyFieldIsGone(const ChangedLayout& layout, std::string_view fields) {
  for (const LayoutChange& change : layout.changes()) {
    if (change.kind == LayoutChange::Kind::kRemove && Reads(fields, change.path()))
      return "its layout no longer has " + change.path();
  }
  return {};
}

}  // namespace ftprove
