#include "base/maths.hpp"

#include <gtest/gtest.h>

namespace esker {
namespace {

TEST(Maths, AgreesWithTheCLibrary) {
    for (int i = -2000; i <= 2000; ++i) {
        const double degrees = i * 0.37;
        EXPECT_NEAR(sine_of_degrees(degrees), std::sin(degrees * pi / 180), 1e-13);
        const float gradient = std::pow(1.005F, i);
        EXPECT_NEAR(gradient_degrees(gradient), std::atan(double{gradient}) * 180 / pi, 2e-5);
    }
    EXPECT_EQ(cosine_of_degrees(90), 0);
    EXPECT_EQ(gradient_degrees(1), 45);
}

}  // namespace
}  // namespace esker
