#include "files/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <sstream>

#include "core/text.hpp"
#include "expr/build.hpp"
#include "files/descriptor.hpp"
#include "files/failure.hpp"

namespace tatu::detail::files {
namespace {

// Not mapped: that would count as the process's memory, and kill it if another one shortened the file.
class RegularFile : public Input {
 public:
  RegularFile(Descriptor file, uword size) : file_(std::move(file)), size_(size) {}

  uword reach(uword end) override { return std::min(end, size_); }
  void read(uword offset, void* target, std::size_t bytes) const override {
    for (std::size_t done = 0; done < bytes;) {
      const ssize_t count = pread(file_.number(), static_cast<char*>(target) + done, bytes - done,
                                  static_cast<off_t>(offset + done));
      if (count == 0) fail("the file changed while it was read");
      if (count < 0 && errno != EINTR) fail_with_errno("cannot read");
      done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    }
  }

 private:
  Descriptor file_;
  uword size_;
};

class SeekableStream : public Input {
 public:
  SeekableStream(std::istream& in, std::streamoff start, std::streamoff end)
      : in_(in), start_(start), size_(static_cast<uword>(std::max(end, start) - start)) {}
  SeekableStream(const SeekableStream&) = delete;
  SeekableStream& operator=(const SeekableStream&) = delete;
  ~SeekableStream() override { seek(left_at_); }

  uword reach(uword end) override { return std::min(end, size_); }
  void read(uword offset, void* target, std::size_t bytes) const override {
    const std::scoped_lock lock(mutex_);
    seek(offset);
    if (!in_.read(static_cast<char*>(target), static_cast<std::streamsize>(bytes))) fail("cannot read");
  }
  void leave_at(uword offset) override { left_at_ = offset; }

 private:
  void seek(uword offset) const {
    in_.rdbuf()->pubseekpos(start_ + static_cast<std::streamoff>(offset), std::ios::in);
  }

  std::istream& in_;
  std::streamoff start_;
  uword size_;
  uword left_at_ = 0;
  mutable std::mutex mutex_;
};

// Keeps what has come so far, so its memory follows the bytes that there are, not those that a header claims.
class Pipe : public Input {
 public:
  uword reach(uword end) override {
    constexpr uword step = 1 << 16;
    while (bytes_.size() < end && !has_ended_) {
      const std::size_t held = bytes_.size();
      bytes_.resize(held + std::min(end - held, step));
      const std::size_t count = pull(&bytes_[held], bytes_.size() - held);
      bytes_.resize(held + count);
      has_ended_ = count == 0;
    }
    return std::min<uword>(end, bytes_.size());
  }
  void read(uword offset, void* target, std::size_t bytes) const override {
    bytes_.copy(static_cast<char*>(target), bytes, offset);
  }
  [[nodiscard]] bool can_look_ahead(uword end) const override { return end <= bytes_.size(); }

 private:
  // Gives 0 at the end.
  virtual std::size_t pull(char* target, std::size_t most) = 0;

  std::string bytes_;
  bool has_ended_ = false;
};

class NamedPipe : public Pipe {
 public:
  explicit NamedPipe(Descriptor file) : file_(std::move(file)) {}

 private:
  std::size_t pull(char* target, std::size_t most) override {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(file_.number(), target, most));
    if (count < 0) fail_with_errno("cannot read");
    return static_cast<std::size_t>(count);
  }

  Descriptor file_;
};

class StreamPipe : public Pipe {
 public:
  explicit StreamPipe(std::istream& in) : in_(in) {}

 private:
  std::size_t pull(char* target, std::size_t most) override {
    try {
      return static_cast<std::size_t>(in_.rdbuf()->sgetn(target, static_cast<std::streamsize>(most)));
    } catch (const std::ios::failure& error) {
      fail(std::string("cannot read: ") + error.what());
    }
  }

  std::istream& in_;
};

std::unique_ptr<Input> open_stream(std::istream& in) {
  if (in.fail()) fail("it is not open, or has failed before");
  std::streambuf* const buffer = in.rdbuf();
  // Other kinds, such as those that decompress, may throw or lose their place if they are asked to seek.
  if (dynamic_cast<std::filebuf*>(buffer) != nullptr || dynamic_cast<std::stringbuf*>(buffer) != nullptr) {
    const std::streamoff start = buffer->pubseekoff(0, std::ios::cur, std::ios::in);
    const std::streamoff end = buffer->pubseekoff(0, std::ios::end, std::ios::in);
    if (start >= 0 && end > 0) return std::make_unique<SeekableStream>(in, start, end);
  }
  return std::make_unique<StreamPipe>(in);
}

}  // namespace

std::unique_ptr<Input> Input::open(Source source) {
  if (source.stream != nullptr) return open_stream(*source.stream);
  Descriptor file(::open(source.name->c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail_with_errno("cannot open");
  // The files in /proc claim to be empty.
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return std::make_unique<NamedPipe>(std::move(file));
  return std::make_unique<RegularFile>(std::move(file), status.st_size);
}

std::string_view Cursor::ahead(std::size_t count) {
  constexpr std::size_t page = 4096;
  if (window_.size() - used_ < count) {
    start_ += std::exchange(used_, 0);
    window_.resize(input_.reach(start_ + std::max(count, input_.can_look_ahead(start_ + page) ? page : 0)) -
                   start_);
    input_.read(start_, window_.data(), window_.size());
  }
  return std::string_view(window_).substr(used_, count);
}

int Cursor::peek() {
  const std::string_view next = ahead(1);
  return next.empty() ? end_of_input : static_cast<unsigned char>(next.front());
}

int Cursor::get() {
  const int letter = peek();
  if (letter != end_of_input) ++used_;
  if (letter == '\n') ++line_;
  return letter;
}

bool Cursor::accept(std::string_view text) {
  // A byte at a time, so that a pipe is not read beyond the first difference.
  for (std::size_t count = 1; count <= text.size(); ++count) {
    if (ahead(count) != text.substr(0, count)) return false;
  }
  used_ += text.size();
  return true;
}

void Cursor::jump(uword bytes) {
  if (bytes <= window_.size() - used_) {
    used_ += bytes;
  } else {
    start_ += std::exchange(used_, 0) + bytes;
    window_.clear();
  }
}

void Cursor::skip_spaces() {
  while (is_space(peek())) get();
}

bool Cursor::pass_line(std::string* text, char line_end) {
  if (peek() == end_of_input) return false;
  for (bool has_ended = false; !has_ended && peek() != end_of_input;) {
    std::string_view piece = std::string_view(window_).substr(used_);
    const std::size_t end = piece.find(line_end);
    has_ended = end != std::string_view::npos;
    if (has_ended) piece = piece.substr(0, end + 1);
    if (text != nullptr) *text += piece;
    used_ += piece.size();
  }
  ++line_;
  return true;
}

uword Cursor::read_size(std::string_view what) {
  skip_spaces();
  const auto is_at_digit = [&] { return is_digit(static_cast<char>(peek())); };
  if (!is_at_digit()) fail("line " + std::to_string(line_) + ": the header lacks " + std::string(what));
  uword size = 0;
  while (is_at_digit()) size = checked_sum(checked_product(size, 10), static_cast<uword>(get() - '0'));
  return size;
}

}  // namespace tatu::detail::files
