#pragma once

#include <string>
#include <string_view>

namespace orrery {

/// The path of what `reference` names when it is written in the file `from`. Backslashes become slashes and
/// "." and ".." are folded, so that one file has one path. URLs and absolute paths ignore `from`.
/// Paths are plain text, never percent-encoded, unless they are whole URLs.
std::string resolvePath(std::string_view from, std::string_view reference);

/// Whether the path is a URL or starts from a root, and so means the same in every file.
bool isAbsolute(std::string_view path);

/// The reverse of `resolvePath`: how the file `from` would refer to `path`. Both are resolved already. `base`
/// is the absolute folder that relative paths start from. If `from` is absolute, `base` has its notation.
std::string relativePath(std::string_view from, std::string_view path, std::string_view base);

/// "levels/cave.tmx" gives "cave".
std::string_view fileStem(std::string_view path);

}  // namespace orrery
