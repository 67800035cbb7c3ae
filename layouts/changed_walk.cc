#include "layouts/changed_walk.h"

namespace ftprove {
namespace {

class ChangedWalk final : public Guide {
 public:
  ChangedWalk(const ChangedLayout& layout, Bytes file, ShapeVisitor* visitor, Observer* observer)
      : layout_(layout), file_(file), at_(file.data()), visitor_(visitor), observer_(observer) {
    end_.sections.reserve(layout.outline().sections.size() + 1);
  }

  WalkEnd Run(const ReadOptions& options) && {
    layout_.format().guided->walk(*this, options);
    end_.read = OffsetOf(at_);
    if (end_.stop && observer_ != nullptr) observer_->Stopped(*end_.stop);
    return std::move(end_);
  }

  bool takes_every_alternative() const override { return false; }
  const uint8_t* at() const override { return at_; }

  bool OpenSection(std::string_view name) override {
    if (name == kUndescribedSection) StopAt(at_, std::string(kUndescribedReason));
    if (stopped()) return false;
    known_section_ = &Find(layout_.outline().sections, next_section_,
                           [name](const Step& step) { return step.name == name; });
    WalkAddedSections(false);
    if (stopped()) return false;
    if (StartSection(*known_section_)) return true;
    CloseSection();
    return false;
  }

  void CloseSection() override {
    EndSection();
    WalkAddedSections(true);
  }

  void OpenRecord() override {
    if (shown_) observer_->Enter({section_->name, at_});
    open_.push_back({section_});
  }

  void CloseRecord() override {
    Read(*section_->gap_at_end);
    open_.pop_back();
    if (shown_) observer_->Leave(at_);
  }

  void OpenList(std::string_view name, std::optional<uint32_t> count, size_t min_size) override {
    const Step& step = open_.empty() ? *section_ : Child(name, nullptr);
    open_.push_back({&step, Enter(step, count, layout_.MayHaveShrunk(step) ? 1 : min_size)});
  }

  bool NextEntry() override {
    OpenScope& list = open_.back();
    if (list.entries_started > 0) {
      Read(*list.step->gap_at_end);
      if (shown_) observer_->EndEntry(at_);
    }
    if (visitor_ != nullptr && visitor_->gives_up) StopAt(at_, {});
    if (!stopped() && list.entries_started < list.count) {
      if (shown_) observer_->BeginEntry(list.entries_started, at_);
      ++list.entries_started;
      return true;
    }
    const Step& step = *list.step;
    open_.pop_back();
    Leave(step);
    return false;
  }

  void Rows(std::string_view name, const Layout& row, std::optional<uint32_t> count) override {
    ReadRows(layout_.ShapeOf(open_.empty() ? *section_ : Child(name, &row)), count);
  }

  const uint8_t* Fields(const Layout& run) override { return Read(Child({}, &run)); }
  const uint8_t* Number(const FieldInfo& field) override {
    return Read(Child(field.name, nullptr));
  }
  void String(std::string_view name, size_t /*length_size*/) override {
    Read(Child(name, nullptr));
  }

  void Stop(const Rule& rule, const uint8_t* where, std::string reason) override {
    if (!stopped()) StopAt(PlaceOf(where), std::move(reason), &rule);
  }

  void End() override {
    if (stopped() || remaining() == 0) return;
    const Layout& bytes = kLayoutOf<Scalar<uint8_t>>;
    const auto count = static_cast<uint32_t>(remaining());
    end_.sections.push_back({kSurplusSection, OffsetOf(at_), count, count, &bytes});
    const uint8_t* first = std::exchange(at_, at_ + count);
    if (observer_ == nullptr || !observer_->Wants(kSurplusSection)) return;
    observer_->Enter({kSurplusSection, first, true, {count}});
    observer_->Rows(bytes, first, count);
    observer_->Leave(at_);
  }

 private:
  struct OpenScope {
    const Step* step;
    uint32_t count = 0;
    uint32_t entries_started = 0;
    size_t next_child = 0;
  };

  bool stopped() const { return end_.stop.has_value(); }
  size_t OffsetOf(const uint8_t* at) const { return static_cast<size_t>(at - file_.data()); }
  size_t remaining() const { return file_.size() - OffsetOf(at_); }

