#include "engine/analysis/prediction/rules_review.h"

#include <map>

#include "engine/analysis/prediction/surroundings.h"
#include "engine/format/jsonl/prediction_record.h"
#include "engine/platform/tasks.h"
#include "engine/store/parsed_notes.h"

namespace tickscope::prediction {
namespace {

/// What one log's `fields` were at a tick.
struct FieldsWanted {
  Tick tick{};
  BodyId body{};
  FieldList own{};
  FieldList world{};
};

/// It keeps only the latest values of the bodies that are asked for.
void read_fields_at(const Recording& recording, std::vector<FieldsWanted*> wanted, Progress& progress) {
  if (wanted.empty()) return;
  std::ranges::stable_sort(wanted, {}, &FieldsWanted::tick);
  using Settings = std::map<std::string, std::pair<FieldValue, Tick>>;
  std::map<std::optional<BodyId>, Settings> owners{{std::nullopt, {}}};
  for (const FieldsWanted* each : wanted) owners[each->body];
  ParsedNotes notes(recording, Tick{}, PredictionRecordParser(PredictionRecordParser::Wanted::fields));
  for (FieldsWanted* each : wanted) {
    while (const std::optional<Note> note = notes.take_until(each->tick)) {
      progress.report(static_cast<double>(raw(tick_of(*note))),
                      static_cast<double>(raw(wanted.back()->tick)));
      const auto* fields = std::get_if<Fields>(&*note);
      if (fields == nullptr) continue;
      const auto owner = owners.find(fields->id);
      if (owner == owners.end()) continue;
      for (const auto& [name, value] : fields->set) owner->second[name] = {value, fields->tick};
    }
    for (const auto& [name, setting] : owners[std::nullopt]) each->world.emplace_back(name, setting.first);
    const Frame frame = recording.foreground(each->tick);
    const LayoutBody* body = frame.layout->find(each->body);
    for (const auto& [name, setting] : owners[each->body]) {
      if (body == nullptr || setting.second >= body->born) each->own.emplace_back(name, setting.first);
    }
  }
}

void settle_replays(std::vector<Misprediction>& found, double untested_share) {
  bool in_first_passes = false;
  bool walls_in_first_passes = false;
  bool proven = false;
  std::size_t undecided = 0;
  for (const Misprediction& each : found) {
    const auto* replay = std::get_if<BadReplay>(&each.evidence);
    proven =
        proven || (replay != nullptr && replay->kind == BadReplay::Kind::other_result && !replay->touched);
    const auto* rules = std::get_if<OtherRules>(&each.evidence);
    if (rules == nullptr || rules->grew || rules->touched || rules->neighbour) continue;
    if (rules->may_be_replay) {
      undecided += rules->fields.empty() ? 1 : 0;
    } else {
      in_first_passes = true;
      walls_in_first_passes = walls_in_first_passes || rules->wall;
    }
  }
  // A fault in the rules shows first in a replay only if that input's first pass began in a wrong state.
  constexpr std::size_t least_count = 3;
  constexpr double unlikely = 0.05;
  const bool beyond_chance =
      undecided >= least_count && std::pow(untested_share, static_cast<double>(undecided)) < unlikely;
  const bool only_replays = !in_first_passes && (proven || beyond_chance);
  for (Misprediction& each : found) {
    const auto* rules = std::get_if<OtherRules>(&each.evidence);
    if (rules == nullptr || !rules->may_be_replay || rules->grew) continue;
    const bool by_wall =
        rules->wall && !walls_in_first_passes && (!rules->first_pass_in_wall || only_replays);
    if (!by_wall && (!only_replays || rules->touched || rules->neighbour)) continue;
    BadReplay replay{.kind = BadReplay::Kind::only_replays,
                     .wall = rules->wall,
                     .first_pass_at_wall = rules->first_pass_at_wall};
    each.evidence = std::move(replay);
  }
}

}  // namespace

void review_rules(const MatchPeer& server, std::span<const ClientFindings> clients, Tolerance tolerance,
                  Progress& progress) {
  struct Case {
    OtherRules* rules;
    FieldsWanted client;
    FieldsWanted server;
  };
  std::deque<Case> cases;
  // By log, with the server's first.
  std::vector<std::vector<FieldsWanted*>> wanted(1);
  for (const auto& [client, found, untested_share] : clients) {
    wanted.emplace_back();
    std::optional<bool> has_contacts;
    for (Misprediction& each : *found) {
      auto* rules = std::get_if<OtherRules>(&each.evidence);
      if (rules == nullptr) continue;
      if (!has_contacts)
        has_contacts = logs_contacts_near(server.recording, each.tick) &&
                       logs_contacts_near(client->recording, each.client_tick);
      rules->has_contacts = *has_contacts;
      cases.push_back({rules, {each.client_tick, each.client_body}, {each.tick, each.body}});
      wanted.back().push_back(&cases.back().client);
      wanted.front().push_back(&cases.back().server);
    }
  }
  run_tasks(wanted.size(), progress, [&](const Task& task) {
    const MatchPeer& peer = task.index == 0 ? server : *clients[task.index - 1].client;
    read_fields_at(peer.recording, std::move(wanted[task.index]), task.progress);
  });
  for (const auto& [rules, drawn, actual] : cases) {
    rules->has_fields = share_a_field(drawn.own, actual.own) || share_a_field(drawn.world, actual.world);
    rules->fields = tolerance.differences(drawn.own, actual.own);
    std::ranges::move(tolerance.differences(drawn.world, actual.world), std::back_inserter(rules->fields));
  }
  for (const ClientFindings& each : clients) settle_replays(*each.found, each.untested_share);
}

}  // namespace tickscope::prediction
