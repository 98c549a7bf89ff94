#pragma once

#include "generate/layout.hpp"
#include "generate/mask.hpp"
#include "generate/operation.hpp"

namespace esker {

/// Steps that run one after another on a window, with nothing cached between them.
class Chain : public Stage {
public:
    struct Link {
        Operation operation;
        Blend blend = Blend::add;
        std::optional<Mask> mask;
    };

    /// Without an input it starts from flat ground at 0.
    Chain(Source input, std::vector<Link> links, const Layout& layout, Simd simd);

    void needs(int level, const Area& area, Needs& needs) const override;
    Result<Planes> compute(int level, const Area& area, const Tiles& tiles) const override;

private:
    Source input_;
    std::vector<Link> links_;
    Layout layout_;
    Simd simd_;
    int reach_ = 0;  ///< Samples: one for each mask that reads its neighbours.
};

}  // namespace esker
