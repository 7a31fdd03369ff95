#include "engine/format/tickrec/derived_contacts.h"

#include "engine/model/limits.h"

namespace tickscope::tickrec {
namespace {

constexpr std::size_t motion_words = 6;
using StateWords = std::array<std::uint32_t, sizeof(BodyState) / 4>;

struct StoredFace {
  Float2 from;
  Float2 to;
  float radius;
};

BodyState state_or_zero(const Frame& frame, BodyId id) {
  const BodyState* state = frame.state_of(id);
  return state != nullptr ? *state : BodyState{};
}

std::vector<BodyMotion> motions_of(std::span<const BodyId> ids, const Frame& frame) {
  std::vector<BodyMotion> motions;
  motions.reserve(ids.size());
  for (const BodyId id : ids) motions.push_back(BodyMotion::of(state_or_zero(frame, id)));
  return motions;
}

void write_tables(ByteWriter& out, const ContactTables& tables) {
  ByteWriter ids;
  ByteWriter responses;
  std::uint32_t previous = 0;
  for (const BodyId id : tables.ids) ids.varint(raw(id) - std::exchange(previous, raw(id)));
  for (const BodyResponse& response : tables.responses) responses.fixed(response);
  ByteWriter faces;
  for (const Face& face : tables.faces) faces.fixed(StoredFace{face.from, face.to, face.radius});
  for (const ByteWriter* table : {&ids, &responses, &faces}) out.compressed(table->bytes());

  std::array<std::vector<std::uint32_t>, 4> columns;
  std::array<std::uint32_t, 2> last{};
  for (const FacePair& pair : tables.pairs) {
    const auto [a, b] = pair.bodies;
    columns[0].push_back((a - last[0]) * manifold_kinds + static_cast<std::uint32_t>(pair.kind));
    columns[1].push_back(zigzag(b - (a == last[0] ? last[1] : a)));
    columns[2].push_back(pair.faces[0]);
    columns[3].push_back(pair.faces[1]);
    last = pair.bodies;
  }
  out.varint(tables.pairs.size());
  for (const auto& column : columns) out.planes(column);
}

void read_pairs(ByteReader& in, ContactTables& tables) {
  const std::size_t count = in.varint(limits::block_bytes / (2 * sizeof(Contact)));
  std::array<std::string, 4> buffers;
  std::array<Planes, 4> columns{};
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = in.planes(count, buffers[i]);
  tables.pairs.reserve(count);
  std::array<std::uint32_t, 2> last{};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t a = last[0] + columns[0][i] / manifold_kinds;
    last = {a, (a == last[0] ? last[1] : a) + unzigzag(columns[1][i])};
    const std::array faces{columns[2][i], columns[3][i]};
    if (std::max(last[0], last[1]) >= tables.ids.size() ||
        std::max(faces[0], faces[1]) >= tables.faces.size())
      throw InputError("a contact names a body or a face that its block does not list");
    tables.pairs.push_back({last, faces, static_cast<ManifoldKind>(columns[0][i] % manifold_kinds)});
  }
}

ContactTables read_tables(ByteReader& in) {
  ContactTables tables;
  const std::string id_bytes = in.compressed();
  const std::string response_bytes = in.compressed();
  ByteReader ids(id_bytes);
  tables.ids.resize(response_bytes.size() / sizeof(BodyResponse));
  std::uint32_t id = 0;
  for (BodyId& listed : tables.ids) listed = BodyId{id += ids.varint(UINT32_MAX - id)};
  tables.responses.resize(tables.ids.size());
  ByteReader responses(response_bytes);
  for (BodyResponse& response : tables.responses) response = responses.fixed<BodyResponse>();
  const std::string face_bytes = in.compressed();
  for (ByteReader faces(face_bytes); faces.remaining() > 0;) {
    const auto face = faces.fixed<StoredFace>();
    tables.faces.emplace_back(face.from, face.to, face.radius);
  }
  read_pairs(in, tables);
  return tables;
}

/// A chunk must not need the one before it, so it repeats the states that its first step began with.
std::string encode_lead_in(std::span<const BodyId> ids, const Frame& previous, const Frame& first) {
  std::vector<std::uint32_t> words(motion_words * ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto before = std::bit_cast<StateWords>(state_or_zero(previous, ids[i]));
    const auto after = std::bit_cast<StateWords>(state_or_zero(first, ids[i]));
    for (std::size_t w = 0; w < motion_words; ++w) words[w * ids.size() + i] = zigzag(before[w] - after[w]);
  }
  ByteWriter out;
  for (std::size_t w = 0; w < motion_words; ++w)
    out.planes(std::span(words).subspan(w * ids.size(), ids.size()));
  return out.bytes();
}

}  // namespace

