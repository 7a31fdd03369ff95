#include "engine/format/tickrec/states.h"

#include "engine/format/tickrec/bytes.h"
#include "engine/format/tickrec/change_lines.h"
#include "engine/model/foreground.h"
#include "engine/model/limits.h"
#include "tickscope/model/frame_builder.h"

namespace tickscope::tickrec {
namespace {

constexpr std::size_t field_count = sizeof(BodyState) / 4;
using Words = std::array<std::uint32_t, field_count>;
constexpr std::size_t most_unpacked_bytes = 1 << 16;

LayoutRef changed(const LayoutRef& layout, std::string_view lines) {
  if (lines.empty()) return layout;
  FrameBuilder builder(Frame{.layout = layout, .states = std::vector<BodyState>(layout->bodies.size())});
  for_each_change(lines, [&](const Change& change) {
    builder.apply(change);
    builder.frame().changes.clear();
  });
  return builder.frame().layout;
}

/// The ids of the bodies that at some frame are not as the base has them.
std::vector<BodyId> find_columns(const Frame& base, std::span<const Frame> frames) {
  std::vector<BodyId> ids;
  const Frame* previous = &base;
  std::vector<std::uint8_t> listed;
  for (const Frame& frame : frames) {
    const bool same_bodies = frame.layout == previous->layout;
    if (!same_bodies || listed.empty()) listed.assign(frame.states.size(), 0);
    for (std::size_t i = 0; i < frame.states.size(); ++i) {
      if (listed[i] != 0) continue;
      const BodyState* before = same_bodies ? &previous->states[i] : previous->state_of(frame.bodies()[i].id);
      if (before != nullptr && *before == frame.states[i]) continue;
      listed[i] = 1;
      ids.push_back(frame.bodies()[i].id);
    }
    for (const BodyId id :
         same_bodies ? std::vector<BodyId>() : scenery_differences(*previous->layout, *frame.layout)) {
      const BodyState* before = previous->state_of(id);
      if (const BodyState* state = frame.state_of(id);
          state != nullptr && (before == nullptr || *before != *state))
        ids.push_back(id);
    }
    previous = &frame;
  }
  sort_and_merge(ids);
  return ids;
}

/// By frame, then column. A body that is absent repeats its previous state, which costs nothing.
std::vector<BodyState> gather(const std::vector<BodyId>& columns, std::span<const Frame> frames) {
  const std::size_t width = columns.size();
  std::vector<BodyState> table(frames.size() * width);
  constexpr std::size_t unlisted = SIZE_MAX;
  std::vector<std::size_t> slots(width);
  for (std::size_t row = 0; row < frames.size(); ++row) {
    const Frame& frame = frames[row];
    for (std::size_t c = 0; c < width && (row == 0 || frame.layout != frames[row - 1].layout); ++c) {
      const std::size_t slot = frame.layout->body_slot(columns[c]);
      slots[c] = slot < frame.states.size() && frame.bodies()[slot].id == columns[c] ? slot : unlisted;
    }
    for (std::size_t c = 0; c < width; ++c) {
      const BodyState* state = slots[c] != unlisted ? &frame.states[slots[c]] : frame.state_of(columns[c]);
      if (state != nullptr || row > 0)
        table[row * width + c] = state != nullptr ? *state : table[(row - 1) * width + c];
    }
  }
  return table;
}

/// Replaces each row but the first `skip` by its difference from the row before.
void difference(std::vector<std::uint32_t>& words, std::size_t width, std::size_t skip) {
  for (std::size_t i = words.size(); i-- > skip * width;) words[i] -= words[i - width];
}

/// The bits that the words would need, which stands in for their compressed size.
std::size_t cost(const std::vector<std::uint32_t>& words) {
  std::size_t bits = 0;
  for (std::size_t i = 0; i < words.size(); i += 7) bits += std::bit_width(zigzag(words[i]));
  return bits;
}

/// Smooth motion does best with second differences of the float's bits, and jostling with first ones.
void write_field(ByteWriter& out, std::vector<std::uint32_t> words, std::size_t width) {
  difference(words, width, 1);
  std::vector<std::uint32_t> second = words;
  difference(second, width, 2);
  const bool use_second = cost(second) < cost(words);
  if (use_second) words = std::move(second);
  for (std::uint32_t& word : words) word = zigzag(word);
  out.fixed<std::uint8_t>(use_second ? 2 : 1);
  out.planes(words);
}

/// Adds a row's codes to what the two rows above predict: the nearer one, plus their difference under
/// `trend`. Inlined, it would lose its promise that the rows are apart, and the compiler would not vectorise
/// it.
[[gnu::noinline]] void restore_row(const Planes planes, std::size_t start, std::size_t width,
                                   std::uint32_t trend, const std::uint32_t* __restrict above,
                                   const std::uint32_t* __restrict higher, std::uint32_t* __restrict row) {
  for (std::size_t c = 0; c < width; ++c)
    row[c] = unzigzag(planes[start + c]) + above[c] + ((above[c] - higher[c]) & trend);
}

/// Undoes the differences in one pass, since a seek spends its time here.
std::unique_ptr<std::uint32_t[]> read_field(ByteReader& in, std::size_t rows, std::size_t width,
                                            std::string& buffer) {
  const auto order = in.fixed<std::uint8_t>();
  if (order != 1 && order != 2) throw InputError("a field has an unknown predictor");
  const Planes planes = in.planes(rows * width, buffer);
  auto words = std::make_unique_for_overwrite<std::uint32_t[]>(rows * width);
  for (std::size_t c = 0; c < width && rows > 0; ++c) words[c] = unzigzag(planes[c]);
  for (std::size_t start = width; start < rows * width; start += width) {
    const std::uint32_t* above = &words[start - width];
    restore_row(planes, start, width, order == 2 ? UINT32_MAX : 0, above,
                start > width ? above - width : above, &words[start]);
  }
  return words;
}

}  // namespace

std::string encode_base(const Frame& base) {
  const Frame frame = whole(base);
  ByteWriter out;
  out.compressed(change_lines(changes_between(Layout{}, *frame.layout, frame.tick)));
  out.compressed(
      {reinterpret_cast<const char*>(frame.states.data()), frame.states.size() * sizeof(BodyState)});
  return out.bytes();
}

Frame decode_base(std::string_view payload) {
  ByteReader in(payload);
  Frame frame;
  frame.layout = changed(frame.layout, in.compressed());
  const std::string bytes = in.compressed();
  ByteReader states(bytes);
  for (std::size_t i = 0; i < frame.bodies().size(); ++i) frame.states.push_back(states.fixed<BodyState>());
  set_scenery_aside(frame);
  return frame;
}

EncodedStates encode_states(const Frame& base, std::span<const Frame> frames) {
  const std::string prelude = change_lines(changes_between(*base.layout, *frames[0].layout, frames[0].tick));
  ByteWriter text;
  text.counted(prelude);
  for (const Frame& frame : frames) text.counted(change_lines(frame.changes));

  const std::vector<BodyId> columns = find_columns(base, frames);
  const std::size_t width = columns.size();
  text.varint(width);
  for (std::size_t c = 0; c < width; ++c) text.varint(raw(columns[c]) - (c > 0 ? raw(columns[c - 1]) : 0));
  ByteWriter out;
  out.compressed(text.bytes());

  const std::vector<BodyState> table = gather(columns, frames);
  for (std::size_t field = 0; field < field_count && width > 0; ++field) {
    std::vector<std::uint32_t> words(table.size());
    for (std::size_t i = 0; i < table.size(); ++i)
      std::memcpy(&words[i], reinterpret_cast<const char*>(&table[i]) + 4 * field, 4);
    write_field(out, std::move(words), width);
  }

  std::size_t still = 0;
  for (std::size_t c = 0; c < width; ++c) still += table[c] == table[table.size() - width + c] ? 1 : 0;
  return {out.bytes(), prelude.size() / 4 + (frames.size() > 1 ? still * 12 : 0)};
}

DecodedStates::DecodedStates(std::shared_ptr<const Frame> base, std::string_view payload,
                             std::size_t frame_count)
    : base_(std::move(base)), slices_(frame_count) {
  ByteReader in(payload);
  const std::string text_bytes = in.compressed();
  ByteReader text(text_bytes);
  const std::string_view prelude = text.counted();
  for (Slice& slice : slices_) {
    const std::string_view lines = text.counted();
    // The spawns of a whole level, which few ask for, would crowd every other chunk out of a cache.
    if (&slice == slices_.data() && lines.size() > most_unpacked_bytes) {
      packed_text_ = payload.substr(0, payload.size() - in.remaining());
    } else {
      slice.changes = lines;
    }
    layout_bytes_ += 4 * slice.changes.size();
  }
  columns_.resize(text.varint(text.remaining()));
  std::uint32_t id = 0;
  for (BodyId& column : columns_) column = BodyId{id += text.varint(UINT32_MAX - id)};
  if (std::ranges::adjacent_find(columns_) != columns_.end()) throw InputError("a body has two columns");
  if (columns_.size() * frame_count * sizeof(BodyState) > limits::block_bytes)
    throw InputError("a block is too large");

  // Scenery that has a column moves in this chunk.
  const auto is_scenery = [&](BodyId column) { return scenery_slot(*base_->layout, column).has_value(); };
  const LayoutRef start = base_->layout->scenery && std::ranges::any_of(columns_, is_scenery)
                              ? std::make_shared<const Layout>(with_listed(*base_->layout, columns_))
                              : base_->layout;
  for (std::size_t i = 0; i < frame_count; ++i) {
    // The prelude leads to the first frame's layout, so that frame's own changes are there only to be listed.
    Slice& slice = slices_[i];
    slice.layout = i == 0 ? changed(start, prelude) : changed(slices_[i - 1].layout, slice.changes);
    const bool same = i > 0 && slice.layout == slices_[i - 1].layout;
    slice.sources = same ? slices_[i - 1].sources : find_sources(*slice.layout);
    if (!same)
      layout_bytes_ +=
          slice.layout->taken.size() * sizeof(BodyId) +
          slice.layout->bodies.size() * (slice.layout == base_->layout ? 4 : 4 + sizeof(LayoutBody));
  }
  layout_bytes_ += 4 * prelude.size() + packed_text_.size();
  if (columns_.empty()) return;
  std::string buffer;
  for (auto& words : words_) words = read_field(in, frame_count, columns_.size(), buffer);
}

std::shared_ptr<const DecodedStates::Sources> DecodedStates::find_sources(const Layout& layout) const {
  auto sources = std::make_shared<Sources>();
  sources->reserve(layout.bodies.size());
  std::size_t column = 0;
  std::size_t slot = 0;
  const std::vector<LayoutBody>& in_base = base_->bodies();
  for (const LayoutBody& body : layout.bodies) {
    while (column < columns_.size() && columns_[column] < body.id) ++column;
    while (slot < in_base.size() && in_base[slot].id < body.id) ++slot;
    const bool has_column = column < columns_.size() && columns_[column] == body.id;
    if (has_column || (slot < in_base.size() && in_base[slot].id == body.id)) {
      sources->push_back(has_column ? column : columns_.size() + slot);
    } else if (const std::optional<std::size_t> aside = scenery_slot(*base_->layout, body.id)) {
      sources->push_back(columns_.size() + in_base.size() + *aside);
    } else {
      throw InputError("a body has no state");
    }
  }
  return sources;
}

std::vector<Change> DecodedStates::changes(std::size_t index) const {
  std::vector<Change> changes;
  const auto add = [&](Change change) { changes.push_back(std::move(change)); };
  if (index > 0 || packed_text_.empty()) {
    for_each_change(slices_[index].changes, add);
  } else {
    const std::string bytes = ByteReader(packed_text_).compressed();
    ByteReader text(bytes);
    text.counted();
    for_each_change(text.counted(), add);
  }
  return changes;
}

const BodyState& DecodedStates::base_state(std::size_t slot) const {
  const std::size_t listed = base_->states.size();
  return slot < listed ? base_->states[slot] : base_->layout->scenery->states()[slot - listed];
}

void DecodedStates::fill(std::size_t index, bool with_changes, Frame& frame) const {
  const Slice& slice = slices_[index];
  frame.layout = slice.layout;
  if (with_changes) frame.changes = changes(index);
  frame.states.resize(slice.sources->size());
  const std::size_t width = columns_.size();
  std::array<const std::uint32_t*, field_count> rows{};
  for (std::size_t field = 0; field < field_count; ++field) rows[field] = words_[field].get() + index * width;
  for (std::size_t i = 0; i < frame.states.size(); ++i) {
    const std::uint32_t c = (*slice.sources)[i];
    frame.states[i] = c >= width
                          ? base_state(c - width)
                          : std::bit_cast<BodyState>(Words{rows[0][c], rows[1][c], rows[2][c], rows[3][c],
                                                           rows[4][c], rows[5][c], rows[6][c]});
  }
}

std::size_t DecodedStates::bytes() const {
  return sizeof *this + layout_bytes_ +
         slices_.size() * (sizeof(Slice) + columns_.size() * sizeof(BodyState));
}

}  // namespace tickscope::tickrec
