#include "generate/steps/height_step.hpp"

namespace esker {
namespace {

/// `a + b t + c t^2 + d t^3` with `t = (height - start) * scale`, for heights from `from` up to the next
/// piece.
struct Piece {
    float from, start, scale, a, b, c, d;
};

/// Slopes at the points that keep a cubic from overshooting them (Fritsch and Butland 1984).
std::vector<double> monotone_slopes(const std::vector<Point>& points) {
    const auto chord = [&](std::size_t i) {
        return (points[i + 1].z - points[i].z) / (points[i + 1].x - points[i].x);
    };
    std::vector<double> slopes{chord(0)};
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const double before = points[i].x - points[i - 1].x;
        const double after = points[i + 1].x - points[i].x;
        const bool turns = chord(i - 1) * chord(i) <= 0;
        slopes.push_back(turns ? 0
                               : 3 * (before + after) /
                                     ((2 * after + before) / chord(i - 1) + (after + 2 * before) / chord(i)));
    }
    slopes.push_back(chord(points.size() - 2));
    return slopes;
}

std::vector<Piece> pieces_of(const std::vector<Point>& points, bool smooth) {
    const std::vector<double> slopes = monotone_slopes(points);
    std::vector<Piece> pieces;
    const auto add = [&](double from, const Point& start, double run, double b, double c, double d) {
        const auto f = [](double value) { return static_cast<float>(value); };
        pieces.push_back({f(from), f(start.x), f(1 / run), f(start.z), f(b), f(c), f(d)});
    };
    add(-max_height, points.front(), 1, slopes.front(), 0, 0);
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const double run = points[i + 1].x - points[i].x;
        const double rise = points[i + 1].z - points[i].z;
        const double leaving = smooth ? slopes[i] * run : rise;
        const double arriving = smooth ? slopes[i + 1] * run : rise;
        add(points[i].x, points[i], run, leaving, 3 * rise - 2 * leaving - arriving,
            leaving + arriving - 2 * rise);
    }
    add(points.back().x, points.back(), 1, slopes.back(), 0, 0);
    return pieces;
}

struct CurveStep : HeightStep {
    std::vector<Point> points{{0, 0}, {100, 100}};
    bool smooth = true;

    Form form() override {
        Form form;
        form.add("points", points, limits::height, "m",
                 "2 to 64 pairs of [old, new] height, by rising old height. Past the ends the curve goes on "
                 "straight.");
        form.add("smooth", smooth, "Rounds the corners, without overshooting a point.");
        form.checks.emplace_back([this]() -> Status {
            if (points.size() < 2 || points.size() > 64) {
                return bad_input("a curve needs 2 to 64 points, but has ", points.size());
            }
            for (std::size_t i = 1; i < points.size(); ++i) {
                if (points[i].x - points[i - 1].x >= 1e-4) continue;
                return bad_input("a curve's points must rise by old height, but ", points[i].x, " follows ",
                                 points[i - 1].x);
            }
            return {};
        });
        return form;
    }

    Result<Operation> build(Builder& /*builder*/) const override {
        return Operation{[pieces = pieces_of(points, smooth)](const Work& work, const Plane& heights) {
            Plane result{work.area(), 0};
            float* out = result.data();
            const float* in = heights.data();
            // A pass for each piece beats a search for each sample, which cannot run in lanes.
            for (const Piece piece : pieces) {
                for_each_lane(work.simd, result.size(), [=](std::ptrdiff_t i) {
                    const float t = (in[i] - piece.start) * piece.scale;
                    const float height = piece.a + t * (piece.b + t * (piece.c + t * piece.d));
                    out[i] = chosen(in[i] >= piece.from, height, out[i]);
                });
            }
            return Outcome{std::move(result)};
        }};
    }
};

}  // namespace

StepKind curve_step() {
    return {"curve", make_step<CurveStep>, Blend::replace,
            "Maps old heights to new ones: plains, plateaus, peaks."};
}

}  // namespace esker
