//! Tasks, the answers that learners hand in, and judging those.
//!
//! A [`Task`] is fixed when it is handed out. An [`Answer`] is a brain, its tests, its author's name and the task that it
//! is for. One [`Marker`] judges every answer, in the workbench and on the command line. An entry is an answer whose task
//! is the arena, and a [`Match`] judges those. A [`Report`] explains one of its games.

mod answer;
mod class;
mod entries;
mod feedback;
mod gradebook;
mod likeness;
mod losses;
mod marker;
mod report;
mod roll;
mod stamp;
mod starter;
mod task;
mod tournament;

pub(crate) use self::answer::{Answer, LevelRole, checked_name, with_author};
pub(crate) use self::class::{HandIn, Learner, Pile};
pub(crate) use self::entries::{own_entry, played_by, starter_entry};
pub(crate) use self::feedback::{feedback, feedback_as_a_zip, feedback_names};
pub(crate) use self::gradebook::{gradebook, standings_as_csv};
pub(crate) use self::losses::Loss;
pub(crate) use self::marker::{FileFlag, Marker, Verdict};
pub(crate) use self::report::{Report, SideReport, table_of_loads};
pub(crate) use self::roll::{Row, flag_the_identical};
pub(crate) use self::task::Task;
pub(crate) use self::tournament::{Entrant, Match, PlayedGame, Rank, Share};