  // The step after the last one that was found is nearly always the right one.
  template <class Is>
  static const Step& Find(std::span<const Step* const> steps, size_t& next, Is is) {
    for (size_t tries = 0; tries < steps.size(); ++tries) {
      const Step& step = *steps[next];
      next = next + 1 < steps.size() ? next + 1 : 0;
      if (is(step)) return step;
    }
    throw std::logic_error("a walk made a read that its outline lacks");
  }

  const Step& Child(std::string_view name, const Layout* run) {
    OpenScope& scope = open_.back();
    return Find(scope.step->children, scope.next_child,
                [=](const Step& step) { return IsStepOf(step, name, run); });
  }

  [[gnu::noinline]] void StopAt(const uint8_t* at, std::string reason, const Rule* rule = nullptr) {
    if (stopped()) return;
    end_.stop = {std::min(OffsetOf(at), file_.size() - 1), section_->name, std::move(reason)};
    end_.stop_rule = rule != nullptr ? rule : layout_.format().guided->rules.layout;
    shown_ = false;
  }

  // Returns false if it has leapt to the section's end.
  bool StartSection(const Step& section) {
    section_ = &section;
    located_ = {section.name, OffsetOf(at_)};
    shown_ = observer_ != nullptr && observer_->Wants(section.name);
    const uint8_t* end = visitor_ != nullptr ? visitor_->StartSection(section, at_) : nullptr;
    if (observer_ != nullptr && !shown_ && section.kind == Step::Kind::kList)
      end = observer_->KnownEnd(section.name);
    if (visitor_ != nullptr && visitor_->gives_up) StopAt(at_, {});
    if (end != nullptr) at_ = end;
    return end == nullptr;
  }

  void EndSection() {
    if (stopped()) return;
    located_.size = OffsetOf(at_) - located_.offset;
    end_.sections.push_back(located_);
    if (visitor_ != nullptr)
      visitor_->EndSection(*section_, file_.subspan(located_.offset, located_.size));
  }

  void WalkAddedSections(bool after) {
    for (const ChangedLayout::AddedSection& added : layout_.added_sections()) {
      if (stopped() || added.step.section != known_section_->section ||
          added.is_after_anchor != after)
        continue;
      if (StartSection(added.step)) WalkAdded(added);
      EndSection();
    }
  }

  void WalkAdded(const ChangedLayout::AddedSection& added) {
    if (added.step.kind == Step::Kind::kTable) return ReadRows(added.shape, std::nullopt);
    if (shown_) observer_->Enter({added.step.name, at_});
    ReadShape(added.shape);
    if (shown_) observer_->Leave(at_);
  }

  bool Fits(size_t size) {
    if (size > remaining()) StopAt(at_, absl::StrFormat(kFieldTooLong, size, remaining()));
    return !stopped();
  }

  // Starts a list or a table, and gives its number of entries.
  uint32_t Enter(const Step& step, std::optional<uint32_t> given, size_t entry_size) {
    if (step.gap_before != nullptr) Read(*step.gap_before);
    const uint8_t* start = at_;
    if (!Fits(given ? 0 : sizeof(uint32_t))) return 0;
    const Count count = given ? Count{*given} : Count{Load<uint32_t>(at_), at_, sizeof(uint32_t)};
    at_ += count.size;
    if (shown_) observer_->Enter({step.name, start, true, count});
    if (open_.empty()) located_.records = count.value;
    if (const uint64_t needed = uint64_t{count.value} * entry_size; needed > remaining())
      StopAt(start, absl::StrFormat(kListTooLong, count.value, needed, remaining()));
    return count.value;
  }

  void Leave(const Step& step) {
    if (shown_) observer_->Leave(at_);
    if (step.gap_after != nullptr) Read(*step.gap_after);
  }

  void ReadRows(const Shape& shape, std::optional<uint32_t> given) {
    const Layout& row = shape.pieces.front().layout;
    const uint32_t count = Enter(*shape.step, given, row.size);
    if (stopped()) return;
    if (open_.empty()) located_.table = &row;
    if (shown_) observer_->Rows(row, at_, count);
    if (visitor_ != nullptr) visitor_->Rows(shape, at_, count);
    at_ += count * row.size;
    Leave(*shape.step);
  }

