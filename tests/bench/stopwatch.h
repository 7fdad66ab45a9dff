#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <vector>

#include <QApplication>

namespace aglens::window {

class Stopwatch {
 public:
  /// By default it counts the work of every thread.
  explicit Stopwatch(clockid_t clock = CLOCK_PROCESS_CPUTIME_ID) : clock_(clock) {}

  /// Times `work` and the painting that it causes.
  void time(const std::function<void()>& work) {
    const double start = now();
    work();
    QApplication::processEvents();
    const double taken = now() - start;
    milliseconds_.insert(std::ranges::upper_bound(milliseconds_, taken), taken);
  }
  [[nodiscard]] double median() const { return milliseconds_[milliseconds_.size() / 2]; }
  [[nodiscard]] double longest() const { return milliseconds_.back(); }

 private:
  [[nodiscard]] double now() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
  }

  clockid_t clock_;
  std::vector<double> milliseconds_;
};

}  // namespace aglens::window
