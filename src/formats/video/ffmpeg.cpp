#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <utility>

#include "base/descriptor.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/pixels.hpp"
#include "formats/video/video.hpp"

namespace rigwright {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

std::string path_to(const Descriptor& file) { return text("/dev/fd/{}", file.number()); }

std::vector<std::string> ffmpeg_arguments(const VideoOptions& options, const std::string& output) {
  std::vector<std::string> words{"ffmpeg",     "-v",
                                 "error",      "-y",
                                 "-f",         "rawvideo",
                                 "-pix_fmt",   "rgba",
                                 "-s",         text("{}x{}", options.width, options.height),
                                 "-framerate", text("{:.6f}", options.fps),
                                 "-i",         "pipe:0"};
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  // Without this, some versions exit with success after failing to finish the file.
  add({"-xerror"});
  // Without these, players guess the colours' meaning from the picture's size.
  const std::string to_video = "scale=out_color_matrix=bt709";
  add({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
  if (options.format == VideoFormat::mp4) {
    // Built without x264, ffmpeg would otherwise choose MPEG-4 Part 2, which no browser plays.
    const int right = options.width % 2, bottom = options.height % 2;
    add({"-vf",
         text("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1},{2}", right, bottom, to_video),
         "-c:v", "h264", "-pix_fmt", "yuv420p", "-crf", "18", "-movflags", "+faststart", "-f",
         "mp4"});
  } else {
    add({"-vf", to_video, "-c:v", "libvpx-vp9", "-pix_fmt", "yuva420p", "-crf", "24", "-b:v", "0",
         "-cpu-used", "4", "-f", "webm"});
  }
  add({"-fflags", "+bitexact", output});
  return words;
}

/// The movie and ffmpeg's complaints go to files in memory, which need no disk and vanish however
/// the program ends. A pipe would not do, since ffmpeg goes back to finish the header.
class FfmpegWriter final : public VideoWriter {
 public:
  explicit FfmpegWriter(const VideoOptions& options) : options_(options) {}
  FfmpegWriter(const FfmpegWriter&) = delete;
  FfmpegWriter& operator=(const FfmpegWriter&) = delete;

  ~FfmpegWriter() override {
    if (child_ == 0) return;
    kill(child_, SIGKILL);
    wait_for_exit();
  }

  Result<> start() {
    std::array<int, 2> ends{};
    if (!movie_ || !log_ || pipe2(ends.data(), O_CLOEXEC) != 0) return cannot_start(errno);
    const Descriptor reading(ends[0]);
    frames_.reset(fdopen(ends[1], "w"));
    if (!frames_) return cannot_start(errno);

    std::vector<std::string> words = ffmpeg_arguments(options_, path_to(movie_));
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
      posix_spawn_file_actions_adddup2(&actions, log_.number(), stream);
    }
    pid_t child = 0;
    const int error = posix_spawnp(&child, "ffmpeg", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return cannot_start(error);
    child_ = child;
    return {};
  }

  Result<> add(const Image& frame, double /*end*/) override {
    // Video keeps colour at half size, so edges would take on the black of clear pixels.
    Image bled = frame;
    bleed_colours(bled, 2);
    const std::size_t count = bled.cells.size();
    if (std::fwrite(bled.cells.data(), sizeof(Rgba), count, frames_.get()) == count) return {};
    wait_for_exit();
    return complaint();
  }

  Result<Bytes> finish() override {
    if (!wait_for_exit()) return complaint();
    RW_ASSIGN(Bytes movie, within("ffmpeg's output", read_file(path_to(movie_), options_.limits)));
    if (movie.empty()) return complaint();
    return movie;
  }

 private:
  static std::unexpected<Error> cannot_start(int error) {
    const std::string why = error == ENOENT
                                ? "is not on PATH"
                                : "cannot be run: " + std::generic_category().message(error);
    return fail("MP4 and WebM need ffmpeg, which {}; install it, or write a .webp or .apng", why);
  }

  /// Whether it succeeded.
  bool wait_for_exit() {
    frames_.reset();
    while (waitpid(child_, &status_, 0) < 0 && errno == EINTR) {
    }
    child_ = 0;
    return status_ == 0;
  }

  [[nodiscard]] std::unexpected<Error> complaint() const {
    const std::string log = decode_text(read_file(path_to(log_)).value_or(Bytes{}));
    const std::string first = log.substr(0, std::min<std::size_t>(log.find('\n'), 200));
    const std::string ending = WIFSIGNALED(status_)
                                   ? text("it was ended by signal {}", WTERMSIG(status_))
                                   : "it gave no reason";
    return fail("ffmpeg failed: {}; write a .webp or .apng instead",
                first.empty() ? ending : first);
  }

  VideoOptions options_;
  Descriptor movie_{memfd_create("movie", 0)}, log_{memfd_create("log", MFD_CLOEXEC)};
  OpenFile frames_;
  pid_t child_ = 0;
  int status_ = -1;
};

}  // namespace

Result<std::unique_ptr<VideoWriter>> start_ffmpeg(const VideoOptions& options) {
  auto writer = std::make_unique<FfmpegWriter>(options);
  RW_TRY(writer->start());
  return writer;
}

}  // namespace rigwright
