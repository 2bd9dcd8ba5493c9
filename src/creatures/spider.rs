//! The spider: it crosses the field from left to right, and runs once it is hurt.

use serde::{Deserialize, Serialize};

use crate::{Check, Condition, Creature, Look, Me, Pose, Side, Span, Species, State, Vec2, vec2};

crate::constants! {
    pub struct SpiderConstants {
        /// Its speed until it is hurt, drawn at birth.
        crawl_speed: Span = [30.0, 70.0], 0.0..=5000.0, PixelsPerSecond, at_birth;
        /// Its speed from its first hurt.
        flee_speed: f32 = 140.0, 0.0..=5000.0, PixelsPerSecond;
        /// How far left of the field it arrives, and how far right of the field it aims.
        margin: f32 = 50.0, 0.0..=1000.0, Pixels;
        /// How far past the field's right edge it has escaped.
        escape: f32 = 2.0, 0.0..=1000.0, Pixels;
        /// The health it is born with.
        health: u32 = 25, 1..=10_000, Health, at_birth;
        /// How long it lies dead, if nobody carries it off.
        remains: f32 = 4.0, 0.0..=3600.0, Seconds;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spider;

static CRAWLING: State<Spider> = State::<Spider>::new("crawling")
    .about("It crosses the field from left to right.")
    .entry(|spider| spider.walk_at(spider.draw(spider.constants.crawl_speed)))
    .check_conditions(&[
        Condition::new(&ESCAPED, "I am across", is_across),
        Condition::new(&FLEEING, "I am hurt", |spider| spider.fact("hurt", spider.hurt_from().is_some())),
    ]);

static FLEEING: State<Spider> = State::<Spider>::new("fleeing")
    .about("It runs for the far side.")
    .colour([255, 165, 70])
    .think(|spider| spider.walk_at(spider.constants.flee_speed))
    .check_conditions(&[Condition::new(&ESCAPED, "I am across", is_across)]);

static ESCAPED: State<Spider> = State::<Spider>::new("escaped")
    .about("It has got across, and leaves the world.")
    .final_state()
    .entry(|spider| spider.leave("escaped"));

static DEAD: State<Spider> = State::<Spider>::new("dead")
    .about("It lies dead for a while, and then is gone.")
    .final_state()
    .colour(super::remains::GREY)
    .entry(super::remains::lie_down)
    .think(|spider| super::remains::rot(spider, spider.constants.remains));

fn is_across(spider: &Me<Spider>) -> Check {
    // It stops at its margin, so that is as far as it ever needs to get.
    let line = spider.constants.escape.min(spider.constants.margin - 0.5);
    spider.above("distance past the edge", spider.location().x - spider.nest().field.max.x, line)
}

impl Creature for Spider {
    type Constants = SpiderConstants;
    const START: &'static State<Self> = &CRAWLING;
    const FROM_ANY_STATE: &'static [Condition<Self>] =
        &[Condition::new(&DEAD, "no health left", |spider| spider.is_dead())];

    fn health(constants: &SpiderConstants) -> u32 {
        constants.health
    }

    fn arrival(spider: &Me<Self>) -> Vec2 {
        let field = spider.nest().field;
        vec2(field.min.x - spider.constants.margin, spider.point_in(field).y)
    }

    fn born(spider: &mut Me<Self>) {
        let field = spider.nest().field;
        spider.head_for(vec2(field.max.x + spider.constants.margin, spider.point_in(field).y));
    }
}

pub fn species() -> Species {
    let look =
        Look::sprite(include_bytes!("../../resources/spider.svg"), 46.0).pose(Pose::Walk, 0..4).pose(Pose::Dead, 4..5);
    let spider = Species::new::<Spider>("spider").side(Side::Intruder).radius(10).leaves_remains();
    spider.counts(&["delivered", "escaped"]).look(look.dot([120, 50, 150]))
}
