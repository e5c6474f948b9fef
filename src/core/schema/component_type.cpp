#include "core/schema/component_type.h"

namespace orrery {

Record::Record(const ComponentType& type) : Record(type, type.defaults.data()) {}

Record::Record(const ComponentType& type, const void* values)
    : type_(&type), data_(::operator new(type.size)) {
  type.copy(type, data_, values);
}

Record::Record(const Record& other) {
  if (other.data_ != nullptr) *this = Record(*other.type_, other.data_);
}

Record::Record(Record&& other) noexcept : type_(other.type_), data_(std::exchange(other.data_, nullptr)) {}

Record& Record::operator=(Record other) noexcept {
  std::swap(type_, other.type_);
  std::swap(data_, other.data_);
  return *this;
}

Record::~Record() {
  if (data_ == nullptr) return;
  type_->destroy(*type_, data_);
  ::operator delete(data_);
}

Status Record::set(std::string_view name, const Value& value, const ValueSource& source, AssetPaths& paths) {
  const Place place{std::string(source.file), value.position};
  ORRERY_ASSIGN(const Field* field, type_->writableField(name, place));
  const std::string owner = concat(source.owner, source.owner.empty() ? "" : ": ", type_->name);
  ORRERY_ASSIGN(const Value canonical, parseField(*field, value, {source.file, owner}));
  storeField(*field, data_, canonical, paths, place);
  return {};
}

Status Record::setAll(const Value& values, const ValueSource& source, AssetPaths& paths) {
  if (!values.isObject() && !values.isNull()) {
    return failAt({std::string(source.file), values.position}, Code::invalidValue, "The values of ",
                  type_->name, " must be an object, not ", values.describe(), ".");
  }
  for (const auto& [name, value] : values.members()) ORRERY_TRY(set(name, value, source, paths));
  return {};
}

Status Record::validate() const { return type_->validate != nullptr ? type_->validate(data_) : Status(); }

const Field* ComponentType::findField(std::string_view fieldName) const {
  for (const Field& field : fields) {
    if (field.name == fieldName) return &field;
  }
  return nullptr;
}

Result<const Field*> ComponentType::writableField(std::string_view fieldName, const Place& place) const {
  const Field* found = findField(fieldName);
  if (found == nullptr) {
    std::vector<std::string_view> names;
    names.reserve(fields.size());
    for (const Field& field : fields) names.push_back(field.name);
    return failAt(place, Code::unknownField, name, " has no field ", inQuotes(fieldName), ".",
                  suggestion(fieldName, names));
  }
  if (found->isReadOnly) return failAt(place, Code::invalidValue, name, ".", fieldName, " is read-only.");
  return found;
}

}  // namespace orrery
