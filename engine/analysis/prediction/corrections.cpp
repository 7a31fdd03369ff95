#include "engine/analysis/prediction/corrections.h"

#include <fmt/core.h>

#include <list>

#include "engine/analysis/prediction/explanation.h"
#include "engine/analysis/prediction/predicted_body.h"
#include "engine/analysis/prediction/rules_review.h"
#include "engine/platform/tasks.h"

namespace tickscope {
namespace prediction {
namespace {

struct ClientLog {
  const MatchPeer* peer;
  StepReader steps;
  std::map<BodyId, PredictedBody> bodies{};  ///< By the client's own numbers.
  std::vector<Misprediction> found{};
  Coverage coverage{};
  std::optional<BodyId> first_stepped{};
};

/// Goes through all the logs together, so that each is read once.
class CorrectionSearch {
 public:
  CorrectionSearch(const Match& match, const MatchPeer& chosen, Tolerance tolerance)
      : server_(&match.main()), tolerance_(tolerance), server_steps_(reader_of(*server_)) {
    for (const MatchPeer& peer : match.peers) {
      if (peer.role == Role::client && (chosen.role != Role::client || &chosen == &peer))
        clients_.push_back({&peer, reader_of(peer)});
    }
  }

  std::list<ClientLog>& run(Progress& progress) {
    constexpr double slice_ms = 1000;
    while (const std::optional<double> next_ms = next_time()) {
      const double now_ms = *next_ms + slice_ms;
      progress.report(now_ms - server_->first_ms(), server_->last_ms() - server_->first_ms());
      if (server_steps_.runs_out_by(now_ms)) read_ahead(progress);
      for (ClientLog& client : clients_) {
        while (auto record = client.steps.take_until(now_ms + PredictedBody::patience_ms))
          add_client(client, std::move(*record));
      }
      while (auto record = server_steps_.take_until(now_ms)) {
        const auto [first, end] = predicted_.equal_range(record->body);
        for (auto each = first; each != end; ++each)
          each->second->add_server(std::next(each) == end ? std::move(*record) : *record);
      }
      for (ClientLog& client : clients_) catch_up(client, now_ms);
    }
    for (const auto& [id, body] : predicted_) body->finish();
    return clients_;
  }

 private:
  static StepReader reader_of(const MatchPeer& peer) { return {peer, Tick{}, peer.recording.find_gaps()}; }

  void read_ahead(Progress& progress) {
    std::vector<StepReader*> readers{&server_steps_};
    for (ClientLog& client : clients_) readers.push_back(&client.steps);
    Progress unseen(progress, 0);
    run_tasks(readers.size(), unseen, [&](const Task& task) { readers[task.index]->read_ahead(); });
  }

  std::optional<double> next_time() const {
    std::optional<double> next_ms;
    for (const ClientLog& client : clients_) {
      const std::optional<double> own_ms = client.steps.next_ms();
      if (own_ms && (!next_ms || *own_ms < *next_ms)) next_ms = own_ms;
    }
    if (next_ms) *next_ms -= PredictedBody::patience_ms;
    const std::optional<double> server_ms = server_steps_.next_ms();
    if (server_ms && (next_ms ? *server_ms < *next_ms : !predicted_.empty())) return server_ms;
    return next_ms;
  }

  void add_client(ClientLog& client, StepRecord record) {
    auto body = client.bodies.find(record.body);
    if (body == client.bodies.end()) {
      const auto id = translate(record.body, client.peer->recording.ids(), server_->recording.ids());
      if (!client.first_stepped) client.first_stepped = record.body;
      if (!id) return;
      const Pair pair{client.peer, server_, record.body, *id};
      body = client.bodies.try_emplace(record.body, pair, tolerance_, client.found, client.coverage).first;
      predicted_.emplace(*id, &body->second);
    }
    body->second.add_client(std::move(record));
  }

  /// A game may predict a new body for each life or each projectile, so those that have gone are dropped.
  void catch_up(ClientLog& client, double now_ms) {
    std::optional<Frame> frame;
    for (auto each = client.bodies.begin(); each != client.bodies.end();) {
      PredictedBody& body = each->second;
      body.catch_up(now_ms);
      const bool quiet = now_ms - body.latest_ms() > 3 * PredictedBody::patience_ms;
      if (quiet && !frame) frame = server_->recording.foreground(server_->tick_at(now_ms));
      if (!quiet || (frame && frame->def_of(body.pair().body) != nullptr && client.steps.next_ms())) {
        ++each;
        continue;
      }
      body.finish();
      std::erase_if(predicted_, [&](const auto& entry) { return entry.second == &body; });
      each = client.bodies.erase(each);
    }
  }

