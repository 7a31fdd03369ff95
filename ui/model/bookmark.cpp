#include "ui/model/bookmark.h"

#include <cmath>

#include "engine/format/json/writer.h"
#include "engine/model/limits.h"

namespace tickscope::ui {
namespace {

/// Saving marks changes a file's bytes, so a run is told by its length and its peers.
std::string run_of(const OpenRecording& recording) {
  const TickRange ticks = recording.frames.planned();
  return JsonWriter()
      .begin_array()
      .value(ticks.first)
      .value(ticks.last)
      .value(recording.match ? recording.match->peers.size() : 0)
      .end_array()
      .text();
}

void write_bodies(JsonWriter& out, std::string_view key, const std::set<BodyId>& ids) {
  out.key(key).begin_array();
  for (const BodyId id : ids) out.value(id);
  out.end_array();
}

void write_pins(JsonWriter& out, const Workspace& workspace) {
  out.key("plots").begin_array();
  for (const Plotted& what : workspace.plots.all_pinned()) {
    out.begin_object().field("body", what.owner()).field("field", what.name).field("quantity", what.quantity);
    out.field("other", what.other).field("joint", what.joint).field("of_joint", what.of_joint).end_object();
  }
  out.end_array().key("links").begin_array();
  for (const auto& [peer, figure] : workspace.link_plots.all_pinned())
    out.begin_array().value(peer).value(figure).end_array();
  out.end_array().key("watches").begin_array();
  for (const Watch& watch : workspace.watches.all) {
    out.begin_object()
        .field("kind", watch.kind)
        .field("body", watch.typed_body)
        .field("other", watch.typed_other);
    out.field("speed", watch.speed).field("low", watch.region.low).field("high", watch.region.high);
    out.field("field", watch.field.name)
        .field("test", int{raw(watch.field.test)})
        .field("wanted", watch.field.wanted);
    out.field("bound", watch.field.bound).field("only_world", watch.only_world).end_object();
  }
  out.end_array();
}

void write_filters(JsonWriter& out, const Workspace& workspace) {
  out.field("peer", workspace.filters.peer).key("filters").begin_object();
  for (const FindingSource* source : workspace.current().finding_sources) {
    const FindingFilter filter = workspace.filters.of(source->kind());
    out.key(source->kind().title)
        .begin_object()
        .field("least", int{raw(filter.least)})
        .field("outcome", filter.outcome);
    out.field("cause", filter.cause).field("remark", filter.remark).field("subject", filter.subject);
    out.field("subject_name", filter.subject_name).end_object();
  }
  const BodyFilter& bodies = workspace.body_filter;
  out.end_object()
      .field("body_text", bodies.text)
      .field("body_kind", bodies.kind)
      .field("body_team", bodies.team);
  write_bodies(out, "hidden", workspace.visibility.mask.hidden);
  write_bodies(out, "isolated", workspace.visibility.mask.isolated);
  out.field("you", workspace.names.claimed).key("hidden_layers").begin_array();
  for (const std::string& layer : workspace.hidden_layers) out.value(layer);
  out.end_array().key("thresholds").begin_object();
  for (const GlitchThresholds::Field& field : GlitchThresholds::fields()) {
    const double value = workspace.current().glitches.thresholds().*field.value;
    if (value != GlitchThresholds().*field.value) out.field(field.name, value);
  }
  out.end_object();
}

void write_place(JsonWriter& out, const Workspace& workspace, const PanelState& panels) {
  const Selection& selection = workspace.selection;
  out.field("tick", workspace.playhead.tick());
  if (const auto& range = workspace.playhead.range)
    out.key("range").begin_array().value(range->first).value(range->last).end_array();
  write_bodies(out, "bodies", selection.bodies());
  if (const Finding* finding = selection.finding()) Subject::of(*finding).write(out.key("finding"));
  if (const auto& link = selection.link()) {
    const auto* pair = std::get_if<BodyPair>(&*link);
    pair != nullptr ? write_bodies(out, "contact", {pair->a, pair->b})
                    : void(out.field("joint", std::get<JointId>(*link)));
  }
  const MatchPeer* screen = workspace.screens.chosen();
  out.field("screen", screen != nullptr ? screen->name : "")
      .field("screen_mode", int{raw(workspace.screens.mode)});
  out.field("every_screen", workspace.screens.all).field("x", panels.center.x).field("y", panels.center.y);
  out.field("zoom", panels.ems_a_unit)
      .field("left_tab", panels.left_tab)
      .field("right_tab", panels.right_tab);
}

/// Ids are as the game wrote them. What names one that this log cannot have is left out.
class BookmarkReader {
 public:
  BookmarkReader(JsonValue json, Workspace& workspace) : json_(json), workspace_(&workspace) {}

