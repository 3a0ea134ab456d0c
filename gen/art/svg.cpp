#include "art/svg.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <librsvg/rsvg.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "base/diagnostic.h"

namespace muster::art {
namespace {

constexpr std::string_view trial_name = "muster-svg-trial";
constexpr int trial_seconds = 5, trial_unreadable = 3;
// Pixels along the longer side: of a filtered picture as it is kept, and of another as it is merely tried.
constexpr double filtered_pixels = 2000, tried_pixels = 1000;

using SvgHandle = std::unique_ptr<RsvgHandle, decltype(&g_object_unref)>;
using ScratchFile = std::unique_ptr<FILE, int (*)(FILE*)>;

// What the trial writes, before the pixels if it keeps them.
struct TrialReport {
  double width = 0, height = 0;  // points
  int columns = 0, rows = 0;
};

SvgHandle parse_svg(std::string_view bytes) {
  SvgHandle handle(
      rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), nullptr),
      g_object_unref);
  if (handle) rsvg_handle_set_dpi(handle.get(), 96);
  return handle;
}

// In CSS pixels, of which there are 96 to the inch.
RsvgRectangle extent_of(RsvgHandle* handle) {
  RsvgRectangle extent{};
  if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &extent.width, &extent.height)) return extent;
  gboolean has_view_box = FALSE;
  rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_view_box, &extent);
  return has_view_box ? RsvgRectangle{0, 0, extent.width, extent.height} : RsvgRectangle{0, 0, 300, 150};
}

bool render_svg(RsvgHandle* handle, cairo_t* context, double width, double height) {
  const RsvgRectangle extent = extent_of(handle);
  cairo_save(context);
  cairo_scale(context, width / extent.width, height / extent.height);
  const bool drawn = rsvg_handle_render_document(handle, context, &extent, nullptr);
  cairo_restore(context);
  return drawn;
}

void limit_trial() {
  const rlimit time{trial_seconds, trial_seconds}, no_core{0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &no_core);
#ifndef MUSTER_SANITIZED
  const rlimit memory{1U << 30, 1U << 30};
  setrlimit(RLIMIT_DATA, &memory);
#endif
  alarm(trial_seconds * 12);
}

int run_trial() {
  limit_trial();
  std::string bytes;
  char buffer[1 << 16];
  while (const size_t count = std::fread(buffer, 1, sizeof buffer, stdin)) bytes.append(buffer, count);
  const SvgHandle handle = parse_svg(bytes);
  if (!handle) return trial_unreadable;
  const RsvgRectangle extent = extent_of(handle.get());
  const double longer = std::max(extent.width, extent.height);
  if (!(std::min(extent.width, extent.height) > 1e-3 && longer < 1e7)) return trial_unreadable;
  const bool filtered = bytes.find("filter") != std::string::npos;
  const double scale = (filtered ? filtered_pixels : tried_pixels) / longer;
  const int columns = static_cast<int>(std::ceil(extent.width * scale)),
            rows = static_cast<int>(std::ceil(extent.height * scale));
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns, rows);
  if (!render_svg(handle.get(), cairo_create(surface), columns, rows)) return trial_unreadable;
  cairo_surface_flush(surface);
  const TrialReport report{extent.width * 0.75, extent.height * 0.75, filtered ? columns : 0,
                           filtered ? rows : 0};
  std::fwrite(&report, sizeof report, 1, stdout);
  std::fwrite(cairo_image_surface_get_data(surface), 4, static_cast<size_t>(report.columns) * report.rows,
              stdout);
  return std::fflush(stdout) == 0 ? 0 : trial_unreadable;
}

// The trial is this same program started under another name, which spares installing a second one. It is not
// a plain fork, because another thread may hold one of Cairo's locks.
[[gnu::constructor]] void become_trial_if_asked(int count, char** arguments) {
  if (count == 1 && arguments[0] == trial_name) _exit(run_trial());
}

// The status that waitpid gives, or -1.
int spawn_trial(FILE* input, FILE* output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::string name(trial_name);
  char* const arguments[] = {name.data(), nullptr};
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, "/proc/self/exe", &actions, nullptr, arguments, environ) == 0) {
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
  }
  posix_spawn_file_actions_destroy(&actions);
  return status;
}

ScratchFile scratch_file() { return {fdopen(memfd_create("svg", MFD_CLOEXEC), "w+"), std::fclose}; }

}  // namespace

bool is_svg(std::string_view bytes) {
  const size_t start = bytes.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return start != std::string_view::npos && bytes[start] == '<' &&
         bytes.find("svg") != std::string_view::npos;
}

page::Image decode_svg(const page::Asset& file) {
  const ScratchFile input = scratch_file(), output = scratch_file();
  int status = -1;
  if (input && output) {
    std::fwrite(file->bytes.data(), 1, file->bytes.size(), input.get());
    if (std::fseek(input.get(), 0, SEEK_SET) == 0) status = spawn_trial(input.get(), output.get());
  }
  if (status == -1)
    throw Error(Code::output, file->span, fmt::format("cannot start a process to draw '{}'", file->name));
  if (WIFSIGNALED(status)) {
    throw Error(Code::limit, file->span,
                fmt::format("'{}' takes over {} seconds or 1 GiB to draw", file->name, trial_seconds),
                "take out its blurs and other filters, or export it as a PNG");
  }
  TrialReport report;
  bool sound = status == 0 && std::fseek(output.get(), 0, SEEK_SET) == 0 &&
               std::fread(&report, sizeof report, 1, output.get()) == 1;
  std::vector<uint32_t> pixels(static_cast<size_t>(report.columns) * report.rows);
  sound =
      sound && (pixels.empty() || std::fread(pixels.data(), 4, pixels.size(), output.get()) == pixels.size());
  if (!sound) {
    throw Error(Code::type, file->span,
                fmt::format("the picture '{}' is damaged, or too intricate to draw", file->name),
                "open it in a drawing program and save it again as plain SVG, or as a PNG");
  }
  return {.kind = pixels.empty() ? page::Image::Kind::vector : page::Image::Kind::bitmap,
          .file = file,
          .natural_size = {Length::points(report.width), Length::points(report.height)},
          .bitmap = {report.columns, report.rows, std::move(pixels)}};
}

void draw_svg(const page::Image& image, cairo_t* context) {
  if (const SvgHandle handle = parse_svg(image.file->bytes)) {
    render_svg(handle.get(), context, image.natural_size.width.pt(), image.natural_size.height.pt());
  }
}

}  // namespace muster::art
