#include <emscripten/stack.h>
#include <unistd.h>

#include "core/engine/module.h"

namespace orrery {
namespace {

// Between two calls the stack is empty, so these bound all that a copy of the game needs.
const void* memoryStart() { return reinterpret_cast<const void*>(emscripten_stack_get_base()); }
const void* memoryEnd() { return sbrk(0); }

}  // namespace

// The linker's --wrap puts the second in place of the first.
bool resizeHeap(size_t bytes) asm("__real_emscripten_resize_heap");
bool resizeHeapAhead(size_t bytes) asm("__wrap_emscripten_resize_heap");

bool resizeHeapAhead(size_t bytes) {
  return (session.isAtBulkWork && resizeHeap(bytes + bytes / 2)) || resizeHeap(bytes);
}

void installMemory(Module& module) {
  module.function<&memoryStart>("memoryStart");
  module.function<&memoryEnd>("memoryEnd");
}

}  // namespace orrery
