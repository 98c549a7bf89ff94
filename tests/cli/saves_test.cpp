#include "cli/commands.hpp"
#include "esker/store.hpp"
#include "support/checks.hpp"
#include "support/postgres.hpp"

namespace esker::test {
namespace {

class SaveCommands : public Commands {
protected:
    /// s.esker is level at 10 m, with a hill of 5 m at the origin.
    SaveCommands() {
        folder.write("low.toml", "world.size = 64\nheight = [{ step = 'constant', value = 10 }]");
        folder.write("high.toml", "world.size = 64\nheight = [{ step = 'constant', value = 100 }]");
        output_of("convert low.toml -o s.esker");
        Save save = must(Save::open(folder / "s.esker"));
        must(save.world().apply(Raise{{0, 0}, 4, 5}));
        must(save.save());
    }

    double top_of(const std::string& name) {
        return json::parse(output_of("query " + name + " 0,0 --json"))[0]["height"];
    }
};

#ifdef ESKER_WITH_POSTGRES
TEST_F(SaveCommands, AWorldGoesToADatabaseAndBack) {
    if (Postgres::programs().empty()) GTEST_SKIP() << "PostgreSQL is not installed";
    const Postgres postgres;
    const std::string from = " --database '" + postgres.url() + "'";
    const std::string to = " --to-database '" + postgres.url() + "'";
    output_of("convert s.esker -o isle" + to);
    EXPECT_EQ(run("convert low.toml -o isle" + to), 1);
    EXPECT_THAT(err, HasSubstr("--force"));
    EXPECT_EQ(top_of("saves/isle.esker" + from), 15);
    EXPECT_EQ(run("hash isle --seed 2" + from), 1);
    EXPECT_EQ(run("info s.esker" + from), 1);
    EXPECT_THAT(err, HasSubstr("no such world; choose from isle"));

    output_of("convert high.toml -o isle.v2 --force" + to);
    EXPECT_EQ(top_of("isle" + from), 15) << "a dot is a part of a name";
    EXPECT_EQ(top_of("isle.v2.esker" + from), top_of("isle.v2" + from));

    output_of("convert isle -o back.esker" + from);
    EXPECT_EQ(output_of("info back.esker --json"), output_of("info s.esker --json"));
    output_of("migrate isle --recipe high.toml" + from);
    EXPECT_EQ(top_of("isle" + from), 105);
    EXPECT_THAT(output_of("check isle" + from), HasSubstr("sound"));
    postgres.sql("UPDATE chunk_modifications SET modified_by = 'somebody else'");
    EXPECT_EQ(run("check isle" + from), 1);
}
#endif

TEST_F(SaveCommands, ASaveIsAWorldAlsoBesideItsWriter) {
    const Save writer = must(Save::open(folder / "s.esker"));
    EXPECT_EQ(top_of("s.esker"), 15);
    const json edits = json::parse(output_of("info s.esker --json"))["edits"];
    EXPECT_EQ(edits["pages"], 4);
    EXPECT_EQ(std::stoull(edits["hash"].get<std::string>(), nullptr, 16), writer.world().edits_hash());
    EXPECT_THAT(output_of("info s.esker"), HasSubstr("4 pages"));
    EXPECT_THAT(output_of("info low.toml"), HasSubstr("Edits    none"));
    output_of("bake s.esker -o b");
    EXPECT_EQ(read_manifest(folder / "b")["max_height"], 15);
    EXPECT_EQ(run("hash s.esker --seed 2"), 1);
    EXPECT_EQ(run("migrate s.esker --recipe high.toml"), 1);
    EXPECT_EQ(run("convert low.toml -o s.esker --force"), 1);
    EXPECT_EQ(top_of("s.esker"), 15);
}

TEST_F(SaveCommands, ConvertSavesAnyWorldAndSparesASave) {
    for (const std::string name : {"w.toml --seed 5", "s.esker", "g.asc"}) {
        const std::string hash = output_of("hash " + name);
        output_of("convert " + name + " -o new/copy.esker --force");
        if (name == "g.asc") remove(grid);
        EXPECT_EQ(output_of("hash new/copy.esker"), hash) << name;
    }
    EXPECT_EQ(run("convert low.toml -o s.esker"), 1);
    EXPECT_THAT(err, HasSubstr("--force"));
    EXPECT_EQ(top_of("s.esker"), 15);
}

TEST_F(SaveCommands, MigrateIsWholeOrNotAtAll) {
    const std::string bytes = read_file(folder / "s.esker");
    EXPECT_EQ(run("migrate s.esker --recipe w.toml"), 1);
    EXPECT_THAT(err, HasSubstr("spacing"));
    EXPECT_EQ(run("migrate low.toml --recipe high.toml"), 1);
    EXPECT_EQ(run("migrate s.esker --recipe high.toml -o high.toml"), 2);
    output_of("migrate s.esker --recipe high.toml --pin -o pinned.esker");
    EXPECT_EQ(top_of("pinned.esker"), 15);
    EXPECT_EQ(run("migrate s.esker --recipe high.toml -o pinned.esker"), 1);
    EXPECT_TRUE(read_file(folder / "s.esker") == bytes);
    output_of("migrate s.esker --recipe high.toml");
    EXPECT_EQ(top_of("s.esker"), 105);
    EXPECT_THAT(output_of("check s.esker"), HasSubstr("sound"));
}

TEST_F(SaveCommands, RecipePrintsWhatTheSaveWasMadeFrom) {
    EXPECT_EQ(output_of("recipe s.esker"), read_file(folder / "low.toml"));
    EXPECT_EQ(run("recipe g.asc"), 1);
    EXPECT_THAT(err, HasSubstr("no recipe"));
}

TEST_F(SaveCommands, NewTakesASeed) {
    EXPECT_THAT(output_of("new alpine --seed -5"), HasSubstr("\nseed = -5  # another seed"));
}

TEST_F(SaveCommands, AHeightFileIsKnownByItsStartUnderAnyName) {
    output_of("convert g.asc -o g.tif");
    folder.write("g.dem", read_file(folder / "g.tif"));
    EXPECT_EQ(output_of("hash g.dem"), output_of("hash g.tif"));
}

TEST_F(SaveCommands, ThePrintedRecipeHasTheSavesSeed) {
    folder.write("seeded.toml", "[world]\nseed=3 # Mine.\nsize = 8");
    output_of("convert seeded.toml --seed -5 -o seeded.esker");
    EXPECT_EQ(output_of("recipe seeded.esker"), "[world]\nseed=-5 # Mine.\nsize = 8");
}

TEST_F(SaveCommands, MigrateTakesAGridThatIsGoneFromTheSave) {
    folder.write("dem.toml", "[[height]]\nstep = 'file'\npath = 'g.asc'\n");
    output_of("convert dem.toml -o dem.esker");
    const double before = top_of("dem.esker");
    folder.write("new.toml", output_of("recipe dem.esker") + "offset = 100");
    folder.write("g.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n0 0 0\n0 0 0\n");
    output_of("migrate dem.esker --recipe new.toml -o fresh.esker");
    EXPECT_EQ(top_of("fresh.esker"), 100) << "a file that is there is read";

    remove(grid);
    output_of("migrate dem.esker --recipe new.toml");
    EXPECT_THAT(err, HasSubstr("the old world's copy"));
    EXPECT_EQ(top_of("dem.esker"), before + 100);
    folder.write("new.toml", output_of("recipe dem.esker") + "\nflip = true");
    EXPECT_EQ(run("migrate dem.esker --recipe new.toml"), 1);
}

TEST_F(SaveCommands, TheRecipeOfAConvertedFileTakesMoreSteps) {
    output_of("convert g.asc -o dem.esker");
    const double before = top_of("dem.esker");
    folder.write("new.toml", output_of("recipe dem.esker") + "[[height]]\nstep = 'constant'\nvalue = 100\n");
    output_of("migrate dem.esker --recipe new.toml");
    EXPECT_EQ(err, "");
    EXPECT_EQ(top_of("dem.esker"), before + 100);
}

TEST_F(SaveCommands, CheckFindsDamage) {
    std::string bytes = read_file(folder / "s.esker");
    folder.write("cut.esker", bytes.substr(0, bytes.size() / 2));
    folder.write("bent.esker", bytes.replace(bytes.find("value = 10"), 10, "value = 11"));
    for (const std::string name : {"cut.esker", "bent.esker", "missing.esker"}) {
        EXPECT_EQ(run("check " + name), 1);
        EXPECT_THAT(err, HasSubstr(name));
    }
}

#ifdef ESKER_WITH_NAV
TEST_F(SaveCommands, CheckShowsWalkableRock) {
    {
        Save save = must(Save::open(folder / "s.esker"));
        must(save.world().apply(Paint{{-20, -10}, 0, 2, 1, BrushBox{{10, 10}}}));
        must(save.save());
    }
    const json found = json::parse(output_of("check s.esker --json -o maps/walk.png --area -32,-32,-8,0"));
    EXPECT_EQ(found["save"]["sound"], true);
    EXPECT_NEAR(found["walkable_rock"]["square_metres"].get<double>(), 120, 25);
    EXPECT_EQ(found["unmarked_steep"]["square_metres"], 0);
    const Picture picture = read_picture(folder / "maps/walk.png");
    EXPECT_EQ(picture.width, 24);
    EXPECT_GT(picture.at(12, 22, 0), picture.at(12, 22, 1) + 100);
    EXPECT_EQ(run("check s.esker --max-slope -3"), 1);
}
#endif

#ifdef ESKER_WITH_LUA
TEST_F(SaveCommands, AScriptOwnsItsWorldAndSavesWhenItSaysSo) {
    const std::string dig = "terrain.lower(Vec(0, 0, 0), 4, 2) print(math.floor(terrain.height(0, 0)))";
    folder.write("dig.lua", dig);
    EXPECT_EQ(output_of("run dig.lua --world low.toml"), "8\n");
    EXPECT_EQ(output_of("run dig.lua --world s.esker"), "13\n");
    EXPECT_THAT(err, HasSubstr("terrain.save()"));
    EXPECT_EQ(top_of("s.esker"), 15);
    folder.write("dig.lua", dig + " assert(terrain.save())");
    output_of("run dig.lua --world s.esker");
    EXPECT_EQ(err, "");
    EXPECT_EQ(top_of("s.esker"), 13);
    folder.write("loop.lua", "while true do end");
    EXPECT_EQ(run("run loop.lua --instructions 100000"), 1);
    EXPECT_THAT(err, HasSubstr("instructions"));
}
#endif

}  // namespace
}  // namespace esker::test
