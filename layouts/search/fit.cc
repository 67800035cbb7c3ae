#include "layouts/search/fit.h"

#include "readers/core/path.h"

namespace ftprove {
namespace {

constexpr uint64_t kWorkOfATry = 400;
constexpr int kBitsOfACountThatFits = 8;
constexpr int kBitsOfTwiceTheReads = 48;  // For getting through a list, beyond its sample.

uint64_t DigestOfChange(const LayoutChange& change) {
  uint64_t digest = MixDigest(NameDigest(change.record), NameDigest(change.field.name));
  for (const uint64_t part :
       {uint64_t{static_cast<uint8_t>(change.kind)},
        uint64_t{static_cast<uint8_t>(change.field.type)}, uint64_t{change.field.count},
        NameDigest(change.anchor.name), uint64_t{change.anchor.is_after},
        uint64_t{change.anchor.element.value_or(UINT16_MAX)}, uint64_t{change.none.value_or(0)}})
    digest = MixDigest(digest, part);
  for (const NamedType& field : change.section_fields) digest = MixDigest(digest, field.size());
  return digest;
}

}  // namespace

class Fitter::Scorer final : public ShapeVisitor {
 public:
  Scorer(Fitter& fitter, const ChangedLayout& layout, const ReadOptions& options, Sample sample)
      : fitter_(fitter), layout_(layout), sample_(sample) {
    salt_ = MixDigest(sample.records, options.assumed.value_or(AssumedVersion()).layout);
    for (const LayoutChange& change : layout.changes()) digests_.push_back(DigestOfChange(change));
    fit_.sections.reserve(layout.outline().sections.size());
  }

  const uint8_t* StartSection(const Step& section, const uint8_t* at) override {
    if (gives_up) return nullptr;
    key_ = MixDigest(MixDigest(salt_, NameDigest(section.name)), OffsetOf(at));
    for (size_t index = 0; index < digests_.size(); ++index) {
      if (IsWithin(layout_.changes()[index].record, section.name))
        key_ = MixDigest(key_, digests_[index]);
    }
    is_last_ = section.name == sample_.last_section;
    if (is_last_) key_ = MixDigest(key_, 1);
    // The walk needs the first section for its version.
    const auto known = fit_.sections.empty() ? fitter_.known_.end() : fitter_.known_.find(key_);
    if (known == fitter_.known_.end()) {
      open_ = &section;
      return nullptr;
    }
    Append(section, known->second);
    gives_up = is_last_ || !known->second.is_finished;
    return gives_up ? nullptr : fitter_.file_.data() + known->second.end;
  }

  void EndSection(const Step& /*section*/, Bytes bytes) override {
    if (open_ == nullptr) return;
    if (open_->kind != Step::Kind::kRecord && bytes.size() > sizeof(uint32_t)) ++counts_that_fit_;
    FinishSection(OffsetOf(bytes.data()) + bytes.size(), true);
    gives_up |= is_last_;
  }

  void Read(const Shape& shape, const uint8_t* /*at*/, std::span<const Bytes> pieces) override {
    StepFit& step = FitOf(shape);
    if (step.reads < sample_.records) {
      ScoreRecord(step, pieces);
    } else if (shape.step->kind != Step::Kind::kGap) {
      ++unscored_reads_;
    }
    CountReads(step, 1);
  }

  void Rows(const Shape& shape, const uint8_t* first, uint32_t count) override {
    StepFit& step = FitOf(shape);
    const size_t size = shape.pieces.front().layout.size;
    if (step.tables++ >= sample_.records) {
      ++unscored_reads_;
    } else if (count > 0) {
      counts_that_fit_ += 1;
    }
    size_t scored = 0;
    for (; scored < count && step.reads < sample_.records; ++scored, ++step.reads) {
      const Bytes row(first + scored * size, size);
      ScoreRecord(step, {&row, 1});
    }
    CountReads(step, count - scored);
  }

  Fit Finish(const WalkEnd& end) && {
    if (open_ != nullptr) FinishSection(end.read, false);
    fit_.is_whole = end.is_whole();
    return std::move(fit_);
  }

 private:
  struct StepFit {
    const Shape* shape;
    uint64_t reads = 0;
    uint64_t tables = 0;
    std::vector<ColumnFit> columns = {};
  };

  size_t OffsetOf(const uint8_t* at) const {
    return static_cast<size_t>(at - fitter_.file_.data());
  }

  StepFit& FitOf(const Shape& shape) {
    const auto found = std::ranges::find(steps_, &shape, &StepFit::shape);
    return found != steps_.end() ? *found : steps_.emplace_back(StepFit{&shape});
  }

