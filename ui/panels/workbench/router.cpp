// Carries out the commands that panels issue.
#include "engine/sim/frame_scene.h"
#include "ui/model/scene/scene_edits.h"
#include "ui/panels/export.h"
#include "ui/panels/panels.h"
#include "ui/panels/workbench/document_view.h"
#include "ui/panels/workbench/workbench.h"

namespace tickscope::ui {

struct Workbench::Router {
  Workbench& workbench;
  const Context& context;

  void operator()(const command::ForDocument& any) const {
    if (DocumentView* view = workbench.document_view_.get()) {
      std::visit([&](const auto& each) { view->run(each); }, any);
    } else if (const auto* frame = std::get_if<command::FrameView>(&any)) {
      workbench.scene_editor_.frame(frame->framing);
    }
  }
  void operator()(const command::ChooseFile& choose) const {
    workbench.file_dialog_.open(context, choose.purpose);
  }
  void operator()(const command::UseFile& use) const {
    const DocumentView* view = workbench.document_view_.get();
    use_file(context.session, use.purpose, use.path, view != nullptr ? view->viewport().seen() : Bounds{});
  }
  void operator()(const command::PlayScene& play) const {
    context.session.play(*context.catalog.scene(play.name), play.name);
  }
  void operator()(const command::RunScene& run) const {
    const BundledScene& bundled = *std::ranges::find(context.catalog.scenes(), run.name, &BundledScene::name);
    const Scene scene = *context.catalog.scene(run.name);
    const Tick last{std::llround(bundled.seconds * scene.tick_hz)};
    if (bundled.is_match()) {
      context.session.run_match(scene, run.title, last, StartAt::of_demo(bundled));
    } else {
      context.session.run_scene(scene, run.title, last, StartAt::of_demo(bundled));
    }
  }
  void operator()(const command::RunDemoMatch& /*run*/) const {
    Scene scene = *context.catalog.scene("arena");
    scene.game.options.set("fault", std::string("half-rtt")).set("rtt_spread_ms", 60.0);
    context.session.run_match(scene, "Demo logs", Tick{std::llround(30 * scene.tick_hz)});
  }
  void operator()(const command::EditScene& edit) const {
    using From = command::EditScene::From;
    Session& session = context.session;
    if (edit.from != From::nothing && !context.has_document()) return;
    if (edit.from != From::start || session.draft() == nullptr) workbench.scene_editor_ = {};
    if (edit.from == From::start) return session.edit_open_scene();
    session.edit_scene(edit.from == From::nothing ? starter_scene()
                                                  : scene_of(whole(context.workspace().shown.frame()),
                                                             context.workspace().header()));
  }

  void operator()(const command::PlayDraft& /*play*/) const {
    if (context.draft() != nullptr) context.session.play_draft();
  }

  void operator()(const command::CloseDocument& /*close*/) const { context.session.close(); }
  void operator()(const command::OpenPalette& /*open*/) const { workbench.palette_.open(context); }
  void operator()(const command::OpenHelp& /*open*/) const { open_help(context); }
  void operator()(const command::Copy& copy) const {
    ImGui::SetClipboardText(copy.text.c_str());
    context.session.services().say(Message::Level::info, "Copied " + shortened_text(copy.text, em(28)));
  }
  void operator()(const command::Warn& warn) const { context.session.services().warn({warn.text}); }
  void operator()(const command::Quit& /*quit*/) const { workbench.quit_ = true; }
};

void Workbench::run_commands(const Context& context) {
  for (const PanelCommand& issued : commands_.take())
    session_->services().attempt([&] { std::visit(Router{*this, context}, issued); });
}

}  // namespace tickscope::ui
