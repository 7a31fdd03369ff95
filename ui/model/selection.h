// What the user has selected: bodies, a joint, a contact, or a finding with whatever has been worked out
// about it.
#pragma once

#include <set>
#include <variant>

#include "ui/model/findings/finding_source.h"
#include "ui/model/match/selected_message.h"
#include "ui/model/playback.h"

namespace tickscope::ui {

/// Two bodies that touch, in either order.
struct BodyPair {
  BodyId a{};
  BodyId b{};

  static BodyPair of(BodyId one, BodyId other) { return {std::min(one, other), std::max(one, other)}; }
  static BodyPair of(const Contact& contact) { return of(contact.a, contact.b); }
  auto operator<=>(const BodyPair&) const = default;
};

/// What can lie between two bodies: a joint, or a contact.
using Link = std::variant<JointId, BodyPair>;

class Selection {
 public:
  explicit Selection(Playback& playback) : playback_(&playback) {}

  /// In place of any finding. Empty selects nothing.
  void select_body(std::optional<BodyId> id);
  void select_bodies(std::set<BodyId> ids);
  /// Adds it to the selected bodies, or takes it out.
  void toggle_body(BodyId id);
  /// In place of any finding or body.
  void select_link(Link link);
  /// Selects one of the source's findings, and goes to its start.
  void select(const FindingSource& source, std::size_t index);
  /// Nothing happens if the source no longer has it.
  void select(const FindingSource& source, const Finding& finding);
  /// In place of any finding or body. The playhead stays.
  void select_message(SelectedMessage message);
  /// It drops a message too. A body that was selected with the finding stays so.
  void drop_finding();
  void update();

  /// Empty unless just one is selected.
  std::optional<BodyId> body() const {
    return bodies_.size() == 1 ? std::optional(*bodies_.begin()) : std::nullopt;
  }
  const std::set<BodyId>& bodies() const { return bodies_; }
  const std::optional<Link>& link() const { return link_; }
  bool empty() const { return bodies_.empty() && !link_ && !message_ && !finding_; }
  /// Those that it is about, whatever is selected.
  std::set<BodyId> bodies_involved(const Frame& frame) const;
  const std::optional<SelectedMessage>& message() const { return message_; }
  /// Each of these is null unless such a finding is selected.
  const Finding* finding() const { return finding_ ? &*finding_ : nullptr; }
  const Finding* finding_of(const FindingKind& kind) const {
    return finding_ && finding_->kind == &kind ? &*finding_ : nullptr;
  }
  template <class Detail = FindingDetail>
  Detail* detail() const {
    return dynamic_cast<Detail*>(detail_.get());
  }
  /// Whether a finding is selected, and this is one of the ticks in which it is worth looking at.
  bool spans(Tick tick) const;
  /// The timeline's range, unless a finding outside it has been selected since.
  std::optional<TickRange> range() const;

  std::function<void(const Finding&)> on_finding_selected;
  std::function<void()> on_another_part_selected;  ///< A body, a joint or a contact.

 private:
  Playback* playback_;
  std::set<BodyId> bodies_;
  std::optional<Link> link_;
  std::optional<SelectedMessage> message_;
  std::optional<Finding> finding_;
  std::optional<TickRange> range_before_finding_;
  std::unique_ptr<FindingDetail> detail_;
};

}  // namespace tickscope::ui
