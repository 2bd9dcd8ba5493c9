//! The colours of states that choose none.

use super::StateIndex;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// Far enough apart to tell on a dark ground.
const PALETTE: [Colour; 16] = [
    [110, 190, 255],
    [250, 215, 80],
    [120, 220, 130],
    [255, 110, 95],
    [200, 150, 255],
    [255, 165, 70],
    [90, 220, 210],
    [255, 150, 200],
    [240, 240, 235],
    [95, 120, 255],
    [195, 250, 60],
    [235, 80, 225],
    [190, 150, 115],
    [40, 165, 110],
    [140, 155, 170],
    [225, 55, 125],
];

/// The colour of a state that chooses none.
pub fn usual_colour(state: StateIndex) -> Colour {
    PALETTE[state.index() % PALETTE.len()]
}

#[test]
fn sixteen_states_get_colours_that_stay_distinct() {
    let colour = |state: usize| glam::U8Vec3::from(usual_colour(StateIndex::new(state))).as_vec3();
    for (one, other) in (0..16).flat_map(|one| (0..one).map(move |other| (one, other))) {
        assert!(colour(one).distance(colour(other)) > 50.0, "states {one} and {other}");
    }
}
