//! Every test that needs no window. They are one program, so that the graphics crates are linked once.

mod api;
mod architecture;
mod arena;
mod arena_rules;
mod behaviours;
mod both_hosts;
mod budget;
mod checks;
mod classes;
mod classic;
mod colony;
mod command_line;
mod damage;
mod determinism;
mod docs;
#[rustfmt::skip]
mod extracted;
mod fair_play;
mod file_machines;
mod file_mistakes;
mod file_properties;
mod findings;
mod for_game;
mod games;
mod ladder;
mod lessons;
mod machine;
mod marking;
mod messages;
mod nesting;
mod outputs;
mod panics;
#[path = "../programs/mod.rs"]
mod programs;
mod python;
mod routes;
mod rules;
mod saves;
mod scenario_files;
mod soldier;
mod strangers;
mod support;
mod sweeps;
mod tapes;
mod transitions;
mod traps;
mod verbs;
mod walls;
mod words;

// Compiled here too, the built-in creatures can reach nothing but the public API.
#[allow(dead_code, unused_imports)]
#[path = "../../src/behaviours/mod.rs"]
mod built_in_behaviours;
#[allow(dead_code)]
#[path = "../../src/creatures/mod.rs"]
mod creatures;
use antnest::*;
