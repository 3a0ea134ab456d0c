#include "service/service.h"

#include <mutex>

#include "base/strings.h"
#include "engine/json.h"
#include "game/assumed_kit.h"
#include "page/reading.h"
#include "service/editing.h"
#include "service/replies.h"
#include "service/viewer.h"

namespace muster::service {
namespace {

// A house rule reads the files beside it first.
class Subfolder : public host::Files {
 public:
  Subfolder(std::shared_ptr<const host::Files> files, std::string prefix)
      : files_(std::move(files)), prefix_(std::move(prefix)) {}

  host::FileStatus status(const std::string& path) const override { return files_->status(inside(path)); }
  std::vector<std::string> list(const std::string& folder) const override {
    return files_->list(inside(folder));
  }
  std::optional<host::Bytes> read(const std::string& path) const override {
    return files_->read(inside(path));
  }

 private:
  std::string inside(const std::string& path) const {
    return path.empty() ? prefix_.substr(0, prefix_.size() - 1) : prefix_ + path;
  }

  std::shared_ptr<const host::Files> files_;
  std::string prefix_;  // empty, or ending in a slash
};

engine::Duplex duplex_of(const Json& request) {
  static const std::map<std::string, doc::Pieces::Backs> flips = {
      {"long-edge", doc::Pieces::Backs::long_edge},
      {"short-edge", doc::Pieces::Backs::short_edge},
      {"fold", doc::Pieces::Backs::fold}};
  const auto flip = flips.find(request.value("duplex", ""));
  return {flip == flips.end() ? std::nullopt : std::optional(flip->second),
          {Length::millimetres(request.value("back_right", 0.0)),
           Length::millimetres(request.value("back_down", 0.0))},
          request.value("calibrate", false)};
}

}  // namespace

class Service::Calls {
 public:
  Calls(host::Host host, engine::Monitor monitor) : host_(std::move(host)), monitor_(std::move(monitor)) {
    open({});
  }

  Message answer(const Message& message) {
    static const std::map<std::string, Json (Calls::*)(const Json&)> calls = {
        {"reference", &Calls::reference}, {"open", &Calls::open},         {"write", &Calls::write},
        {"remove", &Calls::remove},       {"text", &Calls::text},         {"configure", &Calls::configure},
        {"check", &Calls::check},         {"outline", &Calls::outline},   {"aids", &Calls::aids},
        {"pages", &Calls::pages},         {"draw", &Calls::draw},         {"source", &Calls::source},
        {"render", &Calls::render},       {"odds", &Calls::odds},         {"assume", &Calls::assume},
        {"first_aid", &Calls::first_aid}, {"passages", &Calls::passages}, {"roll", &Calls::roll},
        {"solve", &Calls::solve},         {"diff", &Calls::diff},         {"find", &Calls::find},
        {"table", &Calls::table},         {"roster", &Calls::roster},     {"map", &Calls::map},
        {"sheets", &Calls::sheets},       {"icons", &Calls::icons}};
    const Json request = Json::parse(message.json);
    given_ = message.parts;
    made_.clear();
    const Json reply = (this->*calls.at(request.at("call")))(request);
    return {engine::text_of(reply), std::move(made_)};
  }

 private:
  Json reference(const Json& /*request*/) { return reference_reply(*host_.own); }

  Json open(const Json& request) {
    files_ = std::make_shared<host::MemoryFiles>();
    host_.kit = request.contains("kit") && request["kit"] ? files_ : nullptr;
    workspace_.emplace(host_);
    workspace_->set_monitor(monitor_);
    viewer_.show(nullptr);
    return nullptr;
  }

  Json write(const Json& request) {
    files_->write(request.at("path"), std::string(given_.at(0).view));
    return nullptr;
  }

  Json remove(const Json& request) {
    files_->remove(request.at("path"));
    return nullptr;
  }

  // As the engine reads it, whatever its encoding.
  Json text(const Json& request) {
    Diagnostics findings;
    Json decoded;
    findings.attempt([&] { decoded = input::Folder(files_).read_text(request.at("path"), {})->text; });
    return {{"findings", findings_reply(findings)}, {"value", std::move(decoded)}};
  }

