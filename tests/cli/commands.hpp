#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "support/baked.hpp"

namespace esker::test {

using nlohmann::json;
using testing::HasSubstr;

class Commands : public testing::Test {
protected:
    /// Runs the program in a scratch folder, and gives its exit code.
    int run(const std::string& arguments, const std::string& input = "",
            const std::string& environment = "") {
        folder.write("in", input);
        const int status = std::system(("cd '" + folder.path().string() + "' && " + environment +
                                        " '" ESKER_PROGRAM "' " + arguments + " <in >out 2>err")
                                           .c_str());
        out = read_file(folder / "out");
        err = read_file(folder / "err");
        return WEXITSTATUS(status);
    }

    std::string output_of(const std::string& arguments, const std::string& input = "") {
        EXPECT_EQ(run(arguments, input), 0) << arguments << ": " << err;
        return out;
    }

    TempFolder folder;
    std::string out, err;
    std::filesystem::path world =
        folder.write("w.toml", "world = { size = 64, spacing = 2 }\nheight = [{ frequency = 0.02 }]");
    std::filesystem::path grid =
        folder.write("g.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2 3\n4 5 6\n");
};

}  // namespace esker::test
