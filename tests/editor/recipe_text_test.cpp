#include "editor/recipe/recipe_text.hpp"

#include <gmock/gmock.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <random>
#include <set>

#include "editor/recipe/additions.hpp"
#include "editor/recipe/recipe_panel.hpp"
#include "editor/recipe/toml_literal.hpp"
#include "esker/world.hpp"
#include "generate/steps/height_step.hpp"

namespace esker::editor {
namespace {

using testing::HasSubstr;

std::string edited(const Result<std::string>& text) {
    return text ? *text : "refused: " + text.error().message;
}

/// A valid recipe in every spelling that TOML has.
constexpr std::string_view awkward = R"(# c1 Höhe ⛰
world.seed=7 # c2
world . "size" = [ 900.0,   # c3
  # c4 [[height]]
  800 ,]
detail = [{name="草",color='#102030'},{ name = """a"b""", circle.radius = 4, circle.centre=[1,2] }]  # c5

# c6
[[ height ]]   # c7 "
	step = 'curve'
	points = [
	  # c8
	  [0, 0],  # c9
	  [1_0, 5e0] # c10
	  , [20, 30],
	  [40, 50]  # c11
	]
# c12

[[layer]]
name = "é#😀" # c13
  [height.mask.noise]  # c14
  range = [-inf, +0.5]

# c15

[[height]]
step = "biomes"
[[biome]]
name = "x"
[[biome.layer]] # c16
name = "p"
# c17
[[biome.layer]]
name = "q"
material = { name = "ü", tags = ["ß", # c18
  "y"], friction = 1 }
[[biome]]
name = "y"
scatter = [
    { name = "a", trunk = {} },  # c19
    { name = "b" }
]
[scatter]
name = "lone" # c20)";

std::vector<std::string> spellings() {
    std::vector<std::string> all{std::string{awkward}, in_style_of("\xEF\xBB\xBF\r\n", awkward),
                                 in_style_of("\r", awkward) + "\r\x1A",
                                 "height.step\xC2\xA0= 'noise' # c1\nlayer = { name = 'a' }\n"};
    for (const Preset& preset : presets()) all.emplace_back(preset.text);
    return all;
}

std::multiset<std::string> comments_in(const std::string& text) {
    std::multiset<std::string> found;
    for (std::size_t at = text.find("# "); at != std::string::npos; at = text.find("# ", at)) {
        const std::size_t end = text.find_first_of("\r\n\x1A", at);
        found.insert(text.substr(at, end - at));
        at = end;
    }
    return found;
}

void list_places(Value& value, const KeyPath& path, std::vector<std::pair<KeyPath, Value*>>& places) {
    if (value.kind == Value::Kind::list || value.kind == Value::Kind::table)
        places.emplace_back(path, &value);
    for (std::size_t i = 0; i < value.items.size(); ++i)
        list_places(value.items[i], value.kind == Value::Kind::list ? path / i : path / value.items[i].key,
                    places);
}

enum class Comments { same, more, fewer };

/// Makes one edit to the text, and the same one to the plain tree `model`.
std::pair<Result<std::string>, Comments> random_edit(const std::string& text, Value& model,
                                                     std::mt19937& random) {
    std::vector<std::pair<KeyPath, Value*>> places;
    list_places(model, {}, places);
    const auto [path, place] = places[random() % places.size()];
    std::vector<Value>& items = place->items;
    const Value values[] = {real_value(0.000125),    integer_value(-3),
                            text_value("é \"#\\\n"), pair_value(1, limits::infinity),
                            flag_value(true),        Value{.items = {keyed("a,{#\"b", pair_value(2, 3))}}};
    const Value& value = values[random() % std::size(values)];
    const std::size_t index = items.empty() ? 0 : random() % items.size();
    const auto action = items.empty() ? 0 : random() % 4;
    if (place->kind == Value::Kind::table) {
        const std::string key = action < 2 ? concat("k", random()) : items[index].key;
        if (action >= 2) items.erase(items.begin() + index);
        if (action == 3) return {remove_key(text, path / key), Comments::same};
        items.push_back(keyed(key, value));
        return {set_value(text, path / key, value), Comments::same};
    }
    if (action == 0) {
        items.push_back(values[5]);
        return {append_item(text, path, values[5]), Comments::same};
    }
    const Value item = items[index];
    if (action == 1 || items.size() == 1) {
        items.insert(items.begin() + index, item);
        return {duplicate_item(text, path, index), Comments::more};
    }
    items.erase(items.begin() + index);
    if (action == 2) return {remove_item(text, path, index), Comments::fewer};
    const std::size_t to = random() % (items.size() + 1);
    items.insert(items.begin() + to, item);
    return {move_item(text, path, index, to), Comments::same};
}

TEST(RecipeText, RandomEditsMatchAPlainTreeAndKeepComments) {
    std::mt19937 random{6};
    for (const std::string& original : spellings()) {
        ASSERT_EQ(Settings::of(original).error, "");
        for (int round = 0; round < 6; ++round) {
            std::string text = original;
            for (int edit = 0; edit < 6; ++edit) {
                Value model = *parse_toml(text);
                const auto [next, change] = random_edit(text, model, random);
                SCOPED_TRACE(
                    concat(text, "\n=== became ===\n", edited(next), "\n=== for ===\n", toml_literal(model)));
                ASSERT_TRUE(next);
                ASSERT_TRUE(same_value(*parse_toml(*next), model));
                const auto before = comments_in(text);
                const auto after = comments_in(*next);
                if (change != Comments::fewer) ASSERT_TRUE(std::ranges::includes(after, before));
                if (change != Comments::more) ASSERT_TRUE(std::ranges::includes(before, after));
                ASSERT_EQ(*next,
                          in_style_of(original, *plain_text(*next)) + (text.ends_with('\x1A') ? "\x1A" : ""));
                text = *next;
            }
        }
    }
}

TEST(RecipeText, OnlyTheChangedValueChanges) {
    for (const std::string& text : {std::string{awkward}, in_style_of("\xEF\xBB\xBF\r\n", awkward)}) {
        const auto with = [&text](std::string_view old, std::string_view fresh) {
            return std::string{text}.replace(text.find(old), old.size(), fresh);
        };
        EXPECT_EQ(edited(set_value(text, {"world", "size"}, pair_value(950, 800))), with("900.0", "950.0"));
        EXPECT_EQ(edited(set_value(text, {"detail", 1U, "circle", "radius"}, real_value(2.5e-5))),
                  with("radius = 4", "radius = 0.000025"));
        EXPECT_EQ(edited(remove_key(text, {"detail", 0U, "color"})), with(",color='#102030'", ""));
        EXPECT_EQ(edited(set_value(text, {"biome", 1U, "scatter", 0U, "trunk", "height"}, real_value(2))),
                  with("{}", "{ height = 2 }"));
    }
}

TEST(RecipeText, ATableTakesItsCommentsAlong) {
    const std::string head = "# File.\n\n";
    const std::string a = "# A.\n[[height]]  # a\nvalue = 1\n[height.mask]\nedge = 2\n";
    const std::string b = "[[height]]\n# B.\nvalue = 3\n";
    const std::string tail = "\n# Layers.\n\n[[layer]]\n";
    const std::string text = head + a + "\n" + b + tail;
    EXPECT_EQ(edited(move_item(text, {"height"}, 0, 1)), head + b + "\n" + a + tail);
    EXPECT_EQ(edited(remove_item(text, {"height"}, 0)), head + b + tail);
    EXPECT_EQ(edited(duplicate_item(text, {"height"}, 0)), head + a + "\n" + a + "\n" + b + tail);
    EXPECT_EQ(edited(append_item(text, {"height"}, {})), head + a + "\n" + b + "\n[[height]]\n" + tail);
    EXPECT_EQ(edited(set_value(text, {"world", "seed"}, integer_value(5))),
              head + "[world]\nseed = 5\n\n" + a + "\n" + b + tail);
    EXPECT_THAT(edited(remove_item(text, {"height"}, 2)), HasSubstr("no item 3"));
    EXPECT_THAT(edited(set_value("a = ", {"a"}, {})), HasSubstr("line 1"));
}

TEST(RecipeText, OtherEncodingsAndShorthands) {
    EXPECT_EQ(edited(set_value("a = 1 # H\xF6he\n", {"a"}, integer_value(2))), "a = 2 # H\xF6he\n");
    EXPECT_EQ(edited(set_value("a = 1 # H\xF6he\n", {"a"}, text_value("é"))), "a = \"é\" # Höhe\n");
    EXPECT_EQ(edited(set_value({"\xFF\xFEx\0=\0001\0\r\0\n\0", 12}, {"x"}, integer_value(2))), "x=2\r\n");
    EXPECT_EQ(edited(append_item("[layer] # c\n", {"layer"}, {})), "[[layer]] # c\n\n[[layer]]\n");
    EXPECT_EQ(
        edited(change_setting("[layer]\nmaterial = 'ice'", {"layer", "material", "bounce"}, real_value(1))),
        "[layer]\nmaterial = { name = \"ice\", bounce = 1 }");
}

/// A biome's layers and scatter rules are also in the recipe's own lists, once it is read.
std::uint64_t hash_without_biomes(const std::string& text) {
    const auto data = std::make_shared<Recipe::Data>(Recipe::parse(text)->data());
    data->biomes.clear();
    return Recipe{data}.hash();
}

TEST(RecipeSettings, AFirstTableKeepsTheBuiltInOnes) {
    std::vector<std::string> texts{"", "[[height]]\nstep = 'biomes'\n",
                                   "[[height]]\nstep = 'biomes'\n[[biome]]\nname = 'mountain'\n"};
    for (const std::string& text : texts) {
        const Settings settings = Settings::of(text);
        for (const char* key : {"layer", "scatter", "biome"}) {
            const Setting& list = *settings.top.find(key);
            if (list.names.empty() || !list.items.empty()) continue;
            SCOPED_TRACE(text + key);
            const Settings after = Settings::of(edited(add_table(text, list)));
            ASSERT_EQ(after.error, "");
            std::vector<std::string> names = after.top.find(key)->names;
            EXPECT_EQ(std::erase_if(names, [key](const std::string& name) { return name.starts_with(key); }),
                      1);
            EXPECT_EQ(names, list.names);
            if (text == texts.back()) continue;  // A written biome repeats its rules, to no effect.
            EXPECT_EQ(hash_without_biomes(edited(write_out_defaults(text, list))), hash_without_biomes(text));
        }
    }
}

TEST(RecipeSettings, EveryStepCanBeAddedAndEverySettingWritten) {
    for (const StepKind& kind : step_kinds()) {
        const std::string text = edited(add_table("", *Settings::of("").top.find("height"), kind.name));
        const Settings settings = Settings::of(text);
        EXPECT_EQ(settings.error.empty(), kind.name != "file") << text << settings.error;
        if (kind.name == "road" || kind.name == "pad")
            EXPECT_TRUE(World::create(*Recipe::parse(text))) << text;
        for (const Setting& setting : settings.top.find("height")->items.at(0).items) {
            const Value value = setting.value.value_or(starting_value(setting, settings.top));
            const Settings after = Settings::of(edited(change_setting(text, setting.path, value)));
            const Setting& written = *after.top.find("height")->items.at(0).find(setting.name);
            EXPECT_TRUE(written.written && written.type == setting.type) << kind.name << " " << setting.name;
        }
    }
}

TEST(RecipeSettings, ARangeOutOfOrderKeepsItsWidget) {
    const Settings settings = Settings::of("[[layer]]\nslope = [12, 4]\nweight = 'x'\ncolour = [255, 0, 16]");
    EXPECT_THAT(settings.error, testing::StartsWith("line 2"));
    const Setting& layer = settings.top.find("layer")->items.at(0);
    EXPECT_EQ(layer.find("slope")->type, Setting::Type::range);
    EXPECT_EQ(layer.find("weight")->type, Setting::Type::stray);
    EXPECT_EQ(layer.find("color")->value.value_or(Value{}).text, "#ff0010");
}

/// The panel in an ImGui context that has no window and draws nothing.
class PanelDriver : public testing::Test {
protected:
    PanelDriver() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {400, 1200};
        ImGui::GetIO().Fonts->Build();
    }
    ~PanelDriver() override { ImGui::DestroyContext(); }