  // The kit.toml that prints a file alone. There is neither that nor a finding for a file of another kind.
  Json assume(const Json& request) {
    const std::string path = request.at("path");
    Diagnostics findings;
    input::Folder folder(files_);
    Json kit;
    if (game::can_stand_alone(path)) findings.attempt([&] { kit = game::assumed_kit(folder, path); });
    return {{"findings", findings_reply(findings)}, {"value", std::move(kit)}};
  }

  Json configure(const Json& request) {
    const std::string name = request.value("name", "kit");
    engine::Options options{{name, name},
                            request.value("max_work", 1.0),
                            {request.value("paper", ""), request.value("theme", ""), duplex_of(request),
                             request.value("shop", "")}};
    for (const std::string& path : request.value("overlays", std::vector<std::string>())) {
      const std::string folder = path.substr(0, path.rfind('/') + 1);
      options.kit.overlays.push_back({std::make_shared<Subfolder>(files_, folder), path.substr(folder.size()),
                                      path, folder.empty(), folder});
    }
    for (const std::string& setting : request.value("settings", std::vector<std::string>()))
      options.kit.settings.push_back(SourceText::standalone("setting", setting));
    workspace_->set_options(std::move(options));
    return nullptr;
  }

  Json check(const Json& request) {
    return findings_reply(workspace_->check(engine::format_named(request.value("format", ""))));
  }

  Json outline(const Json& /*request*/) {
    const std::optional<engine::Outline> outline = workspace_->outline();
    return outline ? outline_reply(*outline) : Json();
  }

  Json table(const Json& request) {
    const auto along = [&](lang::Along side) {
      const auto axis = workspace_->table_axis(request.at("id"), side);
      return axis ? axis_reply(*axis) : Json();
    };
    return {{"rows", along(lang::Along::rows)}, {"columns", along(lang::Along::columns)}};
  }

  Json roster(const Json& request) {
    const auto outline = workspace_->roster(request.at("id"), request.at("faction"));
    return outline ? roster_reply(*outline) : Json();
  }

  // The request is also one to draw it.
  Json map(const Json& request) {
    const auto outline = workspace_->map(request.at("id"), request.at("audience"));
    if (!outline) return nullptr;
    map_viewer_.show(outline->ground);
    Json reply = map_reply(*outline);
    reply["drawing"] = map_viewer_.draw(request, made_);
    return reply;
  }

  Json sheets(const Json& request) {
    const std::string path = request.at("path");
    Diagnostics findings;
    Json value;
    findings.attempt([&] {
      value = sheets_reply(input::parse_workbook(path, input::Folder(files_).read_bytes(path, {}).view, {}));
    });
    return {{"findings", findings_reply(findings)}, {"value", std::move(value)}};
  }

  Json icons(const Json& request) {
    Viewer viewer;
    viewer.show(icon_strip(request.at("names").get<std::vector<std::string>>(), icon_set_));
    return viewer.draw(request, made_);
  }

  Json aids(const Json& /*request*/) {
    const auto aids = workspace_->aids().value;
    if (!aids) return nullptr;
    Json all = Json::array();
    for (const engine::AidInfo& aid : *aids) all.push_back(aid_reply(aid));
    return all;
  }

  Json first_aid(const Json& /*request*/) {
    const std::optional<engine::AidInfo> aid = workspace_->first_aid();
    return aid ? aid_reply(*aid) : Json();
  }

  // The last good pages stay, to be drawn.
  Json pages(const Json& request) {
    const auto result = workspace_->pages({request.at("audience"), request.at("stem")});
    if (!result.value) return {{"findings", findings_reply(result.findings)}, {"value", nullptr}};
    const bool is_new = viewer_.show(*result.value);
    Json sizes = Json::array();
    for (const page::Page& page : (*result.value)->reading_order())
      sizes.push_back({{"width", page.size.width.pt()}, {"height", page.size.height.pt()}});
    return {{"findings", Json::array()}, {"value", {{"is_new", is_new}, {"sizes", std::move(sizes)}}}};
  }

  Json draw(const Json& request) { return viewer_.draw(request, made_); }

  Json passages(const Json& request) { return viewer_.passages(request); }

  Json find(const Json& request) {
    const std::string file = request.at("file");
    const size_t first = request.at("line"), last = request.at("end_line");
    return viewer_.find([&](const Span& old) {
      const Span span = workspace_->locate(old).value_or(Span());
      const size_t line = span && span.file->name == file ? position_of(span).line : 0;
      return line >= first && line <= last;
    });
  }

