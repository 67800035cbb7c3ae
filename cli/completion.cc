#include "cli/completion.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "invariants/claims/built_in.h"

namespace ftprove::cli {
namespace {

constexpr char kBash[] = R"(_ftprove() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} choices=
  if ((COMP_CWORD == 1)); then
    choices='%s --help --version'
  elif [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%s    esac
  elif [[ $previous =~ ^(claims|--only|--skip|--known-broken)$ ]]; then
    choices='%s'
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _ftprove ftprove
)";

// zsh runs the script for bash, once its own completion is on.
constexpr char kZshPreamble[] =
    R"(whence compdef >/dev/null || { autoload -Uz compinit && compinit; }
autoload -Uz bashcompinit && bashcompinit
)";

constexpr char kPowerShell[] =
    R"(Register-ArgumentCompleter -Native -CommandName ftprove, ftprove.exe -ScriptBlock {
  param($word, $line, $cursor)
  $before = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  $choices = ''
  if ($before.Count -le 1) {
    $choices = '%s --help --version'
  } elseif ("$word".StartsWith('-')) {
    $choices = switch ($before[1]) {
%s    }
  } elseif ($before[-1] -in 'claims', '--only', '--skip', '--known-broken') {
    $choices = '%s'
  }
  # An empty choice would be an error. With no choices, PowerShell completes paths.
  -split "$choices" | Where-Object { $_ -and $_.StartsWith("$word") }
}
)";

}  // namespace

std::string CompletionScript(const std::string& shell, const std::vector<CommandWords>& commands) {
  const bool powershell = shell == "powershell";
  std::vector<std::string> names;
  std::string cases;
  for (const CommandWords& command : commands) {
    names.push_back(command.name);
    const std::string options = absl::StrJoin(command.options, " ");
    cases += powershell ? absl::StrFormat("      '%s' { '%s' }\n", command.name, options)
                        : absl::StrFormat("      %s) choices='%s' ;;\n", command.name, options);
  }
  const std::string ids = absl::StrJoin(BuiltIn().IdsWith({}), " ");
  if (powershell) return absl::StrFormat(kPowerShell, absl::StrJoin(names, " "), cases, ids);
  return (shell == "zsh" ? kZshPreamble : "") +
         absl::StrFormat(kBash, absl::StrJoin(names, " "), cases, ids);
}

}  // namespace ftprove::cli
