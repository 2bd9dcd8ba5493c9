//! The writer: from a [`MachineFile`] back to the TOML that it was read from.

use serde::{Serialize, Serializer};
use toml::{Table, Value};

use super::items::WrittenAs;
use super::{
    AbilityFile, About, ByName, ConstantFile, EdgeFile, Expression, Extras, Family, Items, Literal, MachineFile,
    StateFile,
};

pub(super) trait WriteTable {
    /// What goes under its key, or `None` if the key is left out.
    fn write(&self) -> Option<Value>;
}

fn table(keys: &[(&str, &dyn WriteTable)]) -> Table {
    keys.iter().filter_map(|(key, value)| Some(((*key).to_owned(), value.write()?))).collect()
}

fn with_extras(mut table: Table, extras: &Extras) -> Table {
    table.extend(Table::clone(&extras.values));
    table
}

impl MachineFile {
    /// Its table. Reading that gives this machine again.
    pub fn to_table(&self) -> Table {
        let heading = table(&[("extends", &self.extends), ("about", &self.about), ("start", &self.start)]);
        let mut whole = with_extras(heading, &self.extras);
        whole.extend(table(&[
            ("memory", &self.memory),
            ("shared", &self.shared),
            ("born", &self.born),
            ("from_any_state", &self.from_any_state),
            ("states", &self.states),
            ("let", &self.lets),
            ("constants", &self.constants),
        ]));
        whole
    }
}

impl Family {
    /// Each machine's table, by name.
    pub fn to_table(&self) -> Table {
        self.iter().map(|(name, machine)| (name.clone(), machine.to_table().into())).collect()
    }
}

impl Serialize for MachineFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_table().serialize(serializer)
    }
}

impl Serialize for Family {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_table().serialize(serializer)
    }
}

impl WriteTable for StateFile {
    fn write(&self) -> Option<Value> {
        let own = table(&[
            ("about", &self.about),
            ("within", &self.within),
            ("first", &self.first),
            ("remembers", &self.remembers),
            ("final", &self.is_final),
            ("patient", &self.patient),
            ("at_most", &self.at_most),
            ("defers", &self.defers),
            ("entry", &self.entry),
            ("think", &self.think),
            ("can", &self.can),
            ("check_conditions", &self.check_conditions),
            ("exit", &self.exit),
            ("colour", &self.colour),
            ("at", &self.at),
            ("off", &self.off),
        ]);
        Some(with_extras(own, &self.extras).into())
    }
}

impl WriteTable for EdgeFile {
    fn write(&self) -> Option<Value> {
        let keys = table(&[
            ("to", &self.to),
            ("back", &self.back),
            ("reason", &self.reason),
            ("when", &self.when),
            ("weight", &self.weight),
            ("then", &self.then),
            ("off", &self.off),
        ]);
        Some(keys.into())
    }
}

impl WriteTable for AbilityFile {
    fn write(&self) -> Option<Value> {
        Some(table(&[("name", &self.name), ("when", &self.when), ("do", &self.actions), ("off", &self.off)]).into())
    }
}

impl WriteTable for ConstantFile {
    fn write(&self) -> Option<Value> {
        if self.is_bare {
            return self.value.write();
        }
        let mut keys = match self.value.write()? {
            Value::Table(with_its_type) => with_its_type,
            value => Table::from_iter([("value".to_owned(), value)]),
        };
        keys.extend(table(&[
            ("range", &self.range),
            ("unit", &self.unit),
            ("choices", &self.choices),
            ("point", &self.point),
            ("whole", &self.whole),
            ("at_birth", &self.at_birth),
            ("about", &self.about),
        ]));
        Some(keys.into())
    }
}

impl WriteTable for Literal {
    fn write(&self) -> Option<Value> {
        match self {
            Self::Flag(flag) => flag.write(),
            Self::Number(number) => number.write(),
            Self::Text(text) => text.write(),
            Self::Pair(pair) => pair.write(),
            Self::Points(points) => Some(Value::Array(points.iter().filter_map(WriteTable::write).collect())),
            Self::Typed(kind, value) => {
                Some(Table::from_iter([("type".to_owned(), kind.write()?), ("value".to_owned(), value.clone())]).into())
            }
        }
    }
}

impl WriteTable for Expression {
    fn write(&self) -> Option<Value> {
        if self.is_bare { self.text.parse().ok() } else { self.text.write() }
    }
}

impl<T: WriteTable> WriteTable for Items<T> {
    fn write(&self) -> Option<Value> {
        match (&self.all[..], self.written) {
            ([], WrittenAs::NotAtAll) => None,
            ([only], WrittenAs::WithNoBrackets) => only.write(),
            (all, _) => Some(Value::Array(all.iter().filter_map(WriteTable::write).collect())),
        }
    }
}

impl<T: WriteTable> WriteTable for ByName<T> {
    fn write(&self) -> Option<Value> {
        let entries = self.iter().filter_map(|(name, value)| Some((name.clone(), value.write()?)));
        (!self.is_empty()).then(|| Table::from_iter(entries).into())
    }
}

impl<T: WriteTable> WriteTable for Option<T> {
    fn write(&self) -> Option<Value> {
        self.as_ref()?.write()
    }
}

impl<T: WriteTable, const N: usize> WriteTable for [T; N] {
    fn write(&self) -> Option<Value> {
        Some(Value::Array(self.iter().filter_map(WriteTable::write).collect()))
    }
}

impl WriteTable for About {
    fn write(&self) -> Option<Value> {
        self.0.write()
    }
}

impl WriteTable for String {
    fn write(&self) -> Option<Value> {
        Some(self.as_str().into())
    }
}

impl WriteTable for bool {
    fn write(&self) -> Option<Value> {
        Some((*self).into())
    }
}

impl WriteTable for u8 {
    fn write(&self) -> Option<Value> {
        Some((*self).into())
    }
}

impl WriteTable for f64 {
    fn write(&self) -> Option<Value> {
        let is_whole = self.fract() == 0.0 && self.abs() < 1e15;
        Some(if is_whole { Value::Integer(*self as i64) } else { Value::Float(*self) })
    }
}
