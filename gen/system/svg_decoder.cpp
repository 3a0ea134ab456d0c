// Hands SVG pictures to muster-svg.
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

#include "system/machine.h"
#include "system/share.h"
#include "system/svg_program/protocol.h"

namespace muster::system {
namespace {

// Reading plain SVG takes several times its size in memory.
constexpr long most_answer_bytes = 200L << 20;

using ScratchFile = std::unique_ptr<FILE, int (*)(FILE*)>;

ScratchFile scratch_file() { return {fdopen(memfd_create("svg", MFD_CLOEXEC), "w+"), std::fclose}; }

// The status that waitpid gives, unless the program could not be started.
std::optional<int> spawn_svg_program(std::vector<std::string> arguments, FILE* input, FILE* output) {
  arguments.insert(arguments.begin(), share_folder() / "../../libexec/muster-svg");
  std::vector<char*> pointers(arguments.size() + 1);
  for (size_t n = 0; n < arguments.size(); ++n) pointers[n] = arguments[n].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  if (!started) return std::nullopt;
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

std::variant<std::string, host::SvgFault> ask_svg_program(std::vector<std::string> arguments,
                                                          std::string_view svg) {
  using host::SvgFault;
  const ScratchFile input = scratch_file(), output = scratch_file();
  if (!input || !output || std::fwrite(svg.data(), 1, svg.size(), input.get()) != svg.size() ||
      std::fseek(input.get(), 0, SEEK_SET) != 0) {
    return SvgFault::unavailable;
  }
  const auto status = spawn_svg_program(std::move(arguments), input.get(), output.get());
  if (!status) return SvgFault::unavailable;
  if (WIFSIGNALED(*status)) return SvgFault::too_costly;
  if (WEXITSTATUS(*status) == svg_is_damaged) return SvgFault::damaged;
  if (*status != 0 || std::fseek(output.get(), 0, SEEK_END) != 0) return SvgFault::unavailable;
  if (std::ftell(output.get()) > most_answer_bytes) return SvgFault::too_costly;
  std::string answer(std::ftell(output.get()), '\0');
  std::rewind(output.get());
  if (std::fread(answer.data(), 1, answer.size(), output.get()) != answer.size())
    return SvgFault::unavailable;
  return answer;
}

class ProcessSvgDecoder : public host::SvgDecoder {
 public:
  std::variant<std::string, host::SvgFault> reduce(std::string_view svg, int detail) const override {
    return ask_svg_program({"reduce", std::to_string(detail)}, svg);
  }

  std::variant<host::SvgPixels, host::SvgFault> draw(std::string_view svg, int width) const override {
    auto answer = ask_svg_program({"draw", std::to_string(width)}, svg);
    auto* rows = std::get_if<std::string>(&answer);
    if (!rows) return std::get<host::SvgFault>(answer);
    const auto height = static_cast<int>(rows->size() / 4 / width);
    return host::SvgPixels{width, height, std::move(*rows)};
  }
};

}  // namespace

std::shared_ptr<const host::SvgDecoder> svg_decoder() { return std::make_shared<ProcessSvgDecoder>(); }

}  // namespace muster::system