  void read_pins() const {
    std::vector<Plotted> plots;
    for (const JsonValue plot : json_.get("plots").items()) {
      const auto body = id<BodyId>(plot.get("body"));
      Plotted what{.body = body.value_or(BodyId{}),
                   .quantity = named<Quantity>(plot.get("quantity")),
                   .other = id<BodyId>(plot.get("other")),
                   .joint = id<JointId>(plot.get("joint")),
                   .of_joint = named<JointQuantity>(plot.get("of_joint"))};
      if (!plot.get("field").is_null()) what = Plotted::field(body, plot.get("field").text());
      const auto is_lost = [&](const char* key) {
        return !plot.get(key).is_null() && !id<BodyId>(plot.get(key));
      };
      if (!is_lost("body") && !is_lost("other") && !is_lost("joint")) plots.push_back(what);
    }
    for (const Plotted& pinned_meanwhile : workspace_->plots.all_pinned()) {
      if (std::ranges::count(plots, pinned_meanwhile) == 0) plots.push_back(pinned_meanwhile);
    }
    workspace_->plots.set_pinned(plots);
    std::vector<LinkPin> links;
    for (const JsonValue link : json_.get("links").items()) {
      if (has_peer(link[0].text()) && links.size() < Plots::most)
        links.emplace_back(link[0].text(), named<LinkFigure>(link[1]));
    }
    workspace_->link_plots.set_pinned(links);
    for (const JsonValue watch : json_.get("watches").items()) read_watch(watch);
  }

  void read_filters() const {
    if (has_peer(json_.get("peer").text())) workspace_->filters.peer = json_.get("peer").text();
    for (const FindingSource* source : workspace_->current().finding_sources) {
      const JsonValue filter = json_.get("filters").get(source->kind().title);
      workspace_->filters.by_kind[&source->kind()] = {numbered(filter.get("least"), Severity::fault),
                                                      filter.get("outcome").text(),
                                                      filter.get("cause").text(),
                                                      filter.get("remark").text(),
                                                      id<BodyId>(filter.get("subject")),
                                                      filter.get("subject_name").text()};
    }
    const JsonValue kind = json_.get("body_kind");
    workspace_->body_filter = {json_.get("body_text").text(),
                               kind.is_null() ? std::nullopt : std::optional(named<BodyKind>(kind)),
                               json_.get("body_team").text()};
    workspace_->visibility.mask = {bodies("hidden"), bodies("isolated")};
    workspace_->names.claimed = id<BodyId>(json_.get("you"));
    for (const JsonValue layer : json_.get("hidden_layers").items())
      workspace_->hidden_layers.insert(layer.text());
    GlitchThresholds thresholds;
    for (const auto& [name, value] : json_.get("thresholds").members())
      thresholds.set(std::string(name) + "=" + value.dump());
    workspace_->current().glitches.set_thresholds(thresholds);
  }

