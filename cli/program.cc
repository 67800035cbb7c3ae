// The command line: which commands and options there are.
#include <CLI/CLI.hpp>
#include <sstream>

#include "base/matching.h"
#include "base/safe_text.h"
#include "cli/arguments.h"
#include "cli/completion.h"
#include "cli/failure.h"
#include "cli/out_of_memory.h"
#include "cli/project.h"
#include "cli/windows_shells.h"
#include "files/disk.h"
#include "invariants/claims/built_in.h"
#include "sample/install.h"

namespace ftprove::cli {
namespace {

using Handler = std::function<int(const Arguments&, const Console&)>;

class CommandLine {
 public:
  CommandLine()
      : app_("Proves what published notes claim about the data files of Forza Horizon 6.",
             "ftprove") {
    app_.set_version_flag("--version", "ftprove " FTPROVE_VERSION);
    app_.require_subcommand(0, 1);
    app_.allow_windows_style_options(false);
    app_.footer(
        "A folder or file in place of a command is checked.\n"
        "Exit codes: 0 all holds, 1 a proven rule is broken, 2 could not run, 3 needs a look.");
    DefineRunCommands();
    DefineQuery();
    DefineOtherCommands();
  }

  // Whether the words start with a path in place of a command, as when one is dropped on the
  // program.
  bool StartsWithPath(const std::vector<std::string>& words) const {
    return !words.empty() && !words.front().starts_with('-') && CommandOf(words) == nullptr &&
           (words.front().find_first_of("/\\.*?") != std::string::npos ||
            EntryAt(PathFromText(words.front())).exists());
  }

  int Run(std::vector<std::string> words, const Console& console) {
    RefuseUnknownCommand(words);
    RefuseOptionsAsValues(words);
    // CLI11 reads [a,b] as a list, and gives these other words meanings of its own.
    for (bool is_sql = false; std::string& word : words) {
      const char* harmless = std::exchange(is_sql, word == "--where") ? " " : "./";
      if ((word.starts_with('[') && word.ends_with(']')) || word == "{}" || word == "%%" ||
          word == "++")
        word.insert(0, harmless);
    }
    std::ranges::reverse(words);
    try {
      app_.parse(words);
    } catch (const CLI::Success& done) {
      std::ostringstream text;
      app_.exit(done, text);
      console.out(text.str());
      return 0;
    } catch (const CLI::ParseError& error) {
      throw Failure(std::string(error.what()) + "; see ftprove --help");
    }
    if (!handler_) {
      console.err(app_.help());
      return kCannotRun;
    }
    // The folder of `sample` is no input.
    if (console.shell == Shell::kWindows && !app_.got_subcommand("sample"))
      ExpandInputs(arguments_, app_.got_subcommand("check"));
    if (app_.get_subcommands().front()->get_option_no_throw("--no-project") != nullptr &&
        !arguments_.no_project)
      arguments_.project = LoadProjectOptions();
    arguments_.layouts = LoadLayouts(arguments_);
    return handler_(arguments_, console);
  }

 private:
  // Null if the first word is none.
  const CLI::App* CommandOf(const std::vector<std::string>& words) const {
    const std::vector<const CLI::App*> named = app_.get_subcommands([&](const CLI::App* command) {
      return !words.empty() && command->check_name(words.front());
    });
    return named.empty() ? nullptr : named.front();
  }

  void RefuseUnknownCommand(const std::vector<std::string>& words) const {
    if (words.empty() || words.front().starts_with('-') || CommandOf(words) != nullptr) return;
    std::vector<std::string> names;
    std::ranges::transform(Words(), std::back_inserter(names), &CommandWords::name);
    throw Failure(absl::StrFormat(
        "there is no command or folder '%s'; the nearest command is %s; see ftprove --help",
        words.front(), Nearest(words.front(), names)));
  }

