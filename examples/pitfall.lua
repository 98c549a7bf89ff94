-- The game calls this when the ball has come to rest.
function on_ball_rests(x, y, z)
    local place = Vec(x, y, z)
    assert(terrain.lower(place, 4, 5))
    assert(terrain.paint(place, 4, "dirt"))
end
