//! A tape is a stranger's file.

use super::random::some_tape;
use super::*;
use crate::game::mind::Mind;
use crate::game::tape::format::{HEADING, PartReader, TapePart};

fn refusal(bytes: Vec<u8>) -> String {
    read(bytes).err().expect("it should be refused").to_string()
}

/// Uses a tape in every way that the workbench can.
fn use_all_of(tape: &Tape) {
    tape.edges_never_taken();
    let mut texts = tape.texts();
    texts.values_mut().for_each(|text| *text = text.replace("limit = 2", "limit = 3"));
    let edited = tape.edited(texts);
    for (brain, story) in tape.stories.iter().enumerate() {
        let tick = tape.tick_at(brain, story.span[1] / 2.0);
        assert!(tick < story.ticks && tape.time_of(brain, tick).tick == tick);
        let _ = (tape.moment(brain, tick, None), story.place_at(1.0), story.stay_at(1.0));
        if let Ok(edited) = &edited {
            let _ = (at_once(tape.try_out(edited, brain, async || {})), tape.extract(brain, tick, Some(edited)));
        }
    }
}

/// Each part's bytes, with no length or checksum.
fn bodies_of(tape: &[u8]) -> Vec<Vec<u8>> {
    let mut parts = PartReader::of(tape).unwrap();
    std::iter::from_fn(|| parts.next().unwrap()).map(|part: TapePart| part.bytes()[8..].to_vec()).collect()
}

fn tape_of(bodies: &[Vec<u8>]) -> Vec<u8> {
    let part =
        |body: &Vec<u8>| [&(body.len() as u32).to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), &body[..]].concat();
    [HEADING.to_vec()].into_iter().chain(bodies.iter().map(part)).flatten().collect()
}

#[test]
fn damage_that_has_good_checksums_never_panics_and_takes_little_memory() {
    let dice = Mind::new(7);
    let below = |count: usize| (dice.roll() * count as f32) as usize;
    let tapes = [1, 2, 3].map(|seed| bodies_of(&some_tape(seed)));
    let mut opened = 0;
    for round in 0..600 {
        let mut bodies = tapes[round % 3].clone();
        for _ in 0..1 + below(3) {
            let part = below(bodies.len());
            let body = &mut bodies[part];
            let place = below(body.len());
            match below(6) {
                0 => body[place] = [0, 0xff, 0x7f, 0x80][below(4)],
                1 => _ = body.splice(place..place, [0xff; 9]),
                2 if body.len() > 1 => _ = body.remove(place),
                // A digit that is changed leaves JSON that can still be read.
                3 if let Some(digit) = body[place..].iter_mut().find(|it| it.is_ascii_digit()) => {
                    *digit = b'0' + below(10) as u8
                }
                _ => body[place] ^= 1 << below(8),
            }
        }
        let bytes = tape_of(&bodies);
        let used = allocation_counter::measure(|| {
            if let Ok(tape) = read(bytes) {
                use_all_of(&tape);
                opened += 1;
            }
        });
        assert!(used.bytes_max < 16 << 20, "round {round} took {} bytes", used.bytes_max);
    }
    assert!((150..590).contains(&opened), "{opened} opened");
}

#[test]
fn a_changed_bit_is_refused_with_its_place_unless_it_only_cuts_the_tape_short() {
    let whole = some_tape(4);
    for place in (HEADING.len()..whole.len()).step_by(97) {
        let mut bytes = whole.clone();
        bytes[place] ^= 4;
        match read(bytes) {
            Ok(tape) => assert!(tape.is_cut_short()),
            Err(error) => {
                assert!(["checksum", "stops before"].iter().any(|it| error.to_string().contains(it)), "{error}")
            }
        }
    }
}

#[test]
fn a_tape_that_is_cut_anywhere_opens_up_to_its_last_whole_part() {
    let whole = some_tape(5);
    let mut ticks = 0;
    for length in (0..whole.len()).step_by(211) {
        for ending in [0, 4096] {
            match read([&whole[..length], &vec![0; ending]].concat()) {
                Ok(tape) => {
                    assert!(tape.is_cut_short() && tape.stories[0].ticks >= ticks);
                    ticks = tape.stories[0].ticks;
                }
                Err(error) => assert!(ticks == 0, "{error}"),
            }
        }
    }
    assert!(ticks > 80 && !read(whole).unwrap().is_cut_short());
}

#[test]
fn a_file_that_is_no_tape_of_ours_says_what_it_is() {
    let good = some_tape(6);
    assert!(refusal(Vec::new()).contains("it is empty"));
    assert!(refusal(b"start = 'a'".to_vec()).contains("this is not a tape"));
    assert!(refusal(b"antnest tape 2\n".to_vec()).contains("newer format"));
    assert!(refusal(b"antnest tape 10\n".to_vec()).contains("newer format"));
    assert!(refusal(b"antnest tape 1\r\n".to_vec()).contains("line endings"));
    assert!(refusal([&good[..], &good].concat()).contains("goes on after its end"));
    assert!(refusal(bytes_of(&Recorder::of_the_last(1.0))).contains("Recorder::follow"));
}

#[test]
fn a_small_tape_that_claims_too_much_work_is_refused_before_any_is_done() {
    let sums = Vec::from_iter((0..150).map(|_| "'count = 1 if count in list else 2'")).join(", ");
    let text = format!("start = 'a'\nmemory = {{ count = 'number', list = 'numbers' }}\nstates.a.think = [{sums}]");
    let mut solo = Solo::new(&text);
    for _ in 0..1000 {
        solo.machine.tick(&mut solo.brain, &mut solo.arena, FRAME);
    }
    let [machine, reel, _] = &bodies_of(&bytes_of(&solo.recorder))[..] else { panic!("it has one reel") };
    let bodies = Vec::from_iter([machine].into_iter().chain([reel; 500]).cloned());
    assert!(refusal(tape_of(&bodies)).contains("units of work on a tape, and the limit is"));
}
