#pragma once

#include "changes/records/record_changes.h"
#include "corpus_manifest/json_document.h"

namespace ftprove {

// Adds the key "changes" of the JSON report.
void AddRecordChanges(const RecordChanges& changes, DocumentWriter& out);

}  // namespace ftprove
