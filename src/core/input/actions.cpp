#include "core/input/actions.h"

#include <algorithm>

namespace orrery {
namespace {

bool isComplete(const Binding& binding, std::span<const Signal> codeSignals, uint32_t pad) {
  return std::ranges::all_of(binding.codes,
                             [&](uint32_t code) { return codeSignals[codes::onPad(code, pad)].isDown(); });
}

Result<std::vector<Binding>> parseBindings(const Value& given) {
  std::vector<Binding> bindings;
  for (const Value& item : given.isArray() ? given.items() : std::span(&given, 1)) {
    if (!item.isString()) {
      return fail(Code::invalidValue, R"(A binding is text, such as "Space" or "Control+KeyS", not )",
                  item.describe(), ".");
    }
    ORRERY_ASSIGN(Binding binding, Binding::parse(item.string()));
    bindings.push_back(std::move(binding));
  }
  return bindings;
}

}  // namespace

Result<Binding> Binding::parse(std::string_view text) {
  Binding binding;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find('+', start), text.size());
    ORRERY_ASSIGN(const uint32_t code, codes::named(trimmed(text.substr(start, end - start))));
    if (!binding.has(code)) binding.codes.push_back(code);
    start = end + 1;
  }
  return binding;
}

std::string Binding::text() const {
  std::string joined;
  for (const uint32_t code : codes) joined = concat(joined, joined.empty() ? "" : "+", codes::names()[code]);
  return joined;
}

bool Binding::has(uint32_t code) const { return std::ranges::find(codes, code) != codes.end(); }

Status Actions::bind(const Value& actions) {
  if (!actions.isObject())
    return fail(Code::invalidValue, "input.bind takes an object, such as { jump: ['Space'] }.");
  // The first pass only checks.
  for (const bool applies : {false, true}) {
    for (const auto& [name, given] : actions.members()) {
      auto bindings = parseBindings(given);
      if (!bindings) {
        bindings.error().text.insert(0, concat("In the action ", inQuotes(name), ": "));
        return bindings.takeStatus();
      }
      if (applies) require(name).bindings = std::move(*bindings);
    }
  }
  return {};
}

Action& Actions::require(const std::string& name) {
  if (const size_t index = indexOf(name); index < list.size()) return list[index];
  list.push_back({name});
  for (Action& own : list) {
    const std::string_view text = own.name;
    if (text.size() < 4 || text[0] != 'P' || text[1] < '1' || text[1] > '8' || text[2] != ' ') continue;
    own.shared = indexOf(text.substr(3));
    own.player = own.shared < list.size() ? text[1] - '0' : 0;
  }
  return list.back();
}

void Actions::carry(Archive& archive) {
  for (size_t i = 0, count = archive.count(list.size()); i < count; ++i) {
    std::string name = archive.isReading() ? "" : list[i].name;
    archive(name);
    Action& action = i < list.size() && list[i].name == name ? list[i] : require(name);
    archive(action.signals);
    action.bindings.resize(archive.count(action.bindings.size()));
    for (Binding& binding : action.bindings) archive(binding.codes, binding.complete, binding.masked);
  }
}

Value Actions::toValue() const {
  Value all = Value::object();
  for (const Action& action : list) {
    Value texts = Value::array();
    for (const Binding& binding : action.bindings) texts.push(binding.text());
    all.append(action.name, std::move(texts));
  }
  return all;
}

size_t Actions::indexOf(std::string_view name) const {
  return std::ranges::find(list, name, &Action::name) - list.begin();
}

void Actions::update(std::span<const Signal> codeSignals) {
  for (Action& action : list) {
    for (uint32_t pad = 0; pad < action.signals.size(); ++pad) {
      const auto bit = static_cast<uint8_t>(1U << pad);
      bool isDown = false;
      double value = 0;
      for (Binding& binding : action.bindings) {
        const bool complete = isComplete(binding, codeSignals, pad);
        if (complete != ((binding.complete & bit) != 0)) {
          binding.complete ^= bit;
          binding.masked &= ~bit;
          if (complete && isPartOfChord(binding, codeSignals, pad)) binding.masked |= bit;
        }
        if ((binding.masked & bit) != 0) continue;
        double least = 1;
        for (const uint32_t code : binding.codes)
          least = std::min(least, codeSignals[codes::onPad(code, pad)].value);
        isDown = isDown || complete;
        value = std::max(value, least);
      }
      action.signals[pad].set(isDown, value);
    }
  }
}

bool Actions::isPartOfChord(const Binding& part, std::span<const Signal> codeSignals, uint32_t pad) const {
  for (const Action& action : list) {
    for (const Binding& chord : action.bindings) {
      if (chord.codes.size() > part.codes.size() && isComplete(chord, codeSignals, pad) &&
          std::ranges::all_of(part.codes, [&](uint32_t code) { return chord.has(code); })) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace orrery
