//! One game's report, as text and as JSON.

use std::fmt::Write;

use serde_json::{Value as Json, json};

use crate::teaching::{Report, SideReport, table_of_loads};
use crate::text::visible;

/// The stores are shown at this many moments.
const COLUMNS: usize = 9;

/// The loser comes first in each table.
pub(super) fn as_text(report: &Report) -> String {
    let first = report.defeat.as_ref().map_or(0, |defeat| defeat.loser);
    let order = [first, 1 - first];
    let sides = order.map(|side| &report.sides[side]);
    let names = sides.map(|side| visible(&side.name));
    let width = names.iter().map(|name| name.chars().count()).fold(8, usize::max);
    let mut text = String::new();
    for (tick, sentence) in report.moments() {
        let _ = writeln!(text, "{} To go there, add `--pause-at {}`.", visible(&sentence), tick.count());
    }

    let last = report.stores.len() - 1;
    let mut shown = Vec::from_iter((1..=COLUMNS).map(|column| report.stores[column * last / COLUMNS]));
    shown.dedup();
    let seconds = String::from_iter(shown.iter().map(|score| format!("{:5.0} s", score.tick.seconds())));
    let _ = writeln!(text, "\n{:width$}  {seconds}", "Store at");
    for (side, name) in order.into_iter().zip(&names) {
        let stores = String::from_iter(shown.iter().map(|score| format!("{:7}", score.stores[side])));
        let _ = writeln!(text, "  {name:width$}{stores}");
    }

    let _ = writeln!(text, "\n{:30}  {:>width$}  {:>width$}", "Loads brought home", names[0], names[1]);
    for (heading, [own, other]) in table_of_loads(sides) {
        let _ = writeln!(text, "  {heading:28}  {own:width$}  {other:width$}");
    }
    text.extend(report.waste().map(|sentence| format!("  {sentence}\n")));

    text += "\nTime by state\n";
    for (side, name) in sides.iter().zip(&names) {
        let _ = writeln!(text, "  {name:width$}  {}", time_by_state(side));
    }

    text += "\nDeaths\n";
    for (side, name) in sides.iter().zip(&names) {
        let deaths = side.deaths_by_state();
        let lines = deaths.iter().map(|it| format!("{} in {}: {}", it.count, visible(it.state), it.places_in_words()));
        let lines = if deaths.is_empty() { vec!["none".to_owned()] } else { lines.collect() };
        for (line, name) in lines.iter().zip(std::iter::once(name.as_str()).chain(std::iter::repeat(""))) {
            let _ = writeln!(text, "  {name:width$}  {line}");
        }
    }
    if !sides[0].findings.is_empty() {
        let _ = writeln!(text, "\nFindings in {}", names[0]);
        text.extend(sides[0].findings.iter().map(|finding| format!("  {}\n", visible(finding))));
    }
    text
}

fn time_by_state(side: &SideReport) -> String {
    let shares = side.states.iter().map(|it| (visible(it.state), it.share));
    let dead = Some(("dead".to_owned(), side.share_dead())).filter(|&(_, share)| share > 0.0);
    Vec::from_iter(shares.chain(dead).map(|(state, share)| format!("{state} {:.0}%", 100.0 * share))).join(", ")
}

/// `command` opens the game.
pub(super) fn as_json(report: &Report, command: &str) -> Json {
    let side = |(number, side): (usize, &SideReport)| {
        let loads = side.loads.iter().map(|spot| json!({ "from": spot.kind, "at": spot.at, "count": spot.count }));
        let states = side.states.iter().map(|it| json!({ "state": it.state, "share": it.share }));
        let deaths = side.deaths.iter().map(|spot| json!({ "state": spot.kind, "at": spot.at, "count": spot.count }));
        json!({
            "name": side.name,
            "stores": Vec::from_iter(report.stores.iter().map(|score| score.stores[number])),
            "loads": Vec::from_iter(loads),
            "robbed_of": side.robbed_of,
            "time_by_state": Vec::from_iter(states),
            "share_dead": side.share_dead(),
            "deaths": Vec::from_iter(deaths),
            "findings": side.findings,
        })
    };
    json!({
        "command": command,
        "piles": report.piles,
        "piles_rotted": report.piles_rotted,
        "worst_spell_in_ticks": report.defeat.as_ref().map(|defeat| defeat.worst_spell.map(|score| score.tick.count())),
        "sides": Vec::from_iter(report.sides.iter().enumerate().map(side)),
        "loser": report.defeat.as_ref().map(|defeat| &report.sides[defeat.loser].name),
        "lead_lost_at_tick": report.defeat.as_ref().map(|defeat| defeat.turning_point.tick.count()),
    })
}