  // CLI11 takes any word for a value, and would save `--json --html` under the name --html.
  void RefuseOptionsAsValues(const std::vector<std::string>& words) const {
    const CLI::App* command = CommandOf(words);
    for (size_t i = 1; command != nullptr && i + 1 < words.size() && words[i] != "--"; ++i) {
      const auto option_at = [&](size_t at) {
        return words[at].starts_with('-') ? command->get_option_no_throw(words[at]) : nullptr;
      };
      const CLI::Option* option = option_at(i);
      if (option != nullptr && option->get_expected_min() > 0 &&
          (words[i + 1].starts_with("--") || option_at(i + 1) != nullptr))
        throw Failure(words[i] + " needs a value, and " + words[i + 1] + " is an option");
    }
  }

  CLI::App& Command(const std::string& name, const std::string& description, Handler handler) {
    return *app_.add_subcommand(name, description)->callback([this, handler = std::move(handler)] {
      handler_ = handler;
    });
  }

  // An option that takes one value, and may be given again.
  static void Repeatable(CLI::App& command, const std::string& name,
                         std::vector<std::string>& values, const std::string& kind,
                         const std::string& description) {
    command
        .add_option_function<std::string>(
            name, [&values](const std::string& value) { values.push_back(value); }, description)
        ->trigger_on_parse()
        ->type_name(kind);
  }

  void OnePath(CLI::App& command, const std::string& name, const std::string& description,
               bool required = true) {
    command
        .add_option_function<std::string>(
            name, [this](const std::string& path) { arguments_.paths.push_back(path); },
            description)
        ->required(required)
        ->type_name("");
  }

  void ProjectOption(CLI::App& command) {
    command.add_flag("--no-project", arguments_.no_project,
                     "Take nothing from this folder's ftprove.toml and baseline.json");
  }

  void LayoutOption(CLI::App& command) {
    Repeatable(command, "--layout", arguments_.layout_files, "FILE",
               "Read a changed layout, as a layout file describes it");
  }

  void OutputOption(CLI::App& command, bool required) {
    command
        .add_option_function<std::string>(
            "-o,--output", [this](const std::string& path) { arguments_.outputs[kJson] = {path}; },
            "Where to write it")
        ->required(required)
        ->type_name("FILE");
  }

  void ReadingOptions(CLI::App& command) {
    Repeatable(command, "--assume-version", arguments_.assumed_versions, "FORMAT:FOUND=KNOWN",
               "Read an unknown version with a known layout, as in pvs:0xA5=0xA4");
    LayoutOption(command);
    command.add_option("--jobs", arguments_.jobs, "Threads to use (default: one for each core)")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    ProjectOption(command);
  }

  void ClaimsOption(CLI::App& command) {
    Repeatable(command, "--claims", arguments_.claims_files, "FILE",
               "Add your own claims from a TOML file");
  }

  // For a command that runs the claims.
  void ClaimRunOptions(CLI::App& command) {
    ClaimsOption(command);
    command.add_flag("--deep", arguments_.deep,
                     "Open the GeoChunk archives and any zip that is named, and add their claims "
                     "and the details");
    ReadingOptions(command);
  }

  void ReportOptions(CLI::App& command) {
    Repeatable(command, "--json", arguments_.outputs[kJson], "FILE",
               "Save the report as JSON; here and below, - is standard output");
    Repeatable(command, "--junit", arguments_.outputs[kJUnit], "FILE", "Save it as JUnit XML");
    Repeatable(command, "--sarif", arguments_.outputs[kSarif], "FILE", "Save it as SARIF 2.1.0");
    Repeatable(command, "--markdown", arguments_.outputs[kMarkdown], "FILE",
               "Save it as a Markdown job summary");
    Repeatable(command, "--html", arguments_.outputs[kHtml], "FILE", "Save it as one HTML page");
    Repeatable(command, "--only", arguments_.only, "GLOB", "Select only the claims that match");
    Repeatable(command, "--skip", arguments_.skip, "GLOB", "Leave out the claims that match");
    Repeatable(command, "--known-broken", arguments_.known_broken, "ID=REASON",
               "Show a broken claim, but do not count it");
    command
        .add_option("--max-findings", arguments_.max_findings,
                    "Findings to list for each claim, and records for each kind of change in a "
                    "section (default: 20, and 5 in the terminal)")
        ->check(CLI::Range(1, 100'000'000).description(""))
        ->type_name("N");
    command.add_flag("--all", arguments_.all,
                     "Show every drifted figure, file and listed record in the terminal too");
  }

