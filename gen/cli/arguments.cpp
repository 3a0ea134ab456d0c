#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <array>
#include <functional>
#include <iostream>

#include "base/strings.h"
#include "base/utf8.h"
#include "cli/options.h"

namespace muster::cli {
namespace {

CLI::Validator one_of(const std::vector<std::string>& words) {
  const auto choose = [words](std::string& typed) -> std::string {
    const auto found = std::ranges::find(words, lower_case(trim(typed)));
    if (found != words.end()) return typed = *found, "";
    return fmt::format("'{}' is not one of {}", typed, join_words(words, "or"));
  };
  return {choose, ""};
}

// An option that takes one of some words, in any case. Its help lists them.
CLI::Option* taking(CLI::Option* option, const char* type, const std::vector<std::string>& words) {
  return option->transform(one_of(words))
      ->type_name(type)
      ->description(fmt::format("{}: {}", option->get_description(), join_words(words, "or")));
}

CLI::Validator whole_between(unsigned long least, unsigned long most = UINT64_MAX) {
  const auto judge = [least, most](const std::string& typed) -> std::string {
    const std::string text(trim(typed));
    if (!text.empty() && std::ranges::all_of(text, is_digit) && Integer(text, 10) >= least &&
        Integer(text, 10) <= most)
      return "";
    return most == UINT64_MAX ? fmt::format("give a whole number, {} or more", least)
                              : fmt::format("give a whole number from {} to {}", least, most);
  };
  return {judge, ""};
}

CLI::App* add_command(CLI::App& app, const char* name, const char* purpose,
                      const std::vector<std::string>& examples) {
  return app.add_subcommand(name, purpose)->footer("Examples:\n  " + join(examples, "\n  "));
}

void add_house_rules(CLI::App& command, KitOptions& kit) {
  const CLI::Validator assignment(
      [](const std::string& text) { return text.find('=') == std::string::npos ? "write NAME=VALUE" : ""; },
      "");
  const CLI::Validator factor(
      [](const std::string& text) {
        const auto number = parse_rational(text);
        return number && *number > 0 && *number <= 1'000'000 ? "" : "give a number above 0, up to 1000000";
      },
      "");
  command.add_option("--with", kit.overlays, "Lay a house-rules file over the kit (repeatable)")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_option("--set", kit.settings, "Replace one constant (repeatable)")
      ->type_name("NAME=VALUE")
      ->check(assignment)
      ->allow_extra_args(false);
  command.add_option("--max-work", kit.max_work, "Allow this many times the usual work")
      ->type_name("FACTOR")
      ->check(factor);
}

void add_checking(CLI::App& command, CheckOptions& options, const Choices& choices) {
  taking(command.add_option("--format", options.format, "The kind of file (default: pdf, or the shop's)"),
         "NAME", choices.formats);
  command
      .add_option("--shop", options.pages.shop,
                  "A print shop in the kit's layouts/shops/, or: " + join_words(choices.shops, "or"))
      ->type_name("NAME");
  command
      .add_option(
          "--paper", options.pages.paper,
          "Measurements like '90 x 160 mm', or a theme's name for them: a4, letter, a3, a5, legal or tabloid")
      ->type_name("SIZE");
  command.add_option("--theme", options.pages.theme, "period, modern, ink-saver or one of the kit's own")
      ->type_name("NAME");
  command.add_flag("--strict", options.strict, "Fail on warnings too");
  add_house_rules(command, options.kit);
}

Point parse_offset(const std::string& text) {
  constexpr int farthest_mm = 20;
  const std::vector<std::string_view> parts = split(text, ',');
  const auto x = parse_rational(parts.front());
  const auto y = parse_rational(parts.back());
  if (parts.size() != 2 || !x || !y || abs(*x) > farthest_mm || abs(*y) > farthest_mm) {
    throw CLI::ValidationError("--back-offset",
                               "give millimetres right and down, each up to 20, like 1.5,-2");
  }
  return {Length::millimetres(x->get_d()), Length::millimetres(y->get_d())};
}

void add_printer(CLI::App& command, engine::Duplex& duplex) {
  using Backs = doc::Pieces::Backs;
  const auto set_flip = [&duplex](const std::string& way) {
    duplex.flip = way == "long-edge"    ? Backs::long_edge
                  : way == "short-edge" ? Backs::short_edge
                                        : Backs::fold;
  };
  taking(command.add_option_function<std::string>("--duplex", set_flip, "How backs are printed"), "WAY",
         {"long-edge", "short-edge", "fold"});
  command
      .add_option_function<std::string>(
          "--back-offset", [&duplex](const std::string& text) { duplex.back_offset = parse_offset(text); },
          "Move the backs right and down, in millimetres")
      ->type_name("X,Y");
  command.add_flag("--calibrate", duplex.calibrate, "Add a sheet from which to read that offset");
}

void add_output(CLI::App& command, BuildOptions& options, const Choices& choices) {
  command.add_option("-o,--output", options.output, "Write into DIR/<kit name>/ (default: out)")
      ->type_name("DIR");
  taking(command.add_option("--only", options.kinds, "Build only these kinds"), "KIND", choices.kinds)
      ->delimiter(',')
      ->allow_extra_args(false);
  add_checking(command, options.check, choices);
  add_printer(command, options.check.pages.duplex);
  command.add_option("--dpi", options.dpi, "Dots per inch for png (default: 300)")
      ->type_name("N")
      ->check(whole_between(10, 10'000));
  command.add_option("--profile", options.profile, "The print shop's CMYK profile, for press")
      ->type_name("FILE");
  command.add_option("--ink-limit", options.ink_limit, "The most ink in all, in percent, for press")
      ->type_name("N")
      ->check(whole_between(100, 400));
}

void add_build(CLI::App& app, BuildOptions& options, const Choices& choices) {
  CLI::App* command =
      add_command(app, "build", "Check kits and print them",
                  {"muster build my-game", "muster build my-game --paper letter --theme ink-saver",
                   "muster build my-game --only deck --shop drivethrucards"});
  command->add_option("KIT", options.kits, "A kit's folder or .toml file (default: this folder)")
      ->type_name("");
  add_output(*command, options, choices);
}

void add_watch(CLI::App& app, BuildOptions& options, const Choices& choices) {
  CLI::App* command = add_command(app, "watch", "Build a kit again whenever it is saved",
                                  {"muster watch my-game", "muster watch my-game --only rulebook"});
  command->add_option("KIT", options.kits, "A kit's folder or .toml file (default: this folder)")
      ->type_name("")
      ->expected(0, 1);
  add_output(*command, options, choices);
  command->callback([&options] { options.watch = true; });
}

void add_check(CLI::App& app, CheckOptions& options, const Choices& choices) {
  CLI::App* command = add_command(
      app, "check", "Find what is wrong with a kit, without writing anything",
      {"muster check my-game", "muster check my-game --strict --json", "muster check my-game --shop lulu"});
  options.kit.path = ".";
  command->add_option("KIT", options.kit.path, "A kit's folder or .toml file (default: this folder)")
      ->type_name("");
  command->add_flag("--json", options.json, "Give the findings as JSON");
  add_checking(*command, options, choices);
}

void add_question(CLI::App& command, KitOptions& kit) {
  command.add_option("--kit", kit.path, "The kit whose tables and procedures the steps use")
      ->type_name("KIT");
  add_house_rules(command, kit);
}

// Read by hand, since 010 is not octal here.
CLI::Option* add_whole(CLI::App& command, const char* name, const char* help, const CLI::Validator& range,
                       const std::function<void(uint64_t)>& take) {
  const auto read = [take](const std::string& text) { take(std::stoul(std::string(trim(text)))); };
  return command.add_option_function<std::string>(name, read, help)->type_name("N")->check(range);
}

void add_estimate(CLI::App& command, std::optional<odds::Sampling>& sampling) {
  const auto asked = [&sampling]() -> odds::Sampling& {
    return sampling ? *sampling : sampling.emplace(odds::Sampling{.is_limited_by_batch = true});
  };
  CLI::Option* estimate =
      command.add_flag_callback("--estimate", asked, "Sample it, if it is too large to solve");
  add_whole(command, "--runs", "How often to play it (default: 10000)",
            whole_between(odds::Sampling::least_runs, odds::Sampling::most_runs),
            [asked](uint64_t runs) { asked().runs = runs; })
      ->needs(estimate);
  add_whole(command, "--seed", "The seed of the sample (default: 1)", whole_between(0),
            [asked](uint64_t seed) { asked().seed = seed; })
      ->needs(estimate);
}

void add_odds(CLI::App& app, OddsOptions& options) {
  CLI::App* command =
      add_command(app, "odds", "Work out exact odds",
                  {"muster odds '4d6kh3'", "muster odds 'count(10, d6 >= 4)' --csv",
                   "muster odds --kit my-game --table some_odds", "muster odds '500d100kh250' --estimate"});
  CLI::Option* steps =
      command->add_option("STEPS", options.steps, "A question in the rules language")->type_name("");
  CLI::Option* table = command->add_option("--table", options.table, "One of the kit's odds tables")
                           ->type_name("ID")
                           ->excludes(steps);
  command->add_flag("--json", options.json, "Give exact fractions as JSON")
      ->excludes(command->add_flag("--csv", options.csv, "Give CSV, for a spreadsheet"));
  add_estimate(*command, options.sampling);
  add_question(*command, options.kit);
  command->callback([steps, table] {
    if (steps->empty() && table->empty()) throw CLI::RequiredError("STEPS or --table");
  });
}

void add_solve(CLI::App& app, SolveOptions& options) {
  CLI::App* command =
      add_command(app, "solve", "Find the value that comes nearest a chance or a mean",
                  {"muster solve 'count(10, d6 >= skill) >= 5' --for 'skill in 2..6' --target 50%",
                   "muster solve 'count(men, d6 >= 5)' --for 'men in 1..40' --target 6"});
  engine::SolveRequest& request = options.request;
  const auto set_target = [&request](const std::string& text) {
    const std::optional<Rational> target = parse_rational(trim(text));
    if (!target) throw CLI::ValidationError("--target", "give a chance such as 50%, or a mean such as 3.5");
    request.target = *target;
    request.is_percentage = trim(text).ends_with('%');
  };
  command->add_option("STEPS", request.steps, "A question that reads the name")->type_name("")->required();
  command->add_option("--for", request.values, "The name, which may be a constant's, and the values to try")
      ->type_name("'NAME in LIST'")
      ->required();
  command->add_option_function<std::string>("--target", set_target, "The chance or the mean that is wanted")
      ->type_name("50%")
      ->required();
  command->add_option("--tally", request.tally, "Aim at the mean of this tally")->type_name("NAME");
  command->add_flag("--json", options.json, "Give every value's figure as JSON");
  add_estimate(*command, request.sampling);
  add_question(*command, options.kit);
}

void add_roll(CLI::App& app, RollOptions& options) {
  CLI::App* command = add_command(
      app, "roll", "Roll for real, showing each die and table row",
      {"muster roll '3d6!' --seed 7", "muster roll 'd6 + 2 > d6' --dice 3,5", "muster roll 'd100' -n 5"});
  const CLI::Validator whole = whole_between(0);
  command->add_option("STEPS", options.steps, "What to roll, in the rules language")
      ->type_name("")
      ->required();
  add_whole(*command, "--seed", "Repeat the rolls of this seed", whole,
            [&options](uint64_t seed) { options.seed = seed; });
  // Read by hand, since 08 and 010 are a d100's faces and not octal.
  command
      ->add_option_function<std::vector<std::string>>(
          "--dice",
          [&options](const std::vector<std::string>& faces) {
            options.dice.emplace();
            for (const std::string& face : faces)
              options.dice->push_back(std::min<uint64_t>(std::stoul(std::string(trim(face))), INT64_MAX));
          },
          "The faces that were really thrown, in order")
      ->type_name("3,5")
      ->delimiter(',')
      ->check(whole)
      ->allow_extra_args(false);
  command->add_option("-n", options.times, "Roll this many times")->type_name("N")->check(whole_between(1));
  command->add_flag("--summary", options.summary, "Give only the totals of the rolls");
  command->add_flag("--json", options.json, "Give the rolls as JSON");
  add_question(*command, options.kit);
}

void add_diff(CLI::App& app, DiffOptions& options) {
  CLI::App* command =
      add_command(app, "diff", "Show which odds a house rule changes",
                  {"muster diff my-game --with house.toml", "muster diff my-game --set reach=30"});
  KitOptions& kit = options.kit;
  kit.path = ".";
  command->add_option("KIT", kit.path, "A kit's folder or .toml file (default: this folder)")->type_name("");
  command->add_flag("--json", options.json, "Give the changes as JSON");
  add_house_rules(*command, kit);
  command->callback([&kit] {
    if (kit.overlays.empty() && kit.settings.empty()) throw CLI::RequiredError("--with or --set");
  });
}

void add_new(CLI::App& app, NewOptions& options) {
  CLI::App* command =
      add_command(app, "new", "Start a kit from a small, commented game, or from a file of your own",
                  {"muster new my-game", "muster new my-battle --start hex",
                   "muster new my-army --from army.xlsx", "muster build my-game"});
  command->add_option("DIR", options.folder, "A new or empty folder")->type_name("")->required();
  command
      ->add_option("--from", options.from,
                   "Copy in this spreadsheet, roster or rulebook, with the kit that prints it")
      ->type_name("FILE");
  command->add_option("--start", options.start, "The kind of game: skirmish, club, army, hex, cards or blank")
      ->type_name("KIND")
      ->check(CLI::IsMember({"skirmish", "club", "army", "hex", "cards", "blank"}).description(""))
      ->excludes("--from");
}

void add_studio(CLI::App& app, StudioOptions& options) {
  CLI::App* command = add_command(app, "studio", "Open the studio, which is all of Muster in a web browser",
                                  {"muster studio", "muster studio --path"});
  command->add_flag("--path", options.only_path, "Only print where its file is");
}

// Steps such as -d6 look like an option, unless they come after "--".
std::vector<const char*> with_steps_last(std::vector<const char*> words) {
  const auto is = [&](size_t at, std::string_view word) { return at < words.size() && words[at] == word; };
  for (size_t at = 2;
       (is(1, "odds") || is(1, "solve") || is(1, "roll")) && at < words.size() && !is(at, "--"); ++at) {
    const std::string_view word = words[at];
    const bool is_signed = word.size() > 2 && word[0] == '-' && word[1] != '-' && word[1] != 'n';
    if (!is_signed || word.find_first_of("0123456789(%") == std::string_view::npos) continue;
    const auto takes_it = [&](std::string_view option) { return is(at - 1, option); };
    if (std::ranges::any_of(std::array{"-n", "--seed", "--dice", "--max-work", "--runs", "--target"},
                            takes_it))
      continue;
    words.erase(words.begin() + static_cast<ptrdiff_t>(at));
    words.insert(words.end(), {"--", word.data()});
    break;
  }
  return words;
}

// "muster help build" is "muster build --help".
std::vector<const char*> with_help_as_option(std::vector<const char*> words) {
  if (words.size() < 2 || std::string_view(words[1]) != "help") return words;
  words.erase(words.begin() + 1);
  words.push_back("--help");
  return words;
}

Exit report_usage(const CLI::App& app, const CLI::ParseError& error, const std::string& first) {
  if (error.get_exit_code() == 0) return app.exit(error), Exit::done;
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (!chosen.empty()) {
    const std::string& name = chosen[0]->get_name();
    const std::vector<std::string> extras = chosen[0]->remaining();
    const bool has_loose_steps =
        (name == "odds" || name == "solve" || name == "roll") && !extras.empty() &&
        std::ranges::none_of(extras, [](const auto& word) { return word.starts_with("--"); });
    std::cerr << fmt::format(
        "muster: {}\n      hint: {}\n", printable(error.what()),
        has_loose_steps
            ? fmt::format("put the steps in quotes, as in muster {} '2d6 + 1'; name a kit with --kit", name)
            : fmt::format("see muster {} --help", name));
    return Exit::usage;
  }
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (!first.empty())
    std::cerr << fmt::format("muster: there is no command '{}'. {}\n\n", printable(first),
                             did_you_mean(first, names).text);
  std::cerr << app.help();
  return Exit::usage;
}

}  // namespace

Command parse_arguments(int count, const char* const* arguments, const Choices& choices) {
  CLI::App app("Muster checks a tabletop wargame, works out its exact odds and prints its kit.", "muster");
  app.set_version_flag("--version", "muster " MUSTER_VERSION);
  app.require_subcommand(1);
  BuildOptions build;
  CheckOptions check;
  OddsOptions odds;
  SolveOptions solve;
  RollOptions roll;
  DiffOptions diff;
  NewOptions fresh;
  StudioOptions studio;
  add_studio(app, studio);
  add_new(app, fresh);
  add_check(app, check, choices);
  add_build(app, build, choices);
  add_watch(app, build, choices);
  add_odds(app, odds);
  add_solve(app, solve);
  add_roll(app, roll);
  add_diff(app, diff);
  app.footer("Start with: muster new my-game\nEach command has its own --help, with examples.");
  try {
    const std::vector<const char*> words =
        with_steps_last(with_help_as_option({arguments, arguments + count}));
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::ParseError& error) {
    return report_usage(app, error, count > 1 ? arguments[1] : "");
  }
  if (app.got_subcommand("studio")) return studio;
  if (app.got_subcommand("new")) return fresh;
  if (app.got_subcommand("check")) return check;
  if (app.got_subcommand("odds")) return odds;
  if (app.got_subcommand("solve")) return solve;
  if (app.got_subcommand("roll")) return roll;
  if (app.got_subcommand("diff")) return diff;
  if (build.kits.empty()) build.kits = {"."};
  return build;
}

}  // namespace muster::cli
