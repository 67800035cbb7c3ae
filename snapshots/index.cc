#include "snapshots/index.h"

#include "base/digest.h"
#include "corpus_manifest/json_document.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

constexpr std::string_view kSnapshotKind = "snapshot";

JsonOut NameAndSize(const SavedFile& file) {
  JsonOut json = {{"path", file.path}};
  if (file.size) json["size"] = *file.size;
  if (!file.problem.empty()) json["problem"] = file.problem;
  return json;
}

JsonOut SavedFileToJson(const SavedFile& file) {
  JsonOut json = NameAndSize(file);
  if (file.problem.empty()) json["xxh3"] = DigestText(file.digest);
  return json;
}

JsonOut SavedArchiveToJson(const SavedArchive& archive) {
  JsonOut json = NameAndSize(archive);
  json["names_size"] = archive.names_size;
  for (const SavedFile& entry : archive.entries) json["entries"].push_back(SavedFileToJson(entry));
  return json;
}

JsonOut SavedDirectoryToJson(const SavedDirectory& archive) {
  JsonOut json = SavedFileToJson(archive);
  json["head_size"] = archive.head_size;
  if (archive.digest_of_digests) json["digests_xxh3"] = DigestText(*archive.digest_of_digests);
  return json;
}

SavedFile ReadNameAndSize(const JsonIn& json) {
  SavedFile file{ReadText(json.at("path"))};
  if (json.contains("problem")) file.problem = ReadText(json["problem"]);
  if (file.problem.empty() || json.contains("size")) file.size = ReadCount(json.at("size"));
  return file;
}

SavedFile ReadSavedFile(const JsonIn& json) {
  SavedFile file = ReadNameAndSize(json);
  if (file.problem.empty()) file.digest = ReadDigest(json.at("xxh3"));
  return file;
}

SavedArchive ReadSavedArchive(const JsonIn& json) {
  return {ReadNameAndSize(json), ReadCount(json.at("names_size")),
          ReadList(json, "entries", ReadSavedFile)};
}

SavedDirectory ReadSavedDirectory(const JsonIn& json) {
  SavedDirectory archive{ReadSavedFile(json), ReadCount(json.at("head_size"))};
  if (json.contains("digests_xxh3")) archive.digest_of_digests = ReadDigest(json["digests_xxh3"]);
  return archive;
}

}  // namespace

std::string IndexToJson(const SnapshotIndex& index) {
  const Listing& install = index.install;
  DocumentWriter out(kSnapshotKind);
  out.Add("build", install.build);
  out.Add("update_unfinished", install.update_unfinished);
  out.Add("notes", install.notes);
  out.AddArray("hidden", install.hidden, [](const HiddenPlace& hidden) {
    return JsonOut{{"path", hidden.path}, {"why", hidden.why}};
  });
  out.AddArray("links", install.aliases,
               [](const auto& link) { return JsonOut::array({link.first, link.second}); });
  out.AddArray("files", index.files, SavedFileToJson);
  out.AddArray("archives", index.archives, SavedArchiveToJson);
  out.Add("entry_names_xxh3", DigestText(index.entry_names_digest));
  if (!index.directories.empty())
    out.AddArray("directories", index.directories, SavedDirectoryToJson);
  out.AddArray("other_files", install.other_files,
               [](const OtherFile& file) { return JsonOut::array({file.path, file.size}); });
  return std::move(out).Finish();
}

absl::StatusOr<SnapshotIndex> IndexFromJson(std::string_view text) {
  SnapshotIndex index;
  absl::Status status = ReadDocument(text, kSnapshotKind, [&](const JsonIn& document) {
    Listing& install = index.install;
    install.is_install = true;
    install.build = ReadText(document.at("build"));
    install.update_unfinished = document.at("update_unfinished").get<bool>();
    for (const JsonIn& note : ReadArray(document.at("notes")))
      install.notes.push_back(ReadText(note));
    for (const JsonIn& hidden : ReadArray(document.at("hidden"))) {
      const std::string path = ReadText(hidden.at("path"));
      install.hidden.push_back({path, Lower(path), ReadText(hidden.at("why"))});
    }
    for (const JsonIn& link : ReadArray(document.at("links")))
      install.aliases.emplace(ReadText(link.at(0)), ReadText(link.at(1)));
    for (const JsonIn& file : ReadArray(document.at("files")))
      index.files.push_back(ReadSavedFile(file));
    for (const JsonIn& archive : ReadArray(document.at("archives")))
      index.archives.push_back(ReadSavedArchive(archive));
    index.directories = ReadList(document, "directories", ReadSavedDirectory);
    index.entry_names_digest = ReadDigest(document.at("entry_names_xxh3"));
    for (const JsonIn& file : ReadArray(document.at("other_files")))
      install.other_files.push_back({ReadText(file.at(0)), ReadCount(file.at(1))});
  });
  if (!status.ok()) return status;
  return index;
}

}  // namespace ftprove