  void DefineRunCommands() {
    CLI::App& check = Command("check", "Check an install, or loose files", Check);
    check
        .add_option("PATH", arguments_.paths,
                    "An install or snapshot, or files and folders (default: the installed game)")
        ->type_name("");
    ReportOptions(check);
    check
        .add_option("--against", arguments_.against,
                    "Take the expected figures from a corpus manifest or a saved report")
        ->type_name("FILE");
    check
        .add_option("--baseline", arguments_.baseline,
                    "Show what changed since a saved report, and let that decide the exit code")
        ->type_name("REPORT");
    ClaimRunOptions(check);

    CLI::App& accept = Command(
        "accept", "Make an install the baseline of this folder, and keep a snapshot of it", Accept);
    OnePath(accept, "INSTALL", "The install or snapshot (default: the installed game)", false);
    ClaimRunOptions(accept);

    CLI::App& record = Command(
        "record", "Write an install's corpus manifest: its build, files and figures", Record);
    OnePath(record, "INSTALL", "The install or snapshot (default: the installed game)", false);
    OutputOption(record, true);
    ClaimRunOptions(record);

    CLI::App& diff = Command(
        "diff", "Compare two game files, folders, installs, snapshots or saved reports", Diff);
    OnePath(diff, "OLD", "The older one; a report may be - for standard input");
    OnePath(diff, "NEW", "The newer one");
    ReportOptions(diff);
    ClaimRunOptions(diff);
  }

  void DefineQuery() {
    CLI::App& query =
        Command("query", "Ask a question in SQL, or save the tables as a database", RunQuery);
    OnePath(query, "PATH", "An install, a snapshot, a folder or a file", false);
    CLI::Option* sql =
        query.add_option("SQL", arguments_.sql, "One SELECT, or - for standard input")
            ->type_name("");
    CLI::Option* json = query.add_flag("--json", arguments_.as_json, "Print JSON Lines");
    CLI::Option* csv = query.add_flag("--csv", arguments_.as_csv, "Print CSV")->excludes(json);
    CLI::Option* save =
        query
            .add_option_function<std::string>(
                "--save", [this](const std::string& path) { arguments_.outputs[kJson] = {path}; },
                "Write the tables, or the result of the SQL, to a SQLite file")
            ->type_name("FILE")
            ->excludes(json, csv);
    query
        .add_option_function<std::string>(
            "--tables", [this](const std::string& glob) { arguments_.tables = glob; },
            "List the tables and their columns")
        ->expected(0, 1)
        ->type_name("[GLOB]")
        ->excludes(sql, save);
    query
        .add_flag("--deep", arguments_.deep,
                  "Also save the tables of what lies in GeoChunk archives")
        ->needs(save);
    ReadingOptions(query);
  }

