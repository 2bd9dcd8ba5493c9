//! Angles in degrees, clockwise on the screen. They use only arithmetic that gives the same bits on every machine.

use glam::Vec2;

/// The unit vector that is `degrees` clockwise from rightwards.
#[inline]
pub(crate) fn direction(degrees: f32) -> Vec2 {
    let x = degrees.to_radians();
    if degrees.abs() > 45.0 {
        return Vec2::from_angle(x);
    }
    // Steering asks for small angles on every tick, and there a few terms of each series are as exact as an `f32`.
    let x2 = x * x;
    let x4 = x * x * (x * x);
    let cosine = 1.0 - x2 * 0.5 + x4 * (1.0 / 24.0 - x2 * (1.0 / 720.0) + x4 * (1.0 / 40_320.0));
    let sine = x - x * x2 * (1.0 / 6.0 - x2 * (1.0 / 120.0) + x4 * (1.0 / 5040.0 - x2 * (1.0 / 362_880.0)));
    Vec2::new(cosine, sine)
}

/// The degrees from one direction to another, positive if clockwise.
#[inline(never)]
pub(crate) fn angle_between(one: Vec2, other: Vec2) -> f32 {
    // Adding zero turns -0 into 0, so that a zero vector gives an angle of 0 and not of 180.
    libm::atan2f(one.perp_dot(other), one.dot(other) + 0.0).to_degrees()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_agrees_with_the_library() {
        for degrees in (-500..=500).map(|tenths| tenths as f32 / 10.0) {
            assert!(direction(degrees).abs_diff_eq(Vec2::from_angle(degrees.to_radians()), 2e-7), "{degrees}");
        }
    }
}
