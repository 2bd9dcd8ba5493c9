//! A new creature in one file: a ladybird that makes for leaves, and flies off when an ant comes near.
//!
//! `cargo run --release --example ladybird` opens the window, and `cargo test --example ladybird` runs its tests.

use antnest::{Catalogue, Check, Condition, Creature, Id, Look, Me, Pose, Senses, Side, Species, State};

antnest::constants! {
    struct LadybirdConstants {
        /// How far it sees a leaf.
        sight: f32 = 120.0, 0.0..=1000.0, Pixels;
        /// It flies off when an ant is this near.
        nerve: f32 = 25.0, 0.0..=1000.0, Pixels;
        /// How fast it walks. It flies five times as fast.
        speed: f32 = 35.0, 0.0..=1000.0, PixelsPerSecond;
    }
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Ladybird {
    leaf: Option<Id>,
}

static GRAZING: State<Ladybird> = State::<Ladybird>::new("grazing")
    .entry(|bird| bird.walk_at(bird.constants.speed))
    .think(|bird| {
        bird.memory.leaf = bird.look_for("leaf", bird.constants.sight).nearest().map(|leaf| leaf.id);
        bird.follow(bird.memory.leaf);
    })
    .check_conditions(&[Condition::new(&FLYING, "an ant is near", is_startled)]);

static FLYING: State<Ladybird> = State::<Ladybird>::new("flying")
    .entry(|bird| {
        bird.memory.leaf = None;
        bird.show(Pose::Fly, 14.0);
        bird.walk_at(5.0 * bird.constants.speed);
        bird.head_for(bird.point_in(bird.nest().field));
    })
    .check_conditions(&[Condition::new(&GRAZING, "it is safe to land", |bird| bird.after(1.0).and(!is_startled(bird)))])
    .exit(|bird| bird.show(Pose::Walk, 0.0));

fn is_startled(bird: &Me<Ladybird>) -> Check {
    bird.look_for("ant", bird.constants.nerve).any()
}

impl Creature for Ladybird {
    type Constants = LadybirdConstants;
    const START: &'static State<Self> = &GRAZING;

    fn senses(bird: &Me<Self>) -> Senses {
        Senses::new().sight(bird.constants.sight).target(bird.memory.leaf)
    }
}

/// Two square frames, facing right: wings shut, and wings open.
const SPRITE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">
  <path d="M32 10L21 1q-3 5 4 9q-7 4-4 9z" fill="#fff" opacity=".7"/>
  <g id="body">
    <circle cx="15" cy="10" r="3"/> <ellipse cx="9" cy="10" rx="6.5" ry="5.5" fill="#e33" stroke="#311" stroke-width=".6"/>
    <path d="M3 10h12" stroke="#311" stroke-width=".6"/>
    <path d="M7 7.5h0M7 12.5h0M11.5 7h0M11.5 13h0" stroke="#111" stroke-width="2.2" stroke-linecap="round"/>
  </g>
  <use href="#body" x="20"/>
</svg>"##;

fn species() -> Species {
    let look = Look::sprite(SPRITE.as_bytes(), 26.0).pose(Pose::Walk, 0..1).pose(Pose::Fly, 1..2);
    Species::new::<Ladybird>("ladybird").side(Side::Wild).look(look).with_default("count", 6)
}

fn main() -> std::process::ExitCode {
    antnest::main(Catalogue::builtin().with_species(species()))
}

#[cfg(test)]
mod tests {
    use antnest::testing::{Lab, assert_every_edge_is_tested};

    fn it_flies_from_an_ant() -> Lab {
        let mut lab = Lab::with(super::species());
        let bird = lab.place("ladybird", [100.0, 100.0]);
        lab.place("ant", [120.0, 100.0]);
        lab.expect(bird, "flying", "an ant is near");
        lab
    }

    fn it_lands_after_a_second() -> Lab {
        let mut lab = Lab::with(super::species());
        let bird = lab.put("ladybird", "flying", [100.0, 100.0]);
        lab.wait(1.0);
        lab.expect(bird, "grazing", "it is safe to land");
        lab
    }

    #[test]
    fn every_edge_works() {
        assert_every_edge_is_tested("ladybird", &[it_flies_from_an_ant(), it_lands_after_a_second()]);
    }
}