  void DefineOtherCommands() {
    CLI::App& claims =
        Command("claims", "List the claims, or explain those that match", ListClaims);
    claims.add_option("GLOB", arguments_.subject, "Such as \"pvs.cell.*\"")->type_name("");
    claims.add_flag("--json", arguments_.as_json, "Print JSON")
        ->excludes(claims.add_flag("--markdown", arguments_.as_markdown, "Print Markdown"));
    ClaimsOption(claims);
    LayoutOption(claims);
    ProjectOption(claims);

    CLI::App& inspect =
        Command("inspect", "Show a file's sections, or the field at an offset", Inspect);
    OnePath(inspect, "FILE", "A " + BuiltIn().FormatExtensions() + " file, or ARCHIVE:ENTRY");
    inspect.add_option("--at", arguments_.at, "An offset, as a finding gives it")
        ->type_name("OFFSET");
    ReadingOptions(inspect);

    CLI::App& dump = Command("dump", "Print a file's records as JSON Lines", DumpFile);
    OnePath(dump, "FILE", "A " + BuiltIn().FormatExtensions() + " file, or ARCHIVE:ENTRY");
    dump.add_option("SECTION", arguments_.subject, "One section (default: all)")->type_name("");
    ReadingOptions(dump);

    CLI::App& profile =
        Command("profile", "Show the values that a field takes, and the claims that they support",
                ShowProfile);
    OnePath(profile, "PATH", "An install, a snapshot, a folder or a file");
    profile.add_option("FIELD", arguments_.subject, "Such as instances.frame")
        ->required()
        ->type_name("");
    profile.add_option("--where", arguments_.sql, "Only the records for which this SQL is true")
        ->type_name("CONDITION");
    profile.add_flag("--json", arguments_.as_json, "Print JSON");
    ReadingOptions(profile);

    CLI::App& layout =
        Command("layout", "Work out how a file's layout has changed, and print a layout file",
                SuggestLayout);
    OnePath(layout, "FILE", "A game file that no longer reads");
    layout
        .add_option("--like", arguments_.like,
                    "That file before the patch, or an install or snapshot with it (default: the "
                    "snapshot of this folder)")
        ->type_name("OLD");
    OutputOption(layout, false);
    ReadingOptions(layout);

    CLI::App& sample = Command("sample", "Write a synthetic install", WriteSample);
    OnePath(sample, "FOLDER", "A new or empty folder");
    sample.add_option("--scale", arguments_.scale, "1 has the real record counts")
        ->default_val(sample::InstallOptions().scale)
        ->type_name("X");
    sample.add_option("--seed", arguments_.seed, "Another seed gives other contents")
        ->default_val(sample::InstallOptions().seed)
        ->type_name("N");
    sample
        .add_option("--gigabytes", arguments_.gigabytes,
                    "Fill the first archive with so many GB of full-size models and .pgeo files")
        ->type_name("X");
    sample.add_flag("--patched", arguments_.patched,
                    "As after a patch: records change, figures drift and rules break");
    sample.add_flag("--new-layout", arguments_.new_layout,
                    "As after a patch that raises the .pvs version and adds a field");

    Command("completion", "Print a script that completes commands in a shell",
            [this](const Arguments& arguments, const Console& console) {
              console.out(CompletionScript(arguments.subject, Words()));
              return 0;
            })
        .add_option("SHELL", arguments_.subject)
        ->required()
        ->check(CLI::IsMember({"bash", "zsh", "powershell"}));
  }

  std::vector<CommandWords> Words() const {
    std::vector<CommandWords> commands;
    for (const CLI::App* command : app_.get_subcommands({})) {
      CommandWords& words = commands.emplace_back(CommandWords{command->get_name(), {}});
      for (const CLI::Option* option : command->get_options()) {
        for (const std::string& name : option->get_lnames()) words.options.push_back("--" + name);
      }
    }
    return commands;
  }

  CLI::App app_;
  Arguments arguments_;
  Handler handler_;
};

}  // namespace

int RunProgram(std::vector<std::string> words, const Console& console) {
  int exit_code = kCannotRun;
  bool hold_window = false;
  try {
    CommandLine command_line;
    if (console.shell == Shell::kWindows) std::ranges::replace(words, "/?", "--help");
    // Whoever names a command may be a script, which must never wait for a key.
    if (words.empty() ? console.hold_window != nullptr : command_line.StartsWithPath(words)) {
      words.insert(words.begin(), "check");
      hold_window = console.hold_window != nullptr;
    }
    exit_code = command_line.Run(words, console);
  } catch (const std::bad_alloc&) {
    console.err(kOutOfMemory);
  } catch (const std::exception& error) {
    console.err("ftprove: " + SafeText(error.what()) + "\n" +
                (console.shell == Shell::kWindows ? QuotingHint(words) : ""));
  }
  if (hold_window) console.hold_window();
  return exit_code;
}

}  // namespace ftprove::cli
