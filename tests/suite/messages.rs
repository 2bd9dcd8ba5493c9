//! Sending, shouting, hearing and deferring.

use antnest::testing::Lab;
use antnest::{Action, Catalogue, Condition, Creature, Message, Scenario, Species, State, World, vec2};

use crate::support::Folder;

antnest::constants! {
    struct Habits {
        /// How often it shouts.
        rate: f32 = 0.0, 0.0..=30.0, PerSecond;
        /// The longest that a shout is delayed.
        delay: f32 = 0.0, 0.0..=100.0, Seconds;
        /// How far it is heard.
        voice: f32 = 50.0, 0.0..=5000.0, Pixels;
    }
}

/// Keeps the numbers of the last few messages that it has heard.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Gossip(Vec<f32>);

static CHATTING: State<Gossip> = State::<Gossip>::new("chatting")
    .think(|me| {
        let heard = me.message().and_then(|message| message.number);
        me.memory.0.extend(heard);
        me.memory.0.drain(..me.memory.0.len().saturating_sub(4));
        if me.chance(me.constants.rate).holds() {
            let news = Message::new("news").with_number(me.random()).delayed(me.random() * me.constants.delay);
            me.shout("gossip", me.constants.voice, news);
        }
    })
    .check_conditions(
        &[Condition::<Gossip>::new(&ASLEEP, "bedtime", |me| me.hears("sleep")).then(|me| me.say("=zzz"))],
    );

static ASLEEP: State<Gossip> =
    State::<Gossip>::new("asleep")
        .defers(&["news"])
        .check_conditions(&[Condition::new(&CHATTING, "morning", |me| me.hears("wake"))]);

impl Creature for Gossip {
    type Constants = Habits;
    const START: &'static State<Self> = &CHATTING;
}

fn catalogue() -> Catalogue {
    Catalogue::empty().with_species(Species::new::<Gossip>("gossip").hears(&["sleep", "wake", "news"]))
}

fn world_of(toml: &str) -> World {
    Scenario::from_toml(toml, &catalogue()).unwrap().build(1).unwrap()
}

fn news(number: f32) -> Message {
    Message::new("news").with_number(number)
}

#[test]
fn one_message_is_heard_in_a_tick_so_two_that_come_together_each_cause_a_transition() {
    let mut lab = Lab::of(&catalogue());
    let id = lab.place("gossip", [0.0, 0.0]);
    for name in ["sleep", "wake"] {
        lab.send(id, name);
    }
    lab.expect(id, "asleep", "bedtime");
    lab.expect(id, "chatting", "morning");
    lab.expect_stay(id);
}

#[test]
fn messages_come_in_order_of_due_tick_and_deferred_ones_wait() {
    let mut lab = Lab::of(&catalogue());
    let id = lab.put("gossip", "asleep", [0.0, 0.0]);
    for message in [news(3.0).delayed(0.5), news(1.0), news(2.0), Message::new("wake").delayed(1.0)] {
        lab.send(id, message);
    }
    lab.wait(29.0 / 30.0);
    assert!(lab.memory::<Gossip>(id).0.is_empty());
    lab.expect(id, "chatting", "morning");
    lab.wait(0.1);
    assert_eq!(lab.memory::<Gossip>(id).0, [1.0, 2.0, 3.0]);
}

#[test]
fn a_shout_goes_through_walls_to_those_in_range_but_not_to_its_sender() {
    let mut lab = Lab::of(&catalogue());
    lab.apply(Action::add_wall(vec2(120.0, 0.0), vec2(120.0, 400.0), 4.0));
    let shouter = lab.add(antnest::Placement::of("gossip").at(vec2(100.0, 100.0)).set("gossip.rate", 1));
    let [near, far] = [149.0, 150.0].map(|x| lab.place("gossip", [x, 100.0]));
    lab.force_chance(true);
    let sent = lab.expect_message(shouter, "news");
    lab.step();
    assert_eq!([shouter, near, far].map(|id| lab.memory::<Gossip>(id).0.pop()), [None, sent.number, None]);
}

const CROWD: &str = "world.size = [4000, 4000]\ngossip = { count = 15000, rate = 2, delay = 0.5 }";

#[test]
fn messages_give_one_checksum_on_any_number_of_threads_and_across_a_save() {
    let folder = Folder::new();
    let checksum = |threads: usize, is_saved: bool| {
        let mut world = world_of(CROWD);
        world.set_threads(threads);
        world.run_for(0.4);
        if is_saved {
            world.save(folder.path("a.save")).unwrap();
            assert!(folder.read("a.save").contains(r#""name":"news""#), "no mail was in flight");
            world = World::load(folder.path("a.save"), &catalogue()).unwrap();
        }
        world.run_for(0.4);
        world.checksum()
    };
    assert_eq!([checksum(2, false), checksum(7, false), checksum(1, true)], [(); 3].map(|()| checksum(1, false)));
}

#[test]
fn ten_thousand_that_shout_on_every_tick_stay_within_the_limits() {
    for (delay, notice) in [(0, "hearers in one tick"), (100, "were delayed")] {
        let mut world = world_of(&format!("gossip = {{ count = 10000, rate = 30, delay = {delay}, voice = 5000 }}"));
        world.set_threads(1);
        let most = allocation_counter::measure(|| world.run_for(0.5)).bytes_max;
        assert!(most < 48 << 20, "{most} bytes");
        let notices = world.summary().notices.join("\n");
        assert!(notices.contains(notice) && notices.contains("32 messages waiting"), "{notices}");
    }
}

#[test]
fn a_message_that_nothing_hears_is_a_warning_with_a_suggestion() {
    let world = world_of("gossip.count = 1\nactions = [{ seconds = 1, do = 'send', id = 1, message = 'slepe' }]");
    assert_eq!(world.summary().notices, ["nothing hears the message `slepe`: did you mean `sleep`?"]);
}

#[test]
fn the_log_has_a_row_for_all_that_is_said_sent_and_heard() {
    let folder = Folder::new();
    let entities = "entities = [{ species = 'player', at = [100, 100] }, { species = 'sentry', at = [250, 100] }]";
    let call = "actions = [{ seconds = 1, do = 'send', id = 1, message = 'call' }]";
    folder.write("a.toml", format!("base = 'empty'\n{entities}\n{call}"));
    folder.ok("run a.toml --seconds 1.07 --log log.csv");
    let rows: Vec<String> = folder.table("log.csv").iter().map(|row| row.join(",")).collect();
    assert_eq!(
        rows,
        [
            "tick,id,species,what,text",
            "30,,,send,call",
            "31,1,player,hear,call",
            "31,1,player,send,noise",
            "32,2,sentry,hear,noise",
            "32,2,sentry,say,?"
        ]
    );
}

#[test]
fn a_message_that_is_read_with_no_hears_gets_no_notice() {
    let notices = |think: &str| {
        let file = format!(
            "base = 'empty'\nm.count = 2\n[species.m]\nstart = 'a'\nmemory.n = 'number'\n\
             states.a = {{ entry = \"shout('m', 99, 'news')\", think = '{think}' }}"
        );
        crate::support::world_of(&file).summary().notices.join(" ")
    };
    assert_eq!(notices("n = message().number"), "");
    assert!(notices("n = 1").contains("nothing hears the message `news`"));
}
