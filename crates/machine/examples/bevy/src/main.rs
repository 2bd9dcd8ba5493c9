//! Guards in Bevy, with no window. A thief walks round them, and each prints its steps. Ctrl+C ends it.
//!
//! Run it with `cargo run` in this folder, and edit `assets/guard.toml` as it runs. `brains.rs` and `words.rs` are the
//! parts to take into a game. With `cargo run -- --tape FILE`, the guards are recorded for `antnest FILE`.

mod brains;
#[cfg(test)]
mod tests;
mod words;

use std::f32::consts::TAU;
use std::fs::File;
use std::time::Duration;

use antnest_machine::Recorder;
use bevy_app::ScheduleRunnerPlugin;
use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin};
use glam::Vec3;

use crate::brains::{GoesBy, Recording};

const GUARDS: u8 = 8;

/// In a game, this would be a `Transform`.
#[derive(Component)]
pub struct Place(Vec3);

#[derive(Component)]
struct Thief;

fn main() -> Result<AppExit> {
    let mut app = app_with_guards("assets");
    if let Some(path) = std::env::args_os().skip_while(|argument| argument != "--tape").nth(1) {
        app.insert_resource(Recording(Recorder::new(File::create(path)?)));
    }
    app.add_plugins(ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60));
    app.world_mut().spawn((Thief, Place(on_a_circle(0.0, 25.0))));
    Ok(app.add_systems(Update, prowl).run())
}

/// `folder` holds the guards' file.
fn app_with_guards(folder: &str) -> App {
    let assets =
        AssetPlugin { file_path: folder.to_owned(), watch_for_changes_override: Some(true), ..Default::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, brains::plugin));
    app.add_systems(Startup, post_guards);
    app
}

fn post_guards(mut commands: Commands, assets: Res<AssetServer>) {
    for number in 0..GUARDS {
        let post = on_a_circle(f32::from(number) / f32::from(GUARDS), 20.0);
        commands.spawn((Place(post), GoesBy(assets.load("guard.toml"))));
    }
}

fn prowl(time: Res<Time>, mut thief: Single<&mut Place, With<Thief>>) {
    thief.0 = on_a_circle(time.elapsed_secs() / 20.0, 25.0);
}

fn on_a_circle(turns: f32, radius: f32) -> Vec3 {
    Vec3::X.rotate_y(turns * TAU) * radius
}
