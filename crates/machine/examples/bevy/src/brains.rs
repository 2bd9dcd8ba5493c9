//! The machine as an asset, the brain as a component, and the systems that join them.

use antnest_machine::{Brain, Machine, Recorder};
use bevy_app::prelude::*;
use bevy_asset::io::Reader;
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, AssetLoader, AsyncReadExt, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_time::Time;
use glam::Vec3;

use crate::words::{Guard, Heist, words};
use crate::{Place, Thief};

pub fn plugin(app: &mut App) {
    app.init_asset::<MachineAsset>().register_asset_loader(MachineLoader);
    app.add_systems(Update, ((start, record.run_if(resource_exists::<Recording>), tick).chain(), tell_of_mistakes));
}

#[derive(Asset, TypePath)]
pub struct MachineAsset(pub Machine<Heist>);

/// The machine that an entity goes by. It gets a [`Mind`] once that has loaded.
#[derive(Component)]
pub struct GoesBy(pub Handle<MachineAsset>);

#[derive(Component)]
pub struct Mind(pub Brain);

/// While the app has this, every brain is recorded.
#[derive(Resource)]
pub struct Recording(pub Recorder);

#[derive(TypePath)]
struct MachineLoader;

impl AssetLoader for MachineLoader {
    type Asset = MachineAsset;
    type Settings = ();
    type Error = BevyError;

    /// Bevy calls this again each time that the file is saved. The label stays the same, so each brain moves to the
    /// new machine in its next tick. If the file has a mistake, Bevy keeps the old one.
    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<MachineAsset> {
        let mut text = String::new();
        reader.read_to_string(&mut text).await?;
        Ok(MachineAsset(Machine::parse(context.path(), &text, &words())?))
    }
}

type Thieves<'w, 's> = Query<'w, 's, (Entity, &'static Place), (With<Thief>, Without<GoesBy>)>;

fn places_of(thieves: &Thieves) -> Vec<(Entity, Vec3)> {
    thieves.iter().map(|(thief, place)| (thief, place.0)).collect()
}

fn start(
    mut commands: Commands,
    machines: Res<Assets<MachineAsset>>,
    thieves: Thieves,
    mut newcomers: Query<(Entity, &GoesBy, &mut Place), Without<Mind>>,
) {
    let thieves = places_of(&thieves);
    for (guard, GoesBy(handle), mut place) in &mut newcomers {
        let Some(MachineAsset(machine)) = machines.get(handle) else { continue };
        let mut me = Guard { place: &mut place, thieves: &thieves, seconds: 0.0 };
        commands.entity(guard).insert(Mind(machine.start(&mut me, guard.to_bits())));
    }
}

fn record(time: Res<Time>, recording: Res<Recording>, mut minds: Query<(Entity, &mut Mind), Added<Mind>>) {
    recording.0.advance(time.delta_secs());
    for (guard, mut mind) in &mut minds {
        recording.0.follow(&mut mind.0, guard.index_u32().into(), "guard");
    }
}

/// While Bevy's time is paused its frames have no length, so the brains are paused too.
fn tick(
    time: Res<Time>,
    machines: Res<Assets<MachineAsset>>,
    thieves: Thieves,
    mut guards: Query<(Entity, &GoesBy, &mut Mind, &mut Place)>,
) {
    let thieves = places_of(&thieves);
    let seconds = time.delta_secs();
    guards.par_iter_mut().for_each(|(guard, GoesBy(handle), mut mind, mut place)| {
        let Some(MachineAsset(machine)) = machines.get(handle) else { return };
        let mut me = Guard { place: &mut place, thieves: &thieves, seconds };
        if let Some(step) = machine.tick(&mut mind.0, &mut me, seconds) {
            println!("{guard}: {step}");
        }
        if let Some(slip) = mind.0.slip() {
            eprintln!("{guard} {slip}");
        }
    });
}

/// A game that has Bevy's `LogPlugin` gets these in its log anyway.
fn tell_of_mistakes(mut failures: MessageReader<AssetLoadFailedEvent<MachineAsset>>) {
    for failure in failures.read() {
        eprintln!("{}", failure.error);
    }
}
