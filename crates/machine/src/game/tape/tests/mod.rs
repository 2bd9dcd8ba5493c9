//! Tests that record a game and read its tape.

mod damage;
mod editing;
mod game;
mod random;
mod recording;

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use self::game::{Arena, words};
use super::replay::Tape;
use crate::error::Result;
use crate::{Brain, Machine, Recorder};

const FRAME: f32 = 1.0 / 60.0;

fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("nothing pauses"),
    }
}

fn read(bytes: Vec<u8>) -> Result<Tape> {
    at_once(Tape::read(bytes, async |_| {}))
}

fn bytes_of(recorder: &Recorder) -> Vec<u8> {
    let mut bytes = Vec::new();
    recorder.save(&mut bytes).unwrap();
    bytes
}

/// One brain, which is followed from its birth.
struct Solo {
    machine: Machine<Arena>,
    brain: Brain,
    arena: Arena,
    recorder: Recorder,
}

impl Solo {
    fn new(text: &str) -> Self {
        Self::recorded_by(Recorder::of_the_last(f32::INFINITY), text)
    }

    fn recorded_by(recorder: Recorder, text: &str) -> Self {
        let machine = Machine::parse("solo.toml", text, &words()).unwrap();
        let mut arena = Arena::default();
        let mut brain = machine.start(&mut arena, 1);
        recorder.follow(&mut brain, 1, "solo");
        Self { machine, brain, arena, recorder }
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.recorder.advance(FRAME);
            self.machine.tick(&mut self.brain, &mut self.arena, FRAME);
        }
        self
    }

    fn tape(&self) -> Tape {
        read(bytes_of(&self.recorder)).unwrap()
    }
}