    RecipePanel::Outcome frame(float x, float y, bool down) {
        ImGui::GetIO().MousePos = {x, y};
        ImGui::GetIO().MouseDown[0] = down;
        ImGui::GetIO().DeltaTime = 0.5;  // Too slow for a double click.
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoTitleBar);
        const RecipePanel::Outcome outcome = panel.draw();
        ImGui::End();
        ImGui::Render();
        return outcome;
    }

    void click(float x, float y) {
        for (const bool down : {false, true, false, false}) frame(x, y, down);
    }

    /// The height of the first widget at `x` that the mouse finds and that `act` succeeds on.
    template <class Act>
    float find_row(float x, Act act) {
        ImGuiID last = 0;
        for (float y = 80; y < 1000; y += 6) {
            frame(x, y, false);
            const ImGuiID id = ImGui::GetCurrentContext()->HoveredId;
            if (std::exchange(last, id) != id && id != 0 && act(y)) return y;
        }
        return 0;
    }

    RecipePanel panel;
};

TEST_F(PanelDriver, DraggingChangesOneNumberAndIsOneUndoStep) {
    const std::string text = "[world]\r\nseed = 5\r\nspacing = 4.0  # 100%s ##m\r\n";
    panel.set_text(text);
    int widgets = 0;
    const float y = find_row(250, [&](float) { return ++widgets == 2; });
    frame(250, y, true);
    for (float x = 260; x <= 300; x += 10) {
        const RecipePanel::Outcome outcome = frame(x, y, true);
        EXPECT_TRUE(outcome.changed && outcome.dragging);
    }
    EXPECT_FALSE(frame(300, y, false).dragging);
    // Five moves of a tenth each: 4 * 1.1^5, to three digits.
    EXPECT_EQ(panel.text(), "[world]\r\nseed = 5\r\nspacing = 6.44  # 100%s ##m\r\n");
    click(20, 16);
    EXPECT_EQ(panel.text(), text);
}

TEST_F(PanelDriver, AnInvalidRecipeCanBeMended) {
    panel.set_text("[world]\n\"%s%n##\" = 1\n");
    const float y = find_row(382, [&](float row) {
        click(382, row);
        return Recipe::parse(panel.text()).ok();
    });
    EXPECT_GT(y, 0);
    EXPECT_EQ(panel.text(), "[world]\n");
    panel.set_text("not toml %s");
    EXPECT_FALSE(frame(0, 0, false).changed);
}

}  // namespace
}  // namespace esker::editor
