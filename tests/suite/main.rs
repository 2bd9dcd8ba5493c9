//! Every test that needs no window. They are one program, so that the graphics crates are linked once.

mod api;
mod architecture;
mod behaviours;
mod classic;
mod colony;
mod command_line;
mod damage;
mod determinism;
mod docs;
mod machine;
mod outputs;
mod panics;
#[path = "../programs/mod.rs"]
mod programs;
mod routes;
mod saves;
mod scenario_files;
mod soldier;
mod support;
mod sweeps;
mod transitions;
mod traps;
mod walls;
