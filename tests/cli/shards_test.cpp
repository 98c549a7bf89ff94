#include "commands.hpp"
#include "support/folders.hpp"

namespace esker::test {
namespace {

using Shards = Commands;

TEST_F(Shards, ComeFromTheOptionOrElseTheRank) {
    const std::pair<const char*, const char*> cases[] = {
        {"OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=4 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2",
         "Shard 1/4 wrote 1 of 4"},
        {"PMI_RANK=1 PMI_SIZE=2", "Still missing: 2"},
        {"SLURM_PROCID=3 SLURM_STEP_NUM_TASKS=4", "Shard 3/4"},
        {"SLURM_PROCID=0 SLURM_NTASKS=4", "Wrote 4 of 4"},  // A batch script.
        {"SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_COUNT=4", "Wrote 4 of 4"}};
    for (const auto& [environment, said] : cases) {
        remove_all(folder / "a");
        EXPECT_EQ(run("bake w.toml -o a --tile 16", "", environment), 0) << err;
        EXPECT_THAT(out, HasSubstr(said));
    }
    EXPECT_EQ(run("bake w.toml -o a --tile 16 --shard 0/1", "", "PMI_RANK=1 PMI_SIZE=2"), 0);
    EXPECT_THAT(out, HasSubstr("kept 4"));
    EXPECT_EQ(run("bake w.toml -o b", "", "PMI_RANK=2 PMI_SIZE=2"), 1);
    EXPECT_THAT(err, HasSubstr("PMI_RANK is \"2\""));
    output_of("bake w.toml -o b --shard 1/2");
    EXPECT_THAT(err, HasSubstr("tiles of 1024 cells"));
}

TEST_F(Shards, BadOptionsAreBadUsage) {
    for (const std::string option : {"--shard 4/4", "--shard=-1/4", "--shard 0/0", "--shard 2",
                                     "--shard 1/2/3", "--tile 0", "--height-range 5,1"}) {
        EXPECT_EQ(run("bake w.toml -o a " + option), 2) << option;
        EXPECT_THAT(err, HasSubstr(option.substr(0, 6)));
    }
    output_of("bake w.toml -o a --tile 16");
    EXPECT_EQ(run("bake a/height_x0_y0.r32 -o a --tile 8"), 1);
    EXPECT_THAT(err, HasSubstr("which it reads"));
}

TEST_F(Shards, FourRanksOfOpenMpiWriteTheBytesOfOneProcessAlsoAfterAKill) {
    if (std::system("command -v mpirun.openmpi >/dev/null") != 0) GTEST_SKIP() << "Open MPI is not installed";
    const std::string mpirun =
        "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none -H localhost:4 -n 4 "
        "--mca oob_tcp_if_include lo --mca plm isolated --mca odls_base_sigkill_timeout 0";
    const std::string bake = "bake w.toml --area -256,-256,256,256 --tile 64 --threads 1 -o ";
    folder.write("w.toml", "height = [{ frequency = 0.02 }]\nscatter = [{ name = 'oak', density = 0.2 }]");
    // Rank 2 starts with the tile x0_y4, and is killed once that appears.
    folder.write("kill.sh", R"([ "$OMPI_COMM_WORLD_RANK" = 2 ] || exec "$@"
"$@" &
until [ -e killed/height_x0_y4.r32 ] || ! kill -0 $!; do :; done
kill -KILL $!
wait $!
)");
    output_of(bake + "one");
    EXPECT_EQ(run(bake + "four", "", mpirun), 0) << err;
    EXPECT_THAT(out, HasSubstr("Shard 3/4 wrote 16 of 64 tiles"));
    EXPECT_EQ(listing_of(folder / "four"), listing_of(folder / "one"));

    if (run(bake + "killed", "", mpirun + " sh kill.sh") == 0) GTEST_SKIP() << "the kill came too late";
    EXPECT_EQ(run(bake + "killed", "", mpirun), 0) << err;
    EXPECT_EQ(listing_of(folder / "killed"), listing_of(folder / "one"));
}

}  // namespace
}  // namespace esker::test
