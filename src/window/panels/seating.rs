//! Seating a machine's states round a ring, so that few arrows cross.

use std::collections::BTreeSet;

use crate::brain::Chart;

/// The search runs for every frame, so a larger machine keeps the order of its tables.
const MOST_SEARCHED: usize = 12;

/// By state. The start keeps seat 0.
pub(super) fn seats(chart: &Chart) -> Vec<usize> {
    let ends = chart.edges.iter().filter(|edge| !edge.from_any_state).map(|edge| [edge.from.0, edge.to.0]);
    let links: BTreeSet<[usize; 2]> = ends.map(|ends| sorted(ends.map(usize::from))).collect();
    untangle(chart.states.len(), &Vec::from_iter(links))
}

/// Moves one state at a time to another seat, for as long as that helps.
fn untangle(count: usize, links: &[[usize; 2]]) -> Vec<usize> {
    let mut seats: Vec<usize> = (0..count).collect();
    if count > MOST_SEARCHED {
        return seats;
    }
    loop {
        let moves = (1..count).flat_map(|from| (1..count).map(move |to| (from, to)));
        match moves.map(|(from, to)| moved(&seats, from, to)).min_by_key(|seats| tangle(seats, links)) {
            Some(best) if tangle(&best, links) < tangle(&seats, links) => seats = best,
            _ => return seats,
        }
    }
}

/// The states between the two seats shuffle along to make room.
fn moved(seats: &[usize], from: usize, to: usize) -> Vec<usize> {
    let make_room = |seat: usize| seat + usize::from(seat >= to);
    seats.iter().map(|&seat| if seat == from { to } else { make_room(seat - usize::from(seat > from)) }).collect()
}

/// The crossings, and then the length of all the links in seats.
fn tangle(seats: &[usize], links: &[[usize; 2]]) -> (usize, usize) {
    let chords: Vec<[usize; 2]> = links.iter().map(|ends| sorted(ends.map(|state| seats[state]))).collect();
    let crossings = |&[a, b]: &[usize; 2]| chords.iter().filter(|&&[c, d]| a < c && c < b && b < d).count();
    (chords.iter().map(crossings).sum(), chords.iter().map(|[a, b]| (b - a).min(seats.len() + a - b)).sum())
}

fn sorted([one, other]: [usize; 2]) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

#[test]
fn a_loop_written_as_a_star_is_seated_as_a_ring() {
    let star = [[0, 2], [2, 4], [1, 4], [1, 3], [0, 3]];
    assert_eq!(tangle(&[0, 1, 2, 3, 4], &star), (5, 10));
    let seats = untangle(5, &star);
    assert_eq!((seats[0], tangle(&seats, &star)), (0, (0, 5)));
}