  PanelState read_place() const {
    const TickRange all = workspace_->current().frames.planned();
    const auto tick_in = [&](JsonValue tick) {
      return std::clamp(Tick{tick.integer(0, limits::tick)}, all.first, all.last);
    };
    const PanelState panels{{json_.get("x").single(), json_.get("y").single()},
                            json_.get("zoom").number(),
                            json_.get("left_tab").text(),
                            json_.get("right_tab").text()};
    StartAt start{.tick = tick_in(json_.get("tick")),
                  .thresholds = workspace_->current().glitches.thresholds()};
    if (const auto range = json_.find("range"))
      workspace_->playhead.range = {tick_in((*range)[0]),
                                    std::max(tick_in((*range)[0]), tick_in((*range)[1]))};
    workspace_->screens.choose(json_.get("screen").text());
    workspace_->screens.mode = numbered(json_.get("screen_mode"), Screens::Mode::alone);
    workspace_->screens.all = json_.get("every_screen").boolean();
    if (const auto finding = json_.find("finding")) {
      start.subject = Subject::read(*finding);
    } else if (const auto joint = json_.find("joint") ? id<JointId>(json_.get("joint")) : std::nullopt) {
      workspace_->selection.select_link(*joint);
    } else if (const auto pair = json_.find("contact") ? bodies("contact") : std::set<BodyId>();
               !pair.empty()) {
      workspace_->selection.select_link(BodyPair{*pair.begin(), *pair.rbegin()});
    } else {
      workspace_->selection.select_bodies(bodies("bodies"));
    }
    workspace_->go_to(start);
    return panels;
  }

 private:
  template <class Enum>
  static Enum named(JsonValue json) {
    const std::optional<Enum> value = from_name<Enum>(json.text());
    if (!value) json.fail("must be one of " + all_names<Enum>());
    return *value;
  }

  template <class Enum>
  static Enum numbered(JsonValue json, Enum last) {
    return static_cast<Enum>(json.integer(0, raw(last)));
  }

  template <class Id>
  std::optional<Id> id(JsonValue json) const {
    const auto number =
        json.is_null() ? std::nullopt : workspace_->current().recording().ids().find(json.key());
    return number ? std::optional(Id{*number}) : std::nullopt;
  }

  std::set<BodyId> bodies(std::string_view key) const {
    std::set<BodyId> ids;
    for (const JsonValue item : json_.get(key).items()) {
      if (const auto body = id<BodyId>(item)) ids.insert(*body);
    }
    return ids;
  }

  bool has_peer(const std::string& name) const {
    return workspace_->current().match && workspace_->current().match->find(name) != nullptr;
  }

  void read_watch(JsonValue json) const {
    // A number that was typed too large is written as null.
    const auto number = [](JsonValue value) { return value.is_null() ? 0 : value.number(); };
    const auto point = [&](JsonValue pair) { return narrow({number(pair[0]), number(pair[1])}); };
    Watch watch{.kind = named<Watch::Kind>(json.get("kind")),
                .speed = number(json.get("speed")),
                .region = {point(json.get("low")), point(json.get("high"))},
                .field = {json.get("field").text(), numbered(json.get("test"), FieldCondition::Test::below),
                          json.get("wanted").text(), number(json.get("bound"))},
                .only_world = json.get("only_world").boolean(),
                .typed_body = json.get("body").text(),
                .typed_other = json.get("other").text()};
    workspace_->watches.read_typed(watch);
    workspace_->watches.all.push_back(std::move(watch));
  }

  JsonValue json_;
  Workspace* workspace_;
};

}  // namespace

std::string bookmark_of(const Workspace& workspace, const PanelState& panels) {
  JsonWriter out(1);
  out.use_ids(&workspace.current().recording().ids())
      .begin_object()
      .field("run", run_of(workspace.current()));
  write_pins(out, workspace);
  write_filters(out, workspace);
  write_place(out, workspace, panels);
  return out.end_object().text() + "\n";
}

std::optional<PanelState> apply_bookmark(JsonValue json, Workspace& workspace) {
  const BookmarkReader reader(json, workspace);
  reader.read_pins();
  if (workspace.current().frames.growing || json.get("run").text() != run_of(workspace.current()))
    return std::nullopt;
  reader.read_filters();
  if (workspace.start() && workspace.start()->is_given()) return std::nullopt;
  // Someone who has looked around while the file was loading is left there.
  if (workspace.playback.has_sought() || workspace.playhead.playing() || !workspace.selection.empty())
    return std::nullopt;
  return reader.read_place();
}

}  // namespace tickscope::ui
