//! Bringing what an older save holds up to the rules of today.

use super::format::SavedWorld;
use crate::catalogue::Catalogue;
use crate::document::{Document, Origin};
use crate::error::Result;
use crate::language::{Machines, read_machines};

/// An `off` on a name that nothing has is refused, and older saves may hold one. It does nothing, so it is taken out.
pub(super) fn drop_idle_switches(saved: &mut SavedWorld, program: &Catalogue) -> Result<()> {
    // A mistake in the machines is told of as the world is restored.
    let Ok(wholes) = saved.scenario.machines.written_out(&program.outside(&saved.scenario.machines)) else {
        return Ok(());
    };
    let mend = |machines: &mut Machines| {
        let changes = machines.iter_mut().filter(|(_, machine)| machine.start.is_none() || machine.extends.is_some());
        for (name, changes) in changes {
            if let Some(whole) = wholes.get(name) {
                changes.drop_idle_switches(whole);
            }
        }
    };
    mend(&mut saved.scenario.machines);
    let Some(level) = &mut saved.level else { return Ok(()) };
    let document = Document::new(Origin::Text(saved.scenario.name.clone()), &level.text);
    // A level that can't be read is told of when it is wanted, which a run with no window never does.
    let Ok(mut values) = document.values() else { return Ok(()) };
    if let Some(Ok(written)) = values.get("species").map(read_machines) {
        let mut mended = written.clone();
        mend(&mut mended);
        if mended != written {
            values.insert("species".to_owned(), mended.to_table().into());
            level.text = document.saying(values)?.text().to_owned();
        }
    }
    Ok(())
}

#[test]
fn a_save_whose_level_switches_off_what_nothing_has_opens_with_that_level() {
    use super::{Save, SavedLevel};
    use crate::scenario::Level;
    use crate::world::{Action, ActionKind};

    let machines = "[species.scout]\nextends = 'ant'\nstates.hunting.off = true # Meant.\nstates.seekng.off = true\n\
                    states.exploring.can = [{ name = 'wandr', off = true }]\n";
    let catalogue = Catalogue::builtin();
    let mut world = crate::Scenario::from_toml("species.scout.extends = 'ant'", &catalogue).unwrap().build(1).unwrap();
    let species = read_machines(&machines.parse::<toml::Table>().unwrap()["species"]).unwrap();
    world.apply(&Action(ActionKind::Remodel { species, renaming: None })).unwrap();
    assert!(crate::Scenario::from_toml(machines, &catalogue).is_err());

    let kept = SavedLevel { text: machines.to_owned(), placed: Default::default() };
    for level in [Some(kept), None] {
        let save = Save::from_bytes("a.save".as_ref(), &super::to_bytes(&world, level).unwrap(), &catalogue).unwrap();
        let scout = &Level::of_save(&save, &crate::files::Disk).unwrap().scenario.plan.machines["scout"];
        assert_eq!(Vec::from_iter(scout.states.keys()), ["hunting", "exploring"]);
    }
}