  const MatchPeer* server_;
  Tolerance tolerance_;
  StepReader server_steps_;
  std::list<ClientLog> clients_;
  std::multimap<BodyId, PredictedBody*> predicted_;  ///< By the server's numbers.
};

void note_what_is_unchecked(const ClientLog& client, bool server_has_gaps, std::vector<std::string>& notes) {
  const Coverage& seen = client.coverage;
  const auto note = [&](const std::string& text) { notes.push_back(client.peer->name + ": " + text); };
  if (server_has_gaps || !client.peer->recording.marked_gaps().empty()) {
    note(fmt::format(
        "ticks were left out of {} log, so the inputs around them were not checked; {} of {} were",
        server_has_gaps ? "the server's" : "its", seen.compared, seen.inputs));
    // The other advice would blame the logging for what the gap took.
    if (seen.compared > 0 || !client.first_stepped) return;
  }
  if (!client.first_stepped) {
    note(
        "its log has no `step` record, so its prediction was not checked; log one for each input that it "
        "applies");
  } else if (seen.compared == 0 && seen.without_common_field > 0) {
    note(
        "its `state` and the server's have no name in common, so nothing was compared; use the same names on "
        "both sides");
  } else if (seen.compared == 0) {
    note(fmt::format(
        "the server's log has no `step` with the `id` and `seq` of any of its steps, so nothing was "
        "compared; log each input as the server applies it, with the client's `seq` and the `id` {}",
        client.peer->recording.ids().quoted(*client.first_stepped)));
  } else if (seen.compared * 2 < seen.inputs) {
    note(fmt::format("only {} of its {} inputs were compared; the server's log has no answer to the rest",
                     seen.compared, seen.inputs));
  }
  if (seen.compared > 0 && seen.corrections == 0 && !client.found.empty())
    note(
        "its log has no `correct` record; log one whenever it takes the server's state, to see how far it "
        "was moved");
  if (seen.corrections_compared * 2 < seen.corrections && seen.compared > 0) {
    note(
        fmt::format("only {} of its {} corrections were checked; give each the `seq` of the last input that "
                    "the server had applied",
                    seen.corrections_compared, seen.corrections));
  }
  if (seen.unmarked_replays > 0) {
    note(
        fmt::format("{} of its steps repeat an input straight after a correction, and were taken for "
                    "replays; give them \"replay\": true",
                    seen.unmarked_replays));
  }
}

void name_bodies(const MatchPeer& server, std::vector<Misprediction>& found) {
  std::map<BodyId, std::string> names;
  std::size_t together = 0;
  for (Misprediction& each : found) {
    const auto [name, is_new] = names.try_emplace(each.body);
    if (is_new) {
      const Frame frame = server.recording.foreground(each.tick);
      const BodyDef* def = frame.def_of(each.body);
      name->second = def != nullptr ? def->label() : "body " + server.recording.ids().text(each.body);
      // One body for each life is still the player.
      together += std::ranges::count_if(names, [&](const auto& other) {
        return other.first != each.body && frame.def_of(other.first) != nullptr;
      });
    }
    each.body_name = name->second;
  }
  for (Misprediction& each : found) each.one_of_several = together > 0;
}

}  // namespace
}  // namespace prediction

void CorrectionReport::tally() {
  for (PlayerCorrections& player : players) {
    std::vector<double> distances;
    std::map<CorrectionCause, std::size_t> counts;
    player.count = 0;
    for (const Misprediction& each : mispredictions) {
      if (each.peer != player.peer) continue;
      ++player.count;
      ++counts[each.cause()];
      if (const std::optional<double> distance = each.distance()) distances.push_back(*distance);
    }
    player.worst_distance = distances.empty() ? std::nullopt : std::optional(std::ranges::max(distances));
    player.median_distance = median_of(std::move(distances));
    player.causes.assign(counts.begin(), counts.end());
    std::ranges::stable_sort(player.causes, std::greater(), [](const auto& cause) { return cause.second; });
  }
}

bool can_have_corrections(const Match& match) {
  return match.main().role == Role::server &&
         std::ranges::count(match.peers, Role::client, &MatchPeer::role) > 0;
}

CorrectionReport find_corrections(const Match& match, prediction::Tolerance tolerance, Progress& progress,
                                  const std::optional<std::string>& peer) {
  if (!can_have_corrections(match)) {
    const Role role = match.main().role;
    throw InputError(fmt::format("{}: {}", match.name,
                                 role == Role::peer
                                     ? "these are the logs of a rollback or lockstep game, which has no "
                                       "corrections; use `tickscope desync`"
                                     : fmt::format("there is no {}'s log here; corrections need a folder "
                                                   "with the logs of the server and of a client",
                                                   role == Role::server ? "client" : "server")));
  }
  CorrectionReport report;
  prediction::CorrectionSearch search(match, match.peer(peer), tolerance);
  std::list<prediction::ClientLog>& clients = search.run(progress);
  std::vector<prediction::ClientFindings> all;
  for (prediction::ClientLog& client : clients) {
    prediction::Coverage& seen = client.coverage;
    // A server that applied none of a client's inputs has not lost them all: it numbers them in another way.
    if (seen.compared > 0 && seen.applied == 0) {
      seen = {.inputs = seen.inputs};
      client.found.clear();
    }
    all.push_back(
        {client.peer, &client.found,
         static_cast<double>(seen.untested + 1) / static_cast<double>(seen.tested + seen.untested + 1)});
  }
  prediction::review_rules(match.main(), all, tolerance, progress);
  for (prediction::ClientLog& client : clients) {
    prediction::note_what_is_unchecked(client, !match.main().recording.marked_gaps().empty(),
                                       report.unchecked);
    if (client.coverage.compared + client.coverage.corrections_compared > 0) {
      report.players.push_back({client.peer->name, client.coverage.compared,
                                (client.peer->last_ms() - client.peer->first_ms()) / 1000});
    }
    prediction::name_bodies(match.main(), client.found);
    for (Misprediction& each : client.found) {
      each.explanation = prediction::explain(each, match.main().recording.header(), client.peer->link);
      report.mispredictions.push_back(std::move(each));
    }
  }
  std::ranges::stable_sort(report.mispredictions, {}, &Misprediction::tick);
  std::uint32_t id = 0;
  for (Misprediction& each : report.mispredictions) each.id = ++id;
  report.tally();
  return report;
}

}  // namespace tickscope
