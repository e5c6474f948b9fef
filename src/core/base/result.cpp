#include "core/base/result.h"

namespace orrery {

Status::Status(Diagnostic diagnostic) : error_(new Diagnostic(std::move(diagnostic))) {}

Status& Status::operator=(Status&& other) noexcept {
  discard(std::exchange(error_, std::exchange(other.error_, nullptr)));
  return *this;
}

void Status::discard(Diagnostic* error) { delete error; }

Status failWith(Code code, const Place& place, std::initializer_list<TextPiece> pieces) {
  return Status(Diagnostic{code, place, joinPieces(pieces)});
}

Status failWith(Code code, std::initializer_list<TextPiece> pieces) { return failWith(code, {}, pieces); }

}  // namespace orrery
