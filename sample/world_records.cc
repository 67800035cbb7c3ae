#include "sample/world_records.h"

#include <map>

namespace ftprove::sample {
namespace {

template <class R>
FileBytes CopyOf(R record) {
  return {record.bytes, record.bytes + R::kSize};
}

template <class T>
std::map<uint32_t, int32_t> IndexesById(const std::vector<T>& records) {
  std::map<uint32_t, int32_t> indexes;
  for (const T& record : records) indexes.emplace(record.id, static_cast<int32_t>(indexes.size()));
  return indexes;
}

}  // namespace

WorldRecords::WorldRecords(FileBytes file) : file_(std::move(file)) {
  const pvs::Pvs world = pvs::ReadPvs(file_).value();
  for (uint32_t id = 0; id < world.transforms.size(); ++id)
    transforms.push_back({id, CopyOf(world.transforms[id])});
  for (uint32_t id = 0; id < world.instances.size(); ++id) {
    const pvs::Instance record = world.instances[id];
    Instance& instance = instances.emplace_back(Instance{
        id, CopyOf(record), static_cast<uint32_t>(record[pvs::Instance::kTransform]), {}, {}});
    if (record[pvs::Instance::kParent] >= 0) instance.parent = record[pvs::Instance::kParent];
    for (const pvs::LodRow row : world.RowsOf(id))
      instance.models.push_back(row[pvs::LodRow::kModel]);
  }
  next_id_ = std::max(world.transforms.size(), world.instances.size());
}

void WorldRecords::AddCopy(const Instance& original, size_t index, const pvs::Vector& position) {
  Transform transform = TransformOf(original);
  Instance instance = original;
  instance.id = instance.transform = transform.id = next_id_++;
  instance.parent.reset();
  transform.Edit().Set(pvs::Transform::kPosition, position);
  transforms.insert(transforms.begin() +
                        std::min<ptrdiff_t>(static_cast<ptrdiff_t>(index), std::ssize(transforms)),
                    std::move(transform));
  instances.insert(instances.begin() + static_cast<ptrdiff_t>(index), std::move(instance));
}

WorldRecords::Transform& WorldRecords::TransformOf(const Instance& instance) {
  return *std::ranges::find(transforms, instance.transform, &Transform::id);
}

FileBytes WorldRecords::Write() const {
  const pvs::Pvs world = pvs::ReadPvs(file_).value();
  const std::map<uint32_t, int32_t> transform_indexes = IndexesById(transforms);
  const std::map<uint32_t, int32_t> instance_indexes = IndexesById(instances);
  const auto end_of = [](Bytes table) { return table.data() + table.size(); };
  Writer out;
  out.Raw({file_.data(), world.transforms.count_at()}).Count(transforms.size());
  for (const Transform& transform : transforms) out.Raw(transform.bytes);

  Writer rows;
  Writer records;
  uint32_t row_count = 0;
  for (uint32_t index = 0; const Instance& instance : instances) {
    const auto parent = instance_indexes.find(instance.parent.value_or(UINT32_MAX));
    const bool has_parent = parent != instance_indexes.end();
    RecordWriter(records.Raw(instance.bytes).bytes, index * pvs::Instance::kSize)
        .Set(pvs::Instance::kTransform, transform_indexes.at(instance.transform))
        .Set(pvs::Instance::kParent, has_parent ? parent->second : -1)
        .Set(pvs::Instance::kParentFlag, has_parent ? 1 : 0xFF)
        .Set(pvs::Instance::kFirstRow, row_count);
    for (const uint32_t model : instance.models) rows.Put(model).Put(index);
    row_count += static_cast<uint32_t>(instance.models.size());
    ++index;
  }
  out.Count(row_count).Raw(rows.bytes);
  out.Raw({end_of(world.lod_rows.bytes()), world.instances.count_at()});
  out.Count(instances.size()).Raw(records.bytes);
  return std::move(out.Raw({end_of(world.instances.bytes()), end_of(file_)}).bytes);
}

}  // namespace ftprove::sample
