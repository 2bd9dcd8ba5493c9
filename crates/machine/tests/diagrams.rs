//! Drawing machines of every shape.

use antnest_machine::diagram::{Build, Detail, Layout};
use antnest_machine::{Game, Machine, Words};
use rand::{RngExt, SeedableRng};

struct Nothing;

impl Game for Nothing {
    type Me<'a> = ();
}

/// The web build can't catch a panic, so dagre must never have one.
#[test]
fn any_machine_can_be_laid_out() {
    let dice = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let words = Words::<Nothing>::standard();
    let mut drawn = 0;
    for _ in 0..300 {
        let count = dice.random_range(1..12);
        let parents = Vec::from_iter(
            (0..count).map(|state| (state > 0 && dice.random_bool(0.5)).then(|| dice.random_range(0..state))),
        );
        let mut edges = |may_go_back: bool| {
            String::from_iter((0..dice.random_range(0..4)).map(|reason| match dice.random_range(0..=count) {
                to if to == count && may_go_back => format!("{{ back = true, reason = '{reason}', when = 'true' }},"),
                to => format!("{{ to = 's{}', reason = '{reason}', when = 'true' }},", to % count),
            }))
        };
        let mut text = format!("start = 's0'\nfrom_any_state = [{}]\n", edges(false));
        for (state, parent) in parents.iter().enumerate() {
            text += &format!("[states.s{state}]\ncheck_conditions = [{}]\n", edges(true));
            text.extend(parent.map(|parent| format!("within = 's{parent}'\n")));
            text.extend(parents.iter().position(|&it| it == Some(state)).map(|child| format!("first = 's{child}'\n")));
        }
        // One that is nested too deeply is refused.
        let Ok(machine) = Machine::parse("", &text, &words) else { continue };
        drawn += 1;
        for detail in Build::ALL.map(Detail::Full).into_iter().chain([Detail::Brief]) {
            assert!(Layout::new(machine.chart(), detail, 22.0).is_ok(), "{text}");
        }
    }
    assert!(drawn > 250);
}
