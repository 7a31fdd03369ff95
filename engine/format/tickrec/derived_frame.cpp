#include "engine/format/tickrec/derived_frame.h"

#include <xxhash.h>

namespace tickscope::tickrec {
namespace {

// A pair's byte has three bits for each point, and then one that says whether corrections follow. A point's
// bits are 0 if it is absent, and otherwise one of these, plus `has_normal_impulse`.
constexpr std::uint32_t tangent_zero = 1;
constexpr std::uint32_t tangent_minus_zero = 2;
constexpr std::uint32_t tangent_stored = 3;
constexpr std::uint32_t has_normal_impulse = 4;
constexpr std::uint32_t is_corrected = 64;

constexpr int width_bits = 5;

std::uint32_t form_of(const Contact& contact) {
  const auto tangent = std::bit_cast<std::uint32_t>(contact.tangent_impulse);
  return (tangent << 1 != 0 ? tangent_stored : tangent_zero + (tangent >> 31)) +
         (std::bit_cast<std::uint32_t>(contact.normal_impulse) != 0 ? has_normal_impulse : 0);
}

int correction_bits(float value, float prediction) {
  const std::uint32_t residual = residual_of(value, prediction);
  return residual == 0 ? 0 : width_bits + static_cast<int>(std::bit_width(residual)) - 1;
}

template <class Stream>
float corrected(Stream& stream, float value, float prediction) {
  const std::uint32_t residual = residual_of(value, prediction);
  if (stream.bits(residual != 0 ? 1 : 0, 1) == 0) return prediction;
  const auto width = static_cast<int>(stream.bits(std::bit_width(residual) - 1, width_bits));
  return with_residual(prediction, 1U << width | stream.bits(residual, width));
}

SteppedManifold manifold_of(const FacePair& pair, const ContactTables& tables, const BodiesInStep& bodies) {
  const auto side = [&](std::size_t i) {
    return MovingFace{tables.faces[pair.faces[i]], bodies.before[pair.bodies[i]].placement,
                      bodies.after[pair.bodies[i]].placement};
  };
  return collide(pair.kind, side(0), side(1));
}

/// Goes through a frame for both writing and reading. `contacts` has room for those that `forms` names.
template <class Stream>
void code_frame(Stream& stream, const ContactTables& tables, const BodiesInStep& bodies,
                std::string_view forms, std::span<Contact> contacts) {
  std::vector<LoadedPoint> loaded;
  loaded.reserve(contacts.size());
  auto next = contacts.begin();
  for (std::size_t p = 0; p < forms.size(); ++p) {
    const auto form = static_cast<std::uint8_t>(forms[p]);
    if (form == 0) continue;
    const FacePair& pair = tables.pairs[p];
    const SteppedManifold manifold = manifold_of(pair, tables, bodies);
    const auto settle = [&](float& value, float prediction) {
      value = (form & is_corrected) != 0 ? corrected(stream, value, prediction) : prediction;
    };
    Float2 normal = manifold.after.normal;
    for (std::size_t i = 0; i < 2; ++i) {
      const std::uint32_t point_form = form >> 3 * i & 7;
      if (point_form == 0) continue;
      Contact& contact = *next++;
      contact.a = tables.ids[pair.bodies[0]];
      contact.b = tables.ids[pair.bodies[1]];
      settle(contact.point.x, manifold.after.points[i].x);
      settle(contact.point.y, manifold.after.points[i].y);
      settle(contact.normal.x, normal.x);
      settle(contact.normal.y, normal.y);
      settle(contact.separation, manifold.after.separations[i]);
      normal = Float2::of(contact.normal);
      const std::uint32_t tangent = point_form % has_normal_impulse;
      if (tangent == tangent_minus_zero) contact.tangent_impulse = -0.0F;
      const std::uint32_t parts = (point_form >= has_normal_impulse ? LoadedPoint::normal_part : 0) |
                                  (tangent == tangent_stored ? LoadedPoint::tangent_part : 0);
      if (parts != 0)
        loaded.push_back({&contact, pair.bodies, manifold.before.points[i], manifold.before.normal, parts});
    }
  }
  code_impulses(stream, bodies, loaded);
}

std::uint32_t checksum_of(std::span<const Contact> contacts) {
  return static_cast<std::uint32_t>(XXH3_64bits(contacts.data(), contacts.size_bytes()));
}

}  // namespace

int correction_bits(const Manifold& manifold, PointsPresent present, std::span<const Contact> contacts) {
  int bits = 0;
  std::size_t slot = present.first ? 0 : 1;
  Float2 normal = manifold.normal;
  for (const Contact& contact : contacts) {
    bits += correction_bits(contact.point.x, manifold.points[slot].x) +
            correction_bits(contact.point.y, manifold.points[slot].y) +
            correction_bits(contact.normal.x, normal.x) + correction_bits(contact.normal.y, normal.y) +
            correction_bits(contact.separation, manifold.separations[slot]);
    normal = Float2::of(contact.normal);
    ++slot;
  }
  return bits;
}

std::string encode_derived_frame(const ContactTables& tables, std::span<const BodyMotion> before,
                                 std::span<const BodyMotion> after, std::span<const TouchingPair> touching,
                                 std::vector<Contact> contacts) {
  const BodiesInStep bodies{tables.responses, before, after};
  std::string forms(tables.pairs.size(), '\0');
  std::span<const Contact> rest = contacts;
  for (const auto [pair, present] : touching) {
    const std::span own = rest.first(present.first && present.second ? 2 : 1);
    rest = rest.subspan(own.size());
    const bool exact =
        correction_bits(manifold_of(tables.pairs[pair], tables, bodies).after, present, own) == 0;
    forms[pair] =
        static_cast<char>((present.first ? form_of(own.front()) : 0) |
                          (present.second ? form_of(own.back()) << 3 : 0) | (exact ? 0 : is_corrected));
  }
  ByteWriter out;
  out.fixed(checksum_of(contacts));
  out.compressed(forms);
  BitWriter stream;
  code_frame(stream, tables, bodies, forms, contacts);
  out.append(stream.bytes());
  return out.bytes();
}

std::vector<Contact> decode_derived_frame(const ContactTables& tables, std::span<const BodyMotion> before,
                                          std::span<const BodyMotion> after, std::string_view bytes) {
  ByteReader in(bytes);
  const auto checksum = in.fixed<std::uint32_t>();
  const std::string forms = in.compressed();
  if (forms.size() != tables.pairs.size()) throw InputError("a frame's contacts do not fit their block");
  std::size_t count = 0;
  for (const char form : forms) count += ((form & 7) != 0 ? 1 : 0) + ((form & 7 << 3) != 0 ? 1 : 0);
  std::vector<Contact> contacts(count);
  BitReader stream(in.take(in.remaining()));
  code_frame(stream, tables, {tables.responses, before, after}, forms, contacts);
  if (checksum_of(contacts) != checksum) throw InputError("a frame's contacts do not match their checksum");
  return contacts;
}

}  // namespace tickscope::tickrec
