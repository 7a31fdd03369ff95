#include "ui/model/side_replay.h"

namespace tickscope::ui {

void add_side_replay(Session& session, const std::string& job, const std::string& name, const StartAt& start,
                     std::function<std::string(const std::filesystem::path&, Progress&)> write) {
  Services& services = session.services();
  services.attempt([&] {
    const std::filesystem::path path = services.unsaved.create(name).path;
    std::filesystem::remove(path);
    session.run_in_background(
        job,
        [&session, path, start, name, write = std::move(write), unsaved = services.unsaved,
         source = std::weak_ptr(session.workspace()->document.current())](Progress& progress) -> Job::Finish {
          const std::string report = write(path, progress);
          Warnings warnings;
          LoadedFile file = LoadedFile::read(path, File::open(path), unsaved, warnings, progress);
          file.name = name;
          return [&session, source, file, start, report] {
            Workspace* open = session.workspace();
            const bool still_open = open != nullptr && open->document.lists(source.lock());
            if (still_open) {
              open->branches.add(std::make_shared<OpenRecording>(file, session.services().make_game));
              open->go_to(start);
            }
            session.services().say(Message::Level::info,
                                   report + (still_open ? " The original is under Branches."
                                                        : " It is among the unsaved recordings."));
          };
        });
  });
}

}  // namespace tickscope::ui
