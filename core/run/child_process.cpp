#include "run/child_process.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <tuple>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace aglens::run {
namespace {

constexpr int kFirstFreeNumber = 4;
/// How soon a request to stop is noticed.
constexpr int kPollMilliseconds = 20;

void throwUnless(bool succeeded, int error) {
  if (!succeeded) throw std::system_error(error, std::generic_category());
}

/// Above the numbers that the child's descriptors get, so that setting up one cannot close another.
Descriptor outOfTheWay(const Descriptor& descriptor, int first = kFirstFreeNumber) {
  Descriptor moved(fcntl(descriptor.number(), F_DUPFD_CLOEXEC, first));
  throwUnless(moved.number() >= 0, errno);
  return moved;
}

/// Keeps the first end in `ours`, where it never blocks, and gives the second.
Descriptor divideEnds(int result, const std::array<int, 2>& ends, Descriptor& ours) {
  throwUnless(result == 0, errno);
  ours = Descriptor(ends[0]);
  fcntl(ours.number(), F_SETFL, O_NONBLOCK);
  return outOfTheWay(Descriptor(ends[1]));
}

Descriptor openPipeInto(Descriptor& ours) {
  std::array<int, 2> ends{};
  return divideEnds(pipe2(ends.data(), O_CLOEXEC), ends, ours);
}

/// Appends what can be read without waiting, up to `limit` in all. False at the end of the stream.
bool readAvailable(const Descriptor& from, std::string& into, size_t limit) {
  std::array<char, 65536> buffer;  // NOLINT(*-member-init): only what `read` fills is used.
  while (into.size() <= limit) {
    const ssize_t count = read(from.number(), buffer.data(), buffer.size());
    if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
    into.append(buffer.data(), count);
  }
  return true;
}

/// Gives the child a descriptor under `number`, which it may already have.
bool inherit(int descriptor, int number) {
  return dup2(descriptor, number) == number && fcntl(number, F_SETFD, 0) == 0;
}

/// Runs in the child, where it must not allocate or lock. It returns only if it fails.
void becomeProgram(char* const* words, const ProcessSetup& setup,
                   const std::array<Descriptor, 3>& ends) {
  if (!setup.sharesTerminal) {
    if (!inherit(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) ||
        !inherit(ends[0].number(), STDOUT_FILENO) || !inherit(ends[1].number(), STDERR_FILENO))
      return;
    // A session of its own is also a group of its own, and has no terminal to ask for a password
    // on. It must hear an interrupt even if we were started in the background, and so ignore that.
    if (setsid() < 0 || std::signal(SIGINT, SIG_DFL) == SIG_ERR) return;
  }
  if (!inherit(ends[2].number(), setup.channelNumber)) return;
  if (!setup.folder.empty() && chdir(setup.folder.c_str()) != 0) return;
  // Unlike execv, execvp would hand a file that is no program to the shell.
  (std::strchr(words[0], '/') != nullptr ? execv : execvp)(words[0], words);
}

/// `ends` are those of its output, its errors and its channel.
/// The wheel runs on glibc 2.28, whose posix_spawn cannot set the working folder.
pid_t spawn(std::vector<std::string>& command, const ProcessSetup& setup,
            const std::array<Descriptor, 3>& ends) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  // The child reports a failure on this pipe, which closes if the program starts.
  std::array<int, 2> numbers{};
  const int opened = pipe2(numbers.data(), O_CLOEXEC);
  throwUnless(opened == 0, errno);
  const Descriptor failures(numbers[0]);
  Descriptor report = outOfTheWay(Descriptor(numbers[1]), setup.channelNumber + 1);

  const pid_t pid = fork();
  throwUnless(pid >= 0, errno);
  if (pid == 0) {
    becomeProgram(words.data(), setup, ends);
    const int error = errno;
    std::ignore = write(report.number(), &error, sizeof error);
    _exit(EXIT_FAILURE);
  }
  report = {};
  int error = 0;
  while (read(failures.number(), &error, sizeof error) < 0 && errno == EINTR) {
  }
  while (error != 0 && waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
  }
  throwUnless(error == 0, error);
  return pid;
}

