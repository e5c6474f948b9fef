#include "core/schema/archive.h"

namespace orrery {

void Archive::transferBytes(void* data, size_t size) {
  if (size == 0) return;
  if (isReading_)
    read_ += bytes_.copy(static_cast<char*>(data), size, read_);
  else
    bytes_.append(static_cast<const char*>(data), size);
}

void Archive::transfer(std::string& text) {
  text.resize(count(text.size()));
  transferBytes(text.data(), text.size());
}

void Archive::transfer(Value& value) {
  Value::Kind kind = value.kind();
  transfer(kind);
  if (kind == Value::Kind::string) {
    std::string text(value.string());
    transfer(text);
    if (isReading_) value = std::move(text);
  } else if (kind == Value::Kind::array) {
    if (isReading_) value = Value::array();
    for (size_t i = 0, end = count(value.items().size()); i < end; ++i)
      transfer(isReading_ ? value.push(Value()) : value.items()[i]);
  } else if (kind == Value::Kind::object) {
    if (isReading_) value = Value::object();
    for (size_t i = 0, end = count(value.members().size()); i < end; ++i) {
      std::string key = isReading_ ? "" : value.members()[i].key;
      transfer(key);
      transfer(isReading_ ? value.append(key, Value()) : value.members()[i].value);
    }
  } else {
    double number = value.boolean() ? 1 : value.number();
    transfer(number);
    if (isReading_)
      value = kind == Value::Kind::null     ? Value()
              : kind == Value::Kind::number ? Value(number)
                                            : Value(number != 0);
  }
}

}  // namespace orrery
