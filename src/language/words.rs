//! The ant world's words, with their types, their meanings and their code. The checker, the editor's suggestions and
//! `docs/words.md` all come from this table.
//!
//! After a word's code come its facts: what it costs, where one addition is 1; what fair play makes of an action; and
//! what kind of name it takes or gives.

use std::sync::LazyLock;

use antnest_machine::file::NameKind;
use antnest_machine::language::Text;
use antnest_machine::{Words, words};
use glam::Vec2;

use super::dialect::{BEHAVIOUR, CANCELLED, COUNT, PICK, SPAWNED};
use super::fair_play::{FairWords, SEARCH};
use super::host::{FileMe, FromFile};
use super::types::{OwnControls, OwnNest, Query, Whom};
use crate::brain::Check;
use crate::constants::{Pick, Span};
use crate::meter::price;
use crate::space::{Id, Message, Pose, Region, Scent, direction};
use crate::time::Tick;

const FROM_NOTHING: &str = "make something from nothing";
const WITHOUT_WALKING: &str = "get somewhere without walking";
const FORGERY: &str = "forge a count";

pub(crate) static WORDS: LazyLock<Words<FromFile>> = LazyLock::new(|| {
    words! { Words::none(), me: &FileMe, &mut FileMe;
        "Conditions" {
            /// Holds once it has spent this long in the state that this belongs to.
            Call after(seconds: f32) -> Check = me.after(seconds);
            /// Holds if the parent that this belongs to has come to a final child.
            Call is_done() -> Check = me.is_done();
            /// Holds, on average, so many times a second.
            Call chance(per_second: f32) -> Check = me.chance(per_second);
            /// Holds if it is strictly within a range of a point.
            Call is_within(range: f32, point: Vec2) -> Check = me.is_within(range, point);
            /// Holds if the entity is alive and strictly within a range.
            Call is_near(entity: Option<Id>, range: f32) -> Check = me.is_near(entity, range), costs(10);
            /// Holds if the entity has left the world or died, or is none.
            Call is_gone(entity: Option<Id>) -> Check = me.is_gone(entity), costs(10);
            /// Holds if the entity is there, but walls leave no way to it.
            Call is_cut_off_from(entity: Option<Id>) -> Check = me.is_cut_off_from(entity), costs(50);
            /// Holds if the entity was in this state, or in one within it, when the tick began.
            Call is_in(entity: Option<Id>, state: Text) -> Check = me.is_in(entity, state),
                costs(10), takes_a(NameKind::STATE);
            /// Holds if it is inside its own nest.
            Call is_in_nest() -> Check = me.is_in_nest();
            /// Holds if it has a load.
            Call is_carrying() -> Check = me.is_carrying();
            /// Holds unless fair play would refuse it a blow now: because it carries, or because its last was too recent.
            Call can_bite() -> Check = me.can_bite(), costs(5);
            /// Holds once it has lost all its health. Only a species that `leaves_remains` is still there to ask.
            Call is_dead() -> Check = me.is_dead();
            /// Holds if no wall stands between it and a point.
            Call can_see(point: Vec2) -> Check = me.fact("no wall between", me.can_see(point)), costs(10);
            /// Holds if its body fits along the straight path to a point.
            Call can_walk_to(point: Vec2) -> Check = me.fact("a straight way there", me.can_walk_to(point)), costs(10);
            /// Holds if it can get to a point, by any way round the walls.
            Call can_reach(point: Vec2) -> Check = me.fact("a way there", me.can_reach(point)), costs(50);
        }
        "Searching" {
            /// Starts a search for the living that are within a range and not behind a wall. It may be for a species, or for
            /// 'intruder', 'nest', 'wild', 'friends', 'rivals' or 'enemies'.
            Call look_for(who: Whom, range: f32) -> Query = Query::new(who, range);
            /// Holds if there is any.
            Method any(search: Query) -> Check = search.by(me).any(), costs(SEARCH);
            /// How many there are.
            Method count(search: Query) -> usize = search.by(me).count(), costs(2 * SEARCH);
            /// The closest one, or none.
            Method nearest(search: Query) -> Option<Id> = search.by(me).nearest().map(|seen| seen.id), costs(SEARCH);
            /// The one with the lowest id, or none.
            Method oldest(search: Query) -> Option<Id> = search.by(me).oldest().map(|seen| seen.id), costs(SEARCH);
            /// The one with the least health, or none. A tie goes to the nearest.
            Method weakest(search: Query) -> Option<Id> = search.by(me).weakest().map(|seen| seen.id), costs(2 * SEARCH);
            /// The mean of their locations, or none.
            Method centre(search: Query) -> Option<Vec2> = search.by(me).centre(), costs(2 * SEARCH);
            /// The 'oldest' or the 'nearest'.
            Method pick(search: Query, pick: Text) -> Option<Id> =
                search.by(me).pick(if pick == "nearest" { Pick::Nearest } else { Pick::Oldest }).map(|seen| seen.id),
                costs(SEARCH), takes_a(PICK);
            /// Measures the range from this point, and not from the creature.
            Method around(search: Query, centre: Vec2) -> Query = Query { around: Some(centre), ..search };
            /// Looks only within a cone this wide, round the way that the creature faces.
            Method in_cone(search: Query, degrees: f32) -> Query = Query { cone: Some(degrees), ..search };
            /// Keeps only those inside the nest.
            Method inside(search: Query, nest: OwnNest) -> Query = Query { inside: true, ..search };
            /// Keeps only those that have a load.
            Method carrying(search: Query) -> Query = Query { carrying: true, ..search };
            /// Keeps only those that the creature can get to.
            Method reachable(search: Query) -> Query = Query { reachable: true, ..search }, costs(SEARCH);
            /// Finds those behind walls too.
            Method through_walls(search: Query) -> Query = Query { through_walls: true, ..search };
            /// Measures the range to the edge of a body, and not to its middle.
            Method to_edge(search: Query) -> Query = Query { to_edge: true, ..search };
        }
        "Other entities" {
            /// The entity, if it is still in the world and alive, or else none.
            Call find(entity: Id) -> Option<Id> = me.find(entity).map(|seen| seen.id), costs(10);
            /// Where it is.
            Field location(entity: Id) -> Option<Vec2> = me.find(entity).map(|seen| seen.location), costs(10);
            /// Its health.
            Field health(entity: Id) -> Option<f32> = me.find(entity).map(|seen| seen.health as f32), costs(10);
            /// How far its body reaches.
            Method radius(entity: Id) -> Option<f32> = me.find(entity).map(|seen| seen.radius()), costs(10);
            /// An entity's species.
            Call species_of(entity: Id) -> Option<Text> = me.species_of(entity), costs(10), gives_a(NameKind::SPECIES);
            /// The innermost state that an entity was in when the tick began.
            Call state_of(entity: Id) -> Option<Text> = me.state_of(entity),
                costs(10), gives_a(NameKind::INNERMOST_STATE);
            /// The species of what an entity carries, or none.
            Call load_of(entity: Id) -> Option<Text> = me.load_of(entity), costs(10), gives_a(NameKind::SPECIES);
            /// The way that an entity faces.
            Call facing_of(entity: Id) -> Option<Vec2> = me.facing_of(entity), costs(10);
            /// Who spawned an entity or put it down, or none.
            Call spawner_of(entity: Id) -> Option<Id> = me.spawner_of(entity), costs(10);
            /// The first enemy that it would touch on the straight path to a point, or none.
            Call first_enemy_on_way_to(point: Vec2) -> Option<Id> = me.first_enemy_on_way_to(point).map(|seen| seen.id),
                costs(SEARCH);
        }
        "Moving" {
            /// Sets its speed, in pixels a second.
            Call walk_at(speed: f32) = me.walk_at(speed), fair(1);
            /// Sets its destination. It walks there at its speed, round walls.
            Call head_for(point: Vec2) = me.head_for(point), fair(50);
            /// Heads for where an entity is now.
            Call follow(entity: Id) = me.follow(entity), fair(50);
            /// Runs straight away from a point for this one tick, at its speed. It stays on its field.
            Call run_from(point: Vec2) = me.run_from(point), fair(20);
            /// Stands still.
            Call stop() = me.stop(), fair(1);
            /// Moves for this one tick at a velocity, such as `facing() * 50`. It slides along walls.
            Call step(velocity: Vec2) = me.step(velocity), fair(20);
            /// As `step`, but it stops at the edge of a region.
            Call step_within(velocity: Vec2, region: Region) = me.step_within(velocity, region), fair(20);
            /// It is there at once, as through a tunnel, and stands still.
            Call jump_to(point: Vec2) = me.jump_to(point), unfair(WITHOUT_WALKING);
            /// Faces a way.
            Call face(way: Vec2) = me.face(way), fair(1);
            /// Turns for this one tick towards a point, at so many degrees a second.
            Call turn_towards(point: Vec2, rate: f32) = me.turn_towards(point, rate.clamp(-1e9, 1e9)), fair(80);
            /// Chooses its animation, from 'walk', 'idle', 'fly', 'jump', 'fall' and 'dead', and its height above the ground.
            Call show(pose: Pose, height: f32) = me.show(pose, height), fair(1);
            /// Swaps to a way of moving, such as 'patrol' or 'jump'.
            Call swap_behaviour(behaviour: Text) = me.swap_behaviour(behaviour), fair(50), takes_a(BEHAVIOUR);
            /// Runs one tick of the behaviour that it holds.
            Call behave() = me.behave(), fair(2 * SEARCH), reads_messages();
            /// Lets go of its behaviour, and stands still on the ground.
            Call drop_behaviour() = me.drop_behaviour(), fair(1);
        }
        "Acting on the world" {
            /// Makes an entity its load, if it has none. Like all of these, it tests the distance only under fair play.
            Call pick_up(entity: Id) = me.pick_up(entity), fair(20);
            /// Takes one load from a pile, if it has none.
            Call take_from(pile: Id) = me.take_from(pile), fair(20);
            /// Takes one load from the store of the rival nest that it stands in, if it has none.
            Call steal() = me.steal(), fair(20);
            /// Adds its load to its nest's store.
            Call deliver() = me.deliver(), fair(20);
            /// Puts its load back in the world, where it stands.
            Call put_down() = me.put_down(), not_in_a_contest();
            /// Uses its load up.
            Call use_up() = me.use_up(), not_in_a_contest();
            /// Takes health from an entity.
            Call bite(entity: Id, damage: f32) = me.bite(entity, whole(damage)), fair(20);
            /// As `bite`, but what it kills becomes its load.
            Call bite_to_carry(entity: Id, damage: f32) = me.bite_to_carry(entity, whole(damage)), fair(20);
            /// Takes health from an entity, as a shot does.
            Call strike(entity: Id, damage: f32) = me.strike(entity, whole(damage)), fair(20);
            /// Gives an entity health back, up to what it is born with.
            Call heal(entity: Id, amount: f32) = me.heal(entity, whole(amount)), unfair(FROM_NOTHING);
            /// Eats from its nest's store, if that holds enough.
            Call eat(loads: f32) = me.eat(whole(loads)), not_in_a_contest();
            /// Brings an entity of its own side into the world, where it stands and facing its way.
            Call spawn(species: Text) = me.spawn(species), unfair(FROM_NOTHING), takes_a(SPAWNED);
            /// As `spawn`, but only if its nest's store can pay.
            Call hatch(species: Text, cost: f32) = me.hatch(species, whole(cost)),
                unfair(FROM_NOTHING), takes_a(SPAWNED);
            /// As `spawn`, and the newcomer hears a message in its first tick.
            Call spawn_and_tell(species: Text, message: Message) = me.spawn_and_tell(species, message),
                unfair(FROM_NOTHING), takes_a(SPAWNED);
            /// Adds one to the count `SPECIES.WORD`.
            Call count(word: Text) = me.count(word), unfair(FORGERY), takes_a(COUNT);
            /// Adds an amount to the count `SPECIES.WORD`.
            Call count_by(word: Text, amount: f32) = me.count_by(word, whole(amount)), unfair(FORGERY), takes_a(COUNT);
            /// Leaves the world, and counts that as `SPECIES.WORD`.
            Call leave(word: Text) = me.leave(word), unfair(WITHOUT_WALKING), takes_a(COUNT);
            /// Leaves the world uncounted, as remains do.
            Call vanish() = me.vanish(), unfair(WITHOUT_WALKING);
        }
        "Scent" {
            /// The strength of its colony's scent at a point.
            Call smell(scent: Scent, point: Vec2) -> f32 = me.smell(scent, point), costs(10);
            /// Adds scent where it stands.
            Call lay(scent: Scent, amount: f32) = me.lay(scent, amount.min(1e5)), fair(50);
            /// Lays a cloud of scent that thins to nothing at a radius of up to 2,000.
            Call puff(scent: Scent, amount: f32, radius: f32) = me.puff(scent, amount.min(1e5), radius.clamp(0.0, 2000.0)),
                fair(2 * SEARCH);
        }
        "Messages" {
            /// Holds if the message that it hears in this tick has this name.
            Call hears(heard: Text) -> Check = me.hears(heard), takes_a(NameKind::HEARD);
            /// Sends a message to one entity, which may be itself. A name in quotes will do for a message.
            Call send(entity: Id, message: Message) = me.send(entity, message), fair(50);
            /// Sends a message to all of a kind within a range, through walls, but not to itself.
            Call shout(who: Whom, range: f32, message: Message) = me.shout(who, range, message), fair(6 * SEARCH);
            /// Withdraws its own delayed messages of this name.
            Call cancel(cancelled: Text) = me.cancel(cancelled), fair(2 * SEARCH), takes_a(CANCELLED);
            /// Shows a speech bubble, and writes a row in `run --log`.
            Call say(text: Text) = me.say(text), fair(50);
            /// The same, with a number after the text.
            Call say(text: Text, number: f32) = me.say(format_args!("{text} {number}")), fair(50);
            /// The message that it hears in this tick, or none.
            Call message() -> Option<Message> = me.message(), reads_messages();
            /// A new message of this name, to add to and send.
            Call new_message(sent: Text) -> Message = Message::new(sent), takes_a(NameKind::SENT);
            /// The message, carrying a point.
            Method at(message: Message, point: Option<Vec2>) -> Message = message.at(point);
            /// The message, about an entity.
            Method about(message: Message, entity: Option<Id>) -> Message = message.about(entity);
            /// The message, carrying a number.
            Method with_number(message: Message, number: Option<f32>) -> Message = message.with_number(number);
            /// The message, to arrive after so many seconds.
            Method delayed(message: Message, seconds: f32) -> Message = message.delayed(seconds);
            /// Its name.
            Field name(message: Message) -> Text = message.name, costs(10), gives_a(NameKind::HEARD);
            /// Who sent it, or none.
            Field sender(message: Message) -> Option<Id> = message.sender;
            /// The point that it carries, or none.
            Field point(message: Message) -> Option<Vec2> = message.point;
            /// The entity that it is about, or none.
            Field entity(message: Message) -> Option<Id> = message.entity;
            /// The number that it carries, or none.
            Field number(message: Message) -> Option<f32> = message.number;
        }
        "Knowing itself" {
            /// Itself, as an entity.
            Call id() -> Id = me.id(), gives_itself();
            /// In a contest, its number among its side's ants, from 0 up. A newborn gets the lowest that is free. Elsewhere, none.
            Call own_number() -> Option<f32> = me.own_number().map(|number| number as f32);
            /// Where it is.
            Call location() -> Vec2 = me.location();
            /// Where it is going.
            Call destination() -> Vec2 = me.destination();
            /// The way it faces, as a point at a distance of 1.
            Call facing() -> Vec2 = me.facing();
            /// The way that is so many degrees to its right, or to its left if negative.
            Call bearing(degrees: f32) -> Vec2 = me.bearing(paid_for(me, degrees)), costs(40);
            /// How far it would have to turn to face a point: positive to its right.
            Call angle_to(point: Vec2) -> f32 = me.angle_to(point), costs(30);
            /// Where a walk to a point would end: there, or beside the wall that shuts it off.
            Call end_of_walk_to(point: Vec2) -> Vec2 = me.end_of_walk_to(point), costs(50);
            /// Its health.
            Call health() -> f32 = me.health() as f32;
            /// The species of what it carries, or none.
            Call load() -> Option<Text> = me.load(), gives_a(NameKind::SPECIES);
            /// Where its latest hurt came from, or none.
            Call hurt_from() -> Option<Vec2> = me.hurt_from();
            /// Its home.
            Call nest() -> OwnNest = OwnNest;
            /// The middle of the mound.
            Field centre(nest: OwnNest) -> Vec2 = me.nest().centre;
            /// How far the nest reaches from its centre.
            Field radius(nest: OwnNest) -> f32 = me.nest().radius;
            /// The field that the nest stands in.
            Field field(nest: OwnNest) -> Region = me.nest().field;
            /// The loads in the nest's store.
            Field store(nest: OwnNest) -> f32 = me.nest().store as f32;
            /// Holds if a point is strictly inside the nest.
            Method contains(nest: OwnNest, point: Vec2) -> Check = me.fact("in the nest", me.nest().contains(point));
            /// The centre of the nearest other nest in its field, or none.
            Call rival_nest() -> Option<Vec2> = me.rival_nest(), costs(20);
            /// The loads in that nest's store, or none. Scores are public, even under fair play.
            Call rival_store() -> Option<f32> = me.rival_store().map(|loads| loads as f32), costs(20);
            /// What the person playing is asking for.
            Call controls() -> OwnControls = OwnControls;
            /// The way to walk.
            Field walk(controls: OwnControls) -> Vec2 = me.controls().walk;
            /// The point to face, or none.
            Field aim(controls: OwnControls) -> Option<Vec2> = me.controls().aim;
            /// Holds while the trigger is held.
            Field fire(controls: OwnControls) -> Check = me.fact("trigger held", me.controls().fire);
        }
        "Time and chance" {
            /// The present moment, to keep in a memory.
            Call now() -> Tick = me.now();
            /// The time since a moment, or infinity if it is none.
            Call seconds_since(moment: Option<Tick>) -> f32 = me.seconds_since(moment);
            /// The time since it was born.
            Call age() -> f32 = me.age();
            /// The time since it entered the state that this belongs to.
            Call time_in_state() -> f32 = me.time_in_state();
            /// The time since it last ate, or since it was born.
            Call time_since_meal() -> f32 = me.time_since_meal();
            /// The time since it was last hurt, or infinity if it never was.
            Call time_since_hurt() -> f32 = me.time_since_hurt();
            /// The time until the goal's time is up, or infinity if it has no limit.
            Call time_left() -> f32 = me.time_left();
            /// A random number from 0 up to 1.
            Call random() -> f32 = me.random(), rolls();
            /// A random number within a span.
            Call draw(span: Span) -> f32 = me.draw(span), rolls();
            /// A random point of a region.
            Call point_in(region: Region) -> Vec2 = me.point_in(region), rolls();
        }
        "Lists" {
            /// The point that is nearest to the creature. An empty list gives none.
            Method nearest(list: Vec<Vec2>) -> Option<Vec2> = nearest(me, list.into_iter().map(|point| Some((point, point)))),
                costs(SEARCH);
            /// The nearest of those that are still in the world and alive, or none.
            Method nearest(list: Vec<Id>) -> Option<Id> =
                nearest(me, list.into_iter().map(|id| Some((id, me.find(id)?.location)))), costs(SEARCH);
        }
        "Points and regions" {
            /// The way that is so many degrees clockwise from rightwards.
            Call direction(degrees: f32) -> Vec2 = direction(paid_for(me, degrees)), costs(40);
        }
    }
    .with_basics()
    .with_lists_of::<Id>()
});

/// The item whose place is nearest to the creature, of those that have one. A tie goes to the first.
fn nearest<T>(me: &FileMe, places: impl ExactSizeIterator<Item = Option<(T, Vec2)>>) -> Option<T> {
    if !me.affords(price::PLACE_IN_A_LIST, places.len()) {
        return None;
    }
    places.flatten().min_by_key(|(_, point)| point.distance_squared(me.location()).to_bits()).map(|(item, _)| item)
}

/// An angle, of which a vast one takes a long division to bring within one turn.
fn paid_for(me: &FileMe, degrees: f32) -> f32 {
    if degrees.abs() < 1e9 || me.affords(price::VAST_ANGLE, 1) { degrees } else { 0.0 }
}

/// Rounds to a whole number. A negative number becomes 0.
fn whole(number: f32) -> u32 {
    number.round() as u32
}