int statusOf(int waited) {
  return WIFSIGNALED(waited) ? -WTERMSIG(waited) : WEXITSTATUS(waited);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor Channel::open() {
  *this = {};
  std::array<int, 2> ends{};
  return divideEnds(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), ends, socket);
}

bool Channel::signal(const Descriptor* descriptor) const {
  char byte = '\n';
  iovec data{&byte, 1};
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  if (descriptor != nullptr) {
    message.msg_control = control.data();
    message.msg_controllen = control.size();
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof(int));
    const int number = descriptor->number();
    std::memcpy(CMSG_DATA(header), &number, sizeof number);
  }
  return sendmsg(socket.number(), &message, MSG_NOSIGNAL) == 1;
}

ChildProcess::ChildProcess(std::vector<std::string> command, const ProcessSetup& setup)
    : hasOwnGroup_(!setup.sharesTerminal) {
  // NOLINTNEXTLINE(*-prefer-member-initializer): it fills the other members.
  pid_ =
      spawn(command, setup, {openPipeInto(out_.pipe), openPipeInto(errors_.pipe), channel_.open()});
}

ChildProcess::~ChildProcess() {
  end();
}

ChildProcess::Event ChildProcess::await(Channel& channel, std::string& line,
                                        Clock::time_point deadline, const std::stop_token& stop) {
  size_t sent = 0;
  size_t searched = 0;
  while (true) {
    const std::string_view rest = std::string_view(channel.unsent).substr(sent);
    const ssize_t count = send(channel.socket.number(), rest.data(), rest.size(), MSG_NOSIGNAL);
    sent += std::max<ssize_t>(count, 0);
    const bool open = readAvailable(channel.socket, channel.received, std::string::npos);
    collectOutput();

    std::optional<Event> event;
    const size_t end =
        channel.received.find('\n', std::exchange(searched, channel.received.size()));
    if (out_.text.size() > kMaxOutputBytes || errors_.text.size() > kMaxOutputBytes) {
      event = Event::Flooded;
    } else if (end != std::string::npos) {
      line = channel.received.substr(0, end);
      channel.received.erase(0, end + 1);
      event = Event::Line;
    } else if (!open) {
      event = Event::Closed;
    } else if (stop.stop_requested()) {
      event = Event::Stopped;
    } else if (Clock::now() >= deadline) {
      event = Event::TimedOut;
    }
    if (event) {
      channel.unsent.erase(0, sent);
      return *event;
    }
    const short wanted = sent < channel.unsent.size() ? POLLIN | POLLOUT : POLLIN;
    std::array<pollfd, 3> waiting{{{channel.socket.number(), wanted, 0},
                                   {out_.pipe.number(), POLLIN, 0},
                                   {errors_.pipe.number(), POLLIN, 0}}};
    ::poll(waiting.data(), waiting.size(), kPollMilliseconds);
  }
}

void ChildProcess::collectOutput() {
  for (Capture* capture : {&out_, &errors_}) {
    if (!readAvailable(capture->pipe, capture->text, kMaxOutputBytes)) capture->pipe = Descriptor();
  }
}

std::pair<std::string, std::string> ChildProcess::takeOutput() {
  return {std::exchange(out_.text, {}), std::exchange(errors_.text, {})};
}

std::optional<int> ChildProcess::poll() {
  std::array<pollfd, 2> waiting{
      {{out_.pipe.number(), POLLIN, 0}, {errors_.pipe.number(), POLLIN, 0}}};
  ::poll(waiting.data(), waiting.size(), kPollMilliseconds);
  if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_)
    status_ = statusOf(status);
  collectOutput();
  return status_;
}

void ChildProcess::signal(int number) const {
  kill(hasOwnGroup_ ? -pid_ : pid_, number);
}

int ChildProcess::end() {
  if (!status_) {
    signal(SIGKILL);
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
    }
    status_ = statusOf(status);
    collectOutput();
  }
  return *status_;
}

std::string describeExit(int status) {
  if (status >= 0) return fmt::format("exited with status {}", status);
  return fmt::format("was ended by signal {} ({})", -status, strsignal(-status));
}

}  // namespace aglens::run
