#pragma once

#include <span>
#include <vector>

namespace orrery {

/// The objects that modules have given for one extension point, in the order of the modules.
template <class T>
class Extensions {
 public:
  struct Iterator {
    void* const* at;

    T& operator*() const { return *static_cast<T*>(*at); }
    void operator++() { ++at; }
    bool operator==(const Iterator&) const = default;
  };

  explicit Extensions(std::span<void* const> all) : all_(all) {}

  [[nodiscard]] Iterator begin() const { return {all_.data()}; }
  [[nodiscard]] Iterator end() const { return {all_.data() + all_.size()}; }

 private:
  std::span<void* const> all_;
};

}  // namespace orrery