std::string encode_derived_contacts(const DerivedChunk& chunk, const Frame& previous,
                                    std::span<const Frame> frames) {
  const ContactTables& tables = chunk.tables;
  ByteWriter out;
  write_tables(out, tables);
  out.counted(chunk.rows[0].touching.empty() ? "" : encode_lead_in(tables.ids, previous, frames[0]));
  std::vector<std::span<const Contact>> plain;
  std::vector<BodyMotion> after = motions_of(tables.ids, previous);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const DerivedChunk::Row& row = chunk.rows[i];
    const std::vector<BodyMotion> before = std::exchange(after, motions_of(tables.ids, frames[i]));
    out.counted(
        row.touching.empty() ? "" : encode_derived_frame(tables, before, after, row.touching, row.derived));
    plain.emplace_back(row.plain);
  }
  out.append(encode_plain_contacts(plain));
  return out.bytes();
}

DerivedContacts::DerivedContacts(std::string payload, std::size_t frame_count)
    : payload_(std::move(payload)), rows_(frame_count) {
  ByteReader in(payload_);
  tables_ = read_tables(in);
  lead_in_ = in.counted();
  for (std::string_view& row : rows_) row = in.counted();
  plain_ = decode_plain_contacts(in.take(in.remaining()), frame_count);
}

DerivedContacts::Motions DerivedContacts::motions_in(const Frame& frame) const {
  return motions_of(tables_.ids, frame);
}

DerivedContacts::Motions DerivedContacts::motions_before(const Frame& first) const {
  if (rows_[0].empty()) return {};
  const std::size_t count = tables_.ids.size();
  ByteReader in(lead_in_);
  std::array<std::string, motion_words> buffers;
  std::array<Planes, motion_words> changes{};
  for (std::size_t w = 0; w < motion_words; ++w) changes[w] = in.planes(count, buffers[w]);
  Motions motions;
  motions.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    auto words = std::bit_cast<StateWords>(state_or_zero(first, tables_.ids[i]));
    for (std::size_t w = 0; w < motion_words; ++w) words[w] += unzigzag(changes[w][i]);
    motions.push_back(BodyMotion::of(std::bit_cast<BodyState>(words)));
  }
  return motions;
}

std::vector<Contact> DerivedContacts::decode(std::size_t index, const Motions& before,
                                             const Motions& after) const {
  const std::vector<Contact>& plain = plain_[index];
  if (rows_[index].empty()) return plain;
  std::vector<Contact> derived = decode_derived_frame(tables_, before, after, rows_[index]);
  if (plain.empty()) return derived;
  // Not std::merge, which is undefined for the unsorted lists of a damaged block.
  std::vector<Contact> all;
  all.reserve(derived.size() + plain.size());
  auto next = derived.begin();
  for (const Contact& contact : plain) {
    const auto later = std::find_if(next, derived.end(),
                                    [&](const Contact& other) { return pair_of(contact) < pair_of(other); });
    all.insert(all.end(), std::exchange(next, later), later);
    all.push_back(contact);
  }
  all.insert(all.end(), next, derived.end());
  return all;
}

}  // namespace tickscope::tickrec
