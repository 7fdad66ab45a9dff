#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include <QObject>

namespace aglens {

/// A thread on which only the latest job counts. Starting a job drops the results of earlier ones.
class Worker : public QObject {
 public:
  /// What a running job may do. It must not throw.
  class Job {
   public:
    /// Whether a later job has been started, so that this one may as well stop.
    [[nodiscard]] bool isStale() const { return generation_ != worker_.generation_; }
    /// Calls `result` on the worker's owner's thread, unless the job is stale by then.
    void deliver(std::function<void()> result) const;

   private:
    friend class Worker;
    Job(Worker& worker, uint64_t generation) : worker_(worker), generation_(generation) {}

    Worker& worker_;
    uint64_t generation_;
  };
  using Work = std::function<void(const Job&)>;

  Worker();
  ~Worker() override;

  /// Runs `work` on a deep stack, once the job at hand has returned.
  void start(Work work);
  void cancel() { start(nullptr); }

 private:
  void serve();
  void customEvent(QEvent* event) override;

  std::mutex mutex_;
  std::condition_variable wake_;
  Work next_;
  std::vector<std::pair<uint64_t, std::function<void()>>> results_;
  bool closing_ = false;
  std::atomic<uint64_t> generation_ = 0;
  std::thread thread_;
};

}  // namespace aglens