  Json source(const Json& request) {
    const page::Page* page = viewer_.page_of(request);
    if (page == nullptr) return nullptr;
    const Span span =
        page::source_at(*page, {Length::points(request.at("x")), Length::points(request.at("y"))});
    return place_reply(workspace_->locate(span).value_or(Span()));
  }

  Json render(const Json& request) {
    engine::RenderRequest wanted{engine::format_named(request.value("format", "")),
                                 request.value("kinds", std::vector<std::string>()),
                                 request.value("audience", "")};
    wanted.strict = request.value("strict", false);
    if (request.contains("dpi")) wanted.options.dpi = request["dpi"].get<int>();
    if (request.contains("ink_limit")) wanted.options.ink_limit = request["ink_limit"].get<int>();
    if (request.contains("profile")) wanted.options.profile = {request["profile"], given_.at(0)};
    std::mutex mutex;
    std::map<std::string, engine::OutputFile> files;
    const engine::Rendering rendering = workspace_->render(wanted, [&](const engine::OutputFile& file) {
      const std::lock_guard lock(mutex);
      files[file.path] = file;
    });
    Json listed = rendering.is_complete ? Json::array() : Json();
    for (const auto& [path, file] : rendering.is_complete ? files : decltype(files)()) {
      listed.push_back(
          {{"path", path}, {"audience", file.audience}, {"kind", file.kind}, {"pages", file.pages}});
      made_.push_back(file.bytes);
    }
    return {{"findings", findings_reply(rendering.findings)}, {"value", std::move(listed)}};
  }

  static std::optional<odds::Sampling> sampling_in(const Json& request) {
    using odds::Sampling;
    if (!request.contains("runs")) return std::nullopt;
    return Sampling{
        .runs = std::clamp(request.at("runs").get<uint64_t>(), Sampling::least_runs, Sampling::most_runs)};
  }

  Json solve(const Json& request) {
    const std::string typed(trim(request.at("target").get<std::string>()));
    const std::optional<Rational> target = parse_rational(typed);
    engine::Result<engine::Solution> result;
    if (target) {
      result = workspace_->solve({request.at("steps"), request.at("values"), *target, typed.ends_with('%'),
                                  "", sampling_in(request)});
    } else {
      result.findings.add(Code::type, {}, "the target is not a number",
                          "give a chance such as 50%, or a mean such as 3.5");
    }
    return {{"findings", findings_reply(result.findings)},
            {"value", result.value ? solution_reply(*result.value) : Json()}};
  }

  Json odds(const Json& request) {
    engine::Result<engine::Odds> result = workspace_->odds(request.at("steps"), sampling_in(request));
    Json value;
    if (result.value) result.findings.attempt([&] { value = odds_reply(*result.value); });
    return {{"findings", findings_reply(result.findings)}, {"value", std::move(value)}};
  }

  Json roll(const Json& request) {
    std::string rolled;
    const Diagnostics findings = workspace_->roll(
        {request.at("steps"), request.value("thrown", std::vector<int64_t>()),
         request.at("seed").get<uint64_t>()},
        [&](const odds::Sample& sample) { return (rolled = engine::roll_json(sample)).size(); });
    return {{"findings", findings_reply(findings)},
            {"value", findings.has_errors() || rolled.empty() ? Json() : engine::verbatim(rolled)}};
  }

  Json diff(const Json& /*request*/) {
    const auto result = workspace_->diff();
    return {{"findings", findings_reply(result.findings)},
            {"value", result.value ? changes_reply(*result.value) : Json()}};
  }

  host::Host host_;
  engine::Monitor monitor_;
  std::shared_ptr<host::MemoryFiles> files_;
  std::optional<engine::Workspace> workspace_;
  Viewer viewer_, map_viewer_;
  art::IconSet icon_set_{host_.own};
  std::vector<host::Bytes> given_, made_;  // the parts of the request and of the reply in hand
};

Service::Service(host::Host host, engine::Monitor monitor)
    : calls_(std::make_unique<Calls>(std::move(host), std::move(monitor))) {}

Service::~Service() = default;

Message Service::answer(const Message& request) {
  const auto failure = [](const std::string& why) { return Message{engine::text_of({{"failure", why}})}; };
  try {
    return calls_->answer(request);
  } catch (const std::bad_alloc&) {
    return failure("the browser ran out of memory");
  } catch (const std::exception& error) {
    return failure(error.what());
  }
}

}  // namespace muster::service
