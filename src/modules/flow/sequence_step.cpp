#include "modules/flow/sequence_step.h"

#include "core/scene/game_wide.h"
#include "core/scene/screens.h"
#include "core/world/saved.h"
#include "modules/animation/animation.h"
#include "modules/flow/step_kinds.h"

namespace orrery {
namespace {

using StepType = SequenceStep::Kind;

/// In the order of the kinds.
constexpr std::array<std::string_view, 8> stepTypeNames{"wait", "tween", "send", "until",
                                                        "play", "all",   "list", "custom"};
/// For each kind that an author names by its key.
constexpr std::array<std::string_view, 6> stepKeys{"wait",     "tween on",     "send data to",
                                                   "until on", "play on loop", "all"};
constexpr Field waitRules{.type = FieldType::duration, .min = 0, .max = 1e9};

Status within(const std::string& path, Status failure) {
  failure.error().text = concat(path, ": ", failure.error().text);
  return failure;
}

/// The path from `root` to a value inside it.
std::optional<std::string> pathTo(const Value& root, const Value* wanted) {
  if (&root == wanted) return "";
  for (size_t i = 0; i < root.items().size(); ++i) {
    if (const auto rest = pathTo(root.items()[i], wanted)) return concat("[", i, "]", *rest);
  }
  for (const auto& [key, member] : root.members()) {
    if (const auto rest = pathTo(member, wanted)) return concat(".", key, *rest);
  }
  return {};
}

class StepReader {
 public:
  StepReader(World& world, Node& owner) : world_(world), owner_(owner) {}

  Result<SequenceStep> readList(const Value& given, const std::string& path, int depth,
                                StepType kind = StepType::list) {
    if (!given.isArray())
      return fail(Code::invalidValue, path, " must be a list of steps, not ", given.describe(), ".");
    if (depth > SequenceStep::maxDepth) {
      return fail(Code::limitExceeded, "A sequence's steps nest at most ", SequenceStep::maxDepth,
                  " deep, and ", path, " is deeper.");
    }
    SequenceStep list{.kind = kind};
    for (const Value& item : given.items()) {
      if (++count_ > SequenceStep::maxCount)
        return fail(Code::limitExceeded, "A sequence has at most ", SequenceStep::maxCount, " steps.");
      const std::string place = concat(path, "[", list.children.size(), "]");
      const bool isList = kind == StepType::all && item.isArray();
      ORRERY_ASSIGN(SequenceStep step, isList ? readList(item, place, depth) : readStep(item, place, depth));
      list.children.push_back(std::move(step));
    }
    return list;
  }

 private:
  Result<SequenceStep> readStep(const Value& given, const std::string& path, int depth) {
    std::string known = "wait tween send until play all";
    for (const StepKind& kind : world_.extensions<const StepKind>()) {
      if (given.find(kind.key) != nullptr) return readCustom(kind, given, path, depth);
      known += concat(" ", kind.key);
    }
    if (given.find("say") != nullptr)
      ORRERY_TRY(world_.schema.checkInstalled("Dialogue", concat(path, ".say")));
    for (size_t i = 0; i < stepKeys.size(); ++i) {
      if (given.find(stepTypeNames[i]) == nullptr) continue;
      ORRERY_TRY(checkKeys(given, stepKeys[i], path));
      const std::string place = concat(path, ".", stepTypeNames[i]);
      const auto kind = static_cast<StepType>(i);
      if (kind == StepType::all) return readList(given["all"], place, depth + 1, kind);
      SequenceStep step{.kind = kind};
      ORRERY_TRY(readPlain(given, path, place, step));
      return step;
    }
    ORRERY_TRY(checkKeys(given, concat(known, " on to data loop"), path));
    return fail(Code::invalidValue, path, " must be a step, such as { wait: 1 } or { send: 'open' }, not ",
                given.describe(), ".");
  }

