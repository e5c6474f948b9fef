#pragma once

#include <cstddef>

namespace orrery {

inline size_t nextTypeKey() {
  static size_t count = 0;
  return count++;
}

/// A small number for each C++ type, in place of RTTI. It is valid only after static initialisation.
template <class T>
inline const size_t typeKey = nextTypeKey();

}  // namespace orrery