  // Gives what the step has read, in the known layout.
  const uint8_t* Read(const Step& step) {
    const Shape& shape = layout_.ShapeOf(step);
    if (shape.pieces.empty() && !shape.is_changed) return kZeroBytes.data();
    const uint8_t* start = at_;
    if (stopped() || !ReadShape(shape)) return kZeroBytes.data();
    last_ = &shape;
    if (shape.is_changed) FillInKnownRecord();
    return last_result_ = shape.is_changed ? known_.data() : start;
  }

  bool ReadShape(const Shape& shape) {
    const uint8_t* start = at_;
    pieces_.clear();
    for (const Piece& piece : shape.pieces) {
      const std::optional<size_t> size = piece.is_text() ? SizeOfText(piece) : piece.layout.size;
      if (!size || !Fits(*size)) {
        at_ = start;
        return false;
      }
      pieces_.emplace_back(std::exchange(at_, at_ + *size), *size);
      if (!shown_) continue;
      const Bytes bytes = pieces_.back();
      if (piece.is_text()) {
        observer_->String(piece.fields.front().name, {CharactersOf(piece, bytes), bytes.data()},
                          at_);
      } else {
        observer_->Fields(piece.layout, bytes.data());
      }
    }
    if (visitor_ != nullptr) visitor_->Read(shape, start, pieces_);
    return true;
  }

  // With its length or its closing zero.
  std::optional<size_t> SizeOfText(const Piece& piece) {
    const Element& element = piece.elements.front();
    if (element.size == 0) return strnlen(reinterpret_cast<const char*>(at_), remaining()) + 1;
    if (!Fits(element.size)) return std::nullopt;
    const uint64_t length = LoadBits(at_, element.size);
    if (const size_t left = remaining() - element.size; length > left) {
      StopAt(at_, absl::StrFormat(kStringTooLong, length, left));
    } else if (element.is_widened() && length >> 8 * element.field->size != 0) {
      StopAt(at_, "the string is longer than any that the known layout can have");
    }
    return element.size + length;
  }

  // Calls `visit(element, at)` for the numbers of the last step that the walk may go by.
  template <class Visit>
  void ForEachElementOfUse(Visit visit) const {
    const bool is_one_number = last_->step->run == nullptr;
    if (!is_one_number && !last_->has_essential_element) return;
    for (size_t index = 0; index < pieces_.size(); ++index) {
      for (const Element& element : last_->pieces[index].elements) {
        if ((is_one_number || element.is_essential) && element.type != Type::kText &&
            !element.field->is_added)
          visit(element, &pieces_[index][element.offset]);
      }
    }
  }

  void FillInKnownRecord() {
    std::fill_n(known_.begin(), sizeof(uint64_t), 0);  // For a number that is gone.
    ForEachElementOfUse([this](const Element& element, const uint8_t* at) {
      if (ConvertNumber(element, at, Unwidened(element), &known_[element.field->offset]) ||
          !element.is_essential)
        return;
      StopAt(at, ValueText(element.type, at) + " is more than the known layout can have");
    });
  }

  // Where the file has what the last step gave at `where`.
  const uint8_t* PlaceOf(const uint8_t* where) const {
    if (!last_->is_changed) return where;
    const uint8_t* place = at_;
    for (const Bytes piece : pieces_) place = std::min(place, piece.data());
    ForEachElementOfUse([&](const Element& element, const uint8_t* at) {
      if (last_->step->fields.size() == 1 || where == last_result_ + element.field->offset)
        place = at;
    });
    return place;
  }

  const ChangedLayout& layout_;
  Bytes file_;
  const uint8_t* at_;
  ShapeVisitor* visitor_;
  Observer* observer_;
  bool shown_ = false;
  WalkEnd end_;

  size_t next_section_ = 0;
  const Step* known_section_ = nullptr;
  const Step* section_ = nullptr;  // That, or a new one beside it.
  Section located_;
  std::vector<OpenScope> open_;

  const Shape* last_ = nullptr;
  std::vector<Bytes> pieces_;
  const uint8_t* last_result_ = nullptr;
  std::array<uint8_t, kZeroBytes.size()> known_{};
};

}  // namespace

WalkEnd WalkChanged(const ChangedLayout& layout, Bytes file, const ReadOptions& options,
                    ShapeVisitor* visitor) {
  return ChangedWalk(layout, file, visitor, nullptr).Run(options);
}

void ObserveChanged(const ChangedLayout& layout, Bytes file, const ReadOptions& options,
                    Observer& observer) {
  ChangedWalk(layout, file, nullptr, &observer).Run(options);
}

}  // namespace ftprove