  /// `place` is the path of the key that gives the step its kind.
  Status readPlain(const Value& given, const std::string& path, const std::string& place,
                   SequenceStep& step) {
    const Value& value = given[stepTypeNames[static_cast<size_t>(step.kind)]];
    if (step.kind == StepType::wait) {
      ORRERY_ASSIGN(const Value wait, parseField(waitRules.with(&Field::name, {place}), value, {}));
      step.seconds = wait.number();
      return {};
    }
    const Node* target = &owner_;
    const std::string_view key = step.kind == StepType::send ? "to" : "on";
    if (const Value* named = given.find(key)) {
      ORRERY_ASSIGN(target, readTarget(*named, concat(path, ".", key)));
      step.target = target->id;
    }
    if (step.kind == StepType::tween) return readTween(value, place, *target, step);
    if (value.string().empty())
      return fail(Code::invalidValue, place, " must be text that is not empty, not ", value.describe(), ".");
    step.text = value.string();
    if (const Value* data = given.find("data")) step.data = *data;
    if (step.kind != StepType::play) return {};

    const Row* row = world_.row<Animation>(*target);
    if (row == nullptr)
      return fail(Code::missingComponent, place, ": ", world_.label(*target), " has no Animation.");
    if (Status status = checkClip(world_, *row, step.text); !status) return within(place, std::move(status));
    const Value* loop = given.find("loop");
    if (loop != nullptr && !loop->isBoolean())
      return fail(Code::invalidValue, path, ".loop must be true or false, not ", loop->describe(), ".");
    step.data = loop != nullptr ? Value::object({{"loop", *loop}}) : Value();
    return {};
  }

  Status readTween(const Value& options, const std::string& place, const Node& target, SequenceStep& step) {
    if (!options.isObject()) {
      return fail(Code::invalidValue, place,
                  " must be an object, such as { to: { rotation: 1 }, duration: 2 }, not ",
                  options.describe(), ".");
    }
    for (const std::string_view key : {"name", "realTime"}) {
      if (options.find(key) != nullptr)
        return fail(Code::unknownKey, place, " cannot have ", inQuotes(key), ". Give that to the sequence.");
    }
    auto tween = Timer::read(world_, target, options, nullptr);
    if (!tween) return within(place, tween.takeStatus());
    step.tween = std::make_shared<Timer>(std::move(*tween));
    return {};
  }

  Result<SequenceStep> readCustom(const StepKind& kind, const Value& given, const std::string& path,
                                  int depth) {
    ORRERY_ASSIGN(ParsedStep parsed, kind.parse(world_, given, path));
    SequenceStep step{
        .kind = StepType::custom, .text = std::string(kind.key), .data = std::move(parsed.data)};
    for (const Value* branch : parsed.branches) {
      SequenceStep& child = step.children.emplace_back();
      if (branch == nullptr || branch->isNull()) continue;
      ORRERY_ASSIGN(child, readList(*branch, concat(path, pathTo(given, branch).value_or("")), depth + 1));
    }
    return step;
  }

  Result<Node*> readTarget(const Value& given, const std::string& path) {
    if (given["$game"].boolean()) return &gameNode(world_);
    if (given.isString()) {
      auto node = findByName(given.string());
      if (!node) return within(path, node.takeStatus());
      return node;
    }
    if (Node* node = world_.find(given.referenced())) return node;
    if (given.referenced() != Id::none) return fail(Code::destroyed, path, " has been destroyed.");
    return fail(Code::invalidValue, path, " must be an entity or another owner of timers, or its name, not ",
                given.describe(), ".");
  }

