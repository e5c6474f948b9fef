#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "core/base/paged_array.h"
#include "core/schema/value.h"

namespace orrery {

/// A rollback replaces all of memory, but some of that is this machine's and not the game's. Each owner of
/// such data has one function, `carry(Archive&)`, which writes it out before and reads it back after. The
/// bytes never leave the machine, so they are not validated.
class Archive {
 public:
  enum class Part : uint8_t {
    /// What must agree with the host's canvases. It is read back at once.
    caches = 1,
    /// The player's devices, settings and handling of menus. It is read back at once.
    choices = 2,
    /// How things were shown. It is read back when the ticks have been run again.
    picture = 4
  };

  /// `parts` are bits.
  explicit Archive(uint8_t parts) : parts_(parts) { (*this)(parts); }
  /// For reading.
  explicit Archive(std::string bytes) : bytes_(std::move(bytes)), isReading_(true) { (*this)(parts_); }

  [[nodiscard]] bool has(Part part) const { return (parts_ & static_cast<uint8_t>(part)) != 0; }
  [[nodiscard]] bool isReading() const { return isReading_; }
  [[nodiscard]] std::string& bytes() { return bytes_; }

  template <class... T>
  void operator()(T&... values) {
    (transfer(values), ...);
  }

  /// Writes a count, or gives the one that was written.
  size_t count(size_t known) {
    transfer(known);
    return known;
  }

 private:
  void transferBytes(void* data, size_t size);
  void transfer(std::string& text);
  void transfer(Value& value);

  template <class T>
    requires std::is_trivially_copyable_v<T>
  void transfer(T& plain) {
    transferBytes(&plain, sizeof(T));
  }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  void transfer(std::vector<T>& list) {
    list.resize(count(list.size()));
    transferBytes(list.data(), list.size() * sizeof(T));
  }

  template <class T>
  void transfer(PagedArray<T>& array) {
    constexpr uint32_t pageSize = PagedArray<T>::pageSize;
    for (size_t first = 0, end = count(array.capacity()); first < end; first += pageSize)
      transferBytes(&array.grow(first), pageSize * sizeof(T));
  }

  std::string bytes_;
  size_t read_ = 0;
  uint8_t parts_ = 0;
  bool isReading_ = false;
};

}  // namespace orrery
