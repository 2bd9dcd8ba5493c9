//! The list of everything that comes with antnest.

use crate::behaviours::{Chase, Flee, Jump, Patrol, UpDown};
use crate::creatures::{ant, food, forager, leaf, mover, player, queen, sentry, shot, soldier, spider};
use crate::{Catalogue, Look, Pose, Species};

impl Catalogue {
    /// The built-in species, behaviours and scenarios.
    pub fn builtin() -> Self {
        let species = [
            with_file(ant::species(), include_str!("../resources/machines/ant.toml")),
            leaf::species(),
            with_file(spider::species(), include_str!("../resources/machines/spider.toml")),
            with_file(soldier::species(), include_str!("../resources/machines/soldier.toml")),
            player::species(),
            shot::species(),
            mover::beetle(),
            mover::dragonfly(),
            mover::frog(),
            forager::species(),
            queen::species(),
            food::species(),
            sentry::species(),
        ];
        let firefly = Look::sprite(include_bytes!("../resources/firefly.svg"), 44.0);
        let mut bare = Self::empty().opening("classic");
        // `empty` is listed last.
        bare.scenarios.clear();
        (species.into_iter().fold(bare, Self::with_species))
            .with_behaviour::<Patrol>()
            .with_behaviour::<UpDown>()
            .with_behaviour::<Jump>()
            .with_behaviour::<Flee>()
            .with_behaviour::<Chase>()
            .with_ground("flagstones", include_bytes!("../resources/flagstones.svg"), 240.0)
            .with_look("wisp", Look::sprite(include_bytes!("../resources/wisp.svg"), 40.0).pale([235; 3]))
            .with_look("eyes", Look::sprite(include_bytes!("../resources/eyes.svg"), 40.0))
            .with_look("spark", Look::sprite(include_bytes!("../resources/spark.svg"), 16.0).pale([255, 235, 180]))
            .with_look("firefly", firefly.pose(Pose::Walk, 0..4).pose(Pose::Dead, 4..5).dot([240, 255, 110]))
            .with_scenario("classic", include_str!("../resources/scenarios/classic.toml"))
            .with_scenario("garden", include_str!("../resources/scenarios/garden.toml"))
            .with_scenario("guard", include_str!("../resources/scenarios/guard.toml"))
            .with_scenario("vault", include_str!("../resources/scenarios/vault.toml"))
            .with_scenario("ghosts", include_str!("../resources/scenarios/ghosts.toml"))
            .with_scenario("twitchy-guard", include_str!("../resources/scenarios/twitchy-guard.toml"))
            .with_scenario("trail", include_str!("../resources/scenarios/trail.toml"))
            .with_scenario("colony", include_str!("../resources/scenarios/colony.toml"))
            .with_scenario("rivals", include_str!("../resources/scenarios/rivals.toml"))
            .with_scenario("arena", include_str!("../resources/scenarios/arena.toml"))
            .with_scenario("bridge", include_str!("../resources/scenarios/bridge.toml"))
            .with_scenario("equal-bridge", include_str!("../resources/scenarios/equal-bridge.toml"))
            .with_scenario("late-bridge", include_str!("../resources/scenarios/late-bridge.toml"))
            .with_scenario("swarm", include_str!("../resources/scenarios/swarm.toml"))
            .with_scenario("empty", include_str!("../resources/scenarios/empty.toml"))
    }
}

fn with_file(mut species: Species, file: &'static str) -> Species {
    species.file = Some(file);
    species
}

#[test]
fn every_built_in_state_says_what_it_is_about() {
    for species in &Catalogue::builtin().species {
        for state in &species.chart.states {
            assert!(state.about.ends_with('.'), "{}", state.name);
        }
    }
}

#[test]
fn no_label_or_state_lies_over_another_and_children_lie_in_their_parents() {
    use antnest_machine::Region;
    use antnest_machine::chart::StateIndex;
    use antnest_machine::diagram::{Build, Detail, Layout};

    let catalogue = crate::Catalogue::builtin();
    for (species, build) in catalogue.species.iter().flat_map(|species| Build::ALL.map(|build| (species, build))) {
        let chart = &species.chart;
        let layout = Layout::new(&species.chart, Detail::Full(build), 0.0).unwrap();
        let labelled = layout.arrows.iter().filter(|arrow| !arrow.label.is_empty());
        assert_eq!(labelled.clone().count(), chart.edges.len(), "each edge is drawn once");
        let all: Vec<Region> = labelled.map(|arrow| arrow.label_box).chain(layout.places.values().copied()).collect();
        for (number, one) in all.iter().enumerate() {
            assert!(all[..number].iter().all(|other| !one.grown(-0.1).overlaps(*other)), "{}", species.name);
        }
        for state in chart.all_states() {
            let is_in =
                |parent: StateIndex| layout.boxes[parent.index()].contains(layout.boxes[state.index()].centre());
            assert!(chart.state(state).parent.is_none_or(is_in));
        }
    }
}
