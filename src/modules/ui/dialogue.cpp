#include "modules/ui/dialogue.h"

#include "core/engine/session.h"
#include "core/schema/options.h"
#include "modules/ui/short_form.h"
#include "modules/ui/widgets.h"

namespace orrery::ui {
namespace {

constexpr double usualTyping = 45;
/// More answers than this may not fit the screen.
constexpr size_t fewAnswers = 4;

constexpr Field spoken{.type = FieldType::string, .check = checkMarkup};
constexpr std::array answerKeys{requiredKey("text", spoken, "", "")};
constexpr OptionsType answerType{.name = "", .fields = answerKeys, .ignored = "then"};
constexpr std::array sayKeys{
    requiredKey("say", spoken, "", ""),
    optionalKey("speaker", spoken, "", ""),
    Field{.name = "portrait", .type = FieldType::asset},
    Field{.name = "frame", .type = FieldType::integer, .min = 0},
    Field{.name = "columns", .type = FieldType::integer, .min = 1, .max = 16384},
    Field{.name = "rows", .type = FieldType::integer, .min = 1, .max = 16384},
    Field{.name = "values", .type = FieldType::json, .check = checkValues},
    Field{.name = "typing", .min = 0},
    Field{.name = "style", .type = FieldType::string},
    Field{.name = "anchor", .type = FieldType::enumeration, .options = "bottom\ntop\ncenter"},
    Field{.name = "choices", .type = FieldType::list, .grammar = &answerType}};
constexpr OptionsType sayType{.name = "", .fields = sayKeys};

Value shortFormOf(const Value& say) {
  const auto line = [&](const char* kind, const Value& text) {
    Value box = Value::object({{"markup", text}, {"values", say["values"]}});
    if (kind != nullptr) box.append(kind, "");
    return box;
  };
  Value lines = Value::array();
  if (!say["speaker"].isNull()) lines.push(line(nullptr, say["speaker"])).append("style", "speaker");
  lines.push(line(nullptr, say["say"]))
      .append("typing", say["typing"].isNull() ? Value(usualTyping) : say["typing"]);
  Value& answers = say["choices"].items().size() > fewAnswers
                       ? lines.push(Value::object()).append("scroll", Value::array())
                       : lines;
  int index = 0;
  for (const Value& choice : say["choices"].items()) {
    Value& button = answers.push(line("button", choice["text"]));
    button.append("value", index++);
    button.append("style", "answer");
  }
  Value parts = Value::array();
  if (!say["portrait"].isNull()) {
    Value& portrait = parts.push(
        Value::object({{"image", say["portrait"]}, {"style", "portrait"}, {"alignSelf", "start"}}));
    for (const char* key : {"frame", "columns", "rows"}) {
      if (!say[key].isNull()) portrait.append(key, say[key]);
    }
  }
  parts.push(Value::object({{"column", lines}, {"grow", 1}, {"style", "list"}}));
  return Value::object({{"dialog", parts},
                        {"name", "dialogue"},
                        {"style", concat("dialogue ", say["style"].string())},
                        {"direction", "row"},
                        {"anchor", say["anchor"].isNull() ? Value("bottom") : say["anchor"]},
                        {"width", "96%"},
                        {"margin", Value::array({4, 0})},
                        {"closable", false},
                        {"destroys", false},
                        {"backdrop", false},
                        {"passes", Value::array({"pause", "skip"})}});
}

Status showStep(Engine& engine, const OpenStep& step) {
  const AssetWatch watch;
  ORRERY_ASSIGN(const BoxPlan plan, BoxPlan::read(engine, shortFormOf(*step.data), "a say step"));
  ORRERY_ASSIGN(Node * box, plan.build(engine, nullptr));
  engine.world.add(*box, Dialogue{step.order});
  return {};
}

}  // namespace

Result<ParsedStep> parseSay(World& world, const Value& step, const std::string& path) {
  ORRERY_ASSIGN(Value data, parseOptions(sayType, step, path));
  world.schema.assetPaths.mention(data["portrait"].string(), {});
  ParsedStep parsed{std::move(data), {}};
  for (const Value& choice : step["choices"].items()) parsed.branches.push_back(&choice["then"]);
  return parsed;
}

void updateDialogue(Engine& engine) {
  World& world = engine.world;
  const std::vector<OpenStep> steps = openSteps(world, "say");
  const auto next = std::ranges::find(steps, true, &OpenStep::isRunning);
  bool isShown = next == steps.end();
  world.pool<Dialogue>().forEach([&](const Row& row) {
    if (!row.owner->alive()) return;
    const auto step = std::ranges::find(steps, row.as<Dialogue>().order, &OpenStep::order);
    isShown |= step == next;
    if (step != steps.end()) return world.setActive(*row.owner, step == next);
    world.destroy(*row.owner);
    engine.schedule.noteSwitch();
  });
  if (isShown) return;
  world.report(*next->owner, showStep(engine, *next));
  engine.schedule.noteSwitch();
}

void answerDialogue(World& world, const Node& box, const Value& choice) {
  const std::vector<OpenStep> steps = openSteps(world, "say");
  const auto step = std::ranges::find(steps, world.get<Dialogue>(box)->order, &OpenStep::order);
  if (step == steps.end()) return;
  const auto count = static_cast<double>((*step->data)["choices"].items().size());
  if (count == 0) return finishStep(world, *step, std::nullopt);
  if (choice.isNumber() && choice.number() >= 0 && choice.number() < count)
    finishStep(world, *step, static_cast<size_t>(choice.number()));
}

}  // namespace orrery::ui
