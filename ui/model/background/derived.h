// A result that is computed in the background from its inputs, and again whenever they change.
#pragma once

#include <optional>

#include "ui/model/background/job.h"

namespace tickscope::ui {

/// An input that the function needs, but whose change does not make the result stale.
template <class T>
struct Unwatched {
  T value;
  bool operator==(const Unwatched& /*other*/) const { return true; }
};

/// What becomes of work that is under way when its inputs change.
enum class IfInputsChange : std::uint8_t {
  restart,
  finish_first,  ///< For inputs that may change faster than the work can end, as a growing file's do.
};

/// The derived results of one owner, which are kept up to date and listed as jobs together. Declare it before
/// them.
class DerivedResults {
 public:
  class Member {
   public:
    Member(const Member&) = delete;
    Member& operator=(const Member&) = delete;
    virtual ~Member() = default;

    bool running() const { return job_.running(); }
    /// Starts the work now if the inputs have changed. `DerivedResults::update` does so too.
    virtual void start_if_stale() = 0;

   protected:
    Member(DerivedResults& group, bool essential, bool only_in_view);
    Job& job() { return job_; }

   private:
    friend DerivedResults;
    Job job_;
    bool only_in_view_;
  };

  DerivedResults() = default;
  DerivedResults(const DerivedResults&) = delete;
  DerivedResults& operator=(const DerivedResults&) = delete;
  ~DerivedResults() = default;

  /// Takes in finished work and starts what is stale, in the order of declaration, so that a result may be an
  /// input of a later one. Throws what the work threw.
  void update(bool in_view = true);
  void list_jobs(JobList& jobs);

 private:
  std::vector<Member*> members_;
};

/// `Inputs` is compared with == in every frame, so anything large goes into it as a snapshot. Work that
/// fails, or that the user cancels, is not tried again until the inputs change.
template <class Inputs, class Result>
class Derived final : public DerivedResults::Member {
 public:
  struct Declaration {
    const char* label;  ///< For the status bar.
    /// Empty while they are not to be had. Nothing starts then, and the last result stands.
    std::function<std::optional<Inputs>()> inputs;
    /// It runs on another thread. It can capture nothing, so it sees only its own copy of the inputs.
    Result (*compute)(const Inputs&, Progress&);
    IfInputsChange if_inputs_change = IfInputsChange::restart;
    bool only_in_view = false;  ///< Too costly for a recording that the user is not looking at.
    bool essential = false;     ///< See Job.
    /// For a result that adds to earlier ones. It is called with each as it arrives, and may move from it.
    std::function<void(Result&)> merge;
  };

  Derived(DerivedResults& group, Declaration declaration)
      : Member(group, declaration.essential, declaration.only_in_view), declared_(std::move(declaration)) {}

  /// The last result, which may be stale. Null if there has been none.
  const Result* latest() const { return result_ ? &*result_ : nullptr; }
  /// Null unless it is of the inputs that were last started on.
  const Result* current() const { return answered_ ? latest() : nullptr; }
  /// Whether the work on the inputs as they are at this moment has ended, even if it failed.
  bool settled() const { return !running() && started_on_ && declared_.inputs() == started_on_; }
  const std::optional<Inputs>& started_on() const { return started_on_; }

  /// Stops the work, and has it done again even if the inputs are the same. The last result stands.
  void invalidate() {
    job().cancel();
    started_on_.reset();
    answered_ = false;
  }
  void clear() {
    invalidate();
    result_.reset();
  }

  void start_if_stale() override {
    if (running() && declared_.if_inputs_change == IfInputsChange::finish_first) return;
    std::optional<Inputs> now = declared_.inputs();
    if (!now || now == started_on_) return;
    started_on_ = std::move(now);
    answered_ = false;
    job().start(
        declared_.label,
        [this, inputs = *started_on_, compute = declared_.compute](Progress& progress) -> Job::Finish {
          return [this, result = std::make_shared<Result>(compute(inputs, progress))] {
            accept(std::move(*result));
          };
        });
  }

 private:
  void accept(Result&& result) {
    result_ = std::move(result);
    answered_ = true;
    if (declared_.merge) declared_.merge(*result_);
  }

  Declaration declared_;
  std::optional<Inputs> started_on_;
  std::optional<Result> result_;
  bool answered_ = false;
};

}  // namespace tickscope::ui