  void CountReads(StepFit& step, uint64_t reads) {
    constexpr uint64_t kFewestToGiveUp = 6;
    step.reads += reads;
    fitter_.Spend(1);
    // Any bytes pass for short texts, so such a list may go on for millions of entries.
    const bool is_lost = unprintable_ >= kFewestToGiveUp && 4 * unprintable_ > texts_;
    gives_up |= is_lost || (is_last_ && step.shape->is_changed && step.reads >= sample_.records);
  }

  void ScoreRecord(StepFit& step, std::span<const Bytes> pieces) {
    size_t at = 0;
    for (size_t index = 0; index < pieces.size(); ++index) {
      const Piece& piece = step.shape->pieces[index];
      for (const Element& element : piece.elements) {
        if (at == step.columns.size()) {
          const auto old = fitter_.old_.find(element.column);
          step.columns.push_back({&element, old != fitter_.old_.end() ? &old->second : nullptr,
                                  fitter_.ruled_columns_.contains(element.column)});
        }
        ColumnFit& column = step.columns[at++];
        column.offsets += OffsetOf(pieces[index].data()) + element.offset;
        if (const std::optional<bool> allowed =
                column.Add(piece, element, pieces[index], step.reads)) {
          ++checked_;
          disallowed_ += *allowed ? 0 : 1;
          texts_ += piece.is_text() ? 1 : 0;
          unprintable_ += piece.is_text() && !*allowed ? 1 : 0;
        }
      }
    }
    fitter_.Spend(at);
  }

  void FinishSection(size_t end, bool is_finished) {
    SectionFit section{open_->section, {}, end, is_finished, 8 * disallowed_ > checked_};
    section.scores.evidence =
        kBitsOfACountThatFits * counts_that_fit_ +
        kBitsOfTwiceTheReads * static_cast<int>(std::bit_width(unscored_reads_));
    for (const StepFit& step : steps_) {
      for (const ColumnFit& column : step.columns) column.AddTo(section.scores);
      const bool is_added = step.shape->step->number == Step::kAdded;
      if (step.shape->is_changed || is_added)
        section.changed_reads.emplace_back(is_added ? nullptr : step.shape->step, step.reads);
    }
    Append(*open_, fitter_.known_.try_emplace(key_, std::move(section)).first->second);
    open_ = nullptr;
    steps_.clear();
    checked_ = disallowed_ = texts_ = unprintable_ = 0;
    counts_that_fit_ = 0;
    unscored_reads_ = 0;
  }

  void Append(const Step& step, const SectionFit& section) {
    // The first section says which others there are, and what they are like.
    if (fit_.sections.empty()) salt_ = MixDigest(salt_, key_);
    fit_.sections.emplace_back(step.name, &section);
    fit_.scores += section.scores;
  }

  Fitter& fitter_;
  const ChangedLayout& layout_;
  Sample sample_;
  uint64_t salt_;
  std::vector<uint64_t> digests_;  // Of each change.
  Fit fit_;

  const Step* open_ = nullptr;  // Null if the section is known already.
  uint64_t key_ = 0;
  bool is_last_ = false;
  std::vector<StepFit> steps_;
  uint64_t checked_ = 0;
  uint64_t disallowed_ = 0;
  uint64_t texts_ = 0;
  uint64_t unprintable_ = 0;
  int64_t counts_that_fit_ = 0;
  uint64_t unscored_reads_ = 0;
};

uint64_t Fit::TimesRead(const LayoutChange& change) const {
  uint64_t times = 0;
  for (const auto& [name, section] : sections) {
    for (const auto& [step, reads] : section->changed_reads) {
      if (step != nullptr ? Touches(change, *step) : name == change.record) times += reads;
    }
  }
  return times;
}

Fitter::Fitter(const Outline& outline, Bytes file, OldValues old)
    : file_(file), old_(std::move(old)) {
  for (const Shape& shape : outline.known_shapes) {
    for (const Piece& piece : shape.pieces) {
      for (const Element& element : piece.elements) {
        const std::string path = shape.step->PathOf(*element.field);
        const auto reads_it = [&](const Rule* rule) { return Reads(rule->fields, path); };
        if (piece.is_text() || std::ranges::any_of(outline.format->rules, reads_it))
          ruled_columns_.insert(element.column);
      }
    }
  }
}

Fit Fitter::Try(const ChangedLayout& layout, const ReadOptions& options, Sample sample) {
  Spend(kWorkOfATry);
  Scorer scorer(*this, layout, options, sample);
  const WalkEnd end = WalkChanged(layout, file_, options, &scorer);
  return std::move(scorer).Finish(end);
}

}  // namespace ftprove
