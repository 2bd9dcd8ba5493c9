//! The words that need nothing from a host: logic, numbers, points and regions.

use glam::{Vec2, vec2};

use super::datum::Text;
use super::host::{Host, Looking};
use super::lists::THROUGH_A_LIST;
use super::words::Words;
use crate::check::Check;
use crate::geometry::{Region, Span};

impl<H: Host> Words<H> {
    /// Adds logic, numbers, points, regions and lists. [`Words::standard`] has them already.
    pub fn with_basics(self) -> Self {
        let words = crate::words! { Self::none(), look: Looking<H>, &mut Acting<H>;
            "Conditions" {
                /// Holds if a text is part of another. `in` also asks whether anything is one of a few, as in `n in [1, 2]`.
                Operator in(part: Text, text: Text) -> Check = look.fact("in the text", text.contains(part)), costs(THROUGH_A_LIST);
            }
            "Numbers" {
                /// The sum.
                Operator "+"(a: f32, b: f32) -> f32 = a + b;
                /// The difference.
                Operator "-"(a: f32, b: f32) -> f32 = a - b;
                /// The negative.
                Operator "-"(a: f32) -> f32 = -a;
                /// The same number.
                Operator "+"(a: f32) -> f32 = a;
                /// The product.
                Operator "*"(a: f32, b: f32) -> f32 = a * b;
                /// The quotient. Dividing by zero gives none, and a notice.
                Operator "/"(a: f32, b: f32) -> Option<f32> = divisor(look, b).map(|b| a / b);
                /// The quotient, rounded down.
                Operator "//"(a: f32, b: f32) -> Option<f32> = divisor(look, b).map(|b| quotient(a, b)), costs(50);
                /// The remainder, with the sign of `b`.
                Operator "%"(a: f32, b: f32) -> Option<f32> = divisor(look, b).map(|b| remainder(a, b) as f32), costs(50);
                /// The power. `0 ** -1`, and a root of a negative number, give none and a notice.
                Operator "**"(a: f32, b: f32) -> Option<f32> = power(look, a, b);
                /// The number without its sign.
                Call abs(a: f32) -> f32 = a.abs();
                /// The lesser.
                Call min(a: f32, b: f32) -> f32 = a.min(b);
                /// The greater.
                Call max(a: f32, b: f32) -> f32 = a.max(b);
                /// The nearest whole number.
                Call round(a: f32) -> f32 = a.round_ties_even();
                /// The span from one number to another.
                Call span(low: f32, high: f32) -> Span = Span { low, high };
                /// Its lower end.
                Field low(span: Span) -> f32 = span.low;
                /// Its upper end.
                Field high(span: Span) -> f32 = span.high;
            }
            "Points and regions" {
                /// A point.
                Call vec2(x: f32, y: f32) -> Vec2 = vec2(x, y);
                /// Its first coordinate.
                Field x(point: Vec2) -> f32 = point.x;
                /// Its second coordinate.
                Field y(point: Vec2) -> f32 = point.y;
                /// The sum.
                Operator "+"(point: Vec2, other: Vec2) -> Vec2 = point + other;
                /// The way from the other to the point.
                Operator "-"(point: Vec2, other: Vec2) -> Vec2 = point - other;
                /// The opposite way.
                Operator "-"(point: Vec2) -> Vec2 = -point;
                /// The point, so many times as far from zero.
                Operator "*"(point: Vec2, times: f32) -> Vec2 = point * times;
                /// The same.
                Operator "*"(times: f32, point: Vec2) -> Vec2 = times * point;
                /// The point, so many times as near to zero.
                Operator "/"(point: Vec2, times: f32) -> Option<Vec2> = divisor(look, times).map(|times| point / times);
                /// The distance between two points.
                Method distance(point: Vec2, other: Vec2) -> f32 = point.distance(other);
                /// Its distance from zero.
                Method length(point: Vec2) -> f32 = point.length();
                /// The same way, at a distance of 1. Zero stays zero.
                Method normalize_or_zero(point: Vec2) -> Vec2 = point.normalize_or_zero();
                /// The point, moved towards another by at most a distance.
                Method move_towards(point: Vec2, other: Vec2, distance: f32) -> Vec2 = point.move_towards(other, distance);
                /// The rectangle between two opposite corners.
                Call region_between(one: Vec2, other: Vec2) -> Region = Region::between(one, other);
                /// The square that reaches so far from a centre on each axis.
                Call region_around(centre: Vec2, half: f32) -> Region = Region::around(centre, half.abs());
                /// The corner with the least `x` and `y`.
                Field min(region: Region) -> Vec2 = region.min;
                /// The corner with the greatest `x` and `y`.
                Field max(region: Region) -> Vec2 = region.max;
                /// Its middle.
                Method centre(region: Region) -> Vec2 = region.centre();
                /// Holds if a point is inside, or on the edge.
                Method contains(region: Region, point: Vec2) -> Check = look.fact("in the region", region.contains(point));
            }
        };
        self.adding_standard(|own| own.with_logic().with_pure(words)).with_lists_of::<Vec2>().with_lists_of::<f32>()
    }
}

fn divisor<H: Host>(look: Looking<H>, number: f32) -> Option<f32> {
    if number == 0.0 {
        H::note_slip(look, "divided by zero");
        return None;
    }
    Some(number)
}

/// The remainder of a float is exact. As in Python, it takes the divisor's sign.
fn remainder(a: f32, b: f32) -> f64 {
    let rest = f64::from(a) % f64::from(b);
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + f64::from(b) } else { rest }
}

fn quotient(a: f32, b: f32) -> f32 {
    ((f64::from(a) - remainder(a, b)) / f64::from(b)).round() as f32
}

fn power<H: Host>(look: Looking<H>, a: f32, b: f32) -> Option<f32> {
    /// The work of a power of very large or very small numbers.
    const WORK: u64 = 200;
    let power = H::affords(look, WORK).then(|| libm::powf(a, b))?;
    let slip = match power {
        _ if a == 0.0 && b < 0.0 => "raised zero to a negative power",
        _ if power.is_nan() => "took a root of a negative number",
        _ => return Some(power),
    };
    H::note_slip(look, slip);
    None
}
