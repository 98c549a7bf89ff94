// Edits, and following the recipe's text.
#include "editor/document/document.hpp"

#include <utility>

#include "base/errors.hpp"
#include "esker/migrate.hpp"
#include "recipe/recipe_data.hpp"
#include "world/state.hpp"

namespace esker::editor {

Result<World> regenerate(const World& edited, const Recipe& recipe, const Host& host,
                         const std::optional<World>& supplier, const Progress& progress) {
    Host supplying = host;
    // A save's grids may exist nowhere else, and a file is too slow to read for each move of a slider.
    supplying.load_grid = [&](const std::string& path, const ImportSettings& settings) -> Result<Grid> {
        if (supplier) {
            for (const World* world : {&*supplier, &edited}) {
                if (const Grid* grid = grid_among(world->state().generator->grids, recipe, path, settings))
                    return *grid;
            }
        }
        if (!host.load_grid) return bad_input(path, ": this host reads no files");
        return host.load_grid(path, settings);
    };
    Result<World> world = edited.edits_hash() == 0
                              ? World::create(recipe, supplying)
                              : migrate(edited, recipe, supplying, {.keep_ground = false}, progress);
    if (world) world->state().host.load_grid = host.load_grid;  // The one above ends with this call.
    return world;
}

Document::Document(World first, Host host)
    : host_(std::move(host)),
      world_(std::move(first)),
      anchor_(world_),
      origin_(world_.recipe().data().path) {
    adopt(world_);
    saved_text_ = text_;
    saved_edits_ = world_.edits_hash();
}

void Document::adopt(const World& world) {
    anchor_ = world_ = world;
    tried_text_ = text_ = world.recipe().data().text;
    recipe_error_.clear();
    if (const Result<Recipe> written = Recipe::parse(text_))
        seed_ = {written->data().world.seed, world.info().seed};
}

void Document::update(double seconds) {
    if (seconds - last_poll_ >= poll_seconds) {
        last_poll_ = seconds;
        watch_file();
    }
    pump_edits();
    if (guest_) {
        guest_->update();
        return take_migrated_world();
    }
    pump_recipe();
    pump_autosave();
    if (!modified()) {
        autosave_due_.reset();
    } else if (!autosave_due_ || seconds >= *autosave_due_) {
        if (autosave_due_) start_autosave();
        autosave_due_ = seconds + autosave_seconds;
    }
}

void Document::finish() {
    if (in_stroke_) end_stroke();
    while (editing() || regenerating()) {
        editing_.wait();
        pump_edits();
        regenerating_.wait();
        pump_recipe();
    }
    if (!guest_) return;
    guest_->finish();
    take_migrated_world();
}

void Document::apply(std::vector<Edit> edits) {
    if (edits.empty()) return;
    queue([edits = std::move(edits)](World& world) mutable -> Status {
        for (Edit& edit : edits) {
            if (auto* object = std::get_if<AddObject>(&edit))
                object->position = world.ground(object->position).value_or(object->position);
        }
        ESKER_TRY(world.apply(edits));
        return {};
    });
}

void Document::begin_stroke() {
    if (std::exchange(in_stroke_, true)) return;
    queue([](World& world) -> Status {
        world.begin_stroke();
        return {};
    });
}

void Document::end_stroke() {
    if (!std::exchange(in_stroke_, false)) return;
    queue([](World& world) -> Status {
        world.end_stroke();
        return {};
    });
}

void Document::undo() {
    end_stroke();
    queue([this](World& world) -> Status {
        const Result<bool> done = world.undo();
        ESKER_TRY(done);
        log(host_, LogLevel::note,
            *done ? (guest_ ? "Asked the server to undo" : "Undone") : "There is nothing to undo");
        return {};
    });
}

void Document::redo() {
    end_stroke();
    queue([this](World& world) -> Status {
        const Result<bool> done = world.redo();
        ESKER_TRY(done);
        log(host_, LogLevel::note,
            *done ? (guest_ ? "Asked the server to redo" : "Redone") : "There is nothing to redo");
        return {};
    });
}

void Document::queue(Command command) {
    queued_.push_back(std::move(command));
    edited_meanwhile_ = true;
    pump_edits();
}

void Document::pump_edits() {
    if (const std::optional<Status> done = editing_.take(); done && !*done)
        log(host_, LogLevel::error, done->error().message);
    if (editing() || queued_.empty()) return;
    anchor_ = world_;
    editing_.start([world = world_, commands = std::exchange(queued_, {})](const Progress&) mutable {
        Status outcome;
        for (Command& command : commands) {
            if (Status status = command(world); !status) outcome = std::move(status);
        }
        return outcome;
    });
}

Result<Recipe> Document::parse_text(const std::string& text) const {
    Result<Recipe> recipe = Recipe::parse(text, origin_);
    if (recipe && recipe->data().world.seed == seed_.written) return recipe->with_seed(seed_.used);
    return recipe;
}

void Document::pump_recipe() {
    if (editing() || in_stroke_) return;
    if (const std::optional<Result<World>> made = regenerating_.take()) {
        if (edited_meanwhile_) {
            tried_text_ = world_.recipe().data().text;  // It lacks those edits, so it is made again.
        } else if (*made) {
            world_ = **made;
            recipe_error_.clear();
            reread_grids_ = false;
        } else {
            recipe_error_ = made->error().message;
        }
    }
    if (regenerating_.running() || text_ == tried_text_) return;
    tried_text_ = text_;
    if (text_ == anchor_.recipe().data().text) {
        world_ = anchor_;  // With its history.
        recipe_error_.clear();
        return;
    }
    const Result<Recipe> recipe = parse_text(text_);
    if (!recipe) {
        recipe_error_ = recipe.error().message;
        return;
    }
    edited_meanwhile_ = false;
    const std::optional<World> supplier = reread_grids_ ? std::nullopt : std::optional{world_};
    regenerating_.start(
        [edited = anchor_, recipe = *recipe, host = host_, supplier](const Progress& progress) {
            return regenerate(edited, recipe, host, supplier, progress);
        });
}

}  // namespace esker::editor