  /// The nearest one, so that each instance of a definition finds its own children.
  Result<Node*> findByName(std::string_view name) {
    Node* node = owner_.is(NodeKind::entity) ? &owner_ : nullptr;
    for (; node != nullptr && !name.empty(); node = nextInTree(*node, owner_)) {
      if (node->alive() && world_.nodes.nameOf(*node) == name) return node;
    }
    Node* scene = owner_.is(NodeKind::scene) ? &owner_ : owner_.scene();
    if (scene == nullptr) scene = world_.service<Screens>().currentScene();
    for (const Node* ancestor : std::array<const Node*, 2>{scene, nullptr}) {
      for (const NodeKind kind :
           {NodeKind::entity, NodeKind::camera, NodeKind::layer, NodeKind::system, NodeKind::scene}) {
        if (Node* found = world_.findNamed(kind, name, ancestor)) return found;
      }
    }
    std::vector<std::string_view> names;
    if (scene != nullptr)
      forEachInTree(*scene, [&](const Node& each) { names.push_back(world_.nodes.nameOf(each)); });
    return fail(Code::unknownName, "Nothing is named ", inQuotes(name), ".", suggestion(name, names));
  }

  World& world_;
  Node& owner_;
  size_t count_ = 0;
};

}  // namespace

Result<SequenceStep> SequenceStep::read(World& world, Node& owner, const Value& steps) {
  return StepReader(world, owner).readList(steps, "steps", 0);
}

void SequenceStep::save(Value& list) const {
  Value& saved = list.push(Value::object({{"kind", stepTypeNames[static_cast<size_t>(kind)]}}));
  if (!text.empty()) saved.append("text", text);
  if (kind == Kind::wait) saved.append("seconds", seconds);
  if (target) saved.append("target", Value::reference(*target));
  if (data) saved.append("data", *data);
  if (tween != nullptr) saved.append("tween", tween->save());
  if (!children.empty()) saved.append("children", children.size());
  for (const SequenceStep& child : children) child.save(list);
}

Result<SequenceStep> SequenceStep::load(const World& world, std::span<const Value>& saved, int depth) {
  // Each level may be a step and a list within it.
  if (saved.empty() || depth > 2 * maxDepth + 1) return damaged({}, "A sequence");
  const Value& own = saved.front();
  saved = saved.subspan(1);
  const auto index = std::ranges::find(stepTypeNames, own["kind"].string()) - stepTypeNames.begin();
  const double count = own["children"].number();
  SequenceStep step{.kind = static_cast<Kind>(index),
                    .text = std::string(own["text"].string()),
                    .seconds = own["seconds"].number()};
  if (step.kind > Kind::custom || step.seconds < 0 || step.seconds > waitRules.max ||
      (count != 0 && step.kind < Kind::all))
    return damaged(own, "A sequence's step");
  if (const Value* node = own.find("target")) step.target = savedId(*node);
  if (const Value* given = own.find("data")) step.data = *given;
  if (step.kind == Kind::play || step.kind == Kind::custom) step.data = own["data"];
  if (step.kind == Kind::tween) {
    ORRERY_ASSIGN(Timer timer, Timer::load(world, own["tween"]));
    step.tween = std::make_shared<Timer>(std::move(timer));
  }
  bool isKnown = step.kind != Kind::custom;
  for (const StepKind& kind : world.extensions<const StepKind>()) isKnown = isKnown || kind.key == step.text;
  if (!isKnown) {
    return fail(Code::missingModule, "The save has a sequence with a ", inQuotes(step.text),
                " step, and none of this game's modules has such steps.");
  }
  while (static_cast<double>(step.children.size()) < count) {
    ORRERY_ASSIGN(SequenceStep child, load(world, saved, depth + 1));
    step.children.push_back(std::move(child));
  }
  return step;
}

double SequenceStep::length() const {
  if (kind == Kind::custom) return 0;
  double total = tween != nullptr ? tween->length() : seconds;
  for (const SequenceStep& child : children)
    total = kind == Kind::all ? std::max(total, child.length()) : total + child.length();
  return total;
}

bool SequenceStep::mayBlock() const {
  return kind == Kind::until || kind == Kind::play || kind == Kind::custom ||
         std::ranges::any_of(children, &SequenceStep::mayBlock);
}

}  // namespace orrery
